package connection

import (
	"twoup/lobbyclient"
	"twoup/lobbyclient/group"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// dhtExplained says what using the DHT shows, and to whom.
const dhtExplained = "twoup finds your friends through the public BitTorrent network, whose computers will see your internet address, but not your name, your game or the code."

// AskDHTConsent calls then, after asking whether a code may use the DHT if the
// player has never been asked. Going back from the question calls nothing.
func AskDHTConsent(sh *shell.Shell, client *lobbyclient.Client, then func()) {
	if !client.NeedsDHTConsent() {
		then()
		return
	}
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		answer := func(allowed bool) func() {
			return func() {
				dismiss()
				change(sh, client, func(p *lobbyclient.Preferences) { p.DHT = &allowed })
				then()
			}
		}
		return w.Dialog{Title: "Meet over the internet?", Icon: w.IconGlobe, Text: dhtExplained, Width: 480, OnBack: dismiss, Buttons: []w.Widget{
			w.Button{Label: "Only on my network", OnPress: answer(false)},
			w.Button{Label: "Allow", Kind: w.Primary, Default: true, OnPress: answer(true)},
		}}
	})
}

// copyCode copies a group's code with the player's service, if any, so that friends use that too.
func copyCode(sh *shell.Shell, client *lobbyclient.Client, code group.Code) {
	text := code.String()
	if client.Server != "" {
		text += "@" + string(client.Server)
	}
	sh.Clipboard.Copy(text)
}

// GroupActions are what a group's page offers besides its members. Each may be nil.
type GroupActions struct {
	// Host opens the form for hosting the group.
	Host func()
	// OnClose is called when the page closes, after which the group may be changed or gone.
	OnClose func()
}

// groupPage shows one group's code and members.
type groupPage struct {
	sh      *shell.Shell
	client  *lobbyclient.Client
	actions GroupActions
	group   group.Group
}

// ShowGroup opens the page of the group that has a code.
func ShowGroup(sh *shell.Shell, client *lobbyclient.Client, code group.Code, actions GroupActions) {
	sh.Screens.Push(&groupPage{sh: sh, client: client, actions: actions, group: client.Groups().WithCode(code)})
}

func (p *groupPage) Close() {
	if p.actions.OnClose != nil {
		p.actions.OnClose()
	}
}

func (p *groupPage) View() w.Widget {
	g := &p.group
	var members []w.Widget
	for _, m := range g.Members {
		members = append(members, p.memberRow(m))
	}
	code := w.Item{
		ID: "code", Icon: w.IconKey, Title: g.Code.String(), Detail: "Whoever has this code can join the group, and host it",
		Trailing: w.Glyph{Icon: w.IconCopy}, OnPress: func() { copyCode(p.sh, p.client, g.Code) },
	}
	host := w.Button{Label: "Host this group", Icon: w.IconUsers, Kind: w.Primary, Default: true, OnPress: p.actions.Host}
	buttons := w.Row(w.Gap,
		w.Button{Label: "Rename", OnPress: p.askName},
		w.If(p.actions.Host != nil, w.Button{Label: "Forget", Icon: w.IconTrash, OnPress: p.confirmForget}),
		w.Grow(nil), w.If(p.actions.Host != nil, host),
	)
	return w.Page{
		Title: g.Name, OnBack: func() { p.sh.Screens.Remove(p) },
		Body: w.Column(12, w.Grow(w.Scroll{Child: w.Column(12, code, w.Section("Members", members...))}), buttons),
	}
}

func (p *groupPage) memberRow(m group.Member) w.Widget {
	row := w.Item{ID: "member " + m.Key.String(), Icon: w.IconUser, Title: m.Name}
	if m.Key == p.client.Key() {
		row.Detail = "You"
		return row
	}
	if m.LacksCode {
		row.Detail = "Gets the new code when you next meet"
	}
	row.Trailing, row.OnPress = w.Text{Text: "Remove", Color: w.Muted, Lines: 1}, func() { p.confirmRemove(m) }
	return row
}

func (p *groupPage) confirmRemove(m group.Member) {
	consequence := "The group gets a new code. The other members pick it up by themselves, when they next meet somebody who has it."
	p.sh.Dialogs.Confirm("Remove "+m.Name+" from the group?", consequence, "Remove", func() {
		if err := p.client.Groups().RemoveMember(p.group.Code, m.Key); err != nil {
			p.sh.Dialogs.Alert(m.Name+" is still a member", err)
		}
		p.group = p.client.Groups().WithCode(p.group.Code)
	})
}

func (p *groupPage) askName() {
	p.sh.Dialogs.Ask(shell.Question{
		Title: "The group's name", Icon: w.IconUsers, Verb: "Keep", Text: "New members will see it too.",
		Field: w.Field{Label: "Name", Value: new(p.group.Name), Limit: group.MaxName},
		Take: func(name string) error {
			err := p.client.Groups().Rename(p.group.Code, name)
			p.group = p.client.Groups().WithCode(p.group.Code)
			return err
		},
	})
}

func (p *groupPage) confirmForget() {
	p.sh.Dialogs.Confirm("Forget this group?", "It goes on without you. To come back, you will need its code from a member.", "Forget", func() {
		p.sh.Toasts.Warn(p.client.Groups().Forget(p.group.Code))
		p.sh.Screens.Remove(p)
	})
}
