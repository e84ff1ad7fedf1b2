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
	// States[i] is the snapshot from before the frame From + i.
	From   int
	States [][]byte
}

// Encode gives as many of the first states as fit. Each is packed as its
// difference from the last, which is mostly zeros.
func (d StateDump) Encode() []byte {
	for count := min(len(d.States), MaxDumpStates); ; count /= 2 {
		var w writer
		w.count(d.From, MaxFrame)
		w.count(count, MaxDumpStates)
		out := bytes.NewBuffer(w.buf)
		// Writing to memory cannot fail.
		packer, _ := flate.NewWriter(out, flate.BestSpeed)
		for i, state := range d.States[:count] {
			delta := bytes.Clone(state)
			if i > 0 {
				subtle.XORBytes(delta, delta, d.States[i-1])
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
	d := StateDump{From: r.count(MaxFrame), States: make([][]byte, r.count(MaxDumpStates))}
	if r.err != nil {
		return StateDump{}, r.err
	}
	packed := bytes.NewReader(r.rest)
	unpacker := flate.NewReader(packed)
	for i := range d.States {
		state := make([]byte, stateSize)
		if _, err := io.ReadFull(unpacker, state); err != nil {
			return StateDump{}, ErrTruncated
		}
		if i > 0 {
			subtle.XORBytes(state, state, d.States[i-1])
		}
		d.States[i] = state
	}
	switch n, err := unpacker.Read(make([]byte, 1)); {
	case n > 0 || (err == io.EOF && packed.Len() > 0):
		return StateDump{}, ErrTrailing
	case err != io.EOF:
		return StateDump{}, ErrTruncated
	}
	return d, nil
}
