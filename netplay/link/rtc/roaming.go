package rtc

import (
	"time"

	"github.com/pion/ice/v2"
	"github.com/pion/stun"
	"github.com/pion/webrtc/v3"
)

// ICE alone keeps sending to the address that it chose, even after the peer's
// checks have begun to come from another. The types here are pion's handlers of
// authenticated checks: returning true moves the link to the pair that a check came
// by. An eavesdropper could replay such a check from anywhere. Only the goroutine of
// pion's agent calls the handlers.

// guestFollower lets a host follow a guest whose address changes.
type guestFollower struct {
	current *ice.CandidatePair
}

// shouldSelect requires the new address to have answered a check of the host's,
// and the old address to be quiet.
func (f *guestFollower) shouldSelect(check *stun.Message, _, _ ice.Candidate, pair *ice.CandidatePair) bool {
	var move bool
	if f.current == nil {
		move = check.Contains(stun.AttrUseCandidate)
	} else {
		move = isNewAddress(f.current, pair) && pair.ResponsesReceived() > 0 && isQuiet(f.current, keepalive)
	}
	if move {
		f.current = pair
	}
	return move
}

// hostFollower lets a guest follow a host whose address changes. Without it the
// guest would go on hearing the host, and so never notice that it is not heard.
type hostFollower struct {
	// selected returns the pair that ICE chose, or nil until it has chosen.
	selected func() *webrtc.ICECandidatePair
	// checked holds the pairs that checks have come by, until current is known.
	checked map[pairAddresses]*ice.CandidatePair
	current *ice.CandidatePair
}

type pairAddresses struct {
	local, remote         string
	localPort, remotePort int
}

// shouldSelect cannot wait for the new address to answer, since a guest's agent
// checks only the pair that is selected. It moves when the old address is quiet,
// and moves back at once if the old address speaks before the new one has answered.
func (f *hostFollower) shouldSelect(_ *stun.Message, local, remote ice.Candidate, pair *ice.CandidatePair) bool {
	if f.current == nil {
		f.checked[pairAddresses{local.Address(), remote.Address(), local.Port(), remote.Port()}] = pair
		if s := f.selected(); s != nil {
			f.current = f.checked[pairAddresses{s.Local.Address, s.Remote.Address, int(s.Local.Port), int(s.Remote.Port)}]
		}
	}
	if f.current == nil || !isNewAddress(f.current, pair) {
		return false
	}
	move := isQuiet(f.current, 2*keepalive) || f.current.ResponsesReceived() == 0 && pair.ResponsesReceived() > 0
	if move {
		f.current = pair
	}
	return move
}

// isNewAddress tells a peer that has moved from a late check of a path that was
// not chosen. A link that followed such a check on to a relay would never come back.
func isNewAddress(current, pair *ice.CandidatePair) bool {
	return pair != current && pair.Local.Equal(current.Local) && pair.Remote.Type() != ice.CandidateTypeRelay
}

func isQuiet(pair *ice.CandidatePair, d time.Duration) bool {
	return time.Since(pair.Remote.LastReceived()) > d
}
