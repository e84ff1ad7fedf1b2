package romfile

import (
	"bytes"
	"encoding/binary"
	"slices"

	"twoup/emu/patch"
)

const (
	copierHeaderSize = 512
	snesBankSize     = 32 << 10
)

// CopierHeader says whether the author of an IPS patch had one on an SNES ROM,
// which the patch does not record.
type CopierHeader uint8

// With UnknownHeader, the patch is examined.
const (
	UnknownHeader CopierHeader = iota
	WithHeader
	WithoutHeader
)

// patchSNES also serves files of no known kind. The result keeps the copier
// header that the file had, or its lack of one.
func patchSNES(image []byte, isROM func([]byte) bool, p patch.Patch, author CopierHeader) (Patched, error) {
	header, contents := splitCopierHeader(image, isROM)
	guessed := false
	if ips, ok := p.(patch.IPS); ok && author == UnknownHeader {
		author, guessed = examine(ips, contents, len(header) > 0)
	}
	headers := [][]byte{nil, header, make([]byte, copierHeaderSize), copierHeader(len(contents))}
	if author == WithHeader {
		headers[0], headers[2] = headers[2], headers[0]
	}
	result, err := patchUnder(headers, contents, p)
	if err != nil {
		return Patched{}, err
	}
	_, patched := splitCopierHeader(result.Image, isROM)
	if _, ok := p.(patch.IPS); ok { // it moves nothing, so the header is where it was
		patched = result.Image[min(len(result.Source)-len(contents), len(result.Image)):]
	}
	return Patched{Image: slices.Concat(header, patched), Source: image, Guessed: guessed}, nil
}

func splitCopierHeader(image []byte, isROM func([]byte) bool) (header, contents []byte) {
	// Padding can hide a copier's header or feign one, so the size decides only
	// for an image that says nothing itself.
	if len(image) > copierHeaderSize && (isROM(image[copierHeaderSize:]) || !isROM(image) && len(image)%1024 == copierHeaderSize) {
		return image[:copierHeaderSize], image[copierHeaderSize:]
	}
	return nil, image
}

// copierHeader is what the tools that add a header write: the size in units of 8 KiB.
func copierHeader(romSize int) []byte {
	header := make([]byte, copierHeaderSize)
	header[0], header[1] = byte(romSize>>13), byte(romSize>>21)
	return header
}

// fit is how an IPS patch meets a ROM, supposing a header of some size.
type fit struct {
	// proven says that the patch does something that makes sense only with that header.
	proven bool
	// edges counts the first and last bytes of records, and idle those that change
	// nothing. A tool that compares two files writes no such byte.
	edges, idle int
}

func fitOf(p patch.IPS, contents []byte, headerSize int) (f fit) {
	end, changes := 0, false
	length, _ := p.Walk(func(offset int, data []byte) error { // Apply reports damage
		offset -= headerSize
		end = max(end, offset+len(data))
		if offset < 0 || offset+len(data) > len(contents) || len(data) == 0 {
			changes = true
			return nil
		}
		old := contents[offset:][:len(data)]
		changes = changes || !bytes.Equal(old, data)
		f.proven = f.proven || renewsChecksum(old, data, offset)
		for _, edge := range slices.Compact([]int{0, len(data) - 1}) {
			if f.edges++; old[edge] == data[edge] {
				f.idle++
			}
		}
		return nil
	})
	growsByWholeBanks := end > len(contents) && end%snesBankSize == 0
	cutsToWholeBanks := length > 0 && (length-headerSize)%snesBankSize == 0
	const enoughToBeNoChance = 8
	isInROMAlready := !changes && f.edges >= enoughToBeNoChance
	f.proven = f.proven || growsByWholeBanks || cutsToWholeBanks || isInROMAlready
	return f
}

// renewsChecksum reports whether data replaces a header's checksum and its complement with another such pair.
func renewsChecksum(old, data []byte, offset int) bool {
	isPair := func(b []byte) bool { return binary.LittleEndian.Uint16(b)^binary.LittleEndian.Uint16(b[2:]) == 0xFFFF }
	return slices.ContainsFunc([]int{0x7FDC, 0xFFDC, 0x40FFDC}, func(field int) bool {
		at := field - offset
		return at >= 0 && at+4 <= len(data) && isPair(old[at:]) && isPair(data[at:])
	})
}

// outweighs reports whether, with f's header, every edge changes its byte as a tool's
// would, while with the other header some edges match the ROM by chance.
func (f fit) outweighs(other fit) bool {
	const enough = 3
	return f.idle == 0 && other.idle >= enough && other.idle < other.edges/3
}

// examine works out whether an IPS patch was made with a copier header. Where it
// cannot, it supposes none, and that is a guess if anything suggests one.
func examine(p patch.IPS, contents []byte, romHasHeader bool) (author CopierHeader, guessed bool) {
	without, with := fitOf(p, contents, 0), fitOf(p, contents, copierHeaderSize)
	switch {
	case with.proven && !without.proven:
		return WithHeader, false
	case without.proven && !with.proven, without.outweighs(with):
		return WithoutHeader, false
	case with.outweighs(without) && romHasHeader:
		return WithHeader, false
	}
	return WithoutHeader, romHasHeader || with.outweighs(without)
}
