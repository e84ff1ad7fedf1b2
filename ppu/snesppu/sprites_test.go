package snesppu

import (
	"fmt"
	"testing"
)

// spriteRig has sprites alone, and tiles whose colour is 1 plus their row on the
// sheet plus their column, within 15.
func spriteRig(t *testing.T, obsel uint8) rig {
	t.Helper()
	r := newRig(t, 1)
	for tile := range 256 {
		r.setTile(0, 4, tile, solid(1+(tile/16+tile%16)%15))
	}
	r.set(regOBSEL, obsel, regTM, 0x10)
	return r
}

func TestLinesHoldThirtyTwoSpritesAndThirtyFourSlivers(t *testing.T) {
	const rangeOver, timeOver = 0x40, 0x80
	for _, tc := range []struct {
		obsel       uint8
		count, step int
		flags       uint8
		first, last int
	}{
		{0x00, 32, 7, 0, 129, 129}, {0x00, 33, 7, rangeOver, 129, 0},
		{0x60, 17, 14, 0, 129, 129}, {0x60, 18, 14, timeOver, 0, 129},
	} {
		r, what := spriteRig(t, tc.obsel), fmt.Sprintf("%d sprites of OBSEL $%02X", tc.count, tc.obsel)
		for n := range tc.count {
			r.setSprite(n, uint8(n*tc.step), 10, 0, 0)
		}
		r.show()
		r.wantColors(what, 0, 10, tc.first)
		r.wantColors(what, (tc.count-1)*tc.step+5, 10, tc.last)

		r.set(regTM, 0, regINIDISP, 15)
		runFrame(r.PPU, false)
		r.wantReads(what+", hidden and switched off", regSTAT77, tc.flags|ppu1Version)
	}
}

func TestOverflowFlagsLastUntilAFieldBeginsUnblanked(t *testing.T) {
	r := spriteRig(t, 0)
	for n := range 33 {
		r.setSprite(n, 0, 10, 0, 0)
	}
	r.show()
	r.runToLine(1)
	r.wantReads("in forced blank", regSTAT77, 0x41)
	r.set(regINIDISP, 15)
	r.runToLine(1)
	r.wantReads("in a new field", regSTAT77, 0x01)
}

func TestUnseenSpriteCountsOnlyAtMinus256(t *testing.T) {
	for x, want := range map[uint8]uint8{0: 0x41, 1: 0x01} {
		r := spriteRig(t, 0)
		for n := range 33 {
			r.setSprite(n, x, 10, 0, 0)
		}
		r.setHighBits(0, 1)
		r.show()
		r.wantReads(fmt.Sprint("at ", int(x)-256), regSTAT77, want)
	}
}

func TestFirstSpriteCoversOthersWhateverTheirPriority(t *testing.T) {
	r := spriteRig(t, 0)
	r.setSprite(2, 0, 0, 0, 0x00)
	r.setSprite(3, 0, 0, 1, 0x30)
	r.show()
	r.wantColors("sprite 2", 0, 0, 129)

	r.setTile(tilesOf(bg1), 4, 0, solid(7))
	r.set(regTM, 0x11)
	r.show()
	r.wantColors("a background over sprite 2 hides both", 0, 0, 7)

	r.set(regOAMADDL, 2*3, regOAMADDH, 0x80)
	r.show()
	r.wantColors("rotated to sprite 3", 0, 0, 130)
}

func TestSpriteShapes(t *testing.T) {
	for _, tc := range []struct {
		name                               string
		obsel, setini, y, tile, attributes uint8
		// want has the colours at the screen's corner, and 8 right and 8 and 16 below.
		want [4]int
	}{
		{"square", 0x60, 0, 0, 2, 0, [4]int{131, 132, 132, 0}},
		{"mirrored", 0x60, 0, 0, 2, attributeMirrorX, [4]int{132, 131, 133, 0}},
		{"wrapping on the sheet", 0x60, 0, 0, 0xEF, 0, [4]int{143, 143, 129, 0}},
		{"wrapping to the top", 0x60, 0, 248, 2, 0, [4]int{132, 133, 0, 0}},
		{"oblong, flipped as two squares", 0xC0, 0, 0, 0, attributeMirrorY, [4]int{130, 131, 129, 132}},
		{"interlaced", 0xA0, setiniSpriteInterlace, 0, 0, 0, [4]int{129, 130, 131, 0}},
	} {
		r := spriteRig(t, tc.obsel)
		for n := range spriteCount {
			r.setSprite(n, 200, 224, 0, 0)
		}
		r.setSprite(0, 0, tc.y, tc.tile, tc.attributes)
		r.set(regSETINI, tc.setini)
		r.show()
		for i, at := range [4][2]int{{0, 0}, {8, 0}, {0, 8}, {0, 16}} {
			r.wantColors(tc.name, at[0], at[1], tc.want[i])
		}
	}
}

// Uniracers does this by HDMA, whatever the OAM address.
func TestOAMWriteDuringThePictureReachesTheLastSpriteFound(t *testing.T) {
	r := spriteRig(t, 0)
	r.setSprite(97, 0, 108, 0, 0)
	r.show(write{112, 1120, regOAMDATA, 1 << 2})
	r.wantColors("before", 0, 111, 129)
	r.wantColors("after its ninth bit of X is set", 0, 113, 0)
}

// The byte is not fixed at $218, where Uniracers happens to need it.
func TestOAMWriteDuringThePictureFollowsTheScan(t *testing.T) {
	for _, tc := range []struct {
		name          string
		first, count  int
		spritesY      uint8
		line, address int
	}{
		{"sprites 96 to 99", 96, 4, 108, 112, 0x218},
		{"a line without sprites keeps the last address", 96, 4, 108, 150, 0x218},
		{"line 0 keeps the address from the frame before", 96, 4, 108, 0, 0x218},
		{"the scan stops at the 32nd sprite", 0, 100, 108, 112, 0x207},
	} {
		r := spriteRig(t, 0)
		for n := tc.first; n < tc.first+tc.count; n++ {
			r.setSprite(n, 0, tc.spritesY, 0, 0)
		}
		want := r.OAM
		want[tc.address] = 0x5A
		if r.show(write{tc.line, 1130, regOAMDATA, 0x5A}); r.OAM != want {
			t.Errorf("%s: the high table is % X, want $5A at $%X", tc.name, r.OAM[oamHighTable:], tc.address)
		}
	}
}

func TestNoSpriteLimitDrawsWhatAFullLineLosesAndStillSetsTheFlags(t *testing.T) {
	for _, tc := range []struct {
		obsel       uint8
		count, step int
		flags       uint8
	}{{0x00, 36, 7, 0x40}, {0x60, 40, 6, 0xC0}, {0x60, 18, 14, 0x80}} {
		r := spriteRig(t, tc.obsel)
		r.SetSpriteLimit(false)
		for n := range tc.count {
			r.setSprite(n, uint8(n*tc.step), 10, 0, uint8(n%2)<<1)
		}
		r.show()
		r.wantColors("the first sprite", 0, 10, 129)
		r.wantColors("the first sprite, in front of the second", 7, 10, 129)
		width := int(r.Registers.spriteSizes()[0].width)
		r.wantColors("the last sprite", (tc.count-1)*tc.step+width-1, 10, 128+16+width/8)
		if flags := r.get(regSTAT77) & 0xC0; flags != tc.flags {
			t.Errorf("%d sprites: the flags are $%02X, want $%02X", tc.count, flags, tc.flags)
		}
	}
}
