package nesppu

import "twoup/emu"

// timing is what a region decides: the lines of a frame, and the dots in a CPU cycle.
type timing struct {
	region     emu.Region
	vblankLine uint16
	preRender  uint16 // the last line
}

func timingOf(region emu.Region) timing {
	t := timing{region: region, vblankLine: 241, preRender: 311}
	switch region {
	case emu.NTSC:
		t.preRender = 261
	case emu.Dendy:
		t.vblankLine = 291
	}
	return t
}

// AddIdleLines lengthens every frame, between the picture and vertical blank.
func (t *timing) AddIdleLines(lines uint16) {
	t.vblankLine += lines
	t.preRender += lines
}

// dotAt counts the dots that have run when a CPU cycle ends.
func (t *timing) dotAt(cycle int64) int64 {
	if t.region == emu.PAL {
		return cycle * 16 / 5
	}
	return cycle * 3
}

// CyclesIn is the length of some lines in CPU cycles, rounded up.
func (t *timing) CyclesIn(lines int64) int64 { return t.CycleOf(lines * dotsPerLine) }

// CycleOf is the CPU cycle during which a dot runs.
func (t *timing) CycleOf(dot int64) int64 {
	if t.region == emu.PAL {
		return (dot*5 + 15) / 16
	}
	return (dot + 2) / 3
}

// tintLeadDots is how far back greyscale and emphasis reach: they act at the
// end of the pipeline, on pixels that are already chosen. The two nmi_sync
// demos mark where consoles put the edge.
func (t *timing) tintLeadDots() int64 {
	if t.region == emu.PAL {
		return 1
	}
	return 3
}
