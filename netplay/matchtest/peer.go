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
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// packetOverhead is what IPv4, UDP, RTP and SRTP add to a packet, and the
// session's tag.
const packetOverhead = 20 + 8 + 12 + 10 + 1

// Peer is one program in the simulation, and what it went through.
type Peer struct {
	ID    room.ID
	Match *match.Match
	// Console is the one that the match drives.
	Console emu.Console
	// Pads is what its players hold, in a match without a script.
	Pads [emu.MaxSeats]emu.PortInput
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

	sim       *Simulation
	computer  Computer
	checked   checkedConsole
	up, down  *netsim.Wire
	busyUntil time.Duration
	lastShown int
	killed    bool
	fault     error
}

func (t *Simulation) addPeer(id room.ID, computer Computer) *Peer {
	m := &Peer{ID: id, Console: t.setup.Boot(), sim: t, computer: computer, busyUntil: t.Now + computer.Late}
	m.checked = checkedConsole{Console: m.Console, peer: m}
	m.up, m.down = netsim.NewWires(computer.Link, t.setup.Seed<<8+uint64(len(t.Peers)))
	t.Peers = append(t.Peers, m)
	return m
}

func (m *Peer) configure(cfg match.Config) match.Config {
	cfg.Self, cfg.Console, cfg.Send = m.ID, &m.checked, m.send
	cfg.Pads = func() [emu.MaxSeats]emu.PortInput { m.Samples++; return m.Pads }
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

func (m *Peer) begin() {
	m.First = m.Match.Status().Frame
	m.lastShown = m.First - 1
	m.checked.begin(m.First)
}

// InputAt is the input that it confirmed for a frame.
func (m *Peer) InputAt(frame int) emu.Input { return m.Inputs[frame-m.First] }

// Kill ends the program without a word.
func (m *Peer) Kill() { m.killed = true }

// Freeze keeps the program from running for a while.
func (m *Peer) Freeze(span time.Duration) { m.busyUntil = m.sim.Now + span }

func (m *Peer) failf(format string, args ...any) {
	if m.fault == nil {
		m.fault = fmt.Errorf("at %v peer %d %s", m.sim.Now, m.ID, fmt.Sprintf(format, args...))
	}
}

func (m *Peer) clockAt(now time.Duration) time.Duration {
	return m.computer.Origin + now + time.Duration(float64(now)*m.computer.Drift)
}

// whenClockReads errs on the late side, so that a deadline is always reached.
func (m *Peer) whenClockReads(reading time.Duration) time.Duration {
	return time.Duration(float64(reading-m.computer.Origin)/(1+m.computer.Drift)) + 10
}

// inbound visits the wires that lead to the peer, each with the guest whose link it is.
func (m *Peer) inbound(visit func(*netsim.Wire, *Peer) bool) {
	if m.ID != room.Host {
		visit(m.down, m)
		return
	}
	for _, guest := range m.sim.Peers[1:] {
		if m.sim.Peer(guest.ID) == guest && !visit(guest.up, guest) {
			return
		}
	}
}

func (m *Peer) nextWork() time.Duration {
	if m.killed || m.Result.End != 0 {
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
func (m *Peer) work() {
	now := m.clockAt(m.sim.Now)
	for link, guest := range m.inbound {
		for n, ok := link.Receive(m.sim.Now, m.sim.buffer[:]); ok; n, ok = link.Receive(m.sim.Now, m.sim.buffer[:]) {
			m.receive(now, guest, m.sim.buffer[:n])
		}
	}
	if now >= m.Match.NextDeadline() {
		m.tick(now)
	}
	for event, ok := m.Match.NextEvent(); ok; event, ok = m.Match.NextEvent() {
		m.Events = append(m.Events, event)
	}
	if result, over := m.Match.Result(); over {
		m.Result, m.OverAt = result, m.sim.Now
	}
}

func (m *Peer) receive(now time.Duration, guest *Peer, packet []byte) {
	from, sender := room.Host, m.sim.Host()
	if m.ID == room.Host {
		from, sender = guest.ID, guest
	}
	err := m.Match.Receive(now, from, packet)
	switch {
	case err == nil || errors.Is(err, match.ErrStray):
	case sender.Tamper == nil:
		m.failf("refused an honest packet of peer %d: %v", from, err)
	case sender.Refusal == nil:
		sender.Refusal = err
		if host := m.Match.Host; host != nil {
			host.Remove(from)
		}
	}
}

func (m *Peer) tick(now time.Duration) {
	m.checked.steps, m.checked.fresh = 0, -1
	out, shown := m.Match.Tick(now)
	took := time.Duration(m.checked.steps) * m.computer.FrameCost
	m.busyUntil = m.sim.Now + took
	m.Match.RecordTickTime(took)
	if !shown {
		return
	}
	switch {
	case out.Frame <= m.lastShown:
		m.failf("was heard playing frame %d after frame %d", out.Frame, m.lastShown)
	case out.Frame != m.checked.fresh:
		m.failf("showed frame %d, which its console had not just drawn for the first time", out.Frame)
	case len(out.Sound) == 0:
		m.failf("showed frame %d without its sound", out.Frame)
	}
	if m.Shown++; m.Shown == 1 {
		m.FirstShownAt = m.sim.Now
	}
	m.lastShown = out.Frame
	if m.OnOutput != nil {
		m.OnOutput(out)
	}
}

func (m *Peer) send(to room.ID, packet []byte) {
	if len(packet) > wire.MaxPacketSize {
		m.failf("sent a packet of %d bytes", len(packet))
	}
	if m.Tamper != nil {
		packet = m.tamperWith(packet)
	}
	if m.ID != room.Host {
		m.BytesUp += len(packet) + packetOverhead
		m.up.Send(m.sim.Now, packet)
	} else if guest := m.sim.Peer(to); !guest.killed && guest.Result.End == 0 {
		guest.BytesDown += len(packet) + packetOverhead
		guest.down.Send(m.sim.Now, packet)
	}
}

func (m *Peer) tamperWith(data []byte) []byte {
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
