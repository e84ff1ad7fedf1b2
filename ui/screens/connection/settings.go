// Package connection is what hosts and guests share of reaching each other: the
// network settings, the connection check, and the texts that friends pass around.
package connection

import (
	"strings"

	"twoup/lobbyclient"
	"twoup/lobbyclient/service"
	"twoup/netplay/link"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// NewClient is the player's side of the lobby.
func NewClient(sh *shell.Shell) *lobbyclient.Client {
	client, news := lobbyclient.New(sh.Store, sh.PlayerName())
	sh.Warn(news)
	return client
}

func save(sh *shell.Shell, client *lobbyclient.Client) {
	if err := client.SavePreferences(); err != nil {
		sh.Toast("The network settings are not saved: " + err.Error() + ".")
	}
}

// ShowSettings opens the player's lasting choices about the network.
func ShowSettings(sh *shell.Shell, client *lobbyclient.Client) {
	toggle := func(label, detail string, value *bool) w.Widget {
		return w.Toggle{Label: label, Detail: detail, On: *value, OnChange: func(on bool) {
			*value = on
			save(sh, client)
		}}
	}
	more, key := w.Glyph{Icon: w.IconRight}, client.Key().String()
	sh.Show(func(dismiss func()) w.Widget {
		rows := w.Column(w.Tight,
			w.Item{Title: "Check my connection", Detail: "Says who should host, or that a relay is needed", Trailing: more, OnPress: func() { Check(sh, client) }},
			w.Toggle{
				Label: "Meet over the internet", Detail: "By a group's code. The public BitTorrent network sees your address", On: client.DHT != nil && *client.DHT,
				OnChange: func(on bool) {
					client.DHT = &on
					save(sh, client)
				},
			},
			w.Item{Title: "Online service", Detail: orNone(string(client.Server)), Trailing: more, OnPress: func() { askService(sh, client) }},
			toggle("Relay only", "Hides your address from other players online, and adds some delay", &client.RelayOnly),
			toggle("Ask the router to open the port", "While you host, by UPnP, NAT-PMP or PCP", &client.MapPort),
			w.Item{Title: "STUN servers", Detail: orNone(strings.Join(client.STUNServers(), ", ")), Trailing: more, OnPress: func() { askSTUN(sh, client) }},
			w.If(len(client.STUN) > 0, w.Item{Title: "Use the usual STUN servers", Detail: strings.Join(lobbyclient.DefaultSTUN, ", "), OnPress: func() {
				client.STUN = nil
				save(sh, client)
			}}),
			w.Item{Title: "Your key", Detail: key, Trailing: w.Glyph{Icon: w.IconCopy}, OnPress: func() { sh.Copy(key) }},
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
	sh.Ask(shell.Question{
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
	client.Server = server
	save(sh, client)
}

func askSTUN(sh *shell.Shell, client *lobbyclient.Client) {
	sh.Ask(shell.Question{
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
			if client.STUN = servers; len(servers) == 0 {
				client.STUN = []string{lobbyclient.NoSTUN}
			}
			save(sh, client)
			return nil
		},
	})
}

func confirmRevoke(sh *shell.Shell, client *lobbyclient.Client) {
	sh.Confirm("Withdraw your invites?", "Every invite and service code that you have given out stops working. Your groups keep their codes.", "Withdraw", func() {
		if err := client.RevokeInvites(); err != nil {
			sh.Alert("The invites still work", err)
		} else {
			sh.Toast("Your earlier invites no longer work.")
		}
	})
}
