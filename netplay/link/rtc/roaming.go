package rtc

import (
	"time"

	"github.com/pion/ice/v2"
	"github.com/pion/stun"
)

// roaming lets a host follow a guest whose router gives it a new port, which
// ICE alone would not. Only pion's agent goroutine uses it.
type roaming struct {
	current *ice.CandidatePair
}

// shouldSelect decides whether an authenticated check moves the link to the
// pair it came by. An eavesdropper could replay such a check from elsewhere, so
// the new address must have answered a check of ours, and the old one be quiet.
func (r *roaming) shouldSelect(check *stun.Message, _, _ ice.Candidate, pair *ice.CandidatePair) bool {
	var move bool
	if r.current == nil {
		move = check.Contains(stun.AttrUseCandidate)
	} else {
		move = r.isNewAddress(pair) && pair.ResponsesReceived() > 0 && time.Since(r.current.Remote.LastReceived()) > keepalive
	}
	if move {
		r.current = pair
	}
	return move
}

// isNewAddress tells a guest that has moved from a late check of a path that was
// not chosen. A host that followed one on to a relay would never come back.
func (r *roaming) isNewAddress(pair *ice.CandidatePair) bool {
	return pair != r.current && pair.Local.Equal(r.current.Local) && pair.Remote.Type() != ice.CandidateTypeRelay
}
