package lobbyclient

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link/rtc"
	"twoup/netplay/wait"
)

const (
	listingPoll  = 500 * time.Millisecond
	pingInterval = 10 * time.Second
	// When the router's public address changes, the next ping is what breaks the
	// connection. In a match the guests are frozen until the host is back.
	matchPingInterval = 400 * time.Millisecond

	// A relayed match outlives a restart of the service only if its host is
	// back well before the guests time out.
	firstRetry   = 250 * time.Millisecond
	slowestRetry = 4 * time.Second

	// maxRoomsPerKey is how many rooms one key can have on a service at once.
	maxRoomsPerKey = 8
	// maxAnswering bounds the links that strangers can have us work on.
	maxAnswering = 32
)

// servicePresence is one code of a room on the service.
type servicePresence struct {
	account  service.Account
	public   bool
	describe func() listing.Listing
	// claim sets the announcement's seed, and announces it.
	claim func(*service.Conn, *service.Announce) (service.Code, error)
	// intercept, unless nil, may answer what a guest sent in place of a link's offer.
	intercept func(offer []byte) (answer []byte)
	// report is given the code whenever it has been claimed, and each failure.
	report func(service.Code, error)
}

// onlineRoom keeps a servicePresence up across reconnections.
type onlineRoom struct {
	*Listener
	servicePresence
	announced service.Announce
	answering chan struct{}
}

// keepOwnCodeOnService opens the room under a code that is this player's own.
func (l *Listener) keepOwnCodeOnService(describe func() listing.Listing) {
	l.keepOnService(servicePresence{
		account: l.client.account(), public: l.options.Listed, describe: describe, claim: l.claimOwnCode,
		report: func(code service.Code, err error) {
			l.update(func(s *ListenerStatus) {
				if s.Online = outcome(s.Online.Value, err); err == nil {
					s.Online.Value = service.Place{Server: l.client.Server, Code: code}
				}
			})
		},
	})
}

// claimOwnCode takes the code that the room had, or else the first of the host's
// codes that no other copy of the program is using.
func (l *Listener) claimOwnCode(conn *service.Conn, announce *service.Announce) (code service.Code, err error) {
	err = service.CodeTaken
	if announce.Seed != (service.Seed{}) {
		code, err = conn.Announce(l.ctx, *announce)
	}
	for index := 0; index < maxRoomsPerKey && errors.Is(err, service.CodeTaken); index++ {
		announce.Seed = l.client.secret("room code at "+l.client.Server.Name(), index)
		code, err = conn.Announce(l.ctx, *announce)
	}
	return code, err
}

func (l *Listener) keepOnService(presence servicePresence) {
	o := &onlineRoom{
		Listener: l, servicePresence: presence, answering: make(chan struct{}, maxAnswering),
		announced: service.Announce{Token: auth.NewSecret(), Public: presence.public},
	}
	for pause := firstRetry; ; pause = min(2*pause, slowestRetry) {
		began := time.Now()
		err := o.serve()
		if l.ctx.Err() != nil {
			return
		}
		if time.Since(began) > 2*slowestRetry {
			pause = firstRetry
		}
		o.report(service.Code{}, err)
		if errors.Is(err, service.Banned) || !wait.For(l.ctx, pause/2+rand.N(pause/2)) {
			return
		}
	}
}

// serve keeps the room open on one connection, until that fails.
func (o *onlineRoom) serve() error {
	conn, err := service.Connect(o.ctx, o.client.Server, o.account)
	if err != nil {
		return err
	}
	defer conn.Close()
	o.announced.Listing = o.describe()
	code, err := o.claim(conn, &o.announced)
	if err != nil {
		return err
	}
	o.report(code, nil)

	tasks, ctx := errgroup.WithContext(o.ctx)
	tasks.Go(func() error { return o.keepListingFresh(ctx, conn) })
	tasks.Go(func() error {
		for {
			m, err := conn.Receive(ctx)
			if err != nil {
				return err
			}
			if m.Offer != nil {
				o.answer(conn, m.Offer)
			}
		}
	})
	return tasks.Wait()
}

func (o *onlineRoom) keepListingFresh(ctx context.Context, conn *service.Conn) (err error) {
	for checked := time.Now(); err == nil && wait.For(ctx, listingPoll); {
		if now := o.describe(); now != o.announced.Listing {
			o.announced.Listing = now
			err = conn.Send(ctx, service.Message{Announce: &o.announced})
		} else if idle := time.Since(checked); idle > pingInterval || now.Playing && idle > matchPingInterval {
			checked, err = time.Now(), conn.Ping(ctx)
		}
	}
	return err
}

// answer makes a link to one guest, in the background. The link does not depend
// on conn once the answer is sent.
func (o *onlineRoom) answer(conn *service.Conn, offer *service.Signal) {
	answered := false
	reply := func(description []byte) error {
		answered = true
		return conn.Send(o.ctx, service.Message{Answer: &service.Signal{Guest: offer.Guest, Description: description}})
	}
	if o.intercept != nil {
		if answer := o.intercept(offer.Description); answer != nil {
			_ = reply(answer) // Receive will fail too
			return
		}
	}
	select {
	case o.answering <- struct{}{}:
	default:
		_ = reply(nil) // Receive will fail too
		return
	}
	reach := o.client.reach(o.client.Server)
	if reach == rtc.AlsoLoopback && o.port.IsLoopback() {
		reach = rtc.OnlyLoopback
	}
	o.start(func() {
		defer func() { <-o.answering }()
		guest, err := o.client.Transport.Answer(o.ctx, offer.Relay, reach, offer.Description, reply)
		if err == nil {
			o.admit(guest)
		} else if !answered {
			_ = reply(nil) // Receive will fail too
		}
	})
}
