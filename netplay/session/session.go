package session

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/uplink"
	"twoup/netplay/wire"
)

const (
	// Pulses carry live buttons in the waiting room, and little else in a match.
	waitingBeat = time.Second / 30
	playingBeat = time.Second / 10

	// A loop that has not run for this long was frozen, or its computer asleep.
	minFreeze = 2 * time.Second

	packetBacklog = 64
)

// side is what differs between the host's session and a guest's. Its methods
// run on the session's goroutine.
type side interface {
	onMessage(*peer, wire.Message)
	onPulse(*peer, *wire.Heartbeat)
	// onOffence is for a peer that broke the protocol, and onLinkEnded for one
	// that can no longer be reached.
	onOffence(*peer, error)
	onLinkEnded(*peer)
	// onDropped is for a member that the match itself has removed.
	onDropped(id room.ID, why error)
	// onMatchOver is called once, when the match has ended by itself.
	onMatchOver(match.Result)
	onCrash(error)

	// beat sends the pulses, and notices who has been silent for too long.
	beat()
	// settle acts on whatever the last event made possible, and brings the
	// side's own fields of the status up to date.
	settle()
	// leave ends the match, if there is one, for a player who is leaving.
	leave()
	// close says goodbye, and ends the links.
	close()

	setReady(bool)
	say(text string)
	sit(room.Seats) error
	wantBreak(bool)
	useGame(Cartridge) error
}

// Session is a stay in a room. Its methods may be called from any goroutine,
// and none of them blocks.
type Session struct {
	player Player
	epoch  time.Time

	// life ends when the loop does, and with it every worker but those that
	// are sending a link's last messages.
	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup
	done    chan struct{}
	leaving atomic.Bool

	uplink *uplink.Budget

	packets chan packet
	events  chan func() // from workers, which wait their turn
	wake    chan struct{}

	mu        sync.Mutex
	commands  []func() // from the player, who never waits
	published Status

	// The rest belongs to the loop's goroutine.
	side       side
	room       room.Room
	status     Status
	cartridge  Cartridge // nil while a guest lacks the room's game
	frameCost  time.Duration
	mode7Scale int
	round      *round   // nil in the waiting room
	inquest    *inquest // nil unless a desync is being looked into
	timer      *time.Timer
	nextBeat   time.Duration
	// turnAt is when the loop last ran, and resumedAt when it last came out of a freeze.
	turnAt, resumedAt time.Duration
	closed            bool
	inbound           packet
	outbound          [link.MaxPacket]byte
	pulse             wire.Heartbeat
}

func newSession(player Player) *Session {
	s := &Session{
		player:  player,
		epoch:   time.Now(),
		done:    make(chan struct{}),
		uplink:  uplink.NewBudget(),
		packets: make(chan packet, packetBacklog),
		events:  make(chan func()),
		wake:    make(chan struct{}, 1),
		timer:   time.NewTimer(0),
	}
	s.life, s.end = context.WithCancel(context.Background())
	if player.Warning != "" {
		s.warnLater(player.Warning)
	}
	return s
}

// Status is the session as of its latest event. It allocates nothing.
func (s *Session) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.published
}

// Done closes when the session is Closed, and all its goroutines have ended.
func (s *Session) Done() <-chan struct{} { return s.done }

func (s *Session) now() time.Duration { return time.Since(s.epoch) }

// run is the session's goroutine. Once the loop and the workers have ended it
// calls cleanUp.
func (s *Session) run(cleanUp func()) {
	for !s.closed {
		if s.round == nil {
			s.turn()
		} else if err := s.cartridge.Guard(s.playRound); err != nil {
			s.crash(err)
		}
	}
	s.closeInquest(nil)
	s.obey() // for the last warnings
	s.side.close()
	s.timer.Stop()
	s.end()
	s.status.Phase = Closed
	s.publish()
	s.workers.Wait()
	cleanUp()
	close(s.done)
}

func (s *Session) playRound() error {
	for s.round != nil && !s.closed {
		s.turn()
	}
	return nil
}

// turn waits for one event, and does all that follows from it.
func (s *Session) turn() {
	deadline := s.nextBeat
	if s.round.live() {
		deadline = min(deadline, s.round.match.NextDeadline())
	}
	s.timer.Reset(deadline - s.now())
	guarded := s.round != nil
	select {
	case s.inbound = <-s.packets:
		s.receive(&s.inbound)
	case event := <-s.events:
		event()
	case <-s.wake:
		s.obey()
	case <-s.timer.C:
	}
	if s.round != nil && !guarded {
		return // no frame may run until run has put its guard round the new round
	}
	// Input that is already here spares the frame a guess.
	for range len(s.packets) {
		s.inbound = <-s.packets
		s.receive(&s.inbound)
	}
	s.tick()
	s.noticeFreeze()
	if now := s.now(); now >= s.nextBeat && !s.closed {
		s.beat(now)
	}
	if s.leaving.Load() && !s.closed {
		s.side.leave()
		s.closed = s.inquest == nil
	}
	if !s.closed {
		s.side.settle()
		s.publish()
	}
}

// noticeFreeze keeps the time that this process lost from counting against its peers.
func (s *Session) noticeFreeze() {
	now := s.now()
	if now-s.turnAt >= minFreeze {
		s.resumedAt = now
	}
	s.turnAt = now
}

func (s *Session) obey() {
	s.mu.Lock()
	commands := s.commands
	s.commands = nil
	s.mu.Unlock()
	for _, command := range commands {
		command()
	}
}

func (s *Session) beat(now time.Duration) {
	s.nextBeat = now + waitingBeat
	if s.round != nil {
		s.nextBeat = now + playingBeat
	}
	if s.inquest != nil && now >= s.inquest.deadline {
		s.closeInquest(nil)
	}
	s.side.beat()
}

func (s *Session) receive(p *packet) {
	from := p.from
	if from.closed {
		return
	}
	now := s.now()
	from.heard = now
	from.meter.rtt.Heard(now)
	var err error
	switch tag, body := p.data[0], p.data[1:p.size]; tag {
	case wire.TagHeartbeat:
		if s.pulse, err = wire.DecodeHeartbeat(body); err == nil {
			from.meter.observe(now, &s.pulse)
			s.side.onPulse(from, &s.pulse)
		}
	case wire.TagMatch:
		err = s.receiveMatchPacket(now, from, body)
	default:
		err = wire.ErrBadValue
	}
	if err != nil {
		s.side.onOffence(from, err)
	}
}

// fail closes the session for a reason other than its player's leaving.
func (s *Session) fail(err error) { s.closed, s.status.Err = true, err }

func (s *Session) publish() {
	if !s.room.Equal(&s.status.Room) {
		s.status.Room = s.room.Clone()
	}
	s.describeMatch()
	s.mu.Lock()
	s.published = s.status
	s.mu.Unlock()
}
