package rtc

import (
	"testing"
	"time"

	"github.com/pion/ice/v2"
	"github.com/pion/stun"
)

func TestHostFollowsANewAddressButNoLateCheck(t *testing.T) {
	at := func(address, kind string) ice.Candidate {
		c, err := ice.UnmarshalCandidate("1 1 udp 1 " + address + " typ " + kind)
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	host, guest := at("192.0.2.1 4000", "srflx"), at("192.0.2.2 4000", "srflx")
	for name, tc := range map[string]struct {
		local, remote ice.Candidate
		moves         bool
	}{
		"a new port":        {host, at("192.0.2.2 4001", "prflx"), true},
		"the host's relay":  {at("192.0.2.3 50000", "relay"), guest, false},
		"the guest's relay": {host, at("192.0.2.3 50001", "relay"), false},
	} {
		quiet := guestFollower{current: &ice.CandidatePair{Local: host, Remote: guest}}
		answered := &ice.CandidatePair{Local: tc.local, Remote: tc.remote}
		answered.UpdateRoundTripTime(time.Millisecond)
		if moved := quiet.shouldSelect(stun.MustBuild(stun.BindingRequest), tc.local, tc.remote, answered); moved != tc.moves {
			t.Errorf("a check by %s: moved is %v", name, moved)
		}
	}
}
