// Package match plays one match on one machine: it paces a rollback engine,
// trades inputs and digests with the other peers, and agrees with them on how
// the match ends.
//
// Peers form a star. Guests talk only to the host, which forwards their inputs
// and alone sets the schedule: who holds which seat, the delay and the last frame.
//
// A Match has no I/O, clock or goroutine. Time and packets are arguments, and
// packets leave through a callback, so hours of bad network run in seconds.
//
// Match.Tick and Match.Receive drive these parts. Each calls only those above it.
//
//   - clock says when a frame is due, and keeps in step with the other peers.
//   - inputs fills the engine's queues, from the pads and from packets.
//   - sender decides when a peer gets a packet, and composes it.
//   - ending decides when the match has ended.
//   - Host sets the schedule. Its governor moves an automatic delay.
//   - verifier confirms frames, compares checksums and drops peers.
//   - runner runs the frames, and rolls back.
package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// DefaultMaxPrediction is how many frames rollback runs on guesses before it waits.
const DefaultMaxPrediction = 8

// Config describes a match to one of its peers.
type Config struct {
	ID   wire.MatchID
	Self room.ID
	// Console is ready to run the frame Start. The match drives it from now on.
	Console emu.Console

	// Seats is how many ports are in use. One that nobody holds is a neutral pad.
	Seats   int
	Seating wire.Seating
	// Spectators are the guests without a seat. Only the host needs them.
	Spectators []room.ID

	// MaxPrediction is the most frames to run on guesses. 0 is lockstep.
	MaxPrediction int
	// Delay is the frames from a press to its effect. With AutoDelay, the host
	// moves it up and down with what the links and machines need.
	Delay     int
	AutoDelay bool

	// The match is the frames from Start up to End. An End of 0 leaves it open.
	Start, End int

	// Pads gives what this peer's players hold: its i-th seat takes the i-th pad.
	// It is called once for each frame of input that the peer produces, so it may
	// hand over a short tap and forget it. A nil Pads presses nothing.
	Pads func() [emu.MaxSeats]emu.PortInput
	// StreamedInput gives the host one frame of a seat that is held by room.ID.ViaHost,
	// and that is the nth of its member's seats.
	StreamedInput func(member room.ID, nth, seat int) emu.PortInput
	// Script, if set, replaces the local pads: its input for a frame takes
	// effect on that frame, whatever the delay. Only the host's events count.
	Script func(frame int) emu.Input
	// Send posts a packet. It must not block, keep the packet or call the match.
	Send func(to room.ID, packet []byte)
	// OnConfirmed, if set, sees every final frame once, in order.
	OnConfirmed func(rollback.Confirmed)
}

func (c *Config) check() error {
	switch {
	case c.Self == room.Nobody:
		return errors.New("a match needs to know which peer it is")
	case c.Seats < 1 || c.Seats > emu.MaxSeats:
		return fmt.Errorf("a match cannot have %d seats", c.Seats)
	case slices.ContainsFunc(c.Seating[c.Seats:], func(id room.ID) bool { return id != room.Nobody }):
		return fmt.Errorf("a player sits beyond the match's %d seats", c.Seats)
	case c.MaxPrediction < 0 || c.MaxPrediction > rollback.MaxPrediction:
		return fmt.Errorf("a match cannot predict %d frames", c.MaxPrediction)
	case c.Delay < 0 || c.Delay > int(room.MaxDelay):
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
	// Host is nil on a guest.
	Host *Host

	*shared
	clock    *clock
	inputs   *inputs
	sender   *sender
	ending   *ending
	verifier *verifier
	runner   *runner
	// Packets are read in place.
	in wire.Packet
}

// New begins a match. Its peers need not do so at the same moment: frames run
// once the host has heard from every player.
func New(cfg Config, now time.Duration) (*Match, error) {
	if err := cfg.check(); err != nil {
		return nil, err
	}
	rate := cfg.Console.Info().FrameRate
	s := &shared{
		cfg: cfg, now: now, period: rate.Period(),
		engine: rollback.New(cfg.Console, cfg.Seats, cfg.Start),
		schedule: wire.Schedule{
			Before: cfg.Seating, After: cfg.Seating, Since: cfg.Start, Handover: cfg.Start,
			Delay: cfg.Delay, DelayFrom: cfg.Start, End: cfg.End,
		},
		seating: cfg.Seating, delay: cfg.Delay,
	}
	m := &Match{shared: s, inputs: &inputs{shared: s}, ending: &ending{shared: s}}
	m.clock = &clock{shared: s, pacer: emu.NewPacer(rate, now), held: true, due: now, progressAt: now}
	m.sender = &sender{shared: s, clock: m.clock, buffer: make([]byte, 0, 3*wire.MaxPacketSize)}
	if s.isHost() {
		m.Host = &Host{
			shared: s, clock: m.clock, inputs: m.inputs, sender: m.sender,
			wanted: cfg.Seating, governor: newGovernor(s, cfg.AutoDelay, cfg.Delay),
		}
	}
	m.verifier = &verifier{shared: s, clock: m.clock, ending: m.ending, host: m.Host}
	m.runner = &runner{shared: s, clock: m.clock, inputs: m.inputs, sender: m.sender, verifier: m.verifier}

	m.chain.begin(cfg.Start, cfg.Console.State().Digest())
	if !m.isHost() {
		m.sender.trackPeer(room.Host)
		return m, nil
	}
	for _, id := range slices.Concat(cfg.Seating[:], cfg.Spectators) {
		if id > room.Host && !id.IsViaHost() && m.peer(id) == nil {
			m.sender.trackPeer(id)
		}
	}
	return m, nil
}

// Join comes into a match that is under way, by an untrusted snapshot that the
// host made with Host.AddPeer. The snapshot replaces the console's state, and the
// Seating, Delay, Start and End of cfg.
func Join(cfg Config, encoded []byte, now time.Duration) (*Match, error) {
	join, err := wire.DecodeJoinSnapshot(encoded)
	if err != nil {
		return nil, fmt.Errorf("the host's state cannot be read: %w", err)
	}
	schedule := join.Packet.Schedule
	cfg.Start, cfg.End, cfg.Delay, cfg.Seating = join.Packet.Checksum.Frames, schedule.End, schedule.Delay, schedule.After
	if cfg.Start < schedule.Handover {
		cfg.Seating = schedule.Before
	}
	if join.Packet.Match != cfg.ID {
		return nil, errors.New("the host's state is of another match")
	}
	if err := emu.LoadStateFile(cfg.Console, join.StateFile); err != nil {
		return nil, fmt.Errorf("the host's state cannot be loaded: %w", err)
	}
	if cfg.Console.State().Digest() != join.Digest {
		return nil, errors.New("the host's state is not the one that it announced")
	}
	m, err := New(cfg, now)
	if err != nil {
		return nil, err
	}
	m.schedule, m.serial = schedule, join.Packet.ScheduleSerial
	m.chain.begin(cfg.Start, join.Chain)
	if err := m.inputs.check(m.peers[0], &join.Packet); err != nil {
		return nil, fmt.Errorf("the host's state cannot be used: %w", err)
	}
	m.inputs.take(m.peers[0], &join.Packet)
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
