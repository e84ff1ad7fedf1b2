package session

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/pump"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// Why a guest's session closes, once it has been in the room.
var (
	ErrRoomClosed = errors.New("the host closed the room")
	ErrKicked     = errors.New("the host removed you from the room")
	ErrHostLost   = errors.New("the connection to the host was lost")
)

// guest is the side that has come to somebody else's room.
type guest struct {
	*local
	host    *hostLink
	finder  *gameFinder
	play    *guestMatch
	saves   *saveOfferer
	rosters *rosterReceiver

	// wantReady is the player's answer to the room's present setup.
	wantReady bool
	// transfer is the progress of a large message from the host.
	transfer Progress
}

// Join starts to enter a room. The session is Connecting, and if that fails it
// closes with the reason.
func Join(config JoinConfig) *Session {
	l := newLocal(config.Player)
	g := &guest{local: l, finder: &gameFinder{local: l, brought: config.Game, find: config.Find, has: config.Has, alwaysStream: config.Stream}}
	g.host = newHostLink(l, config, g.disconnect)
	g.play = &guestMatch{local: l, host: g.host}
	g.saves = &saveOfferer{local: l, host: g.host}
	g.rosters = &rosterReceiver{local: l, store: config.OnGroupRoster}
	g.host.dial()
	return start(l, g, func() {})
}

func (g *guest) matchDriver() matchDriver { return g.play }

func (g *guest) memberAt(*pump.Pump) room.ID { return room.Host }

func (g *guest) onHeartbeat(_ room.ID, heartbeat *wire.Heartbeat) { g.hostHeartbeat = *heartbeat }

func (g *guest) onStreamPacket(_ room.ID, packet []byte) error { return g.play.onStreamPacket(packet) }

func (g *guest) onArrival(_ room.ID, news pump.Arrival) {
	g.transfer = news.Transfer
	switch {
	case errors.Is(news.Err, pump.ErrLinkEnded):
		g.host.onEnded()
	case news.Err != nil:
		g.onBreach(news.Err)
	case news.Message != nil:
		g.onMessage(news.Message)
	}
}

func (g *guest) onMessage(message wire.Message) {
	switch m := message.(type) {
	case *wire.Refuse:
		g.host.onRefused(m)
	case *wire.Disconnect:
		g.onDisconnect(m.Why)
	case *wire.Roster:
		g.onRoster(m)
	default:
		if g.self == room.Nobody {
			g.onBreach(wire.ErrForbidden)
		} else {
			g.onRoomMessage(message)
		}
	}
}

func (g *guest) onRoomMessage(message wire.Message) {
	switch m := message.(type) {
	case *wire.Chat:
		g.log.add(LogEntry{Kind: Chat, From: m.From, Text: m.Text})
	case *wire.Announce:
		g.log.add(g.words().event(m.Event))
	case *wire.SlotInfo:
		g.slots[m.Slot] = Slot{SavedAt: time.Unix(int64(m.SavedAt), 0)}
		if m.Thumbnail != nil {
			g.slots[m.Slot].Thumbnail = emu.Picture{Width: ThumbnailWidth, Height: ThumbnailHeight, Pixels: m.Thumbnail}
		}
	case *wire.GameQuery:
		g.finder.answer(m, g.host.send)
	case *wire.SaveRequest:
		g.saves.onRequest(m)
	case *wire.GroupRoster:
		g.rosters.onRoster(m.Data)
	case *wire.StartInfo:
		g.saves.start = &GroupStart{StartInfo: *m}
	case *wire.MatchStart:
		if g.match.active() {
			g.onBreach(errors.New("it began a match during another"))
			return
		}
		g.wantReady = false
		g.play.onStart(m)
	case *wire.StreamStart:
		g.wantReady = false
		g.onBreach(g.play.onStreamStart(m))
	case *wire.LastPicture:
		g.onBreach(g.play.onLastPicture(m))
	case *wire.MatchEnd:
		g.play.onEnd(m)
	case *wire.DesyncStates:
		if g.awaitsStates(m.Match) {
			g.writeDesyncReport(m)
		}
	}
}

func (g *guest) onDisconnect(why wire.DisconnectReason) {
	switch why {
	case wire.RoomClosed:
		g.disconnect(HostLeft, ErrRoomClosed)
	case wire.GuestKicked:
		g.disconnect(Kicked, ErrKicked)
	case wire.GuestBanned:
		g.disconnect(Kicked, fmt.Errorf("%w, and banned you from it", ErrKicked))
	case wire.GuestSilent:
		g.host.onEnded() // the host is still there, so the guest dials again
	case wire.GuestAtFault:
		g.disconnect(Dropped, errors.New("the host could not understand this computer, and dropped it"))
	case wire.GuestReplaced:
		g.disconnect(Dropped, errors.New("another copy of this program, with the same key, took your place"))
	}
}

