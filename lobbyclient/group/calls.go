package group

import (
	"encoding/binary"
	"slices"

	"twoup/netplay/link"
)

const (
	// callsKind names the layout of callRecord. Another layout needs another name.
	callsKind = "twoup calls 1"
	// MaxCalls is how many guests can be calling at once.
	MaxCalls = 12
)

// Call asks a host to open its router to a guest. All the calls of a group share
// one record, which each guest rewrites with its own call added.
type Call struct {
	// Room is the only room that may act on the call, so a call that is replayed
	// on another day does nothing.
	Room RoomID
	// Caller is random for each guest, and Attempt counts that guest's calls.
	Caller  uint32
	Attempt uint16
	// Location loses its last addresses if they do not fit.
	Location link.Location
}

type callRecord struct {
	Room     RoomID
	Caller   uint32
	Attempt  uint16
	Location [34]byte // two IPv4 addresses and one IPv6
}

// Calls has at most one call of each guest, the latest arrival first.
type Calls []Call

// With returns the calls with those added that are new, or later attempts.
func (c Calls) With(others ...Call) Calls {
	for _, other := range slices.Backward(others) {
		if !c.Has(other) {
			older := slices.DeleteFunc(slices.Clone(c), func(old Call) bool { return old.Caller == other.Caller })
			c = slices.Insert(older[:min(len(older), MaxCalls-1)], 0, other)
		}
	}
	return c
}

// Has reports whether a call, or a later one of the same guest, is among the calls.
func (c Calls) Has(call Call) bool {
	return slices.ContainsFunc(c, func(other Call) bool { return other.Caller == call.Caller && other.Attempt >= call.Attempt })
}

// SealCalls seals the calls in a record of one size, however many they are.
func (k *Keys) SealCalls(calls Calls) []byte { return k.seal(callsKind, encodeCalls(calls)) }

// OpenCalls gives no calls for bytes that are not such a record.
func (k *Keys) OpenCalls(sealed []byte) Calls {
	plain, _ := k.open(callsKind, sealed)
	return decodeCalls(plain)
}

func encodeCalls(calls Calls) []byte {
	var records [MaxCalls]callRecord
	for i, call := range calls {
		r := &records[i]
		r.Room, r.Caller, r.Attempt = call.Room, call.Caller, call.Attempt
		for len(link.AppendLocation(nil, call.Location)) > len(r.Location) {
			call.Location.Addrs = call.Location.Addrs[:len(call.Location.Addrs)-1]
		}
		copy(r.Location[:], link.AppendLocation(nil, call.Location))
	}
	plain, _ := binary.Append(nil, binary.BigEndian, records) // fails only for a type of no fixed size
	return plain
}

func decodeCalls(plain []byte) (calls Calls) {
	var records [MaxCalls]callRecord
	if _, err := binary.Decode(plain, binary.BigEndian, &records); err != nil {
		return nil
	}
	for _, r := range records {
		if location, _, ok := link.CutLocation(r.Location[:]); ok && r.Room != (RoomID{}) {
			calls = append(calls, Call{r.Room, r.Caller, r.Attempt, location})
		}
	}
	return calls
}
