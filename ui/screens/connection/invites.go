package connection

import (
	"slices"

	"twoup/lobbyclient"
	"twoup/lobbyclient/invite"
	"twoup/netplay/room"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// RoomScreen is what the page of invites needs of the room's screen beneath it.
type RoomScreen struct {
	Screen shell.Screen
	Room   func() *room.Room
	// Requests shows the guests who wait for approval.
	Requests func() w.Widget
}

// invitesPage is the host's page of all the ways into its room.
type invitesPage struct {
	*Host
	beneath RoomScreen
	tab     string
	// wantsCopy has the invite copied as soon as it is made.
	wantsCopy bool
	members   int
}

// The tabs of an invitesPage.
const (
	codeTab    = "Code"
	inviteTab  = "Invite"
	addressTab = "Address"
	serviceTab = "Service"
)

// ShowInvites opens the page of the ways into the room.
func (h *Host) ShowInvites(beneath RoomScreen) {
	p := &invitesPage{Host: h, beneath: beneath, members: len(beneath.Room().Members)}
	if p.tab = p.tabs()[0]; h.status.Group.Warning() != nil {
		p.tab = inviteTab
	}
	h.sh.Screens.Push(p)
}

func (p *invitesPage) tabs() []string {
	tabs := []string{inviteTab, addressTab}
	if p.HasCode() {
		tabs = slices.Insert(tabs, 0, codeTab)
	}
	if p.status.Online.State != lobbyclient.Off {
		tabs = append(tabs, serviceTab)
	}
	return tabs
}

func (p *invitesPage) Tick() {
	if invite := p.status.Invite; p.wantsCopy && invite.State == lobbyclient.Ready {
		p.wantsCopy = false
		p.sh.Clipboard.Copy(invite.Value)
		p.sh.Screens.Focus(p, "")
	}
	// With every seat taken, the page has done its job.
	r := p.beneath.Room()
	if len(r.Members) > p.members && r.FreeSeats() == 0 {
		p.sh.Screens.Remove(p)
	}
	p.members = len(r.Members)
}

// Close puts the waiting room's focus on whatever is to be done next.
func (p *invitesPage) Close() { p.sh.Screens.Focus(p.beneath.Screen, "") }

func (p *invitesPage) View() w.Widget {
	tabs := p.tabs()
	body := map[string]func() w.Widget{codeTab: p.code, inviteTab: p.invite, addressTab: p.addresses, serviceTab: p.service}[p.tab]()
	return w.Page{
		Title: "Invite friends", Subtitle: p.Summary(), OnBack: func() { p.sh.Screens.Remove(p) },
		Trailing:  w.Button{Label: "Check my connection", Icon: w.IconActivity, OnPress: func() { Check(p.sh, p.client) }},
		Shortcuts: []w.Shortcut{{Action: w.Paste, Do: p.pasteReplies}},
		Body: w.Column(12,
			w.Tabs{Labels: tabs, Selected: slices.Index(tabs, p.tab), OnChange: func(i int) { p.tab = tabs[i] }},
			p.beneath.Requests(),
			w.Grow(w.Scroll{ID: p.tab, Child: w.Column(12, p.obstacle(), body)}),
		),
	}
}

// taskNotice is a task's failure or warning, if it has one.
func taskNotice[T any](task lobbyclient.Task[T]) w.Widget {
	if task.Err != nil && task.State == lobbyclient.Failed {
		return w.Notice(shell.Sentence(task.Err), w.Bad)
	}
	return Problem(task.Err)
}

func (p *invitesPage) code() w.Widget {
	status := &p.status.Group
	members := w.Item{
		Icon: w.IconUsers, Title: "Members", Detail: "Removing one gives the group a new code", Trailing: w.Glyph{Icon: w.IconRight},
		OnPress: func() { ShowGroup(p.sh, p.client, status.Code, GroupActions{}) },
	}
	return w.Column(12, p.codeCard(), w.If(!status.IsSettled(), w.Busy("Telling the internet where your room is")), Problem(status.Warning()), members)
}

func (p *invitesPage) invite() w.Widget {
	var card w.Widget
	switch invite := p.status.Invite; invite.State {
	case lobbyclient.Off:
		create := w.Button{Label: "Copy an invite", Icon: w.IconCopy, Kind: w.Primary, Default: true, OnPress: func() {
			p.wantsCopy = true
			p.listener.MakeInvite()
		}}
		card = w.Card(w.Column(12,
			w.Text{Text: "One text for all your friends, anywhere", Style: w.Strong},
			w.Text{Text: "This opens the room to whoever has your invite, now or from an earlier day. It asks a STUN server for your public address.", Color: w.Muted},
			w.Flow(w.Gap, create),
		))
	case lobbyclient.Working:
		card = w.Card(w.Busy("Finding your addresses"))
	case lobbyclient.Failed:
		return taskNotice(invite)
	default:
		card = ShareCard(p.sh, "invite", invite.Value)
	}
	return w.Column(12, card, p.replies(), taskNotice(p.status.Invite))
}

func (p *invitesPage) replies() w.Widget {
	typeIn := func() {
		p.sh.Dialogs.Ask(shell.Question{
			Title: "A friend's reply", Icon: w.IconLink, Verb: "Let in",
			Take: func(text string) error {
				if _, err := invite.ParseReply(text); err != nil {
					return err
				}
				p.TakeReplies(text)
				return nil
			},
			Field: w.Field{Label: "Reply", Placeholder: "twoup-reply-…", Value: new(string)},
		})
	}
	return w.Section("If a friend sends a reply back", w.Flow(w.Gap,
		w.Button{Label: "Paste the reply", Icon: w.IconPaste, OnPress: p.pasteReplies},
		w.Button{Label: "Open a file", Icon: w.IconFolderOpen, OnPress: func() { BrowseText(p.sh, "Open a reply", p.TakeReplies) }},
		w.Button{Label: "Type it", Icon: w.IconKeyboard, OnPress: typeIn},
	))
}

func (p *invitesPage) pasteReplies() { Paste(p.sh, p.TakeReplies) }

func (p *invitesPage) copyRow(icon w.Icon, text, detail string) w.Widget {
	return w.Item{Icon: icon, Title: text, Detail: detail, Trailing: w.Glyph{Icon: w.IconCopy}, OnPress: func() { p.sh.Clipboard.Copy(text) }}
}

func (p *invitesPage) addresses() w.Widget {
	var rows []w.Widget
	for _, a := range p.status.Addresses {
		rows = append(rows, p.copyRow(w.IconNetwork, a.Addr.String(), a.Interface+" · "+a.Scope.String()))
	}
	var mapped w.Widget
	switch mapping := p.status.Mapping; mapping.State {
	case lobbyclient.Working:
		mapped = w.Card(w.Busy("Asking the router to open the port"))
	case lobbyclient.Ready:
		mapped = p.copyRow(w.IconGlobe, mapping.Value.String(), "The router forwards this until the room closes")
	default:
		mapped = w.Item{Icon: w.IconGlobe, Title: "Ask my router to open the port", Detail: "It stays open until the room closes", OnPress: p.listener.MapPort}
	}
	return w.Column(12,
		w.If(p.status.LAN.State == lobbyclient.Ready, w.Notice("Friends on your network see this room under Join a game.", w.Good)), taskNotice(p.status.LAN),
		w.Section("This computer's addresses", rows...),
		w.Section("From the internet", mapped, taskNotice(p.status.Mapping)),
	)
}

func (p *invitesPage) service() w.Widget {
	online := p.status.Online
	if online.State != lobbyclient.Ready {
		return w.Column(12, taskNotice(online), w.Card(w.Busy("Connecting to "+p.client.Server.Short())))
	}
	place := online.Value
	return w.Card(w.Column(w.Gap,
		w.Text{Text: place.Code.String(), Style: w.Display, Color: w.Accent, Align: w.Middle},
		w.Text{Text: "Read it to friends who use " + place.Server.Short() + ". The copy also names the service, so it works for anybody.", Color: w.Muted, Align: w.Middle},
		w.Center(w.Button{Label: "Copy the room's code", Icon: w.IconCopy, Kind: w.Primary, OnPress: func() { p.sh.Clipboard.Copy(place.String()) }}),
	))
}
