// Package rtc implements package link with WebRTC. Packets travel as RTP
// payloads, which nothing holds back after a loss, and messages on one reliable
// data channel.
//
// A guest that knows the host's address dials the host's Port. Players who meet
// through a service exchange an Offer and an Answer instead, and may use a relay.
package rtc

import (
	"cmp"
	"net/netip"
	"time"
)

// Transport makes links. The zero Transport has the timeouts that players get,
// and tests shorten them.
type Transport struct {
	// AnswerTimeout is how long Dial waits for the host's first reply: 8 s.
	AnswerTimeout time.Duration
	// HandshakeTimeout is how long the first handshake with a Port may take before
	// it is started again: 4 s. The second gets twice that, and the third three times.
	HandshakeTimeout time.Duration
	// STUNTimeout is how long a STUN server has to answer: 1.5 s.
	STUNTimeout time.Duration
	// GatherTimeout is how long Offer and Answer wait for a relay's address: 5 s.
	GatherTimeout time.Duration
	// SearchTimeout is how long Offer and Answer look for a path and shake hands on it: 12 s.
	SearchTimeout time.Duration
	// PunchTimeout is how long a host tries to open a path to one guest: 20 s.
	PunchTimeout time.Duration

	// udp, unless nil, replaces the system's UDP sockets with simulated ones.
	udp interface {
		listen(addr netip.AddrPort) (socket, error)
	}
}

func (t Transport) withDefaults() Transport {
	return Transport{
		AnswerTimeout:    cmp.Or(t.AnswerTimeout, 8*time.Second),
		HandshakeTimeout: cmp.Or(t.HandshakeTimeout, 4*time.Second),
		STUNTimeout:      cmp.Or(t.STUNTimeout, 1500*time.Millisecond),
		GatherTimeout:    cmp.Or(t.GatherTimeout, 5*time.Second),
		SearchTimeout:    cmp.Or(t.SearchTimeout, 12*time.Second),
		PunchTimeout:     cmp.Or(t.PunchTimeout, 20*time.Second),
		udp:              t.udp,
	}
}
