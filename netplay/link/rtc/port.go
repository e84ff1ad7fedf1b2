package rtc

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	// A cookie is good in the period that it was made in, and the next.
	cookiePeriod = 30 * time.Second
	// acceptTimeout is how long a guest has to connect and be accepted.
	acceptTimeout = 15 * time.Second

	maxLinks              = 128
	maxLinksPerSubscriber = 32
	linksPerSecond        = 20
)

// Port is a Listener for direct play, on one UDP port. It keeps nothing for a
// guest until the guest has shown that it can receive at its address.
type Port struct {
	*mux
	loopback   bool
	cookieKey  [32]byte
	admission  *rate.Limiter
	probeTurns *semaphore.Weighted
	guests     chan link.Conn
	life       context.Context
	end        context.CancelFunc
	serving    sync.WaitGroup

	slotsMu sync.Mutex
	slots   map[ufrag]*guestSlot // by the guest's ufrag
	probes  map[*probe]struct{}
}

// guestSlot is what a Port keeps for a guest, from its first good offer until its link ends.
type guestSlot struct {
	from    netip.AddrPort
	answer  []byte             // nil until the peer is built
	abandon context.CancelFunc // ends the slot unless the guest has been accepted
}

// Listen opens a port. The address is as for ParseAddress, except that no host
// means all interfaces, a bare number is a port, and port 0 is any free one.
func (t Transport) Listen(address string) (*Port, error) {
	port, ips, err := listenAddresses(address)
	if err != nil {
		return nil, err
	}
	m, err := t.bind(port, ips...)
	if err != nil {
		return nil, err
	}
	p := &Port{
		mux:        m,
		loopback:   ips[0].IsLoopback(),
		admission:  rate.NewLimiter(linksPerSecond, maxLinks),
		probeTurns: semaphore.NewWeighted(maxProbing),
		probes:     map[*probe]struct{}{},
		guests:     make(chan link.Conn),
		slots:      map[ufrag]*guestSlot{},
	}
	rand.Read(p.cookieKey[:])
	p.life, p.end = context.WithCancel(context.Background())
	m.serve(p.onSignal)
	return p, nil
}

func listenAddresses(address string) (port uint16, ips []netip.Addr, err error) {
	a, err := link.ParseListenAddress(address)
	switch {
	case err != nil:
		return 0, nil, err
	case a.Host == "" || a.Host == "::":
		return a.Port, allInterfaces(), nil
	case a.Host == "0.0.0.0":
		return a.Port, allInterfaces()[:1], nil
	}
	ips, err = sockets.Resolve(context.Background(), a.Host)
	if len(ips) > 1 && ips[0].Is4() == ips[1].Is4() {
		ips = ips[:1]
	}
	return a.Port, ips[:min(len(ips), 2)], err
}

// Accept implements Listener.
func (p *Port) Accept(ctx context.Context) (link.Conn, error) {
	return link.AcceptFrom(ctx, p.guests, p.life.Done())
}

// IsLoopback reports whether the port was asked to listen on loopback.
func (p *Port) IsLoopback() bool { return p.loopback }

// Close closes every link that came through the port, and then the port.
func (p *Port) Close() error {
	p.slotsMu.Lock()
	p.end()
	p.slotsMu.Unlock()
	p.serving.Wait()
	p.close()
	return nil
}

func (p *Port) onSignal(offer signalPacket, from route) {
	if offer.Kind != signalOffer {
		return
	}
	if reply := p.replyTo(offer, from); reply != nil {
		_ = p.send(reply, from) // the guest asks again
	}
}

func (p *Port) replyTo(offer signalPacket, from route) []byte {
	period := time.Now().Unix() / int64(cookiePeriod.Seconds())
	fresh, stale := p.cookie(period, offer, from.remote), p.cookie(period-1, offer, from.remote)
	if !hmac.Equal(offer.Cookie[:], fresh[:]) && !hmac.Equal(offer.Cookie[:], stale[:]) {
		return signalPacket{Kind: signalRetry, Attempt: offer.Attempt, Cookie: fresh}.encode()
	}

	p.slotsMu.Lock()
	defer p.slotsMu.Unlock()
	if s := p.slots[offer.Attempt]; s != nil {
		return s.answer
	}
	for _, earlier := range p.slots {
		if earlier.from == from.remote {
			earlier.abandon()
		}
	}
	if p.life.Err() != nil || !p.hasRoomFor(from.remote.Addr()) || !p.admission.Allow() || !from.spare.retain() {
		return signalPacket{Kind: signalBusy, Attempt: offer.Attempt}.encode()
	}
	pending, abandon := context.WithTimeout(p.life, acceptTimeout)
	s := &guestSlot{from: from.remote, abandon: abandon}
	p.slots[offer.Attempt] = s
	p.stopProbes(from)
	p.serving.Go(func() {
		defer from.spare.release()
		defer abandon()
		p.runLink(pending, s, offer, from)
		p.slotsMu.Lock()
		defer p.slotsMu.Unlock()
		delete(p.slots, offer.Attempt)
	})
	return nil
}

func (p *Port) cookie(period int64, offer signalPacket, from netip.AddrPort) cookie {
	mac := hmac.New(sha256.New, p.cookieKey[:])
	mac.Write(from.AppendTo(binary.BigEndian.AppendUint64(offer.Attempt[:], uint64(period))))
	return cookie(mac.Sum(nil))
}

func (p *Port) hasRoomFor(ip netip.Addr) bool {
	return len(p.slots) < maxLinks && p.slotsOf(ip) < maxLinksPerSubscriber
}

// slotsOf counts the guests of one sockets.Subscriber. It is called with slotsMu held.
func (p *Port) slotsOf(ip netip.Addr) (n int) {
	for _, s := range p.slots {
		if sockets.Subscriber(s.from.Addr()) == sockets.Subscriber(ip) {
			n++
		}
	}
	return n
}

// runLink serves one guest until its link ends. pending bounds the time until
// Accept has returned the link.
func (p *Port) runLink(pending context.Context, s *guestSlot, offer signalPacket, from route) {
	e := p.newEndpoint(newUfrag())
	defer e.detach()
	e.attach(from)
	guest, err := newPeer(peerConfig{endpoints: endpoints{e}, isHost: true})
	if err != nil {
		return
	}
	defer guest.abort(link.ErrClosed)
	if guest.answer(offer.Params) != nil {
		return
	}
	answer := signalPacket{Kind: signalAnswer, Attempt: offer.Attempt, Params: guest.local}.encode()
	p.slotsMu.Lock()
	s.answer = answer
	p.slotsMu.Unlock()
	_ = p.send(answer, from) // the guest asks again

	if guest.connect(pending, nil) != nil {
		e.detach() // DTLS's closing alert could upset the guest's next attempt
		return
	}
	select {
	case p.guests <- guest:
	case <-guest.Done():
	case <-pending.Done():
		return
	}
	select {
	case <-guest.Done():
	case <-p.life.Done():
		_ = guest.Close() // never fails
	}
}
