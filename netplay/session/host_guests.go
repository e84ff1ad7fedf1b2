package session

import (
	"time"

	"golang.org/x/time/rate"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/pump"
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

	// A link counts as measured, for the automatic delay, after this many round
	// trips or this much time.
	enoughSamples = 6
	measuringTime = 2 * time.Second
)

// guestState is a guest's part in the present match.
type guestState uint8

const (
	guestOutside   guestState = iota // to be sent a snapshot once it has the game, or else a stream
	guestBooting                     // sent MatchStart, and yet to answer with its digest
	guestInside                      // a peer of the match.Match
	guestReturning                   // a peer of the match.Match, but its program needs a new snapshot
	guestStreamed                    // in the match by a stream, and no peer of the match.Match
	guestExcluded                    // out of the match, until it asks to come back
)

func (s guestState) inMatch() bool { return s != guestOutside && s != guestExcluded }

func (s guestState) needsSnapshot() bool { return s == guestOutside || s == guestReturning }

// guestConn is what the host keeps of a guest who is present, besides its room.Member.
type guestConn struct {
	id room.ID
	// link may be closed, while the host waits for the guest to dial again.
	link *pump.Pump
	// name is as the guest gave it, before it was made unique.
	name  string
	state guestState
	// choseSeat says that the guest asked for a particular seat as it came in.
	choseSeat bool

	buttons   emu.Buttons
	frameCost time.Duration
	// chatRate limits the lines that the guest can add to the log.
	chatRate *rate.Limiter
	// mayRejoinAt is the earliest that the guest gets another snapshot or stream.
	mayRejoinAt time.Duration
	// slotSent marks the shared states whose pictures the guest has.
	slotSent [SlotCount]bool
	survey   surveyState
	group    groupGuest
	// stream is nil unless the guest is being streamed.
	stream *outgoingStream
}

// guestList is the host's links to its guests, and what it sends to all of them.
type guestList struct {
	local *local
	// byID has no entry for the host, or for a player who is away.
	byID [room.IDLimit]*guestConn
	// sentRoster is the roster as the guests last got it.
	sentRoster wire.Roster
	rosterRate *rate.Limiter
}

func newGuestList(l *local) *guestList {
	return &guestList{local: l, rosterRate: rate.NewLimiter(rate.Every(rosterInterval), rosterBurst)}
}

// all yields the guests who are present. They may be removed meanwhile.
func (gl *guestList) all(yield func(*guestConn) bool) {
	for id := range gl.byID {
		if g := gl.byID[id]; g != nil && !yield(g) {
			return
		}
	}
}

// find takes any ID, and gives nil unless that guest is present.
func (gl *guestList) find(id room.ID) *guestConn {
	if id >= room.IDLimit {
		return nil
	}
	return gl.byID[id]
}

func (gl *guestList) seated(g *guestConn) bool { return gl.local.room.Member(g.id).Seats != 0 }

// isRemotePlayer reports whether a match waits for the guest's input, and the guest for the host's.
func (gl *guestList) isRemotePlayer(g *guestConn) bool {
	m := gl.local.room.Member(g.id)
	return m.Seats != 0 && !m.Streamed
}

func (gl *guestList) send(g *guestConn, m wire.Message) { gl.local.send(g.link, m) }

func (gl *guestList) sendMatchPacket(to room.ID, packet []byte) {
	if g := gl.find(to); g != nil {
		g.link.SendMatchPacket(packet)
	}
}

func (gl *guestList) disconnect(g *guestConn, why wire.DisconnectReason) {
	gl.send(g, &wire.Disconnect{Why: why})
	g.link.Close()
}

func (gl *guestList) rosterIsStale() bool {
	return !gl.local.room.Equal(&gl.sentRoster.Room) || gl.local.highlightedSlot != gl.sentRoster.HighlightedSlot
}

func (gl *guestList) sendRosterWhenDue() {
	if gl.rosterIsStale() && gl.rosterRate.Allow() {
		gl.sendRoster()
	}
}

