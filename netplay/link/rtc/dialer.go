package rtc

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
)

const (
	offerInterval = 200 * time.Millisecond
	// slowOfferInterval takes over once the host has been silent for AnswerTimeout.
	slowOfferInterval = time.Second
	// maxPunchedRoutes bounds the routes that punches add to those that are dialled.
	maxPunchedRoutes = 8

	// On a lossy link a new handshake is quicker than waiting out SCTP's back-off.
	// Each attempt gets longer than the last, in case the link is merely slow.
	handshakeAttempts = 3
)

// Dialer is a guest's socket, good for one link.
type Dialer struct {
	*mux
	replies chan reply
	// chosen is the route by which the host first answered. Only Dial uses it.
	chosen route
	// searching ends when the host has answered, or the Dialer is closed.
	searching context.Context
	endSearch context.CancelFunc
}

type reply struct {
	signalPacket
	from route
}

// NewDialer opens a socket, for a guest that needs to know its public address
// before a host can let it in. It must be closed, unless Dial has been called.
func (t Transport) NewDialer() (*Dialer, error) { return t.newDialer(allInterfaces()) }

func (t Transport) newDialer(ips []netip.Addr) (*Dialer, error) {
	m, err := t.bind(0, ips...)
	if err != nil {
		return nil, err
	}
	d := &Dialer{mux: m, replies: make(chan reply, 16)}
	d.searching, d.endSearch = context.WithCancel(context.Background())
	m.serve(func(s signalPacket, from route) {
		select {
		case d.replies <- reply{s, from}:
		default:
		}
	})
	return d, nil
}

// Close releases a Dialer on which Dial has not been called.
func (d *Dialer) Close() {
	d.endSearch()
	d.close()
}

// Dial is Transport.Dial from this socket, and waits for an answer as long as ctx
// lasts. The socket then belongs to the link, or is closed if there is no link.
func (d *Dialer) Dial(ctx context.Context, targets []netip.AddrPort) (link.Conn, error) {
	if len(targets) == 0 {
		d.Close()
		return nil, link.ErrUnreachable
	}
	conn, err := d.dial(ctx, ctx, targets)
	return conn, explain(ctx, err, link.AddressOf(targets[0]))
}

// dial connects to one of the targets, unless none has answered by the time that
// answerCtx ends.
func (d *Dialer) dial(ctx, answerCtx context.Context, targets []netip.AddrPort) (link.Conn, error) {
	var routes []route
	for _, target := range targets {
		routes = append(routes, route{remote: target})
	}
	host, err := d.attempt(ctx, answerCtx, routes, d.transport.HandshakeTimeout)
	for n := 2; n <= handshakeAttempts && errors.Is(err, errHandshake); n++ {
		answerCtx, cancel := context.WithTimeout(ctx, d.transport.AnswerTimeout)
		host, err = d.attempt(ctx, answerCtx, []route{d.chosen}, time.Duration(n)*d.transport.HandshakeTimeout)
		cancel()
	}
	release := func() {
		d.chosen.spare.release()
		d.Close()
	}
	if err != nil {
		release()
		return nil, err
	}
	host.onRelease(release)
	return host, nil
}

func (d *Dialer) attempt(ctx, answerCtx context.Context, routes []route, timeout time.Duration) (*peer, error) {
	e := d.newEndpoint(newUfrag())
	host, err := newPeer(peerConfig{endpoints: endpoints{e}})
	if err != nil {
		return nil, err
	}
	answer, err := d.exchange(answerCtx, host.local, routes)
	if err == nil {
		e.attach(d.chosen)
		err = errors.Join(host.offer(), host.takeAnswer(answer))
	}
	if err == nil {
		handshake, cancel := context.WithTimeoutCause(ctx, timeout, errHandshake)
		defer cancel()
		err = host.connect(handshake, []candidate{{webrtc.ICECandidateTypeSrflx, d.chosen.remote}})
	}
	if err != nil {
		e.detach() // DTLS's closing alert could upset the next attempt
		host.abort(err)
		return nil, err
	}
	return host, nil
}

// exchange offers this end's parameters until a host answers with its own.
func (d *Dialer) exchange(ctx context.Context, own peerParams, routes []route) (peerParams, error) {
	offer := signalPacket{Kind: signalOffer, Attempt: own.Ufrag, Params: own}
	failure, start, dialled := link.ErrUnreachable, time.Now(), len(routes)
	resend := time.NewTimer(0)
	defer resend.Stop()
	for {
		hasCookie := offer.Cookie != cookie{}
		select {
		case <-ctx.Done():
			return peerParams{}, failure
		case <-resend.C:
			for _, r := range routes {
				_ = d.send(offer.encode(), r) // no route now may be a route later
			}
			if !hasCookie && time.Since(start) > d.transport.AnswerTimeout {
				resend.Reset(slowOfferInterval)
			} else {
				resend.Reset(offerInterval)
			}
		case r := <-d.replies:
			from := route{remote: r.from.remote, spare: r.from.spare}
			isFrom := func(other route) bool { return other.remote == from.remote && other.spare == from.spare }
			sharesIP := func(other route) bool { return other.remote.Addr() == from.remote.Addr() }
			switch {
			case r.Kind == signalPunch && !hasCookie && slices.ContainsFunc(routes, sharesIP):
				// The punch shows a port of the host's router that is open to this socket.
				if !slices.ContainsFunc(routes, isFrom) {
					if routes = append(routes, from); len(routes) > dialled+maxPunchedRoutes {
						routes = slices.Delete(routes, dialled, dialled+1)
					}
					start = time.Now()
					resend.Reset(offerInterval)
				}
				_ = d.send(offer.encode(), from)
			case r.Attempt != own.Ufrag:
			case r.Kind == signalAnswer && hasCookie:
				return r.Params, nil
			case r.Kind == signalBusy:
				failure = ErrBusy
			case r.Kind == signalRetry && !hasCookie && from.spare.retain():
				// The first address to answer is the nearest, and the only one used.
				d.chosen.spare.release()
				d.chosen, offer.Cookie, routes = from, r.Cookie, []route{from}
				d.endSearch()
				resend.Reset(0)
			case r.Kind == signalRetry && isFrom(d.chosen):
				offer.Cookie = r.Cookie
			}
		}
	}
}
