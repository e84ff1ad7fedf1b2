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

// onlineRoom is a room's presence on the service, across reconnections.
type onlineRoom struct {
	*Listener
	describe  func() listing.Listing
	announced service.Announce
	answering chan struct{}
}

func (l *Listener) keepOnService(describe func() listing.Listing) {
	o := &onlineRoom{
		Listener: l, describe: describe, answering: make(chan struct{}, maxAnswering),
		announced: service.Announce{Token: auth.NewSecret(), Public: l.options.Listed},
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
		l.update(func(s *ListenerStatus) { s.Online = outcome(s.Online.Value, err) })
		if errors.Is(err, service.Banned) || !wait.For(l.ctx, pause/2+rand.N(pause/2)) {
			return
		}
	}
}

// serve keeps the room open on one connection, until that fails.
func (o *onlineRoom) serve() error {
	conn, err := service.Connect(o.ctx, o.client.Server, o.client.account())
	if err != nil {
		return err
	}
	defer conn.Close()
	code, err := o.claimCode(conn)
	if err != nil {
		return err
	}
	o.update(func(s *ListenerStatus) { s.Online = outcome(service.Place{Server: o.client.Server, Code: code}, nil) })

	group, ctx := errgroup.WithContext(o.ctx)
	group.Go(func() error { return o.keepListingFresh(ctx, conn) })
	group.Go(func() error {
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
	return group.Wait()
}

// claimCode takes the code that the room had, or else the first of the host's
// codes that no other copy of the program is using.
func (o *onlineRoom) claimCode(conn *service.Conn) (code service.Code, err error) {
	o.announced.Listing, err = o.describe(), service.CodeTaken
	if o.announced.Seed != (service.Seed{}) {
		code, err = conn.Announce(o.ctx, o.announced)
	}
	for index := 0; index < maxRoomsPerKey && errors.Is(err, service.CodeTaken); index++ {
		o.announced.Seed = o.client.secret("room code at "+o.client.Server.Name(), index)
		code, err = conn.Announce(o.ctx, o.announced)
	}
	return code, err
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
