package pump

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"twoup/netplay/link"
	"twoup/netplay/uplink"
	"twoup/netplay/wire"
)

// These are several times what an honest peer sends. Packets beyond the rate are
// dropped, and records are read no faster. A whole message counts as messageCost
// records, which allows a peer 100 messages a second.
const (
	packetRate, packetBurst = 2000, 500
	recordRate, recordBurst = 1600, 1600
	messageCost             = 16
)

var errNotReading = errors.New("it has stopped reading")

// Pump serves one link. Its methods belong to the goroutine that reads its Hub.
// Times are on any monotonic clock.
type Pump struct {
	hub  *Hub
	conn link.Conn
	// open ends when the pump is closed.
	open   context.Context
	close  context.CancelFunc
	outbox *outbox

	startedAt, heardAt time.Duration
	meter              meter
	overflowed         bool
	// Packets are built and read in place.
	buffer    [link.MaxPacket]byte
	heartbeat wire.Heartbeat
}

// Start serves a link to a peer that may send the messages of the given role.
func (h *Hub) Start(conn link.Conn, peer wire.Role, now time.Duration) *Pump {
	p := &Pump{hub: h, conn: conn, outbox: newOutbox(conn, h.Uplink), startedAt: now, heardAt: now}
	p.open, p.close = context.WithCancel(context.Background())
	h.workers.Go(p.readPackets)
	h.workers.Go(func() { p.readMessages(&wire.Decoder{From: peer}) })
	h.workers.Go(func() { p.outbox.run(p.open) })
	return p
}

// Close gives the queued messages a moment to leave, and ends the link.
func (p *Pump) Close() { p.close() }

// Closed reports whether Close has been called.
func (p *Pump) Closed() bool { return p.open.Err() != nil }

// Context ends when the pump is closed.
func (p *Pump) Context() context.Context { return p.open }

// Path says how packets reach the peer.
func (p *Pump) Path() link.PathKind { return p.conn.Path().Kind }

// StartedAt is when the pump took the link over.
func (p *Pump) StartedAt() time.Duration { return p.startedAt }

// HeardAt is when the latest packet came, or else StartedAt.
func (p *Pump) HeardAt() time.Duration { return p.heardAt }

// Stats is what the heartbeats have shown of the link.
func (p *Pump) Stats() Stats { return p.meter.stats() }

// Unsent counts the bytes of messages that the link has not taken yet.
func (p *Pump) Unsent() int { return int(p.outbox.unsent.Load()) }

// SetPriority places this peer's messages among the others on the uplink.
func (p *Pump) SetPriority(priority uplink.Priority) { p.outbox.priority.Store(uint32(priority)) }

// Send queues a message. It fails only if the message cannot be encoded.
func (p *Pump) Send(m wire.Message) error {
	if p.Closed() || p.overflowed {
		return nil
	}
	records, err := wire.Encode(m)
	if err != nil {
		return err
	}
	if p.overflowed = !p.outbox.add(wire.KindOf(m), records); p.overflowed {
		p.hub.workers.Go(func() { p.deliver(Arrival{Err: errNotReading}) })
	}
	return nil
}

// SendHeartbeat fills in the fields that measure the link, and sends the heartbeat.
func (p *Pump) SendHeartbeat(now time.Duration, heartbeat *wire.Heartbeat) {
	p.meter.stamp(now, heartbeat)
	if packet, err := wire.AppendHeartbeat(append(p.buffer[:0], wire.TagHeartbeat), heartbeat); err == nil {
		p.sendPacket(packet)
	}
}

// SendMatchPacket sends an encoded wire.Packet.
func (p *Pump) SendMatchPacket(body []byte) {
	p.sendPacket(append(append(p.buffer[:0], wire.TagMatch), body...))
}

// SendStreamFeedback sends a streamed guest's packet.
func (p *Pump) SendStreamFeedback(feedback *wire.StreamFeedback) {
	if packet, err := wire.AppendStream(p.buffer[:0], feedback); err == nil {
		p.sendPacket(packet)
	}
}

// SendPaced sends a whole packet of a stream at once, and then waits for the stream's
// next turn on the uplink. Any goroutine may call it.
func (p *Pump) SendPaced(ctx context.Context, packet []byte) {
	p.sendPacket(packet)
	p.hub.Uplink.Spend(ctx, uplink.Stream, len(packet))
}

func (p *Pump) sendPacket(packet []byte) {
	if !p.Closed() {
		_ = p.conn.SendPacket(packet) // a failure is one more loss, and a dead link shows as silence
	}
}

// Receive takes in one of this pump's packets. If it is a heartbeat, that is given
// decoded, and is valid until the next call.
func (p *Pump) Receive(now time.Duration, packet *Packet) (heartbeat *wire.Heartbeat, err error) {
	p.heardAt = now
	if p.meter.rtt.Heard(now); packet.Tag() != wire.TagHeartbeat {
		return nil, nil
	}
	if p.heartbeat, err = wire.DecodeHeartbeat(packet.Body()); err != nil {
		return nil, err
	}
	p.meter.observe(now, &p.heartbeat)
	return &p.heartbeat, nil
}

func (p *Pump) readPackets() {
	limiter := rate.NewLimiter(packetRate, packetBurst)
	next := &Packet{From: p}
	for {
		var err error
		if next.size, err = p.conn.ReadPacket(next.data[:]); err != nil {
			return // readMessages reports the end, after the peer's last messages
		}
		if next.size == 0 || !limiter.Allow() {
			continue
		}
		select {
		case p.hub.Packets <- *next:
		case <-p.open.Done():
			return
		}
	}
}

func (p *Pump) readMessages(decoder *wire.Decoder) {
	limiter := rate.NewLimiter(recordRate, recordBurst)
	for cost := 1; limiter.WaitN(p.open, cost) == nil; {
		record, err := p.conn.Receive(p.open)
		if err != nil {
			p.deliver(Arrival{Err: ErrLinkEnded})
			return
		}
		var news Arrival
		news.Message, news.Err = decoder.Decode(record)
		news.Transfer.Done, news.Transfer.Total = decoder.Progress()
		if p.deliver(news); news.Err != nil {
			return
		}
		if cost = 1; news.Message != nil {
			cost = messageCost
		}
	}
}

func (p *Pump) deliver(news Arrival) {
	news.From = p
	select {
	case p.hub.Arrivals <- news:
	case <-p.open.Done():
	}
}
