package cart

import (
	"crypto/sha256"
	"math/rand/v2"
	"strings"
	"testing"

	"twoup/emu"
)

// fileWith is a header, given from byte 4 on, and then size bytes.
func fileWith(header string, size int) []byte {
	file := make([]byte, headerSize+size)
	copy(file, inesMagic+header)
	return file
}

func TestHeaders(t *testing.T) {
	for name, tc := range map[string]struct {
		header string
		want   Header
	}{
		"iNES": {"\x02\x01\x43", Header{Mapper: 4, Mirroring: Vertical, Battery: true, PRGRAMSize: 8 * kib, BatteryRAMSize: 8 * kib, Region: emu.NTSC}},
		"PAL by byte 9": {"\x02\x00\x08\x00\x00\x01",
			Header{Mirroring: Horizontal, FourScreen: true, PRGRAMSize: 8 * kib, CHRRAMSize: 8 * kib, Region: emu.PAL}},
		"a junk tail":              {"\x02\x01\x10DiskDude!", Header{Mapper: 1, Mirroring: Horizontal, PRGRAMSize: 8 * kib, Region: emu.NTSC}},
		"a later signature":        {"\x02\x01\x20\x40\x00\x00Ni0330", Header{Mapper: 66, Mirroring: Horizontal, PRGRAMSize: 8 * kib, Region: emu.NTSC}},
		"junk that looks like 2.0": {"\x02\x01\x10Hi there!", Header{Mapper: 1, Mirroring: Horizontal, PRGRAMSize: 8 * kib, Region: emu.NTSC}},
		"NES 2.0": {"\x02\x00\x12\x08\x50\x00\x77\x09\x03\x00\x00\x08", Header{
			NES2: true, Mapper: 1, Submapper: 5, Mirroring: Horizontal, Battery: true,
			PRGRAMSize: 16 * kib, BatteryRAMSize: 8 * kib, CHRRAMSize: 32 * kib, Region: emu.Dendy, Device: DeviceZapper,
		}},
	} {
		image, err := Parse(fileWith(tc.header, 40*kib), emu.Board{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := image.Header
		if got.prgSize, got.chrSize = 0, 0; got != tc.want {
			t.Errorf("%s:\n%+v, want\n%+v", name, got, tc.want)
		}
	}
}

func TestOddSizesAreMirroredAndPaddingIsNotHashed(t *testing.T) {
	file := fileWith("\x28\x00\x00\x08\x00\x0F", 5000) // 2^10 bytes of PRG
	file[headerSize] = 0x5A
	image, err := Parse(file, emu.Board{})
	if err != nil {
		t.Fatal(err)
	}
	if image.SHA256 != sha256.Sum256(file[headerSize:][:kib]) || len(image.prg) != 8*kib || image.prg[7*kib] != 0x5A {
		t.Errorf("%d bytes of PRG with hash %s", len(image.prg), image.SHA256)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for want, file := range map[string][]byte{
		"no iNES header":          []byte("hello"),
		"inside its header":       []byte(inesMagic),
		"promises 40976 bytes":    fileWith("\x02\x01", 32*kib),
		"promises 16912 bytes":    fileWith("\x01\x00\x04", 16*kib),
		"no program":              fileWith("", 16*kib),
		"more memory than any":    fileWith("\xFF\x00\x00\x08\x00\x0F", 16*kib),
		"mapper 4095":             fileWith("\x01\x00\xF0\xF8\x0F", 16*kib),
		"Vs. System":              fileWith("\x01\x00\x00\x01", 16*kib),
		"enhanced Famicom clones": fileWith("\x01\x00\x00\x0B\x00\x00\x00\x00\x00\x07", 16*kib),
		"UNIF":                    []byte(unifMagic),
	} {
		if _, err := Parse(file, emu.Board{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A header may ask for any memories, however unlike the real board's.
func TestEveryBoardKeepsItsVectorsMappedWithAnyMemories(t *testing.T) {
	for mapper := range models {
		random := rand.New(rand.NewPCG(uint64(mapper), 0))
		upTo := func(n int) byte { return byte(random.IntN(n)) }
		for range 16 {
			// The ROM sizes are odd multiples of powers of two, up to 56 KiB.
			header := []byte{upTo(56), upTo(56), byte(mapper<<4) | upTo(16), byte(mapper&0xF0) | 8, upTo(8)<<4 | byte(mapper>>8), 0xFF, upTo(11)<<4 | upTo(11), upTo(11)}
			if random.IntN(2) == 0 {
				header[1], header[5] = 0, 0x0F // no CHR ROM
			}
			r := plugIn(t, fileWith(string(header), 113*kib))
			r.PPU.SetDrawing(true)
			r.store(0x2001, 0x1E)
			for range 100 {
				addr := uint16(0x4020 + random.IntN(0xBFE0))
				if random.IntN(4) == 0 {
					addr = 0x5100 + addr%0x30
				}
				r.store(addr, upTo(256))
				r.load(addr)
			}
			r.PPU.RunTo(r.cycle + 400)
			if r.Pages.Read[0xFFFF/PageSize] == nil && r.Read(0xFFFF, 0x00, r.cycle) != r.Read(0xFFFF, 0xFF, r.cycle) {
				t.Fatalf("header % X: nothing is mapped at $FFFF", header)
			}
		}
	}
}
