package matchtest

import (
	"errors"
	"fmt"
	"math"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/netsim"
	"twoup/netplay/rollback"
	"twoup/netplay/wire"
)

// packetOverhead is what IPv4, UDP, RTP and SRTP add to a packet, and the
// session's tag.
const packetOverhead = 20 + 8 + 12 + 10 + 1

// Machine is one program at the table, and what it went through.
type Machine struct {
	ID    wire.PeerID
	Match *match.Match
	// Console is the one that the match drives.
	Console emu.Console
	// Pads is what its players hold, in a match without a script.
	Pads [emu.MaxSeats]emu.Buttons
	// Samples counts how often the match has read Pads.
	Samples int

	// AfterStep, if set, is called after every frame that its console runs.
	AfterStep func(frame int)
	// Tamper, if set, may change every packet that it sends.
	Tamper func(*wire.Packet)
	// OnOutput, if set, sees every frame that it shows.
	OnOutput func(match.Output)

	// Inputs and Digests are of its confirmed frames, from First.
	First   int
	Inputs  []emu.Input
	Digests []emu.Digest
	// Shown counts the frames shown, the first at FirstShownAt.
	Shown        int
	FirstShownAt time.Duration
	Events       []match.Event
	// Result is set once its match is over, at OverAt.
	Result match.Result
	OverAt time.Duration
	// Refusal is the first error with which the host turned down a packet of this guest's.
	Refusal error
	// BytesUp and BytesDown count a guest's traffic, with every header.
	BytesUp, BytesDown int

	table     *Table
	rig       Rig
	spy       spy
	up, down  *netsim.Wire
	busyUntil time.Duration
	lastShown int
	killed    bool
	fault     error
}

func (t *Table) addMachine(id wire.PeerID, rig Rig) *Machine {
	m := &Machine{ID: id, Console: t.setup.Boot(), table: t, rig: rig, busyUntil: t.Now + rig.Late}
	m.spy = spy{Console: m.Console, machine: m}
	m.up, m.down = netsim.NewWires(rig.Link, t.setup.Seed<<8+uint64(len(t.Machines)))
	t.Machines = append(t.Machines, m)
	return m
}

func (m *Machine) configure(cfg match.Config) match.Config {
	cfg.Self, cfg.Console, cfg.Send = m.ID, &m.spy, m.send
	cfg.Pads = func() [emu.MaxSeats]emu.Buttons { m.Samples++; return m.Pads }
	frames := max(cfg.End-cfg.Start, 0)
	m.Inputs, m.Digests = make([]emu.Input, 0, frames), make([]emu.Digest, 0, frames)
	cfg.OnConfirmed = func(c rollback.Confirmed) {
		if want := m.First + len(m.Digests); c.Frame != want {
			m.failf("confirmed frame %d when %d was next", c.Frame, want)
		}
		m.Inputs, m.Digests = append(m.Inputs, c.Input), append(m.Digests, c.Digest)
	}
	return cfg
}

func (m *Machine) begin() {
	m.First = m.Match.Status().Frame
	m.lastShown = m.First - 1
	m.spy.begin(m.First)
}

// InputAt is the input that it confirmed for a frame.
func (m *Machine) InputAt(frame int) emu.Input { return m.Inputs[frame-m.First] }

// Kill ends the program without a word.
func (m *Machine) Kill() { m.killed = true }

// Freeze keeps the program from running for a while.
func (m *Machine) Freeze(span time.Duration) { m.busyUntil = m.table.Now + span }

func (m *Machine) failf(format string, args ...any) {
	if m.fault == nil {
		m.fault = fmt.Errorf("at %v peer %d %s", m.table.Now, m.ID, fmt.Sprintf(format, args...))
	}
}

func (m *Machine) clockAt(now time.Duration) time.Duration {
	return m.rig.Origin + now + time.Duration(float64(now)*m.rig.Drift)
}

