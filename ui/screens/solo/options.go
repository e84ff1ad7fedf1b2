package solo

import (
	"cmp"
	"fmt"
	"strings"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/screens/games"
	"twoup/ui/screens/ports"
	w "twoup/ui/widget"
)

// gameOptions are the player's choices for this game that apply while it runs.
// Each is as in play.Choices.
type gameOptions struct {
	*openGame
	controllers emu.Controllers
	tweaks      play.Tweaks
	runAhead    *int
}

func (o *gameOptions) describeControllers() string {
	return cmp.Or(strings.Join(ports.Describe(o.controllers), ", "), "Pads, or a light gun, mouse or paddle")
}

func (o *gameOptions) showControllers() {
	info := o.game.Info
	o.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		rows := ports.Rows(info.System, info.Wants, o.controllers, o.plugIn)
		return w.Page{Title: "Controllers", Subtitle: games.Title(info.Title), OnBack: dismiss, Body: w.Scroll{Child: rows}}
	})
}

func (o *gameOptions) plugIn(controllers emu.Controllers) {
	o.controllers = controllers
	o.choose(func(choices *play.Choices) { choices.Controllers = &controllers })
}

// offerController names a device that the game can use and does not have.
func (o *gameOptions) offerController() {
	if device, _ := ports.Unplugged(o.game.Info.System, o.game.Info.Wants, o.controllers); device != emu.DevicePad {
		o.sh.Toasts.Show("This game can use the " + device.Name() + ". The menu plugs it in, under This game › Controllers.")
	}
}

// tweakRows are the rows of "This game" that take the console past the real one.
func (o *gameOptions) tweakRows() w.Widget {
	toggle := func(label, detail string, value *bool) w.Widget {
		return w.Toggle{Label: label, Detail: detail, On: *value, OnChange: func(on bool) {
			*value = on
			changed := o.tweaks
			o.choose(func(choices *play.Choices) { choices.Tweaks = changed })
		}}
	}
	return w.Column(w.Tight,
		toggle("No sprite limit", "Less flicker on crowded lines. It changes only the picture", &o.tweaks.NoSpriteLimit),
		toggle("Overclock", "Removes slowdown, with the same music and frame rate. A few games glitch", &o.tweaks.Overclock),
		w.If(o.game.Info.DiskSides > 0, toggle("Real loading times", "Waits for the disk as long as the real drive takes", &o.tweaks.SlowDisk)),
	)
}

// runAheadFrames is this game's run-ahead, or else that of the settings.
func (o *gameOptions) runAheadFrames() int {
	frames := o.sh.Settings.Play.RunAhead
	if o.runAhead != nil {
		frames = *o.runAhead
	}
	return min(max(frames, 0), play.MaxRunAhead)
}

func (o *gameOptions) runAheadRow() w.Widget {
	row := w.Choice{Label: "Run-ahead", Detail: "Hides this game's own input delay", Options: []string{"As in Settings", "Off", "1 frame"}}
	for frames := 2; frames <= play.MaxRunAhead; frames++ {
		row.Options = append(row.Options, fmt.Sprintf("%d frames", frames))
	}
	if o.runAhead != nil {
		row.Selected = 1 + o.runAheadFrames()
	}
	row.OnChange = func(i int) {
		var frames *int
		if i > 0 {
			frames = new(i - 1)
		}
		o.runAhead = frames
		o.choose(func(choices *play.Choices) { choices.RunAhead = frames })
	}
	return row
}
