package wire

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// A message of more than maxPiece bytes travels as a transfer: a header with
// its kind, size and SHA-256, and then its bytes in pieces, with nothing between.
const (
	// A piece takes 16 ms on a line of 1 Mbit/s, so an input is never long behind one.
	maxPiece = 2 << 10

	transferCancel = 0xFD
	transferHeader = 0xFE
	transferPiece  = 0xFF
)

// More ways in which a control message can be malformed.
var (
	ErrForbidden = fmt.Errorf("%w: its sender may not send it", ErrMalformed)
	ErrTransfer  = fmt.Errorf("%w: a transfer is not what was announced", ErrMalformed)
)

// Encode gives a message as the records to send, in order, on a reliable link.
func Encode(m Message) ([][]byte, error) {
	kind := KindOf(m)
	w := writer{buf: []byte{byte(kind)}}
	if m.fields(codec{w: &w}); len(w.buf) > kinds[kind].maxSize {
		w.fail(ErrTooLong)
	}
	if w.err != nil {
		return nil, fmt.Errorf("cannot send %v: %w", kind, w.err)
	}
	if len(w.buf) <= maxPiece {
		return [][]byte{w.buf}, nil
	}
	sum := sha256.Sum256(w.buf)
	header := writer{buf: []byte{transferHeader, byte(kind)}}
	header.count(len(w.buf), kinds[kind].maxSize)
	header.fixed(sum[:])
	records := [][]byte{header.buf}
	for piece := range slices.Chunk(w.buf, maxPiece) {
		records = append(records, append([]byte{transferPiece}, piece...))
	}
	return records, nil
}

// CancelTransfer is the record that takes the place of a transfer's remaining
// pieces, when its message is no longer of use.
func CancelTransfer() []byte { return []byte{transferCancel} }

// Decoder turns the records that one peer sends back into messages. It holds
// only the bytes that have really arrived, whatever size a header claims. After
// an error it is of no more use.
type Decoder struct {
	// From is the roles that the peer could ever have: RoleHost or RoleGuest.
	From Role

	kind Kind
	size int // of the transfer under way, or 0
	sum  [sha256.Size]byte
	body []byte
}

// Progress is the bytes so far of a transfer, and its size. Both are 0 between
// transfers.
func (d *Decoder) Progress() (done, total int) { return len(d.body), d.size }

// Decode takes the next record, and keeps it. It gives no message, and no
// error, in the middle of a transfer.
func (d *Decoder) Decode(record []byte) (Message, error) {
	switch {
	case len(record) == 0:
		return nil, ErrTruncated
	case d.size > 0 && slices.Equal(record, CancelTransfer()):
		d.body, d.size = nil, 0
		return nil, nil
	case (record[0] == transferPiece) != (d.size > 0):
		return nil, ErrTransfer
	case record[0] == transferPiece:
		return d.addPiece(record[1:])
	case record[0] == transferHeader:
		return nil, d.beginTransfer(record[1:])
	}
	return d.message(record)
}

func (d *Decoder) beginTransfer(header []byte) error {
	r := reader{rest: header}
	kind := Kind(r.u8())
	if !d.From.MaySend(kind) {
		return ErrForbidden
	}
	size := r.count(kinds[kind].maxSize)
	r.require(size > maxPiece)
	r.fixed(d.sum[:])
	if err := r.finish(); err != nil {
		return err
	}
	d.kind, d.size = kind, size
	return nil
}

func (d *Decoder) addPiece(piece []byte) (Message, error) {
	// Full pieces only, so that a peer cannot drag a transfer out byte by byte.
	if len(piece) != min(maxPiece, d.size-len(d.body)) {
		return nil, ErrTransfer
	}
	if d.body = append(d.body, piece...); len(d.body) < d.size {
		return nil, nil
	}
	body := d.body
	d.body, d.size = nil, 0
	if Kind(body[0]) != d.kind || sha256.Sum256(body) != d.sum {
		return nil, ErrTransfer
	}
	return d.message(body)
}

func (d *Decoder) message(data []byte) (Message, error) {
	kind := Kind(data[0])
	switch {
	case !d.From.MaySend(kind):
		return nil, ErrForbidden
	case len(data) > kinds[kind].maxSize:
		return nil, ErrTooLong
	}
	m, r := kind.blank(), reader{rest: data[1:]}
	m.fields(codec{r: &r})
	if err := r.finish(); err != nil {
		return nil, err
	}
	return m, nil
}
