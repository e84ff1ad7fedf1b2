package snesapu

import "encoding/binary"

// A block of BRR is a header and sixteen nibbles, which are decoded four at a time.
const (
	groupSamples = 4
	groupBytes   = 2
	blockGroups  = 4
	blockSamples = blockGroups * groupSamples
	blockBytes   = 1 + blockGroups*groupBytes

	filterHistory = 2 // samples

	headerEnd  = 1 << 0
	headerLoop = 1 << 1
)

// endsInSilence reports whether a block cuts its voice, which it does on sight.
func endsInSilence(header uint8) bool { return header&(headerEnd|headerLoop) == headerEnd }

// brrFilters predict a sample from the last, in 64ths, and the one before, in 16ths.
var brrFilters = [4]struct{ old, older int32 }{{0, 0}, {60, 0}, {122, -15}, {115, -13}}

// brrSteps is the value of each nibble under each shift. The three shifts that
// are too large keep only the sign.
var brrSteps = func() (steps [16][16]int16) {
	for shift := range steps {
		for nibble := range steps[shift] {
			signed := int32(int8(nibble<<4) >> 4)
			if shift > 12 {
				steps[shift][nibble] = int16(signed >> 3 << 11)
			} else {
				steps[shift][nibble] = int16(signed << shift >> 1)
			}
		}
	}
	return steps
}()

// decodeBRR continues samples, whose first two are the filter's history, with
// two 15-bit samples for each byte of data.
func decodeBRR(samples []int16, header uint8, data []uint8) {
	steps, filter := &brrSteps[header>>4], brrFilters[header>>2&3]
	older, old := int32(samples[0]), int32(samples[1])
	for i, nibbles := range data {
		first := clipBRR(int32(steps[nibbles>>4]) + older*filter.older>>4 + old*filter.old>>6)
		second := clipBRR(int32(steps[nibbles&15]) + old*filter.older>>4 + first*filter.old>>6)
		*(*[2]int16)(samples[filterHistory+2*i:]) = [2]int16{int16(first), int16(second)}
		older, old = first, second
	}
}

// clipBRR saturates to 16 bits and then loses the top one.
func clipBRR(sample int32) int32 {
	if uint32(sample+0x4000) < 0x8000 {
		return sample
	}
	return saturate(sample) << 17 >> 17
}

// blockCache remembers how each block of RAM last decoded, since instruments play
// the same blocks again and again. An entry holds all that its samples depend on,
// so nothing has to invalidate it, and the zero entry is true.
type blockCache [0x10000/blockBytes + 1]struct {
	data    uint64
	history [filterHistory]int16
	header  uint8
	samples [blockSamples]int16
}

// decode is decodeBRR for a whole block, which must not wrap round RAM's end.
func (c *blockCache) decode(samples *[filterHistory + blockSamples]int16, ram *memory, block uint16) {
	entry, bytes := &c[block/blockBytes], (*[blockBytes]uint8)(ram[block:])
	data, history, decoded := binary.LittleEndian.Uint64(bytes[1:]), [filterHistory]int16(samples[:]), (*[blockSamples]int16)(samples[filterHistory:])
	if entry.data == data && entry.history == history && entry.header == bytes[0] {
		remembered := entry.samples
		*decoded = remembered
		return
	}
	decodeBRR(samples[:], bytes[0], bytes[1:])
	entry.data, entry.history, entry.header, entry.samples = data, history, bytes[0], *decoded
}
