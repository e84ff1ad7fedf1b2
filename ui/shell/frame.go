package shell

import (
	"sync/atomic"
	"time"

	"twoup/ui/widget"
)

// frame is what the parts of a shell all know about the present update.
type frame struct {
	widget.Env
	// scale is the pixels in a unit.
	scale   float32
	route   Route
	pointer pointer
	game    Game
	// dirty says that the screens must be laid out again.
	dirty atomic.Bool
}

type pointer struct {
	movedAt time.Duration
	active  bool
}

func (f *frame) refresh() { f.dirty.Store(true) }

func (f *frame) showsMenuButton() bool { return f.pointer.active && f.Device == widget.Mouse }
