package auth

import (
	"errors"
	"fmt"
	"strings"
)

// Reason is why a guest did not get in, as scripts see it: up to 32 lower-case
// letters and underscores. Hosts may give reasons besides the ones named here.
type Reason string

// The reasons that this package gives itself.
const (
	VersionMismatch Reason = "version_mismatch"
	WrongPassword   Reason = "wrong_password"
	InviteRevoked   Reason = "invite_revoked"
	CodeWithdrawn   Reason = "code_withdrawn"
	NoPassword      Reason = "no_password"
	HostKeyChanged  Reason = "host_key_changed"
)

const maxReason = 32

func (r Reason) valid() bool {
	return r != "" && len(r) <= maxReason && strings.Trim(string(r), "abcdefghijklmnopqrstuvwxyz_") == ""
}

// Refusal is the error of an exchange that one side turned down.
type Refusal struct {
	Reason Reason
	// Host is the key that the host claimed, for a guest's HostKeyChanged.
	Host Key

	sentence string // replaces the reason's usual one
}

// Error explains the refusal in a sentence.
func (r *Refusal) Error() string {
	switch {
	case r.sentence != "":
		return r.sentence
	case r.Reason == WrongPassword:
		return "the password is wrong"
	case r.Reason == InviteRevoked:
		return "the host no longer accepts this invite: ask for a new one"
	case r.Reason == CodeWithdrawn:
		return "the group no longer uses this code: ask a member for the new one"
	case r.Reason == NoPassword:
		return "this room has no password, so it may not be the one you meant: join without a password if it is"
	case r.Reason == HostKeyChanged:
		return fmt.Sprintf("the host's key is now %v, not the one expected: it was reinstalled, or this is somebody else", r.Host)
	}
	return "the host refused to let you in (" + strings.ReplaceAll(string(r.Reason), "_", " ") + ")"
}

func versionRefusal(peer string, theirs, ours uint16) *Refusal {
	who := "you need"
	if theirs < ours {
		who = "the " + peer + " needs"
	}
	return &Refusal{Reason: VersionMismatch, sentence: fmt.Sprintf(
		"the %s speaks netplay protocol %d and this program speaks %d: %s a newer twoup", peer, theirs, ours, who)}
}

// The failures of a peer that is broken or lying.
var (
	ErrMalformed = errors.New("the peer does not speak twoup's protocol")
	ErrBadProof  = errors.New("the peer could not prove who it is, so somebody may be intercepting the connection")
)
