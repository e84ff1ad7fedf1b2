package play

import "twoup/emu"

// Present sets how this player sees the room's matches, from the next frame on.
// The room decides the viewport and the confined layers for everyone.
func (r *Room) Present(presentation emu.Presentation) { r.presentation.Store(&presentation) }

// presentedConsole follows Room.Present, which is called on another goroutine.
type presentedConsole struct {
	emu.Console
	room    *Room
	sealed  emu.View
	applied *emu.Presentation
}

func (c *presentedConsole) Step(in emu.Input, visibility emu.Visibility) {
	if wanted := c.room.presentation.Load(); wanted != c.applied && visibility == emu.Shown {
		presentation := *wanted
		presentation.View.Viewport, presentation.View.Confined = c.sealed.Viewport, c.sealed.Confined
		c.Present(presentation)
		c.applied = wanted
	}
	c.Console.Step(in, visibility)
}
