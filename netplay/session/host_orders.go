package session

import (
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/netplay/room"
)

// reseat makes a change of seats among these members. The match, if there is
// one, follows the room.
func (h *host) reseat(change func() error, members ...room.ID) error {
	if h.round != nil && !h.round.live() {
		return errors.New("seats cannot change while a match is starting")
	}
	for _, id := range members {
		if v := h.visitors[id%room.IDLimit]; h.round != nil && v != nil && !v.part.inMatch() && !h.seated(v) {
			return fmt.Errorf("%s is not watching this match yet", h.nameOf(id))
		}
	}
	return change()
}

func (h *host) endMatch() error {
	switch {
	case h.round == nil:
		return errNoMatch
	case h.round.live():
		h.plan.next = nil
		h.finishMatch()
	default:
		h.conclude(Stopped, "The host stopped the match.")
	}
	return nil
}

// finishMatch has everyone stop on the same frame, if they can get there.
func (h *host) finishMatch() {
	if h.plan.finishDeadline == 0 {
		h.plan.finishDeadline = h.now() + finishPatience
		h.round.match.Finish()
	}
}

func (h *host) reset() error {
	h.round.match.Reset()
	h.announce("The host pressed reset.")
	return nil
}

func (h *host) keepWaiting() error {
	h.plan.allowFor(min(h.status.Match.TimeLeft+DisconnectTimeout, maxPatience))
	return nil
}

func (h *host) resync() error {
	switch {
	case h.round != nil:
		return room.ErrPlaying
	case h.plan.last == nil:
		return errors.New("there is no match of this game to continue")
	}
	if err := h.continueFrom(captureState(h.plan.last)); err != nil {
		return err
	}
	h.setReady(true)
	h.announce("The next match continues from the host's game as the last one ended.")
	return nil
}

// continueFrom has the next match start from a state, if that loads. A running
// match makes way for it.
func (h *host) continueFrom(state *emu.StateFile) error {
	console, err := h.boot(state.LoadInto)
	if err != nil {
		return err
	}
	if h.round.live() {
		h.finishMatch()
	} else if err := h.room.Continue(); err != nil {
		return err
	}
	// Made afresh, it is in this version's layout and has no picture to send.
	h.plan.next = emu.EncodeStateFile(console)
	return nil
}

func captureState(console emu.Console) *emu.StateFile {
	return emu.NewStateFile(console, console.State().Save(nil), emu.StateNote{})
}
