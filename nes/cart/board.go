package cart

import (
	"twoup/emu"
	"twoup/ppu/nesppu"
)

// board is a cartridge's logic. It opts into more by having the methods of the
// interfaces in hooks. A board keeps its Cartridge in a named field: embedding it would
// give every board all its methods, and Go compiles a wrapper for each.
type board interface {
	// sections is the board's state: its registers, and any memory of its own.
	sections() []emu.Section
	// remap maps all that the registers can move, whatever values they hold.
	remap()
	// write is a CPU write to $4020-$FFFF, other than to mapped RAM.
	write(addr uint16, value uint8)
}

// hooks is the optional interfaces of a board. Each is nil unless the board implements it.
type hooks struct {
	reader      reader
	resetter    resetter
	clocked     clocked
	interrupter interrupter
	nmiWatcher  nmiWatcher
	inputTaker  inputTaker
	// A board must call syncPPU before it changes anything that watcher or interceptor reads.
	watcher     nesppu.A12Watcher
	interceptor nesppu.Interceptor
}

// reader answers CPU reads of $4020-$FFFF wherever no page is mapped.
type reader interface {
	read(addr uint16, openBus uint8) uint8
}

// resetter notices the reset button.
type resetter interface{ reset() }

// clocked counts CPU cycles, for an IRQ or for sound.
type clocked interface {
	// run passes the cycles after from, up to and including to. It is called
	// before every access, at the IRQ's deadline and as a frame ends, and must
	// reach the same state however the cycles are divided.
	run(from, to int64)
}

// interrupter drives the CPU's IRQ line.
type interrupter interface {
	// irq gives the line's level as of the last catch-up, and the first CPU
	// cycle in which it may change unasked: early is harmless, late is a bug.
	irq() (asserted bool, deadline int64)
}

// nmiWatcher notices the CPU fetching the NMI vector.
type nmiWatcher interface{ nmiTaken() }

// inputTaker has controls of its own, and hears of them as each frame begins.
type inputTaker interface{ takeInput(in Input) }

// never is the deadline of an IRQ that is not coming.
const never = nesppu.Never

func hooksOf(b board) (h hooks) {
	h.reader, _ = b.(reader)
	h.resetter, _ = b.(resetter)
	h.clocked, _ = b.(clocked)
	h.interrupter, _ = b.(interrupter)
	h.nmiWatcher, _ = b.(nmiWatcher)
	h.inputTaker, _ = b.(inputTaker)
	h.watcher, _ = b.(nesppu.A12Watcher)
	h.interceptor, _ = b.(nesppu.Interceptor)
	return h
}

// registerSection makes a board's registers its state, beside any more that it has.
func registerSection[T any](registers *T, more ...emu.Section) []emu.Section {
	return append(more, emu.Struct("board", emu.PartCartridge, registers))
}
