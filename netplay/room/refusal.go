package room

import (
	"cmp"
	"fmt"

	"twoup/netplay/auth"
)

// The reasons for which a room turns a guest away, besides those of auth.
const (
	ROMMismatch auth.Reason = "rom_mismatch"
	ROMMissing  auth.Reason = "rom_missing"
	Full        auth.Reason = "room_full"
	SeatTaken   auth.Reason = "seat_taken"
	Denied      auth.Reason = "denied"
	Banned      auth.Reason = "banned"
	Busy        auth.Reason = "host_busy"
)

// Refusal is why a guest cannot enter or play: a word for scripts, and a
// sentence for the guest.
type Refusal struct {
	Reason   auth.Reason
	Sentence string
	// Detail has the hashes and numbers behind the sentence, for those who ask.
	Detail string
}

func (r *Refusal) Error() string { return r.Sentence }

func refuse(reason auth.Reason, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Sentence: fmt.Sprintf(format, args...)}
}

var sentences = map[auth.Reason]string{
	Full:      "the room is full: try again later, or ask to watch",
	SeatTaken: "that seat is taken, or the room does not have it: ask for another, or for none in particular",
	Denied:    "the host did not let you in",
	Banned:    "the host has banned you from this room",
	Busy:      "too many people are waiting to enter this room: try again later",
}

// Refuse is the refusal for a reason that needs no details.
func Refuse(reason auth.Reason) *Refusal { return RefusalOf(&auth.Refusal{Reason: reason}) }

// RefusalOf explains a refusal in the handshake. The words are always the guest's
// own, never the host's.
func RefusalOf(refusal *auth.Refusal) *Refusal {
	return &Refusal{Reason: refusal.Reason, Sentence: cmp.Or(sentences[refusal.Reason], refusal.Error())}
}
