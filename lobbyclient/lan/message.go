// Package lan finds rooms on the local networks.
//
// A browser broadcasts a short query on every interface, and each room answers
// with its listing. A room takes the first free port of a small range, which
// lets several share a computer on any system, and works on loopback too.
package lan

import (
	"bytes"
	"encoding/binary"
	"encoding/json"

	"twoup/lobbyclient/listing"
)

// The UDP ports on which rooms receive queries.
const (
	FirstPort = 27427
	PortCount = 8
)

// MaxSealed is the most sealed records that one room has.
const MaxSealed = 4

// A query is its prefix and a stamp. An answer is its prefix, that stamp and JSON.
const (
	queryPrefix  = "twoup?"
	answerPrefix = "twoup!"
)

// stamp is the time of a query, masked. The answer repeats it, which gives the browser the ping.
type stamp uint64

const stampSize = 8

type answer struct {
	// ID is random for each room, so that a room which answers on two networks is listed once.
	ID      uint32          `json:"id"`
	Port    uint16          `json:"port"`
	Listing listing.Listing `json:"listing"`
	// Sealed is a group's record of the room, and Part its place among several.
	Sealed []byte `json:"sealed,omitempty"`
	Part   int    `json:"part,omitempty"`
}

func appendStamp(prefix string, s stamp) []byte {
	return binary.BigEndian.AppendUint64([]byte(prefix), uint64(s))
}

func cutStamp(prefix string, data []byte) (s stamp, rest []byte, ok bool) {
	if data, ok = bytes.CutPrefix(data, []byte(prefix)); !ok || len(data) < stampSize {
		return 0, nil, false
	}
	return stamp(binary.BigEndian.Uint64(data)), data[stampSize:], true
}

func (a answer) encode(s stamp) []byte {
	body, _ := json.Marshal(a) // nothing in it can fail
	return append(appendStamp(answerPrefix, s), body...)
}

func decodeAnswer(data []byte) (a answer, s stamp, ok bool) {
	s, body, ok := cutStamp(answerPrefix, data)
	if !ok || json.Unmarshal(body, &a) != nil || a.Port == 0 || a.Part < 0 || a.Part >= MaxSealed {
		return answer{}, 0, false
	}
	var err error
	a.Listing, err = a.Listing.Checked()
	return a, s, err == nil
}
