package library

import (
	"context"

	"twoup/emu"
	"twoup/play"
)

// The search for a title screen looks at the picture every sampleFrames frames.
// Its other times count those samples, of which an NTSC console gives three a second.
const (
	sampleFrames = 20
	// A logo goes away by itself within a few seconds, and a title screen
	// stays. A scene that has lasted settledSamples counts as staying.
	settledSamples = 15
	// No button is pressed in the first handsOffSamples, because Start would
	// skip the title screen as readily as it skips a logo.
	handsOffSamples = 42
	// After that, Start and A take turns, one press every pressSamples.
	pressSamples = 6
	maxSamples   = 90
)

// The search ends at once at a scene that scores excellentScore, and presses no
// more buttons once one has scored acceptableScore.
const (
	excellentScore  = 0.55
	acceptableScore = 0.25
)

// titleScreen runs a game on a console of its own, with blank cartridge RAM,
// and returns the picture that looks most like a title screen. The picture is
// empty if the game shows nothing.
func titleScreen(ctx context.Context, game *play.Game) (picture emu.Picture, err error) {
	err = play.Guard(nil, game, func() error {
		runUntilSample, err := startConsole(game)
		if err == nil {
			picture, err = pickScene(ctx, runUntilSample)
		}
		return err
	})
	return picture, err
}

// sampler runs sampleFrames frames, of which the first few hold the buttons
// down, and returns the last frame's picture.
type sampler func(buttons emu.Buttons) emu.Picture

// startConsole is the only place where the library configures a console or gives it input.
func startConsole(game *play.Game) (sampler, error) {
	console, err := game.Boot(emu.Config{})
	return func(buttons emu.Buttons) emu.Picture {
		const heldFrames = 6
		var pressing emu.Input
		pressing.Pads[0] = buttons
		for frame := range sampleFrames {
			input := emu.Input{}
			if frame < heldFrames {
				input = pressing
			}
			// An interlaced picture is made of the last two frames.
			console.Step(input, frame >= sampleFrames-2)
		}
		return console.Picture()
	}, err
}

// scene is a run of samples with about the same layout.
type scene struct {
	samples int
	// detail and picture are those of the scene's most detailed sample, which
	// is the one that has finished fading or scrolling in.
	detail  float64
	picture emu.Picture
	// prompted says that the scene came after a press of a button.
	prompted bool
}

// score is the scene's detail, marked down if the scene did not stay, or if it
// may be a menu behind the title screen.
func (s *scene) score() float64 {
	score := s.detail * (0.35 + 0.65*min(float64(s.samples)/settledSamples, 1))
	if s.prompted {
		score *= 0.7
	}
	return score
}

func pickScene(ctx context.Context, runUntilSample sampler) (emu.Picture, error) {
	current := &scene{}
	best := current
	var previous layout
	for sample := range maxSamples {
		if ctx.Err() != nil {
			return emu.Picture{}, ctx.Err()
		}
		handsOff := sample < handsOffSamples
		if score := best.score(); score >= excellentScore && best.samples >= settledSamples || !handsOff && score >= acceptableScore {
			break
		}
		var buttons emu.Buttons
		if !handsOff && sample%pressSamples == 0 {
			buttons = [...]emu.Buttons{emu.ButtonA, emu.ButtonStart}[sample/pressSamples%2]
		}
		picture := runUntilSample(buttons)
		detail, cells := measure(picture)
		if !cells.resembles(&previous) {
			current = &scene{prompted: !handsOff}
		}
		previous = cells
		if current.samples++; detail > current.detail {
			current.detail = detail
			current.picture.CopyFrom(picture)
		}
		if current.score() > best.score() {
			best = current
		}
	}
	return best.picture, nil
}
