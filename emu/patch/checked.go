package patch

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
)

// checked is the frame that BPS and UPS share: four bytes of magic, the sizes
// of source and target, a body, and the CRC-32 of source, target and patch.
type checked struct {
	sourceSize, targetSize int
	sourceSum, targetSum   uint32
	body                   []byte
	build                  func(body *reader, source, target []byte) (ok bool)
}

func parseChecked(file []byte, build func(*reader, []byte, []byte) bool) (Patch, error) {
	const magicSize, footerSize = 4, 12
	if len(file) < magicSize+footerSize {
		return nil, ErrDamaged
	}
	footer := file[len(file)-footerSize:]
	r := reader{rest: file[magicSize : len(file)-footerSize]}
	p := &checked{
		sourceSize: r.number(), targetSize: r.number(),
		sourceSum: binary.LittleEndian.Uint32(footer), targetSum: binary.LittleEndian.Uint32(footer[4:]),
		build: build,
	}
	if r.overrun || crc32.ChecksumIEEE(file[:len(file)-4]) != binary.LittleEndian.Uint32(footer[8:]) {
		return nil, ErrDamaged
	}
	p.body = r.rest
	return p, nil
}

func (p *checked) Source() (int, uint32) { return p.sourceSize, p.sourceSum }

func (p *checked) Apply(source []byte, limit int) ([]byte, error) {
	if !begins(source, p.sourceSize, p.sourceSum) {
		if begins(source, p.targetSize, p.targetSum) {
			return nil, ErrAlreadyPatched
		}
		return nil, fmt.Errorf("%w (one of %d bytes with CRC-32 %08X)", ErrOtherSource, p.sourceSize, p.sourceSum)
	}
	if p.targetSize > limit {
		return nil, ErrTooLarge
	}
	target, body := make([]byte, p.targetSize), &reader{rest: p.body}
	if !p.build(body, source[:p.sourceSize], target) || body.overrun || !begins(target, p.targetSize, p.targetSum) {
		return nil, ErrDamaged
	}
	return target, nil
}

func begins(data []byte, size int, sum uint32) bool {
	return len(data) >= size && crc32.ChecksumIEEE(data[:size]) == sum
}

// applyUPS reads runs: a count of bytes to leave, then bytes to XOR in, up to
// and including a zero.
func applyUPS(body *reader, source, target []byte) bool {
	copy(target, source)
	for at := int64(0); len(body.rest) > 0; {
		at += int64(body.number())
		for change := -1; change != 0; at++ {
			if change = body.bigEndian(1); at < int64(len(target)) {
				target[at] ^= byte(change)
			}
		}
	}
	return true
}

// The low two bits of a BPS action say where its bytes come from.
const (
	bpsSourceInPlace = iota
	bpsLiteral
	bpsSourceElsewhere
	bpsTargetSoFar
)

func applyBPS(body *reader, source, target []byte) bool {
	body.take(body.number()) // metadata
	var at, inSource, inTarget int
	for len(body.rest) > 0 {
		action := body.number()
		length := action>>2 + 1
		if length > len(target)-at {
			return false
		}
		out := target[at:][:length]
		switch action & 3 {
		case bpsSourceInPlace:
			copy(out, source[min(at, len(source)):])
		case bpsLiteral:
			copy(out, body.take(length))
		case bpsSourceElsewhere:
			if inSource += body.signedNumber(); inSource < 0 || inSource > len(source)-length {
				return false
			}
			inSource += copy(out, source[inSource:])
		case bpsTargetSoFar:
			if inTarget += body.signedNumber(); inTarget < 0 || inTarget >= at {
				return false
			}
			for i := range out { // a byte at a time, since it may overlap to make a run
				out[i] = target[inTarget]
				inTarget++
			}
		}
		at += length
	}
	return at == len(target)
}

func (r *reader) signedNumber() int {
	n := r.number()
	if n&1 != 0 {
		return -(n >> 1)
	}
	return n >> 1
}
