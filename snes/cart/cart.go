// Package cart is the SNES cartridge: what a ROM file says about its board, how
// that board's memories appear on the bus, and the socket for further chips.
package cart

import (
	"bytes"
	"math"

	"twoup/emu"
	"twoup/snes/w65816"
)

// Never is a deadline that does not come.
const Never int64 = math.MaxInt64

// Slot is what a cartridge, and each chip in it, is plugged into.
type Slot struct {
	Image
	Config emu.Config
	// Map is the console CPU's address space. A chip takes addresses for its
	// registers by leaving their pages unmapped, and may remap any page but
	// work RAM's at any time.
	Map *w65816.Map
	// AddressBus is what the console's CPU or DMA is reading or writing when a
	// Processor's deadline comes. It is zero in a cycle that does neither.
	AddressBus *uint32
	// RAM is the board's, already in the state.
	RAM []byte
}

// Chip is anything on a board besides memory. Times are in master clocks.
type Chip interface {
	Sections() []emu.Section
	CheckState() error
	// Restored rebuilds what the state implies, the chip's part of the Map
	// included. The chip had been run up to the clock.
	Restored(clock int64)
	// Reset is called at power-on too.
	Reset(clock int64)

	// Read and Write see each access to an unmapped page that is not for the
	// console's own registers. Read gives back openBus for another's address.
	Read(address uint32, openBus uint8, clock int64) uint8
	Write(address uint32, value uint8, clock int64)
}

// Processor is a Chip that works while it is not being addressed.
type Processor interface {
	// RunTo catches the chip up. It returns its IRQ line, and a later time
	// before which neither that nor any mapped memory changes unasked. It is
	// called then, after each Read and Write, and at both ends of a frame.
	RunTo(clock int64) (irq bool, deadline int64)
}

// Speculative is a Processor that may run on past the time that RunTo gives it, in
// the hope that the console will not touch it meanwhile.
type Speculative interface {
	// Settle follows a RunTo of the same time, and takes back any work beyond it.
	Settle(clock int64)
}

// Awaited is a Processor that the console waits for by reading its status in a
// loop, which can then be skipped like any other idle loop.
type Awaited interface {
	// ShowsBusy follows a Read. It reports whether that read had no effect, and
	// will give the same value for as long as the chip stays busy.
	ShowsBusy(address uint32, clock int64) bool
	// RunWhileBusy runs the chip ahead of the console, which will touch nothing
	// but the status until the limit or the end of the chip's work. It returns a
	// time before which the status does not change.
	RunWhileBusy(limit int64) (busyUntil int64)
}

// DMASource is a Chip that can stand in for memory during general DMA.
type DMASource interface {
	// SupplyDMA is offered each byte, with the number left including that one
	// (zero for 65,536).
	SupplyDMA(channel int, address uint32, left uint16) (value uint8, ok bool)
}

// SoundSource is a Chip on the cartridge's audio pins.
type SoundSource interface {
	// Mix adds to a frame's sound, which is empty if the frame was hidden.
	Mix(sound []int16)
}

// Builder makes a chip, in a slot where the plain board is already mapped.
type Builder func(Slot) Chip

// Cartridge is a board with its chips.
type Cartridge struct {
	// RAM is nil on a board without any.
	RAM []byte
	// Source is the chip that takes part in DMA, or nil.
	Source DMASource
	// Awaited is the chip whose status an idle loop may wait on, or nil.
	Awaited Awaited

	chips      []Chip
	processors []Processor
	sounds     []SoundSource
}

// Insert gives a slot its RAM, and maps the board and its chips.
func Insert(slot Slot, chips []Builder) *Cartridge {
	if slot.RAMSize > 0 {
		slot.RAM = bytes.Repeat([]byte{0xFF}, slot.RAMSize)
	}
	slot.mapBoard()
	c := &Cartridge{RAM: slot.RAM}
	for _, build := range chips {
		chip := build(slot)
		c.chips = append(c.chips, chip)
		if processor, ok := chip.(Processor); ok {
			c.processors = append(c.processors, processor)
		}
		if sound, ok := chip.(SoundSource); ok {
			c.sounds = append(c.sounds, sound)
		}
		if source, ok := chip.(DMASource); ok {
			c.Source = source
		}
		if awaited, ok := chip.(Awaited); ok {
			c.Awaited = awaited
		}
	}
	return c
}

// Sections lists the cartridge's part of the state.
func (c *Cartridge) Sections() []emu.Section {
	sections := []emu.Section{emu.Memory("cart.ram", emu.PartCartridge, c.RAM)}
	for _, chip := range c.chips {
		sections = append(sections, chip.Sections()...)
	}
	return sections
}

// CheckState asks each chip.
func (c *Cartridge) CheckState() error {
	for _, chip := range c.chips {
		if err := chip.CheckState(); err != nil {
			return err
		}
	}
	return nil
}

// Restored tells each chip.
func (c *Cartridge) Restored(clock int64) {
	for _, chip := range c.chips {
		chip.Restored(clock)
	}
}

// Reset resets each chip.
func (c *Cartridge) Reset(clock int64) {
	for _, chip := range c.chips {
		chip.Reset(clock)
	}
}

// Read lets each chip drive the data bus.
func (c *Cartridge) Read(address uint32, openBus uint8, clock int64) uint8 {
	for _, chip := range c.chips {
		openBus = chip.Read(address, openBus, clock)
	}
	return openBus
}

// Write shows each chip a write.
func (c *Cartridge) Write(address uint32, value uint8, clock int64) {
	for _, chip := range c.chips {
		chip.Write(address, value, clock)
	}
}

// RunTo is Processor.RunTo for the whole board.
func (c *Cartridge) RunTo(clock int64) (irq bool, deadline int64) {
	deadline = Never
	for _, processor := range c.processors {
		raised, due := processor.RunTo(clock)
		irq, deadline = irq || raised, min(deadline, max(due, clock+1))
	}
	return irq, deadline
}

// EndFrame leaves every chip's state as it is at a time.
func (c *Cartridge) EndFrame(clock int64) {
	for _, processor := range c.processors {
		processor.RunTo(clock)
		if speculative, ok := processor.(Speculative); ok {
			speculative.Settle(clock)
		}
	}
}

// Mix adds the cartridge's sound to the console's.
func (c *Cartridge) Mix(sound []int16) {
	for _, source := range c.sounds {
		source.Mix(sound)
	}
}