// sendRoster brings the guests up to date. It goes before any message that
// depends on the state of the room.
func (gl *guestList) sendRoster() {
	if !gl.rosterIsStale() {
		return
	}
	gl.sentRoster = wire.Roster{Room: gl.local.room.Clone(), HighlightedSlot: gl.local.highlightedSlot}
	for g := range gl.all {
		gl.resendRoster(g)
	}
}

func (gl *guestList) resendRoster(g *guestConn) {
	gl.sentRoster.Self = g.id
	gl.send(g, &gl.sentRoster)
}

func (gl *guestList) broadcast(m wire.Message) {
	gl.sendRoster()
	for g := range gl.all {
		gl.send(g, m)
	}
}

// announce tells everybody of an event, the host's own player included.
func (gl *guestList) announce(event wire.Event) {
	gl.local.log.add(gl.local.words().event(event))
	gl.broadcast(&wire.Announce{Event: event})
}

func (gl *guestList) chat(from room.ID, text string) {
	name := gl.local.words().name(from)
	gl.local.log.add(LogEntry{Kind: Chat, From: name, Text: text})
	gl.broadcast(&wire.Chat{From: name, Text: text})
}

// sendHeartbeats adds each guest's link and buttons to a heartbeat, and sends it to all.
func (gl *guestList) sendHeartbeats(own wire.Heartbeat) {
	heartbeat := &gl.local.hostHeartbeat
	*heartbeat = own
	for g := range gl.all {
		stats := g.link.Stats()
		heartbeat.Guests = heartbeat.Guests.With(g.id, true)
		heartbeat.Links[g.id] = wire.LinkStats{RTT: stats.RTT, Jitter: stats.Jitter, LossPercent: int(100*stats.Loss + 0.5), Buttons: g.buttons}
	}
	for g := range gl.all {
		g.link.SendHeartbeat(gl.local.clock.now(), heartbeat)
	}
}

// shareUplink puts the players' messages first, and slows all messages down when
// they begin to delay a player's packets.
func (gl *guestList) shareUplink() {
	var queue time.Duration
	load := uplink.NoRemotePlayers
	for g := range gl.all {
		if !gl.isRemotePlayer(g) {
			g.link.SetPriority(uplink.Spectator)
			continue
		}
		load = uplink.RemotePlayers
		if g.link.SetPriority(uplink.Player); gl.local.silence(g.link) < showSilenceAfter {
			queue = max(queue, g.link.Stats().QueueDelay)
		}
	}
	if !gl.local.match.live() {
		load = uplink.NoMatch
	}
	gl.local.links.Uplink.Adjust(queue, load)
}

// measured reports whether suggestDelay has enough to go by.
func (gl *guestList) measured() bool {
	for g := range gl.all {
		if gl.isRemotePlayer(g) && g.link.Stats().Samples < enoughSamples && gl.local.clock.now()-g.link.StartedAt() < measuringTime {
			return false
		}
	}
	return true
}

func (gl *guestList) suggestDelay() int {
	var paths [room.IDLimit]match.Path
	paths[room.Host].FrameCost = gl.local.game.frameCost
	for g := range gl.all {
		if stats := g.link.Stats(); gl.isRemotePlayer(g) {
			paths[g.id] = match.Path{RTT: stats.RTT, Jitter: stats.Jitter, FrameCost: g.frameCost}
		}
	}
	r := &gl.local.room
	return match.AutoDelay(maxPrediction(r.Settings.Mode), r.Game.FramePeriod, paths[:])
}

// spectatorButtons is what the people without a seat are pressing.
func (gl *guestList) spectatorButtons() emu.Buttons {
	held := gl.local.hostHeartbeat.Buttons
	for g := range gl.all {
		if g.state.inMatch() && !gl.seated(g) && gl.local.silence(g.link) < showSilenceAfter {
			held |= g.buttons
		}
	}
	return held
}

// seating is the room's seating, with the seats of players who are not in the match left empty.
func (gl *guestList) seating() wire.Seating {
	seating := seatingOf(&gl.local.room)
	for seat, id := range seating {
		switch g := gl.byID[id]; {
		case id == room.Host:
		case g == nil || !g.state.inMatch():
			seating[seat] = room.Nobody
		case g.state == guestStreamed:
			seating[seat] = id.ViaHost()
		}
	}
	return seating
}
