package snes

import "twoup/snes/w65816"

// The 5A22 compares the beam's position once every four clocks, two clocks into
// each dot. A flag that it raises reaches the CPU one tick later, and reading
// cannot clear it until then.
const (
	tickClocks = 4
	tickPhase  = 2

	// The comparison sees the beam as it was this long ago.
	timerLag = 10
)

type timerState struct {
	HTime, VTime uint16 `max:"511"`

	NMIEnabled bool
	InVBlank   bool // as of the last tick
	NMIFlag    bool
	NMIRising  bool

	HEnabled, VEnabled bool
	Matched            bool // as of the last tick
	IRQFlag            bool
	IRQRising          bool
	IRQLine            bool
}

// timer raises the vertical blank's NMI and the H/V IRQ.
type timer struct {
	timerState
	cpu      *w65816.CPU
	schedule *schedule
}

func (t *timer) enabled() bool { return t.HEnabled || t.VEnabled }

// hTarget is the position that HTIME names, before the lag.
func (t *timer) hTarget() int64 { return (int64(t.HTime) + 1) * tickClocks }

// mayMatchAround reports whether the IRQ could come from a line or the next.
func (t *timer) mayMatchAround(line int) bool {
	if t.VEnabled {
		return int(t.VTime) == line || int(t.VTime) == line+1
	}
	return t.HEnabled
}

// quietLines is how many of some lines after one pass before the IRQ could come.
func (t *timer) quietLines(line, lines int) int {
	switch {
	case t.mayMatchAround(line):
		return 0
	case t.VEnabled && int(t.VTime) > line:
		return min(lines, int(t.VTime)-line-1)
	}
	return lines
}

// matchesAt is the comparison at a tick of the present line.
func (t *timer) matchesAt(tick int64) bool {
	beam := &t.schedule.beam
	h, line := tick-beam.LineStart-timerLag, t.schedule.line.Number
	if h < 0 {
		if t.HEnabled && line == 0 && h == -tickClocks {
			return false // a field's last dot never triggers
		}
		h, line = h+int64(beam.PreviousClocks), int(beam.PreviousLine)
	}
	return t.enabled() && (!t.HEnabled || h == t.hTarget()) && (!t.VEnabled || line == int(t.VTime))
}

func (t *timer) tick(now int64) {
	if t.NMIRising && t.NMIEnabled {
		t.cpu.NMI = true
	}
	vblank := t.schedule.line.VBlank
	t.NMIRising = vblank && !t.InVBlank
	if t.InVBlank != vblank {
		t.InVBlank, t.NMIFlag = vblank, vblank
	}

	matches := t.matchesAt(now)
	t.IRQRising = matches && !t.Matched
	t.Matched = matches
	if t.IRQRising && !t.IRQFlag {
		t.IRQFlag = true
	} else {
		t.IRQLine = t.IRQFlag
	}
	t.schedule.driveIRQ()
	t.cpu.Disturbed = true
	t.plan(now)
}

// plan finds the next tick of this line that can change anything.
func (t *timer) plan(now int64) {
	s, tick := t.schedule, (now+tickClocks-tickPhase)&^(tickClocks-1)+tickPhase
	s.due[eventTimer] = never
	switch {
	case t.NMIRising || t.IRQRising || t.InVBlank != s.line.VBlank || s.stepped && t.enabled():
		s.due[eventTimer] = tick
	case t.Matched || t.mayMatchAround(s.line.Number) || t.VEnabled && t.VTime == s.beam.PreviousLine:
		lineSeen := s.beam.LineStart + timerLag
		target := lineSeen + t.hTarget()
		for _, edge := range [...]int64{tick, tick + tickClocks, lineSeen, target, target - int64(s.beam.PreviousClocks)} {
			if edge >= tick && edge < s.due[eventTimer] && t.matchesAt(edge) != t.Matched {
				s.due[eventTimer] = edge
			}
		}
	}
}

func (t *timer) enableInterrupts(nmitimen uint8) {
	// Enabling NMI during a vertical blank that nobody has acknowledged
	// raises it at once.
	enable := nmitimen&nmitimenNMI != 0
	if enable && !t.NMIEnabled && t.NMIFlag {
		t.cpu.NMI = true
	}
	t.NMIEnabled = enable
	t.HEnabled, t.VEnabled = nmitimen&nmitimenHTimer != 0, nmitimen&nmitimenVTimer != 0
	if !t.enabled() {
		t.clearIRQ()
	}
	t.cpu.MissNextPoll()
	t.plan(t.cpu.Clock)
	t.schedule.plan()
}

func (t *timer) setTarget(register uint16, value uint8) {
	switch register {
	case regHTIMEL:
		t.HTime = withLow(t.HTime, value)
	case regHTIMEH:
		t.HTime = withHigh(t.HTime, value&1)
	case regVTIMEL:
		t.VTime = withLow(t.VTime, value)
	case regVTIMEH:
		t.VTime = withHigh(t.VTime, value&1)
	}
	t.plan(t.cpu.Clock)
	t.schedule.plan()
}

func (t *timer) acknowledgeNMI() bool {
	if !t.NMIFlag {
		return false
	}
	t.NMIFlag = t.NMIRising
	t.cpu.Disturbed = true
	return true
}

func (t *timer) acknowledgeIRQ() bool {
	if !t.IRQFlag {
		return false
	}
	if !t.IRQRising {
		t.clearIRQ()
	}
	t.cpu.Disturbed = true
	return true
}

func (t *timer) clearIRQ() {
	t.IRQFlag, t.IRQLine = false, false
	t.schedule.driveIRQ()
}
