package sa1

import (
	"math/rand/v2"
	"testing"

	"twoup/emu"
	"twoup/snes/cart"
	"twoup/snes/snestest"
	"twoup/snes/w65816"
)

// insert gives the console's side of a board whose SA-1 will run a program.
func insert(t *testing.T, program string) (*cart.Cartridge, cart.Slot) {
	t.Helper()
	image, err := cart.Parse(snestest.Board{Size: 8 << 20, MapMode: 3, Chipset: 0x35, RAMSize: 7}.ROM(t, program), emu.Board{})
	if err != nil {
		t.Fatal(err)
	}
	slot := cart.Slot{Image: image, Map: new(w65816.Map), AddressBus: new(uint32)}
	board := cart.Insert(slot, []cart.Builder{New})
	board.Write(regCRV+1, snestest.CodeStart>>8, 0)
	return board, slot
}

func TestROMBlocksReachTheLoROMBanksOnlyWhenAsked(t *testing.T) {
	board, slot := insert(t, "STP")
	board.Write(regCXB+1, 6, 0)
	board.Write(regCXB+2, romBlockLow|7, 0)
	for address, offset := range map[uint32]int{
		0xC10000: 0x010000, 0xD00800: 0x600800, 0xEF0000: 0x7F0000, 0xF00000: 0x300000,
		0x018000: 0x008000, 0x208000: 0x100000, 0x818000: 0x708000, 0xBF8000: 0x3F8000,
	} {
		if &slot.Map.Read[address/w65816.PageSize][0] != &slot.ROM[offset] {
			t.Errorf("$%06X is not ROM $%06X", address, offset)
		}
	}
}

func TestTheStartOfBWRAMIsProtectedUntilEitherSideAllowsWrites(t *testing.T) {
	board, _ := insert(t, "$2227=$80; STP")
	board.Write(regBWPA, 1, 0)
	board.Write(0x4001FF, 1, 0)
	board.Write(0x400200, 2, 0)
	board.Write(regCCNT, 0, 0)
	board.Write(0x400000, 3, 1000)
	if got := [...]byte{board.RAM[0x1FF], board.RAM[0x200], board.RAM[0]}; got != [...]byte{0xFF, 2, 3} {
		t.Errorf("BW-RAM holds % X", got)
	}
}

func TestTheCPURunsAtHalfTheMasterClockUnlessToldToWait(t *testing.T) {
	// An iteration is nine cycles, two of them in BW-RAM, and two for a jump to an odd address.
	board, _ := insert(t, "$2227=$80; STZ $6000; loop: INC $6000; JMP loop")
	const iteration = 9*cycleClocks + 2*bwRAMClocks
	board.Write(regCCNT, 0, 0)
	before := board.Read(0x400000, 0, 1000)
	board.Write(regCCNT, ccntWait, 1000+100*iteration)
	if iterations := board.Read(0x400000, 0, 100_000) - before; iterations != 100 {
		t.Errorf("%d iterations, want 100", iterations)
	}
}

func TestTheTimerWakesTheCPUWhichInterruptsTheConsole(t *testing.T) {
	const line = lineDots * dotClocks
	board, _ := insert(t, "$2212=$0010; $2214=$0020; $2210=$03; $220A=$40; WAI; $2209=$80; STP")
	board.Write(regSIE, signalIRQ, 0)
	board.Write(regCCNT, 0, 0)
	clock, raised := int64(0), false
	for next := clock; !raised && next < 100*line; raised, next = board.RunTo(clock) {
		clock = next
	}
	if late := clock - 0x20*line - 0x10*dotClocks; late < 0 || late > irqLatency+20 {
		t.Errorf("the IRQ came %d clocks late", late)
	}
}

func TestLatchesAreReachedAsCycleByCycle(t *testing.T) {
	_, slot := insert(t, "STP")
	random := rand.New(rand.NewPCG(1, 2))
	// Loads, stores and an increment of absolute addresses, and changes of A's width.
	code := slot.ROM[snestest.CodeStart%0x8000:][:0]
	code = append(code, 0x18, 0xFB) // CLC; XCE
	for range 1500 {
		written, read := uint8(0x4F+random.IntN(7)), uint8(5+random.IntN(8))
		code = append(code, [][]byte{
			{0x8D, written, 0x22}, {0x8D, written, 0x22}, {0xEE, written, 0x22},
			{0x6D, read, 0x23}, {0x49, 0xEB, 0xEB}, {0xC2, 0x20}, {0xE2, 0x20},
		}[random.IntN(7)]...)
	}
	boot := func(stepped bool) *chip {
		slot.Config.NoFastPaths = stepped
		c := New(slot).(*chip)
		c.Write(regCRV+1, snestest.CodeStart>>8, 0)
		c.Write(regCCNT, 0, 0)
		return c
	}
	fast, stepped := boot(false), boot(true)
	for clock := int64(0); int(fast.cpu.PC) < snestest.CodeStart+len(code)-8; clock += 8 {
		fast.RunTo(clock)
		if stepped.RunTo(clock); fast.cpu.State != stepped.cpu.State || fast.registers != stepped.registers {
			t.Fatalf("the states differ at $%04X", fast.cpu.PC)
		}
	}
}
