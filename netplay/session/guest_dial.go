package session

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/pump"
	"twoup/netplay/room"
	"twoup/netplay/uplink"
	"twoup/netplay/wait"
	"twoup/netplay/wire"
)

const (
	redialPause = 500 * time.Millisecond
	// minRedialTime is how long a guest dials, at least, before it gives up.
	minRedialTime = 5 * time.Second
	// forever is how long a person may keep dialling, since they can stop it.
	forever = time.Duration(math.MaxInt64)
)

var errNoAnswer = errors.New("the host let this computer in, but then did not answer: try again")

// hostLink is a guest's connection to the host. It dials once to get in, and again
// whenever the host falls silent.
type hostLink struct {
	local  *local
	config JoinConfig
	// onFailure closes the guest's session.
	onFailure func(End, error)
	instance  uint64 // as in wire.Hello

	// link is nil until the host has admitted us. It may be closed while we dial again.
	link *pump.Pump
	key  auth.Key
	// brought describes JoinConfig.Game, if there is one.
	brought *room.Game
	// onHold says that the host's player has been asked to let us in.
	onHold bool
	// hasRoster says that a roster has come on this link. Until then the host may
	// yet say that our match has gone on without us, so we send no match packets.
	hasRoster bool
	// sentReadyState is what the host knows on this link.
	sentReadyState wire.ReadyState

	// stopDialling is nil unless we are dialling, as we have been since dialledAt.
	stopDialling context.CancelFunc
	dialledAt    time.Duration
	// refused says that the host's computer answered the latest attempt, and that
	// no program was listening there.
	refused bool
	// lostSeat says that the host has refused us the seat that we had.
	lostSeat bool
}

func newHostLink(l *local, config JoinConfig, onFailure func(End, error)) *hostLink {
	return &hostLink{local: l, config: config, onFailure: onFailure, instance: rand.Uint64(), key: config.HostKey}
}

func (h *hostLink) entered() bool { return h.local.self != room.Nobody }

func (h *hostLink) reconnecting() bool { return h.entered() && (h.stopDialling != nil || !h.hasRoster) }

func (h *hostLink) send(m wire.Message) {
	if h.link != nil {
		h.local.send(h.link, m)
	}
}

func (h *hostLink) sendMatchPacket(_ room.ID, packet []byte) {
	if h.hasRoster {
		h.link.SendMatchPacket(packet)
	}
}

func (h *hostLink) sendReadyState(state wire.ReadyState) {
	if h.hasRoster && state != h.sentReadyState {
		h.sentReadyState = state
		h.send(&h.sentReadyState)
	}
}

func (h *hostLink) onRoster() {
	h.hasRoster, h.lostSeat = true, false
	h.local.paths = [room.IDLimit]link.PathKind{}
	h.local.paths[h.local.self] = h.link.Path()
}

func (h *hostLink) onEnded() {
	if h.link.Close(); !h.entered() {
		h.onFailure(HostLost, ErrHostLost)
	}
}

func (h *hostLink) hangUp() {
	if h.cancelDial(); h.link != nil {
		h.link.Close()
	}
}

func (h *hostLink) cancelDial() {
	if h.stopDialling != nil {
		h.stopDialling()
		h.stopDialling = nil
	}
}

// onRefused gives up, except that a person whose seat has been given away during an
// outage dials again, for any place.
func (h *hostLink) onRefused(m *wire.Refuse) {
	if m.Reason == room.SeatTaken && h.entered() && !h.local.player.Bot && !h.lostSeat {
		h.lostSeat = true
		h.link.Close()
		return
	}
	h.onFailure(Dropped, h.explain(m))
}

// explain words a refusal with what this computer knows of its own game.
func (h *hostLink) explain(m *wire.Refuse) *room.Refusal {
	if h.brought != nil {
		if differs := room.Compare(m.Game, *h.brought); differs != nil && differs.Reason == m.Reason {
			return differs
		}
	}
	return room.Refuse(m.Reason)
}

// heartbeat sends a heartbeat. If the host is silent, it dials again or gives up.
func (h *hostLink) heartbeat() {
	if h.link == nil {
		return
	}
	l := h.local
	h.link.SendHeartbeat(l.clock.now(), &wire.Heartbeat{Buttons: l.heartbeatButtons()})
	load := uplink.NoMatch
	if l.match.live() {
		load = uplink.RemotePlayers
	}
	l.links.Uplink.Adjust(h.link.Stats().QueueDelay, load)
	switch silence := l.silence(h.link); {
	case !h.entered():
		if l.clock.awakeSince(h.link.StartedAt()) >= DisconnectTimeout {
			h.onFailure(HostLost, errNoAnswer)
		}
	case !h.link.Closed() && silence < staleAfter:
		h.cancelDial() // the link works, or has recovered
	case h.stopDialling == nil:
		if h.dial(); l.player.Bot { // a person sees it on screen
			l.log.add(reconnecting())
		}
	case silence >= h.giveUpAfter() && l.clock.awakeSince(h.dialledAt) >= minRedialTime:
		h.onFailure(HostLost, ErrHostLost)
	}
}

