package group

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"strings"
	"time"

	"twoup/emu/plaintext"
	"twoup/netplay/auth"
	"twoup/netplay/link"
)

const (
	// roomKind names the layout of roomRecord. Another layout needs another name.
	roomKind = "twoup room 1"

	// MaxNames is how many of the people in a room its record names.
	MaxNames = 6
	// maxAge is how old a record may be, by the reader's clock. It allows for
	// clocks that are some minutes wrong, and bounds what a replay can do.
	maxAge = 10 * time.Minute

	roomLocationSize = 160
)

// RoomID is random for each room that is opened. The zero RoomID is no room's.
type RoomID [8]byte

// NewRoomID returns a random RoomID.
func NewRoomID() (id RoomID) {
	rand.Read(id[:])
	return id
}

// Room is what a host tells the other members about its room.
type Room struct {
	ID   RoomID
	Host auth.Key
	// Opened and Written are by the host's clock.
	Opened, Written time.Time
	Closed, Playing bool
	// Supersedes is another room of the group that the host has seen, and that
	// should close in favour of this one.
	Supersedes RoomID
	// Withdrawn is set under a code that the group has replaced. Such a record has no
	// Game or Names, and no Location once every member has the new code.
	Withdrawn bool

	Game string
	// Names are of the first people in the room, the host first, and People counts them all.
	Names  []string
	People int
	// Location is needed only in the DHT.
	Location link.Location
}

// roomRecord has one size whatever it holds, so that a sealed record's size says nothing.
type roomRecord struct {
	ID, Supersedes             RoomID
	Host                       auth.Key
	Opened, Written            int64 // Unix milliseconds
	Closed, Playing, Withdrawn bool
	People                     uint8
	Game                       [60]byte
	Names                      [MaxNames][32]byte
}

// SealRoom seals a room without its Location, for the LAN or a service. The
// result fits in a service's offer.
func (k *Keys) SealRoom(r Room) []byte { return k.seal(roomKind, encodeRoom(r)) }

// SealRoomWithLocation seals a room for the DHT.
func (k *Keys) SealRoomWithLocation(r Room) []byte {
	var location [roomLocationSize]byte
	copy(location[:], link.AppendLocation(nil, r.Location))
	return k.seal(roomKind, append(encodeRoom(r), location[:]...))
}

// OpenRoom reads either kind of sealed room. It fails for any other bytes.
func (k *Keys) OpenRoom(sealed []byte) (Room, bool) {
	plain, ok := k.open(roomKind, sealed)
	if !ok {
		return Room{}, false
	}
	return decodeRoom(plain)
}

func encodeRoom(r Room) []byte {
	record := roomRecord{
		ID: r.ID, Supersedes: r.Supersedes, Host: r.Host, Opened: r.Opened.UnixMilli(), Written: r.Written.UnixMilli(),
		Closed: r.Closed, Playing: r.Playing, Withdrawn: r.Withdrawn, People: uint8(r.People),
	}
	copy(record.Game[:], r.Game)
	for i, name := range r.Names[:min(len(r.Names), MaxNames)] {
		copy(record.Names[i][:], name)
	}
	plain, _ := binary.Append(nil, binary.BigEndian, record) // fails only for a type of no fixed size
	return plain
}

func decodeRoom(plain []byte) (Room, bool) {
	var record roomRecord
	n, err := binary.Decode(plain, binary.BigEndian, &record)
	if err != nil {
		return Room{}, false
	}
	r := Room{
		ID: record.ID, Supersedes: record.Supersedes, Host: record.Host, Opened: time.UnixMilli(record.Opened), Written: time.UnixMilli(record.Written),
		Closed: record.Closed, Playing: record.Playing, Withdrawn: record.Withdrawn, People: int(record.People), Game: paddedText(record.Game[:]),
	}
	for _, padded := range record.Names {
		if name := paddedText(padded[:]); name != "" {
			r.Names = append(r.Names, name)
		}
	}
	ok := true
	if len(plain) > n {
		r.Location, _, ok = link.CutLocation(plain[n:])
	}
	return r, ok
}

// paddedText reads a text that was cut, perhaps inside a letter, or padded with zeros.
func paddedText(padded []byte) string {
	return plaintext.Line(strings.ToValidUTF8(string(bytes.TrimRight(padded, "\x00")), ""), len(padded))
}

// IsStale reports whether the record is too old to act on.
func (r *Room) IsStale(now time.Time) bool { return now.Sub(r.Written) > maxAge }

// Outranks reports whether r should stay when it and other are both open. A room
// with a match running does, and otherwise the older one.
func (r *Room) Outranks(other *Room) bool {
	if r.Playing != other.Playing {
		return r.Playing
	}
	return r.isOlderThan(other)
}

// MustYieldTo reports whether r should close now. It waits until other names r in
// Supersedes, which shows that other's host is alive: a record alone may have been
// left by a host that crashed. A match is never cut short for this.
func (r *Room) MustYieldTo(other *Room) bool {
	// Each may have outranked the other at some moment. Only one of them may close.
	mutual := r.Supersedes == other.ID
	return other.Supersedes == r.ID && !other.Closed && !r.Playing && (!mutual || other.isOlderThan(r))
}

func (r *Room) isOlderThan(other *Room) bool {
	if a, b := r.Opened.UnixMilli(), other.Opened.UnixMilli(); a != b {
		return a < b
	}
	return bytes.Compare(r.ID[:], other.ID[:]) < 0
}
