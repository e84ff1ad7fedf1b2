package romfile

import (
	"bytes"
	"errors"
	"hash/crc32"
	"iter"
	"slices"

	"twoup/emu/patch"
)

const (
	inesMagic      = "NES\x1A"
	inesHeaderSize = 16
)

// Offsets in an iNES header, and the bits of flags7 that mark NES 2.0.
const (
	flags6 = 6
	flags7 = 7 // where old tools began to sign their names
	tail   = 8

	formatBits, nes2Format = 0x0C, 0x08
)

type inesHeader [inesHeaderSize]byte

func (h inesHeader) isNES2() bool { return h[flags7]&formatBits == nes2Format }

// isSigned reports whether a name such as "DiskDude!" fills the header's end.
func (h inesHeader) isSigned() bool {
	return !h.isNES2() && (h[flags7]&formatBits != 0 || [4]byte(h[12:]) != [4]byte{})
}

// withEnd replaces the bytes from flags7 on.
func (h inesHeader) withEnd(end string) inesHeader {
	clear(h[flags7:])
	copy(h[flags7:], end)
	return h
}

// plain is the header as iNES, with nothing but its sizes, mapper and flags.
func (h inesHeader) plain() inesHeader {
	if h.isSigned() {
		return h.withEnd("")
	}
	return h.withEnd(string([]byte{h[flags7] &^ formatBits}))
}

func patchNES(own inesHeader, contents []byte, p patch.Patch) (Patched, error) {
	// An IPS patch applies under any header, and so gets the first. That header never has
	// a signature such as "DiskDude!", which would void the mapper that the patch sets.
	plain, signed := own.plain(), own.plain().withEnd(signatures[0])
	headers := [][]byte{own[:], plain[:], signed[:], nil}
	if own.isSigned() {
		headers[0], headers[1] = headers[1], headers[0]
	}
	result, err := patchUnder(headers, contents, p)
	if errors.Is(err, patch.ErrOtherSource) {
		if header, found := authorsHeader(own, contents, p); found {
			result, err = patchUnder([][]byte{header[:]}, contents, p)
		}
	}
	if err != nil {
		return Patched{}, err
	}
	if len(result.Source) == len(contents) { // the author had no header
		if result.Source = slices.Concat(own[:], contents); !bytes.HasPrefix(result.Image, []byte(inesMagic)) {
			result.Image = slices.Concat(own[:], result.Image)
		}
	}
	// An IPS patch that was made for iNES and rewrites flags7 leaves NES 2.0's
	// fields behind, which would then pass for a signature.
	if len(result.Image) >= inesHeaderSize {
		if now := inesHeader(result.Image); own.isNES2() && !now.isNES2() && bytes.Equal(now[tail:], own[tail:]) {
			clear(result.Image[tail:inesHeaderSize])
		}
	}
	return result, nil
}

// signatures are what tools wrote from flags7 on, the commonest first.
var signatures = [...]string{"DiskDude!", "demiforce", "\x00\x00\x00Ni0330", "\x00\x00\x00\x00\x00Ni03", "aster    ", "\x00\x00\x00\x00\x00\x00\x00\x00\xFF"}

// authorsHeader searches for the header under which the contents are a patch's source.
func authorsHeader(own inesHeader, contents []byte, p patch.Patch) (header inesHeader, found bool) {
	checked, ok := p.(patch.Checked)
	if !ok {
		return searchByApplying(own, contents, p)
	}
	size, sum := checked.Source()
	if size < inesHeaderSize || size-inesHeaderSize > len(contents) {
		return header, false
	}
	want := crcBefore(sum, contents[:size-inesHeaderSize])
	for _, candidates := range []iter.Seq[inesHeader]{inesHeaders(own), nes2Headers(own)} {
		for header = range candidates {
			if crc32.ChecksumIEEE(header[:]) == want {
				return header, true
			}
		}
	}
	return header, false
}

// searchByApplying is for a patch that checks only its result. Each try costs as
// much as the ROM is long, so only the mirroring and battery bits are varied.
func searchByApplying(own inesHeader, contents []byte, p patch.Patch) (header inesHeader, found bool) {
	for _, header = range []inesHeader{own.plain(), own.withEnd(signatures[0])} {
		for bits := range byte(4) {
			header[flags6] = own[flags6] ^ bits
			if _, err := p.Apply(slices.Concat(header[:], contents), MaxSize); err == nil {
				return header, true
			}
		}
	}
	return header, false
}

// inesHeaders yields the old headers that a dump of these sizes may have had, right or wrong.
func inesHeaders(own inesHeader) iter.Seq[inesHeader] {
	ends := signatures[:]
	for high := range byte(16) {
		for _, rest := range [...]string{"", "\x01", "\x00\x01", "\x01\x01", "\x00\x00\x02"} {
			ends = append(ends, string([]byte{high << 4})+rest)
		}
		ends = append(ends, string([]byte{high << 4})+signatures[2][1:])
	}
	return func(yield func(inesHeader) bool) {
		for _, end := range ends {
			for flags := range 256 {
				header := own.withEnd(end)
				if header[flags6] = byte(flags); !yield(header) {
					return
				}
			}
		}
	}
}

// nes2Headers yields the NES 2.0 headers of real cartridges with this mapper. They
// are some 400,000, so that a wrong ROM passes for the source once in 10,000 times.
func nes2Headers(own inesHeader) iter.Seq[inesHeader] {
	fields := []struct {
		at     int
		values string
	}{
		{flags6, "\x00\x01\x02\x03\x08\x0A"},
		{8, "\x00\x10\x20\x30\x40\x50\x60\x70"},                  // submapper
		{10, "\x00\x05\x06\x07\x09\x10\x20\x40\x50\x70\x77\x90"}, // PRG RAM
		{11, "\x00\x07\x08\x09"},                                 // CHR RAM
		{12, "\x00\x01\x02\x03"},                                 // region
	}
	base := own.plain()
	base[flags6], base[flags7] = base[flags6]&0xF0, base[flags7]|nes2Format
	var fill func(header inesHeader, field int, yield func(inesHeader) bool) bool
	fill = func(header inesHeader, field int, yield func(inesHeader) bool) bool {
		if field == len(fields) {
			const lastDevice = 0x2A
			for device := range byte(lastDevice + 1) {
				if header[15] = device; !yield(header) {
					return false
				}
			}
			return true
		}
		for _, value := range []byte(fields[field].values) {
			next := header
			if next[fields[field].at] |= value; !fill(next, field+1, yield) {
				return false
			}
		}
		return true
	}
	return func(yield func(inesHeader) bool) { fill(base, 0, yield) }
}

// crcBefore runs CRC-32 backwards: it gives the sum of what must come before
// data for the whole to have this sum.
func crcBefore(sum uint32, data []byte) uint32 {
	// Each of the table's entries has another top byte, which tells the entry that a step used.
	var byTop [256]byte
	for index, entry := range crc32.IEEETable {
		byTop[entry>>24] = byte(index)
	}
	state := ^sum
	for _, b := range slices.Backward(data) {
		index := byTop[state>>24]
		state = (state^crc32.IEEETable[index])<<8 | uint32(index^b)
	}
	return ^state
}
