package lobbyserver

import (
	"context"
	"time"

	"twoup/lobbyclient/service"
	"twoup/lobbyserver/directory"
)

const (
	// While an offer is unanswered, the room is looked up again every
	// hostRecheck, for as long as a guest waits for an answer.
	hostRecheck = 250 * time.Millisecond
	offerExpiry = 16 * time.Second
)

// call is a guest's signalling with one room. A host whose address has changed
// leaves a dead connection behind and comes back on a new one. An offer that went
// to the dead connection is then passed on again, to the new one.
type call struct {
	code    service.Code
	host    directory.Mailbox
	offer   []byte
	expires time.Time
	recheck <-chan time.Time // nil unless the offer is waiting for its answer
}

func (c *client) startCall(ctx context.Context, offer []byte) error {
	c.call.offer, c.call.expires, c.call.recheck = offer, time.Now().Add(offerExpiry), nil
	err := c.postOffer(ctx)
	if err == nil {
		c.call.recheck = time.After(hostRecheck)
	}
	return err
}

func (c *client) postOffer(ctx context.Context) error {
	return c.server.post(ctx, c.call.host, service.Message{Offer: &service.Signal{Guest: string(c.mailbox), Description: c.call.offer}})
}

// followHost repeats the offer if the room's host is on a new connection.
func (c *client) followHost() {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	if host, err := c.server.rooms.Find(ctx, c.call.code); err == nil && host != c.call.host {
		c.call.host = host
		_ = c.postOffer(ctx) // the guest's own timeout covers a failure
	}
	if c.call.recheck = nil; time.Now().Before(c.call.expires) {
		c.call.recheck = time.After(hostRecheck)
	}
}
