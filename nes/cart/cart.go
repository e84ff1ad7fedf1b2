// Package cart is the NES cartridge: its header, its memories, and the boards
// that decide where in the CPU's and the PPU's addresses they appear.
//
// A board's state is only its registers. The banks follow from them, and are
// worked out again after every restore.
package cart

import (
	"bytes"
	"fmt"
	"strings"

	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/nes/fds"
	"twoup/ppu/nesppu"
)

// Slot is the console's side of the cartridge connector.
type Slot struct {
	Pages *Pages
	PPU   *nesppu.PPU
	Synth *nesapu.Synth

	// Only the Disk System uses these: its BIOS, and the CPU's stack pointer, by
	// which it tells what the BIOS is doing.
	BIOS []byte
	S    *uint8
}

// Cartridge is an Image plugged into a console.
type Cartridge struct {
	Image
	Slot

	prgRAM, chrRAM []byte
	// chipRAM is memory inside the board's own chips, of the size that its build
	// asked for. It follows prgRAM in ram, so that one save holds both.
	chipRAM, ram []byte
	chipRAMSize  int
	blankRAM     byte // what ram starts as
	// vram is the console's two nametables, which only the cartridge can
	// address, and then any that the board adds.
	vram []byte
	// saved is what CartridgeRAM gives: ram, unless the board sets another memory.
	saved []byte

	// Caveat tells the player of something on this board that is not emulated.
	Caveat string
	// Drive is nil, except on the Disk System.
	Drive *fds.Drive

	board board
	hooks hooks

	// now is the CPU cycle of the access in progress, and ppuDue the same
	// until the PPU has been caught up to it.
	now, ppuDue int64
	// pausedUntil is the last cycle that the board's counters and sound sit out.
	pausedUntil int64
}

// Insert powers a cartridge on.
func Insert(image *Image, slot Slot) *Cartridge {
	c := &Cartridge{Image: *image, Slot: slot}
	c.board = c.model.build(c)
	c.hooks = hooksOf(c.board)
	c.PPU.Attach(c.hooks.interceptor, c.hooks.watcher)

	prgRAMSize := roundUp(c.PRGRAMSize, PageSize)
	c.ram = bytes.Repeat([]byte{c.blankRAM}, prgRAMSize+c.chipRAMSize)
	c.prgRAM, c.chipRAM = c.ram[:prgRAMSize], c.ram[prgRAMSize:]
	c.chrRAM = make([]byte, roundUp(c.CHRRAMSize, nesppu.PageSize))
	c.vram = make([]byte, 2*nesppu.PageSize)
	if c.FourScreen {
		c.vram = make([]byte, 4*nesppu.PageSize)
	}
	if c.saved == nil && len(c.ram) > 0 {
		c.saved = c.ram
	}
	if len(c.prgRAM) >= 8*kib {
		copy(c.prgRAM[0x1000:], c.trainer) // at $7000
	}

	// What every board starts from, and simple ones never change.
	c.mapPRGRAM(0x6000, 8*kib, 0, readWrite)
	c.mapPRG(0x8000, 32*kib, 0)
	c.mapCHR(0x0000, 8*kib, 0)
	c.mirror(c.Mirroring)
	c.board.remap()
	return c
}

// Sections is the cartridge's part of the console's state.
func (c *Cartridge) Sections() []emu.Section {
	return append(c.board.sections(),
		emu.Memory("prgRAM", emu.PartCartridge, c.ram),
		emu.Memory("chrRAM", emu.PartCartridge, c.chrRAM),
		emu.Memory("vram", emu.PartPicture, c.vram))
}

// Restored maps the banks of a state that was saved at a CPU cycle.
func (c *Cartridge) Restored(cycle int64) {
	c.now, c.pausedUntil = cycle, 0
	c.board.remap()
}

// PauseUntil stops the board's cycle counters and sound up to a CPU cycle. The
// board must be caught up.
func (c *Cartridge) PauseUntil(cycle int64) { c.pausedUntil = cycle }

// RAM is the memory that a battery would keep, or nil.
func (c *Cartridge) RAM() []byte { return c.saved }

// Board names the circuit as a player would look it up.
func (c *Cartridge) Board() string { return fmt.Sprintf("%s (mapper %d)", c.model.name, c.Mapper) }

