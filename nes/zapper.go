package nes

import (
	"twoup/emu"
	"twoup/ppu/nesppu"
)

// The Zapper's lines in its port, which it shares with the pad there.
const (
	zapperDark    = 1 << 3
	zapperTrigger = 1 << 4
)

const (
	zapperRadius     = 2  // pixels that it sees around its aim
	zapperGlowLines  = 22 // how long its sensor stays on after a bright one
	zapperBrightness = 85 // of 255
	cyclesPerLine    = 114
)

// readZapper gives the gun's data lines.
func (b *bus) readZapper(port int) (lines uint8) {
	b.ppu.RunTo(b.Clock)
	// Below the picture the pixels may be another frame's, as after a rollback,
	// so there the gun goes by what it saw as the frame ended.
	if line, _ := b.ppu.Beam(); line < nesppu.Height {
		b.lookThroughZapper(port)
	}
	if b.Clock >= b.ports.LitUntil[port] {
		lines |= zapperDark
	}
	if b.ports.held[port]&emu.PointerPrimary != 0 {
		lines |= zapperTrigger
	}
	return lines
}

// lookThroughZapper notes any bright pixel in the gun's view that the beam has drawn.
func (b *bus) lookThroughZapper(port int) {
	aimX, aimY, onScreen := b.ports.held[port].Position()
	if !onScreen || b.ports.devices[port] != emu.DeviceZapper {
		return
	}
	line, dot := b.ppu.Beam()
	pixels := b.ppu.Picture().Pixels
	for y := max(aimY-zapperRadius, 0); y <= min(aimY+zapperRadius, line, nesppu.Height-1); y++ {
		for x := max(aimX-zapperRadius, 0); x <= min(aimX+zapperRadius, nesppu.Width-1); x++ {
			if (y < line || x < dot-1) && pixels[y*nesppu.Width+x]&brightMark != 0 {
				b.ports.LitUntil[port] = b.Clock + int64(y+zapperGlowLines-line)*cyclesPerLine
			}
		}
	}
}

// brightMark is the lowest bit of a pixel's blue, which no eye can tell.
const brightMark emu.Pixel = 1 << 16

// markBrightColours sets brightMark in exactly those colours that are bright on a
// television. The Zapper looks only at that bit, so it sees the same on every
// peer, whatever palette each player has chosen.
func markBrightColours(palette *emu.Palette) {
	for i, colour := range nesppu.TelevisionPalette() {
		if palette[i] &^= brightMark; brightness(colour) >= zapperBrightness {
			palette[i] |= brightMark
		}
	}
}

func brightness(pixel emu.Pixel) uint32 {
	return (77*(pixel&0xFF) + 150*(pixel>>8&0xFF) + 29*(pixel>>16&0xFF)) >> 8
}
