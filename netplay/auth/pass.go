package auth

import (
	"context"

	"twoup/netplay/link"
)

// Pass is a secret that takes the place of a password and of the host's
// approval: an invite's, or the one that follows from a group's code. The zero
// Pass is none.
type Pass struct {
	Secret Secret
	// Group is nil for an invite.
	Group Group
}

// Group is a player's knowledge of the group that a Pass belongs to. Two members
// who have proved the Pass to each other swap what they know, which is how a
// new code spreads. It must be safe for concurrent use.
type Group interface {
	// Allows reports whether a peer who knows the Pass is still a member.
	Allows(peer Key) bool
	// Roster is what to tell a member. It is not empty.
	Roster() []byte
	// Merge takes in the roster that a member sent, which is untrusted.
	Merge(peer Key, roster []byte) error
}

func (p Pass) credential() credential {
	switch {
	case p.Group != nil:
		return groupCredential
	case p.Secret != Secret{}:
		return inviteCredential
	}
	return noCredential
}

// swapRosters is the last step of the handshake at both ends. It does nothing
// for an invite.
func (p Pass) swapRosters(ctx context.Context, conn link.Conn, peer Key) error {
	if p.Group == nil {
		return nil
	}
	if err := conn.Send(ctx, p.Group.Roster()); err != nil {
		return err
	}
	roster, err := receiveInTime(ctx, conn)
	if err != nil {
		return err
	}
	return p.Group.Merge(peer, roster)
}
