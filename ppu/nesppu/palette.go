package nesppu

import "twoup/emu"

// colourCount is how many a palette entry can name, under each emphasis.
const colourCount = 64

// powerOnPalette is palette RAM as one console was measured to start.
var powerOnPalette = [32]uint8{
	0x09, 0x01, 0x00, 0x01, 0x00, 0x02, 0x02, 0x0D, 0x08, 0x10, 0x08, 0x24, 0x00, 0x00, 0x04, 0x2C,
	0x09, 0x01, 0x34, 0x03, 0x00, 0x04, 0x00, 0x14, 0x08, 0x3A, 0x00, 0x02, 0x00, 0x20, 0x2C, 0x08,
}

// SetPalette changes how colours look.
func (p *PPU) SetPalette(palette *emu.Palette) {
	p.renderer.palette, p.renderer.coloursStale = *palette, true
}

// TelevisionPalette is the colours that a PPU starts with.
func TelevisionPalette() emu.Palette { return televisionPalette }

// A colour is a square wave of twelve phases between two measured voltages,
// here in millivolts by attenuation, half of the wave and brightness.
var signalLevels = [2][2][4]int{
	{{228, 312, 552, 880}, {616, 840, 1100, 1100}},
	{{192, 256, 448, 712}, {500, 676, 896, 896}},
}

const (
	phases     = 12
	blackLevel = 312
	whiteLevel = 1100
)

// carrier is 1024 times the cosine of each phase's angle from the U axis,
// 30*phase - 8 degrees: the chip's hues lag the colour burst a little.
var carrier = [phases]int{1014, 949, 630, 143, -384, -807, -1014, -949, -630, -143, 384, 807}

// televisionPalette is the chip's composite signal as an NTSC set decodes it.
var televisionPalette = func() (palette emu.Palette) {
	for i := range palette {
		palette[i] = decode(i%colourCount, i/colourCount)
	}
	return palette
}()

func decode(colour, emphasis int) emu.Pixel {
	const saturation = 1700 // per 1024, where 2048 would be the signal's own
	var y, u, v int
	for phase, level := range signal(colour, emphasis) {
		level -= blackLevel
		y += level * 1024
		// Phases are centred between the carrier's entries.
		u += level * (carrier[phase] + carrier[(phase+1)%phases]) * saturation / 2048
		v += level * (carrier[(phase+9)%phases] + carrier[(phase+10)%phases]) * saturation / 2048
	}
	channel := func(fromU, fromV int) uint8 {
		const white = phases * (whiteLevel - blackLevel) * 1024
		level := int64(y) + (int64(u)*int64(fromU)+int64(v)*int64(fromV))/1000
		return uint8(min(max((level*255+white/2)/white, 0), 255))
	}
	return emu.RGB(channel(0, 1140), channel(-395, -581), channel(2032, 0))
}

// signal is one period of a colour's wave.
func signal(colour, emphasis int) (levels [phases]int) {
	hue, brightness := colour&0x0F, colour>>4
	// A hue is high for the six phases around its own; hue 2 lies along U. A set
	// of phases has bit n for phase n.
	const squareWave = 0b111111_000000_111111_000000_111111
	during := func(hue int) int { return squareWave >> (phases + 5 - hue) }
	var high, attenuated int
	switch {
	case hue == 0:
		high = 1<<phases - 1
	case hue < 0x0D:
		high = during(hue)
	case hue > 0x0D:
		brightness, emphasis = 1, 0 // the level of black, under any emphasis
	}
	// Emphasis dims the half of the wave that is opposite its colour.
	for bit, opposite := range [...]int{0x0C, 0x04, 0x08} {
		attenuated |= emphasis >> bit & 1 * during(opposite)
	}
	for phase := range levels {
		levels[phase] = signalLevels[attenuated>>phase&1][high>>phase&1][brightness]
	}
	return levels
}
