package session

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// Why a guest's session closes, once it has been in the room.
var (
	ErrRoomClosed = errors.New("the host closed the room")
	ErrKicked     = errors.New("the host removed you from the room")
	ErrHostLost   = errors.New("the connection to the host was lost")
)

var errNoAnswer = errors.New("the host let this computer in, but then did not answer: try again")

// guest is the side that has come to somebody else's room.
type guest struct {
	*Session
	config JoinConfig
	// host is nil until we are let in. In a match its link may be closed, while
	// we dial again.
	host    *peer
	entered bool // a roster has come
	// greeted says that a roster has come on the present link. Until then the host
	// may yet say that our match has gone on without us, so its packets are held back.
	greeted bool
	// stopDialling is nil unless we are dialling.
	stopDialling context.CancelFunc
	redial       redial
	instance     uint64 // as in wire.Hello

	searching  bool
	found      room.ROMStatus
	lacksMusic bool
	wantReady  bool
	declared   wire.ReadyState // what the host knows
	// reloading is set between a match and the one that replaces it.
	reloading bool
}

// Join starts to enter a room. The session is Connecting, and if that fails it
// closes with the reason.
func Join(config JoinConfig) *Session {
	s := newSession(config.Player)
	g := &guest{Session: s, config: config, instance: rand.Uint64()}
	s.side = g
	g.dial()
	go s.run(func() {})
	return s
}

func (g *guest) onMessage(p *peer, message wire.Message) {
	switch m := message.(type) {
	case *wire.Refuse:
		g.abandon(Dropped, g.explainRefusal(m))
	case *wire.Disconnect:
		g.onFarewell(m.Why)
	case *wire.Roster:
		g.onRoster(m)
	default:
		if !g.entered {
			g.onOffence(p, wire.ErrForbidden)
			return
		}
		g.onRoomMessage(message)
	}
}

func (g *guest) onRoomMessage(message wire.Message) {
	switch m := message.(type) {
	case *wire.Chat:
		g.log(Chat, m.From, m.Text)
	case *wire.Announce:
		g.log(Announcement, "", m.Text)
	case *wire.SlotInfo:
		g.onShelf(m)
	case *wire.MatchStart:
		g.onBegin(m)
	case *wire.MatchEnd:
		g.onOver(m)
	case *wire.DesyncStates:
		g.onEvidence(m)
	}
}

func (g *guest) explainRefusal(m *wire.Refuse) *room.Refusal {
	if g.config.Cartridge != nil {
		if differs := room.Compare(m.Game, g.config.Cartridge.Describe()); differs != nil && differs.Reason == m.Reason {
			return differs
		}
	}
	return room.Refuse(m.Reason)
}

func (g *guest) onFarewell(why wire.DisconnectReason) {
	switch why {
	case wire.RoomClosed:
		g.abandon(HostLeft, ErrRoomClosed)
	case wire.GuestKicked:
		g.abandon(Kicked, ErrKicked)
	case wire.GuestBanned:
		g.abandon(Kicked, fmt.Errorf("%w, and banned you from it", ErrKicked))
	case wire.GuestSilent:
		g.host.close() // the host is still there, so watchHost dials again
	case wire.GuestAtFault:
		g.abandon(Dropped, errors.New("the host could not understand this computer, and dropped it"))
	case wire.GuestReplaced:
		g.abandon(Dropped, errors.New("another copy of this program, with the same key, took your place"))
	}
}

func (g *guest) onRoster(m *wire.Roster) {
	switch {
	case m.Room.Host().Key != g.config.HostKey:
		g.onOffence(g.host, errors.New("it named somebody else as the host"))
		return
	case g.round != nil && m.Room.Game != g.room.Game:
		g.finish(g.stop(Dropped, "The match ended while the connection was down."))
	}
	g.greeted = true
	if !g.room.SameSetup(&m.Room) {
		g.wantReady = false
	}
	newGame := m.Room.Game != g.room.Game
	g.room, g.status.Self, g.status.HighlightedSlot, g.entered = m.Room, m.Self, m.HighlightedSlot, true
	g.status.Links[m.Self].Path = g.host.conn.Path().Kind
	g.reloading = g.reloading && g.room.Playing
	if newGame {
		clear(g.status.Slots[:])
		g.lookForGame()
	}
}

func (g *guest) onPulse(_ *peer, pulse *wire.Heartbeat) {
	g.status.SuggestedDelay = pulse.SuggestedDelay
	g.status.Match.WaitingFor, g.status.Match.TimeLeft = pulse.WaitingFor, pulse.TimeLeft
	for id, vitals := range pulse.Links {
		view := &g.status.Links[id]
		view.RTT, view.Jitter, view.Loss, view.Buttons = vitals.RTT, vitals.Jitter, float64(vitals.LossPercent)/100, vitals.Buttons
	}
	g.status.Links[room.Host].Buttons = pulse.Buttons
}

func (g *guest) onOffence(_ *peer, err error) {
	g.abandon(HostLost, fmt.Errorf("the host broke the rules of the protocol (%w)", err))
}

func (g *guest) onLinkEnded(p *peer) {
	if p.close(); !g.entered {
		g.abandon(HostLost, ErrHostLost)
	}
}

func (g *guest) beat() {
	if g.host == nil {
		return
	}
	g.host.sendPulse(&wire.Heartbeat{Buttons: g.waitingButtons()})
	g.uplink.Adjust(g.host.meter.queueDelay(), g.round.live())
	if g.entered {
		g.watchHost()
	} else if g.now()-max(g.host.linked, g.resumedAt) >= DisconnectTimeout {
		g.fail(errNoAnswer)
	}
}

func (g *guest) settle() {
	if !g.entered {
		return
	}
	ready := g.round == nil && (g.wantReady || g.player.Bot && !g.room.Playing) && !g.leaving.Load()
	if next := (wire.ReadyState{Generation: g.room.Generation, ROM: g.found, LacksMusic: g.lacksMusic, Ready: ready, FrameCost: g.frameCost}); next != g.declared {
		g.declared = next
		g.host.send(&g.declared)
	}
	g.status.Phase, g.status.Transfer = g.roundPhase(), g.host.transfer
	switch {
	case g.stopDialling != nil:
		g.status.Phase = Reconnecting
	case g.status.Phase == Waiting && (g.reloading || g.room.Playing && g.host.transfer.Total > 0):
		g.status.Phase = Loading
	}
}

func (g *guest) leave() {
	if g.round != nil {
		g.finish(g.stop(Left, "You left the match."))
	}
}

func (g *guest) close() {
	if g.host != nil {
		g.host.send(&wire.LeaveRoom{})
		g.host.close()
	}
}

func (g *guest) tell(m wire.Message) {
	if g.entered {
		g.host.send(m)
	}
}

func (g *guest) setReady(ready bool) { g.wantReady = ready && g.round == nil }

func (g *guest) say(text string) { g.tell(&wire.Say{Text: text}) }

func (g *guest) wantBreak(want bool) { g.tell(&wire.Pause{Want: want}) }

func (g *guest) sit(seats room.Seats) error {
	if g.room.Playing {
		return errors.New("during a match, only the host can change seats")
	}
	// The host decides, but our copy of the room can say why it would refuse.
	trial := g.room.Clone()
	if err := trial.Move(g.status.Self, seats); err != nil {
		return err
	}
	g.tell(&wire.Sit{Seats: seats})
	return nil
}