// giveUpAfter is how long a silence ends the dialling: the time for which the host
// may still be waiting for this guest, or playing without it.
func (h *hostLink) giveUpAfter() time.Duration {
	l := h.local
	least, most := idleTimeout, forever
	if l.match.active() {
		least = DisconnectTimeout
	}
	if l.player.Bot {
		most = maxDisconnectTimeout
	}
	otherSeats := 0
	for _, m := range l.room.Members {
		if m.ID != l.self && !m.Away {
			otherSeats += m.Seats.Count()
		}
	}
	switch {
	case h.refused:
		return least
	case !l.player.Bot || !l.room.Host().Bot:
		return most // a person waits for as long as they like
	case l.match.phase == phaseStreaming:
		return most
	case otherSeats < room.MinSeats || !l.match.live():
		return least
	}
	status := l.match.engine.Status()
	return min(least+time.Duration(status.End-status.Frame)*l.room.Game.FramePeriod, most)
}

// dial connects to the host on a worker. To get in it tries once, and to get back
// in it tries until it is stopped.
func (h *hostLink) dial() {
	l := h.local
	ctx, cancel := context.WithCancel(l.mailbox.open)
	h.stopDialling, h.dialledAt, h.refused = cancel, l.clock.now(), false
	first := !h.entered()
	// onLoop runs action on the loop, unless this dial has been stopped meanwhile.
	onLoop := func(action func()) (done bool) {
		l.mailbox.call(func() {
			if done = ctx.Err() == nil && !l.closed; done {
				action()
			}
		})
		return done
	}
	proof := auth.Guest{
		Version: wire.Version, Key: l.player.Key, Name: l.player.Name,
		Password: h.config.Password, Pass: h.config.Pass, HostKey: h.key,
	}
	if first {
		proof.OnHold = func() { onLoop(func() { h.onHold = true; l.log.add(awaitingApproval()) }) }
	}
	l.mailbox.workers.Go(func() {
		var brought *room.Game
		if first && h.config.Game != nil && !h.config.Stream {
			brought = new(h.config.Game.Describe())
		}
		for {
			conn, key, err := h.connect(ctx, proof)
			if err == nil {
				if !onLoop(func() { h.onConnected(conn, key, brought) }) {
					conn.Close()
				}
				return
			}
			if _, refused := errors.AsType[*room.Refusal](err); refused || first {
				onLoop(func() { h.onFailure(HostLost, err) })
				return
			}
			if !onLoop(func() { h.refused = errors.Is(err, link.ErrRefused) }) || !wait.For(ctx, redialPause) {
				return
			}
		}
	})
}

// connect makes a link, and proves who we are. It runs on a worker.
func (h *hostLink) connect(ctx context.Context, proof auth.Guest) (link.Conn, auth.Key, error) {
	conn, err := h.config.Dial(ctx)
	if err != nil {
		return nil, auth.Key{}, err
	}
	key, err := auth.Join(ctx, conn, proof)
	if err == nil {
		return conn, key, nil
	}
	conn.Close()
	if refusal, ok := errors.AsType[*auth.Refusal](err); ok {
		err = room.RefusalOf(refusal)
	} else if errors.Is(err, link.ErrClosed) || errors.Is(err, link.ErrLost) {
		err = fmt.Errorf("the host went away before letting you in (%w)", err)
	}
	return nil, auth.Key{}, err
}

func (h *hostLink) onConnected(conn link.Conn, key auth.Key, brought *room.Game) {
	l := h.local
	h.hangUp()
	if l.match.phase == phaseSyncing {
		// Our Booted may have been lost with the old link, so the start is made again.
		l.reloadMatch(l.stopMatch(ending{end: Dropped}))
	}
	hello := wire.Hello{
		Seats: l.player.Seats, Bot: l.player.Bot, Game: brought, Instance: h.instance,
		Match: l.match.id, Streamed: l.match.phase == phaseStreaming,
	}
	if h.entered() {
		hello.Seats = room.RequestFor(l.room.Member(l.self).Seats)
	}
	if h.lostSeat {
		hello.Seats.Seat = 0
	}
	h.link, h.key, h.brought = l.links.Start(conn, wire.RoleHost, l.clock.now()), key, brought
	h.onHold, h.hasRoster, h.sentReadyState = false, false, wire.ReadyState{}
	h.send(&hello)
}
