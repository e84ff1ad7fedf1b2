package lobby

import (
	"slices"
	"strings"
	"time"

	"twoup/lobbyclient"
	"twoup/netplay/room"
	"twoup/play"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// roles are what a guest can come as, and roleNames what they are called.
var (
	roles     = []room.SeatRequest{{}, {Shared: true}, {Spectate: true}}
	roleNames = []string{"One player", "Two players", "A spectator"}
)

// joinScreen is every way into somebody else's room: one field for whatever a
// friend has sent, and one list of the rooms that need nothing typed.
type joinScreen struct {
	sh     *shell.Shell
	client *lobbyclient.Client
	target string
	role   int

	groups groupList
	lan    roomList
	public publicList
	past   []lobbyclient.PastRoom
	owned  ownedGames
}

// AskJoin opens the screen for joining.
func AskJoin(sh *shell.Shell) {
	s := &joinScreen{sh: sh, client: connection.NewClient(sh)}
	s.past = s.client.PastRooms()
	s.groups.reload(s.client)
	s.lan.watch(s.client.BrowseLAN())
	s.owned.update(sh)
	sh.Screens.Push(s)
}

func (s *joinScreen) Tick() {
	s.public.follow(s.client)
	if slices.Contains([]bool{s.groups.update(s.client), s.lan.update(), s.public.update(), s.owned.update(s.sh)}, true) {
		s.sh.Refresh()
	}
}

func (s *joinScreen) Close() {
	s.groups.watcher.Close()
	s.lan.stop()
	s.public.stop()
}

func (s *joinScreen) attempt(target string) attempt {
	return attempt{sh: s.sh, client: s.client, target: target, options: play.JoinOptions{Seats: roles[s.role]}}
}

func (s *joinScreen) join(target string) {
	if strings.TrimSpace(target) != "" {
		s.attempt(target).start()
	}
}

func (s *joinScreen) paste() { connection.Paste(s.sh, s.join) }

func (s *joinScreen) Drop(path string) bool {
	if !connection.IsTextFile(path) || !s.sh.Screens.IsTop(s) {
		return false
	}
	connection.OpenText(s.sh, path, s.join)
	return true
}

func (s *joinScreen) View() w.Widget {
	role := w.Choice{Label: "Join as", Options: roleNames, Selected: s.role, OnChange: func(i int) { s.role = i }}
	openFile := w.Item{
		Icon: w.IconFolderOpen, Title: "Open an invite from a file", Quiet: true,
		OnPress: func() { connection.BrowseText(s.sh, "Open an invite", s.join) },
	}
	list := w.Column(12, s.groupRows(), s.lanRows(), s.publicRows(), s.pastRows(), openFile)
	return w.Page{
		Title: "Join a game", OnBack: func() { s.sh.Screens.Remove(s) }, Trailing: networkButton(s.sh, s.client),
		Shortcuts: []w.Shortcut{{Action: w.Paste, Do: s.paste}, {Action: w.Extra, Label: "Paste and join", Do: s.paste}},
		Body:      w.Column(12, s.targetField(), w.Grow(w.Scroll{Child: list}), w.Row(w.Gap, w.Grow(nameField(s.sh)), w.Sized(330, 0, role))),
	}
}

// targetField takes anything that leads to a room. Until something is typed, its button pastes.
func (s *joinScreen) targetField() w.Widget {
	submit := func() { s.join(s.target) }
	button := w.Button{ID: "join", Label: "Join", Icon: w.IconJoin, Kind: w.Primary, OnPress: submit}
	if s.target == "" {
		button.Label, button.Icon, button.OnPress = "Paste and join", w.IconPaste, s.paste
	}
	field := w.Field{
		Label: "Code, address or invite", Icon: w.IconKey, Value: &s.target, Eager: true, OnSubmit: submit,
		Default: len(s.groups.groups) == 0 && len(s.lan.found.Rooms) == 0,
	}
	return w.Row(w.Gap, w.Grow(field), button)
}

func (s *joinScreen) lanRows() w.Widget {
	found := s.lan.found
	// A group's room has its row above, which needs no approval.
	rooms := slices.DeleteFunc(slices.Clone(found.Rooms), func(r lobbyclient.FoundRoom) bool { return s.groups.isHostedBy(r.Key) })
	var rows w.Widget
	switch {
	case len(rooms) > 0:
		rows = s.roomRows(rooms, len(s.groups.groups) == 0)
	case len(found.Rooms) > 0:
		return nil
	case found.Err != nil:
	case found.Complete:
		rows = hint("No room yet. Rooms appear here by themselves, if both firewalls allow twoup.")
	default:
		rows = w.Busy("Looking for rooms")
	}
	return w.Section("On this network", connection.Problem(found.Err), rows)
}

func hint(text string) w.Widget { return w.Text{Text: text, Color: w.Muted} }

func (s *joinScreen) pastRows() w.Widget {
	rows := w.Grid{Count: len(s.past), Gap: w.Tight, Cell: func(i int) w.Widget { return s.pastRow(s.past[i]) }}
	return w.If(len(s.past) > 0, w.Section("Past rooms", rows))
}

func (s *joinScreen) pastRow(past lobbyclient.PastRoom) w.Widget {
	forget := func() {
		s.sh.Toasts.Warn(s.client.Forget(past.Target))
		s.past = s.client.PastRooms()
	}
	when := w.Text{Text: games.When(past.When, time.Now()), Style: w.Small, Lines: 1}
	bin := w.Sized(0, 30, w.Button{ID: "forget " + past.Target, Icon: w.IconTrash, Kind: w.Quiet, OnPress: forget})
	return w.Item{
		ID: "past " + past.Target, Icon: w.IconClock, Title: past.Host + "'s room", Detail: games.Title(past.Game) + " · " + past.Via,
		Trailing: w.Row(w.Gap, when, w.If(s.sh.Input.Device() == w.Mouse, bin)),
		OnPress:  func() { s.join(past.Target) }, Shortcuts: []w.Shortcut{{Action: w.Remove, Label: "Forget", Do: forget}},
	}
}
