package snesppu

import "twoup/ppu/snesppu/raster"

const (
	screenWidth    = 256
	screenHeight   = 224
	overscanHeight = 239
)

// layer numbers the sources of pixels as the registers' bits do.
type layer uint8

const (
	bg1 layer = iota
	bg2
	bg3
	bg4
	sprites
	backdrop
	// colorWindow has the backdrop's place in the window registers.
	colorWindow = backdrop
)

func (l layer) bit() uint8 { return 1 << (l & 7) }

// A pixel's depth is a rank and a tag (see raster.Plane). The tag is the layer,
// or one of these.
const (
	tagPlainSprite = 6 // palettes 0 to 3, which never take part in colour math
	tagDirectColor = 8 // BG1 in direct colour, plus the tile's palette number

	rankShift     = 4
	backdropDepth = 1<<rankShift | uint8(backdrop)
)

// The sprites' four priorities rank 4, 7, 10 and 13 in every mode, and the
// backgrounds fit in between.
func spriteRank(priority uint8) uint8 { return 4 + 3*priority }

const rankInFrontOfAll = 14

// format is what a mode makes of one background.
type format struct {
	planes uint8    // 0 where the mode has no such background
	ranks  [2]uint8 // by priority
}

var modes = [8][4]format{
	{{2, [2]uint8{9, 12}}, {2, [2]uint8{8, 11}}, {2, [2]uint8{3, 6}}, {2, [2]uint8{2, 5}}},
	{{4, [2]uint8{9, 12}}, {4, [2]uint8{8, 11}}, {2, [2]uint8{3, 6}}},
	{{4, [2]uint8{5, 11}}, {4, [2]uint8{2, 8}}},
	{{8, [2]uint8{5, 11}}, {4, [2]uint8{2, 8}}},
	{{8, [2]uint8{5, 11}}, {2, [2]uint8{2, 8}}},
	{{4, [2]uint8{5, 11}}, {2, [2]uint8{2, 8}}},
	{{4, [2]uint8{5, 11}}},
	{{8, [2]uint8{5, 5}}, {7, [2]uint8{2, 8}}},
}

// present has a bit for each layer that the mode has.
func (r *registers) present() uint8 {
	backgrounds := [8]uint8{0b1111, 0b111, 0b11, 0b11, 0b11, 0b11, 0b1, 0b1}[r.mode()]
	if r.mode() == 7 && r.SETINI&setiniEXTBG != 0 {
		backgrounds |= bg2.bit()
	}
	return backgrounds | sprites.bit()
}

// depths are those of a background's pixels, by priority.
func (r *registers) depths(bg layer) [2]uint8 {
	ranks, tag := modes[r.mode()][bg&3].ranks, uint8(bg)
	if bg == bg3 && r.BGMODE&15 == bgmodeBG3InFront|1 {
		ranks[1] = rankInFrontOfAll
	}
	if bg == bg1 && r.directColor() {
		tag = tagDirectColor
	}
	return [2]uint8{ranks[0]<<rankShift | tag, ranks[1]<<rankShift | tag}
}

// mathTags has a bit for each tag that takes part in colour math.
func (r *registers) mathTags() uint16 {
	tags := uint16(r.CGADSUB & 0x3F)
	return tags | tags&1*0xFF<<tagDirectColor
}

// unpack converts the console's 15-bit colour.
func unpack(color uint16) raster.Color {
	c := raster.Color(color)
	return c&0x1F | c&0x3E0<<3 | c&0x7C00<<6
}

// direct makes a colour of a pixel, BBGGGRRR, and its tile's palette number,
// which has one more bit for each channel.
func direct(pixel, palette uint8) raster.Color {
	p, extra := raster.Color(pixel), raster.Color(palette)
	return p&7<<2 | extra&1<<1 | (p>>3&7<<2|extra&2)<<8 | (p>>6<<3|extra&4)<<16
}

// levels are the output intensities at each brightness. N scales them by
// (N+1)/16, except that 0 is black.
var levels = func() (table [16]raster.Levels) {
	for brightness := 1; brightness < len(table); brightness++ {
		for intensity := range table[brightness] {
			table[brightness][intensity] = uint8((intensity<<3 | intensity>>2) * (brightness + 1) / 16)
		}
	}
	return table
}()
