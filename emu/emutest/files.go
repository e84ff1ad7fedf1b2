package emutest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// Zip makes an archive of files, by their names.
func Zip(files map[string][]byte) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, contents := range files {
		entry, _ := archive.Create(name) // writing to memory cannot fail
		_, _ = entry.Write(contents)
	}
	archive.Close()
	return file.Bytes()
}

// IPSSetting makes a patch that sets one byte.
func IPSSetting(offset int, value byte) []byte {
	return slices.Concat([]byte("PATCH"), []byte{byte(offset >> 16), byte(offset >> 8), byte(offset), 0, 1, value}, []byte("EOF"))
}

// UPSFlipping makes a patch that flips the low bit of one byte.
func UPSFlipping(source []byte, offset int) (patch, target []byte) {
	target = slices.Clone(source)
	target[offset] ^= 1
	patch = []byte("UPS1")
	for _, n := range []int{len(source), len(target), offset} {
		for ; n > 0x7F; n = n>>7 - 1 {
			patch = append(patch, byte(n&0x7F))
		}
		patch = append(patch, byte(n)|0x80)
	}
	patch = binary.LittleEndian.AppendUint32(append(patch, 1, 0), crc32.ChecksumIEEE(source))
	patch = binary.LittleEndian.AppendUint32(patch, crc32.ChecksumIEEE(target))
	return binary.LittleEndian.AppendUint32(patch, crc32.ChecksumIEEE(patch)), target
}

// Blank gives size bytes that have a CRC-32, and are zeros but for the last four.
func Blank(size int, sum uint32) []byte {
	// Running the CRC backwards over four zeros gives the sum that they must
	// follow. The four bytes instead supply what the real sum lacks of that.
	state := ^sum
	for range 32 {
		if state>>31 != 0 {
			state = (state^crc32.IEEE)<<1 | 1
		} else {
			state <<= 1
		}
	}
	zeros := make([]byte, size-4, size)
	return binary.LittleEndian.AppendUint32(zeros, ^state^crc32.ChecksumIEEE(zeros))
}
