package session

import (
	"time"

	"twoup/emu"
	"twoup/netplay/wire"
)

// part is a guest's part in the running match.
type part uint8

const (
	outside   part = iota // to be let in, once it has the game
	booting               // sent the beginning, and yet to give its digest
	inside                // known to the match, or about to be
	returning             // known to the match, but its program has restarted
	excluded              // out, until it asks to come back
)

func (p part) inMatch() bool { return p != outside && p != excluded }

// plan is what the host keeps about the running match, the last and the next.
type plan struct {
	// begin is what the guests were sent, and bootDeadline their time for it.
	begin        wire.MatchStart
	bootDeadline time.Duration
	// continues says that begin holds a run under way, not a fresh boot.
	continues bool
	// finishDeadline, unless zero, is when a match that should end is stopped.
	finishDeadline time.Duration

	// stuck is how long the match has been held up, and extension is the time
	// that it may be beyond Patience.
	stuck, extension time.Duration
	gaveEvidence     bool

	// next, unless nil, is the state file that the next match starts from.
	// During a match, the next follows at once.
	next []byte
	// last is the console after the last match, and over is what guests were told.
	last emu.Console
	over wire.MatchEnd
}

// allowFor makes sure that those who hold the match up have d left.
func (p *plan) allowFor(d time.Duration) { p.extension = max(p.extension, p.stuck+d-DisconnectTimeout) }
