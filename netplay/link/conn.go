// Package link says what a connection between two players is, and how its far
// end is addressed. Package rtc implements it, and package netsim simulates it.
//
// A link is encrypted but anonymous: package auth proves who is at its far end.
package link

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/netip"
)

const (
	// MaxPacket is the largest packet, chosen so that it fits a path with an MTU
	// of 1,200, even over IPv6 or through a relay.
	MaxPacket = 1100
	// MaxMessage is the largest reliable message.
	MaxMessage = 32 << 10
)

// The ways in which a Conn fails.
var (
	ErrClosed = errors.New("the connection was closed")
	ErrLost   = errors.New("the connection was lost")
	// ErrRefused says that the peer's computer answered, and no program listens there.
	ErrRefused = errors.New("no room is open at that address")
	ErrSize    = errors.New("the packet or message is empty or too large")
)

// ErrUnreachable is the failure to dial a host that never answers.
var ErrUnreachable = errors.New("no answer")

// Conn is an encrypted connection to one peer. It is safe for concurrent use,
// with at most one goroutine in ReadPacket and one in Receive.
type Conn interface {
	// SendPacket sends p, which may be lost, repeated or reordered. It neither
	// blocks nor keeps p.
	SendPacket(p []byte) error
	// ReadPacket waits for a packet and copies it to buf, which should hold
	// MaxPacket bytes. Packets that are not read soon are dropped.
	ReadPacket(buf []byte) (int, error)

	// Send queues a copy of msg for reliable, ordered delivery. It waits while
	// the peer is too far behind.
	Send(ctx context.Context, msg []byte) error
	// Receive waits for the next message. Messages that arrived before the
	// connection ended are still returned.
	Receive(ctx context.Context) ([]byte, error)

	// Fingerprints identifies the two ends of the encryption.
	Fingerprints() (local, remote Fingerprint)
	// Path describes the route in use.
	Path() Path

	// Done is closed once the connection has ended, for whatever reason.
	Done() <-chan struct{}
	// Close ends the connection, after waiting up to two seconds for the peer
	// to get the messages already sent.
	Close() error
}

// Listener yields the connections that guests make to a host.
type Listener interface {
	// Accept waits for a guest. It returns ErrClosed after Close.
	Accept(ctx context.Context) (Conn, error)
	// Close stops listening, and may end the accepted connections.
	Close() error
}

// AcceptFrom implements Listener.Accept for guests that arrive on a channel.
func AcceptFrom(ctx context.Context, guests <-chan Conn, closed <-chan struct{}) (Conn, error) {
	select {
	case conn := <-guests:
		return conn, nil
	case <-closed:
		return nil, ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Drain implements Conn.Receive for a connection whose messages arrive on a
// channel, and whose life is cancelled with the reason that it ended.
func Drain(ctx, life context.Context, messages <-chan []byte) ([]byte, error) {
	select {
	case msg := <-messages:
		return msg, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-life.Done():
		if len(messages) > 0 {
			return <-messages, nil
		}
		return nil, context.Cause(life)
	}
}

// Fingerprint is the SHA-256 of a DTLS certificate.
type Fingerprint [sha256.Size]byte

// PathKind says how packets reach the peer, in a word fit for display.
type PathKind string

// The kinds of path.
const (
	PathLocal   PathKind = "local"   // the same computer, LAN or VPN
	PathDirect  PathKind = "direct"  // across the internet, with nobody between
	PathRelayed PathKind = "relayed" // through a TURN relay
)

// Path is the route to a peer.
type Path struct {
	Kind PathKind
	// Remote is where packets are sent: the peer's router, or its relay.
	Remote netip.AddrPort
}
