package cart

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/snes/snestest"
)

const mib = 1 << 20

// enlarged is a small game that a hack has filled up to a size. Each further 32 KiB begins with its number.
func enlarged(t *testing.T, board snestest.Board, size int) []byte {
	t.Helper()
	board.Size = 64 << 10
	rom := slices.Concat(board.ROM(t, "STP"), bytes.Repeat([]byte{0x11}, size-board.Size))
	for at := board.Size; at < size; at += bankSize {
		rom[at] = byte(at / bankSize)
	}
	return rom
}

func TestLayoutsOfLargeGames(t *testing.T) {
	twoHeaders := func(rom []byte) []byte {
		copy(rom[4*mib:], rom[:64<<10])
		rom[4*mib+0x7FDE]++
		return rom
	}
	slotted := enlarged(t, snestest.Board{}, 3*mib)
	copy(slotted[0x7FB2:], "ZDBJ")
	slotted[0x7FDA] = makerExtended
	for name, tc := range map[string]struct {
		rom   []byte
		banks map[uint32]byte
	}{
		"HiROM with two headers": {twoHeaders(enlarged(t, snestest.Board{MapMode: 1}, 6*mib)), map[uint32]byte{0xC10000: 0x02, 0x410000: 0x82}},
		"LoROM with two headers": {twoHeaders(enlarged(t, snestest.Board{}, 6*mib)), map[uint32]byte{0x828000: 0x02, 0x028000: 0x82}},
		"LoROM in bank order":    {enlarged(t, snestest.Board{}, 8*mib), map[uint32]byte{0x028000: 0x02, 0xC18000: 0xC1}},
		"small part first":       {enlarged(t, snestest.Board{MapMode: 1}, 6*mib), map[uint32]byte{0x410000: 0x02, 0xC00000: 0x40}},
		"a slot for a pack":      {slotted, map[uint32]byte{0x208000: 0x20, 0x808000: 0x40, 0xA08000: 0x20}},
	} {
		image := parse(t, tc.rom)
		for address, want := range tc.banks {
			if got := image.ROM[Fold(image.Mapping.Offset(address), len(image.ROM))]; got != want {
				t.Errorf("%s: $%06X shows bank $%02X of the file, want $%02X", name, address, got, want)
			}
		}
	}
}

func interleave(rom []byte) (interleaved []byte) {
	for _, half := range []int{bankSize, 0} {
		for bank := range slices.Chunk(rom, 2*bankSize) {
			interleaved = append(interleaved, bank[half:][:bankSize]...)
		}
	}
	return interleaved
}

func TestInterleavedDumpsArePutInOrder(t *testing.T) {
	board, copier := snestest.Board{Size: 512 << 10, MapMode: 1}, make([]byte, copierHeaderSize)
	rom := board.Sign(game(t, board))
	large := enlarged(t, snestest.Board{}, 5*mib)
	large = slices.Concat(large[mib:], rom, rom)
	large[4*mib+0xFFD5] = 0x25
	for name, tc := range map[string]struct{ file, want []byte }{
		"bare":             {interleave(rom), rom},
		"from a copier":    {slices.Concat(copier, interleave(rom)), slices.Concat(copier, rom)},
		"small part first": {slices.Concat(copier, interleave(large[4*mib:]), interleave(large[:4*mib])), slices.Concat(copier, large)},
	} {
		if got, likely := Deinterleave(tc.file); !likely || !bytes.Equal(got, tc.want) {
			t.Errorf("%s: likely %t, %d bytes", name, likely, len(got))
		}
	}
	mislabelled := game(t, snestest.Board{Size: 512 << 10})
	mislabelled[0x7FD5] |= 1
	for name, file := range map[string][]byte{"HiROM": rom, "LoROM with a wrong map mode": mislabelled} {
		if _, likely := Deinterleave(file); likely {
			t.Errorf("%s passes for interleaved", name)
		}
	}
}

func TestALoROMGameWithACarelessHeaderKeepsItsOrder(t *testing.T) {
	board := snestest.Board{Size: 512 << 10}
	// The last letter of each title is the map mode.
	for title, signed := range map[string]bool{
		"A DEMO OF OCTOBER 1995": true, "A GAME THAT IS SO FUN!": true, "A DEMO OF OCTOBER 1991": false, "SHORT                !": false,
	} {
		rom := game(t, board)
		copy(rom[0x7FC0:], title)
		if clear(rom[0x7FDC:0x7FE0]); signed {
			rom = board.Sign(rom)
		}
		if ordered, likely := Deinterleave(slices.Concat(make([]byte, copierHeaderSize), rom)); ordered == nil || likely {
			t.Errorf("%q: could be interleaved %t, likely %t", title, ordered != nil, likely)
		}
	}
}

func TestAWholeHackIsNotCalledTruncated(t *testing.T) {
	board := snestest.Board{Size: 512 << 10}
	rom := board.Sign(game(t, board))
	rom[0x7FD7]++ // the size
	for name, hack := range map[string][]byte{
		"a few bytes changed": slices.Concat(rom[:0x9000], []byte("hook"), rom[0x9004:]),
		"much changed":        slices.Concat(rom[:0x9000], make([]byte, 200), rom[0x9000+200:], noise(5000, 1)),
	} {
		if image := parse(t, hack); len(image.ROM) < len(hack) {
			t.Errorf("%s: took %d bytes for the ROM", name, len(image.ROM))
		}
	}
}

func TestWhatCannotRunIsNamed(t *testing.T) {
	pack := game(t, snestest.Board{Size: 128 << 10})
	copy(pack[0x7FD0:], "\xFF\x00\x00\x00\x00\x00\x80\x50\x20\x10\x33\x02")
	if caveat := Describe(pack).Caveat; !strings.Contains(caveat, "Satellaview") {
		t.Errorf("a memory pack has the caveat %q", caveat)
	}
	for want, file := range map[string][]byte{
		"Sufami Turbo": append([]byte("BANDAI SFC-ADX"), make([]byte, bankSize)...),
		"S-DD1":        enlarged(t, snestest.Board{MapMode: 2, Chipset: 0x45}, 12*mib),
	} {
		if _, err := Parse(file, emu.Board{}); !Detect(file) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryCountryHasItsRegion(t *testing.T) {
	// Japan, the USA, Europe to Indonesia, Korea, everywhere, Canada, Brazil, Australia and Scandinavia.
	for country, want := range "NNPPPPPPPPPPPNNNNPPN" {
		var h header
		if h[fieldCountry] = byte(country); (h.region() == emu.PAL) != (want == 'P') {
			t.Errorf("country $%02X is %s", country, h.region())
		}
	}
}
