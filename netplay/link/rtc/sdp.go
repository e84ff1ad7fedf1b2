package rtc

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/pion/webrtc/v3"
)

// The one RTP stream in each direction.
const (
	payloadType = 96
	streamSSRC  = 0x32555021
	clockRate   = 48000
)

// sdpTemplate is the description that every peer would send. Only peerParams
// travel, so no SDP is ever parsed from the network.
const sdpTemplate = `v=0
o=- 0 0 IN IP4 0.0.0.0
s=-
t=0 0
a=group:BUNDLE 0 1
a=fingerprint:sha-256 %[1]s
a=ice-ufrag:%[2]s
a=ice-pwd:%[3]s
m=audio 9 UDP/TLS/RTP/SAVPF %[5]d
c=IN IP4 0.0.0.0
a=mid:0
a=setup:%[4]s
a=rtcp-mux
a=rtpmap:%[5]d twoup/%[6]d
a=ssrc:%[7]d msid:twoup packets
a=sendrecv
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=mid:1
a=setup:%[4]s
a=sctp-port:5000
`

// describe expands the parameters of a peer that offers or answers.
func (p *peerParams) describe(kind webrtc.SDPType) webrtc.SessionDescription {
	setup := "actpass"
	if kind == webrtc.SDPTypeAnswer {
		setup = "active"
	}
	fingerprint := strings.ReplaceAll(fmt.Sprintf("% X", p.Fingerprint[:]), " ", ":")
	sdp := fmt.Sprintf(sdpTemplate, fingerprint, p.Ufrag, p.password(), setup, payloadType, clockRate, streamSSRC)
	return webrtc.SessionDescription{Type: kind, SDP: strings.ReplaceAll(sdp, "\n", "\r\n")}
}

// candidate is an address at which a peer might be reached.
type candidate struct {
	kind webrtc.ICECandidateType
	addr netip.AddrPort
}

// describe writes the candidate for pion, which abandons an address after eight
// checks and ignores exact repeats. A new related port makes each round look new.
func (c candidate) describe(round uint16) webrtc.ICECandidateInit {
	described := webrtc.ICECandidate{
		Foundation: "1",
		Component:  1,
		Protocol:   webrtc.ICEProtocolUDP,
		Typ:        c.kind,
		Address:    c.addr.Addr().WithZone("").String(),
		Port:       c.addr.Port(),
	}
	if c.kind != webrtc.ICECandidateTypeHost {
		described.RelatedAddress, described.RelatedPort = "0.0.0.0", round+1
	}
	return described.ToJSON()
}
