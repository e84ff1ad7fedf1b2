package session

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/netplay/uplink"
	"twoup/netplay/wire"
)

const (
	// A guest may say a few lines at once, and then one a second.
	chatInterval, chatBurst = time.Second, 5
	// Every change of the roster goes to everyone, so a guest who keeps changing
	// its mind could otherwise fill the players' links.
	rosterInterval, rosterBurst = 250 * time.Millisecond, 20
)

// host is the side that owns the room.
type host struct {
	*Session
	config HostConfig
	door   door
	// visitors is indexed by room.ID. The host and those who are away have none.
	visitors [room.IDLimit]*visitor
	// sent is the roster as the guests last got it.
	sent       wire.Roster
	rosterPace *rate.Limiter
	plan       plan
}

// visitor is what the host keeps of a guest, besides its room.Member.
type visitor struct {
	// The link may be closed, while the match waits for the guest to dial again.
	*peer
	// name is as the guest gave it, before it was made unique.
	name     string
	instance uint64 // as in wire.Hello
	// unsentSlots has a bit for each shared state that the guest has yet to be shown.
	unsentSlots uint16
	part        part
	admitted    time.Duration // when it was last sent an entry
	frameCost   time.Duration
	chat        *rate.Limiter
}

// Host opens a room. Unless it fails, it takes over the listener.
func Host(config HostConfig) (*Session, error) {
	s := newSession(config.Player)
	arrival := room.Arrival{Key: auth.KeyOf(config.Key), Name: config.Name, Bot: config.Bot, Seats: config.Seats}
	opened, err := room.New(arrival, config.Cartridge.Describe(), config.Settings)
	if err != nil {
		return nil, err
	}
	h := &host{Session: s, config: config, door: newDoor(config), rosterPace: rate.NewLimiter(rate.Every(rosterInterval), rosterBurst)}
	s.side, s.room, s.status.Self = h, *opened, room.Host
	if err := h.insert(config.Cartridge); err != nil {
		return nil, err
	}
	if config.From != nil {
		if err := h.continueFrom(config.From); err != nil {
			return nil, err
		}
	}
	s.status.Phase = Waiting
	s.publish()
	s.workers.Go(h.acceptGuests)
	go s.run(func() { config.Listener.Close() })
	return s, nil
}

func (h *host) insert(c Cartridge) error {
	cost, err := measureFrameCost(c)
	if err != nil {
		return err
	}
	h.cartridge, h.frameCost = c, cost
	for slot := range h.status.Slots {
		h.status.Slots[slot] = c.Slot(slot)
	}
	h.plan.next, h.plan.last = nil, nil
	return nil
}

// guests yields the guests who are present. They may be removed meanwhile.
func (h *host) guests(yield func(*visitor) bool) {
	for id := range h.visitors {
		if v := h.visitors[id]; v != nil && !yield(v) {
			return
		}
	}
}

func (h *host) seated(v *visitor) bool { return h.room.Member(v.id).Seats != 0 }

func (h *host) onMessage(p *peer, message wire.Message) {
	v, role := h.visitors[p.id], wire.RoleSpectator
	if h.seated(v) {
		role = wire.RolePlayer
	}
	if !role.MaySend(wire.KindOf(message)) {
		return // not an offence, since its role may have changed on the way
	}
	switch m := message.(type) {
	case *wire.ReadyState:
		h.room.SetReady(v.id, m.Generation, m.ROM, m.Ready)
		h.noteMusic(v.id, m.LacksMusic)
		v.frameCost = m.FrameCost
		if m.Ready && m.Generation == h.room.Generation && v.part == excluded {
			v.part = outside
		}
	case *wire.Sit:
		if !h.room.Playing {
			_ = h.room.Move(v.id, m.Seats) // the roster shows who got there first
		}
	case *wire.Say:
		if m.Text != "" && v.chat.Allow() {
			h.relayChat(v.id, m.Text)
		}
	case *wire.Pause:
		h.room.WantPause(v.id, m.Want)
	case *wire.Booted:
		h.onBooted(v, m)
	case *wire.LeaveMatch:
		h.onQuit(v, m)
	case *wire.DesyncStates:
		h.onEvidence(v, m)
	case *wire.LeaveRoom:
		h.depart(v, departure{why: "left", end: PeerLeft, keepSeats: true})
	}
}

func (h *host) onPulse(p *peer, pulse *wire.Heartbeat) { h.status.Links[p.id].Buttons = pulse.Buttons }

