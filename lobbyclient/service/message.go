// Package service is the online service as a client sees it: its addresses and
// room codes, its messages, and a connection to it.
package service

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"twoup/lobbyclient/listing"
	"twoup/netplay/auth"
	"twoup/netplay/link"
)

// The paths of the service's API.
const (
	ConnectPath = "/v1/connect" // WebSocket
	RoomsPath   = "/v1/rooms"   // GET, with an optional ?search=
)

const (
	// MaxMessage is the largest message either way, in bytes.
	MaxMessage = 4096
	// MaxListed is the most rooms in one list.
	MaxListed = 500
)

// Message is one WebSocket message: a JSON object with exactly one of these.
// Fields that a later version adds are ignored.
type Message struct {
	// The service opens with Challenge, and answers Login with Welcome.
	Challenge *Challenge `json:"challenge,omitempty"`
	Login     *Login     `json:"login,omitempty"`
	Welcome   *Welcome   `json:"welcome,omitempty"`

	// A host sends Announce to open its room or update it, and gets Announced.
	Announce  *Announce `json:"announce,omitempty"`
	Announced *Code     `json:"announced,omitempty"`

	// A guest sends Find and gets Found. Its Offer is passed to that room's
	// host, and the host's Answer back.
	Find   *Code   `json:"find,omitempty"`
	Found  *Found  `json:"found,omitempty"`
	Offer  *Signal `json:"offer,omitempty"`
	Answer *Signal `json:"answer,omitempty"`

	// Refused takes the place of any answer from the service.
	Refused Refusal `json:"refused,omitempty"`
}

// Challenge is what a client must sign.
type Challenge struct {
	Nonce auth.Secret `json:"nonce"`
}

// Login proves a player's key, which is the only kind of account that a service has.
type Login struct {
	Key  auth.Key `json:"key"`
	Name string   `json:"name"`
	// Service is the host name that the client believes it is talking to.
	Service   string `json:"service"`
	Signature []byte `json:"signature"`
}

// Statement is what Signature signs.
func (l *Login) Statement(c Challenge) []byte {
	return slices.Concat([]byte("twoup service login\x00"), c.Nonce[:], l.Key[:], []byte(l.Service+"\x00"+l.Name))
}

// Welcome ends the login.
type Welcome struct{}

// Announce describes a host's room.
type Announce struct {
	Seed Seed `json:"seed"`
	// Token is random for each room. With it a host that has lost its connection
	// takes its code back before the service has noticed.
	Token   auth.Secret     `json:"token"`
	Public  bool            `json:"public"`
	Listing listing.Listing `json:"listing"`
}

// Found says that a room exists, and lends the guest a relay.
type Found struct {
	Relay link.Relay `json:"relay"`
}

// Signal carries a link's offer or answer.
type Signal struct {
	// Guest is the service's name for the guest, which the host's Answer repeats.
	Guest string `json:"guest,omitempty"`
	// Description is empty in the answer of a host that could not make one.
	Description []byte `json:"description"`
	// Relay is lent to the host with each offer.
	Relay link.Relay `json:"relay,omitzero"`
}

// Entry is one public room.
type Entry struct {
	Code Code `json:"code"`
	listing.Listing
	// PingMillis is the round trip between the service and the host.
	PingMillis uint16 `json:"ping_ms"`
}

// RoomList is the body at RoomsPath.
type RoomList struct {
	Rooms []Entry `json:"rooms"`
}

// Refusal is why the service did not do something. As an error it reads in this
// program's words, so a service cannot put text of its own on a player's screen.
type Refusal string

// The service's refusals.
const (
	NoSuchRoom  Refusal = "no_such_room"
	CodeTaken   Refusal = "code_taken"
	TooFast     Refusal = "too_fast"
	Banned      Refusal = "banned"
	BadLogin    Refusal = "bad_login"
	Unavailable Refusal = "unavailable"
)

func (r Refusal) Error() string {
	switch r {
	case NoSuchRoom:
		return "no room has that code: check it, and that the host's room is open on the same service"
	case CodeTaken:
		return "another room has this one's code"
	case TooFast:
		return "the service has had too many requests from your address: wait a minute and try again"
	case Banned:
		return "the service's operator has banned your key"
	case BadLogin:
		return "the service did not accept your login: use the address that its operator gave out, or ask the operator to add this one with --name"
	}
	return "the service is full or having trouble: try again later"
}

// ErrMalformed is the error of a message that breaks the protocol.
var ErrMalformed = errors.New("the other end does not speak the twoup service's protocol")

// Encode returns the message as JSON.
func (m *Message) Encode() []byte {
	data, _ := json.Marshal(m) // nothing in it can fail
	return data
}

// Decode reads a message. One of a kind that it does not know comes back empty.
func Decode(data []byte) (Message, error) {
	var m Message
	if len(data) > MaxMessage || json.Unmarshal(data, &m) != nil {
		return Message{}, ErrMalformed
	}
	for _, s := range []*Signal{m.Offer, m.Answer} {
		if s != nil && len(s.Description) > link.MaxDescription {
			return Message{}, ErrMalformed
		}
	}
	if m.Login != nil && (len(m.Login.Name) > auth.MaxName || strings.Contains(m.Login.Service, "\x00")) {
		return Message{}, ErrMalformed
	}
	if m.Announce != nil {
		var err error
		if m.Announce.Listing, err = m.Announce.Listing.Checked(); err != nil {
			return Message{}, ErrMalformed
		}
	}
	return m, nil
}
