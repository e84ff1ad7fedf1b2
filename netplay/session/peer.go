package session

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/uplink"
	"twoup/netplay/wait"
	"twoup/netplay/wire"
)

const (
	// These are several times what an honest peer sends. Packets beyond the
	// rate are dropped, and records are read no faster. A whole message counts as
	// messageCost records, and so a peer gets 100 messages a second.
	packetRate, packetBurst = 2000, 500
	recordRate, recordBurst = 1600, 1600
	messageCost             = 16

	// maxUnsent is how many messages a peer may leave unread.
	maxUnsent = 1024
)

var errNotReading = errors.New("it has stopped reading")

// packet is passed by value, so that receiving allocates nothing.
type packet struct {
	from *peer
	size int
	data [link.MaxPacket]byte
}

// peer is one link, and the three goroutines that serve it: two turn what
// arrives into events for the loop, and one sends messages without holding the
// loop up.
type peer struct {
	session *Session
	conn    link.Conn
	// life ends when the link is closed.
	life context.Context
	end  context.CancelFunc

	mu     sync.Mutex
	outbox []parcel
	wake   chan struct{}
	// unsent counts the bytes that the link has not taken yet.
	unsent atomic.Int64
	// endings counts the Over messages sent. Each makes any earlier Begin obsolete.
	endings atomic.Int64
	// priority holds the uplink.Priority of transfers to this peer.
	priority atomic.Uint32

	// The rest belongs to the loop's goroutine.
	id       room.ID // of the member at the far end
	closed   bool
	linked   time.Duration
	heard    time.Duration
	meter    meter
	transfer Progress // of what the peer is sending
}

// parcel is an encoded message.
type parcel struct {
	kind    wire.Kind
	records [][]byte
	// endings is the peer's count of Over messages when this one was queued.
	endings int64
}

func (p parcel) size() (bytes int64) {
	for _, record := range p.records {
		bytes += int64(len(record))
	}
	return bytes
}

// attach starts to serve a link to the member id.
func (s *Session) attach(conn link.Conn, id room.ID) *peer {
	now := s.now()
	p := &peer{session: s, conn: conn, id: id, wake: make(chan struct{}, 1), linked: now, heard: now}
	p.life, p.end = context.WithCancel(context.Background())
	decoder := &wire.Decoder{From: wire.RoleGuest}
	if id == room.Host {
		decoder.From = wire.RoleHost
	}
	s.workers.Go(p.readPackets)
	s.workers.Go(func() { p.readMessages(decoder) })
	s.workers.Go(p.writeMessages)
	return p
}

// close lets the messages that are queued go out, for a while, and ends the link.
func (p *peer) close() {
	p.closed = true
	p.end()
}

// silence counts only the time for which this process was running.
func (p *peer) silence() time.Duration { return p.session.now() - max(p.heard, p.session.resumedAt) }

// report has the loop run event, unless the link is closed by then.
func (p *peer) report(event func()) {
	p.session.post(p.life, func() {
		if !p.closed {
			event()
		}
	})
}

func (p *peer) readPackets() {
	limiter := rate.NewLimiter(packetRate, packetBurst)
	next := &packet{from: p}
	for {
		var err error
		if next.size, err = p.conn.ReadPacket(next.data[:]); err != nil {
			return // readMessages reports it, after the peer's last words
		}
		if next.size == 0 || !limiter.Allow() {
			continue
		}
		select {
		case p.session.packets <- *next:
		case <-p.life.Done():
			return
		}
	}
}

func (p *peer) readMessages(decoder *wire.Decoder) {
	side := p.session.side
	limiter := rate.NewLimiter(recordRate, recordBurst)
	for cost := 1; limiter.WaitN(p.life, cost) == nil; {
		record, err := p.conn.Receive(p.life)
		if err != nil {
			p.report(func() { side.onLinkEnded(p) })
			return
		}
		message, err := decoder.Decode(record)
		if err != nil {
			p.report(func() { side.onOffence(p, err) })
			return
		}
		if cost = 1; message != nil {
			cost = messageCost
		}
		done, total := decoder.Progress()
		p.report(func() {
			if p.transfer = (Progress{done, total}); message != nil {
				side.onMessage(p, message)
			}
		})
	}
}

// send queues a message.
func (p *peer) send(m wire.Message) {
	if p.closed {
		return
	}
	records, err := wire.Encode(m)
	if err != nil {
		p.session.warnIf(err)
		return
	}
	if wire.KindOf(m) == wire.KindMatchEnd {
		p.endings.Add(1)
	}
	if !p.enqueue(parcel{wire.KindOf(m), records, p.endings.Load()}) {
		// Not at once, since the caller may be going through the roster.
		p.session.do(func() error {
			if !p.closed {
				p.session.side.onOffence(p, errNotReading)
			}
			return nil
		})
	}
}

func (p *peer) enqueue(next parcel) (fits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.outbox) - 1; last >= 0 && next.kind == wire.KindRoster && p.outbox[last].kind == wire.KindRoster {
		p.unsent.Add(-p.outbox[last].size())
		p.outbox = p.outbox[:last] // out of date before it was sent
	}
	if len(p.outbox) >= maxUnsent {
		return false
	}
	p.outbox = append(p.outbox, next)
	p.unsent.Add(next.size())
	signal(p.wake)
	return true
}

func (p *peer) dequeue() (next parcel, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.outbox) == 0 {
		return parcel{}, false
	}
	next, p.outbox[0] = p.outbox[0], parcel{}
	p.outbox = p.outbox[1:]
	return next, true
}

func (p *peer) writeMessages() {
	defer p.conn.Close()
	sending, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	p.session.workers.Go(func() {
		<-p.life.Done()
		wait.For(sending, flushPatience)
		giveUp()
	})
	for closing := false; !closing; {
		select {
		case <-p.wake:
		case <-p.life.Done():
			closing = true
		}
		for next, ok := p.dequeue(); ok; next, ok = p.dequeue() {
			if !p.write(sending, next) {
				return
			}
		}
	}
}

func (p *peer) write(ctx context.Context, next parcel) (ok bool) {
	for i, record := range next.records {
		if i > 0 && next.kind == wire.KindMatchStart && next.endings != p.endings.Load() {
			p.unsent.Add(-parcel{records: next.records[i:]}.size())
			return p.conn.Send(ctx, wire.CancelTransfer()) == nil
		}
		if !p.session.uplink.Spend(ctx, uplink.Priority(p.priority.Load()), len(record)) {
			return false
		}
		if p.conn.Send(ctx, record) != nil {
			return false
		}
		p.unsent.Add(-int64(len(record)))
	}
	return true
}

// sendPulse completes a pulse, and sends it.
func (p *peer) sendPulse(pulse *wire.Heartbeat) {
	p.meter.stamp(p.session.now(), pulse)
	if packet, err := wire.AppendHeartbeat(append(p.session.outbound[:0], wire.TagHeartbeat), pulse); err == nil {
		p.sendPacket(packet)
	}
}

func (p *peer) sendMatchPacket(body []byte) {
	p.sendPacket(append(append(p.session.outbound[:0], wire.TagMatch), body...))
}

func (p *peer) sendPacket(packet []byte) {
	if !p.closed {
		_ = p.conn.SendPacket(packet) // one more loss; a dead link shows as silence
	}
}