func (h *host) beat() {
	h.watchMatch()
	pulse := wire.Heartbeat{
		Buttons: h.waitingButtons(), WaitingFor: h.status.Match.WaitingFor, TimeLeft: h.status.Match.TimeLeft,
	}
	h.status.Links[room.Host].Buttons = pulse.Buttons
	for v := range h.guests {
		if !h.awaitsReturn(v) && v.silence() >= idlePatience {
			h.dismissSilent(v)
			continue
		}
		view := &h.status.Links[v.id]
		view.RTT, view.Jitter, view.Loss = v.meter.rtt.Mean, v.meter.rtt.Jitter, v.meter.loss
		pulse.Guests = pulse.Guests.With(v.id, true)
		pulse.Links[v.id] = wire.LinkStats{RTT: view.RTT, Jitter: view.Jitter, LossPercent: int(100*view.Loss + 0.5), Buttons: view.Buttons}
	}
	h.shareUplink()
	h.status.SuggestedDelay = h.suggestDelay()
	pulse.SuggestedDelay = h.status.SuggestedDelay
	for v := range h.guests {
		v.sendPulse(&pulse)
	}
}

// shareUplink puts the players' transfers first, and slows all transfers when
// they begin to delay a player's packets.
func (h *host) shareUplink() {
	var queue time.Duration
	for v := range h.guests {
		priority := uplink.Spectator
		if h.seated(v) {
			priority = uplink.Player
		}
		v.priority.Store(uint32(priority))
		if priority == uplink.Player && v.silence() < noticeable {
			queue = max(queue, v.meter.queueDelay())
		}
		h.sendNextSlot(v)
	}
	h.uplink.Adjust(queue, h.round.live())
}

func (h *host) settle() {
	if !h.leaving.Load() {
		h.advance()
	}
	if h.rosterIsStale() && h.rosterPace.Allow() {
		h.sendRoster()
	}
	h.status.Phase, h.status.Transfer = h.roundPhase(), h.bootProgress()
}

func (h *host) rosterIsStale() bool {
	return !h.room.Equal(&h.sent.Room) || h.status.HighlightedSlot != h.sent.HighlightedSlot
}

// sendRoster brings the guests up to date. It goes before any message that
// depends on the state of the room.
func (h *host) sendRoster() {
	if !h.rosterIsStale() {
		return
	}
	h.sent = wire.Roster{Room: h.room.Clone(), HighlightedSlot: h.status.HighlightedSlot}
	for v := range h.guests {
		h.sent.Self = v.id
		v.send(&h.sent)
	}
}

func (h *host) broadcast(m wire.Message) {
	h.sendRoster()
	for v := range h.guests {
		v.send(m)
	}
}

func (h *host) announce(sentence string) {
	h.log(Announcement, "", sentence)
	h.broadcast(&wire.Announce{Text: sentence})
}

func (h *host) relayChat(from room.ID, text string) {
	h.log(Chat, h.nameOf(from), text)
	h.broadcast(&wire.Chat{From: h.nameOf(from), Text: text})
}

func (h *host) leave() {
	if h.round != nil {
		// The guests learn of it from the farewell, unless it was over anyway.
		result := h.stop(Left, "You closed the room.")
		if result.End != Left {
			h.tellOver(result, false)
		}
		h.finish(result)
		h.room.EndMatch()
	}
}

func (h *host) close() {
	for v := range h.guests {
		v.send(&wire.Disconnect{Why: wire.RoomClosed})
		v.close()
	}
	h.status.Requests = nil
}

func (h *host) setReady(ready bool) {
	h.room.SetReady(room.Host, h.room.Generation, room.ROMFound, ready)
}

func (h *host) say(text string) { h.relayChat(room.Host, text) }

func (h *host) wantBreak(want bool) { h.room.WantPause(room.Host, want) }

func (h *host) sit(seats room.Seats) error {
	return h.reseat(func() error { return h.room.Move(room.Host, seats) }, room.Host)
}

func (h *host) useGame(c Cartridge) error {
	if h.room.Playing {
		return room.ErrPlaying
	}
	if err := h.insert(c); err != nil {
		return err
	}
	if err := h.room.SetGame(c.Describe()); err != nil {
		return err
	}
	h.announce(fmt.Sprintf("The game is now %v.", h.room.Game))
	for v := range h.guests {
		v.unsentSlots = allSlots
	}
	return nil
}

func (h *host) configure(settings room.Settings) error {
	if !h.round.live() {
		return h.room.SetSettings(settings)
	}
	if err := h.room.SetDelay(settings); err != nil {
		return err
	}
	h.round.match.SetDelay(h.delay(), settings.Delay == room.AutoDelay)
	return nil
}
