package session

import (
	"errors"
	"sync"
	"sync/atomic"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

var (
	errNotHost = errors.New("only the host can do that")
	errNoMatch = errors.New("no match is running")
)

// Session is this computer's part in a room. Its methods may be called from any
// goroutine, and none of them blocks. A command that cannot be carried out leaves
// a Warning in the log.
type Session struct {
	loop    *loop
	done    chan struct{}
	leaving atomic.Bool

	mu     sync.Mutex
	status Status
}

// start runs a side's loop, and calls cleanUp once everything else has ended.
func start(l *local, side side, cleanUp func()) *Session {
	s := &Session{done: make(chan struct{})}
	s.loop = &loop{local: l, session: s, side: side}
	s.loop.publish()
	go func() {
		s.loop.run()
		cleanUp()
		close(s.done)
	}()
	return s
}

// Status is the session as of its latest event. It allocates nothing.
func (s *Session) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status
}

// Done closes when the session is Closed, and all its goroutines have ended.
func (s *Session) Done() <-chan struct{} { return s.done }

// Leave ends any match and the session, or the attempt to join. A host's
// leaving closes the room.
func (s *Session) Leave() {
	s.leaving.Store(true)
	s.loop.mailbox.wakeLoop()
}

// StopWaiting gives up on a host that a guest is dialling again.
func (s *Session) StopWaiting() {
	s.do(func(side side) error {
		if g, ok := side.(*guest); ok && g.host.reconnecting() {
			g.disconnect(HostLost, ErrHostLost)
		}
		return nil
	})
}

// SetReady says whether the player wants to play. For the host it is the order
// to start once the others are ready. During a match that went on without this
// computer, it asks to be let back in.
func (s *Session) SetReady(ready bool) {
	s.do(func(side side) error { side.setReady(ready); return nil })
}

// Say sends a line of chat.
func (s *Session) Say(text string) {
	if text = plaintext.Line(text, room.MaxChat); text != "" {
		s.do(func(side side) error { side.say(text); return nil })
	}
}

// Sit moves this computer to free seats, or with none to the spectators.
func (s *Session) Sit(seats room.Seats) { s.do(func(side side) error { return side.sit(seats) }) }

// WantPause gives or withdraws the player's consent to pause the match.
func (s *Session) WantPause(want bool) {
	s.do(func(side side) error { side.wantPause(want); return nil })
}

// PassPad gives this player's seat to another member, who may be a spectator. With
// room.Nobody it goes to whoever is next. In a match that happens at an announced frame.
func (s *Session) PassPad(to room.ID) { s.do(func(side side) error { return side.passPad(to) }) }

// RequestTurn joins or leaves the queue for the next pad that is passed on.
func (s *Session) RequestTurn(want bool) {
	s.do(func(side side) error { side.requestTurn(want); return nil })
}

// UseGame changes the host's game, or offers a guest's copy of it.
func (s *Session) UseGame(game GameSource) { s.do(func(side side) error { return side.useGame(game) }) }

// The rest are for the host only.

// Approve lets in the guest of a request, now and whenever it returns.
func (s *Session) Approve(request int) {
	s.asHost(func(h *host) error { return h.members.answer(request, true) })
}

// Deny turns away the guest of a request.
func (s *Session) Deny(request int) {
	s.asHost(func(h *host) error { return h.members.answer(request, false) })
}

// Kick removes a guest, and forgets its approval.
func (s *Session) Kick(id room.ID) {
	s.asHost(func(h *host) error { return h.members.kick(id, false) })
}

// Ban is Kick, and keeps the guest's key out for as long as the room lasts.
func (s *Session) Ban(id room.ID) { s.asHost(func(h *host) error { return h.members.kick(id, true) }) }

// Move gives a member free seats, or with none makes it a spectator. In a match
// that happens at an announced frame.
func (s *Session) Move(id room.ID, seats room.Seats) {
	s.asHost(func(h *host) error { return h.move(id, seats) })
}

// Swap exchanges the places of two members, as Move does.
func (s *Session) Swap(a, b room.ID) { s.asHost(func(h *host) error { return h.swap(a, b) }) }

// Configure changes the settings. In a match, only the delay and OnePad can change.
func (s *Session) Configure(settings room.Settings) {
	s.asHost(func(h *host) error { return h.control.configure(settings) })
}

// AskWhoHas finds out, for Status.Owners, which guests have these games. It keeps roms.
func (s *Session) AskWhoHas(roms []emu.Hash) {
	s.asHost(func(h *host) error { h.survey.want(roms); return nil })
}

// StartFrom chooses what the next match in a group's room starts from. For the
// group's save, lineage is that of one of GroupStart.Choices.
func (s *Session) StartFrom(kind wire.StartKind, lineage emu.Lineage) {
	s.asHost(func(h *host) error { return h.chooser.choose(kind, lineage) })
}

// EndMatch takes everybody back to the waiting room.
func (s *Session) EndMatch() { s.asHost(func(h *host) error { return h.control.requestEnd() }) }

// Reset presses the reset button of every console, on the same frame.
func (s *Session) Reset() { s.inMatch((*host).reset) }

// InsertDisk puts a side, counted from 1, in the drive of every console, on the same frame.
func (s *Session) InsertDisk(side int) { s.inMatch(func(h *host) error { return h.insertDisk(side) }) }

// KeepWaiting gives silent players another DisconnectTimeout to come back in.
func (s *Session) KeepWaiting() {
	s.inMatch(func(h *host) error { h.members.watchdog.extend(); return nil })
}

// SaveShared keeps the last confirmed frame in a slot. Slots count from 0.
func (s *Session) SaveShared(slot int) { s.inMatch(func(h *host) error { return h.states.save(slot) }) }

// LoadShared switches everybody to a shared state. In the waiting room, the
// next match starts from it.
func (s *Session) LoadShared(slot int) { s.asHost(func(h *host) error { return h.states.load(slot) }) }

// HighlightSlot shows the guests which shared state the host is looking at, or NoSlot.
func (s *Session) HighlightSlot(slot int) {
	s.asHost(func(h *host) error { h.highlightedSlot = min(max(slot, NoSlot), SlotCount-1); return nil })
}

// ContinueLastMatch has the next match start from the host's state at the end of
// the last, once the others are ready.
func (s *Session) ContinueLastMatch() { s.asHost((*host).continueLastMatch) }

func (s *Session) do(command func(side) error) {
	s.loop.do(func() error { return command(s.loop.side) })
}

func (s *Session) asHost(command func(*host) error) {
	s.do(func(side side) error {
		if h, ok := side.(*host); ok {
			return command(h)
		}
		return errNotHost
	})
}

func (s *Session) inMatch(command func(*host) error) {
	s.asHost(func(h *host) error {
		if !h.match.live() {
			return errNoMatch
		}
		return command(h)
	})
}