// whenClockReads errs on the late side, so that a deadline is always reached.
func (m *Machine) whenClockReads(reading time.Duration) time.Duration {
	return time.Duration(float64(reading-m.rig.Origin)/(1+m.rig.Drift)) + 10
}

// inbound visits the wires that lead to the machine, each with the guest whose link it is.
func (m *Machine) inbound(visit func(*netsim.Wire, *Machine) bool) {
	if m.ID != wire.Host {
		visit(m.down, m)
		return
	}
	for _, guest := range m.table.Machines[1:] {
		if m.table.Machine(guest.ID) == guest && !visit(guest.up, guest) {
			return
		}
	}
}

func (m *Machine) nextWork() time.Duration {
	if m.killed || m.Result.End != "" {
		return math.MaxInt64
	}
	next := m.whenClockReads(m.Match.NextDeadline())
	for link := range m.inbound {
		if arrival, ok := link.NextArrival(); ok {
			next = min(next, arrival)
		}
	}
	return max(next, m.busyUntil)
}

// work does what a session would on waking: packets first, then any frame.
func (m *Machine) work() {
	now := m.clockAt(m.table.Now)
	for link, guest := range m.inbound {
		for n, ok := link.Receive(m.table.Now, m.table.buffer[:]); ok; n, ok = link.Receive(m.table.Now, m.table.buffer[:]) {
			m.receive(now, guest, m.table.buffer[:n])
		}
	}
	if now >= m.Match.NextDeadline() {
		m.tick(now)
	}
	for event, ok := m.Match.NextEvent(); ok; event, ok = m.Match.NextEvent() {
		m.Events = append(m.Events, event)
	}
	if result, over := m.Match.Result(); over {
		m.Result, m.OverAt = result, m.table.Now
	}
}

func (m *Machine) receive(now time.Duration, guest *Machine, packet []byte) {
	from, sender := wire.Host, m.table.Host()
	if m.ID == wire.Host {
		from, sender = guest.ID, guest
	}
	err := m.Match.Receive(now, from, packet)
	switch {
	case err == nil || errors.Is(err, match.ErrStray):
	case sender.Tamper == nil:
		m.failf("refused an honest packet of peer %d: %v", from, err)
	case sender.Refusal == nil:
		sender.Refusal = err
		m.Match.Remove(from)
	}
}

func (m *Machine) tick(now time.Duration) {
	m.spy.steps, m.spy.fresh = 0, -1
	out, shown := m.Match.Tick(now)
	took := time.Duration(m.spy.steps) * m.rig.FrameCost
	m.busyUntil = m.table.Now + took
	m.Match.Worked(took)
	if !shown {
		return
	}
	switch {
	case out.Frame <= m.lastShown:
		m.failf("was heard playing frame %d after frame %d", out.Frame, m.lastShown)
	case out.Frame != m.spy.fresh:
		m.failf("showed frame %d, which its console had not just drawn for the first time", out.Frame)
	case len(out.Sound) == 0:
		m.failf("showed frame %d without its sound", out.Frame)
	}
	if m.Shown++; m.Shown == 1 {
		m.FirstShownAt = m.table.Now
	}
	m.lastShown = out.Frame
	if m.OnOutput != nil {
		m.OnOutput(out)
	}
}

func (m *Machine) send(to wire.PeerID, packet []byte) {
	if m.Tamper != nil {
		packet = m.tamperWith(packet)
	}
	if m.ID != wire.Host {
		m.BytesUp += len(packet) + packetOverhead
		m.up.Send(m.table.Now, packet)
	} else if guest := m.table.Machine(to); !guest.killed && guest.Result.End == "" {
		guest.BytesDown += len(packet) + packetOverhead
		guest.down.Send(m.table.Now, packet)
	}
}

func (m *Machine) tamperWith(data []byte) []byte {
	var packet wire.Packet
	err := packet.Decode(data)
	if err == nil {
		m.Tamper(&packet)
		data, err = packet.Append(nil)
	}
	if err != nil {
		m.failf("could not forge a packet: %v", err)
	}
	return data
}
