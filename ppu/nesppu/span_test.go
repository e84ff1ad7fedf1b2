package nesppu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

// spy is a board that notes all it is told.
type spy struct {
	*PPU
	fetches uint64 // a hash
	rises   []int64
}

func (s *spy) Intercept(addr uint16, why Fetch, dot int64) uint8 {
	s.fetches = (s.fetches*31+uint64(addr))*31 + uint64(why) + uint64(dot)<<8
	return s.Peek(addr)
}

func (s *spy) A12Rose(dot int64) { s.rises = append(s.rises, dot) }

// randomRig fills a rig from a seed, which also picks the board's hooks.
func randomRig(seed uint64, stepped bool) (*rig, *spy) {
	random := rand.New(rand.NewPCG(seed, 0))
	r := newRig(emu.NTSC+emu.Region(random.IntN(3)), stepped)
	sparse := random.IntN(2) == 0
	for slot := range r.ram {
		for i := range r.ram[slot] {
			if slot >= 8 || !sparse || random.IntN(16) == 0 {
				r.ram[slot][i] = uint8(random.Uint32())
			}
		}
	}
	yLimit, oddTiles := []int{256, 256, 64}[random.IntN(3)], uint8(random.IntN(2))
	for range len(r.OAM) / spriteSize {
		r.write(regOAMDATA, uint8(random.IntN(yLimit)), uint8(random.Uint32())|oddTiles, uint8(random.Uint32()), uint8(random.Uint32()))
	}
	r.write(regPPUCTRL, uint8(random.Uint32()))
	r.write(regPPUMASK, showAll)
	board := &spy{PPU: r.PPU}
	switch seed % 4 {
	case 1, 2:
		r.Attach(nil, board)
	case 3:
		r.Attach(board, nil)
	}
	return r, board
}

// access is a read or a write of a register, after a wait.
type access struct {
	wait  int64
	reg   uint16
	value uint8
	reads bool
}

func randomAccess(random *rand.Rand) access {
	a := access{
		wait:  int64(1 + random.IntN([]int{4, 40, 400, 4000, 9000}[random.IntN(5)])),
		reg:   uint16(random.IntN(8)),
		value: uint8(random.Uint32()),
		reads: random.IntN(2) == 0,
	}
	if often := random.IntN(2) == 0; often && a.reads {
		a.reg = regPPUSTATUS
	} else if often && a.reg == regPPUMASK {
		a.value |= showAll
	}
	return a
}

func (a access) make(r *rig) uint8 {
	if r.cycle += a.wait; a.reads {
		return r.Read(a.reg, r.cycle)
	}
	r.Write(a.reg, a.value, r.cycle)
	return 0
}

// Late deadlines are caught below; needlessly early ones would only cost speed.
func TestUsualA12RisesAreForeseenExactly(t *testing.T) {
	for _, control := range []uint8{controlSpriteTable, controlTileTable, controlTallSprites} {
		r := scene(false, showAll, nil)
		board := &spy{PPU: r.PPU}
		r.write(regPPUCTRL, control)
		r.Attach(nil, board)
		r.runThrough(20, 102)
		predicted, heard := r.EarliestA12Rise(100), len(board.rises)
		if r.runThrough(200, 0); r.CycleOf(board.rises[heard+99]) != predicted {
			t.Errorf("control $%02X: the 100th rise was not in cycle %d", control, predicted)
		}
	}
}

// Two PPUs get the same random accesses. The stepped one shows what happened
// when, and the fast one must have foreseen it and reach the same state.
func TestSpansAndDeadlinesMatchStepping(t *testing.T) {
	for seed := range emutest.Seeds(t, 24) {
		stepped, want := randomRig(seed, true)
		fast, got := randomRig(seed, false)
		fast.SetDrawing(seed/4%2 == 0)
		fast.SetSpriteLimit(seed%3 != 0)
		stepped.SetSpriteLimit(seed%3 != 0)
		random := rand.New(rand.NewPCG(seed, 1))
		for round := range 120 {
			nth := 1 + random.IntN([]int{1, 8, 60}[random.IntN(3)])
			predicted, heard := fast.EarliestA12Rise(nth), len(got.rises)
			next := randomAccess(random)
			if want, got := next.make(stepped), next.make(fast); got != want {
				t.Fatalf("seed %d round %d: register %d read as $%02X, want $%02X", seed, round, next.reg, got, want)
			}
			if rises := want.rises[heard:]; len(rises) >= nth && fast.CycleOf(rises[nth-1]) < predicted {
				t.Fatalf("seed %d round %d: rise %d came in cycle %d, not by %d", seed, round, nth, fast.CycleOf(rises[nth-1]), predicted)
			}
		}

		for _, r := range []*rig{stepped, fast} {
			r.RunTo(r.cycle)
			r.runThrough(245, 0)
		}
		switch {
		case fast.state != stepped.state || fast.ram != stepped.ram:
			t.Fatalf("seed %d:\n%+v, want\n%+v", seed, fast.state, stepped.state)
		case got.fetches != want.fetches || !slices.Equal(got.rises, want.rises):
			t.Fatalf("seed %d: the board saw other fetches", seed)
		case fast.renderer.drawing && !slices.Equal(fast.Picture().Pixels, stepped.Picture().Pixels):
			t.Fatalf("seed %d: the pictures differ", seed)
		}
	}
}
