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
	case machine.Controllers.FamicomPads && machine.Controllers.Port1 != emu.DeviceFamicomPaddle: // both need the expansion port
		return famicomFourPads
	}
	return fourScore
}

type portState struct {
	StrobeRoseAt int64
	// LitUntil is, for the Zapper in each port, the cycle in which its sensor goes dark.
	LitUntil [2]int64
	LastRead [2]int64
	// Reports holds what is left to shift out, by port and data line.
	Reports [2][2]uint32
	Lines   [2]uint8 `max:"0x1F"` // what each port last gave
	Paddles [2]paddle
	Strobe  bool
	_       [1]byte
}

// ports is the two controller ports and what is plugged into them.
type ports struct {
	portState
	wiring  wiring
	devices [2]emu.Device
	// zapper and paddle say that either port has one.
	zapper, paddle bool

	held [emu.MaxSeats]emu.PortInput // this frame's input
}

// connect plugs a machine's controllers in, at power-on.
func (p *ports) connect(machine emu.Machine) {
	controllers := machine.Controllers
	p.wiring, p.devices = wiringFor(machine), [2]emu.Device{controllers.Port1, controllers.Port2}
	p.zapper = controllers.Has(emu.DeviceZapper)
	p.paddle = controllers.Has(emu.DevicePaddle) || controllers.Has(emu.DeviceFamicomPaddle)
	p.Paddles = [2]paddle{{Knob: knobCentre}, {Knob: knobCentre}}
}

func (p *ports) section() emu.Section {
	return emu.Struct("ports", emu.PartSound, &p.portState).WithMigration(2, func(saved emu.SavedFields) {
		// Revision 1 had one Zapper, in the second port, and no paddles.
		saved.Rename("ports.ZapperLitUntil", "ports.LitUntil")
		saved.Set("ports.LitUntil", 0, saved.Get("ports.LitUntil", 1)[0])
		saved.Set("ports.Paddles[0].Knob", knobCentre)
		saved.Set("ports.Paddles[1].Knob", knobCentre)
	})
}

// hold takes a frame's input.
func (p *ports) hold(input [emu.MaxSeats]emu.PortInput) {
	if p.held = input; p.paddle {
		p.turnKnobs()
	}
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
		near, far := uint32(uint8(p.held[port])), uint32(uint8(p.held[port+2]))
		switch p.wiring {
		case twoPads:
			p.Reports[port] = [2]uint32{0xFFFFFF00 | near}
		case fourScore:
			p.Reports[port] = [2]uint32{0xFF000000 | fourScoreSignatures[port]<<16 | far<<8 | near}
		case famicomFourPads:
			p.Reports[port] = [2]uint32{0xFFFFFF00 | near, 0xFFFFFF00 | far}
		}
	}
	if p.paddle {
		p.loadPaddles()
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
		if p.paddle {
			p.Lines[port] |= p.readPaddles(port)
		}
	}
	p.LastRead[port] = cycle
	return p.Lines[port]
}
