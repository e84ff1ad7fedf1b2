package wire

import (
	"bytes"
	"compress/flate"
	"crypto/subtle"
	"io"
)

const (
	// MaxDumpStates is the most snapshots in a StateDump.
	MaxDumpStates = 32
	// MaxDumpSize bounds an encoded StateDump.
	MaxDumpSize = 2 << 20
)

// StateDump is one peer's states around a desync, for the other to compare with.
type StateDump struct {
	// States are the snapshots before the frame From and those that follow it.
	From   int
	States [][]byte
}

// Encode gives as many of the first states as fit. Each is packed as its
// difference from the last, which is mostly zeros.
func (e StateDump) Encode() []byte {
	for count := min(len(e.States), MaxDumpStates); ; count /= 2 {
		var w writer
		w.count(e.From, MaxFrame)
		w.count(count, MaxDumpStates)
		out := bytes.NewBuffer(w.buf)
		// Writing to memory cannot fail.
		packer, _ := flate.NewWriter(out, flate.BestSpeed)
		for i, state := range e.States[:count] {
			delta := bytes.Clone(state)
			if i > 0 {
				subtle.XORBytes(delta, delta, e.States[i-1])
			}
			_, _ = packer.Write(delta)
		}
		_ = packer.Close()
		if out.Len() <= MaxDumpSize {
			return out.Bytes()
		}
	}
}

// DecodeStateDump reads an untrusted dump of a console with the given size of state.
func DecodeStateDump(data []byte, stateSize int) (StateDump, error) {
	if len(data) > MaxDumpSize {
		return StateDump{}, ErrTooLong
	}
	r := reader{rest: data}
	e := StateDump{From: r.count(MaxFrame), States: make([][]byte, r.count(MaxDumpStates))}
	if r.err != nil {
		return StateDump{}, r.err
	}
	packed := bytes.NewReader(r.rest)
	unpacker := flate.NewReader(packed)
	for i := range e.States {
		state := make([]byte, stateSize)
		if _, err := io.ReadFull(unpacker, state); err != nil {
			return StateDump{}, ErrTruncated
		}
		if i > 0 {
			subtle.XORBytes(state, state, e.States[i-1])
		}
		e.States[i] = state
	}
	switch n, err := unpacker.Read(make([]byte, 1)); {
	case n > 0 || (err == io.EOF && packed.Len() > 0):
		return StateDump{}, ErrTrailing
	case err != io.EOF:
		return StateDump{}, ErrTruncated
	}
	return e, nil
}
