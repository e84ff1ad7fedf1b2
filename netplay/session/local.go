package session

import (
	"time"

	"twoup/emu"
	"twoup/netplay/link"
	"twoup/netplay/pump"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// local is the state that the host's session and a guest's both have. Except for
// mailbox, it belongs to the loop's goroutine.
type local struct {
	player  Player
	clock   clock
	mailbox *mailbox
	links   *pump.Hub
	log     roomLog

	// room is the true one on the host, and the latest copy on a guest. self is
	// room.Nobody until a guest has entered.
	room room.Room
	self room.ID
	// game has no source while a guest lacks the room's game.
	game gameCopy

	// hostHeartbeat is the latest that the host has sent. paths has, by guest, the
	// kind of each link that ends at this computer.
	hostHeartbeat wire.Heartbeat
	paths         [room.IDLimit]link.PathKind

	slots           [SlotCount]Slot
	highlightedSlot int

	match      matchRun
	lastResult *Result
	// desync is nil unless a report waits for the other side's states.
	desync *desyncReport

	// leaving is set once the player has asked to leave. closed ends the loop, and
	// err is the reason, unless that is the player's leaving.
	leaving, closed bool
	err             error

	// publishedRoom is a copy of room that no later change reaches.
	publishedRoom room.Room
}

func newLocal(player Player) *local {
	l := &local{
		player: player, clock: clock{epoch: time.Now()}, mailbox: newMailbox(), links: pump.NewHub(),
		log: roomLog{onEntry: player.OnLog}, highlightedSlot: NoSlot,
	}
	if player.Warning != "" {
		l.warnLater(player.Warning)
	}
	return l
}

// do has the loop carry out a command, whose error becomes a warning. Any
// goroutine may call it.
func (l *local) do(command func() error) {
	l.mailbox.post(func() {
		if !l.closed {
			l.log.warnIf(command())
		}
	})
}

// inBackground does slow work, such as hashing or writing a file, on a worker.
// The loop then calls the function that the work returns.
func (l *local) inBackground(work func() (then func() error)) {
	l.mailbox.workers.Go(func() { l.do(work()) })
}

// warnLater may be called from any goroutine.
func (l *local) warnLater(sentence string) {
	l.mailbox.post(func() { l.log.add(LogEntry{Kind: Warning, Text: sentence}) })
}

// fail closes the session for a reason other than its player's leaving.
func (l *local) fail(err error) { l.closed, l.err = true, err }

func (l *local) send(to *pump.Pump, m wire.Message) { l.log.warnIf(to.Send(m)) }

func (l *local) silence(link *pump.Pump) time.Duration { return l.clock.awakeSince(link.HeardAt()) }

// event describes something that a member did.
func (l *local) event(kind wire.EventKind, id room.ID) wire.Event {
	return wire.Event{Kind: kind, Member: id, Name: l.words().name(id)}
}

func (l *local) words() wording { return wording{room: &l.room, self: l.self} }

func (l *local) pads() (pads [emu.MaxSeats]emu.PortInput) {
	if l.player.Frontend == nil {
		return pads
	}
	return l.player.Frontend.Input().Ports
}

// heartbeatButtons is what this computer presses outside any seat: between matches
// for the others to see, and as a spectator while everybody is on one pad.
func (l *local) heartbeatButtons() (held emu.Buttons) {
	if !l.match.active() || l.watchesOnOnePad() {
		pads := l.pads()
		for _, pad := range pads[:room.MaxSharing] {
			held |= pad.Buttons()
		}
	}
	return held
}

func (l *local) watchesOnOnePad() bool {
	return l.room.Settings.OnePad && l.match.active() && l.room.Member(l.self).Seats == 0
}
