package nesppu

import (
	"testing"

	"twoup/emu"
)

// rig is a PPU with 16 KiB of RAM, and a CPU that makes an access every fourth cycle.
type rig struct {
	*PPU
	ram   [16]Page
	cycle int64
}

func newRig(region emu.Region, stepped bool) *rig {
	r := &rig{PPU: New(region, stepped)}
	for slot := range r.ram {
		r.Map(slot, &r.ram[slot], true)
	}
	r.SetDrawing(true)
	return r
}

func (r *rig) write(reg uint16, values ...uint8) {
	for _, value := range values {
		r.cycle += 4
		r.Write(reg, value, r.cycle)
	}
}

func (r *rig) read(reg uint16) uint8 {
	r.cycle += 4
	return r.Read(reg, r.cycle)
}

func (r *rig) store(addr uint16, values ...uint8) {
	r.write(regPPUADDR, uint8(addr>>8), uint8(addr))
	r.write(regPPUDATA, values...)
}

// runThrough runs until a dot has just run.
func (r *rig) runThrough(line uint16, dot int) {
	for r.runToDot(r.now + 1); r.Line != line || int(r.Dot) != dot+1; {
		r.runToDot(r.now + int64(max(1, r.dotsBefore(line, dot))))
	}
	r.cycle = r.CycleOf(r.now)
}

const (
	black, white, red, green = 0x0F, 0x30, 0x16, 0x1A
	showAll                  = maskBackground | maskSprites | maskLeftBackground | maskLeftSprites
)

// scene shows solid white tiles in the given columns of the top row, and
// sprites whose tile 1 is solid: red in palette 0, green in palette 1.
func scene(stepped bool, mask uint8, columns []uint16, sprites ...[spriteSize]uint8) *rig {
	r := newRig(emu.NTSC, stepped)
	r.store(0x0010, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF)
	r.store(0x3F00, black, white)
	r.store(0x3F11, red, 0, 0, 0, green)
	for _, column := range columns {
		r.store(0x2000+column, 1)
	}
	for i := range len(r.OAM) / spriteSize {
		sprite := [spriteSize]uint8{0xFF, 0xFF, 0xFF, 0xFF}
		if i < len(sprites) {
			sprite = sprites[i]
		}
		r.write(regOAMDATA, sprite[:]...)
	}
	r.write(regPPUADDR, 0, 0)
	r.runThrough(250, 0)
	r.write(regPPUMASK, mask)
	return r
}

func bothPaths(t *testing.T, test func(t *testing.T, stepped bool)) {
	t.Helper()
	t.Run("fast", func(t *testing.T) { test(t, false) })
	t.Run("stepped", func(t *testing.T) { test(t, true) })
}

func (r *rig) wantPixels(t *testing.T, y int, want map[int]uint8) {
	t.Helper()
	for x, colour := range want {
		if got := r.Picture().Pixels[y*Width+x]; got != r.renderer.palette[colour] {
			t.Errorf("pixel %d,%d is %08X, want colour $%02X", x, y, got, colour)
		}
	}
}

func TestFrameLengths(t *testing.T) {
	for _, tc := range []struct {
		region emu.Region
		mask   uint8
		want   int64 // dots in two frames
	}{
		{emu.NTSC, 0, 2 * 262 * 341},
		{emu.NTSC, showAll, 2*262*341 - 1},
		{emu.PAL, showAll, 2 * 312 * 341},
		{emu.Dendy, showAll, 2 * 312 * 341},
	} {
		r := newRig(tc.region, false)
		r.write(regPPUMASK, tc.mask)
		r.runThrough(100, 0)
		began := r.now
		r.runThrough(100, 0)
		if r.runThrough(100, 0); r.now-began != tc.want {
			t.Errorf("%s with mask $%02X: %d dots, want %d", tc.region, tc.mask, r.now-began, tc.want)
		}
	}
}

func TestStatusReadRacesVBlank(t *testing.T) {
	for endDot, want := range []struct{ seen, nmiAfter bool }{{false, true}, {false, false}, {true, false}} {
		r := newRig(emu.NTSC, false)
		r.write(regPPUCTRL, controlNMI)
		r.runThrough(240, 338)
		seen := r.readStatus(r.now+3+int64(endDot))&statusVBlank != 0
		if r.runThrough(241, 10); seen != want.seen || r.NMI() != want.nmiAfter {
			t.Errorf("read ending on dot %d: flag %v and NMI %v, want %+v", endDot, seen, r.NMI(), want)
		}
	}
}

func TestDataPortIsBufferedExceptForThePalette(t *testing.T) {
	r := newRig(emu.NTSC, false)
	r.store(0x2000, 0x11, 0x22)
	r.store(0x3F10, 0xEA) // a mirror of $3F00, six bits wide
	r.store(0x2000)
	if got := [...]uint8{r.read(regPPUDATA), r.read(regPPUDATA), r.read(regPPUDATA)}; got != [...]uint8{0, 0x11, 0x22} {
		t.Errorf("read % X from a nametable", got)
	}
	r.store(0x3F00)
	if got := r.read(regPPUDATA); got != 0x2A {
		t.Errorf("read $%02X from the palette", got)
	}
}

