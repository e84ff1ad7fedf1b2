package lobbyclient

import (
	"context"
	"errors"

	"twoup/lobbyclient/service"
	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
	"twoup/netplay/wait"
)

// onlineAttempts allows for a handshake that gets stuck although there is a
// path, as one may after a few unlucky losses.
const onlineAttempts = 2

// awaitRoom returns once a room is open, or with the reason why that cannot be known.
func (r *Route) awaitRoom(ctx context.Context, place service.Place) error {
	r.report("Connecting to " + place.Server.Name())
	conn, err := service.Connect(ctx, place.Server, r.client.account())
	if err != nil {
		return err
	}
	defer conn.Close()
	for {
		if _, err := conn.Find(ctx, place.Code); !errors.Is(err, service.NoSuchRoom) {
			return err
		}
		r.progress.Store(&Progress{Step: waitingStep, Waiting: true})
		if !wait.For(ctx, r.client.timing.servicePoll) {
			return ctx.Err()
		}
	}
}

// dialService makes a link to the host of a room on a service, and reports each step.
func (c *Client) dialService(ctx context.Context, place service.Place, report func(step string)) (link.Conn, error) {
	report("Connecting to " + place.Server.Name())
	conn, err := service.Connect(ctx, place.Server, c.account())
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	report("Looking for the room")
	found, err := conn.Find(ctx, place.Code)
	if err != nil {
		return nil, err
	}
	exchange := func(offer []byte) ([]byte, error) {
		report("Calling the host")
		defer report("Finding a path to the host")
		return conn.Offer(ctx, offer)
	}
	for attempt := 1; ; attempt++ {
		report("Finding your addresses")
		host, err := c.Transport.Offer(ctx, found.Relay, c.reach(place.Server), exchange)
		if attempt == onlineAttempts || !errors.Is(err, rtc.ErrNoPath) {
			return host, err
		}
	}
}
