package solo

import (
	"fmt"
	"slices"

	"twoup/play"
	"twoup/ui/input"
	w "twoup/ui/widget"
)

// speedModes are the values of gameScreen.speedMode.
var speedModes = []input.Function{"", input.ToggleFastForward, input.SlowMotion}

func (g *gameScreen) toggleSpeed(mode input.Function) {
	if g.speedMode == mode {
		mode = ""
	}
	g.speedMode = mode
}

// speed is the speed that the player asks for, in percent of the console's.
func (g *gameScreen) speed() int {
	switch settings := g.sh.Settings.Play; {
	case g.winds(input.FastForward) || g.speedMode == input.ToggleFastForward:
		return min(max(settings.FastForward, 2), play.MaxSpeed) * play.NormalSpeed
	case g.speedMode == input.SlowMotion:
		return min(max(settings.SlowMotion, play.MinSpeed), play.NormalSpeed)
	default:
		return play.NormalSpeed
	}
}

// runAheadFrames is this game's run-ahead, or else that of the settings.
func (g *gameScreen) runAheadFrames() int {
	frames := g.sh.Settings.Play.RunAhead
	if g.runAhead != nil {
		frames = *g.runAhead
	}
	return min(max(frames, 0), play.MaxRunAhead)
}

// speedRow is a pad's way to the speeds that keys switch on.
func (g *gameScreen) speedRow() w.Widget {
	return w.Choice{
		Label: "Speed", Detail: "Until you close the game", Options: []string{"Normal", "Fast-forward", "Slow motion"},
		Selected: slices.Index(speedModes, g.speedMode), OnChange: func(i int) { g.speedMode = speedModes[i] },
	}
}

func (g *gameScreen) runAheadRow() w.Widget {
	row := w.Choice{Label: "Run-ahead", Detail: "Hides this game's own input delay", Options: []string{"As in Settings", "Off", "1 frame"}}
	for frames := 2; frames <= play.MaxRunAhead; frames++ {
		row.Options = append(row.Options, fmt.Sprintf("%d frames", frames))
	}
	if g.runAhead != nil {
		row.Selected = 1 + g.runAheadFrames()
	}
	row.OnChange = func(i int) {
		var frames *int
		if i > 0 {
			frames = new(i - 1)
		}
		g.runAhead = frames
		g.choose(func(choices *play.Choices) { choices.RunAhead = frames })
	}
	return row
}
