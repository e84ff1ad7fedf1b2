package snesppu

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

// write is one access, at a line and a clock within it.
type write struct {
	line, h    int
	reg, value uint8
}

// runFrame runs to the next vertical blank, making the writes on the way.
func runFrame(p *PPU, shown bool, writes ...write) {
	p.SetDrawing(shown)
	for p.Line().VBlank {
		p.NextLine()
	}
	for line := p.Line(); !line.VBlank; line = p.NextLine() {
		for ; len(writes) > 0 && writes[0].line == line.Number; writes = writes[1:] {
			p.Write(writes[0].reg, writes[0].value, writes[0].h)
		}
	}
}

// scramble fills the memories and registers with a random scene in a mode. Much
// of VRAM is left empty, so that every layer shows somewhere.
func scramble(p *PPU, seed uint64, mode uint8) {
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range p.VRAM.Words {
		p.VRAM.Words[i] = uint16(random.Uint32())
		if i&0x40 != 0 {
			p.VRAM.Words[i] &= uint16(random.Uint32() & random.Uint32() & random.Uint32())
		}
	}
	if seed%5 == 0 { // whole rows of one tile, which is empty
		clear(p.VRAM.Words[:0x4000])
	}
	for i := range p.CGRAM {
		p.CGRAM[i] = uint16(random.Uint32()) & 0x7FFF
	}
	for i := range p.OAM {
		p.OAM[i] = uint8(random.Uint32())
	}
	p.Restored()
	p.Write(regINIDISP, inidispForcedBlank, 0)
	for reg := uint8(regOBSEL); reg <= regSETINI; reg++ {
		for range 2 {
			p.Write(reg, randomValue(random, reg), 0)
		}
	}
	p.Write(regBGMODE, p.Registers.BGMODE&^7|mode, 0)
	p.Write(regINIDISP, 15, 0)
}

// randomValue makes the settings that hide the rest of a scene rarer.
func randomValue(random *rand.Rand, reg uint8) uint8 {
	value, other := uint8(random.Uint32()), uint8(random.Uint32())
	switch reg {
	case regINIDISP:
		return value&^inidispForcedBlank | value&other&uint8(random.Uint32())
	case regTM:
		return value | other
	case regMOSAIC, regSETINI, regCGWSEL, regTMW:
		return value & other
	}
	return value
}

// randomWrites come at any moment of the picture, to any register.
func randomWrites(seed uint64) (writes []write) {
	random := rand.New(rand.NewPCG(seed, 2))
	for line := range overscanHeight {
		for h := random.IntN(2 * lineClocks); h < lineClocks; h += random.IntN(lineClocks) {
			reg := uint8(random.IntN(regSETINI + 1))
			writes = append(writes, write{line, h, reg, randomValue(random, reg)})
			if reg == regINIDISP && line%4 != 0 {
				writes = append(writes, write{line, min(h+random.IntN(200), lineClocks-1), reg, 15})
				h = writes[len(writes)-1].h
			}
		}
	}
	return writes
}

func snapshot(p *PPU) []byte { return emu.NewState(p, p.Sections()...).Save(nil) }

func differingPixel(got, want emu.Picture) error {
	if got.Width != want.Width || got.Height != want.Height {
		return fmt.Errorf("the picture is %dx%d, want %dx%d", got.Width, got.Height, want.Width, want.Height)
	}
	for i, pixel := range got.Pixels {
		if pixel != want.Pixels[i] {
			return fmt.Errorf("pixel %d,%d is %08X, want %08X", i%got.Width, i/got.Width, pixel, want.Pixels[i])
		}
	}
	return nil
}

func TestSpansDrawWhatDotsDoAndHiddenFramesEndTheSame(t *testing.T) {
	fast, stepped, hidden := New(emu.NTSC, false), New(emu.NTSC, true), New(emu.NTSC, false)
	for seed := range emutest.Seeds(t, 32) {
		var writes []write
		if seed/8%2 == 1 {
			writes = randomWrites(seed)
		}
		for _, p := range []*PPU{fast, stepped, hidden} {
			scramble(p, seed, uint8(seed%8))
			runFrame(p, p != hidden, writes...)
		}
		if err := differingPixel(fast.Picture(), stepped.Picture()); err != nil {
			t.Fatalf("seed %d: %v; registers %+v", seed, err, fast.Registers)
		}
		if want := snapshot(stepped); !bytes.Equal(snapshot(fast), want) || !bytes.Equal(snapshot(hidden), want) {
			t.Fatalf("seed %d: stepped, fast and hidden frames end differently", seed)
		}
	}
}

