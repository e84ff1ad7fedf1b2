package snesppu

import (
	"fmt"
	"strings"
	"testing"

	"twoup/emu"
)

// Each order is front first. A digit is a sprite's priority, and a letter a
// background: upper case for its high priority.
func TestLayersStackInTheDocumentedOrder(t *testing.T) {
	for mode, order := range map[uint8]string{
		0: "3AB2ab1CD0cd", 1: "3AB2ab1C0c", 9: "C3AB2ab10c",
		2: "3A2B1a0b", 3: "3A2B1a0b", 4: "3A2B1a0b", 5: "3A2B1a0b", 6: "3A21a0",
	} {
		for i := range len(order) - 1 {
			pair := order[i : i+2]
			if strings.EqualFold(pair[:1], pair[1:]) || pair[0] <= '3' && pair[1] <= '3' {
				continue
			}
			r := newRig(t, mode)
			front, frontColor := r.cover(mode&7, pair[0], 1)
			behind, behindColor := r.cover(mode&7, pair[1], 2)
			r.set(regTM, front|behind)
			r.show()
			r.wantColors(fmt.Sprintf("mode %d, %s", mode, pair), 1, 0, frontColor)
			r.set(regTM, behind)
			r.show()
			r.wantColors(fmt.Sprintf("mode %d, %c alone", mode, pair[1]), 1, 0, behindColor)
		}
	}
}

// cover puts a layer over the top left corner, and gives its bit and its colour.
func (r rig) cover(mode, name uint8, pixel int) (bit uint8, color int) {
	if name <= '3' {
		r.setTile(0, 4, 0, solid(pixel))
		r.setSprite(0, 0, 0, 0, (name-'0')<<4)
		return sprites.bit(), 128 + pixel
	}
	bg, entry := layer(name|0x20-'a'), 0
	if name < 'a' {
		entry = entryPriority
	}
	planes := [][]int{{2, 2, 2, 2}, {4, 4, 2}, {4, 4}, {8, 4}, {8, 2}, {4, 2}, {4}}[mode][bg]
	r.setTile(tilesOf(bg), planes, 0, solid(pixel))
	r.setVRAM(mapOf(bg), entry|3<<10)
	if mode == 0 {
		pixel += 32 * int(bg)
	}
	return bg.bit(), (3<<planes + pixel) % 256
}

func TestColorMath(t *testing.T) {
	main, sub, fixed := rgb(20, 15, 4), rgb(20, 1, 9), rgb(3, 31, 0)
	const black, plain = 0xC0, 0x30
	for _, tc := range []struct {
		name            string
		cgwsel, cgadsub uint8
		// The sub screen has a pixel at the first, and none at the second.
		want [2]int
	}{
		{"add the fixed colour", 0, 0x01, [2]int{rgb(23, 31, 4), rgb(23, 31, 4)}},
		{"halve after adding it", 0, 0x41, [2]int{rgb(11, 23, 2), rgb(11, 23, 2)}},
		{"add", 2, 0x01, [2]int{rgb(31, 16, 13), rgb(23, 31, 4)}},
		{"halve only with a sub pixel", 2, 0x41, [2]int{rgb(20, 8, 6), rgb(23, 31, 4)}},
		{"subtract", 2, 0x81, [2]int{rgb(0, 14, 0), rgb(17, 0, 4)}},
		{"subtract and halve", 2, 0xC1, [2]int{rgb(0, 7, 0), rgb(17, 0, 4)}},
		{"other layers' bits", 2, 0x3E, [2]int{main, main}},
		{"black is not halved", black | 2, 0x41, [2]int{sub, fixed}},
		{"prevented", plain | 2, 0x01, [2]int{main, main}},
		{"black without math", black | plain, 0x01, [2]int{0, 0}},
	} {
		r := newRig(t, 1)
		r.setColor(1, main)
		r.setColor(2, sub)
		r.setTile(tilesOf(bg1), 4, 0, solid(1))
		r.setTile(tilesOf(bg2), 4, 0, func(x, _ int) int { return 2 - x%2*2 })
		r.set(regTM, 1, regTS, 2, regCGWSEL, tc.cgwsel, regCGADSUB, tc.cgadsub, regCOLDATA, 0x23, regCOLDATA, 0x5F)
		r.show()
		r.wantColors(tc.name, 0, 0, tc.want[:]...)
	}
}

