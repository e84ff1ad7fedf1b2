package uitest

import (
	"sync"
	"testing"
	"time"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/shell"
	"twoup/ui/sound"
	"twoup/ui/window"
)

// headless is a program inside the test's own process.
type headless struct {
	observer
	shell   *shell.Shell
	display shell.Display
	epoch   time.Time
}

// Headless starts the program without a display.
func Headless(tb testing.TB, options Options) *Window {
	tb.Helper()
	return newWindow(tb, options, func(options Options) backend {
		sh, start, err := prepare(options.DataDir, options.ROM, false)
		if err != nil {
			tb.Fatal(err)
		}
		start(sh)
		return &headless{shell: sh, display: shell.Display{Size: options.Size, DeviceScale: 1}, epoch: time.Now()}
	})
}

// prepare makes the program as window.Run does, but silent and with a clipboard of its own.
func prepare(dataDir, rom string, systemFonts bool) (*shell.Shell, window.Start, error) {
	store, err := saves.Open(dataDir)
	if err != nil {
		return nil, nil, err
	}
	start := window.Home()
	if rom != "" {
		game, err := play.Load(rom, play.LoadOptions{})
		if err != nil {
			return nil, nil, err
		}
		start = window.Play(game)
	}
	sh, err := window.NewShell(store, shell.System{Speaker: Silence{}, Clipboard: &Clipboard, SystemFonts: systemFonts})
	return sh, start, err
}

// Shell is a Headless window's own, for a test to push screens on or look into.
func (w *Window) Shell() *shell.Shell { return w.backend.(*headless).shell }

// Skip runs a Headless window's screens as if so much more time had passed. A game keeps its own clock.
func (w *Window) Skip(span time.Duration) {
	w.t.Helper()
	const step = 250 * time.Millisecond // the shell counts no more of one update
	for h := w.backend.(*headless); span > 0; span -= step {
		h.epoch = h.epoch.Add(-step)
		w.Step()
	}
}

func (h *headless) update(devices *input.Snapshot) View {
	h.shell.Update(time.Since(h.epoch), h.display, devices)
	return h.view(h.shell)
}

func (h *headless) close() error { return h.shell.Close() }

// Silence is a shell.Speaker without a device.
type Silence struct{}

// Configure does nothing.
func (Silence) Configure(sound.Options) {}

// Play does nothing.
func (Silence) Play([]int16, int) {}

// FadeOut does nothing.
func (Silence) FadeOut() {}

// Clipboard is shared by all Headless windows.
var Clipboard MemoryClipboard

// MemoryClipboard is a shell.SystemClipboard that leaves the system's alone.
type MemoryClipboard struct {
	mu   sync.Mutex
	text string
}

func (c *MemoryClipboard) Read() (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text, nil
}

func (c *MemoryClipboard) Write(text string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = text
	return nil
}

// AllocationsPerUpdate measures a Headless window while the devices stay as they are.
func (w *Window) AllocationsPerUpdate() float64 {
	h := w.backend.(*headless)
	return testing.AllocsPerRun(10000, func() { h.shell.Update(time.Since(h.epoch), h.display, &w.devices) })
}
