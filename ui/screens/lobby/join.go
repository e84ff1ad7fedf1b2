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

// joinScreen is every way into somebody else's room.
type joinScreen struct {
	sh     *shell.Shell
	client *lobbyclient.Client
	tab    int
	role   int

	lan, online   roomList
	search        search
	owned         ownedGames
	past          []lobbyclient.PastRoom
	address, code string
	invite        string
}

// The tabs.
const (
	lanTab = iota
	inviteTab
	directTab
	onlineTab
	pastTab
)

// AskJoin opens the lobby.
func AskJoin(sh *shell.Shell) {
	s := &joinScreen{sh: sh, client: connection.NewClient(sh)}
	s.past = s.client.PastRooms()
	s.lan.watch(s.client.BrowseLAN())
	s.owned.update(sh)
	sh.Push(s)
}

func (s *joinScreen) Tick() {
	if s.tab == onlineTab {
		s.followSearch()
	} else {
		s.online.stop()
	}
	if slices.Contains([]bool{s.lan.update(), s.online.update(), s.owned.update(s.sh)}, true) {
		s.sh.Refresh()
	}
}

func (s *joinScreen) Close() {
	s.lan.stop()
	s.online.stop()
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
	if !connection.IsTextFile(path) || !s.sh.IsTop(s) {
		return false
	}
	connection.OpenText(s.sh, path, s.join)
	return true
}

func (s *joinScreen) View() w.Widget {
	labels := []string{lanTab: "LAN", inviteTab: "Invite", directTab: "Direct", onlineTab: "Online", pastTab: "Past rooms"}
	body := [...]func() w.Widget{s.lanRooms, s.inviteForm, s.directForm, s.onlineRooms, s.pastRooms}[s.tab]()
	role := w.Choice{Label: "Join as", Options: roleNames, Selected: s.role, OnChange: func(i int) { s.role = i }}
	return w.Page{
		Title: "Join a game", OnBack: func() { s.sh.Remove(s) },
		Trailing:  w.Row(w.Gap, w.Button{Label: "Paste an invite", Icon: w.IconPaste, OnPress: s.paste}, networkButton(s.sh, s.client)),
		Shortcuts: []w.Shortcut{{Action: w.Paste, Do: s.paste}, {Action: w.Extra, Label: "Paste an invite", Do: s.paste}},
		Body: w.Column(12,
			w.Tabs{Labels: labels, Selected: s.tab, OnChange: func(tab int) { s.tab = tab }},
			w.Grow(body),
			w.Row(w.Gap, w.Grow(nameField(s.sh)), w.Sized(330, 0, role)),
		),
	}
}

func (s *joinScreen) lanRooms() w.Widget {
	found := s.lan.found
	var rooms w.Widget
	switch {
	case len(found.Rooms) > 0:
		rooms = s.roomRows(found.Rooms)
	case found.Err != nil:
	case found.Complete:
		rooms = w.Pad(0, w.Gap, w.Empty(w.IconWifi, "No room on this network yet",
			"Rooms appear here by themselves. If a friend's does not, allow twoup in both firewalls, and on macOS under Local Network.", nil))
	default:
		rooms = searching("Looking for rooms on this network")
	}
	var lastTime w.Widget
	if len(s.past) > 0 {
		lastTime = w.Section("Last time", s.pastRow(s.past[0]))
	}
	return w.Scroll{ID: "LAN", Child: w.Column(12, problem(found.Err), rooms, lastTime)}
}

// entry is a field with its button.
func entry(field w.Field, join func()) w.Widget {
	field.OnSubmit = join
	return w.Row(w.Gap, w.Grow(field), w.Button{Label: "Join", Icon: w.IconJoin, Kind: w.Primary, OnPress: join})
}

func (s *joinScreen) inviteForm() w.Widget {
	browse := func() { connection.BrowseText(s.sh, "Open an invite", s.join) }
	return w.Scroll{ID: "Invite", Child: w.Column(12,
		w.Text{Text: "The host copies an invite in its room, and sends it to you by any messenger. Copy the whole message: twoup finds the invite in it.", Color: w.Muted},
		w.Column(w.Tight,
			w.Item{Icon: w.IconPaste, Title: "Paste from the clipboard", OnPress: s.paste},
			w.Item{Icon: w.IconFolderOpen, Title: "Open a file", OnPress: browse},
		),
		w.Section("Or type it", entry(w.Field{Label: "Invite text", Placeholder: "twoup-invite-…", Icon: w.IconLink, Value: &s.invite, Eager: true}, func() { s.join(s.invite) })),
	)}
}

func (s *joinScreen) directForm() w.Widget {
	var recent []w.Widget
	for _, past := range s.past {
		if past.Target == past.Via {
			recent = append(recent, s.pastRow(past))
		}
	}
	address := w.Field{Label: "Address", Placeholder: "Host name or IP address, such as 192.168.1.20", Icon: w.IconNetwork, Value: &s.address, Eager: true}
	var below w.Widget = w.Text{Text: "The host finds its addresses under Invite friends. From outside its network, its router must forward the port: an invite is easier.", Color: w.Muted}
	if len(recent) > 0 {
		below = w.Section("Recent addresses", recent...)
	}
	return w.Column(12, entry(address, func() { s.join(s.address) }), w.Grow(w.Scroll{ID: "Direct", Child: below}))
}

func (s *joinScreen) pastRooms() w.Widget {
	if len(s.past) == 0 {
		return w.Empty(w.IconClock, "No past rooms", "Each room that you enter is kept here.", nil)
	}
	return w.Scroll{ID: "Past", Child: w.Grid{Count: len(s.past), Gap: w.Tight, Cell: func(i int) w.Widget { return s.pastRow(s.past[i]) }}}
}

func (s *joinScreen) pastRow(past lobbyclient.PastRoom) w.Widget {
	forget := func() {
		s.sh.Warn(s.client.Forget(past.Target))
		s.past = s.client.PastRooms()
	}
	when := w.Text{Text: games.When(past.When, time.Now()), Style: w.Small, Lines: 1}
	bin := w.Sized(0, 30, w.Button{ID: "forget " + past.Target, Icon: w.IconTrash, Kind: w.Quiet, OnPress: forget})
	return w.Item{
		ID: "past " + past.Target, Icon: w.IconClock, Title: past.Host + "'s room", Detail: past.Game + " · " + past.Via,
		Trailing: w.Row(w.Gap, when, w.If(s.sh.Device() == w.Mouse, bin)),
		OnPress:  func() { s.join(past.Target) }, Shortcuts: []w.Shortcut{{Action: w.Remove, Label: "Forget", Do: forget}},
	}
}
