// Package turnframe cuts a TURN connection over TCP or TLS into its messages.
// The relay and its clients both use it in place of pion's own framing, which
// spins for ever on a length that overflows.
package turnframe

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/pion/stun/v3"

	"twoup/netplay/sockets"
)

const (
	stunHeaderSize    = 20
	channelHeaderSize = 4
	// minSize is the least that pion's server passes on without waiting for more.
	minSize = 12
)

// ErrNotTURN is the failure to read a stream that carries something else.
var ErrNotTURN = errors.New("not a TURN frame")

// Read reads one STUN message or one ChannelData message into buf.
func Read(r *bufio.Reader, buf []byte) (int, error) {
	header, err := r.Peek(channelHeaderSize)
	if err != nil {
		return 0, err
	}
	isSTUN, length := header[0]>>6 == 0, int(binary.BigEndian.Uint16(header[2:]))
	size := stunHeaderSize + length
	if !isSTUN {
		size = channelHeaderSize + (length+3)&^3
	}
	if header[0]>>7 != 0 || size < minSize || size > min(len(buf), sockets.MaxDatagram) {
		return 0, ErrNotTURN
	}
	if _, err := io.ReadFull(r, buf[:size]); err != nil {
		return 0, err
	}
	if stun.IsMessage(buf[:size]) != isSTUN {
		return 0, ErrNotTURN
	}
	return size, nil
}
