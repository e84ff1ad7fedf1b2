package gsu

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/snes/cart"
	"twoup/snes/w65816"
)

// randomLoop is any bytes but STOP, which a LOOP repeats from the cache or ROM.
func randomLoop(random *rand.Rand) []byte {
	// IBT R12,#$7F; CACHE or NOP; MOVE R13,R15
	program := []byte{0xAC, 0x7F, uint8(1 + random.IntN(2)), 0x2F, 0x1D}
	for range 2 + random.IntN(30) {
		program = append(program, uint8(1+random.IntN(255)))
	}
	return append(program, 0x3C, uint8(random.Uint32()))
}

// consoleAccess reads a byte and then writes one, through the map as the console does.
func (g *GSU) consoleAccess(address uint32, value uint8, clock int64) (old uint8) {
	index, offset := w65816.PageOf(address), address%w65816.PageSize
	if page := g.live.Read[index]; page != nil {
		old = page[offset]
	} else {
		old = g.Read(address, 0xEE, clock)
	}
	if page := g.live.Write[index]; page != nil {
		page[offset] = value
	} else {
		g.Write(address, value, clock)
	}
	return old
}

// race runs a program with and without its fast paths, in steps of up to so many
// clocks, while the console meddles. Bank 1 holds the same program with some bytes changed.
func race(t *testing.T, random *rand.Rand, program []byte, longestStep int64) {
	t.Helper()
	other := slices.Clone(program)
	for range 1 + len(other)/16 {
		other[random.IntN(len(other))] ^= uint8(random.IntN(4))
	}
	rom := slices.Concat(program, make([]byte, 0x8000-len(program)), other)
	fast, stepped := start(ownsAll, rom...), start(ownsAll, rom...)
	stepped.stepped = true
	saved := fast.state
	for range 200 {
		clock, event, value := fast.Clock+random.Int64N(longestStep), random.IntN(50), uint8(random.Uint32())
		colour := uint8(random.Uint32()) & 0x11 // often transparent on one side of a dither
		for _, g := range []*GSU{fast, stepped} {
			switch g.RunTo(clock); {
			case !g.Running:
				g.setPorts(clock, 2*regPC, 0x00, 2*regPC+1, 0x80)
			case event == 0:
				g.setPorts(clock, portCLSR, value)
			case event == 1:
				g.Write(cacheStart+uint32(value%32), value, clock)
			case event == 2:
				g.state = saved
				g.Restored(clock)
			case event == 3:
				copy(g.ram[0x8000:], [][]byte{program, other}[value%2])
				g.setPorts(clock, portPBR, []uint8{0, 0, 1, 0x70}[value>>6])
			case event == 4:
				g.setPorts(clock, portSFR, 0)
			case event < 12:
				g.PlotOptions, g.Colour = value, colour
				g.setPorts(clock, portSCMR, ownsAll|value>>5)
			case event == 13:
				g.setPorts(clock, portSCMR, value&ownsAll)
			}
		}
		address := []uint32{0x006000, 0x400000, 0x700000, 0xF10000}[random.IntN(4)]
		if got, want := fast.consoleAccess(address, value, clock), stepped.consoleAccess(address, value, clock); got != want {
			t.Fatalf("the console read $%02X from $%06X, want $%02X", got, address, want)
		}
		if fast.state != stepped.state {
			t.Fatalf("% X: the states differ at clock %d", program[:min(len(program), 40)], clock)
		}
		if event == 12 {
			saved = fast.state
		}
	}
	if !bytes.Equal(fast.ram, stepped.ram) {
		t.Fatalf("% X: the RAMs differ", program[:min(len(program), 40)])
	}
}

func TestRememberedInstructionsRunAsFreshOnesDo(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		race(t, random, randomLoop(random), 100)
	}
}

func TestASceneIsDrawnAsWhenStepped(t *testing.T) {
	for seed := range uint64(60) {
		race(t, rand.New(rand.NewPCG(seed, 2)), sceneProgram(), 100<<(seed%6))
	}
}

func TestALongLoopIsLeftAloneAndItsIRQComesOnTime(t *testing.T) {
	// run follows the deadlines as the console does, and counts them.
	run := func(program []byte, stepped bool) (clock int64, looks int) {
		g := start(ownsAll, program...)
		for g.stepped = stepped; clock < 50_000; looks++ {
			irq, deadline := g.RunTo(clock)
			if irq {
				return clock, looks
			}
			clock = deadline
		}
		return cart.Never, looks
	}
	var fastLooks, steppedLooks int
	for seed := range uint64(100) {
		program := randomLoop(rand.New(rand.NewPCG(seed, 1)))
		got, fast := run(program, false)
		want, stepped := run(program, true)
		if got != want {
			t.Fatalf("% X: the IRQ is seen at clock %d, want %d", program, got, want)
		}
		fastLooks, steppedLooks = fastLooks+fast, steppedLooks+stepped
	}
	if fastLooks >= steppedLooks {
		t.Errorf("%d deadlines, against %d when stepped", fastLooks, steppedLooks)
	}
}
