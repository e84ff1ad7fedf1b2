package rtc

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// pion's SCTP sends datagrams of up to 1,228 bytes, and webrtc v3 has no setting
// for that. Some tunnels drop those without a word. So a link sends each large
// datagram in two halves, unless a probe has just shown that the path carries it.
// Halving always would double the loss that a transfer sees.

const (
	// safeDatagram fits an MTU of 1,200, with the headers of IPv6 (48 bytes) or
	// those of IPv4 and a TURN Send indication (72 bytes).
	safeDatagram = 1128
	// probeSize is the largest datagram that is ever sent whole.
	probeSize = 1232

	// While large datagrams flow, a probe goes out every probeInterval, and its
	// acknowledgement is believed for probeValidity.
	probeInterval = 500 * time.Millisecond
	probeValidity = 3 * time.Second

	// mtuMark starts the datagrams of this file, and one of the kinds follows it.
	mtuMark = 0xF1
	// A fragment's header also has a uint16 that pairs it with its other half.
	fragmentHeaderSize = 4
)

const (
	kindFirstHalf = iota
	kindSecondHalf
	kindProbe
	kindProbeAck
)

// fragmenter decides how one endpoint's large datagrams are sent.
type fragmenter struct {
	mu       sync.Mutex
	nextID   uint16
	probedAt time.Time
	ackedAt  time.Time
	ackedBy  netip.AddrPort
}

// split returns what to send for a datagram of more than safeDatagram bytes.
func (f *fragmenter) split(data []byte, to netip.AddrPort) (parts [][]byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if to == f.ackedBy && time.Since(f.ackedAt) < probeValidity && len(data) <= probeSize {
		parts = append(parts, data)
	} else {
		f.nextID++
		for kind, half := range [][]byte{kindFirstHalf: data[:len(data)/2], kindSecondHalf: data[len(data)/2:]} {
			parts = append(parts, append(binary.BigEndian.AppendUint16([]byte{mtuMark, byte(kind)}, f.nextID), half...))
		}
	}
	if time.Since(f.probedAt) >= probeInterval {
		f.probedAt = time.Now()
		parts = append(parts, []byte{mtuMark, kindProbe, probeSize - 1: 0})
	}
	return parts
}

// receive takes a probe or an acknowledgement, and returns the reply if one is due.
func (f *fragmenter) receive(data []byte, from netip.AddrPort) (reply []byte) {
	switch {
	case len(data) == probeSize && data[1] == kindProbe:
		return []byte{mtuMark, kindProbeAck}
	case len(data) == 2 && data[1] == kindProbeAck:
		f.mu.Lock()
		defer f.mu.Unlock()
		f.ackedAt, f.ackedBy = time.Now(), from
	}
	return nil
}

func isFragment(data []byte) bool {
	return len(data) > fragmentHeaderSize && data[0] == mtuMark && data[1] <= kindSecondHalf
}

// reassembler keeps the latest fragments whose other half has not arrived.
type reassembler [32][]byte

// add returns the datagram that a fragment completes, if it completes one.
func (r *reassembler) add(fragment []byte) []byte {
	id := binary.BigEndian.Uint16(fragment[2:])
	slot := &r[int(id)%len(r)]
	other := *slot
	if other == nil || binary.BigEndian.Uint16(other[2:]) != id || other[1] == fragment[1] {
		*slot = bytes.Clone(fragment)
		return nil
	}
	*slot = nil
	first, second := other, fragment
	if fragment[1] == kindFirstHalf {
		first, second = fragment, other
	}
	// Nothing else is ever that large, and nothing else may bypass the mux's filters.
	if first[fragmentHeaderSize] != dtlsApplicationData {
		return nil
	}
	return slices.Concat(first[fragmentHeaderSize:], second[fragmentHeaderSize:])
}
