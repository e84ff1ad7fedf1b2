package match

import (
	"time"

	"twoup/netplay/wire"
)

// loadStatsEvery is how many of a guest's packets share one report of its load.
const loadStatsEvery = 8

// maxSpectatorInterval is short of the gap that a spectator would take for an outage.
const maxSpectatorInterval = 200 * time.Millisecond

// keepAlive is the longest gap between packets to a player. It is over a frame
// so that, in play, the packets that carry input are enough.
func (m *Match) keepAlive() time.Duration { return m.clock.period * 3 / 2 }

// spectatorInterval is the gap between packets to a spectator. Spectators play
// from a backlog, so they can take their inputs in batches, which leaves the
// host's uplink to the players. While that uplink has a queue, the batches grow.
// Otherwise the queue would sustain itself: it delays the acknowledgements, so
// every packet repeats more inputs.
func (m *Match) spectatorInterval() time.Duration {
	return min(m.clock.period*5/2+2*m.uplinkQueue(), maxSpectatorInterval)
}

// uplinkQueue is the queueing delay that the links to all the players have in common.
// With a single link it is zero, since one link's packets are too few to be the cause.
func (m *Match) uplinkQueue() (queue time.Duration) {
	if len(m.peers) < 2 {
		return 0
	}
	found := false
	for _, p := range m.peers {
		if m.isPlayer(p) && p.link.measured() && (!found || p.link.queue < queue) {
			queue, found = p.link.queue, true
		}
	}
	return queue
}

// leastGap is the shortest time between two packets to a player. Behind a long queue,
// one packet with several inputs arrives sooner than several with one. A lone player
// is sent no forwarded inputs, so there a gap would save little and only add lag.
func (m *Match) leastGap() time.Duration {
	players := 0
	for _, p := range m.peers {
		if m.isPlayer(p) {
			players++
		}
	}
	if players < 2 {
		return 0
	}
	return min(m.uplinkQueue(), m.keepAlive())
}

// sendDeadline is when a peer gets a packet even if there is no news for it.
func (m *Match) sendDeadline(p *peer) time.Duration {
	if m.isPlayer(p) {
		return p.sentAt + m.keepAlive()
	}
	return p.sentAt + m.spectatorInterval()
}

// sendsTo reports whether a peer is sent packets. Guests speak first, so that
// none are spent on one that is still booting or receiving its snapshot.
func (m *Match) sendsTo(p *peer) bool { return p.link.heard || !m.isHost() }

func (m *Match) sendToAllNow() {
	for _, p := range m.peers {
		p.urgent = true
	}
}

// flush sends a packet to every peer that has use for one now. An input that the peer
// has predicted correctly, and that completes no row, waits for the next packet.
func (m *Match) flush() {
	leastGap := m.leastGap()
	for _, p := range m.peers {
		row := m.rowFor(p)
		hasNews := p.urgent || row > p.sentRow && m.isPlayer(p)
		if m.sendsTo(p) && (hasNews && m.now >= p.sentAt+leastGap || m.now >= m.sendDeadline(p)) {
			p.urgent, p.sentRow, p.sentAt = false, row, m.now
			m.compose(p, &m.out)
			m.cfg.Send(p.id, m.encode(&m.out))
		}
	}
}

// encode leaves out the newest inputs if the packet is too large, as it is when
// several pointers have moved in every frame of a backlog. They follow once the
// older ones are acknowledged.
func (m *Match) encode(packet *wire.Packet) []byte {
	for span := wire.MaxSpan / 2; ; span /= 2 {
		data, err := packet.Append(m.buffer)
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
func (m *Match) rowFor(p *peer) int {
	row, needsAny := lastFrame, false
	for _, queue := range m.engine.UsedQueues() {
		next := m.engine.Queue(queue).Next()
		author := m.writer(queue, next)
		if author == m.cfg.Self || (m.isHost() && author != p.id) {
			row, needsAny = min(row, next), true
		}
	}
	if !needsAny {
		return 0
	}
	return row
}

func (m *Match) compose(p *peer, packet *wire.Packet) {
	packet.Match = m.cfg.ID
	p.link.label(m.now, packet)
	packet.Phase, packet.DesyncedPeer, packet.HeardEnd = m.phase(), m.ending.result.Desynced, p.ended
	packet.Frame, packet.DueIn = m.position(), m.clock.due-m.now
	packet.Checksum = m.chain.checksum()
	packet.ScheduleSerial, packet.Schedule, packet.HasSchedule = m.serial, m.schedule, m.isHost() && p.serial < m.serial
	packet.Load, packet.HasLoad = m.meter.loadStats(), !m.isHost() && packet.Sequence%loadStatsEvery == 0

	for queue := range packet.Inputs {
		packet.Inputs[queue].Ack, packet.Inputs[queue].Count = packet.Frame, 0
	}
	for _, queue := range m.engine.UsedQueues() {
		inputs, out := m.engine.Queue(queue), &packet.Inputs[queue]
		out.Ack, out.Start = inputs.Next(), max(p.acked[queue], inputs.Oldest())
		out.Count = min(max(inputs.Next()-out.Start, 0), wire.MaxSpan)
		for i := range out.Count {
			out.Values[i] = inputs.At(out.Start + i)
		}
	}
}
