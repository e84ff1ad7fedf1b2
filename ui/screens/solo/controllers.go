package solo

import (
	"cmp"
	"strings"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/screens/ports"
	w "twoup/ui/widget"
)

func (g *gameScreen) describeControllers() string {
	return cmp.Or(strings.Join(ports.Describe(g.controllers), ", "), "Pads, or a light gun, mouse or paddle")
}

func (g *gameScreen) showControllers() {
	info := g.game.Info
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		rows := ports.Rows(info.System, info.Wants, g.controllers, g.plugIn)
		return w.Page{Title: "Controllers", Subtitle: info.Title, OnBack: dismiss, Body: w.Scroll{Child: rows}}
	})
}

func (g *gameScreen) plugIn(controllers emu.Controllers) {
	g.controllers = controllers
	g.choose(func(choices *play.Choices) { choices.Controllers = &controllers })
}

// offerController names a device that the game can use and does not have.
func (g *gameScreen) offerController() {
	if device, _ := ports.Unplugged(g.game.Info.System, g.game.Info.Wants, g.controllers); device != emu.DevicePad {
		g.sh.Toasts.Show("This game can use the " + device.Name() + ". The menu plugs it in, under This game › Controllers.")
	}
}