// bsnesSums are of the pictures that bsnes-mercury's accuracy core draws when a
// cartridge loads the scrambled scene of each seed. The missing seeds have mode
// 6's offsets, or mosaic with hi-res, offsets or direct colour, where it departs
// from the documents.
var bsnesSums = map[uint64]uint32{
	0: 0xFD05F578, 1: 0xDCBF8301, 2: 0x04E687A1, 3: 0x8627DBBD, 4: 0x2BCFC8D4, 5: 0x3C73B323,
	6: 0x9824FB71, 7: 0xF1A1D988, 8: 0xACD32698, 9: 0x892528B2, 10: 0x8C5A4A7E, 11: 0x20517DC6,
	13: 0x3569DFB1, 15: 0xC188353A, 16: 0xECFC7B1C, 17: 0x2461B8F3, 18: 0x61A5B83A, 19: 0x1E57DB18,
	20: 0x1CAE6B9C, 21: 0x3C73B323, 22: 0x8C844ADA, 23: 0x5D0CF7DD, 24: 0xB3255ACA, 25: 0x6B872E2C,
	26: 0xF1A1D988, 27: 0x1ADDF32E, 28: 0x9773F092, 31: 0xC2DD46DF, 32: 0x12720AB3, 33: 0x04479173,
	34: 0x57A084FC, 35: 0xC2723E9E, 36: 0xF23AB778, 39: 0x7B7A8578, 40: 0xDF7B4796, 41: 0x3AA79FB1,
	42: 0x9F3F2573, 43: 0x64666AE5, 44: 0xC6912124, 47: 0x8C5A4A7E, 48: 0x34B6BDD9, 49: 0x7A12280A,
	50: 0x0523D027, 51: 0x86D0A7B7, 52: 0xA847BF5A, 53: 0x7643BB72, 55: 0x4488FF1E, 56: 0x97F3224B,
	57: 0x4CE5E0F9, 59: 0x2CD51FA6, 60: 0x705A2A47, 61: 0x0CE2AA44, 62: 0x2164F4C0, 63: 0x3720009A,
	64: 0x34C13DDC, 65: 0x5570C9C0, 66: 0x5EBEE809, 68: 0x8B3765ED, 69: 0x7A74996A, 70: 0x5E0F0BEF,
	71: 0xD9EA3AA4, 72: 0x2883227F, 73: 0xBE2F644D, 74: 0xBA9ADF17, 75: 0xF2DE95DF, 79: 0x8D1BC10E,
	80: 0x487D4325, 81: 0x4064515F, 82: 0xF21E35E0, 84: 0x3DB8B082, 85: 0x3FF8D79B, 87: 0xF4DD54A7,
	88: 0x9F3C0BE6, 89: 0xF1A1D988, 90: 0xDF3CA083, 91: 0x9BD2AE62, 92: 0x15B6D742, 95: 0x21281C95,
}

func TestScenesHaveTheColorsThatBsnesDraws(t *testing.T) {
	for seed, want := range bsnesSums {
		p := New(emu.NTSC, false)
		scramble(p, seed, uint8(seed%8))
		for range 4 {
			runFrame(p, true)
		}
		if got := colorSum(p.Picture()); got != want {
			t.Errorf("seed %d: the sum is $%08X, want $%08X", seed, got, want)
		}
	}
}

// colorSum is a checksum of the five bits a channel that the console makes.
func colorSum(picture emu.Picture) uint32 {
	colors := slices.Clone(picture.Bytes())
	for i := range colors {
		colors[i] >>= 3
	}
	return crc32.ChecksumIEEE(colors)
}

func TestFramesAllocateNothing(t *testing.T) {
	p, writes := New(emu.NTSC, false), randomWrites(1)
	scramble(p, 1, 1)
	if n := testing.AllocsPerRun(4, func() { runFrame(p, true, writes...) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

// busyScene has every layer on the main screen, blended with one on the sub screen.
func busyScene(mode uint8) *PPU {
	p := New(emu.NTSC, false)
	scramble(p, 1, mode)
	for reg, value := range map[uint8]uint8{
		regOBSEL: 0, regMOSAIC: 0, regSETINI: 0, regTM: 0x1D, regTS: 0x02, regTMW: 0, regTSW: 0,
		regCGWSEL: cgwselSubScreen, regCGADSUB: 0x61,
	} {
		p.Write(reg, value, 0)
	}
	return p
}

func BenchmarkFrame(b *testing.B) {
	for mode := range uint8(9) {
		name, shown := fmt.Sprint("mode", mode), mode < 8
		if !shown {
			name = "hidden"
		}
		b.Run(name, func(b *testing.B) {
			p := busyScene(mode % 8)
			for b.Loop() {
				p.index.stale = true
				runFrame(p, shown)
			}
		})
	}
}
