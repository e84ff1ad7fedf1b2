// Package w65816 is the WDC 65C816, the processor in the SNES and in the SA-1.
//
// Instructions are written as sequences of bus cycles, so their timing follows
// from their accesses. A cycle that touches plain memory and ends before the
// deadline is made here, from a page table. Every other cycle goes to the
// Bus, which is all that differs from one machine to another. Far from the
// deadline, the fast path (fastpath.go) runs most instructions whole.
package w65816

import "encoding/binary"

// Bus makes the cycles that the CPU cannot make alone. Each method advances
// Clock, and leaves OpenBus, Deadline, Hold and the interrupt lines true for
// that time.
type Bus interface {
	Latches
	Read(address uint32) uint8
	Write(address uint32, value uint8)
	Idle()
	// Skip is told that the CPU will repeat a Loop, to no effect, until something
	// changes. It lets as many whole iterations pass as end a cycle or more before
	// that, and returns their number. It may ask for the loop's Ends next time.
	Skip(loop Loop) (iterations int64, wantsEnds bool)
}

// Latches are those registers of a Bus whose cycles take their page's clocks and
// change nothing that the CPU must notice, such as a multiplier's. Away from the
// Deadline, the CPU reaches a byte or a word of them in one call. Each method
// reports false, and does nothing, unless every byte is such a register. It finds
// Clock, Cycles and OpenBus as they are before the first byte, and need not advance them.
type Latches interface {
	ReadLatch(address uint32, short bool) (value uint16, ok bool)
	WriteLatch(address uint32, value uint16, short bool) bool
}

// Registers is all that a program can see of the CPU.
type Registers struct {
	A, X, Y, S, D, PC uint16
	DB, PB            uint8

	Carry, Zero, IRQDisable, Decimal, Overflow, Negative bool
	// The flags M and X, which make the accumulator and the indexes 8 bits wide.
	ShortA, ShortIndex bool
	Emulation          bool

	// OpenBus is the last byte on the data bus.
	OpenBus uint8
}

// State is the CPU's part of a snapshot.
type State struct {
	// Clock counts master clocks since power-on.
	Clock int64 `min:"0" max:"1152921504606846976"`
	Registers
	// NMI is an edge that has not been served yet, and IRQ is a level.
	NMI, IRQ bool
	Due      interrupt `max:"2"` // what the last poll of those two found
	NextPoll poll      `max:"2"`
	Stage    stage     `max:"5"`
	Opcode   uint8     // at stageFetched
	_        [2]byte
}

// stage is how far the CPU is between one instruction and the next.
type stage uint8

const (
	stageReady stage = iota
	stageFetched
	stageIRQ
	stageNMI
	stageWaiting
	stageStopped
)

// CPU is one processor. Its bus owns the exported fields outside State.
type CPU struct {
	State

	// Deadline is the first clock that only a cycle of the Bus may reach.
	Deadline int64
	// Stolen is the part of Clock for which the bus has kept the CPU paused.
	Stolen int64
	// Cycles counts bus cycles, from any origin.
	Cycles int64
	// Hold makes RunUntil return, just before or just after the next opcode fetch.
	Hold bool
	// Disturbed says that the loop being run may not be idle: something was
	// written, or what it reads may have changed.
	Disturbed bool
	// Wait lets time pass as the Bus does, without a cycle. Only a Map with any
	// Refill needs it.
	Wait func(clocks int64)

	a, index width
	widths   uint8  // M and X, as the two bits of a number
	zero     uint16 // stands in for a register: STZ's source, or no index

	limit int64 // Deadline, or zero while every cycle needs attention
	until int64 // the end of this run

	idleClocks int64
	run        plainRun
	idleCost   cost
	idleLoop   idleLoop
	bus        Bus

	Map    Map
	tables [speeds][4][256]decoded // see tableFor
}

// Connect readies a zero CPU, whose internal cycles last idleClocks. It needs a
// Reset before it runs.
func (c *CPU) Connect(bus Bus, idleClocks int64) {
	c.bus, c.idleClocks, c.idleCost = bus, idleClocks, inClocks(idleClocks)+1
	c.decodeOpcodes()
	c.S = 0x0102 // the first reset leaves it at the top of page 1
	c.Restored()
}

// Restored must follow any change to State from outside.
func (c *CPU) Restored() {
	c.resize()
	c.Disturbed = true
}

const longestInstruction = 4

// RunUntil executes instructions until one ends at or after a clock, or the bus
// sets Hold.
func (c *CPU) RunUntil(clock int64) {
	c.until = clock
	c.setLimit()
	for {
		if c.beginRun() {
			c.setTime(c.runPlain(c.run.budget))
		}
		if c.runFetchedWhole() {
			continue
		}
		if !c.reachInstruction() {
			return
		}
		c.finishInstruction()
	}
}

// runFetchedWhole executes an instruction if its bytes can be fetched in one go.
func (c *CPU) runFetchedWhole() bool {
	index, offset := locate(c.programAddress())
	page, clocks := c.Map.Read[index], int64(c.Map.Clocks[index])
	if page == nil || offset > PageSize-longestInstruction || c.Clock >= min(c.limit-longestInstruction*clocks, c.until) {
		return false
	}
	bytes := binary.LittleEndian.Uint32(page[offset:])
	size := c.tableFor(index)[uint8(bytes)].size
	c.PC += uint16(size)
	c.Clock += int64(size) * clocks
	c.Cycles += int64(size)
	c.OpenBus = uint8(bytes >> ((8*size - 8) % 32))
	opcodes[uint8(bytes)].run(c, operand(bytes>>8))
	return true
}

// reachInstruction goes cycle by cycle, through any wait or interrupt, until an
// opcode has been fetched. It gives up when the run is over.
func (c *CPU) reachInstruction() bool {
	for !c.Hold && (c.Clock < c.until || c.Stage == stageFetched) {
		switch c.Stage {
		case stageReady:
			// An interrupt fetches the opcode too, and throws it away.
			next := stageFetched + stage(c.Due)
			c.Opcode = c.read(c.programAddress())
			c.Stage = next
		case stageFetched:
			return true
		case stageIRQ, stageNMI:
			c.serveInterrupt()
		default:
			c.sleep()
		}
	}
	return false
}

// finishInstruction follows the fetch of an opcode.
func (c *CPU) finishInstruction() {
	opcode := c.Opcode
	c.Stage, c.Opcode = stageReady, 0
	c.PC++
	var bytes operand
	for i := range opcodes[opcode].sizeWith(bit(c.ShortA), bit(c.ShortIndex)) - 1 {
		bytes |= operand(c.fetch()) << (8 * i)
	}
	opcodes[opcode].run(c, bytes)
}

func (c *CPU) programAddress() uint32 { return uint32(c.PB)<<16 | uint32(c.PC) }

func (c *CPU) fetch() uint8 {
	value := c.read(c.programAddress())
	c.PC++
	return value
}
