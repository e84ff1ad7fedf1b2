package lobbyserver

import (
	"context"
	"crypto/rand"
	"errors"
	"net/netip"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"twoup/emu/plaintext"
	"twoup/lobbyclient/service"
	"twoup/lobbyserver/directory"
	"twoup/netplay/auth"
	"twoup/netplay/sockets"
)

const (
	loginTimeout = 5 * time.Second
	writeTimeout = 5 * time.Second
	pingInterval = 20 * time.Second
	pongTimeout  = 10 * time.Second
	mailboxSize  = 32
)

// dropCause is why a client is dropped.
type dropCause string

const (
	malformed dropCause = "malformed"
	oversized dropCause = "oversized"
	slow      dropCause = "slow"
	flooding  dropCause = "flooding"
	banned    dropCause = "banned"
)

func (f dropCause) Error() string { return string(f) }

// client is one WebSocket. After the login, only its loop changes its fields.
type client struct {
	server  *Server
	socket  *websocket.Conn
	ip      netip.Addr
	login   service.Login
	ping    time.Duration
	mailbox directory.Mailbox
	mail    chan service.Message // from other clients

	ctx    context.Context
	cancel context.CancelCauseFunc

	room      *directory.Room // the room that the client hosts, or nil
	lastGuess *service.Code   // the code that the client last looked for
	call      call            // the signalling with the room that the client last found
}

func (s *Server) serveClient(socket *websocket.Conn, ip netip.Addr) {
	socket.SetReadLimit(service.MaxMessage)
	c := &client{
		server: s, socket: socket, ip: ip,
		mailbox: directory.Mailbox(s.instance + "." + rand.Text()), mail: make(chan service.Message, mailboxSize),
	}
	c.ctx, c.cancel = context.WithCancelCause(s.ctx)
	c.cancel(c.run())
	_ = socket.CloseNow()
	if cause, ok := errors.AsType[dropCause](context.Cause(c.ctx)); ok {
		s.metrics.drops.WithLabelValues(string(cause)).Inc()
		s.log.Info("client dropped", "cause", string(cause), "address", ip, "key", c.login.Key.String())
	}
}

func (c *client) run() error {
	s := c.server
	if err := c.logIn(); err != nil {
		return err
	}
	if !s.limits.logins.Take(c.login.Key) {
		return c.refuseAndDrop(service.TooFast)
	}
	defer s.limits.logins.Add(c.login.Key, -1)
	s.mu.Lock()
	s.clients[c.mailbox] = c
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.clients, c.mailbox)
	}()
	if s.files.isBanned(c.login.Key) { // checked after registering, so that a ban made meanwhile is not missed
		return c.refuseAndDrop(service.Banned)
	}
	if err := c.send(service.Message{Welcome: &service.Welcome{}}); err != nil {
		return err
	}
	defer c.closeRoom()
	c.loop()
	return nil
}

func (c *client) logIn() error {
	deadline := time.AfterFunc(loginTimeout, func() { c.cancel(slow) })
	defer deadline.Stop()
	challenge, asked := service.Challenge{Nonce: auth.NewSecret()}, time.Now()
	if err := c.send(service.Message{Challenge: &challenge}); err != nil {
		return err
	}
	m, err := c.receive()
	if err != nil {
		return err
	} else if m.Login == nil {
		return malformed
	}
	c.ping = time.Since(asked)
	if !m.Login.Key.Verify(m.Login.Statement(challenge), m.Login.Signature) {
		return c.refuseAndDrop(service.BadLogin)
	}
	if s := c.server; !s.isOwnName(c.ctx, m.Login.Service) {
		s.wrongNameLog.Do(func() {
			s.log.Warn("a login for another name was refused: if it is this service's, give it with --name", "name", plaintext.Line(m.Login.Service, maxSearch))
		})
		return c.refuseAndDrop(service.BadLogin)
	}
	c.login = *m.Login
	return nil
}

// loop serves the client until its context ends.
func (c *client) loop() {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	requests := make(chan service.Message)
	helpers.Go(func() { c.cancel(c.readInto(requests)) })
	ping, renew := time.NewTicker(pingInterval), time.NewTicker(directory.RenewInterval)
	defer ping.Stop()
	defer renew.Stop()
	for {
		var err error
		select {
		case m := <-requests:
			err = c.handle(m)
		case m := <-c.mail:
			if m.Offer != nil {
				m.Offer.Relay = c.server.lendRelay(c.login.Key, c.login.Service)
			}
			if m.Answer != nil {
				c.call.recheck = nil
			}
			err = c.send(m)
		case <-c.call.recheck:
			c.followHost()
		case <-renew.C:
			err = c.renewRoom()
		case <-ping.C:
			helpers.Go(c.checkAlive)
		case <-c.ctx.Done():
			return
		}
		if err != nil {
			c.cancel(err)
		}
	}
}

func (c *client) readInto(requests chan<- service.Message) error {
	pace := rate.NewLimiter(rate.Every(messageInterval), messageBurst)
	for {
		m, err := c.receive()
		if err != nil {
			return err
		}
		if !pace.Allow() {
			return flooding
		}
		select {
		case requests <- m:
		case <-c.ctx.Done():
			return nil
		}
	}
}

// checkAlive also catches a client that stops halfway through a message.
func (c *client) checkAlive() {
	deadline := time.AfterFunc(pongTimeout, func() { c.cancel(slow) })
	defer deadline.Stop()
	if err := c.socket.Ping(c.ctx); err != nil {
		c.cancel(err)
	}
}

func (c *client) receive() (service.Message, error) {
	_, data, err := c.socket.Read(c.ctx)
	if errors.Is(err, websocket.ErrMessageTooBig) {
		return service.Message{}, oversized
	} else if err != nil {
		return service.Message{}, err
	}
	m, err := service.Decode(data)
	if err != nil {
		return m, malformed
	}
	return m, nil
}

func (c *client) send(m service.Message) error {
	deadline := time.AfterFunc(writeTimeout, func() { c.cancel(slow) })
	defer deadline.Stop()
	return c.socket.Write(c.ctx, websocket.MessageText, m.Encode())
}

func (c *client) refuse(why service.Refusal) error {
	c.server.metrics.refusals.WithLabelValues(string(why)).Inc()
	return c.send(service.Message{Refused: why})
}

// refuseAndDrop sends a refusal, and returns an error that drops the client.
func (c *client) refuseAndDrop(why service.Refusal) error { return errors.Join(why, c.refuse(why)) }

func (c *client) subscriber() netip.Prefix { return sockets.Subscriber(c.ip) }
