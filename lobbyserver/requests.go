package lobbyserver

import (
	"context"
	"errors"
	"math"

	"twoup/emu/plaintext"
	"twoup/lobbyclient/service"
	"twoup/lobbyserver/directory"
	"twoup/netplay/auth"
)

// handle answers one request. An error ends the client.
func (c *client) handle(m service.Message) error {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	var reply *service.Message
	var err error
	switch {
	case m.Announce != nil:
		reply, err = c.announce(ctx, m.Announce)
	case m.Find != nil:
		reply, err = c.find(ctx, *m.Find)
	case m.Offer != nil && c.call.host != "":
		err = c.offer(ctx, m.Offer)
	case m.Answer != nil && c.room != nil:
		// The guest may have gone. The host need not be told.
		_ = c.server.post(ctx, directory.Mailbox(m.Answer.Guest), service.Message{Answer: &service.Signal{Description: m.Answer.Description}})
	default:
		err = malformed
	}
	switch {
	case errors.Is(err, malformed):
		return err
	case err != nil:
		return c.refuse(c.server.refusalOf(err))
	case reply != nil:
		return c.send(*reply)
	}
	return nil
}

// refusalOf is what to tell a client of an error. Any error but a refusal comes from the
// directory, and is logged.
func (s *Server) refusalOf(err error) service.Refusal {
	if refusal, ok := errors.AsType[service.Refusal](err); ok {
		return refusal
	}
	s.storeErrorLog.Do(func() { s.log.Error("the room store failed", "error", err) })
	return service.Unavailable
}

func (c *client) announce(ctx context.Context, a *service.Announce) (*service.Message, error) {
	room := &directory.Room{
		Entry: service.Entry{
			Code: service.CodeOf(c.login.Key, a.Seed), Listing: a.Listing,
			PingMillis: uint16(min(c.ping.Milliseconds(), math.MaxUint16)),
		},
		Public: a.Public, Host: c.mailbox, Token: a.Token,
	}
	room.Key = c.login.Key
	var err error
	switch {
	case c.room == nil:
		err = c.openRoom(ctx, room)
	case c.room.Code == room.Code:
		err = c.server.rooms.Renew(ctx, *room)
	default:
		err = malformed
	}
	if err != nil {
		return nil, err
	}
	c.room = room
	return &service.Message{Announced: &room.Code}, nil
}

func (c *client) openRoom(ctx context.Context, room *directory.Room) error {
	s := c.server
	// A claim says whether a code is in use, so it is paced like any request.
	if !s.limits.requests.Allow(c.subscriber()) || !s.limits.rooms.Take(c.subscriber()) {
		return service.TooFast
	}
	if err := s.rooms.Claim(ctx, *room); err != nil {
		s.limits.rooms.Add(c.subscriber(), -1)
		return err
	}
	s.log.Info("room opened", "key", c.login.Key.String(), "name", plaintext.Line(c.login.Name, auth.MaxName), "address", c.ip, "public", room.Public)
	return nil
}

// renewRoom fails if the room's host has come back on another connection.
func (c *client) renewRoom() error {
	if c.room == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	if err := c.server.rooms.Renew(ctx, *c.room); err != nil && c.server.refusalOf(err) == service.CodeTaken {
		return err
	}
	return nil
}

func (c *client) closeRoom() {
	if c.room == nil {
		return
	}
	s := c.server
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	_ = s.rooms.Release(ctx, *c.room) // it expires anyway
	s.limits.rooms.Add(c.subscriber(), -1)
	s.log.Info("room closed", "key", c.login.Key.String())
}

// find refuses even a right code to a client that has tried too many wrong
// ones. If only wrong codes were refused, the client could go on guessing at full speed.
func (c *client) find(ctx context.Context, code service.Code) (*service.Message, error) {
	settle := func(bool) {}
	if c.lastGuess == nil || *c.lastGuess != code { // a guest who waits for one room is not guessing
		var ok bool
		if settle, ok = c.server.limits.reserveGuess(guess{c.subscriber(), code}, c.login.Key); !ok {
			return nil, service.TooFast
		}
		c.lastGuess = &code
	}
	host, err := c.server.rooms.Find(ctx, code)
	settle(errors.Is(err, service.NoSuchRoom))
	if err != nil {
		return nil, err
	}
	c.call = call{code: code, host: host}
	return &service.Message{Found: &service.Found{Relay: c.server.lendRelay(c.login.Key, c.login.Service)}}, nil
}

func (c *client) offer(ctx context.Context, offer *service.Signal) error {
	s := c.server
	if !s.limits.offers.Allow(c.subscriber()) || !s.limits.keyOffers.Allow(c.login.Key) {
		return service.TooFast
	}
	s.metrics.offers.Inc()
	return c.startCall(ctx, offer.Description)
}
