package snes

import (
	"twoup/emu"
	"twoup/ppu/snesppu"
)

// The Super Scope's 16-bit report, at the top of its shifter.
const (
	scopeFire      = 1 << 31
	scopeCursor    = 1 << 30
	scopeTurbo     = 1 << 29
	scopePause     = 1 << 28
	scopeOffScreen = 1 << 25
	scopeSignature = 0xFF << 16
)

// scopeFirstDot is the PPU's horizontal counter when the sensor has seen the
// picture's first dot. Games measure the exact offset in a calibration shot.
const scopeFirstDot = 24

// scope is the Super Scope. Its Pause is the seat's Start button, and each press
// of Select moves its Turbo switch.
type scope struct {
	// Fire and Pause are presses that the game has not read yet. Each is reported
	// once, except that Fire repeats while Turbo is on.
	Fire, Pause, Turbo bool
	// Unread says that the shifter holds a report of which no bit has been read.
	Unread                         bool
	FireHeld, PauseHeld, TurboHeld bool
}

func (s *scope) press(input emu.PortInput) {
	fire, pause, turbo := input&emu.PointerPrimary != 0, input.Buttons()&emu.ButtonStart != 0, input.Buttons()&emu.ButtonSelect != 0
	s.Turbo = s.Turbo != (turbo && !s.TurboHeld)
	s.Fire = fire && (s.Fire || !s.FireHeld)
	s.Pause = pause && (s.Pause || !s.PauseHeld)
	s.FireHeld, s.PauseHeld, s.TurboHeld = fire, pause, turbo
}

func (s *scope) report(input emu.PortInput) uint32 {
	s.Unread = true
	_, y, onScreen := input.Position()
	report := uint32(scopeSignature | afterReport)
	for _, flag := range [...]struct {
		set bool
		bit uint32
	}{
		{s.Fire || s.Turbo && s.FireHeld, scopeFire},
		{input&emu.PointerSecondary != 0, scopeCursor},
		{s.Turbo, scopeTurbo},
		{s.Pause, scopePause},
		{!onScreen || y >= tallestPicture, scopeOffScreen},
	} {
		if flag.set {
			report |= flag.bit
		}
	}
	return report
}

const tallestPicture = 239

// clock notes that the console has asked for a bit.
func (s *scope) clock(latched bool) {
	if s.Unread && !latched {
		s.Fire, s.Pause, s.Unread = false, false, false
	}
}

// scopeLine is the line on which the gun sees the beam, or -1. The picture
// begins on line 1.
func scopeLine(input emu.PortInput) int {
	if _, y, onScreen := input.Position(); onScreen {
		return y + 1
	}
	return -1
}

// latchAtScope pulses the PPU's latch pin as the gun did when the beam passed
// its aim. It is called as that line ends, which needs no event of its own: games
// read the counters in the vertical blank.
func (p *ports) latchAtScope(ppu *snesppu.PPU) {
	const dotClocks = 4
	x, _, _ := p.input[1].Position()
	h := (scopeFirstDot + x) * dotClocks
	ppu.SetLatchPin(false, h)
	ppu.SetLatchPin(p.IO&ioPort2 != 0, h)
}
