package fds

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

// blocksOf is a side's blocks, with one file that holds data.
func blocksOf(side int, data ...byte) [][]byte {
	info := make([]byte, diskInfoSize)
	copy(info, sideMagic+"\x00TWO \x00")
	info[diskIDOffset+6], info[diskIDOffset+7] = byte(side%2), byte(side/2)
	header := append([]byte("\x03\x00\x00FILENAME\x00\x60"), byte(len(data)), byte(len(data)>>8), 0)
	return [][]byte{info, {blockFileCount, 1}, header, append([]byte{blockFileData}, data...)}
}

func padded(size int, blocks [][]byte, trailer ...byte) []byte {
	joined := append(bytes.Join(blocks, trailer), trailer...)
	return append(joined, make([]byte, size-len(joined))...)
}

func sidesOf(count int) (sides []byte) {
	for side := range count {
		sides = append(sides, padded(SideSize, blocksOf(side, 0xA0, byte(side), 0xA2))...)
	}
	return sides
}

func headerFor(sides byte) []byte { return []byte{0: 0x46, 0x44, 0x53, 0x1A, sides, headerSize - 1: 0} }

func TestEveryFormOfAnImageGivesTheSameSides(t *testing.T) {
	want := sidesOf(2)
	for name, file := range map[string][]byte{
		"bare":                    want,
		"with a header":           slices.Concat(headerFor(2), want),
		"header counts too few":   slices.Concat(headerFor(1), want),
		"header counts too many":  slices.Concat(headerFor(4), want),
		"padded":                  slices.Concat(headerFor(2), want, make([]byte, 70_000)),
		"with a note at its end":  slices.Concat(want, []byte("dumped by somebody")),
		"without its final zeros": bytes.TrimRight(want, "\x00"),
		"with CRCs, as a .qd": slices.Concat(
			padded(qdSideSize, blocksOf(0, 0xA0, 0, 0xA2), 0x12, 0x34), padded(qdSideSize, blocksOf(1, 0xA0, 1, 0xA2), 0x56, 0x78)),
	} {
		if got, err := Parse(file); err != nil || !bytes.Equal(got, want) || !Detect(file) {
			t.Errorf("%s: %d bytes, %v", name, len(got), err)
		}
	}
}

func TestABlankSideThatTheHeaderCountsIsKept(t *testing.T) {
	if got, err := Parse(slices.Concat(headerFor(2), sidesOf(1), make([]byte, SideSize))); err != nil || len(got) != 2*SideSize {
		t.Errorf("%d bytes, %v", len(got), err)
	}
}

func TestBadImagesAreRefusedWithTheCause(t *testing.T) {
	for want, file := range map[string][]byte{
		"does not begin with":        slices.Concat(headerFor(1), make([]byte, SideSize)),
		"is damaged":                 []byte(headerMagic),
		"ends inside disk 1, side B": sidesOf(2)[:SideSize+76],
		"more than 8 sides":          sidesOf(9),
	} {
		if _, err := Parse(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBIOSIsKnownByWhatItDoes(t *testing.T) {
	bios := make([]byte, BIOSSize)
	copy(bios[0x100:], "\x8D\x25\x40")
	copy(bios[BIOSSize-4:], "\x00\xE1")
	inCartridge := slices.Concat([]byte("NES\x1A\x02\x01"), make([]byte, 10+24<<10), bios, make([]byte, 8<<10))
	for name, file := range map[string][]byte{"plain": bios, "in an iNES file": inCartridge} {
		if !bytes.Equal(ParseBIOS(file), bios) {
			t.Errorf("%s: not found", name)
		}
	}
	for name, file := range map[string][]byte{
		"a blank save":        bytes.Repeat([]byte{0xFF}, BIOSSize),
		"a cartridge's ROM":   bytes.ReplaceAll(bios, []byte{0x25, 0x40}, []byte{0x00, 0x20}),
		"it starts elsewhere": bytes.ReplaceAll(bios, []byte{0xE1}, []byte{0x80}),
		"cut short":           bios[1:],
		"a cut iNES file":     inCartridge[:100],
	} {
		if ParseBIOS(file) != nil {
			t.Errorf("%s is taken for a BIOS", name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(bytes.Join(blocksOf(0, 1, 2, 3), nil), uint32(0))
	f.Add(slices.Concat(headerFor(2), bytes.Join(blocksOf(0, 1), []byte{0, 0})), uint32(qdSideSize+headerSize))
	f.Add([]byte("NES\x1A\x01"), uint32(20_000))
	f.Fuzz(func(t *testing.T, file []byte, size uint32) {
		file = append(file, make([]byte, max(int(size%200_000)-len(file), 0))...)
		if bios := ParseBIOS(file); bios != nil && len(bios) != BIOSSize {
			t.Fatalf("a BIOS of %d bytes", len(bios))
		}
		sides, err := Parse(file)
		if err != nil {
			return
		}
		if len(sides) == 0 || len(sides)%SideSize != 0 {
			t.Fatalf("%d bytes of sides", len(sides))
		}
		d := NewDrive(sides)
		d.Write(RegControl, controlScan|controlRead|controlTransfer)
		d.Run(cyclesPerByte * 2 * SideSize)
	})
}
