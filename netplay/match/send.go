package match

import (
	"time"

	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// loadStatsEvery is how many of a guest's packets share one report of its load.
const loadStatsEvery = 8

// maxSpectatorInterval is short of the gap that a spectator would take for an outage.
const maxSpectatorInterval = 200 * time.Millisecond

// sender decides when each peer gets a packet, and what is in it.
type sender struct {
	*shared
	clock *clock
	// Packets are built in place.
	out    wire.Packet
	buffer []byte
}

// trackPeer adds a peer that holds the state before the first unconfirmed frame.
func (s *sender) trackPeer(id room.ID) {
	from := s.engine.Confirmed()
	p := &peer{id: id, link: newLinkMeter(s.now), serial: s.serial, agreed: from - 1, sentRow: from, sentAt: s.now - s.spectatorInterval()}
	for queue := range p.acked {
		p.acked[queue] = from
	}
	for i := range p.pending {
		p.pending[i].Frames = -1
	}
	s.peers = append(s.peers, p)
}

// keepAlive is the longest gap between packets to a player. It is over a frame
// so that, in play, the packets that carry input are enough.
func (s *sender) keepAlive() time.Duration { return s.period * 3 / 2 }

// spectatorInterval is the gap between packets to a spectator. Spectators play
// from a backlog, so they can take their inputs in batches, which leaves the
// host's uplink to the players. While that uplink has a queue, the batches grow.
// Otherwise the queue would sustain itself: it delays the acknowledgements, so
// every packet repeats more inputs.
func (s *sender) spectatorInterval() time.Duration {
	return min(s.period*5/2+2*s.uplinkQueue(), maxSpectatorInterval)
}

// uplinkQueue is the queueing delay that the links to all the players have in common.
// With a single link it is zero, since one link's packets are too few to be the cause.
func (s *sender) uplinkQueue() (queue time.Duration) {
	if len(s.peers) < 2 {
		return 0
	}
	found := false
	for _, p := range s.peers {
		if s.isPlayer(p) && p.link.measured() && (!found || p.link.queue < queue) {
			queue, found = p.link.queue, true
		}
	}
	return queue
}

// leastGap is the shortest time between two packets to a player. Behind a long queue,
// one packet with several inputs arrives sooner than several with one. A lone player
// is sent no forwarded inputs, so there a gap would save little and only add lag.
func (s *sender) leastGap() time.Duration {
	players := 0
	for _, p := range s.peers {
		if s.isPlayer(p) {
			players++
		}
	}
	if players < 2 {
		return 0
	}
	return min(s.uplinkQueue(), s.keepAlive())
}

// sendDeadline is when a peer gets a packet even if there is no news for it.
func (s *sender) sendDeadline(p *peer) time.Duration {
	if s.isPlayer(p) {
		return p.sentAt + s.keepAlive()
	}
	return p.sentAt + s.spectatorInterval()
}

// sendsTo reports whether a peer is sent packets. Guests speak first, so that
// none are spent on one that is still booting or receiving its snapshot.
func (s *sender) sendsTo(p *peer) bool { return p.link.heard || !s.isHost() }

// flush sends a packet to every peer that has use for one now. An input that the peer
// has predicted correctly, and that completes no row, waits for the next packet.
func (s *sender) flush() {
	leastGap := s.leastGap()
	for _, p := range s.peers {
		row := s.rowFor(p)
		hasNews := p.urgent || row > p.sentRow && s.isPlayer(p)
		if s.sendsTo(p) && (hasNews && s.now >= p.sentAt+leastGap || s.now >= s.sendDeadline(p)) {
			p.urgent, p.sentRow, p.sentAt = false, row, s.now
			s.compose(p, &s.out)
			s.cfg.Send(p.id, s.encode(&s.out))
		}
	}
}

// encode leaves out the newest inputs if the packet is too large, as it is when
// several pointers have moved in every frame of a backlog. They follow once the
// older ones are acknowledged.
func (s *sender) encode(packet *wire.Packet) []byte {
	for span := wire.MaxSpan / 2; ; span /= 2 {
		data, err := packet.Append(s.buffer)
		if err != nil {
			panic("match: composed a packet that cannot be sent: " + err.Error())
		}
		if len(data) <= wire.MaxPacketSize {
			return data
		}
		for queue := range packet.Inputs {
			packet.Inputs[queue].Count = min(packet.Inputs[queue].Count, span)
		}
	}
}

// rowFor is the first frame for which a peer still needs an input from us that
// we do not have.
func (s *sender) rowFor(p *peer) int {
	row, needsAny := lastFrame, false
	for _, queue := range s.engine.UsedQueues() {
		next := s.engine.Queue(queue).Next()
		author := s.writer(queue, next)
		if author == s.cfg.Self || (s.isHost() && author != p.id) {
			row, needsAny = min(row, next), true
		}
	}
	if !needsAny {
		return 0
	}
	return row
}

func (s *sender) compose(p *peer, packet *wire.Packet) {
	packet.Match = s.cfg.ID
	p.link.label(s.now, packet)
	packet.Phase, packet.DesyncedPeer, packet.HeardEnd = s.phase(), s.result.Desynced, p.ended
	packet.Frame, packet.DueIn = s.clock.position(), s.clock.due-s.now
	packet.Checksum = s.chain.checksum()
	packet.ScheduleSerial, packet.Schedule, packet.HasSchedule = s.serial, s.schedule, s.isHost() && p.serial < s.serial
	packet.Load, packet.HasLoad = s.meter.loadStats(), !s.isHost() && packet.Sequence%loadStatsEvery == 0

	for queue := range packet.Inputs {
		packet.Inputs[queue].Ack, packet.Inputs[queue].Count = packet.Frame, 0
	}
	for _, queue := range s.engine.UsedQueues() {
		inputs, out := s.engine.Queue(queue), &packet.Inputs[queue]
		out.Ack, out.Start = inputs.Next(), max(p.acked[queue], inputs.Oldest())
		out.Count = min(max(inputs.Next()-out.Start, 0), wire.MaxSpan)
		for i := range out.Count {
			out.Values[i] = inputs.At(out.Start + i)
		}
	}
}

func (s *sender) phase() wire.Phase {
	switch {
	case s.result.End == Finished:
		return wire.Finished
	case s.result.End == Desync:
		return wire.Desynced
	case s.clock.held:
		return wire.Holding
	default:
		return wire.Running
	}
}
