// Package uplink shares a computer's line to the internet among the transfers
// and streams of a room, without delaying the inputs of a match.
//
// Input packets never wait here. Transfers get what the inputs leave, and that
// is found as LEDBAT finds it: the rate grows until the players' round trips
// start to rise, which shows that a queue is forming in the router.
package uplink

import (
	"context"
	"sync"
	"time"

	"twoup/netplay/wait"
)

// Rates are in bytes a second.
const (
	// MinRate is kept up even if the round trips never come down.
	MinRate = 16_000
	// firstRate fits beside a full room's inputs on a line of 1 Mbit/s.
	firstRate = 48_000
	maxRate   = 2_000_000
)

const (
	// maxQueue is the queueing delay beyond which the rate falls. Rollback hides
	// several times as much.
	maxQueue = 30 * time.Millisecond
	// adjustEvery is how often the rate takes a step up or down.
	adjustEvery = 100 * time.Millisecond
	// A rate that has not been used for this long says nothing about the line.
	forgetAfter = 2 * time.Second
	// headers is about what IP, UDP, DTLS and SCTP add to a record, in bytes.
	headers = 100
	// timerSlack is how much of a late wake-up a sender may make up for.
	timerSlack = 5 * time.Millisecond
)

// Priority orders the transfers and streams that wait for the line.
type Priority uint8

// While a player's transfer is waiting, nothing else moves. Spectators' transfers
// and streams share what is left.
const (
	Spectator Priority = iota
	Stream
	Player
)

// Load says what else the line is carrying.
type Load uint8

const (
	// NoMatch lets the rate rise quickly, since overshooting does no harm.
	NoMatch Load = iota
	// RemotePlayers is a match with players who wait for the host's inputs. The rate rises gently.
	RemotePlayers
	// NoRemotePlayers is a match in which nobody would feel a queue but those who cause it.
	NoRemotePlayers
)

// Budget paces all the transfers of one room. It is safe for concurrent use.
type Budget struct {
	mu   sync.Mutex
	rate int
	// freeAt is when the bytes already granted will have left.
	freeAt     time.Time
	waiting    [Player + 1]int
	adjustedAt time.Time
	// spent counts the bytes since adjustedAt.
	spent int
	load  Load
}

// NewBudget starts with a cautious rate.
func NewBudget() *Budget { return &Budget{rate: firstRate} }

// Spend waits until bytes may be sent. It reports false if ctx ends first.
func (b *Budget) Spend(ctx context.Context, priority Priority, bytes int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting[priority]++
	defer func() { b.waiting[priority]-- }()
	for {
		now := time.Now()
		pause := b.freeAt.Sub(now)
		if pause <= 0 && (priority == Player || b.waiting[Player] == 0) {
			if priority != Player && b.load == NoMatch {
				// A match may start at any moment, and must find no queue.
				b.rate = min(b.rate, firstRate)
			}
			b.spent += bytes + headers
			b.freeAt = now.Add(max(pause, -timerSlack) + time.Duration(bytes+headers)*time.Second/time.Duration(b.rate))
			return true
		}
		b.mu.Unlock()
		waited := wait.For(ctx, max(pause, time.Millisecond))
		b.mu.Lock()
		if !waited {
			return false
		}
	}
}

// Busy reports whether any transfer is waiting for the line. Streams do not count:
// they use all that they are given, so whoever waited for them would wait for good.
func (b *Budget) Busy() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.waiting[Spectator]+b.waiting[Player] > 0
}

// Adjust steers the rate by the longest queueing delay on any player's link. Call
// it at least ten times a second.
func (b *Budget) Adjust(queue time.Duration, load Load) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if load == RemotePlayers && b.load != RemotePlayers {
		b.rate = min(b.rate, firstRate)
	}
	b.load = load
	now := time.Now()
	elapsed := now.Sub(b.adjustedAt)
	if elapsed < adjustEvery {
		return
	}
	// Only a rate that is being used has been put to the test.
	used := float64(b.spent) >= float64(b.rate)*elapsed.Seconds()/2
	b.adjustedAt, b.spent = now, 0
	switch {
	case load == NoRemotePlayers:
		b.rate = maxRate
	case now.Sub(b.freeAt) >= forgetAfter:
		b.rate = firstRate
	case queue > maxQueue:
		b.rate = max(b.rate*3/4, MinRate)
	case !used:
	case load == RemotePlayers:
		b.rate = min(b.rate+b.rate/20, maxRate)
	default:
		b.rate = min(b.rate+b.rate/4, maxRate)
	}
}
