package snesapu

import "slices"

// history remembers the bytes that the SPC700 has overwritten since the DSP was
// last caught up, so that the DSP can lag and still read RAM as it was.
type history struct {
	marked  [0x10000 / 8]uint8 // a bit for each address in changes
	changes [1024]change
	count   int32
	passed  int32 // changes made by the time last asked about

	earlier memory // scratch space
}

type change struct {
	clock int32
	addr  uint16
	old   uint8
}

// note records a change, and reports whether there is no room for another.
func (h *history) note(addr uint16, old uint8, clock int32) (full bool) {
	h.marked[addr>>3] |= 1 << (addr & 7)
	h.changes[h.count] = change{clock, addr, old}
	h.count++
	return int(h.count) == len(h.changes)
}

func (h *history) forget() {
	for _, c := range h.changes[:h.count] {
		h.marked[c.addr>>3] = 0
	}
	h.count, h.passed = 0, 0
}

// cancelOut reports whether the changes from the first on have left RAM as it was.
func (h *history) cancelOut(first int32, ram *memory) bool {
	changes := h.changes[first:h.count]
	for _, c := range slices.Backward(changes) {
		h.earlier[c.addr] = c.old
	}
	return !slices.ContainsFunc(changes, func(c change) bool { return h.earlier[c.addr] != ram[c.addr] })
}

// repeat notes the changes from the first on again, a period later each time,
// and returns for how many of the times there was room.
func (h *history) repeat(first, period, times int32) int32 {
	size := h.count - first
	if size > 0 {
		times = min(times, (int32(len(h.changes))-1-h.count)/size)
	}
	for range times * size {
		h.changes[h.count] = h.changes[h.count-size]
		h.changes[h.count].clock += period
		h.count++
	}
	return times
}

func (h *history) holds(addr uint16) bool { return h.marked[addr>>3]>>(addr&7)&1 != 0 }

// overlaps reports whether a recorded change may lie in a span, which must be at
// most nine bytes long.
func (h *history) overlaps(s span) bool {
	bits := uint32(h.marked[s.start>>3]) | uint32(h.marked[(s.start+8)>>3])<<8
	return bits>>(s.start&7)&(1<<(s.size&15)-1) != 0
}

// at returns what a byte, now current, was at an earlier time.
func (h *history) at(clock int32, addr uint16, current uint8) uint8 {
	for h.passed > 0 && h.changes[h.passed-1].clock > clock {
		h.passed--
	}
	for h.passed < h.count && h.changes[h.passed].clock <= clock {
		h.passed++
	}
	for _, c := range h.changes[h.passed:h.count] {
		if c.addr == addr {
			return c.old
		}
	}
	return current
}