func TestOnlySpritePalettesFourToSevenTakeMath(t *testing.T) {
	r := newRig(t, 1)
	r.setTile(0, 4, 0, solid(1))
	r.setSprite(0, 0, 0, 0, 3<<1)
	r.setSprite(1, 8, 0, 0, 4<<1)
	r.set(regTM, 0x10, regCGADSUB, 0x10, regCOLDATA, 0x81)
	r.show()
	r.wantColors("sprites", 7, 0, 0xB1, 0xC1|rgb(0, 0, 1))
}

func TestBrightnessScalesEachChannel(t *testing.T) {
	for inidisp, want := range map[uint8]emu.Pixel{15: emu.RGB(255, 132, 8), 7: emu.RGB(127, 66, 4), 0: black, 0x8F: black} {
		r := newRig(t, 1)
		r.setColor(0, rgb(31, 16, 1))
		r.show(write{reg: regINIDISP, value: inidisp})
		if got := r.Picture().Pixels[0]; got != want {
			t.Errorf("INIDISP $%02X gives %08X, want %08X", inidisp, got, want)
		}
	}
}

func TestDirectColorTakesItsLowBitsFromThePaletteNumber(t *testing.T) {
	r := newRig(t, 3)
	r.setTile(tilesOf(bg1), 8, 0, solid(0b10_011_101))
	r.setVRAM(mapOf(bg1), 0, 0b101<<10)
	r.set(regTM, 1, regCGWSEL, cgwselDirectColor)
	r.show()
	r.wantColors("direct colour", 7, 0, rgb(20, 12, 16), rgb(22, 12, 20))
}

func TestWindowsCombine(t *testing.T) {
	// Pixels 10 to 13 are in neither window, the first, both, and the second.
	for _, tc := range []struct {
		selection, logic uint8
		want             []int
	}{
		{0b0010, 1, []int{1, 0, 0, 1, 1}}, {0b1100, 0, []int{0, 0, 1, 1, 0}}, {0b0101, 3, []int{1, 1, 1, 1, 1}},
		{0b1010, 0, []int{1, 0, 0, 0, 1}}, {0b1010, 1, []int{1, 1, 0, 1, 1}},
		{0b1010, 2, []int{1, 0, 1, 0, 1}}, {0b1010, 3, []int{0, 1, 0, 1, 0}}, {0b1011, 1, []int{1, 1, 1, 0, 1}},
	} {
		r, what := newRig(t, 1), fmt.Sprintf("selection %04b, logic %d", tc.selection, tc.logic)
		r.setTile(tilesOf(bg1), 4, 0, solid(1))
		r.set(regTM, 1, regWH0, 11, regWH0+1, 12, regWH0+2, 12, regWH0+3, 13)
		r.set(regTMW, 1, regW12SEL, tc.selection, regWBGLOG, tc.logic)
		r.show()
		r.wantColors(what, 10, 0, tc.want...)
		r.set(regTMW, 0, regW12SEL+2, tc.selection<<4, regWBGLOG+1, tc.logic<<2, regCGWSEL, 0x80)
		r.show()
		r.wantColors(what+", colour window", 10, 0, tc.want...)
	}
}

func TestLargeTilesMirrorAsAWhole(t *testing.T) {
	r := newRig(t, 0x11)
	for i, tile := range []int{0x3FF, 0, 0xF, 0x10} { // tile numbers wrap at 1024
		r.setTile(tilesOf(bg1), 4, tile, solid(i+1))
	}
	r.setVRAM(mapOf(bg1), 0x3FF, 0x3FF|entryMirrorX|entryMirrorY)
	r.set(regTM, 1)
	r.show()
	r.wantColors("top", 7, 0, 1, 2)
	r.wantColors("bottom", 7, 8, 3, 4)
	r.wantColors("mirrored", 23, 0, 4, 3)
}

