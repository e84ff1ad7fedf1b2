package stay

import (
	"twoup/lobbyclient"
	"twoup/ui/screens/connection"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// invites is the host's page of the ways into its room.
type invites struct {
	stay *screen
	tab  int
	// wanted has the invite copied as soon as it is made.
	wanted  bool
	members int
}

func (s *screen) showInvites() { s.sh.Push(&invites{stay: s, members: len(s.status.Room.Members)}) }

func (p *invites) Tick() {
	s := p.stay
	if invite := s.door.Invite; p.wanted && invite.State == lobbyclient.Ready {
		p.wanted = false
		s.sh.Copy(invite.Value)
		s.sh.Focus(p, "")
	}
	// With every seat taken, the page has done its job.
	r := &s.status.Room
	if len(r.Members) > p.members && r.FreeSeats() == 0 {
		s.sh.Remove(p)
	}
	p.members = len(r.Members)
}

// Close has the waiting room's focus follow what happens next.
func (p *invites) Close() { p.stay.sh.Focus(p.stay, "") }

func (p *invites) View() w.Widget {
	s := p.stay
	labels := []string{"Invite", "LAN and direct", "Online"}
	body := [...]func() w.Widget{p.invite, p.addresses, p.online}[p.tab]()
	return w.Page{
		Title: "Invite friends", Subtitle: s.whereabouts(), OnBack: func() { s.sh.Remove(p) },
		Trailing:  w.Button{Label: "Check my connection", Icon: w.IconActivity, OnPress: func() { connection.Check(s.sh, s.host.Client) }},
		Shortcuts: []w.Shortcut{{Action: w.Paste, Do: p.pasteReply}},
		Body: w.Column(12,
			w.Tabs{Labels: labels, Selected: p.tab, OnChange: func(tab int) { p.tab = tab }},
			s.requests(),
			w.Grow(w.Scroll{ID: labels[p.tab], Child: body}),
		),
	}
}

// trouble is a task's failure or warning, if it has one.
func trouble[T any](task lobbyclient.Task[T]) w.Widget {
	switch {
	case task.Err == nil:
		return nil
	case task.State == lobbyclient.Failed:
		return w.Notice(shell.Sentence(task.Err), w.Bad)
	}
	return w.Notice(shell.Sentence(task.Err), w.Caution)
}

func (p *invites) invite() w.Widget {
	s := p.stay
	switch invite := s.door.Invite; invite.State {
	case lobbyclient.Off:
		create := w.Button{Label: "Copy an invite", Icon: w.IconCopy, Kind: w.Primary, Default: true, OnPress: func() {
			p.wanted = true
			s.host.Listener.MakeInvite()
		}}
		return w.Pad(0, w.Wide, w.Empty(w.IconLink, "One text for all your friends, anywhere",
			"Send it by any messenger. Whoever has it gets in, also next time. Making it asks a STUN server for your public address.", create))
	case lobbyclient.Working:
		return w.Card(w.Busy("Finding your addresses"))
	case lobbyclient.Failed:
		return trouble(invite)
	default:
		return w.Column(12, connection.Handout(s.sh, "invite", invite.Value), p.replies(), trouble(invite))
	}
}

func (p *invites) replies() w.Widget {
	s := p.stay
	typeIn := func() {
		s.sh.Ask(shell.Question{
			Title: "A friend's reply", Icon: w.IconLink, Verb: "Let in", Take: s.callBack,
			Field: w.Field{Label: "Reply", Placeholder: "twoup-reply-…", Value: new(string)},
		})
	}
	return w.Section("If a friend sends a reply back", w.Flow(w.Gap,
		w.Button{Label: "Paste the reply", Icon: w.IconPaste, OnPress: p.pasteReply},
		w.Button{Label: "Open a file", Icon: w.IconFolderOpen, OnPress: func() { connection.BrowseText(s.sh, "Open a reply", s.takeReply) }},
		w.Button{Label: "Type it", Icon: w.IconKeyboard, OnPress: typeIn},
	))
}

func (p *invites) pasteReply() { connection.Paste(p.stay.sh, p.stay.takeReply) }

func (s *screen) takeReply(text string) {
	if err := s.callBack(text); err != nil {
		s.sh.Alert("That reply will not do", err)
	}
}

func (s *screen) callBack(reply string) error {
	err := s.host.Listener.TakeReply(reply)
	if err == nil {
		s.sh.Toast("Calling your friend, who should be here in seconds. If not, both check your connections.")
	}
	return err
}

func (s *screen) copyRow(icon w.Icon, text, detail string) w.Widget {
	return w.Item{Icon: icon, Title: text, Detail: detail, Trailing: w.Glyph{Icon: w.IconCopy}, OnPress: func() { s.sh.Copy(text) }}
}

func (p *invites) addresses() w.Widget {
	s := p.stay
	var rows []w.Widget
	for _, a := range s.door.Addresses {
		rows = append(rows, s.copyRow(w.IconNetwork, a.Addr.String(), a.Interface+" · "+a.Scope.String()))
	}
	var mapped w.Widget
	switch mapping := s.door.Mapping; mapping.State {
	case lobbyclient.Working:
		mapped = w.Card(w.Busy("Asking the router to open the port"))
	case lobbyclient.Ready:
		mapped = s.copyRow(w.IconGlobe, mapping.Value.String(), "The router forwards this until the room closes")
	default:
		mapped = w.Item{Icon: w.IconGlobe, Title: "Open the port by UPnP", Detail: "Your router forwards it until the room closes", OnPress: s.host.Listener.MapPort}
	}
	return w.Column(12,
		w.If(s.door.LAN.State == lobbyclient.Ready, w.Notice("Friends on your network see this room under Join a game.", w.Good)), trouble(s.door.LAN),
		w.Section("This computer's addresses", rows...),
		w.Section("From the internet", mapped, trouble(s.door.Mapping)),
	)
}

func (p *invites) online() w.Widget {
	s := p.stay
	switch online := s.door.Online; online.State {
	case lobbyclient.Off:
		return w.Pad(0, w.Wide, w.Empty(w.IconGlobe, "This room is on no service", "For a short code, choose Online when you open a room. An invite works without it.", nil))
	case lobbyclient.Ready:
		place := online.Value
		return w.Card(w.Column(w.Gap,
			w.Text{Text: place.Code.String(), Style: w.Display, Color: w.Accent, Align: w.Middle},
			w.Text{Text: "Read it to friends who use " + place.Server.Name() + ". The copy also names the service, so it works for anybody.", Color: w.Muted, Align: w.Middle},
			w.Center(w.Button{Label: "Copy the code", Icon: w.IconCopy, Kind: w.Primary, OnPress: func() { s.sh.Copy(place.String()) }}),
		))
	default:
		return w.Column(12, trouble(online), w.Card(w.Busy("Connecting to "+s.host.Client.Server.Name())))
	}
}
