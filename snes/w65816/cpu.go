// Package w65816 is the WDC 65C816, the processor in the SNES and in the SA-1.
//
// Instructions are written as sequences of bus cycles, so their timing follows
// from their accesses. A cycle that touches plain memory and ends before the
// deadline is made here, from a page table. Every other cycle goes to the
// Bus, which is all that differs from one machine to another.
package w65816

import "encoding/binary"

// Bus makes the cycles that the CPU cannot make alone. Each method advances
// Clock, and leaves OpenBus, Deadline, Hold and the interrupt lines true for
// that time.
type Bus interface {
	Read(address uint32) uint8
	Write(address uint32, value uint8)
	Idle()
	// Skip is told that the CPU will repeat the last period clocks, to no
	// effect, until something changes. It lets as many whole periods pass as
	// end a cycle or more before that, and returns their number.
	Skip(period int64) int64
}

// Latches are those registers of a Bus whose cycles take their page's clocks and
// change nothing that the CPU must notice, such as a multiplier's. Away from the
// Deadline, the CPU reaches a byte or a word of them in one call. Each method
// reports false, and does nothing, unless every byte is such a register.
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
	// Jumped, if set, follows each instruction or interrupt that takes the PC
	// elsewhere, and may let time pass as the Bus does. A branch is relative.
	Jumped func(branch bool)
	// Latches may be nil.
	Latches Latches

	a, index width
	sizes    *opcodeSizes

	limit         int64 // Deadline, or zero while every cycle needs attention
	until         int64 // the end of this run
	straightUntil int64 // zero once the next opcode may be elsewhere, or need the bus

	idleClocks int64
	idleLoop   idleLoop
	bus        Bus

	Map Map
}

// Connect readies a zero CPU, whose internal cycles last idleClocks. It needs a
// Reset before it runs.
func (c *CPU) Connect(bus Bus, idleClocks int64) {
	c.bus, c.idleClocks = bus, idleClocks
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
		c.runStraightCode()
		if !c.reachInstruction() {
			return
		}
		c.finishInstruction()
	}
}

// runStraightCode executes instructions for as long as each can be fetched in one go. It
// consults the page table once for each run of straight code.
func (c *CPU) runStraightCode() {
	for {
		index, offset := locate(c.programAddress())
		page, clocks := c.Map.Read[index], int64(c.Map.Clocks[index])
		c.straightUntil = min(c.limit-longestInstruction*clocks, c.until)
		if page == nil || c.Clock >= c.straightUntil {
			return
		}
		for {
			if offset > PageSize-longestInstruction {
				return
			}
			bytes := binary.LittleEndian.Uint32(page[offset:])
			// A switch lets the host's branch predictor guess the size, so the next
			// opcode can be read before this one's size has been looked up.
			switch c.sizes[uint8(bytes)] {
			case 1:
				offset += c.fetched(1, bytes, clocks)
			case 2:
				offset += c.fetched(2, bytes, clocks)
			case 3:
				offset += c.fetched(3, bytes, clocks)
			default:
				offset += c.fetched(4, bytes, clocks)
			}
			handlers[uint8(bytes)](c, operand(bytes>>8))
			if c.Clock >= c.straightUntil {
				break
			}
		}
	}
}

// fetched accounts for the cycles that read an instruction, and returns its size.
func (c *CPU) fetched(size, bytes uint32, clocks int64) uint32 {
	c.PC += uint16(size)
	c.Clock += int64(size) * clocks
	c.Cycles += int64(size)
	c.OpenBus = uint8(bytes >> (8*size - 8))
	return size
}

// setPC is how any instruction leaves the straight path.
func (c *CPU) setPC(target uint16) { c.PC, c.straightUntil = target, 0 }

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
	for i := range c.sizes[opcode] - 1 {
		bytes |= operand(c.fetch()) << (8 * i)
	}
	handlers[opcode](c, bytes)
}

func (c *CPU) programAddress() uint32 { return uint32(c.PB)<<16 | uint32(c.PC) }

func (c *CPU) fetch() uint8 {
	value := c.read(c.programAddress())
	c.setPC(c.PC + 1)
	return value
}
