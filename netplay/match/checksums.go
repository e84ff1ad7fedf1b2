package match

import (
	"bytes"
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

// verifier confirms frames, and makes sure that every peer keeps up and has the same game.
type verifier struct {
	*shared
	clock  *clock
	ending *ending
	// host is nil on a guest.
	host *Host
	// dump holds the states around the latest desync.
	dump wire.StateDump
}

func (v *verifier) check(p *peer, checksum wire.Checksum) error {
	earlier := p.pendingFor(checksum.Frames)
	switch {
	case v.isHost() && checksum.Frames > v.hostInputHead():
		return ErrFutureChecksum
	case earlier.Frames == checksum.Frames && earlier.Sum != checksum.Sum,
		checksum.Frames <= p.agreed && v.chain.contradicts(checksum):
		return ErrConflictingChecksum
	}
	return nil
}

func (v *verifier) take(p *peer, checksum wire.Checksum) {
	switch ahead := checksum.Frames - v.chain.frames; {
	case v.chain.contradicts(checksum):
		v.onDesync(p)
	case v.chain.covers(checksum):
		p.agreed = max(p.agreed, checksum.Frames)
	case ahead > 0 && ahead < len(p.pending):
		*p.pendingFor(checksum.Frames) = checksum
	}
}

// confirm passes each frame that has become final to the digest chain and to
// Config.OnConfirmed, and compares the checksums that peers had already sent for it.
func (v *verifier) confirm() {
	for !v.ended() {
		frame, ok := v.engine.Confirm()
		if !ok {
			return
		}
		v.clock.progressAt = v.now
		v.chain.extend(frame.Digest)
		if v.cfg.OnConfirmed != nil {
			v.cfg.OnConfirmed(frame)
		}
		for _, p := range v.peers {
			if checksum := *p.pendingFor(v.chain.frames); checksum.Frames == v.chain.frames {
				v.take(p, checksum)
			}
		}
		if v.chain.frames == v.end() {
			v.sendToAllNow()
		}
	}
}

// onDesync acts on a link whose two ends have different games.
func (v *verifier) onDesync(p *peer) {
	v.keepDesyncStates(p.agreed)
	switch {
	case !v.isHost():
		v.ending.endWith(Desync, v.cfg.Self)
	case v.isPlayer(p):
		v.ending.endWith(Desync, p.id)
	default:
		v.drop(p, ErrDesync)
	}
}

// checkPeers drops the peers that have not kept up, makes the host's decisions, and
// ends a match whose last frame all have agreed on.
func (v *verifier) checkPeers() {
	for _, p := range v.peers {
		switch {
		case v.isPlayer(p) && !v.spectating() && v.chain.frames-p.agreed > checksumWindow:
			v.drop(p, ErrWithheldDigests)
		case v.tooFarBehind(p):
			v.drop(p, ErrTooFarBehind)
		}
	}
	if v.isHost() {
		v.host.tick()
	}
	v.ending.finishIfAgreed()
}

// tooFarBehind reports whether a peer lacks inputs that are no longer kept.
func (v *verifier) tooFarBehind(p *peer) bool {
	for _, queue := range v.engine.UsedQueues() {
		if p.acked[queue] < v.engine.Queue(queue).Oldest() {
			return true
		}
	}
	return false
}

func (v *verifier) drop(p *peer, why error) {
	v.emit(Event{Kind: Dropped, Frame: v.engine.Confirmed(), Peer: p.id, Err: why})
	if v.isHost() {
		v.host.Remove(p.id)
	} else {
		v.forgetPeer(p.id)
	}
}

// keepDesyncStates copies the confirmed states from a frame on, or from the oldest kept.
func (v *verifier) keepDesyncStates(from int) {
	from = max(from, v.engine.Oldest())
	v.dump = wire.StateDump{From: from}
	for frame := from; frame <= v.engine.Confirmed(); frame++ {
		v.dump.States = append(v.dump.States, bytes.Clone(v.engine.Snapshot(frame)))
	}
}
