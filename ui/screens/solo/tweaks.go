package solo

import (
	"twoup/play"
	w "twoup/ui/widget"
)

// tweakRows are the rows of "This game" that take the console past the real one.
func (g *gameScreen) tweakRows() w.Widget {
	toggle := func(label, detail string, value *bool) w.Widget {
		return w.Toggle{Label: label, Detail: detail, On: *value, OnChange: func(on bool) {
			*value = on
			changed := g.tweaks
			g.choose(func(choices *play.Choices) { choices.Tweaks = changed })
		}}
	}
	return w.Column(w.Tight,
		toggle("No sprite limit", "Less flicker on crowded lines. It changes only the picture", &g.tweaks.NoSpriteLimit),
		toggle("Overclock", "Removes slowdown, with the same music and frame rate. A few games glitch", &g.tweaks.Overclock),
		w.If(g.game.Info.DiskSides > 0, toggle("Real loading times", "Waits for the disk as long as the real drive takes", &g.tweaks.SlowDisk)),
	)
}
