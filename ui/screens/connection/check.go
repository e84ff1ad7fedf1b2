package connection

import (
	"context"

	"twoup/lobbyclient"
	"twoup/ui/paint"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// check is the connection check, from its start to its verdict.
type check struct {
	sh     *shell.Shell
	cancel context.CancelFunc
	report *lobbyclient.Report
}

// Check examines the connection, and says who should host.
func Check(sh *shell.Shell, client *lobbyclient.Client) {
	ctx, cancel := context.WithCancel(context.Background())
	c, asker := &check{sh: sh, cancel: cancel}, *client
	sh.Screens.Push(c)
	sh.Tasks.Go(c, func() func() {
		report, err := asker.Check(ctx)
		return func() {
			if c.report = &report; err != nil {
				sh.Screens.Remove(c)
				sh.Dialogs.Alert("The connection cannot be checked", err)
			}
		}
	})
}

func (c *check) Close() { c.cancel() }

var verdicts = map[lobbyclient.Network]struct {
	title string
	icon  w.Icon
	color paint.Color
}{
	lobbyclient.NoNAT:        {"You can host", w.IconCheck, w.Good},
	lobbyclient.OrdinaryNAT:  {"You can host", w.IconCheck, w.Good},
	lobbyclient.CarrierNAT:   {"A friend should host", w.IconInfo, w.Caution},
	lobbyclient.SymmetricNAT: {"Your router is a difficult one", w.IconWarning, w.Caution},
	lobbyclient.Blocked:      {"The internet is out of reach", w.IconWarning, w.Bad},
}

func (c *check) View() w.Widget {
	dismiss := func() { c.sh.Screens.Remove(c) }
	if c.report == nil {
		return w.Dialog{
			Title: "Checking your connection", Icon: w.IconActivity, OnBack: dismiss,
			Body:    w.Busy("Asking your router and the STUN servers"),
			Buttons: []w.Widget{w.Button{Label: "Cancel", OnPress: dismiss}},
		}
	}
	verdict, yesNo := verdicts[c.report.Network], map[bool]string{true: "Yes", false: "No"}
	fact := func(name, value string) w.Widget {
		return w.Row(w.Gap, w.Grow(w.Text{Text: name, Color: w.Muted, Lines: 1}), w.Text{Text: value, Lines: 1})
	}
	return w.Dialog{
		Title: verdict.title, Icon: verdict.icon, Color: verdict.color, Text: c.report.Advice, OnBack: dismiss,
		Body: w.Card(w.Column(w.Tight,
			w.If(c.report.Public.IsValid(), fact("Public address", c.report.Public.String())),
			fact("The router can open a port", yesNo[c.report.UPnP || c.report.NATPMP || c.report.PCP]),
			fact("Public IPv6", yesNo[c.report.IPv6]),
		)),
		Buttons: []w.Widget{w.Button{Label: "OK", Kind: w.Primary, OnPress: dismiss}},
	}
}
