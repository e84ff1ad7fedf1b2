package rtc

import (
	"encoding/base64"
	"encoding/binary"

	"twoup/netplay/link"
)

// ticket is all that one end must know of the other to run ICE and DTLS.
type peerParams struct {
	Ufrag       ufrag
	Password    [18]byte
	Fingerprint link.Fingerprint
}

// ufrag is a random ICE user name, which also names an attempt to connect.
type ufrag [6]byte

func (u ufrag) String() string { return base64.StdEncoding.EncodeToString(u[:]) }

func (t *peerParams) password() string { return base64.StdEncoding.EncodeToString(t.Password[:]) }

// greetingMark starts a greeting. No STUN, DTLS or RTP packet starts with it (RFC 7983).
const signalMark = 0xF0

type signalKind uint8

const (
	signalOffer  signalKind = iota + 1 // guest: my ticket, and your cookie if I have one
	signalRetry                        // host: offer again with this cookie
	signalAnswer                       // host: my ticket
	signalBusy                         // host: too many are connecting
	signalPunch                        // host: nothing, but it opens my router to you
)

// cookie proves that a guest can receive at the address it sends from.
type cookie [16]byte

// greeting is a datagram of the exchange of tickets on a host's port. All kinds
// have one size, so a forged sender gets no more bytes back than were sent.
type signalPacket struct {
	Mark    uint8
	Kind    signalKind
	Attempt ufrag // the guest's, which a host's greeting echoes
	Cookie  cookie
	Params  peerParams
}

func (g signalPacket) encode() []byte {
	g.Mark = signalMark
	data, _ := binary.Append(nil, binary.BigEndian, g) // fails only for types of no fixed size
	return data
}

func decodeSignal(data []byte) (g signalPacket, ok bool) {
	n, err := binary.Decode(data, binary.BigEndian, &g)
	if err != nil || n != len(data) || g.Mark != signalMark || g.Kind < signalOffer || g.Kind > signalPunch {
		return signalPacket{}, false
	}
	return g, true
}
