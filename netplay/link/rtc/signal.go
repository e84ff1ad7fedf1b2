package rtc

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/binary"

	"twoup/netplay/link"
)

// peerParams is all that one end must know of the other to run ICE and DTLS.
type peerParams struct {
	Ufrag       ufrag
	Password    [18]byte
	Fingerprint link.Fingerprint
}

// ufrag is a random ICE user name, which also names an attempt to connect.
type ufrag [6]byte

func newUfrag() (u ufrag) {
	rand.Read(u[:])
	return u
}

func (u ufrag) String() string { return base64.StdEncoding.EncodeToString(u[:]) }

func (p *peerParams) password() string { return base64.StdEncoding.EncodeToString(p.Password[:]) }

// signalMark starts a signalPacket. No STUN, DTLS or RTP packet starts with it (RFC 7983).
const signalMark = 0xF0

type signalKind uint8

const (
	signalOffer  signalKind = iota + 1 // the guest's parameters, with the host's cookie once it has one
	signalRetry                        // the host asks for the offer again, with this cookie
	signalAnswer                       // the host's parameters
	signalBusy                         // the host has too many guests connecting
	signalPunch                        // empty: sending it opens the sender's router to the addressee
)

// cookie proves that a guest can receive at the address it sends from.
type cookie [16]byte

// signalPacket is a datagram by which a Dialer and a Port exchange peerParams. All
// kinds have one size, so a forged sender gets no more bytes back than were sent.
type signalPacket struct {
	Mark    uint8
	Kind    signalKind
	Attempt ufrag // the guest's, which the host's packets repeat
	Cookie  cookie
	Params  peerParams
}

func (s signalPacket) encode() []byte {
	s.Mark = signalMark
	data, _ := binary.Append(nil, binary.BigEndian, s) // fails only for types of no fixed size
	return data
}

func decodeSignal(data []byte) (s signalPacket, ok bool) {
	n, err := binary.Decode(data, binary.BigEndian, &s)
	if err != nil || n != len(data) || s.Mark != signalMark || s.Kind < signalOffer || s.Kind > signalPunch {
		return signalPacket{}, false
	}
	return s, true
}
