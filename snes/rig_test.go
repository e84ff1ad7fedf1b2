package snes

import (
	"bytes"
	"testing"

	"twoup/emu"
	"twoup/snes/cart"
	"twoup/snes/snestest"
)

// stopwatch is a chip that notes when $3000 is written. Writing $3001 makes it
// raise an IRQ 1,000 clocks later, and reading $3001 drops that.
type stopwatch struct {
	marks []int64
	irqAt int64
}

func (*stopwatch) Sections() []emu.Section { return nil }
func (*stopwatch) CheckState() error       { return nil }
func (*stopwatch) Restored(int64)          {}
func (s *stopwatch) Reset(int64)           { s.irqAt = never }

func (s *stopwatch) Read(address uint32, openBus uint8, _ int64) uint8 {
	if address == 0x3001 {
		s.irqAt = never
	}
	return openBus
}

func (s *stopwatch) Write(address uint32, _ uint8, clock int64) {
	switch address {
	case 0x3000:
		s.marks = append(s.marks, clock)
	case 0x3001:
		s.irqAt = clock + 1000
	}
}

func (s *stopwatch) RunTo(clock int64) (irq bool, deadline int64) {
	return clock >= s.irqAt, ifAfter(clock, s.irqAt)
}

const (
	lineClocks = 1364
	// mark takes 30 clocks from slow ROM, and is noted at its end.
	mark       = "; STA $3000;"
	markClocks = 30
	// awaitLine10 ends early in line 10, at the same clock whatever came before.
	awaitLine10 = "; $4209=$000A; $4200=$20; WAI; STZ $4200;"
	awaitVBlank = "; vblank: LDA $4212; BPL vblank;"
)

func boot(tb testing.TB, rom []byte, config emu.Config) *Console {
	tb.Helper()
	c, err := New(rom, config)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func bootWith(t *testing.T, source string, config emu.Config, chip cart.Chip) *Console {
	t.Helper()
	image, err := cart.Parse(snestest.Board{}.ROM(t, source), emu.Board{})
	if err != nil {
		t.Fatal(err)
	}
	c, err := assemble(image, config, []cart.Builder{func(cart.Slot) cart.Chip { return chip }})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// run plays a program for two frames, and returns the times of its marks.
func run(t *testing.T, source string, config emu.Config, in emu.Input) (*Console, []int64) {
	t.Helper()
	watch := &stopwatch{}
	c := bootWith(t, source, config, watch)
	for range 2 {
		c.Step(in, emu.Hidden)
	}
	return c, watch.marks
}

func marksOf(t *testing.T, source string) []int64 {
	t.Helper()
	_, marks := run(t, source, emu.Config{}, emu.Input{})
	return marks
}

// wantRAM checks the start of work RAM after a program.
func wantRAM(t *testing.T, source string, want ...byte) {
	t.Helper()
	c, _ := run(t, source, emu.Config{}, emu.Input{})
	if got := c.ram[:len(want)]; !bytes.Equal(got, want) {
		t.Errorf("%s\n got % X\nwant % X", source, got, want)
	}
}
