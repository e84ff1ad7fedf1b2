package session

import (
	"errors"

	"twoup/emu/plaintext"
	"twoup/netplay/room"
)

// A command that cannot be carried out leaves a Warning in the log.

var errNotHost = errors.New("only the host can do that")

// Leave ends any match and the session, or the attempt to join. A host's
// leaving closes the room.
func (s *Session) Leave() {
	s.leaving.Store(true)
	signal(s.wake)
}

// StopWaiting gives up on a host that a guest is dialling again.
func (s *Session) StopWaiting() {
	s.always(func() {
		if g, ok := s.side.(*guest); ok && g.entered && g.stopDialling != nil {
			g.abandon(HostLost, ErrHostLost)
		}
	})
}

// SetReady says whether the player wants to play. For the host it is the order
// to start once the others are ready. During a match that went on without this
// computer, it asks to be let back in.
func (s *Session) SetReady(ready bool) { s.always(func() { s.side.setReady(ready) }) }

// Say sends a line of chat.
func (s *Session) Say(text string) {
	if text = plaintext.Line(text, room.MaxChat); text != "" {
		s.always(func() { s.side.say(text) })
	}
}

// Sit moves this computer to free seats, or with none to the spectators.
func (s *Session) Sit(seats room.Seats) { s.do(func() error { return s.side.sit(seats) }) }

// WantPause gives or withdraws the player's consent to pause the match.
func (s *Session) WantPause(want bool) { s.always(func() { s.side.wantBreak(want) }) }

// UseCartridge changes the host's game, or offers a guest's copy of it.
func (s *Session) UseCartridge(c Cartridge) { s.do(func() error { return s.side.useGame(c) }) }

// SetMode7Scale is the part of emu.View that each player chooses alone, at any time.
func (s *Session) SetMode7Scale(scale int) {
	s.always(func() {
		if s.mode7Scale = scale; s.round != nil {
			s.applyView(s.round.console)
		}
	})
}

// The rest are for the host only.

// Approve lets in the guest of a Request, now and whenever it returns.
func (s *Session) Approve(request int) {
	s.asHost(func(h *host) error { return h.answer(request, true) })
}

// Deny turns away the guest of a Request.
func (s *Session) Deny(request int) {
	s.asHost(func(h *host) error { return h.answer(request, false) })
}

// Kick removes a guest, and forgets its approval.
func (s *Session) Kick(id room.ID) { s.asHost(func(h *host) error { return h.expel(id, false) }) }

// Ban is Kick, and keeps the guest's key out for as long as the room lasts.
func (s *Session) Ban(id room.ID) { s.asHost(func(h *host) error { return h.expel(id, true) }) }

// Move gives a member free seats, or with none makes it a spectator. In a match
// that happens at an announced frame.
func (s *Session) Move(id room.ID, seats room.Seats) {
	s.asHost(func(h *host) error { return h.reseat(func() error { return s.room.Move(id, seats) }, id) })
}

// Swap exchanges the places of two members, as Move does.
func (s *Session) Swap(a, b room.ID) {
	s.asHost(func(h *host) error { return h.reseat(func() error { return s.room.Swap(a, b) }, a, b) })
}

// Configure changes the settings. In a match, only the delay can change.
func (s *Session) Configure(settings room.Settings) {
	s.asHost(func(h *host) error { return h.configure(settings) })
}

// EndMatch takes everybody back to the waiting room.
func (s *Session) EndMatch() { s.asHost((*host).endMatch) }

// Reset presses the reset button of every console, on the same frame.
func (s *Session) Reset() { s.inMatch((*host).reset) }

// SaveShared keeps the last confirmed frame in a slot, counted from 0.
func (s *Session) SaveShared(slot int) { s.inMatch(func(h *host) error { return h.saveShared(slot) }) }

// LoadShared switches everybody to a shared state. In the waiting room, the
// next match starts from it.
func (s *Session) LoadShared(slot int) { s.asHost(func(h *host) error { return h.loadShared(slot) }) }

// HighlightSlot shows the guests which shared state the host is looking at, as in
// Status.Browsing.
func (s *Session) HighlightSlot(number int) {
	s.asHost(func(h *host) error { return h.browse(number) })
}

// ContinueLastMatch has the next match continue from the host's state at the end of the
// last, once the others are ready.
func (s *Session) ContinueLastMatch() { s.asHost((*host).resync) }

// KeepWaiting gives silent players another spell of Patience.
func (s *Session) KeepWaiting() { s.inMatch((*host).keepWaiting) }

func (s *Session) always(command func()) { s.do(func() error { command(); return nil }) }

func (s *Session) asHost(command func(*host) error) {
	s.do(func() error {
		if h, ok := s.side.(*host); ok {
			return command(h)
		}
		return errNotHost
	})
}

func (s *Session) inMatch(command func(*host) error) {
	s.asHost(func(h *host) error {
		if !s.round.live() {
			return errNoMatch
		}
		return command(h)
	})
}
