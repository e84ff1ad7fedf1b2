package patch

import "bytes"

const (
	ipsMagic = "PATCH"
	ipsEnd   = 'E'<<16 | 'O'<<8 | 'F'
)

// IPS is a list of records: a 24-bit offset, a 16-bit length and that many
// bytes, or with length 0 a count and one byte to repeat. It has no checksum,
// so it applies to anything.
type IPS []byte

// Walk visits each record in order, until visit fails. It gives the length to
// which a common extension cuts the result, or -1.
func (p IPS) Walk(visit func(offset int, data []byte) error) (length int, err error) {
	r := reader{rest: p}
	for offset := r.bigEndian(3); offset != ipsEnd; offset = r.bigEndian(3) {
		data := r.take(r.bigEndian(2))
		if len(data) == 0 {
			count := r.bigEndian(2)
			data = bytes.Repeat(r.take(1), count)
		}
		if r.overrun {
			return -1, ErrDamaged
		}
		if err := visit(offset, data); err != nil {
			return -1, err
		}
	}
	if len(r.rest) == 3 {
		return r.bigEndian(3), nil
	}
	return -1, nil
}

// Apply implements Patch.
func (p IPS) Apply(source []byte, limit int) ([]byte, error) {
	target := bytes.Clone(source)
	length, err := p.Walk(func(offset int, data []byte) error {
		end := offset + len(data)
		if end > limit {
			return ErrTooLarge
		}
		target = append(target, make([]byte, max(0, end-len(target)))...)
		copy(target[offset:], data)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if length >= 0 {
		target = target[:min(len(target), length)]
	}
	return target, nil
}
