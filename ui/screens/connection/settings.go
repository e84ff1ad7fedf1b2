// Package connection is the screens about reaching other players that do not belong to
// one room or form: the network settings, the connection check, a group's page, and a
// host's code, invite and addresses.
package connection

import (
	"strings"

	"twoup/lobbyclient"
	"twoup/lobbyclient/service"
	"twoup/netplay/link"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// NewClient loads the player's side of the lobby, and reports any mistakes in its files.
func NewClient(sh *shell.Shell) *lobbyclient.Client {
	client, news := lobbyclient.New(sh.Store, sh.PlayerName())
	sh.Toasts.Warn(news)
	return client
}

func change(sh *shell.Shell, client *lobbyclient.Client, edit func(*lobbyclient.Preferences)) {
	if err := client.ChangePreferences(edit); err != nil {
		sh.Toasts.Show("The network settings are not saved: " + err.Error() + ".")
	}
}

// ShowSettings opens the player's lasting choices about the network.
func ShowSettings(sh *shell.Shell, client *lobbyclient.Client) {
	toggle := func(label, detail string, on bool, set func(p *lobbyclient.Preferences, on bool)) w.Widget {
		return w.Toggle{Label: label, Detail: detail, On: on, OnChange: func(on bool) {
			change(sh, client, func(p *lobbyclient.Preferences) { set(p, on) })
		}}
	}
	more, key := w.Glyph{Icon: w.IconRight}, client.Key().String()
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		rows := w.Column(w.Tight,
			w.Item{Title: "Check my connection", Detail: "Says who should host, or that a relay is needed", Trailing: more, OnPress: func() { Check(sh, client) }},
			toggle("Meet over the internet", "By a group's code. The public BitTorrent network sees your address", client.DHT != nil && *client.DHT,
				func(p *lobbyclient.Preferences, on bool) { p.DHT = &on }),
			w.Item{Title: "Online service", Detail: orNone(string(client.Server)), Trailing: more, OnPress: func() { askService(sh, client) }},
			toggle("Relay only", "Hides your address from other players online, and adds some delay", client.RelayOnly,
				func(p *lobbyclient.Preferences, on bool) { p.RelayOnly = on }),
			toggle("Ask the router to open the port", "While you host, by UPnP, NAT-PMP or PCP", client.MapPort,
				func(p *lobbyclient.Preferences, on bool) { p.MapPort = on }),
			w.Item{Title: "STUN servers", Detail: orNone(strings.Join(client.STUNServers(), ", ")), Trailing: more, OnPress: func() { askSTUN(sh, client) }},
			w.If(len(client.STUN) > 0, w.Item{Title: "Use the usual STUN servers", Detail: strings.Join(lobbyclient.DefaultSTUN, ", "), OnPress: func() {
				change(sh, client, func(p *lobbyclient.Preferences) { p.STUN = nil })
			}}),
			w.Item{Title: "Your key", Detail: key, Trailing: w.Glyph{Icon: w.IconCopy}, OnPress: func() { sh.Clipboard.Copy(key) }},
			w.Item{Title: "Withdraw my invites", Detail: "Your invite, and your room's own code on a service", Trailing: more, OnPress: func() { confirmRevoke(sh, client) }},
		)
		return w.Page{Title: "Network", OnBack: dismiss, Body: w.Scroll{Child: rows}}
	})
}

func orNone(value string) string {
	if value == "" {
		return "None"
	}
	return value
}

// askService asks for the address of the online service, and keeps it.
func askService(sh *shell.Shell, client *lobbyclient.Client) {
	sh.Dialogs.Ask(shell.Question{
		Title: "Online service", Icon: w.IconGlobe, Verb: "Keep",
		Text:  `A service lists rooms, gives them short codes and relays matches. twoup has none of its own: anybody can run one with "twoup server".`,
		Field: w.Field{Label: "Service address", Placeholder: "Such as play.example.org", Value: new(string(client.Server))},
		Take: func(text string) error {
			var server service.Server
			if err := server.UnmarshalText([]byte(strings.TrimSpace(text))); err != nil {
				return err
			}
			UseService(sh, client, server)
			return nil
		},
	})
}

// UseService makes a service the player's.
func UseService(sh *shell.Shell, client *lobbyclient.Client, server service.Server) {
	change(sh, client, func(p *lobbyclient.Preferences) { p.Server = server })
}

func askSTUN(sh *shell.Shell, client *lobbyclient.Client) {
	sh.Dialogs.Ask(shell.Question{
		Title: "STUN servers", Icon: w.IconGlobe, Verb: "Keep",
		Text:  "They tell this computer its public address, and are contacted only for an invite, a reply or a check. It takes two to recognise a difficult router. Leave this empty to ask none.",
		Field: w.Field{Label: "Servers", Placeholder: "host:port, host:port", Value: new(strings.Join(client.STUNServers(), ", "))},
		Take: func(text string) error {
			servers := strings.Fields(strings.ReplaceAll(text, ",", " "))
			for _, server := range servers {
				if _, err := link.ParseAddress(server); err != nil {
					return err
				}
			}
			if len(servers) == 0 {
				servers = []string{lobbyclient.NoSTUN}
			}
			change(sh, client, func(p *lobbyclient.Preferences) { p.STUN = servers })
			return nil
		},
	})
}

func confirmRevoke(sh *shell.Shell, client *lobbyclient.Client) {
	sh.Dialogs.Confirm("Withdraw your invites?", "Every invite and service code that you have given out stops working. Your groups keep their codes.", "Withdraw", func() {
		if err := client.RevokeInvites(); err != nil {
			sh.Dialogs.Alert("The invites still work", err)
		} else {
			sh.Toasts.Show("Your earlier invites no longer work.")
		}
	})
}
