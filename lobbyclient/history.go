package lobbyclient

import (
	"slices"
	"strings"
	"time"

	"twoup/netplay/auth"
)

const maxPastRooms = 20

// PastRoom is a room that the player has been in.
type PastRoom struct {
	// Target is for Client.Route. It may be an invite, so it is not for showing.
	Target string `toml:"target"`
	// Via is for showing: the address, the code and service, or "invite".
	Via  string    `toml:"via"`
	Host string    `toml:"host"`
	Key  auth.Key  `toml:"key"`
	Game string    `toml:"game"`
	When time.Time `toml:"when"`
}

// PastRooms reads the latest rooms from disk, newest first.
func (c *Client) PastRooms() []PastRoom {
	b, _ := c.file.Load() // New has reported what is wrong with it
	return b.Past
}

// Forget removes a past room, and with it the key expected at its target.
func (c *Client) Forget(target string) error {
	return c.file.Update(func(b *lobbyFile) {
		b.Past = slices.DeleteFunc(b.Past, func(p PastRoom) bool { return p.Target == target })
	})
}

func (c *Client) remember(latest PastRoom) error {
	return c.file.Update(func(b *lobbyFile) {
		older := slices.DeleteFunc(b.Past, func(p PastRoom) bool {
			return p.Target == latest.Target || p.Key == latest.Key && p.Via == latest.Via
		})
		b.Past = slices.Insert(older[:min(len(older), maxPastRooms-1)], 0, latest)
	})
}

// HostRecognition is what the past rooms say about the host that a listing names.
type HostRecognition uint8

// The kinds of HostRecognition.
const (
	UnknownHost HostRecognition = iota
	KnownHost                   // the player has been in a room with this key
	KeyChanged                  // a past host had this name or target, and another key
)

func recognize(past []PastRoom, r *FoundRoom) HostRecognition {
	verdict := UnknownHost
	for _, p := range past {
		switch {
		case p.Key == r.Key:
			return KnownHost
		case p.Target == r.Target || strings.EqualFold(p.Host, r.Host):
			verdict = KeyChanged
		}
	}
	return verdict
}
