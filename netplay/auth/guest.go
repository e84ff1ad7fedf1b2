package auth

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"strings"

	"twoup/netplay/link"
)

// Guest describes a player who wants to enter a room.
type Guest struct {
	// Version is the netplay protocol's. The host must speak the same.
	Version uint16
	Key     ed25519.PrivateKey
	// Name is cut to MaxName bytes.
	Name string
	// Password is what the player typed, if anything.
	Password string
	// Pass, unless nil, gives the pass to prove on the link that was just made.
	Pass func() Pass
	// HostKey, unless zero, is the only host that the guest will talk to.
	HostKey Key
	// OnHold, unless nil, is called when the host starts to wait for its
	// player's approval, which may take any time.
	OnHold func()
}

// Join answers the host's challenge on conn, waits to be admitted and returns
// the host's proven key. If either side turns the other down, the error is a
// *Refusal. The caller closes conn.
func Join(ctx context.Context, conn link.Conn, g Guest) (host Key, err error) {
	c, err := g.receiveChallenge(ctx, conn)
	if err != nil {
		return Key{}, err
	}
	var pass Pass
	if g.Pass != nil {
		pass = g.Pass()
	}
	credential, secret, err := g.chooseCredential(c, pass)
	if err != nil {
		return Key{}, err
	}
	a := answer{
		answerHeader: answerHeader{Preamble: newPreamble(g.Version), Guest: KeyOf(g.Key), Credential: credential},
		name:         strings.ToValidUTF8(g.Name[:min(len(g.Name), MaxName)], ""),
	}
	rand.Read(a.Nonce[:])
	local, remote := conn.Fingerprints()
	t := newTranscript(remote, local, c, &a)
	a.proof = t.prove(guestPurpose, g.Key, secret)
	if err := conn.Send(ctx, a.encode()); err != nil {
		return Key{}, err
	}

	p, err := g.awaitVerdict(ctx, conn)
	if err != nil {
		return Key{}, err
	}
	if !t.signedBy(hostPurpose, c.Host, p) || !t.hasMAC(hostPurpose, secret, p) {
		return Key{}, ErrBadProof
	}
	if err := pass.swapRosters(ctx, conn, c.Host); err != nil {
		return Key{}, err
	}
	return c.Host, nil
}

func (g *Guest) receiveChallenge(ctx context.Context, conn link.Conn) (challenge, error) {
	msg, version, err := receiveFirst(ctx, conn)
	if err != nil {
		return challenge{}, err
	}
	if version != g.Version {
		_ = conn.Send(ctx, encode(newPreamble(g.Version))) // this lets the host say that the guest's version differs
		return challenge{}, versionRefusal("host", version, g.Version)
	}
	return decodeChallenge(msg)
}

// chooseCredential decides what to prove, and whether to talk to this host at all.
// Where a room is not open to invites, a guest with one asks like anybody else,
// provided that it knows the host's key and so needs no other proof of the host.
func (g *Guest) chooseCredential(c challenge, pass Pass) (credential, []byte, error) {
	switch {
	case g.HostKey != Key{} && g.HostKey != c.Host:
		return 0, nil, &Refusal{Reason: HostKeyChanged, Host: c.Host}
	case pass.Group != nil && !pass.Group.Allows(c.Host):
		return 0, nil, &Refusal{Reason: CodeWithdrawn, sentence: "this room's host has been removed from the group"}
	case pass.Group != nil, pass.Secret != Secret{} && (c.TakesInvites || g.HostKey == Key{}):
		return pass.credential(), pass.Secret[:], nil
	case c.HasPassword && g.Password == "" && pass.Secret != Secret{}:
		return 0, nil, &Refusal{Reason: InviteRevoked, sentence: "this room is not open to invites: ask the host to open it to them, or for its password"}
	case c.HasPassword && g.Password == "":
		return 0, nil, &Refusal{Reason: WrongPassword, sentence: "this room needs a password"}
	case c.HasPassword:
		return passwordCredential, stretch(g.Password, c.Host, c.Salt), nil
	case g.Password != "" && g.HostKey == Key{}:
		// A false host could otherwise avoid proving the password by not asking for one.
		return 0, nil, &Refusal{Reason: NoPassword}
	}
	return noCredential, nil, nil
}

func (g *Guest) awaitVerdict(ctx context.Context, conn link.Conn) (proof, error) {
	msg, err := receiveInTime(ctx, conn)
	if err == nil && len(msg) == 1 && msg[0] == verdictHold {
		if g.OnHold != nil {
			g.OnHold()
		}
		msg, err = conn.Receive(ctx)
	}
	if err != nil {
		return proof{}, err
	}
	return decodeVerdict(msg)
}

// decodeVerdict returns the host's proof, or its refusal as an error.
func decodeVerdict(msg []byte) (proof, error) {
	switch {
	case len(msg) == 1+proofSize && msg[0] == verdictAdmit:
		p, _, err := decode[proof](msg[1:])
		return p, err
	case len(msg) > 0 && msg[0] == verdictRefuse && Reason(msg[1:]).valid():
		return proof{}, &Refusal{Reason: Reason(msg[1:])}
	}
	return proof{}, ErrMalformed
}
