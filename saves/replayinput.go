package saves

import (
	"encoding/binary"
	"math/bits"

	"twoup/emu"
)

// inputRun is one input, for a number of frames.
//
// In a replay it is the count, a byte whose bits say which words are not zero,
// and each of those words as a uint32. Words 0 to 4 are the ports, and word 7 is
// the console's events.
type inputRun struct {
	frames uint8
	input  emu.Input
}

const eventsWord = 7

func (r inputRun) appendTo(dst []byte) []byte {
	var words [eventsWord + 1]uint32
	for seat, port := range r.input.Ports {
		words[seat] = uint32(port)
	}
	words[eventsWord] = uint32(r.input.Events)
	dst = append(dst, r.frames, 0)
	present := len(dst) - 1
	for i, word := range words {
		if word != 0 {
			dst[present] |= 1 << i
			dst = binary.LittleEndian.AppendUint32(dst, word)
		}
	}
	return dst
}

// cutInputRun reads the first run of data. A malformed run has no frames.
func cutInputRun(data []byte) (run inputRun, rest []byte) {
	const known = 1<<emu.MaxSeats - 1 | 1<<eventsWord
	if len(data) < 2 || data[1]&^known != 0 || len(data) < 2+4*bits.OnesCount8(data[1]) {
		return inputRun{}, nil
	}
	var words [eventsWord + 1]uint32
	rest = data[2:]
	for i := range words {
		if data[1]>>i&1 != 0 {
			words[i], rest = binary.LittleEndian.Uint32(rest), rest[4:]
		}
	}
	run = inputRun{frames: data[0], input: emu.Input{Events: emu.Events(words[eventsWord])}}
	for seat := range run.input.Ports {
		run.input.Ports[seat] = emu.PortInput(words[seat])
	}
	return run, rest
}

// cutVersion1InputRun is cutInputRun for version 1: the count, four uint16 pads,
// a reset byte, and four bytes for a light gun that no match had.
func cutVersion1InputRun(data []byte) (run inputRun, rest []byte) {
	const pads, resetAt, size = 4, 9, 14
	if len(data) < size {
		return inputRun{}, nil
	}
	run.frames = data[0]
	for seat := range pads {
		run.input.Ports[seat] = emu.PortInput(binary.LittleEndian.Uint16(data[1+2*seat:]))
	}
	if data[resetAt] != 0 {
		run.input.Events = emu.EventReset
	}
	return run, data[size:]
}