// Wiring spells out the rest of what the header decided.
func (c *Cartridge) Wiring() string {
	var parts []string
	if c.NES2 {
		parts = append(parts, fmt.Sprintf("submapper %d", c.Submapper))
	}
	if c.FourScreen {
		parts = append(parts, "four screens")
	}
	if c.Mirroring == Vertical {
		parts = append(parts, "vertical mirroring")
	} else {
		parts = append(parts, "horizontal mirroring")
	}
	for _, memory := range []struct {
		name  string
		bytes []byte
	}{{"PRG ROM", c.prg}, {"CHR ROM", c.chr}, {"PRG RAM", c.prgRAM}, {"CHR RAM", c.chrRAM}} {
		if len(memory.bytes) > 0 {
			parts = append(parts, fmt.Sprintf("%d KiB %s", len(memory.bytes)/kib, memory.name))
		}
	}
	return strings.Join(parts, ", ")
}

// Read is a CPU read of $4020-$FFFF that no page answers.
func (c *Cartridge) Read(addr uint16, openBus uint8, cycle int64) uint8 {
	if c.hooks.reader == nil {
		return openBus
	}
	c.beginAccess(cycle)
	value := c.hooks.reader.read(addr, openBus)
	c.ppuDue = 0
	return value
}

// Write is a CPU write to $4020-$FFFF that no page takes.
func (c *Cartridge) Write(addr uint16, value uint8, cycle int64) {
	c.beginAccess(cycle)
	c.board.write(addr, value)
	c.ppuDue = 0
}

// Reset is the console's reset button, which few boards notice.
func (c *Cartridge) Reset(cycle int64) {
	if c.hooks.resetter != nil {
		c.beginAccess(cycle)
		c.hooks.resetter.reset()
		c.ppuDue = 0
	}
}

// Input is what a player can do to a cartridge during one frame.
type Input struct {
	// Pad is the first player's, for a board with buttons of its own.
	Pad emu.Buttons
	// ChangesDisk puts Side, counted from 0, in the Disk System's drive.
	ChangesDisk bool
	Side        int
}

// BeginFrame hands the frame's input to the few boards that take any.
func (c *Cartridge) BeginFrame(in Input) {
	if c.hooks.inputTaker != nil {
		c.hooks.inputTaker.takeInput(in)
	}
}

// NoticeNMI is the CPU's fetch of the NMI vector. It reports whether the board
// cared, in which case its IRQ may have changed.
func (c *Cartridge) NoticeNMI(cycle int64) bool {
	if c.hooks.nmiWatcher == nil {
		return false
	}
	c.beginAccess(cycle)
	c.hooks.nmiWatcher.nmiTaken()
	c.ppuDue = 0
	return true
}

func (c *Cartridge) beginAccess(cycle int64) {
	c.ppuDue = cycle
	c.runClocks(cycle)
}

// syncPPU catches the PPU up to the access in progress. Banking calls it when
// something really changes, so a PRG switch never splits a line.
func (c *Cartridge) syncPPU() {
	due := c.ppuDue
	c.ppuDue = 0 // a board may switch banks from inside the PPU
	c.PPU.RunTo(due)
}

// WatchesPPU reports whether the board sees the PPU's fetches, so that its IRQ may depend on them.
func (c *Cartridge) WatchesPPU() bool { return c.hooks.interceptor != nil || c.hooks.watcher != nil }

// RunTo catches up all that can raise the IRQ or make sound.
func (c *Cartridge) RunTo(cycle int64) {
	if c.WatchesPPU() {
		c.PPU.RunTo(cycle)
	}
	c.runClocks(cycle)
}

func (c *Cartridge) runClocks(cycle int64) {
	if from := max(c.now, c.pausedUntil); c.hooks.clocked != nil && cycle > from {
		c.hooks.clocked.run(from, cycle)
	}
	c.now = cycle
}

// IRQ is the level of the interrupt output, and the first CPU cycle in which
// it may change unasked.
func (c *Cartridge) IRQ() (asserted bool, deadline int64) {
	if c.hooks.interrupter == nil {
		return false, never
	}
	return c.hooks.interrupter.irq()
}
