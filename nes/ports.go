package nes

import (
	"twoup/apu/nesapu"
	"twoup/emu"
)

// portLines are the data bits that a controller port drives.
const portLines = 0x1F

// wiring is how the pads are connected.
type wiring uint8

const (
	twoPads wiring = iota
	// fourScore sends pads 3 and 4 after pads 1 and 2, then a signature.
	fourScore
	// famicomFourPads has pads 3 and 4 on the ports' second data lines.
	famicomFourPads
)

// fourScoreSignatures end each port's report, the first bit lowest.
var fourScoreSignatures = [2]uint32{0b1000, 0b0100}

func wiringFor(machine emu.Machine) wiring {
	switch {
	case machine.Players <= 2:
		return twoPads
	case machine.Controllers.FamicomPads:
		return famicomFourPads
	}
	return fourScore
}

type portState struct {
	StrobeRoseAt   int64
	ZapperLitUntil int64
	LastRead       [2]int64
	// Reports holds what is left to shift out, by port and data line.
	Reports [2][2]uint32
	Lines   [2]uint8 `max:"3"` // what each port last gave
	Strobe  bool
	_       [5]byte
}

// ports is the two controller ports and what is plugged into them.
type ports struct {
	portState
	wiring wiring
	zapper bool

	// This frame's input.
	pads [emu.MaxSeats]emu.Buttons
	aim  emu.Zapper
}

// strobe sets the line that makes the pads load their buttons.
func (p *ports) strobe(high bool, cycle int64) {
	// The pin follows the register only as get cycles end, so it misses a pulse
	// that lasts for one put cycle.
	missed := cycle == p.StrobeRoseAt+1 && nesapu.IsGet(cycle)
	switch {
	case high && !p.Strobe:
		p.StrobeRoseAt = cycle
	case !high && p.Strobe && !missed:
		p.load()
	}
	p.Strobe = high
}

// load latches the buttons. A pad sends ones after its report.
func (p *ports) load() {
	for port := range p.Reports {
		near, far := uint32(uint8(p.pads[port])), uint32(uint8(p.pads[port+2]))
		switch p.wiring {
		case twoPads:
			p.Reports[port] = [2]uint32{0xFFFFFF00 | near}
		case fourScore:
			p.Reports[port] = [2]uint32{0xFF000000 | fourScoreSignatures[port]<<16 | far<<8 | near}
		case famicomFourPads:
			p.Reports[port] = [2]uint32{0xFFFFFF00 | near, 0xFFFFFF00 | far}
		}
	}
}

// read gives a port's data lines. Reads in consecutive cycles are one long read
// to the pad, and clock it once.
func (p *ports) read(port int, cycle int64) uint8 {
	if p.Strobe {
		p.load()
	}
	if reports := &p.Reports[port]; cycle != p.LastRead[port]+1 {
		p.Lines[port] = uint8(reports[0]&1 | reports[1]&1<<1)
		for line, report := range reports {
			reports[line] = uint32(int32(report) >> 1)
		}
	}
	p.LastRead[port] = cycle
	return p.Lines[port]
}
