package nes

import "twoup/ppu/nesppu"

// The overclock gives a game about twice the cycles in each frame. The PPU idles
// for overclockLines more between the picture and the NMI, which is when a slow
// game is still finishing its work. The APU and the cartridge's counters sit
// those lines out, so sound and raster effects keep their timing. In every
// region the lines are a whole and even number of CPU cycles.
const overclockLines = 288

// pauseForOverclock starts the idle lines as a frame begins, and returns the CPU
// cycle at which they end.
func (c *Console) pauseForOverclock() (until int64) {
	// A frame begins just below the picture, or a DMA's length further down. The
	// first one does not, and has no idle lines.
	const latestStart = nesppu.Height + 16
	if line, _ := c.ppu.Beam(); !c.machine.Overclock || line < nesppu.Height || line > latestStart {
		return c.Clock
	}
	until = c.Clock + c.ppu.CyclesIn(overclockLines)
	c.apu.PauseUntil(until)
	c.cart.PauseUntil(until)
	return until
}
