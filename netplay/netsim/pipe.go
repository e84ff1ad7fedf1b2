package netsim

import (
	"bytes"
	"context"
	"crypto/rand"
	"sync/atomic"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/wait"
)

// These mirror what a real link does.
const (
	messageWindow  = 16 // messages on their way before Send waits
	firstResend    = 300 * time.Millisecond
	slowestResend  = 2 * time.Second
	closeLinger    = 2 * time.Second
	silenceTimeout = 30 * time.Second
)

// Conn is one end of a Pipe.
type Conn struct {
	peer        *Conn
	fingerprint link.Fingerprint
	origin      time.Time
	severed     *atomic.Bool
	uplink      *Uplink         // nil at the guest's end
	life        context.Context // its cause is why the connection ended
	end         context.CancelCauseFunc

	packets  *timedWire         // towards this end
	outgoing chan queuedMessage // messages on their way to the peer
	incoming chan []byte
}

// queuedMessage is a reliable message. One without data says that the sender has closed.
type queuedMessage struct {
	sent time.Duration
	data []byte
}

// Pipe returns the two ends of an in-memory link. It follows package time, and
// so runs in virtual time under testing/synctest. Reliable messages suffer the
// same losses as packets, and arrive late by the resends that those would take.
// Both ends must be closed.
func Pipe(p Profile, seed uint64) (guest, host *Conn) {
	origin, severed := time.Now(), new(atomic.Bool)
	if p.Uplink != nil {
		origin = p.Uplink.origin
	}
	newEnd := func(inbound *Wire) *Conn {
		c := &Conn{
			origin:   origin,
			severed:  severed,
			packets:  newTimedWire(inbound, origin),
			outgoing: make(chan queuedMessage, messageWindow),
			incoming: make(chan []byte, messageWindow),
		}
		c.life, c.end = context.WithCancelCause(context.Background())
		rand.Read(c.fingerprint[:])
		return c
	}
	up, down := NewWires(p, seed)
	guest, host = newEnd(down), newEnd(up)
	guest.peer, host.peer, host.uplink = host, guest, p.Uplink

	messagesUp, messagesDown := NewWires(p, ^seed)
	go guest.deliverMessages(messagesUp)
	go host.deliverMessages(messagesDown)
	return guest, host
}

// Sever cuts the link: nothing more is sent either way, not even that an end has
// closed, and both ends fail with link.ErrLost when a real link would.
func (c *Conn) Sever() {
	c.severed.Store(true)
	c.failAfterSilence()
	c.peer.failAfterSilence()
}

func (c *Conn) failAfterSilence() {
	time.AfterFunc(silenceTimeout, func() { c.end(link.ErrLost) })
}

// deliverMessages delivers this end's messages in order until either end is gone.
func (c *Conn) deliverMessages(wire *Wire) {
	for {
		var e queuedMessage
		select {
		case e = <-c.outgoing:
		case <-c.Done():
			return
		}
		if !c.awaitArrival(wire, e.sent) {
			return
		}
		if e.data == nil {
			c.peer.end(link.ErrClosed)
			return
		}
		select {
		case c.peer.incoming <- e.data:
		case <-c.peer.Done():
			return
		case <-c.Done():
			return
		}
	}
}

// awaitArrival waits out the resends and the flight of one message.
func (c *Conn) awaitArrival(wire *Wire, attempt time.Duration) bool {
	for backOff := firstResend; ; backOff = min(2*backOff, slowestResend) {
		if arrival, ok := wire.transit(attempt); ok && !c.severed.Load() {
			return c.sleepUntil(arrival)
		}
		attempt += wire.profile.RTT + backOff
		if !c.sleepUntil(attempt) {
			return false
		}
	}
}

func (c *Conn) sleepUntil(t time.Duration) bool {
	return wait.For(c.life, t-time.Since(c.origin))
}

// SendPacket implements link.Conn.
func (c *Conn) SendPacket(p []byte) error {
	if len(p) == 0 || len(p) > link.MaxPacket {
		return link.ErrSize
	}
	err := context.Cause(c.life)
	if err == nil && !c.severed.Load() {
		c.peer.packets.send(p)
	}
	return err
}

// ReadPacket implements link.Conn.
func (c *Conn) ReadPacket(buf []byte) (int, error) {
	if n, ok := c.packets.read(buf, c.Done()); ok {
		return n, nil
	}
	return 0, context.Cause(c.life)
}

// Send implements link.Conn.
func (c *Conn) Send(ctx context.Context, msg []byte) error {
	if len(msg) == 0 || len(msg) > link.MaxMessage {
		return link.ErrSize
	}
	return c.enqueue(ctx, bytes.Clone(msg))
}

func (c *Conn) enqueue(ctx context.Context, data []byte) error {
	if err := context.Cause(c.life); err != nil {
		return err
	}
	select {
	case c.outgoing <- queuedMessage{c.uplink.departure(time.Since(c.origin), len(data)), data}:
		return nil
	case <-c.Done():
		return context.Cause(c.life)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Receive implements link.Conn.
func (c *Conn) Receive(ctx context.Context) ([]byte, error) {
	return link.Drain(ctx, c.life, c.incoming)
}

// Fingerprints implements link.Conn.
func (c *Conn) Fingerprints() (local, remote link.Fingerprint) {
	return c.fingerprint, c.peer.fingerprint
}

// Path implements link.Conn.
func (c *Conn) Path() link.Path { return link.Path{Kind: link.PathLocal} }

// Done implements link.Conn.
func (c *Conn) Done() <-chan struct{} { return c.life.Done() }

// Close implements link.Conn.
func (c *Conn) Close() error {
	linger, cancel := context.WithTimeout(context.Background(), closeLinger)
	defer cancel()
	if c.enqueue(linger, nil) == nil {
		select {
		case <-c.peer.Done():
		case <-c.Done():
		case <-linger.Done():
		}
	}
	c.end(link.ErrClosed)
	if c.peer.life.Err() == nil {
		c.peer.failAfterSilence()
	}
	return nil
}