// In these scenes BG1's entry at column c and row r shows the colour 1+c+8r.
func TestOffsetPerTileScrollsEachColumnButTheFirst(t *testing.T) {
	const forBG1, forBG2 = 0x2000, 0x4000
	for _, tc := range []struct {
		mode              uint8
		planes            int
		firstRow, nextRow []int
		want              []int
	}{
		{2, 4, []int{forBG1 | 16, forBG2 | 16, forBG1 | 7}, []int{0, forBG1 | 7, 0}, []int{1, 4, 11, 4}},
		{4, 8, []int{forBG1 | 16, forBG1 | 0x8000 | 7, 16}, []int{forBG1 | 7, 0, 0}, []int{1, 4, 11, 4}},
		{6, 4, []int{forBG1 | 16, 0, forBG1 | 8}, []int{0, forBG1 | 7, forBG1 | 7}, []int{1, 4, 11, 13}},
	} {
		r := newRig(t, tc.mode)
		for n := range 15 {
			r.setTile(tilesOf(bg1), tc.planes, 2*n, solid(n+1))
			r.setVRAM(mapOf(bg1)+n/8*32+n%8, 2*n)
		}
		r.setVRAM(mapOf(bg3), tc.firstRow...)
		r.setVRAM(mapOf(bg3)+32, tc.nextRow...)
		r.setWord(regBG1VOFS+4, 0)
		r.set(regTM, 1)
		r.show()
		for column, color := range tc.want {
			r.wantColors(fmt.Sprint("mode ", tc.mode), column*r.Picture().Width/32+1, 0, color)
		}
	}
}

func TestHiResShowsTheSubScreenInTheLeftHalves(t *testing.T) {
	r := newRig(t, 5)
	r.setTile(tilesOf(bg1), 4, 0, func(x, _ int) int { return x + 1 })
	r.setTile(tilesOf(bg1), 4, 1, solid(9))
	r.set(regTM, 1)
	r.show()
	r.wantColors("main alone", 0, 0, 0, 2, 0, 4, 0, 6, 0, 8, 0, 9)
	r.set(regTS, 1)
	r.setWord(regBG1HOFS, 1)
	r.show()
	r.wantColors("both, scrolled a dot", 0, 0, 3, 4, 5, 6, 7, 8, 9, 9)
	r.set(regMOSAIC, 0x01)
	r.show()
	r.wantColors("the smallest mosaic", 0, 0, 3, 3, 5, 5, 7, 7)
}

func TestHiResMathSwapsTheScreensForLeftHalves(t *testing.T) {
	r := newRig(t, 1)
	r.setColor(1, rgb(0, 31, 31))
	r.setColor(2, rgb(31, 0, 31))
	r.setTile(tilesOf(bg1), 4, 0, solid(1))
	r.setTile(tilesOf(bg2), 4, 0, solid(2))
	r.set(regTM, 1, regTS, 2, regSETINI, setiniPseudoHiRes, regCGWSEL, cgwselSubScreen, regCGADSUB, 0x81)
	r.show()
	r.wantColors("cyan less magenta", 2, 0, rgb(31, 0, 0), rgb(0, 31, 0))
}

func TestPictureSizeFollowsTheModes(t *testing.T) {
	for _, tc := range []struct {
		setini        uint8
		writes        []write
		width, height int
	}{
		{0, nil, 256, 224}, {setiniOverscan, nil, 256, 239}, {setiniInterlace, nil, 256, 448},
		{setiniInterlace | setiniOverscan | setiniPseudoHiRes, nil, 512, 478},
		{0, []write{{200, 1200, regBGMODE, 5}, {201, 1200, regBGMODE, 1}}, 512, 224},
	} {
		r := newRig(t, 1)
		r.setTile(tilesOf(bg1), 4, 0, func(x, _ int) int { return x })
		r.set(regTM, 1, regSETINI, tc.setini)
		r.show()
		r.show(tc.writes...)
		if p := r.Picture(); p.Width != tc.width || p.Height != tc.height || p.Interlaced != (p.Height > 239) {
			t.Errorf("SETINI $%02X: %dx%d, interlaced %v; want %dx%d", tc.setini, p.Width, p.Height, p.Interlaced, tc.width, tc.height)
		}
		if tc.writes != nil {
			r.wantColors("before the hi-res line", 0, 0, 0, 0, 1, 1, 2, 2)
			r.wantColors("after it", 0, 223, 0, 0, 1, 1, 2, 2)
		}
	}
}

func TestInterlaceWeavesTwoFields(t *testing.T) {
	r := newRig(t, 5)
	r.setTile(tilesOf(bg1), 4, 0, func(_, y int) int { return y + 1 })
	r.setWord(regBG1VOFS, -2)
	r.set(regTM, 1, regSETINI, setiniInterlace)
	for range 3 {
		r.show()
	}
	for y := range 8 {
		r.wantColors("woven", 1, y, y+1)
	}
}

func TestMosaicFinishesItsBlockBeforeANewSize(t *testing.T) {
	r := newRig(t, 3)
	r.setTile(tilesOf(bg1), 8, 0, func(x, y int) int { return 1 + x + 8*y })
	r.set(regTM, 1, regMOSAIC, 0x21)
	r.show(write{1, 1200, regMOSAIC, 0x11})
	r.wantColors("three wide", 0, 0, 1, 1, 1, 4, 4, 4, 7)
	for y, color := range []int{1, 1, 1, 25, 25, 41} {
		r.wantColors("three high, then two", 0, y, color)
	}
}

