package session

import "time"

// How long a session waits for each thing before it gives up.
const (
	// DisconnectTimeout is for a peer that falls silent in a match.
	DisconnectTimeout = 20 * time.Second
	// maxDisconnectTimeout is as far ahead as the host's player can put that off.
	maxDisconnectTimeout = 5 * time.Minute
	// idleTimeout is for a peer that falls silent at any other time.
	idleTimeout = 10 * time.Second
	// bootTimeout is for the players to load what a match starts from, once it has reached them.
	bootTimeout = 30 * time.Second
	// saveTimeout is for a member to send its copy of the group's save.
	saveTimeout = time.Minute
	// finishTimeout is for everyone to reach the frame on which the host ends a match.
	finishTimeout = 3 * time.Second
	// desyncStatesTimeout is for the other side's states after a desync.
	desyncStatesTimeout = 5 * time.Second

	// A peer that has been silent for showSilenceAfter is named on screen.
	showSilenceAfter = 500 * time.Millisecond
	// A link that has been silent for staleAfter may be dead: a guest dials again,
	// and a host believes a guest who comes with the same key to have restarted.
	staleAfter = 2 * time.Second
	// A loop that has not run for minFreeze was frozen, or its computer was asleep.
	minFreeze = 2 * time.Second
)

// clock is the session's monotonic time.
type clock struct {
	epoch time.Time
	// turnAt is when the loop last ran, and resumedAt when it last came out of a freeze.
	turnAt, resumedAt time.Duration
}

func (c *clock) now() time.Duration { return time.Since(c.epoch) }

// noteTurn is called on every turn of the loop.
func (c *clock) noteTurn() {
	now := c.now()
	if now-c.turnAt >= minFreeze {
		c.resumedAt = now
	}
	c.turnAt = now
}

// awakeSince is the time since t for which this process has been running. Every
// timeout goes by it, so that our own freeze never counts against a peer.
func (c *clock) awakeSince(t time.Duration) time.Duration { return c.now() - max(t, c.resumedAt) }
