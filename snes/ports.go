package snes

import "twoup/emu"

// ioPort2 is the bit of WRIO on the second controller port. It selects a
// multitap's pair of pads, and latches the PPU's counters.
const ioPort2 = 1 << 7

// Automatic reading takes a step every 128 clocks, on a grid that began at
// power-on: it raises the latch, shows itself busy, drops the latch, and then
// takes two steps over each of 16 bits.
const (
	autoStepClocks = 128
	autoGridClocks = 256
	autoGridPhase  = 126

	autoSteps     = 35
	autoStepBusy  = 1
	autoStepFirst = 2
)

// padOrder is the order in which a pad reports. Four zeros follow, then ones.
var padOrder = [...]emu.Buttons{
	emu.ButtonB, emu.ButtonY, emu.ButtonSelect, emu.ButtonStart, emu.ButtonUp, emu.ButtonDown,
	emu.ButtonLeft, emu.ButtonRight, emu.ButtonA, emu.ButtonX, emu.ButtonL, emu.ButtonR,
}

type portState struct {
	// AutoClock is when automatic reading takes its next step.
	AutoClock int64 `min:"0" max:"1152921504606846976"`
	// Results are JOY1 to JOY4: the first data line of each port, then the second.
	Results [4]uint16
	// Shifters are inside the pads, and report from the top.
	Shifters      [emu.MaxSeats]uint16
	AutoStepsLeft uint8 `max:"35"`
	IO            uint8 // WRIO
	AutoRead      bool
	Busy          bool
	// The program and automatic reading can each hold the latch high.
	Latch, AutoLatch bool
	_                [2]byte
}

// ports is the two controller ports. The first has a pad. The second has a pad,
// or a multitap with three pads and an empty socket.
type ports struct {
	portState
	held     [emu.MaxSeats]uint16
	multitap bool
}

func (p *ports) hold(pads [emu.MaxSeats]emu.Buttons) {
	p.held = [emu.MaxSeats]uint16{}
	for seat, buttons := range pads {
		if seat >= 2 && !p.multitap {
			break
		}
		for i, button := range padOrder {
			if buttons&button != 0 {
				p.held[seat] |= 0x8000 >> i
			}
		}
	}
}

// reload makes the pads follow their buttons while the latch is high.
func (p *ports) reload() (latched bool) {
	if latched = p.Latch || p.AutoLatch; latched {
		p.Shifters = p.held
	}
	return latched
}

func (p *ports) setLatch(high bool) {
	p.reload()
	p.Latch = high
}

// read is the program clocking a port by hand.
func (p *ports) read(port int, now int64) uint8 {
	p.runTo(now)
	return p.clock(port)
}

// clock returns a port's two data lines, and moves its pads on to the next bit.
func (p *ports) clock(port int) uint8 {
	latched := p.reload()
	switch {
	case port == 0 || !p.multitap:
		return p.shift(port)
	case latched:
		return 2 | p.shift(1) // which is how games detect a multitap
	case p.IO&ioPort2 != 0:
		return p.shift(1) | p.shift(2)<<1
	}
	return p.shift(3)
}

func (p *ports) shift(seat int) uint8 {
	bit := p.Shifters[seat] >> 15
	p.Shifters[seat] = p.Shifters[seat]<<1 | 1
	return uint8(bit)
}

func (p *ports) beginVBlank(now int64) {
	p.runTo(now)
	p.AutoClock = now + (autoGridPhase-now)&(autoGridClocks-1)
	p.AutoStepsLeft = autoSteps
}

func (p *ports) nextStep() int64 {
	if p.AutoStepsLeft == 0 {
		return never
	}
	return p.AutoClock
}

// runTo catches automatic reading up.
func (p *ports) runTo(now int64) {
	for p.nextStep() <= now {
		p.step(autoSteps - p.AutoStepsLeft)
		p.AutoClock += autoStepClocks
	}
}

func (p *ports) step(step uint8) {
	p.AutoStepsLeft--
	p.reload()
	p.AutoLatch = p.AutoRead && step < autoStepFirst
	switch {
	case step < autoStepBusy:
	case !p.AutoRead:
		p.AutoStepsLeft = 0
	case step == autoStepBusy:
		p.Results = [4]uint16{}
	case step > autoStepFirst && step%2 == 0:
		for port := range 2 {
			lines := uint16(p.clock(port))
			p.Results[port] = p.Results[port]<<1 | lines&1
			p.Results[port+2] = p.Results[port+2]<<1 | lines>>1
		}
	}
	p.Busy = step >= autoStepBusy && p.AutoStepsLeft != 0
}