func TestWriteInMidLineSplitsIt(t *testing.T) {
	r := newRig(t, 1)
	r.setTile(tilesOf(bg1), 4, 0, solid(1))
	r.show(write{10, firstDotClock + 4*100, regTM, 1})
	r.wantColors("the line before", 255, 8, 0)
	r.wantColors("the line", 99, 9, 0, 1)
	r.wantColors("the line after", 0, 10, 1)
}

// mode7Rig has tile 1 at the field's corner, whose pixels count from 1, and
// tile 0, all $C0, everywhere else.
func mode7Rig(t *testing.T) rig {
	t.Helper()
	r := newRig(t, 7)
	for i := range 64 {
		r.setVRAM(i, 0xC0<<8|int(bit(i == 0)))
		r.setVRAM(64+i, (i+1)<<8)
	}
	r.setWord(regM7A, 0x100)
	r.setWord(regM7A+3, 0x100)
	r.set(regTM, 1)
	return r
}

func TestMode7(t *testing.T) {
	for _, tc := range []struct {
		name  string
		words map[uint8]int
		m7sel uint8
		want  []int
	}{
		{"identity", nil, 0, []int{1, 2, 3}},
		{"enlarged", map[uint8]int{regM7A: 0x80}, 0, []int{1, 1, 2, 2}},
		{"turned", map[uint8]int{regM7A: 0, regM7A + 1: 0x100, regM7A + 2: 0x100, regM7A + 3: 0}, 0, []int{1, 9, 17}},
		{"about a centre", map[uint8]int{regM7A: 0x200, regM7A + 4: -2}, 0, []int{3, 5, 7}},
		{"mirrored", map[uint8]int{regBG1HOFS: -253}, m7selMirrorX, []int{3, 2, 1}},
		{"wrapping", map[uint8]int{regM7A: 0x200, regBG1HOFS: 512}, 0, []int{1, 3}},
		{"bounded", map[uint8]int{regBG1HOFS: -1}, m7selBounded, []int{0, 1}},
		{"tile 0 outside", map[uint8]int{regM7A: 0x200, regBG1HOFS: 512}, m7selBounded | m7selOuterTile, []int{0xC0}},
		{"scroll keeps ten bits", map[uint8]int{regBG1HOFS: 1024 + 2}, m7selBounded, []int{3}},
	} {
		r := mode7Rig(t)
		for reg, word := range tc.words {
			r.setWord(reg, word)
		}
		r.set(regM7SEL, tc.m7sel)
		r.show()
		r.wantColors(tc.name, 0, 0, tc.want...)
	}
}

// fullsnes lists the multiplier's work through a line: the products with the
// scroll, the centre and the line come before dot 0, and those with x at each dot.
func TestMode7WriteInMidLineChangesOnlyTheStep(t *testing.T) {
	const dot2 = firstDotClock + 4*2
	for _, tc := range []struct {
		name       string
		reg        uint8
		word       int
		line, next []int
	}{
		{"scroll", regBG1HOFS, 2, []int{1, 2, 3, 4}, []int{11, 12, 13, 14}},
		{"D", regM7A + 3, 0, []int{1, 2, 3, 4}, []int{1, 2, 3, 4}},
		{"A", regM7A, 0x200, []int{1, 2, 5, 7}, []int{9, 11, 13, 15}},
	} {
		r := mode7Rig(t)
		r.show(write{1, dot2, tc.reg, uint8(tc.word)}, write{1, dot2, tc.reg, uint8(tc.word >> 8)})
		r.wantColors(tc.name+" on its own line", 0, 0, tc.line...)
		r.wantColors(tc.name+" on the next line", 0, 1, tc.next...)
	}
}

func TestEXTBGPutsHighPixelsInFrontOfSprites(t *testing.T) {
	r := mode7Rig(t)
	r.setTile(0x4000, 4, 0, solid(1))
	r.setSprite(0, 4, 0, 0, 1<<4)
	r.set(regOBSEL, 2, regTM, 0x13)
	r.show()
	r.wantColors("without EXTBG", 7, 0, 129, 129)
	r.set(regSETINI, setiniEXTBG)
	r.show()
	r.wantColors("with it", 7, 0, 129, 0x40)
}
