package nes

import "twoup/emu"

// Arkanoid's controller is a knob and a button. The knob's position is shifted
// out inverted, high bit first, by reads of $4017.
const (
	famicomPaddleLine = 1 << 1 // the button in $4016, and the knob in $4017
	paddleButton      = 1 << 3 // in $4017
	paddleKnob        = 1 << 4 // in $4017
)

// The knob's range is the one that Arkanoid expects.
const (
	knobLeft   = 0x54
	knobTravel = 0xA0
	knobCentre = knobLeft + knobTravel/2
)

// paddle is the Famicom's in the first place of portState.Paddles, and the NES's
// in the second. Arkanoid II uses both at once.
type paddle struct {
	Knob, Shifter uint8
}

func (p *paddle) shift(line uint8) uint8 {
	inverted := ^p.Shifter >> 7
	p.Shifter <<= 1
	return inverted * line
}

// turnKnobs follows the pointers. A knob stays where it is without one.
func (p *ports) turnKnobs() {
	for port := range p.Paddles {
		if x, _, onScreen := p.held[port].Position(); onScreen {
			p.Paddles[port].Knob = uint8(knobLeft + x*knobTravel/255)
		}
	}
}

func (p *ports) loadPaddles() {
	for port := range p.Paddles {
		p.Paddles[port].Shifter = p.Paddles[port].Knob
	}
}

// readPaddles gives the lines that the paddles drive in a read of one port.
func (p *ports) readPaddles(port int) (lines uint8) {
	pressed := func(seat int, line uint8) uint8 {
		if p.held[seat]&emu.PointerPrimary != 0 {
			return line
		}
		return 0
	}
	famicom := p.devices[0] == emu.DeviceFamicomPaddle
	if port == 0 {
		if famicom {
			return pressed(0, famicomPaddleLine)
		}
		return 0
	}
	if famicom {
		lines = p.Paddles[0].shift(famicomPaddleLine)
	}
	if p.devices[1] == emu.DevicePaddle {
		lines |= pressed(1, paddleButton) | p.Paddles[1].shift(paddleKnob)
	}
	return lines
}