func TestRegisterBusDecays(t *testing.T) {
	r := newRig(emu.NTSC, false)
	r.write(regPPUSTATUS, 0xA5)
	fresh := r.read(regPPUCTRL)
	r.cycle += 1_789_773
	if stale := r.read(regPPUCTRL); fresh != 0xA5 || stale != 0 {
		t.Errorf("read $%02X at once and $%02X after a second", fresh, stale)
	}
}

func TestSpriteBehindTheBackgroundStillHidesLaterOnes(t *testing.T) {
	bothPaths(t, func(t *testing.T, stepped bool) {
		t.Helper()
		r := scene(stepped, showAll, []uint16{2}, [...]uint8{0, 1, attributeBehind, 12}, [...]uint8{0, 1, 1, 18})
		r.runThrough(240, 0)
		r.wantPixels(t, 0, map[int]uint8{12: black, 22: white})
		r.wantPixels(t, 1, map[int]uint8{11: black, 12: red, 16: white, 19: white, 20: green, 25: green, 26: black})
	})
}

func TestFineScrollAndLeftClipping(t *testing.T) {
	bothPaths(t, func(t *testing.T, stepped bool) {
		t.Helper()
		r := scene(stepped, maskBackground|maskSprites, []uint16{1}, [...]uint8{19, 1, 0, 3})
		r.write(regPPUSCROLL, 3, 2)
		r.runThrough(240, 0)
		r.wantPixels(t, 5, map[int]uint8{7: black, 8: white, 12: white, 13: black})
		r.wantPixels(t, 6, map[int]uint8{8: black})
		r.wantPixels(t, 20, map[int]uint8{7: black, 8: red, 10: red, 11: black})
	})
}

func TestMaskWriteSplitsALine(t *testing.T) {
	bothPaths(t, func(t *testing.T, stepped bool) {
		t.Helper()
		r := scene(stepped, showAll, []uint16{12})
		r.runThrough(3, 100)
		r.writeMask(maskSprites)
		r.runThrough(240, 0)
		r.wantPixels(t, 3, map[int]uint8{100: white, 101: black})
	})
}

// The pattern table is not latched with a tile's name: its address line follows
// PPUCTRL until a plane is read. Quietust's scanline.nes writes on the last dot
// that can tell, which costs its bar some pixels.
func TestPatternTableSwitchReachesATileBeingFetched(t *testing.T) {
	bothPaths(t, func(t *testing.T, stepped bool) {
		t.Helper()
		// Column 23 is fetched in dots 169 to 176, and the scene's tile is in its low plane.
		for lastDot, want := range map[int]uint8{170: black, 173: black, 174: white} {
			r := scene(stepped, showAll, []uint16{23})
			r.runThrough(2, lastDot)
			r.writeControl(controlTileTable)
			r.runThrough(Height, 0)
			r.wantPixels(t, 2, map[int]uint8{187: want})
		}
	})
}

func TestGreyscaleReachesPixelsAlreadyChosen(t *testing.T) {
	bothPaths(t, func(t *testing.T, stepped bool) {
		t.Helper()
		r := scene(stepped, showAll, nil)
		r.runThrough(3, 100)
		r.write(regPPUMASK, showAll|maskGreyscale)
		last := int(r.Dot) - 2 // pixel, as the write ends
		r.runThrough(240, 0)
		r.wantPixels(t, 3, map[int]uint8{last - 3: black, last - 2: 0x00})
	})
}

func TestSpriteZeroHitsOnItsDot(t *testing.T) {
	bothPaths(t, func(t *testing.T, stepped bool) {
		t.Helper()
		r := scene(stepped, showAll, []uint16{10}, [...]uint8{2, 1, 0, 76})
		r.SetDrawing(false)
		r.runThrough(3, 80)
		early := r.Status
		if r.runThrough(3, 81); early&statusHit != 0 || r.Status&statusHit == 0 {
			t.Errorf("status $%02X before pixel 80 and $%02X after", early, r.Status)
		}
		r = scene(stepped, showAll, []uint16{31}, [...]uint8{2, 1, 0, 255})
		if r.runThrough(240, 0); r.Status&statusHit != 0 {
			t.Error("a hit on pixel 255")
		}
	})
}

func TestOverflowScanIsDiagonal(t *testing.T) {
	on, off := [spriteSize]uint8{50, 1}, [spriteSize]uint8{200, 200, 200, 200}
	for name, tc := range map[string]struct {
		after [][spriteSize]uint8 // eight sprites on the line
		want  uint8
	}{
		"eight fit":               {nil, 0},
		"a ninth overflows":       {[][spriteSize]uint8{on}, statusOverflow},
		"a later ninth is missed": {[][spriteSize]uint8{off, on}, 0},
		"a tile is taken for a Y": {[][spriteSize]uint8{off, {200, 50}}, statusOverflow},
	} {
		for _, stepped := range []bool{false, true} {
			r := scene(stepped, showAll, nil, append([][spriteSize]uint8{on, on, on, on, on, on, on, on}, tc.after...)...)
			if r.runThrough(240, 0); r.Status&statusOverflow != tc.want {
				t.Errorf("%s, stepped %v: status $%02X", name, stepped, r.Status)
			}
		}
	}
}

