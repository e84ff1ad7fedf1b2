package match

import (
	"slices"
	"time"

	"twoup/netplay/rollback"
	"twoup/netplay/wire"
)

// peer is the other end of one link.
type peer struct {
	id   wire.PeerID
	link linkMeter
	// lead is how far ahead of this peer we run, filtered.
	lead time.Duration

	// What it has acknowledged.
	acked  [rollback.Lanes]int
	serial int

	// sentRow is how far our last packet completed its rows. urgent says that
	// something else cannot wait for the next.
	sentAt  time.Duration
	sentRow int
	urgent  bool

	// Its claims have matched ours up to agreed. pending are those still ahead of us.
	agreed  int
	pending [128]wire.Claim

	strain, reviewedStrain wire.Strain

	// ended says that its match has, and heardEnd that it knows ours has.
	ended, heardEnd bool
}

// addPeer adds a peer that holds the state before the first unconfirmed frame.
func (m *Match) addPeer(id wire.PeerID) {
	from := m.engine.Confirmed()
	p := &peer{id: id, link: newLinkMeter(m.now), serial: m.serial, agreed: from - 1, sentRow: from, sentAt: m.now - m.spectatorInterval()}
	for lane := range p.acked {
		p.acked[lane] = from
	}
	for i := range p.pending {
		p.pending[i].Frames = -1
	}
	m.peers = append(m.peers, p)
}

func (m *Match) peer(id wire.PeerID) *peer {
	if i := slices.IndexFunc(m.peers, func(p *peer) bool { return p.id == id }); i >= 0 {
		return m.peers[i]
	}
	return nil
}

// forgetPeer leaves the old slice whole, for any loop that is walking it.
func (m *Match) forgetPeer(id wire.PeerID) {
	m.peers = slices.DeleteFunc(slices.Clone(m.peers), func(p *peer) bool { return p.id == id })
}
