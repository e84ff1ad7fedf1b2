package wire

import (
	"encoding/binary"
	"unicode/utf8"
)

// writer appends fields in the form that reader takes them. It holds senders
// to the same caps, so that our mistake is an error here rather than a reason
// for the peer to drop us. Its first error sticks.
type writer struct {
	buf []byte
	err error
}

func (w *writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *writer) fixed(b []byte) { w.buf = append(w.buf, b...) }
func (w *writer) u8(v uint8)     { w.buf = append(w.buf, v) }
func (w *writer) u16(v uint16)   { w.buf = binary.BigEndian.AppendUint16(w.buf, v) }
func (w *writer) u32(v uint32)   { w.buf = binary.BigEndian.AppendUint32(w.buf, v) }
func (w *writer) u64(v uint64)   { w.buf = binary.BigEndian.AppendUint64(w.buf, v) }

func (w *writer) flag(set bool) {
	if set {
		w.u8(1)
	} else {
		w.u8(0)
	}
}

func (w *writer) count(n, limit int) {
	if n < 0 || n > limit {
		w.fail(ErrTooLong)
	}
	w.varint(uint64(n))
}

func (w *writer) varint(v uint64) { w.buf = binary.AppendUvarint(w.buf, v) }

func (w *writer) bytes(b []byte, limit int) {
	w.count(len(b), limit)
	w.fixed(b)
}

func (w *writer) text(s string, limit int) {
	if !utf8.ValidString(s) {
		w.fail(ErrBadValue)
	}
	w.count(len(s), limit)
	w.buf = append(w.buf, s...)
}
