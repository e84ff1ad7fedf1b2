package service

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"twoup/netplay/auth"
	"twoup/netplay/sockets"
)

// replyTimeout bounds whatever the service should do at once.
const replyTimeout = 8 * time.Second

// pongTimeout is short, since a host that gives up too early only connects again.
const pongTimeout = 3 * time.Second

// ErrDisconnected is the error of a connection to the service that has ended.
var ErrDisconnected = errors.New("the service stopped answering")

// Account is what a player logs in to a service with.
type Account struct {
	Key  ed25519.PrivateKey
	Name string
}

// Conn is a logged-in connection. Any goroutine may Send, and one may Receive.
type Conn struct {
	socket *websocket.Conn
}

// Connect logs in to a service.
func Connect(ctx context.Context, server Server, account Account) (*Conn, error) {
	step, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	//nolint:bodyclose // the library closes it
	socket, response, err := websocket.Dial(step, server.url(step)+ConnectPath, &websocket.DialOptions{HTTPClient: httpClient()})
	if err != nil {
		return nil, server.failure(ctx, response, err)
	}
	return LogIn(ctx, socket, server, account)
}

// LogIn is Connect on an open WebSocket, which it closes if it fails.
func LogIn(ctx context.Context, socket *websocket.Conn, server Server, account Account) (*Conn, error) {
	socket.SetReadLimit(MaxMessage)
	c := &Conn{socket}
	challenge, err := expect(ctx, c, replyTimeout, func(m Message) *Challenge { return m.Challenge })
	if err == nil {
		login := &Login{Key: auth.KeyOf(account.Key), Name: account.Name, Service: server.Name()}
		login.Signature = ed25519.Sign(account.Key, login.Statement(*challenge))
		_, err = request(ctx, c, Message{Login: login}, replyTimeout, func(m Message) *Welcome { return m.Welcome })
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func httpClient() *http.Client { return sockets.HTTPClient(http.ProxyFromEnvironment) }

// failure explains a request that got no response, or the wrong one.
func (s Server) failure(ctx context.Context, response *http.Response, err error) error {
	if name, ok := errors.AsType[*sockets.NameError](err); ok && ctx.Err() == nil {
		return name
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, sockets.ErrNotLoopback):
		return fmt.Errorf("%w, and %s is not one", sockets.ErrNotLoopback, s)
	case isBadCertificate(err):
		return fmt.Errorf("the certificate of %s is not valid: check the address and this computer's clock, or tell the operator", s)
	case errors.Is(err, http.ErrSchemeMismatch):
		return fmt.Errorf("%s does not use https: write its address with http://", s)
	case response == nil:
		return fmt.Errorf("the service at %s cannot be reached: check its address and your connection", s)
	case response.StatusCode == http.StatusTooManyRequests:
		return TooFast
	case response.StatusCode >= http.StatusInternalServerError:
		return Unavailable
	}
	return fmt.Errorf("%s is not a twoup service (HTTP status %d): check its address", s, response.StatusCode)
}

func isBadCertificate(err error) bool {
	_, bad := errors.AsType[*tls.CertificateVerificationError](err)
	return bad
}

// Close hangs up, which also closes a room that was announced on c.
func (c *Conn) Close() { _ = c.socket.CloseNow() }

// Send writes one message.
func (c *Conn) Send(ctx context.Context, m Message) error {
	step, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	return disconnected(ctx, c.socket.Write(step, websocket.MessageText, m.Encode()))
}

// Receive waits for a message. A refusal is returned as the error.
func (c *Conn) Receive(ctx context.Context) (Message, error) {
	_, data, err := c.socket.Read(ctx)
	if err != nil {
		return Message{}, disconnected(ctx, err)
	}
	m, err := Decode(data)
	if m.Refused != "" {
		return Message{}, m.Refused
	}
	return m, err
}

// Ping checks the connection, while another goroutine is in Receive.
func (c *Conn) Ping(ctx context.Context) error {
	step, cancel := context.WithTimeout(ctx, pongTimeout)
	defer cancel()
	return disconnected(ctx, c.socket.Ping(step))
}

// disconnected hides the library's error, which can quote the service.
func disconnected(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	return cmp.Or(context.Cause(ctx), ErrDisconnected)
}

// Announce opens or updates a room, and returns its code.
func (c *Conn) Announce(ctx context.Context, a Announce) (Code, error) {
	code, err := request(ctx, c, Message{Announce: &a}, replyTimeout, func(m Message) *Code { return m.Announced })
	if err != nil {
		return Code{}, err
	}
	return *code, nil
}

// Find looks for a room, to which Offer then speaks.
func (c *Conn) Find(ctx context.Context, code Code) (*Found, error) {
	return request(ctx, c, Message{Find: &code}, replyTimeout, func(m Message) *Found { return m.Found })
}

// The failures of Offer.
var (
	ErrHostSilent = errors.New("the room's host did not answer: it may have lost its connection, so try again")
	ErrHostUnable = errors.New("the room's host cannot take a connection now: it is busy, or cannot reach the relay")
)

// Offer sends a link's offer to the host, and returns its answer.
func (c *Conn) Offer(ctx context.Context, description []byte) ([]byte, error) {
	answer, err := request(ctx, c, Message{Offer: &Signal{Description: description}}, 2*replyTimeout, func(m Message) *Signal { return m.Answer })
	switch {
	case errors.Is(err, errTimeout):
		return nil, ErrHostSilent
	case err != nil:
		return nil, err
	case len(answer.Description) == 0:
		return nil, ErrHostUnable
	}
	return answer.Description, nil
}

var errTimeout = fmt.Errorf("%w in time", ErrDisconnected)

func request[T any](ctx context.Context, c *Conn, m Message, timeout time.Duration, pick func(Message) *T) (*T, error) {
	if err := c.Send(ctx, m); err != nil {
		return nil, err
	}
	return expect(ctx, c, timeout, pick)
}

// expect waits for the message that pick finds something in, and skips others.
func expect[T any](ctx context.Context, c *Conn, timeout time.Duration, pick func(Message) *T) (*T, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTimeout)
	defer cancel()
	for {
		m, err := c.Receive(ctx)
		if err != nil {
			return nil, err
		}
		if part := pick(m); part != nil {
			return part, nil
		}
	}
}
