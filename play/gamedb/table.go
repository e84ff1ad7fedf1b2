package gamedb

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"

	"twoup/emu"
)

// table is searched where it lies, so that it costs nothing at start-up. It is
// a tableHeader, the records in order of CRC-32, each distinct hardware, and
// each distinct line of text, all little-endian.
type table string

type tableHeader struct{ Records, Hardware uint32 }

type record struct {
	CRC32 uint32
	// Title and Tags are the offsets in the text of a name's two parts.
	Title, Tags uint32
	// Parent is the index of a record, and Hardware that of a hardware.
	Parent, Hardware uint16
}

type hardware struct {
	SNES bool
	Facts
}

var (
	headerSize   = binary.Size(tableHeader{})
	recordSize   = binary.Size(record{})
	hardwareSize = binary.Size(hardware{})
)

func decode[T any](t table, offset, size int) (value T) {
	// The table is the program's own, and a test reads all of it.
	_, _ = binary.Decode([]byte(t[offset:offset+size]), binary.LittleEndian, &value)
	return value
}

func (t table) count() int { return int(decode[tableHeader](t, 0, headerSize).Records) }

func (t table) record(i int) record { return decode[record](t, headerSize+i*recordSize, recordSize) }

// search gives the first record whose CRC-32 is at least sum.
func (t table) search(sum uint32) int {
	return sort.Search(t.count(), func(i int) bool { return t.record(i).CRC32 >= sum })
}

func (t table) entry(i int) Entry {
	header, r := decode[tableHeader](t, 0, headerSize), t.record(i)
	hardwareStart := headerSize + int(header.Records)*recordSize
	text := string(t[hardwareStart+int(header.Hardware)*hardwareSize:])
	name := func(r record) string {
		title, _, _ := strings.Cut(text[r.Title:], "\n")
		tags, _, _ := strings.Cut(text[r.Tags:], "\n")
		return title + tags
	}
	h := decode[hardware](t, hardwareStart+int(r.Hardware)*hardwareSize, hardwareSize)
	entry := Entry{Name: name(r), Parent: name(t.record(int(r.Parent))), System: emu.NES, CRC32: r.CRC32, Facts: h.Facts}
	if h.SNES {
		entry.System = emu.SNES
	}
	return entry
}

// Encode makes the table. Of entries with the same contents, such as a game and its
// final prototype, Lookup finds the first that is verified.
func Encode(entries []Entry) []byte {
	entries = slices.Clone(entries)
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.CRC32, b.CRC32), rank[a.Verified]-rank[b.Verified])
	})
	byName := map[string]int{}
	for i, entry := range entries {
		byName[string(entry.System)+entry.Name] = i
	}
	var (
		records   []record
		hardwares []hardware
		text      []byte
		offsets   = map[string]uint32{}
	)
	line := func(words string) uint32 {
		if _, ok := offsets[words]; !ok {
			offsets[words], text = uint32(len(text)), append(text, words+"\n"...)
		}
		return offsets[words]
	}
	for i, entry := range entries {
		h := hardware{entry.System == emu.SNES, entry.Facts}
		if !slices.Contains(hardwares, h) {
			hardwares = append(hardwares, h)
		}
		parent, ok := byName[string(entry.System)+entry.Parent]
		if !ok {
			parent = i
		}
		title, _, _ := strings.Cut(entry.Name, " (")
		records = append(records, record{entry.CRC32, line(title), line(entry.Name[len(title):]), uint16(parent), uint16(slices.Index(hardwares, h))})
	}
	var out []byte
	for _, part := range []any{tableHeader{uint32(len(records)), uint32(len(hardwares))}, records, hardwares, text} {
		out, _ = binary.Append(out, binary.LittleEndian, part) // all have a fixed size
	}
	return out
}
