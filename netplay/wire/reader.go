package wire

import (
	"encoding/binary"
	"unicode/utf8"
)

// reader takes fields from the front of untrusted bytes. Its first error
// sticks and later reads give zeros, so a decoder checks once, with finish.
type reader struct {
	rest []byte
	err  error
}

// finish gives the first error, or ErrTrailing if bytes are left over.
func (r *reader) finish() error {
	if len(r.rest) > 0 {
		r.fail(ErrTrailing)
	}
	return r.err
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.rest, r.err = nil, err
	}
}

// require fails with ErrBadValue unless a field just read is valid.
func (r *reader) require(valid bool) {
	if !valid {
		r.fail(ErrBadValue)
	}
}

// take gives the next n bytes without copying, or nil if there are fewer.
func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail(ErrTruncated)
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// fixed fills dst, for fields of a set size such as keys and hashes.
func (r *reader) fixed(dst []byte) { copy(dst, r.take(len(dst))) }

func (r *reader) unsigned(size int) (v uint64) {
	for _, b := range r.take(size) {
		v = v<<8 | uint64(b)
	}
	return v
}

func (r *reader) u8() uint8   { return uint8(r.unsigned(1)) }
func (r *reader) u16() uint16 { return uint16(r.unsigned(2)) }
func (r *reader) u32() uint32 { return uint32(r.unsigned(4)) }
func (r *reader) u64() uint64 { return r.unsigned(8) }

func (r *reader) flag() bool {
	b := r.u8()
	r.require(b <= 1)
	return b == 1
}

// count reads a varint from 0 to limit.
func (r *reader) count(limit int) int { return int(r.varint(uint64(limit))) }

func (r *reader) varint(limit uint64) uint64 {
	v, size := binary.Uvarint(r.rest)
	switch {
	case size == 0:
		r.fail(ErrTruncated)
	case size < 0 || v > limit:
		r.fail(ErrTooLong)
	case size > 1 && r.rest[size-1] == 0: // padded, so not the one encoding of v
		r.fail(ErrBadValue)
	default:
		r.rest = r.rest[size:]
		return v
	}
	return 0
}

// bytes reads up to limit bytes after their count, without copying.
func (r *reader) bytes(limit int) []byte { return r.take(r.count(limit)) }

// text reads up to limit bytes of UTF-8 after their count.
func (r *reader) text(limit int) string {
	b := r.bytes(limit)
	r.require(utf8.Valid(b))
	return string(b)
}
