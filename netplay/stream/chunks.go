package stream

import (
	"crypto/subtle"
	"encoding/binary"
)

// A chunk is one byte of these flags, and then a part of a picture. A whole picture
// is its frame's number, and what package pixels made of it.
const (
	firstOfPicture = 1 << iota
	lastOfPicture
)

const (
	frameNumberSize = 4
	// maxPictureSize is more than the largest picture of noise takes.
	maxPictureSize = 12 << 20
)

// addToParity XORs a chunk, after its length, into a sum that grows as needed.
func addToParity(sum, chunk []byte) []byte {
	sum = append(sum, make([]byte, max(2+len(chunk)-len(sum), 0))...)
	binary.BigEndian.PutUint16(sum, binary.BigEndian.Uint16(sum)^uint16(len(chunk)))
	subtle.XORBytes(sum[2:], sum[2:], chunk)
	return sum
}

// remainingChunk reads a sum into which all chunks but one have been added twice.
// It gives nil if the sum cannot be that.
func remainingChunk(sum []byte) []byte {
	if len(sum) < 2 {
		return nil
	}
	if size := int(binary.BigEndian.Uint16(sum)); size > 0 && size <= len(sum)-2 {
		return sum[2:][:size]
	}
	return nil
}
