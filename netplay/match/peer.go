package match

import (
	"slices"
	"time"

	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// peer is the other end of one link.
type peer struct {
	id   room.ID
	link linkMeter
	// advantage is how far ahead of this peer we run, filtered.
	advantage time.Duration

	// acked is the first frame of each queue that the peer lacks, and serial is the
	// newest schedule that it has.
	acked  [rollback.QueueCount]int
	serial int

	// sentAt is when we sent the peer our last packet, and sentRow is Match.rowFor as
	// of then. urgent has the next packet go at once.
	sentAt  time.Duration
	sentRow int
	urgent  bool

	// The peer's checksums have matched ours up to the frame agreed. pending are
	// those of frames that we have yet to confirm.
	agreed  int
	pending [128]wire.Checksum

	load, reviewedLoad wire.LoadStats

	// ended says that the peer's match has ended, and heardEnd that the peer knows
	// that ours has.
	ended, heardEnd bool
}

// trackPeer adds a peer that holds the state before the first unconfirmed frame.
func (m *Match) trackPeer(id room.ID) {
	from := m.engine.Confirmed()
	p := &peer{id: id, link: newLinkMeter(m.now), serial: m.serial, agreed: from - 1, sentRow: from, sentAt: m.now - m.spectatorInterval()}
	for queue := range p.acked {
		p.acked[queue] = from
	}
	for i := range p.pending {
		p.pending[i].Frames = -1
	}
	m.peers = append(m.peers, p)
}

func (m *Match) peer(id room.ID) *peer {
	if i := slices.IndexFunc(m.peers, func(p *peer) bool { return p.id == id }); i >= 0 {
		return m.peers[i]
	}
	return nil
}

// forgetPeer leaves the old slice whole, for any loop that is walking it.
func (m *Match) forgetPeer(id room.ID) {
	m.peers = slices.DeleteFunc(slices.Clone(m.peers), func(p *peer) bool { return p.id == id })
}