func TestStoppingMidLineCorruptsAnOAMRow(t *testing.T) {
	r := scene(false, showAll, nil, [...]uint8{1, 2, 3, 4})
	r.runThrough(10, 9)
	r.writeMask(0) // stops after dot 10, with secondary OAM's address at 5
	r.runThrough(250, 0)
	untouched := r.OAM[5*oamRow]
	r.write(regPPUMASK, showAll)
	if r.runThrough(0, 10); untouched != 0xFF || r.OAM[5*oamRow] != 1 {
		t.Errorf("row 5 starts with $%02X while stopped and $%02X after", untouched, r.OAM[5*oamRow])
	}
}

func channels(pixel emu.Pixel) [3]uint8 {
	return [...]uint8{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16)}
}

func strongest(pixel emu.Pixel) (channel int) {
	for i, level := range channels(pixel) {
		if level > channels(pixel)[channel] {
			channel = i
		}
	}
	return channel
}

func TestRenderingBeginsByCopyingTheAddressedOAMRow(t *testing.T) {
	bothPaths(t, func(t *testing.T, stepped bool) {
		t.Helper()
		r := scene(stepped, showAll, nil, [spriteSize]uint8{10, 1, 0, 10}, [spriteSize]uint8{0xFF}, [spriteSize]uint8{20, 1, 0, 20})
		r.write(regOAMADDR, oamRow+3)
		r.runThrough(239, 0)
		r.wantPixels(t, 11, map[int]uint8{10: black})
		r.wantPixels(t, 21, map[int]uint8{20: red})
	})
}

func TestColoursEmphasisAndGreyscale(t *testing.T) {
	const r, g, b = 0, 1, 2
	backdrop := func(region emu.Region, colour, mask uint8) emu.Pixel {
		rig := newRig(region, false)
		rig.store(0x3F00, colour)
		rig.store(0)
		rig.write(regPPUMASK, mask)
		rig.runThrough(240, 0)
		return rig.Picture().Pixels[100*Width]
	}
	for _, tc := range []struct {
		region       emu.Region
		colour, mask uint8
		want         int
	}{
		{emu.NTSC, red, 0, r}, {emu.NTSC, green, 0, g}, {emu.NTSC, 0x12, 0, b},
		{emu.NTSC, 0x10, 0x20, r}, {emu.NTSC, 0x10, 0x40, g}, {emu.NTSC, 0x10, 0x80, b},
		{emu.PAL, 0x10, 0x20, g}, {emu.PAL, 0x10, 0x40, r},
	} {
		if got := backdrop(tc.region, tc.colour, tc.mask); strongest(got) != tc.want {
			t.Errorf("%s colour $%02X under mask $%02X is %v", tc.region, tc.colour, tc.mask, channels(got))
		}
	}
	if got := channels(backdrop(emu.NTSC, red, maskGreyscale)); got != [...]uint8{171, 171, 171} {
		t.Errorf("greyscale red is %v", got)
	}
	if backdrop(emu.NTSC, black, 0) != emu.RGB(0, 0, 0) || backdrop(emu.NTSC, white, 0) != emu.RGB(255, 255, 255) {
		t.Error("black and white are not")
	}
}

func TestNoSpriteLimit(t *testing.T) {
	row := func(step uint8) (sprites [][spriteSize]uint8) {
		for i := range uint8(spritesPerLine) {
			sprites = append(sprites, [spriteSize]uint8{1, 1, 0, i * step})
		}
		return append(sprites, [spriteSize]uint8{1, 1, 1, 74}, [spriteSize]uint8{1, 1, 1 | attributeBehind, 156})
	}
	for _, tc := range []struct {
		name    string
		limited bool
		step    uint8
		want    map[int]uint8
	}{
		{"limited", true, 10, map[int]uint8{77: red, 78: black, 159: black}},
		{"unlimited", false, 10, map[int]uint8{77: red, 78: green, 81: green, 82: black, 159: green, 160: white}},
		{"a pile of eight is a mask", false, 0, map[int]uint8{0: red, 78: black, 159: black}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			bothPaths(t, func(t *testing.T, stepped bool) {
				t.Helper()
				r := scene(stepped, showAll, []uint16{20}, row(tc.step)...)
				r.SetSpriteLimit(tc.limited)
				r.runThrough(3, 79) // which splits that line inside the ninth sprite
				r.runThrough(Height, 0)
				r.wantPixels(t, 3, tc.want)
				r.wantPixels(t, 6, tc.want)
				r.wantPixels(t, 10, map[int]uint8{78: black})
			})
		})
	}
}
