package w65816

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu/emutest"
)

// pagedRig is a CPU on a few pages of memory, which are scattered at random over
// the address space among pages of registers. It logs each access to those.
type pagedRig struct {
	CPU
	memory   [4]Page
	accesses []timedAccess
}

type timedAccess struct {
	address       uint32
	value         uint8
	clock, cycles int64
}

func newPagedRig(seed uint64) *pagedRig {
	r, random := &pagedRig{}, rand.New(rand.NewPCG(seed, 0))
	r.Connect(r, int64(2+seed%3*2))
	r.Wait = func(clocks int64) { r.Clock += clocks }
	for page := range Pages {
		r.Map.Clocks[page], r.Map.Refill[page] = 2+2*uint8(random.IntN(speeds)), 2*uint8(random.IntN(2))
		switch memory := &r.memory[random.IntN(len(r.memory))]; random.IntN(8) {
		case 0:
		case 1:
			r.Map.Read[page] = memory
		default:
			r.Map.Read[page], r.Map.Write[page] = memory, memory
		}
	}
	for page := range r.memory {
		for i := range r.memory[page] {
			r.memory[page][i] = uint8(nearEdge(random) >> (8 * (i % 2)))
		}
	}
	return r
}

// nearEdge is a random word, often close to the end of a page or a bank.
func nearEdge(random *rand.Rand) uint16 {
	word := uint16(random.Uint32())
	return [...]uint16{word, word, word &^ 0xFF, word&^(PageSize-1) + word%8 - 4, word%8 - 4}[random.IntN(5)]
}

func (r *pagedRig) Read(address uint32) uint8 {
	r.Clock += int64(r.Map.Clocks[PageOf(address)])
	if page := r.Map.Read[PageOf(address)]; page != nil {
		r.OpenBus = page[address%PageSize]
	} else {
		r.accesses = append(r.accesses, timedAccess{address, r.OpenBus, r.Clock, r.Cycles})
	}
	return r.OpenBus
}

func (r *pagedRig) Write(address uint32, value uint8) {
	r.Clock, r.OpenBus = r.Clock+int64(r.Map.Clocks[PageOf(address)]), value
	if page := r.Map.Write[PageOf(address)]; page != nil {
		page[address%PageSize] = value
	} else {
		r.accesses = append(r.accesses, timedAccess{address, value, r.Clock, r.Cycles})
	}
}

// The registers in odd banks are latches.

func (r *pagedRig) ReadLatch(address uint32, short bool) (value uint16, ok bool) {
	if address>>16%2 == 0 {
		return 0, false
	}
	if value = uint16(r.Read(address & addressMask)); !short {
		r.Cycles++
		value |= uint16(r.Read((address+1)&addressMask)) << 8
	}
	return value, true
}

func (r *pagedRig) WriteLatch(address uint32, value uint16, short bool) bool {
	if address>>16%2 == 0 {
		return false
	}
	r.Cycles++
	if r.Write(address&addressMask, uint8(value)); !short {
		r.Cycles++
		r.Write((address+1)&addressMask, uint8(value>>8))
	}
	return true
}

func (r *pagedRig) Idle()                 { r.Clock += r.idleClocks }
func (*pagedRig) Skip(Loop) (int64, bool) { return 0, false }

// runPortably is RunUntil without any assembly.
func (r *pagedRig) runPortably(until int64) {
	r.until = until
	for r.setLimit(); ; r.finishInstruction() {
		if r.beginRun() {
			r.setTime(r.runPlainPortable(r.run.budget))
		}
		if !r.reachInstruction() {
			return
		}
	}
}

func TestPlainInstructionsMatchStepping(t *testing.T) {
	t.Run("portable", func(t *testing.T) { raceStepping(t, (*pagedRig).runPortably) })
	t.Run("native", func(t *testing.T) { raceStepping(t, (*pagedRig).RunUntil) })
}

// raceStepping begins short runs with each opcode in turn, among random registers and memory.
func raceStepping(t *testing.T, runUntil func(*pagedRig, int64)) {
	t.Helper()
	for seed := range emutest.Seeds(t, 30) {
		fast, stepped := newPagedRig(seed), newPagedRig(seed)
		random := rand.New(rand.NewPCG(seed, 1))
		for run := range 8 * 256 {
			start := State{IRQ: random.IntN(8) == 0, Registers: Registers{
				A: nearEdge(random), X: nearEdge(random), Y: nearEdge(random), S: nearEdge(random), D: nearEdge(random),
				PC: nearEdge(random), DB: uint8(nearEdge(random)), PB: uint8(random.Uint32()), Emulation: random.IntN(16) == 0,
			}}
			start.setArithmeticFlags(uint8(random.Uint32()))
			start.setModeFlags(uint8(random.Uint32()))
			until := random.Int64N(200)
			fast.Deadline = [...]int64{math.MaxInt64, random.Int64N(200)}[run/256%2]
			for _, r := range []*pagedRig{fast, stepped} {
				r.State, r.accesses = start, r.accesses[:0]
				r.Restored()
				if page := r.Map.Read[PageOf(r.programAddress())]; page != nil {
					page[r.PC%PageSize] = uint8(run)
				}
			}
			runUntil(fast, until)
			stepped.RunUntil(until)
			if fast.State != stepped.State || fast.Cycles != stepped.Cycles || fast.memory != stepped.memory ||
				!slices.Equal(fast.accesses, stepped.accesses) {
				t.Fatalf("seed %d: from opcode $%02X and %+v\n   fast: %+v, %d cycles, %v\nstepped: %+v, %d cycles, %v", seed,
					uint8(run), start, fast.State, fast.Cycles, fast.accesses, stepped.State, stepped.Cycles, stepped.accesses)
			}
		}
	}
}
