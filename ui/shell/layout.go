package shell

import (
	"image"
	"math"
	"slices"
	"time"

	"twoup/ui/paint"
	"twoup/ui/settings"
	"twoup/ui/widget"
)

// Picture is what the window should show.
type Picture struct {
	// Game says that the game's picture is behind Ops.
	Game bool
	Ops  []paint.Op
	// Preview, unless empty, is a hole in Ops through which the game's picture shows.
	Preview image.Rectangle
	// Serial changes whenever the rest does.
	Serial int
}

// Display is the window's drawing area.
type Display struct {
	Size image.Point
	// DeviceScale is the system's own enlargement, 2 on a Retina screen.
	DeviceScale float64
}

// scale is at least the system's, and grows with a large window so that it can
// be read from a sofa, but always leaves the room that every screen needs.
func (d Display) scale() float32 {
	const roomyWidth, roomyHeight, steps = 960, 600, 8
	width, height := float64(d.Size.X), float64(d.Size.Y)
	grown := math.Floor(min(width/roomyWidth, height/roomyHeight)*steps) / steps
	return float32(min(max(d.DeviceScale, grown), width/widget.MinWidth, height/widget.MinHeight))
}

// Layout turns the screens' views and the toasts into a Picture.
type Layout struct {
	frame    *frame
	screens  *Stack
	toasts   *Toasts
	settings *settings.File
	// before is called ahead of each layout. refreshed says that something asked
	// for this one, and that it is not due merely because time has passed.
	before func(refreshed bool)

	picture   Picture
	signLayer widget.Layer
	nextAt    time.Duration
}

// Picture is the outcome of the latest Shell.Update.
func (l *Layout) Picture() Picture { return l.picture }

// Scale is the pixels in a unit.
func (l *Layout) Scale() float32 { return l.frame.scale }

// Typesetter measures the shell's text, for whoever draws it.
func (l *Layout) Typesetter() *paint.Typesetter { return l.frame.Typesetter }

func (l *Layout) fit(display Display) {
	f := l.frame
	f.scale = display.scale()
	bounds := paint.Rect{W: float32(display.Size.X) / f.scale, H: float32(display.Size.Y) / f.scale}
	if f.Typesetter.Prepare(f.scale) || bounds != f.Bounds {
		f.Bounds = bounds
		l.picture.Serial++
		f.refresh()
	}
}

func (l *Layout) due() bool { return l.frame.dirty.Load() || l.frame.Now >= l.nextAt }

func (l *Layout) update() {
	l.before(l.frame.dirty.Swap(false))
	l.nextAt = l.frame.Now + idleInterval

	var ops, topOps []paint.Op
	game := true
	env := l.frame.Env
	if l.frame.route == ToScreen {
		env.Device = widget.Mouse // the only one that reaches the widgets
	}
	for _, e := range slices.Backward(l.screens.entries) {
		view := e.screen.View()
		if ops = slices.Concat(e.layer.Layout(view, env), ops); !env.Covered {
			topOps = ops
		}
		if e.layer.Animated() {
			l.nextAt = l.frame.Now + widget.AnimationStep
		}
		if _, opaque := view.(widget.Page); opaque || !previewArea(e.layer.Controls()).Empty() {
			game = false
			break
		}
		if _, isGame := e.screen.(GameScreen); isGame {
			break
		}
		env.Covered = true
	}
	if game && !env.Covered && l.screens.Running() {
		ops = append(ops, l.signLayer.Layout(l.signs(), env)...)
		topOps = ops
	}
	controls := l.screens.Controls()
	hole := previewArea(controls)
	if !hole.Empty() {
		ops = append(ops, paint.Op{Rect: hole, Clip: env.Bounds, Erase: true})
	}
	ops = append(ops, l.toasts.layout(env, controls, topOps, game)...)
	if preview := l.pixels(hole); game != l.picture.Game || preview != l.picture.Preview || !slices.Equal(ops, l.picture.Ops) {
		l.picture = Picture{game, ops, preview, l.picture.Serial + 1}
	}
}

// signs remind the player of what is easily forgotten from one day to the
// next. They stand below the mouse's buttons while those show.
func (l *Layout) signs() widget.Widget {
	sign := func(on bool, label string) widget.Widget {
		return widget.If(on, widget.Float(widget.Text{Text: label, Style: widget.Small, Color: widget.Caution, Lines: 1}))
	}
	sound := l.settings.Sound
	row := widget.Row(widget.Tight, sign(sound.Muted || sound.Volume <= 0, "Muted"), sign(l.frame.game.Cheats, "Cheats on"))
	top := float32(12)
	if l.frame.showsMenuButton() {
		top = 60
	}
	return widget.Pad(12, top, widget.Align(widget.Start, widget.Start, row))
}

func (l *Layout) pixels(r paint.Rect) image.Rectangle {
	return image.Rect(int(r.X*l.frame.scale), int(r.Y*l.frame.scale), int(r.Right()*l.frame.scale), int(r.Bottom()*l.frame.scale))
}
