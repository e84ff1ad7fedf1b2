package shell

import (
	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/sound"
	"twoup/ui/video"
)

// Speaker is where sound goes: a *sound.Output, or a test's stand-in.
type Speaker interface {
	Configure(sound.Options)
	Play(samples []int16, sampleRate int)
	// FadeOut ends the sound without a click. Call it when a game pauses or ends.
	FadeOut()
}

// Frontend is the window as a running game sees it: a play.Frontend. Call Clear
// before each game.
type Frontend struct {
	video.Feed
	video.RefreshMeter
	Speaker

	pads   input.Latch
	notify func(string)
}

// Input is what the players at this computer hold.
func (f *Frontend) Input() emu.Input { return f.pads.Input() }

// Notify shows a message while play goes on.
func (f *Frontend) Notify(message string) { f.notify(message) }
