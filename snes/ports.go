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
	// Shifters are inside the controllers, and report from the top. Ones follow.
	Shifters      [emu.MaxSeats]uint32
	Mice          [2]mouse
	Scope         scope
	AutoStepsLeft uint8 `max:"35"`
	IO            uint8 // WRIO
	AutoRead      bool
	Busy          bool
	// The program and automatic reading can each hold the latch high.
	Latch, AutoLatch bool
	_                [3]byte
}

// ports is the two controller ports. Each has a pad or another device, and the
// second may have a multitap instead.
type ports struct {
	portState
	devices [2]emu.Device
	// seats is 2 without a multitap, 4 with three pads in one, and 5 with four.
	seats int

	// This frame's input, and what each seat's pad would report of it.
	input [emu.MaxSeats]emu.PortInput
	held  [emu.MaxSeats]uint32
	// scopeLine is the line that the Super Scope is aimed at, or -1.
	scopeLine int
}

// connect plugs a machine's controllers in, at power-on.
func (p *ports) connect(machine emu.Machine) {
	p.devices, p.seats, p.scopeLine = [2]emu.Device{machine.Controllers.Port1, machine.Controllers.Port2}, 2, -1
	if machine.Players > 2 {
		p.seats = max(machine.Players, 4)
	}
}

// afterReport is the ones that follow a 16-bit report in a shifter.
const afterReport = 0xFFFF

func (p *ports) section() emu.Section {
	return emu.Struct("ports", emu.PartSound, &p.portState).WithMigration(2, func(saved emu.SavedFields) {
		// Revision 1 had four shifters of 16 bits.
		shifters := saved.Get("ports.Shifters", emu.MaxSeats)
		for seat := range shifters {
			shifters[seat] = shifters[seat]<<16 | afterReport
		}
		saved.Set("ports.Shifters", shifters...)
	})
}

// hold takes a frame's input.
func (p *ports) hold(input [emu.MaxSeats]emu.PortInput) {
	p.input = input
	for seat := range p.seats {
		p.held[seat] = afterReport
		for i, button := range padOrder {
			if input[seat].Buttons()&button != 0 {
				p.held[seat] |= 1 << 31 >> i
			}
		}
	}
	for port, device := range p.devices {
		switch device {
		case emu.DeviceMouse:
			p.Mice[port].move(input[port])
		case emu.DeviceSuperScope:
			p.Scope.press(input[port])
			p.scopeLine = scopeLine(input[port])
		}
	}
}

// loadDevices replaces the pads' reports with those of the other devices.
func (p *ports) loadDevices() {
	for port, device := range p.devices {
		switch device {
		case emu.DeviceMouse:
			p.Shifters[port] = p.Mice[port].report(p.input[port])
		case emu.DeviceSuperScope:
			p.Shifters[port] = p.Scope.report(p.input[port])
		}
	}
}

// reload makes the controllers follow their buttons while the latch is high.
func (p *ports) reload() (latched bool) {
	if latched = p.Latch || p.AutoLatch; latched {
		p.Shifters = p.held
		if p.devices != [2]emu.Device{} {
			p.loadDevices()
		}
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
	case p.devices[port] == emu.DeviceMouse:
		p.Mice[port].clock(latched)
		return p.shift(port)
	case p.devices[port] == emu.DeviceSuperScope:
		p.Scope.clock(latched)
		return p.shift(port)
	case port == 0 || p.seats == 2:
		return p.shift(port)
	case latched:
		return 2 | p.shift(1) // which is how games detect a multitap
	case p.IO&ioPort2 != 0:
		return p.shift(1) | p.shift(2)<<1
	case p.seats == emu.MaxSeats:
		return p.shift(3) | p.shift(4)<<1
	}
	return p.shift(3) // an empty socket gives zeros
}

func (p *ports) shift(seat int) uint8 {
	bit := p.Shifters[seat] >> 31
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