func (g *guest) onRoster(m *wire.Roster) {
	newGame := !m.Room.Game.Equal(g.room.Game)
	switch {
	case m.Room.Host().Key != g.host.key:
		g.onBreach(errors.New("it named somebody else as the host"))
		return
	case g.match.active() && (newGame || m.Self != g.self):
		g.closeMatch(g.stopMatch(ending{end: Dropped, cause: wire.Event{Kind: wire.MatchMissed}}))
	case g.match.phase == phaseReloading && !m.Room.Playing:
		g.match.enter(phaseIdle)
	}
	if !g.room.SameSetup(&m.Room) {
		g.wantReady = false
	}
	before := seatingOf(&g.room)
	g.room, g.self, g.highlightedSlot = m.Room, m.Self, m.HighlightedSlot
	if g.match.phase == phaseStreaming { // with no match of its own to announce the change
		g.logTurns(match.Event{Frame: g.match.stream.Frame, Before: before, Seating: seatingOf(&g.room)})
	}
	g.host.onRoster()
	if newGame {
		clear(g.slots[:])
		g.finder.search()
	}
}

// onBreach leaves a host that has broken the protocol, unless err is nil.
func (g *guest) onBreach(err error) {
	if err != nil {
		g.disconnect(HostLost, fmt.Errorf("the host broke the rules of the protocol (%w)", err))
	}
}

// disconnect ends the match, if there is one, and closes the session with err.
func (g *guest) disconnect(end End, err error) {
	if g.match.active() {
		g.closeMatch(g.stopMatch(ending{end: end, err: err}))
	}
	g.host.hangUp()
	g.fail(err)
}

func (g *guest) heartbeat() {
	g.play.sendFeedback()
	g.host.heartbeat()
}

func (g *guest) update() {
	g.saves.update()
	ready := !g.match.active() && !g.leaving && (g.room.Playing || !g.saves.owesOffer()) && (g.wantReady || g.player.Bot && !g.room.Playing)
	g.host.sendReadyState(wire.ReadyState{
		Generation: g.room.Generation, ROM: g.finder.status, LacksOptionalMedia: g.finder.lacksOptionalMedia(), Streamed: g.finder.wantsStream(), Ready: ready, FrameCost: g.game.frameCost,
	})
}

func (g *guest) describe(status *Status) {
	status.NoGame, status.Transfer, status.Reconnecting = g.finder.problem, g.transfer, g.host.reconnecting()
	status.GroupStart = g.saves.start
	switch {
	case g.self == room.Nobody && g.host.onHold:
		status.Phase = AwaitingApproval
	case g.self == room.Nobody:
		status.Phase = Connecting
	case status.Phase == Waiting && g.room.Playing && g.transfer.Total > 0:
		status.Phase = Loading
	}
	if g.self != room.Nobody && (status.Reconnecting || g.silence(g.host.link) >= showSilenceAfter) {
		status.Match.WaitingFor, status.Match.TimeLeft = room.Set(0).With(room.Host, true), 0
	}
}

func (g *guest) close() {
	g.host.send(&wire.LeaveRoom{})
	g.host.hangUp()
}

func (g *guest) setReady(ready bool) { g.wantReady = ready && !g.match.active() }

func (g *guest) say(text string) { g.host.send(&wire.Say{Text: text}) }

func (g *guest) wantPause(want bool) { g.host.send(&wire.Pause{Want: want}) }

func (g *guest) requestTurn(want bool) { g.host.send(&wire.RequestTurn{Want: want}) }

func (g *guest) passPad(to room.ID) error {
	// The host decides, but our copy of the room can say why it would refuse.
	trial := g.room.Clone()
	if err := trial.PassPad(g.self, cmp.Or(to, trial.NextTurn(g.self, func(room.ID) bool { return true }))); err != nil {
		return err
	}
	g.host.send(&wire.PassPad{To: to})
	return nil
}

func (g *guest) useGame(source GameSource) error { return g.finder.offer(source) }

func (g *guest) sit(seats room.Seats) error {
	if g.room.Playing {
		return errors.New("during a match, only the host can change seats")
	}
	// The host decides, but our copy of the room can say why it would refuse.
	trial := g.room.Clone()
	if err := trial.Move(g.self, seats); err != nil {
		return err
	}
	g.host.send(&wire.Sit{Seats: seats})
	return nil
}
