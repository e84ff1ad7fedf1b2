package uitest

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/widget"
)

// counterProgram counts presses of A in battery RAM, player 1's at $6000 and
// player 2's at $6001, and paints the screen by their sum in the very next frame.
var counterProgram = []byte{
	0x2C, 0x02, 0x20, 0x10, 0xFB, // $C000  BIT $2002, BPL: twice, for the PPU to wake
	0x2C, 0x02, 0x20, 0x10, 0xFB,
	0xA9, 0x80, 0x8D, 0x00, 0x20, //        turn on the NMI
	0x4C, 0x0F, 0xC0, //             $C00F  wait for ever
	0xA2, 0x01, 0x8E, 0x16, 0x40, // $C012  NMI: latch the pads
	0xA9, 0x00, 0x8D, 0x16, 0x40,
	0xBD, 0x16, 0x40, 0x29, 0x01, // $C01C  read A of pad X
	0xD5, 0x00, 0x95, 0x00, //              compare with the last frame's, and keep it
	0xF0, 0x05, 0x90, 0x03, //              unless it has just gone down, skip
	0xFE, 0x00, 0x60, //                    INC $6000,X
	0xCA, 0x10, 0xED, //                    next pad
	0xA9, 0x3F, 0x8D, 0x06, 0x20, //        point at the backdrop colour
	0xA9, 0x00, 0x8D, 0x06, 0x20,
	0xAD, 0x00, 0x60, 0x18, 0x6D, 0x01, 0x60, // the sum,
	0x29, 0x07, 0x69, 0x21, 0x8D, 0x07, 0x20, // as one of eight hues
	0xA9, 0x00, 0x8D, 0x06, 0x20, 0x8D, 0x06, 0x20, // point away from the palette
	0x40, // RTI
}

// counterColors is how many counts the Counter tells apart.
const counterColors = 8

// CounterROM is an NES game whose whole screen shows how often A has been
// pressed. ROMs of different editions are different games.
func CounterROM(edition int) []byte {
	const bank, tiles, hasBattery = 0x4000, 0x2000, 0x02
	program := make([]byte, bank)
	copy(program, counterProgram)
	copy(program[bank-8:], []byte{byte(edition), byte(edition >> 8), 0x12, 0xC0, 0x00, 0xC0, 0x00, 0xC0})
	header := [16]byte{'N', 'E', 'S', 0x1A, 1, 1, hasBattery}
	return slices.Concat(header[:], program, make([]byte, tiles))
}

// WriteFile makes a file in a folder, and returns its path.
func WriteFile(tb testing.TB, folder, name string, contents []byte) string {
	tb.Helper()
	path := filepath.Join(folder, name)
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, contents, 0o644))
	return path
}

// Counter is the path of a fresh copy of CounterROM(0).
func Counter(tb testing.TB) string {
	tb.Helper()
	return WriteFile(tb, tb.TempDir(), "Counter.nes", CounterROM(0))
}

// counterPixels is the Counter's colour for each count, found by playing it.
var counterPixels = sync.OnceValues(func() (pixels []emu.Pixel, err error) {
	game, err := play.LoadBytes("counter", CounterROM(0), play.LoadOptions{})
	if err != nil {
		return nil, err
	}
	console, err := game.Boot(emu.Config{})
	if err != nil {
		return nil, err
	}
	for range counterColors {
		for range 5 {
			console.Step(emu.Input{}, emu.Shown)
		}
		pixels = append(pixels, middleOf(console.Picture()))
		console.Step(emu.Pads(emu.ButtonA), emu.Shown)
	}
	return pixels, nil
})

// Count is the presses, modulo 8, that a running Counter shows, or -1.
func (w *Window) Count() int {
	w.t.Helper()
	pixels, err := counterPixels()
	must(w.t, err)
	return slices.Index(pixels, w.view.Middle)
}

// AwaitCount waits until the Counter shows a count.
func (w *Window) AwaitCount(count int) {
	w.t.Helper()
	w.Await("the count "+string(rune('0'+count)), func() bool { return w.view.Picture.Game && w.Count() == count })
}

// Score presses what is bound to A, and waits until the Counter has counted it.
func (w *Window) Score(hold func()) {
	w.t.Helper()
	w.AwaitFrames(4)
	w.Await("the Counter to start", func() bool { return w.Count() >= 0 })
	before := w.Count()
	hold()
	w.AwaitCount((before + 1) % counterColors)
	w.Release()
}

// ScoreOwn is Score with player 1's usual key, or for a Gamepad window its pad.
func (w *Window) ScoreOwn() {
	w.t.Helper()
	w.Score(func() {
		if w.Device == widget.Gamepad {
			w.HoldPad(StandardPad, "east")
		} else {
			w.Hold("x")
		}
	})
}
