package nes

import (
	"math/rand/v2"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/nes/cart"
)

// edgyByte is often one that leads to a carry, a wrap or the end of a page.
func edgyByte(random *rand.Rand) uint8 {
	if random.IntN(2) == 0 {
		return uint8(random.Uint32())
	}
	return pick[uint8](random, 0x00, 0x01, 0x07, 0x1F, 0x5F, 0x7F, 0x80, 0xFC, 0xFD, 0xFE, 0xFF)
}

// stepTo runs documented instructions up to a cycle, and returns the last cycle that wrote.
func stepTo(c *Console, cycle int64) (wrote int64) {
	for c.Clock < cycle {
		code := opcodes[c.readOutside(c.PC)]
		c.runInstruction()
		switch op := code.operation; {
		case op == opJSR:
			wrote = c.Clock - 1
		case op == opPHA, op == opPHP, op >= opSTA && op <= opDEC && code.mode != imp:
			wrote = c.Clock
		}
	}
	return wrote
}

// Both interpreters start at every opcode, among random registers and memory.
// Wherever they stop, the stepped model must arrive in the same cycle and state.
func TestPlainInstructionsMatchStepping(t *testing.T) {
	interpreters := map[string]func(*processor, int64) int64{"native": runPlain, "portable": runPlainPortable}
	for name, interpret := range interpreters {
		random := rand.New(rand.NewPCG(0, 4))
		rom := romFile(1, randomBytes(random, 0x2000))
		fast, stepped := boot(t, rom, emu.Config{}), boot(t, rom, emu.Config{})
		stepped.deadline = 1 << 62 // no chip interferes
		var ran [256]bool
		for round := range 256 * 4 * int(emutest.Seeds(t, 10)) {
			for range 64 {
				fast.ram[random.IntN(0x200)], fast.ram[random.IntN(len(fast.ram))] = edgyByte(random), edgyByte(random)
			}
			fast.cpu = cpu{
				PC: word(edgyByte(random), pick[uint8](random, 0x00, 0x01, 0x07, 0x1F, 0x60, 0x63, 0x7F)),
				A:  edgyByte(random), X: edgyByte(random), Y: edgyByte(random), S: edgyByte(random),
				P: uint8(random.Uint32()) &^ (flagB | flagUnused),
			}
			for i, value := range []uint8{uint8(round), edgyByte(random), edgyByte(random)} {
				if at := fast.PC + uint16(i); at < ramEnd || at >= 0x6000 && at < 0x8000 {
					fast.store(at, value)
				}
			}
			stepped.cpu, stepped.ram = fast.cpu, fast.ram
			copy(stepped.CartridgeRAM(), fast.CartridgeRAM())
			before, budget := fast.cpu, pick[int64](random, 1, 1, 10, 200)

			fast.Clock = budget - interpret(&fast.processor, budget)
			if wrote, want := budget-fast.history.wroteAt, stepTo(stepped, fast.Clock); wrote != want {
				t.Fatalf("%s, opcode $%02X from %+v: the last write was in cycle %d, want %d", name, uint8(round), before, wrote, want)
			}
			fast.Data, fast.OpenBus = stepped.Data, stepped.OpenBus // which the next instruction sets
			if fast.cpu != stepped.cpu || fast.ram != stepped.ram || string(fast.CartridgeRAM()) != string(stepped.CartridgeRAM()) ||
				fast.Clock >= budget+longestInstruction || fast.pages.Read[fast.PC/cart.PageSize] == nil {
				t.Fatalf("%s, opcode $%02X from %+v:\n%+v, want\n%+v", name, uint8(round), before, fast.cpu, stepped.cpu)
			}
			ran[uint8(round)] = ran[uint8(round)] || fast.Clock > 0
		}
		for code, instruction := range opcodes {
			if instruction.operation <= opDEC && instruction.operation != opNOP && code != 0xEB && !ran[code] {
				t.Errorf("%s never ran opcode $%02X", name, code)
			}
		}
	}
}
