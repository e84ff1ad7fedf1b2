// Package shell is what the screens live in: their stack, the routing of input,
// messages to the player, and the settings, picture, sound and pads that they
// share. It needs no display: package window gives it snapshots of the devices,
// and draws what it lays out.
package shell

import (
	"image"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"twoup/play/library"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/paint"
	"twoup/ui/settings"
	"twoup/ui/widget"
)

// idleInterval is how often the screens are laid out while nothing happens.
const idleInterval = time.Second

// System is what the shell uses of the computer besides its input devices.
type System struct {
	Speaker   Speaker
	Clipboard Clipboard
	// SystemFonts lets installed fonts draw the scripts that ours lack.
	SystemFonts bool
	// SystemDialogs allows the system's file dialog, which no test could answer.
	SystemDialogs bool
}

// Clipboard is the system's, which may be missing or slow.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

// Shell runs a stack of screens. Only Post, Refresh, Toast and Warn may be called
// from other goroutines than the window's.
type Shell struct {
	Store *saves.Store
	// Settings are changed in place. They take effect and are saved by themselves.
	Settings *settings.File
	Devices  *input.Devices
	Frontend *Frontend
	Library  *library.Library
	// Title names what is being played, for the title bar.
	Title     string
	gameMouse gameMouse

	system    System
	stack     []*entry
	ticking   []*entry
	navigator input.Navigator
	route     Route
	focused   bool
	pointer   pointer
	toasts    []toast
	// waitingToasts counts the oldest toasts, for which the window has no room yet.
	waitingToasts int
	palette       palette
	game          Game

	env       widget.Env
	updatedAt time.Duration
	scale     float32
	picture   Picture
	// overlay lays out what is drawn over every screen.
	overlay    widget.Layer
	dirty      atomic.Bool
	nextLayout time.Duration
	// unsaved says that a screen may have changed the settings since nextSave last came.
	unsaved  bool
	nextSave time.Duration

	postMu sync.Mutex
	posted []func()
	// exitTasks counts the running work of GoBeforeExit.
	exitTasks sync.WaitGroup
	// pendingErr is the error of AlertOnClose, until the player has been shown it.
	pendingErr error
	// crashes are the times of the latest crashes in a core.
	crashes [2]time.Time
}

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

// New returns a shell without screens.
func New(store *saves.Store, system System) (*Shell, error) {
	fontCache := ""
	if system.SystemFonts {
		fontCache = store.Path("cache", "fonts")
	}
	typesetter, err := paint.NewTypesetter(fontCache)
	if err != nil {
		return nil, err
	}
	s := &Shell{Store: store, system: system}
	s.env = widget.Env{Typesetter: typesetter, RequestPaste: s.pasteIntoField}
	s.Frontend = &Frontend{Speaker: system.Speaker, notify: s.Toast}
	s.Settings, err = settings.Open(store, func(err error) { s.Toast("The settings are not saved: " + err.Error() + ".") })
	if err != nil {
		s.Post(func() { s.Alert("Some settings could not be read", err) })
	}
	s.Warn(s.Settings.Warnings)
	s.Devices = &input.Devices{Config: &s.Settings.Input}
	system.Speaker.Configure(s.Settings.Sound)
	s.Library = library.New(store)
	s.ScanLibrary()
	return s, nil
}

// Close ends every screen, and waits until all that must be saved is.
func (s *Shell) Close() error {
	s.Quit()
	s.Settings.Close()
	s.Library.Close()
	s.exitTasks.Wait()
	return s.pendingErr
}

// Typesetter measures the shell's text, for whoever draws it.
func (s *Shell) Typesetter() *paint.Typesetter { return s.env.Typesetter }

// Picture is the outcome of the latest Update.
func (s *Shell) Picture() Picture { return s.picture }

// Scale is the pixels in a unit.
func (s *Shell) Scale() float32 { return s.scale }

// Route is where keys and pads went in the latest Update.
func (s *Shell) Route() Route { return s.route }

// Focused reports whether the window has the keyboard.
func (s *Shell) Focused() bool { return s.focused }

// Device is the kind of device that was used last.
func (s *Shell) Device() widget.Device { return s.env.Device }

// Refresh has the screens described again in the next update.
func (s *Shell) Refresh() { s.dirty.Store(true) }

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

// Update takes in the devices' state at a time, measured from any fixed instant.
func (s *Shell) Update(now time.Duration, display Display, snapshot *input.Snapshot) {
	// Time in which the window stood still does not count: nobody could read a message then.
	const longestStep = 250 * time.Millisecond
	elapsed := min(now-s.updatedAt, longestStep)
	s.env.Now, s.updatedAt = s.env.Now+elapsed, now
	s.scale = display.scale()
	bounds := paint.Rect{W: float32(display.Size.X) / s.scale, H: float32(display.Size.Y) / s.scale}
	if s.env.Typesetter.Prepare(s.scale) || bounds != s.env.Bounds {
		s.env.Bounds = bounds
		s.picture.Serial++
		s.Refresh()
	}
	s.runPosted()
	s.takeInput(snapshot)
	s.ticking = append(s.ticking[:0], s.stack...) // a Tick may change the stack
	for _, e := range s.ticking {
		if ticker, ok := e.screen.(Ticker); ok && s.Has(e.screen) {
			ticker.Tick()
		}
	}
	s.publishPads(snapshot.Mouse, display.Size)
	s.expireToasts(elapsed)
	if s.dirty.Load() || s.env.Now >= s.nextLayout {
		s.layout()
	}
	if s.unsaved && s.env.Now >= s.nextSave {
		s.unsaved, s.nextSave = false, s.env.Now+idleInterval
		s.Settings.Save()
	}
}

func (s *Shell) layout() {
	s.unsaved = s.dirty.Swap(false) || s.unsaved
	s.nextLayout = s.env.Now + idleInterval
	s.Frontend.Configure(s.Settings.Sound)
	s.Devices.SetScope(s.game.Scope())

	var ops, topOps []paint.Op
	game := true
	env := s.env
	if s.route == ToScreen {
		env.Device = widget.Mouse // the only one that reaches the widgets
	}
	for _, e := range slices.Backward(s.stack) {
		view := e.screen.View()
		if ops = slices.Concat(e.layer.Layout(view, env), ops); !env.Covered {
			topOps = ops
		}
		if e.layer.Animated() {
			s.nextLayout = s.env.Now + widget.AnimationStep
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
	if game && !env.Covered && s.Running() {
		ops = append(ops, s.overlay.Layout(s.signs(), env)...)
		topOps = ops
	}
	controls := s.Controls()
	hole := previewArea(controls)
	if !hole.Empty() {
		ops = append(ops, paint.Op{Rect: hole, Clip: env.Bounds, Erase: true})
	}
	ops = append(ops, s.layoutToasts(env, controls, topOps, game)...)
	if preview := s.pixels(hole); game != s.picture.Game || preview != s.picture.Preview || !slices.Equal(ops, s.picture.Ops) {
		s.picture = Picture{game, ops, preview, s.picture.Serial + 1}
	}
}
