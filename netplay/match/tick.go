package match

import (
	"time"

	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
)

// skipsPerTick bounds the hidden frames of one Tick, so that packets are still
// served while catching up.
const skipsPerTick = 8

// Output is a frame to show and hear. It is valid until the match's next call.
type Output struct {
	Frame   int
	Picture emu.Picture
	Sound   []int16
}

// NextDeadline is when Tick should next be called. It may have passed, and any
// other call may move it.
func (m *Match) NextDeadline() time.Duration {
	deadline := m.frameDeadline()
	for _, p := range m.peers {
		if m.sendsTo(p) {
			deadline = min(deadline, m.sendDeadline(p))
		}
	}
	return deadline
}

func (m *Match) frameDeadline() time.Duration {
	c := &m.clock
	switch {
	case m.ended() || c.held:
		return c.due
	case m.engine.Head() < c.skipTo:
		return m.now
	case c.waiting && !m.canAdvance():
		return c.stallMark + c.period
	default:
		return c.due
	}
}

// Tick does whatever is due, and shows a frame if one is. No frame is ever
// shown twice.
func (m *Match) Tick(now time.Duration) (out Output, shown bool) {
	m.setTime(now)
	m.meter.steps = 0
	if now >= m.frameDeadline() {
		if m.ended() {
			m.clock.due = now + m.clock.period
		} else {
			out, shown = m.runDue()
		}
	}
	if !m.ended() {
		m.checkPeers()
	}
	m.flush()
	// A match that has just ended has rewound to its last confirmed frame, so a
	// predicted frame must not be shown.
	return out, shown && (!m.ended() || out.Frame == m.engine.Confirmed()-1)
}

func (m *Match) runDue() (Output, bool) {
	c := &m.clock
	if c.held {
		c.due = m.now + c.period
		m.correct()
		return Output{}, false
	}
	m.followBacklog()
	for range skipsPerTick {
		if m.engine.Head() >= c.skipTo {
			break
		}
		if !m.step(emu.Hidden) {
			c.skipTo = m.engine.Head()
		}
	}
	if m.engine.Head() < c.skipTo || m.now < c.due {
		return Output{}, false
	}

	frame := m.engine.Head()
	if !m.step(emu.Shown) {
		if lost := c.wait(m.now); frame < m.end() {
			m.countStalls(lost)
		}
		return Output{}, false
	}
	c.advance(m.now, m.frameAdvantage())
	console := m.cfg.Console
	return Output{Frame: frame, Picture: console.Picture(), Sound: m.splicer.join(console.Sound())}, true
}

// step runs the next frame, if canAdvance allows.
func (m *Match) step(visibility emu.Visibility) bool {
	if m.ended() {
		return false
	}
	m.applySchedule()
	// Input leaves before the emulation, which may take milliseconds.
	m.produce()
	m.flush()
	m.correct()
	if m.ended() || !m.canAdvance() {
		return false
	}
	m.engine.Advance(visibility)
	m.meter.steps++
	if visibility == emu.Hidden {
		m.splicer.broken = true
	}
	m.confirm()
	return true
}

// canAdvance reports whether the next frame has enough real input to run.
func (m *Match) canAdvance() bool {
	maxPrediction := m.cfg.MaxPrediction
	if m.spectating() {
		maxPrediction = 0
	}
	return m.engine.Head() < m.end() && m.engine.CanAdvance(maxPrediction)
}

func (m *Match) correct() {
	if depth := m.engine.Correct(); depth > 0 {
		m.meter.rollbacks++
		m.meter.maxRollback = max(m.meter.maxRollback, depth)
		m.meter.steps += depth
		m.splicer.broken = true
	}
	m.confirm()
}

// applySchedule brings in the changes whose frame has come.
func (m *Match) applySchedule() {
	head, s := m.engine.Head(), &m.schedule
	if head >= s.DelayFrom && m.delay != s.Delay {
		m.delay = s.Delay
		m.emit(Event{Kind: DelayChanged, Frame: s.DelayFrom, Delay: s.Delay, Cause: s.DelayCause})
	}
	seating, from := s.After, s.Handover
	if head < s.Handover {
		seating, from = s.Before, s.Since
	}
	if head >= from && seating != m.seating {
		m.emit(Event{Kind: Reseated, Frame: head, Seating: seating, Before: m.seating})
		m.seating = seating
	}
}

// produce fills the queues that this peer writes, as far ahead as the delay.
func (m *Match) produce() {
	until := min(m.engine.Head()+m.delay+1, m.end())
	for frame := m.engine.Known(); frame < until; frame++ {
		var pads [emu.MaxSeats]emu.PortInput
		sampled := m.cfg.Pads == nil
		for _, queue := range m.engine.UsedQueues() {
			if m.engine.Queue(queue).Next() != frame || m.writer(queue, frame) != m.cfg.Self {
				continue
			}
			if !sampled && queue != rollback.EventQueue && m.schedule.Holder(queue, frame) == m.cfg.Self {
				pads, sampled = m.cfg.Pads(), true
			}
			m.append(queue, m.localInput(queue, frame, pads), nil)
		}
	}
}

// hostInput is the value of rollback.EventQueue for a frame.
func (m *Match) hostInput(frame int) uint32 {
	events := m.host.events
	if m.host.events = 0; events == 0 && m.cfg.Script != nil {
		events = m.cfg.Script(frame).Events
	}
	return uint32(events) | m.host.onePad
}

func (m *Match) localInput(queue, frame int, pads [emu.MaxSeats]emu.PortInput) uint32 {
	if queue == rollback.EventQueue {
		return m.hostInput(frame)
	}
	holder, nth := m.schedule.Holder(queue, frame), 0
	for seat := range queue {
		if m.schedule.Holder(seat, frame) == holder {
			nth++
		}
	}
	switch {
	case holder == room.Nobody:
		return 0
	case holder.IsViaHost():
		return uint32(m.cfg.StreamedInput(holder.Member(), nth, queue))
	case m.cfg.Script != nil:
		return uint32(m.cfg.Script(frame).Ports[queue])
	}
	return uint32(pads[nth])
}

// append adds a queue's next input, which came from source or is our own.
func (m *Match) append(queue int, value uint32, source *peer) bool {
	mispredicted := value != m.engine.Prediction(queue)
	if !m.engine.Append(queue, value) {
		return false
	}
	for _, p := range m.peers {
		// The other players mispredict too, until they get this input.
		if mispredicted && p != source && m.isPlayer(p) {
			p.urgent = true
		}
	}
	return true
}
