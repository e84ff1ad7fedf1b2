package rtc

import (
	"bytes"
	"net/netip"
	"slices"
	"testing"

	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
)

func TestDescriptionKeepsTheRelayAmongManyAddresses(t *testing.T) {
	local := candidate{webrtc.ICECandidateTypeHost, netip.MustParseAddrPort("[fd00::1]:9")}
	relay := candidate{webrtc.ICECandidateTypeRelay, netip.MustParseAddrPort("[2001:db8::1]:9")}
	data := encodeDescription(peerParams{Ufrag: ufrag{1}}, append(slices.Repeat([]candidate{local}, 40), relay))
	got, candidates, err := decodeDescription(data)
	if err != nil || got.Ufrag != (ufrag{1}) || len(candidates) != maxCandidates || candidates[0] != relay || len(data) != link.MaxDescription {
		t.Errorf("%d bytes gave %v, %v, %v", len(data), got, candidates, err)
	}
}

func FuzzDescription(f *testing.F) {
	f.Add(encodeDescription(peerParams{}, []candidate{{webrtc.ICECandidateTypeSrflx, netip.MustParseAddrPort("203.0.113.9:9")}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, candidates, err := decodeDescription(data)
		if err != nil {
			return
		}
		if again := encodeDescription(got, candidates); len(again) != len(data) || !bytes.HasPrefix(data, again[:56]) {
			t.Errorf("% x came back as % x", data, again)
		}
		for _, c := range candidates {
			if c.describe(0).Candidate == "candidate:" {
				t.Errorf("pion cannot take %v", c)
			}
		}
	})
}
