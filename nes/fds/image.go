// Package fds is the Famicom Disk System's disks and drive: the image file, the
// BIOS file, the transfer of bytes, and the changing of sides. The RAM adapter
// that joins them to the console is a board in package cart.
package fds

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"twoup/emu"
)

const (
	// SideSize is one side of a disk in an image: its blocks without their gaps
	// and CRCs, and then zeros.
	SideSize = 65500
	// MaxSides is twice what the longest game has.
	MaxSides = 8

	headerMagic = "FDS\x1A"
	headerSize  = 16
	sideMagic   = "\x01*NINTENDO-HVC*"

	// A .qd file, as Nintendo's own emulators use, has a CRC after each block.
	qdSideSize = 65536
	crcSize    = 2
)

// The first byte of each block. A side is disk info, a file count, and then a
// header and data for each file.
const (
	blockDiskInfo = 1 + iota
	blockFileCount
	blockFileHeader
	blockFileData
)

const (
	diskInfoSize   = 56
	fileCountSize  = 2
	fileHeaderSize = 16

	// The disk ID is the bytes of the disk info that a game compares.
	diskIDOffset, diskIDSize = 15, 10
)

// Detect reports whether a file is a disk image, with a header or without.
func Detect(file []byte) bool {
	return bytes.HasPrefix(file, []byte(headerMagic)) || bytes.HasPrefix(file, []byte(sideMagic))
}

// Parse gives an image's sides one after another, each of SideSize, in memory of
// their own. It goes by the sides that are there, since headers often miscount.
func Parse(file []byte) ([]byte, error) {
	promised := 0
	if bytes.HasPrefix(file, []byte(headerMagic)) && len(file) >= headerSize {
		promised, file = int(file[len(headerMagic)]), file[headerSize:]
	}
	if !bytes.HasPrefix(file, []byte(sideMagic)) {
		return nil, errors.New("the disk image is damaged: it does not begin with a Famicom disk")
	}
	stride, trailer := SideSize, 0
	if len(file)%qdSideSize == 0 && file[diskInfoSize+crcSize] == blockFileCount && file[diskInfoSize+2*crcSize+fileCountSize] == blockFileHeader {
		stride, trailer = qdSideSize, crcSize
	}
	var sides []byte
	for stored := range slices.Chunk(file, stride) {
		number := len(sides) / SideSize
		// Past the sides that a header counts lies padding, or another program's note.
		// A blank side that the header does count is kept: a game may save to it.
		if !bytes.HasPrefix(stored, []byte(sideMagic)) && (number >= promised || len(stored) < stride) {
			break
		}
		if number == MaxSides {
			return nil, fmt.Errorf("the disk image has more than %d sides, which no game does", MaxSides)
		}
		side, whole := unpackSide(stored, trailer)
		if !whole && len(stored) < stride {
			return nil, fmt.Errorf("the disk image is truncated: it ends inside %s", emu.DiskSideName(number+1))
		}
		sides = append(sides, side...)
	}
	return sides, nil
}

// unpackSide drops the trailer after each block, and pads the side. whole says
// that every file which the side counts is there.
func unpackSide(stored []byte, trailer int) (side []byte, whole bool) {
	side = make([]byte, SideSize)
	used, blocks := 0, 0
	for len(stored) > 0 && used < SideSize {
		side[used] = stored[0]
		size := blockSize(side, used)
		if size > len(stored) || used+size == SideSize {
			break
		}
		used += copy(side[used:], stored[:size])
		stored = stored[min(size+trailer, len(stored)):]
		blocks++
	}
	copy(side[used:], stored)
	return side, blocks >= 2+2*int(side[diskInfoSize+1])
}

// blockSize is the length of the block at an offset of a side. Some unlicensed
// disks have blocks of no known kind, which are taken to fill the side.
func blockSize(side []byte, offset int) int {
	size := len(side)
	switch side[offset] {
	case blockDiskInfo:
		size = diskInfoSize
	case blockFileCount:
		size = fileCountSize
	case blockFileHeader:
		size = fileHeaderSize
	case blockFileData:
		if offset >= fileHeaderSize { // the header ends with the file's size and one more byte
			size = 1 + (int(side[offset-3]) | int(side[offset-2])<<8)
		}
	}
	return min(size, len(side)-offset)
}

// SameGame reports whether two results of Parse have as many sides, and the same
// disk ID on the first.
func SameGame(a, b []byte) bool {
	return len(a) == len(b) && bytes.Equal(a[diskIDOffset:][:diskIDSize], b[diskIDOffset:][:diskIDSize])
}
