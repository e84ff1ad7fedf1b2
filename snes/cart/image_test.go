package cart

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/snes/snestest"
	"twoup/snes/w65816"
)

func noise(size int, seed byte) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

// game is a ROM that is full of data, apart from the bank that it boots from.
func game(tb testing.TB, board snestest.Board) []byte {
	tb.Helper()
	rom := board.ROM(tb, "STP")
	for i, bank := range slices.Collect(slices.Chunk(rom, bankSize)) {
		if bank[0] == 0 {
			copy(bank, noise(bankSize, byte(i)))
		}
	}
	return rom
}

func parse(t *testing.T, file []byte) Image {
	t.Helper()
	image, err := Parse(file, emu.Board{})
	if err != nil {
		t.Fatal(err)
	}
	return image
}

func TestEveryFormOfAFileHasTheCleanHash(t *testing.T) {
	copier := append([]byte{0x40, 0, 0, 0, 0, 0, 0, 0, 0xAA, 0xBB, 0x04}, make([]byte, 501)...)
	fill := func(b byte, size int) []byte { return bytes.Repeat([]byte{b}, size) }
	for _, board := range []snestest.Board{{Size: 256 << 10}, {Size: 384 << 10}, {Size: 512 << 10, MapMode: 1}, {Size: 320 << 10, MapMode: 1}} {
		unsigned := game(t, board)
		signed := board.Sign(slices.Clone(unsigned))
		for name, parts := range map[string][3][]byte{
			"clean":                     {nil, signed, nil},
			"copier header":             {copier, signed, nil},
			"padding like a header":     {nil, signed, fill(0x00, 512)},
			"copier header and padding": {copier, signed, fill(0xFF, 512)},
			"odd padding":               {nil, signed, fill(0x1A, 77)},
			"junk":                      {nil, signed, []byte("downloaded from somewhere")},
			"padded with ones":          {nil, signed, fill(0xFF, 1<<20-len(signed))},
			"padded with zeros":         {nil, signed, fill(0x00, 1<<20-len(signed))},
			"no checksum, header":       {copier, unsigned, nil},
			"no checksum, padding":      {nil, unsigned, fill(0xFF, 4096)},
		} {
			if image := parse(t, slices.Concat(parts[:]...)); image.SHA256 != sha256.Sum256(parts[1]) {
				t.Errorf("%+v, %s: took %d bytes for the ROM", board, name, len(image.ROM))
			}
		}
	}
}

func TestOverdumpsAreCutToTheDeclaredSize(t *testing.T) {
	rom := game(t, snestest.Board{Size: 128 << 10})
	if image := parse(t, slices.Repeat(rom, 4)); image.SHA256 != sha256.Sum256(rom) {
		t.Errorf("took %d bytes for the ROM", len(image.ROM))
	}
}

