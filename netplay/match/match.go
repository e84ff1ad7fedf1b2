// Package match plays one match on one machine: it paces a rollback engine,
// trades inputs and digests with the other peers, and agrees with them on how
// the match ends.
//
// Peers form a star. Guests talk only to the host, which forwards their inputs
// and alone sets the terms: who holds which seat, the delay and the last frame.
//
// A Match has no I/O, clock or goroutine. Time and packets are arguments, and
// packets leave through a callback, so hours of bad network run in seconds.
package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/wire"
)

// DefaultHorizon is how many frames rollback runs on guesses before it waits.
const DefaultHorizon = 8

// Config describes a match to one of its peers.
type Config struct {
	ID   wire.MatchID
	Self wire.PeerID
	// Console is ready to run the frame Start. The match drives it from now on.
	Console emu.Console

	// Seats is how many ports are in use. One that nobody holds is a neutral pad.
	Seats   int
	Seating wire.Seating
	// Spectators are the guests without a seat. Only the host needs them.
	Spectators []wire.PeerID

	// Horizon is the most frames to run on guesses. 0 is lockstep.
	Horizon int
	// Delay is the frames from a press to its effect. With AutoDelay, the host
	// moves it up and down with what the links and machines need.
	Delay     int
	AutoDelay bool

	// The match is the frames from Start up to End. An End of 0 leaves it open.
	Start, End int

	// Pads gives what this peer's players hold: its i-th seat takes the i-th pad.
	// It is called once for each frame of input that the peer produces, so it may
	// hand over a short tap and forget it. A nil Pads presses nothing.
	Pads func() [emu.MaxSeats]emu.Buttons
	// Script, if set, replaces the local pads: its input for a frame takes
	// effect on that frame, whatever the delay. Only the host's can reset.
	Script func(frame int) emu.Input
	// Send posts a packet. It must not block, keep the packet or call the match.
	Send func(to wire.PeerID, packet []byte)
	// OnConfirmed, if set, sees every final frame once, in order.
	OnConfirmed func(rollback.Confirmed)
}

func (c *Config) check() error {
	switch {
	case c.Self == wire.Nobody:
		return errors.New("a match needs to know which peer it is")
	case c.Seats < 1 || c.Seats > emu.MaxSeats:
		return fmt.Errorf("a match cannot have %d seats", c.Seats)
	case slices.ContainsFunc(c.Seating[c.Seats:], func(id wire.PeerID) bool { return id != wire.Nobody }):
		return fmt.Errorf("a player sits beyond the match's %d seats", c.Seats)
	case c.Horizon < 0 || c.Horizon > rollback.MaxHorizon:
		return fmt.Errorf("a match cannot predict %d frames", c.Horizon)
	case c.Delay < 0 || c.Delay > wire.MaxDelay:
		return fmt.Errorf("a match cannot have a delay of %d frames", c.Delay)
	case c.Start < 0 || max(c.Start, c.End) > lastFrame || (c.End != 0 && c.End < c.Start):
		return fmt.Errorf("a match cannot run from frame %d to frame %d", c.Start, c.End)
	}
	return nil
}

// lastFrame ends even an open match, while its frames still fit on the wire.
const lastFrame = wire.MaxFrame - rollback.History

// Match is one peer's side of a match. It is not safe for concurrent use.
// Times are measured on any monotonic clock.
type Match struct {
	cfg    Config
	engine *rollback.Engine
	// peers are the host's guests, or a guest's host.
	peers []*peer
	now   time.Duration

	terms  wire.Terms
	serial int // counts changes of terms
	// seating and delay are the terms in force at the frame about to run.
	seating wire.Seating
	delay   int

	clock  clock
	chain  chain
	splice splice
	meter  meter
	ending ending
	events []Event
	host   hostState
	// exhibit is the evidence of the latest desync.
	exhibit wire.Exhibit

	// Packets are built and read in place.
	in, out wire.Packet
	buffer  []byte
}

