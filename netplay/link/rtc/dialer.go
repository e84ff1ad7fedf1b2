package rtc

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
)

const (
	offerInterval = 200 * time.Millisecond
	// patientInterval takes over from offerInterval in a long wait.
	slowOfferInterval = time.Second

	// On a lossy link a new handshake beats waiting out SCTP's back-off. Each
	// gets longer than the last, in case the link is merely slow.
	handshakeAttempts = 3
)

// Dialer is a guest's socket, good for one link.
type Dialer struct {
	*mux
	replies chan reply
}

type reply struct {
	signalPacket
	from route
}

// NewDialer opens a socket, for a guest that needs to know its public address
// before a host can let it in. It must be closed, unless Dial has been called.
func (t Transport) NewDialer() (*Dialer, error) { return t.newDialer(allInterfaces()) }

// Close releases a Dialer that has made no call.
func (c *Dialer) Close() { c.close() }

// Dial is Transport.Dial from this socket, and waits for an answer as long as ctx lasts.
// There must be at least one target.
func (c *Dialer) Dial(ctx context.Context, targets []netip.AddrPort) (link.Conn, error) {
	conn, err := c.call(ctx, ctx, targets)
	return conn, explain(ctx, err, link.AddressOf(targets[0]))
}

func (t Transport) newDialer(ips []netip.Addr) (*Dialer, error) {
	m, err := t.bind(0, ips...)
	if err != nil {
		return nil, err
	}
	c := &Dialer{m, make(chan reply, 16)}
	m.serve(func(g signalPacket, from route) {
		select {
		case c.replies <- reply{g, from}:
		default:
		}
	})
	return c, nil
}

// call connects to one of the targets, unless none has answered by the time
// that silence ends. The socket then belongs to the link, or is closed.
func (c *Dialer) call(ctx, silence context.Context, targets []netip.AddrPort) (link.Conn, error) {
	host, err := c.attempt(ctx, silence, targets, c.transport.HandshakeTimeout)
	for n := 2; n <= handshakeAttempts && errors.Is(err, errHandshake); n++ {
		silence, cancel := context.WithTimeout(ctx, c.transport.AnswerTimeout)
		host, err = c.attempt(ctx, silence, targets, time.Duration(n)*c.transport.HandshakeTimeout)
		cancel()
	}
	if err != nil {
		c.close()
		return nil, err
	}
	host.onRelease(c.close)
	return host, nil
}

func (c *Dialer) attempt(ctx, silence context.Context, targets []netip.AddrPort, timeout time.Duration) (*peer, error) {
	e := c.newEndpoint()
	host, err := newPeer(peerConfig{endpoint: e})
	if err != nil {
		return nil, err
	}
	answer, err := c.exchange(silence, host.local, targets)
	if err == nil {
		e.attach(route{remote: answer.from.remote})
		err = errors.Join(host.offer(), host.takeAnswer(answer.Params))
	}
	if err == nil {
		handshake, cancel := context.WithTimeoutCause(ctx, timeout, errHandshake)
		defer cancel()
		err = host.connect(handshake, []candidate{{webrtc.ICECandidateTypeSrflx, answer.from.remote}})
	}
	if err != nil {
		e.detach() // a parting alert could upset the next attempt
		host.abort(err)
		return nil, err
	}
	return host, nil
}

// exchange offers a ticket until a host answers with its own.
func (c *Dialer) exchange(silence context.Context, own peerParams, targets []netip.AddrPort) (reply, error) {
	offer := signalPacket{Kind: signalOffer, Attempt: own.Ufrag, Params: own}
	failure, start := link.ErrUnreachable, time.Now()
	resend := time.NewTimer(0)
	defer resend.Stop()
	for {
		select {
		case <-silence.Done():
			return reply{}, failure
		case <-resend.C:
			for _, target := range targets {
				_ = c.send(offer.encode(), route{remote: target}) // no route now may be a route later
			}
			if offer.Cookie == (cookie{}) && time.Since(start) > c.transport.AnswerTimeout {
				resend.Reset(slowOfferInterval)
			} else {
				resend.Reset(offerInterval)
			}
		case r := <-c.replies:
			switch {
			case r.Attempt != own.Ufrag:
			case r.Kind == signalAnswer:
				return r, nil
			case r.Kind == signalBusy:
				failure = ErrBusy
			case r.Kind == signalRetry && offer.Cookie == cookie{}:
				// The first address to answer is the nearest, and the only one used.
				offer.Cookie, targets = r.Cookie, []netip.AddrPort{r.from.remote}
				resend.Reset(0)
			case r.Kind == signalRetry && r.from.remote == targets[0]:
				offer.Cookie = r.Cookie
			}
		}
	}
}
