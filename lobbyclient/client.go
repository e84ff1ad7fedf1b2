// Package lobbyclient is how players find each other: by a group's code, on the
// local network, by address, through an online service, or by invite.
//
// A host's room has a Listener, which gathers every way in. A guest turns whatever it
// was sent into a Route, and joins by that. Slow work happens in the background,
// and shows in values that a screen can poll every frame.
package lobbyclient

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"

	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link/rtc"
	"twoup/netplay/room"
	"twoup/saves"
)

// Client is one player's side of the lobby. A room, route or browser copies the
// Client when it is made, so later changes to the fields do not affect it.
type Client struct {
	// Name is what others see the player as, unless a room's options give another.
	Name string
	Preferences
	// Transport makes the links. Tests shorten its timeouts.
	Transport rtc.Transport

	store       *saves.Store
	key         ed25519.PrivateKey
	file        saves.Document[lobbyFile]
	revocations int
	timing      timing
	// isolated is set by tests that have a DHT or a service of their own on this
	// computer. It lets them use that DHT, and keeps the LAN from answering first.
	isolated bool
}

// New loads the player's key and preferences. The Client is always usable: an
// error is news of a file that could not be read.
func New(store *saves.Store, name string) (*Client, error) {
	c := &Client{Name: name, store: store, timing: realTiming, file: saves.NewDocument(store, "lobby.toml", func() lobbyFile { return lobbyFile{} })}
	var keyErr error
	c.key, keyErr = store.Identity()
	b, fileErr := c.file.Load()
	c.Preferences, c.revocations = b.Preferences, b.Revocations
	serverErr := c.Server.UnmarshalText([]byte(b.Server)) // the TOML library does not call UnmarshalText on a string type
	_, groupsErr := c.Groups().All()
	return c, errors.Join(keyErr, fileErr, serverErr, groupsErr)
}

// Key is the public key by which others know the player.
func (c *Client) Key() auth.Key { return auth.KeyOf(c.key) }

// ChangePreferences changes the client's preferences, and makes the same change on
// disk. What the flags of this run have overridden is not stored.
func (c *Client) ChangePreferences(change func(*Preferences)) error {
	change(&c.Preferences)
	return c.file.Update(func(b *lobbyFile) { change(&b.Preferences) })
}

// RevokeInvites makes every invite and room code given out so far useless, for
// the rooms that are opened from now on.
func (c *Client) RevokeInvites() error {
	return c.file.Update(func(b *lobbyFile) {
		b.Revocations++
		c.revocations = b.Revocations
	})
}

// secret derives a secret that stays the same until invites are revoked.
func (c *Client) secret(purpose string, index int) auth.Secret {
	mac := hmac.New(sha256.New, c.key.Seed())
	fmt.Fprintf(mac, "twoup %s %d %d", purpose, c.revocations, index)
	return auth.Secret(mac.Sum(nil))
}

func (c *Client) inviteSecret() auth.Secret { return c.secret("invite", 0) }

func (c *Client) account() service.Account {
	return service.Account{Key: c.key, Name: room.PlainName(c.Name)}
}

// reach says which addresses a link through a service may use.
func (c *Client) reach(server service.Server) rtc.Reach {
	switch {
	case c.RelayOnly:
		return rtc.RelayOnly
	case server.IsLoopback():
		return rtc.AlsoLoopback
	}
	return rtc.Anywhere
}