// New begins a match. Its peers need not do so at the same moment: frames run
// once the host has heard from every player.
func New(cfg Config, now time.Duration) (*Match, error) {
	if err := cfg.check(); err != nil {
		return nil, err
	}
	rate := cfg.Console.Info().FrameRate
	m := &Match{
		cfg: cfg, now: now,
		engine: rollback.New(cfg.Console, cfg.Seats, cfg.Start),
		terms: wire.Terms{
			Before: cfg.Seating, After: cfg.Seating, Since: cfg.Start, Handover: cfg.Start,
			Delay: cfg.Delay, DelayFrom: cfg.Start, End: cfg.End,
		},
		seating: cfg.Seating, delay: cfg.Delay,
		clock:  clock{period: rate.Period(), pacer: emu.NewPacer(rate, now), held: true, due: now, progressAt: now},
		host:   hostState{wanted: cfg.Seating, governor: newGovernor(cfg.AutoDelay, cfg.Delay)},
		buffer: make([]byte, 0, wire.MaxPacketSize),
	}
	m.chain.begin(cfg.Start, cfg.Console.State().Digest())
	if !m.isHost() {
		m.addPeer(wire.Host)
		return m, nil
	}
	for _, id := range slices.Concat(cfg.Seating[:], cfg.Spectators) {
		if id > wire.Host && m.peer(id) == nil {
			m.addPeer(id)
		}
	}
	return m, nil
}

// Join comes into a match that is under way, by an untrusted entry that the
// host made with Admit. The entry replaces the console's state, and the
// Seating, Delay, Start and End of cfg.
func Join(cfg Config, entry []byte, now time.Duration) (*Match, error) {
	e, err := wire.DecodeEntry(entry)
	if err != nil {
		return nil, fmt.Errorf("the host's state cannot be read: %w", err)
	}
	terms := e.Packet.Terms
	cfg.Start, cfg.End, cfg.Delay, cfg.Seating = e.Packet.Claim.Frames, terms.End, terms.Delay, terms.After
	if cfg.Start < terms.Handover {
		cfg.Seating = terms.Before
	}
	if e.Packet.Match != cfg.ID {
		return nil, errors.New("the host's state is of another match")
	}
	if err := emu.LoadStateFile(cfg.Console, e.StateFile); err != nil {
		return nil, fmt.Errorf("the host's state cannot be loaded: %w", err)
	}
	if cfg.Console.State().Digest() != e.Digest {
		return nil, errors.New("the host's state is not the one that it vouched for")
	}
	m, err := New(cfg, now)
	if err != nil {
		return nil, err
	}
	m.terms, m.serial = terms, e.Packet.TermsSerial
	m.chain.begin(cfg.Start, e.Chain)
	if err := m.checkInputs(m.peers[0], &e.Packet); err != nil {
		return nil, fmt.Errorf("the host's state cannot be used: %w", err)
	}
	m.takeInputs(m.peers[0], &e.Packet)
	return m, nil
}

// WithConfirmed lends out the console as it was after the last final frame,
// which is the only state that may reach a file.
func (m *Match) WithConfirmed(use func(emu.Console)) {
	if m.ended() {
		use(m.cfg.Console)
		return
	}
	m.engine.WithConfirmed(use)
}

func (m *Match) isHost() bool { return m.cfg.Self == wire.Host }

// end is the first frame that is not played.
func (m *Match) end() int {
	if m.terms.End == 0 {
		return lastFrame
	}
	return min(m.terms.End, lastFrame)
}

// plays reports whether the match needs any more of a peer's inputs from the
// given frame on. It always needs the host's.
func (m *Match) plays(id wire.PeerID, frame int) bool {
	return id == wire.Host || slices.Contains(m.terms.After[:], id) ||
		(frame < m.terms.Handover && slices.Contains(m.terms.Before[:], id))
}

func (m *Match) isPlayer(p *peer) bool { return m.plays(p.id, m.engine.Confirmed()) }

func (m *Match) spectating() bool { return !m.plays(m.cfg.Self, m.engine.Head()) }

// author is the peer that writes a lane on a frame. The host keeps empty seats neutral.
func (m *Match) author(lane, frame int) wire.PeerID {
	if lane == rollback.ResetLane {
		return wire.Host
	}
	return max(m.terms.Holder(lane, frame), wire.Host)
}
