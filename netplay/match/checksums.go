package match

import (
	"errors"

	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/wire"
)

// Why the match drops a peer.
var (
	ErrWithheldDigests = errors.New("it stopped proving that its game matches")
	ErrTooFarBehind    = errors.New("it fell too far behind the match")
	ErrDesync          = errors.New("its game no longer matches the players'")
)

// checksumWindow is how far a player's checksums may trail the confirmed frame. An
// honest player that is still sending input trails by no more than twice the sum of
// the prediction window and the input delay.
const checksumWindow = 180

// digestChain folds the digest of every confirmed frame into one. Comparing one sum
// therefore compares all frames so far, however many checksums were lost, and
// catches a difference even if the game soon overwrote it.
type digestChain struct {
	first, frames int
	digest        emu.Digest
	sums          [rollback.History]uint32
}

func (c *digestChain) begin(frame int, digest emu.Digest) {
	c.first, c.frames = frame, frame
	c.set(digest)
}

func (c *digestChain) extend(digest emu.Digest) {
	c.frames++
	c.set(c.digest.Then(digest))
}

func (c *digestChain) set(digest emu.Digest) {
	c.digest = digest
	c.sums[c.frames%len(c.sums)] = uint32(digest>>32 ^ digest)
}

func (c *digestChain) checksum() wire.Checksum {
	return wire.Checksum{Frames: c.frames, Sum: c.sums[c.frames%len(c.sums)]}
}

// covers reports whether a checksum is about a frame whose sum is known and kept.
func (c *digestChain) covers(checksum wire.Checksum) bool {
	return checksum.Frames <= c.frames && checksum.Frames >= max(c.first, c.frames-len(c.sums)+1)
}

func (c *digestChain) contradicts(checksum wire.Checksum) bool {
	return c.covers(checksum) && c.sums[checksum.Frames%len(c.sums)] != checksum.Sum
}

func (p *peer) pendingFor(frames int) *wire.Checksum { return &p.pending[frames%len(p.pending)] }

func (m *Match) checkChecksum(p *peer, checksum wire.Checksum) error {
	earlier := p.pendingFor(checksum.Frames)
	switch {
	case m.isHost() && checksum.Frames > m.hostInputHead():
		return ErrFutureChecksum
	case earlier.Frames == checksum.Frames && earlier.Sum != checksum.Sum,
		checksum.Frames <= p.agreed && m.chain.contradicts(checksum):
		return ErrConflictingChecksum
	}
	return nil
}

func (m *Match) takeChecksum(p *peer, checksum wire.Checksum) {
	switch ahead := checksum.Frames - m.chain.frames; {
	case m.chain.contradicts(checksum):
		m.onDesync(p)
	case m.chain.covers(checksum):
		p.agreed = max(p.agreed, checksum.Frames)
	case ahead > 0 && ahead < len(p.pending):
		*p.pendingFor(checksum.Frames) = checksum
	}
}

// confirm passes each frame that has become final to the digest chain and to
// Config.OnConfirmed, and compares the checksums that peers had already sent for it.
func (m *Match) confirm() {
	for !m.ended() {
		frame, ok := m.engine.Confirm()
		if !ok {
			return
		}
		m.clock.progressAt = m.now
		m.chain.extend(frame.Digest)
		if m.cfg.OnConfirmed != nil {
			m.cfg.OnConfirmed(frame)
		}
		for _, p := range m.peers {
			if checksum := *p.pendingFor(m.chain.frames); checksum.Frames == m.chain.frames {
				m.takeChecksum(p, checksum)
			}
		}
		if m.chain.frames == m.end() {
			m.sendToAllNow()
		}
	}
}

// onDesync acts on a link whose two ends have different games.
func (m *Match) onDesync(p *peer) {
	m.keepDesyncStates(p.agreed)
	switch {
	case !m.isHost():
		m.endWith(Desync, m.cfg.Self)
	case m.isPlayer(p):
		m.endWith(Desync, p.id)
	default:
		m.drop(p, ErrDesync)
	}
}

// checkPeers drops the peers that have not kept up, makes the host's decisions, and
// ends a match whose last frame all have agreed on.
func (m *Match) checkPeers() {
	for _, p := range m.peers {
		switch {
		case m.isPlayer(p) && !m.spectating() && m.chain.frames-p.agreed > checksumWindow:
			m.drop(p, ErrWithheldDigests)
		case m.tooFarBehind(p):
			m.drop(p, ErrTooFarBehind)
		}
	}
	if m.isHost() {
		m.hostTick()
	}
	m.finishIfAgreed()
}

// tooFarBehind reports whether a peer lacks inputs that are no longer kept.
func (m *Match) tooFarBehind(p *peer) bool {
	for _, queue := range m.engine.UsedQueues() {
		if p.acked[queue] < m.engine.Queue(queue).Oldest() {
			return true
		}
	}
	return false
}

func (m *Match) drop(p *peer, why error) {
	m.emit(Event{Kind: Dropped, Frame: m.engine.Confirmed(), Peer: p.id, Err: why})
	if m.isHost() {
		m.Remove(p.id)
	} else {
		m.forgetPeer(p.id)
	}
}
