package library

import (
	"context"
	"slices"

	"twoup/emu"
	"twoup/play"
)

// The search for a title screen looks at the game every sampleFrames frames. Its
// other times count those samples, of which an NTSC console gives three a second.
const (
	sampleFrames = 20
	// Logos and notices go away by themselves, and a title screen stays. A scene
	// counts as staying after staySamples, or half that once buttons are pressed.
	staySamples = 27
	// No button is pressed until a poor scene stays, or for handsOffSamples,
	// because Start skips a title screen as readily as it skips a logo.
	handsOffSamples = 81
	// Start and A then take turns, one press every pressSamples.
	pressSamples = 5
	maxSamples   = 105
	// acceptableScore is the least with which the search ends early.
	acceptableScore = 1.0 / 3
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
// down. It returns the last frame's picture, and whether that frame had sound.
type sampler func(buttons emu.Buttons) (picture emu.Picture, audible bool)

// startConsole is the only place where the library configures a console or gives it input.
func startConsole(game *play.Game) (sampler, error) {
	console, err := game.Boot(emu.Config{})
	return func(buttons emu.Buttons) (emu.Picture, bool) {
		const heldFrames = 6
		pressing := emu.Pads(buttons)
		for frame := range sampleFrames {
			input := emu.Input{}
			if frame < heldFrames {
				input = pressing
			}
			// An interlaced picture is made of the last two frames.
			console.Step(input, frame >= sampleFrames-2)
		}
		const quiet = 256
		sound := console.Sound()
		return console.Picture(), len(sound) > 0 && int(slices.Max(sound))-int(slices.Min(sound)) > quiet
	}, err
}

// scene is a run of samples that look alike.
type scene struct {
	samples, audibleSamples int
	// detail and picture are those of the scene's most detailed sample, which
	// is the one that has finished fading or scrolling in.
	detail  float64
	picture emu.Picture
	// prompted says that the scene came after a press of a button.
	prompted bool
}

// promise is the score that the scene will have if it stays. A title screen
// mostly has music, and what follows a press may be only a menu.
func (s *scene) promise() float64 {
	promise := s.detail
	if 3*s.audibleSamples < s.samples {
		promise *= 0.8
	}
	if s.prompted {
		promise *= 0.6
	}
	return promise
}

// stay rises to 1 as the scene lasts longer than a logo would.
func (s *scene) stay() float64 {
	samples := s.samples
	if s.prompted {
		samples *= 2
	}
	return min(float64(samples)/staySamples, 1)
}

func (s *scene) score() float64 { return s.promise() * (0.3 + 0.7*s.stay()) }

func pickScene(ctx context.Context, runUntilSample sampler) (emu.Picture, error) {
	current := &scene{}
	best := current
	var previous *features
	presses, nextPress := 0, 0
	for sample := range maxSamples {
		if ctx.Err() != nil {
			return emu.Picture{}, ctx.Err()
		}
		isWaiting := current.stay() == 1 || presses == 0 && sample >= handsOffSamples
		// A picture that outlasts several presses is all that the game has to show.
		isFinal := current.detail > 0 && current.samples >= 2*staySamples
		if isFinal || isWaiting && best.score() >= acceptableScore {
			break
		}
		var buttons emu.Buttons
		if (isWaiting || presses > 0 && current.promise() < acceptableScore) && sample >= nextPress {
			buttons = [...]emu.Buttons{emu.ButtonStart, emu.ButtonA}[presses%2]
			presses, nextPress = presses+1, sample+pressSamples
		}
		picture, audible := runUntilSample(buttons)
		seen := measure(picture)
		if previous == nil || !seen.resembles(previous) {
			current = &scene{prompted: presses > 0}
		}
		previous = seen
		if current.samples++; audible {
			current.audibleSamples++
		}
		if seen.detail > current.detail {
			current.detail = seen.detail
			current.picture.CopyFrom(picture)
		}
		if current.score() > best.score() {
			best = current
		}
	}
	return best.picture, nil
}
