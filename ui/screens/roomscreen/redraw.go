package roomscreen

import (
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

// redrawKey holds the parts of a status, besides the room, whose change must show
// at once. Pings and the like wait for the shell's own refresh, so that a match
// draws little but the game.
type redrawKey struct {
	phase                       session.Phase
	entries, requests, answers  int
	highlighted, delay, seconds int
	lacksGame, reconnecting     bool
	waitingFor                  room.Set
	start                       *session.GroupStart
	transfer                    session.Progress
	buttons                     [room.IDLimit]emu.Buttons
	saved                       [session.SlotCount]time.Time
}

func redrawKeyOf(status *session.Status) redrawKey {
	key := redrawKey{
		phase: status.Phase, reconnecting: status.Reconnecting, requests: len(status.Requests), highlighted: status.HighlightedSlot, delay: status.SuggestedDelay,
		seconds: secondsLeft(status), lacksGame: status.NoGame != nil, waitingFor: status.Match.WaitingFor, transfer: status.Transfer, start: status.GroupStart,
	}
	for _, owners := range status.Owners {
		key.answers += (owners.Have | owners.Lack).Count()
	}
	if n := len(status.Log); n > 0 {
		key.entries = status.Log[n-1].Serial
	}
	for id := range status.Links {
		key.buttons[id] = status.Links[id].Buttons
	}
	for slot := range status.Slots {
		key.saved[slot] = status.Slots[slot].SavedAt
	}
	return key
}
