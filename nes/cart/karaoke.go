package cart

import "twoup/emu"

const (
	karaokeInternal   = 0x10 // in the latch; when it is clear, the song cartridge answers
	karaokeHorizontal = 0x20

	karaokeROMSize = 128 * kib
)

// karaokeStudio is Bandai's Karaoke Studio, which has a microphone wired to the
// cartridge and a slot for a cartridge of songs. A file with songs has them
// after the main ROM.
type karaokeStudio struct {
	*latch
	// pad stands in for the microphone's A and B buttons. It is this frame's input.
	pad emu.Buttons
}

func newKaraokeStudio(c *Cartridge) board {
	c.PRGRAMSize = 0
	c.Caveat = "This game's microphone is not emulated: its two buttons are A and B, but it hears no singing."
	return &karaokeStudio{latch: discrete{wire: wireKaraokeStudio, conflicts: conflictsByDesign}.newLatch(c)}
}

func wireKaraokeStudio(c *Cartridge, value int) {
	split := min(len(c.prg), karaokeROMSize)
	internal, selected := c.prg[:split], c.prg[split:]
	if value&karaokeInternal != 0 {
		selected = internal
	}
	c.mapCPU(0x8000, 16*kib, selected, value&0x0F, readOnly)
	c.mapCPU(0xC000, 16*kib, internal, -1, readOnly)
	c.mirror(horizontalIf(value&karaokeHorizontal != 0))
}

func (b *karaokeStudio) takeInput(in Input) { b.pad = in.Pad }

// read gives the buttons, each low while it is pressed, and a silent microphone in bit 2.
func (b *karaokeStudio) read(addr uint16, openBus uint8) uint8 {
	if addr&0xE000 != 0x6000 {
		return openBus
	}
	return openBus&^7 | bitIf(b.pad&emu.ButtonA == 0, 1) | bitIf(b.pad&emu.ButtonB == 0, 2)
}
