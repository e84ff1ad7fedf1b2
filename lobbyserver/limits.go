package lobbyserver

import (
	"net/netip"
	"time"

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
)

// limits are one instance's. An address is a sockets.Subscriber.
type limits struct {
	sockets, clients, rooms *limit.Counts[netip.Prefix]
	logins                  *limit.Counts[auth.Key]

	requests, offers, guesses *limit.Rates[netip.Prefix]
	keyOffers, keyGuesses     *limit.Rates[auth.Key]
}

func newLimits(maxClients int) limits {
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
	}
}

// reserveGuess charges a client for trying a code, until refund says it was right.
func (l *limits) reserveGuess(from netip.Prefix, key auth.Key) (refund func(), ok bool) {
	toAddress, ok := l.guesses.Borrow(from)
	if !ok {
		return nil, false
	}
	toKey, ok := l.keyGuesses.Borrow(key)
	if !ok {
		toAddress()
		return nil, false
	}
	return func() { toAddress(); toKey() }, true
}