func TestTruncatedFilesAreRefused(t *testing.T) {
	board := snestest.Board{Size: 512 << 10}
	rom := board.Sign(game(t, board))
	for _, size := range []int{32 << 10, 100_000, 256 << 10, len(rom) - 1} {
		if _, err := Parse(rom[:size], emu.Board{}); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

func TestHomebrewHeadersAreForgiven(t *testing.T) {
	for _, board := range []snestest.Board{{Size: 128 << 10}, {Size: 128 << 10, MapMode: 1}} {
		want := Mapping(board.MapMode)
		for name, spoil := range map[string]func(h *header){
			"blank title":    func(h *header) { clear(h.rawTitle()) },
			"bad checksum":   func(h *header) { h[fieldChecksum]++ },
			"stale checksum": func(h *header) { h[fieldChecksum]++; h[fieldComplement]-- },
			"wrong map mode": func(h *header) { h[fieldMapMode] ^= 1 },
			"wrong size":     func(h *header) { h[fieldROMSize] = 12; clear(h[fieldComplement:fieldReset]) },
			"all zeros":      func(h *header) { clear(h[:fieldReset]) },
			"all ones":       func(h *header) { copy(h[:], bytes.Repeat([]byte{0xFF}, fieldReset)) },
			"code":           func(h *header) { copy(h[:], noise(fieldReset, 1)) },
		} {
			rom := board.Sign(game(t, board))
			spoil((*header)(rom[want.Offset(headerAddress):]))
			if image, err := Parse(rom, emu.Board{}); err != nil || image.Mapping != want || len(image.ROM) != len(rom) {
				t.Errorf("%s, %s: %s of %d bytes, %v", want, name, image.Mapping, len(image.ROM), err)
			}
		}
	}
}

func TestOtherFilesAreNotROMs(t *testing.T) {
	const size = 128 << 10
	gradient, samples := make([]byte, size), make([]byte, 0, size)
	for i := range gradient {
		gradient[i] = byte(i / 3 % 251)
	}
	for i := range size / 2 {
		samples = binary.LittleEndian.AppendUint16(samples, uint16(i%7-3))
	}
	for name, file := range map[string][]byte{
		"empty": nil, "zeros": make([]byte, size), "ones": bytes.Repeat([]byte{0xFF}, size),
		"English": bytes.Repeat([]byte("A short text, said again. "), size), "Japanese": bytes.Repeat([]byte("これは x 文章です。"), size),
		"picture": gradient, "quiet sound": samples,
	} {
		for skip := range min(len(file), 64) + 1 {
			if Detect(file[skip:]) {
				t.Errorf("%s, from byte %d, passes for a ROM", name, skip)
			}
		}
	}
	random := noise(size+5000, 7)
	for skip := range 5000 {
		if Detect(random[skip:]) {
			t.Errorf("noise, from byte %d, passes for a ROM", skip)
		}
	}
}

func TestHeaderDescribesTheBoard(t *testing.T) {
	for _, tc := range []struct {
		board   snestest.Board
		name    string
		ram     int
		battery bool
		region  emu.Region
	}{
		{snestest.Board{Chipset: 0x02, RAMSize: 3, Country: 1}, "LoROM", 8 << 10, true, emu.NTSC},
		{snestest.Board{Chipset: 0x01, RAMSize: 1, Country: 2}, "LoROM", 2 << 10, true, emu.PAL},
		{snestest.Board{Chipset: 0x03, MapMode: 1, Size: 64 << 10, Country: 0x10}, "HiROM with DSP-1", 0, false, emu.NTSC},
		{snestest.Board{Chipset: 0x35, MapMode: 3, RAMSize: 5, Country: 0x11}, "LoROM with SA-1", 32 << 10, true, emu.PAL},
		{snestest.Board{Chipset: 0x77, RAMSize: 0xEE}, "LoROM", 0, false, emu.NTSC},
	} {
		image := parse(t, tc.board.ROM(t, "STP"))
		if image.Board() != tc.name || image.RAMSize != tc.ram || image.Battery != tc.battery || image.Region != tc.region {
			t.Errorf("%+v: %s, %s, battery %v, %s", tc.board, image.Board(), image.Wiring(), image.Battery, image.Region)
		}
	}
}

func TestTitlesMayBeInKatakana(t *testing.T) {
	rom := snestest.Board{}.ROM(t, "STP")
	copy(rom[0x7FC0:], "\xC3\xBD\xC4 2          ")
	if title := parse(t, rom).Title; title != "ﾃｽﾄ 2" {
		t.Errorf("the title is %q", title)
	}
}

func TestBoardsMapTheirMemories(t *testing.T) {
	type places = map[uint32]int
	for _, tc := range []struct {
		board    snestest.Board
		rom, ram places
	}{
		{snestest.Board{Size: 1 << 20, RAMSize: 1}, places{0x018000: 0x8000, 0xA08800: 0x0800, 0x410000: 0x8000}, places{0x700800: 0, 0xF18000: 0}},
		{snestest.Board{Size: 3 << 20, RAMSize: 7}, places{0xE08000: 0x200000, 0xF08000: 0x280000}, places{0x710000: 0x8000}},
		{snestest.Board{Size: 3 << 19, MapMode: 1, RAMSize: 5}, places{0xC10000: 0x10000, 0x018000: 0x18000, 0xD80000: 0x100000}, places{0x206000: 0, 0xB17000: 0x3000}},
		{snestest.Board{Size: 6 << 20, MapMode: 5, RAMSize: 3}, places{0xC00000: 0, 0x008000: 0x408000, 0x600000: 0x400000}, places{0x806000: 0}},
	} {
		slot := Slot{Image: parse(t, game(t, tc.board)), Map: new(w65816.Map)}
		ram := Insert(slot, nil).RAM
		for address, offset := range tc.rom {
			if page := address / w65816.PageSize; &slot.Map.Read[page][0] != &slot.ROM[offset] || slot.Map.Write[page] != nil {
				t.Errorf("%+v: $%06X is not ROM $%X", tc.board, address, offset)
			}
		}
		for address, offset := range tc.ram {
			if &slot.Map.Write[address/w65816.PageSize][0] != &ram[offset] || ram[offset] != 0xFF {
				t.Errorf("%+v: $%06X is not fresh RAM $%X", tc.board, address, offset)
			}
		}
	}
}
