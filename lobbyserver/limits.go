package lobbyserver

import (
	"net/netip"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"twoup/lobbyclient/service"
	"twoup/lobbyserver/limit"
	"twoup/netplay/auth"
)

// One address may be a LAN party, and one key a few copies of the program.
const (
	clientsPerAddress = 128
	clientsPerKey     = 32
	roomsPerAddress   = 32

	socketBytesPerSecond = 64 << 10

	// A host sends at most an answer for each guest, and two updates a second.
	messageBurst    = 100
	messageInterval = 25 * time.Millisecond

	requestBurst    = 100
	requestInterval = 200 * time.Millisecond

	offerBurst    = 30
	offerInterval = time.Second

	// At this rate one address hits one of 1,000 codes in about 170 years.
	guessBurst    = 20
	guessInterval = 5 * time.Second
	// A guest whose host has dropped out asks for the room on one new connection
	// after another. So for missLife, an address pays once for a wrong code.
	missLife  = time.Minute
	maxMisses = 1 << 14
)

// guess is a code that an address has looked for.
type guess struct {
	from netip.Prefix
	code service.Code
}

// limits are one instance's. An address is a sockets.Subscriber.
type limits struct {
	sockets, clients, rooms *limit.Counts[netip.Prefix]
	logins                  *limit.Counts[auth.Key]

	requests, offers, guesses *limit.Rates[netip.Prefix]
	keyOffers, keyGuesses     *limit.Rates[auth.Key]
	// misses has the time at which each wrong guess was paid for.
	misses *lru.Cache[guess, time.Time]
}

func newLimits(maxClients int) limits {
	misses, _ := lru.New[guess, time.Time](maxMisses) // fails only for no size
	return limits{
		sockets: limit.NewCounts[netip.Prefix](2*clientsPerAddress, 2*maxClients),
		clients: limit.NewCounts[netip.Prefix](clientsPerAddress, maxClients),
		rooms:   limit.NewCounts[netip.Prefix](roomsPerAddress, maxClients),
		logins:  limit.NewCounts[auth.Key](clientsPerKey, maxClients),

		requests:   limit.NewRates[netip.Prefix](requestBurst, requestInterval),
		offers:     limit.NewRates[netip.Prefix](offerBurst, offerInterval),
		guesses:    limit.NewRates[netip.Prefix](guessBurst, guessInterval),
		keyOffers:  limit.NewRates[auth.Key](offerBurst, offerInterval),
		keyGuesses: limit.NewRates[auth.Key](guessBurst, guessInterval),
		misses:     misses,
	}
}

// reserveGuess charges a client for trying a code. The charge stands only if
// settle says that the code was wrong.
func (l *limits) reserveGuess(g guess, key auth.Key) (settle func(wrong bool), ok bool) {
	if paidAt, missed := l.misses.Peek(g); missed && time.Since(paidAt) < missLife {
		return func(bool) {}, true
	}
	toAddress, ok := l.guesses.Borrow(g.from)
	if !ok {
		return nil, false
	}
	toKey, ok := l.keyGuesses.Borrow(key)
	if !ok {
		toAddress()
		return nil, false
	}
	return func(wrong bool) {
		if wrong {
			l.misses.Add(g, time.Now())
		} else {
			toAddress()
			toKey()
		}
	}, true
}
