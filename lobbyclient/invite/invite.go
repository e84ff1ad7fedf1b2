// Package invite is the two texts that friends send each other: the host's
// invite and, where the host cannot be reached, a guest's reply.
package invite

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"net/netip"
	"slices"
	"strings"

	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	invitePrefix = "twoup-invite-"
	replyPrefix  = "twoup-reply-"

	proofSize = 8
)

// Why a text cannot be read.
var (
	ErrAbsent  = errors.New("the text is not there")
	ErrDamaged = errors.New("the text is cut short or mistyped: copy all of it again")
	ErrNewer   = errors.New("the text was made by a newer twoup")
	ErrOlder   = errors.New("the text was made by an older twoup, which its sender must update")
)

// Invite lets its holder into a host's rooms.
type Invite struct {
	Host   auth.Key
	Secret auth.Secret
	// Addresses and Symmetric are the host's Location.
	Addresses []netip.AddrPort
	Symmetric bool
	// Online is the room on a service, if it has a Server.
	Online service.Place
}

// Location is where the host was when it made the invite.
func (i Invite) Location() link.Location {
	return link.Location{Addrs: i.Addresses, Symmetric: i.Symmetric}
}

func (i Invite) String() string {
	body := link.AppendLocation(slices.Concat(i.Host[:], i.Secret[:]), i.Location())
	if i.Online.Server != "" {
		body = append(append(body, i.Online.Code[:]...), i.Online.Server...)
	}
	if i.Symmetric {
		return wrap(invitePrefix, latestVersion, body)
	}
	return wrap(invitePrefix, firstVersion, body) // the same text as the one that past rooms have stored
}

// Parse finds an invite in a text.
func Parse(text string) (Invite, error) {
	body, err := unwrap(invitePrefix, text)
	if err != nil {
		return Invite{}, err
	}
	var i Invite
	body = body[copy(i.Host[:], body):]
	body = body[copy(i.Secret[:], body):]
	at, body, ok := link.CutLocation(body)
	if !ok {
		return Invite{}, ErrDamaged
	}
	i.Addresses, i.Symmetric = at.Addrs, at.Symmetric
	if len(body) > 0 {
		i.Online.Server, err = service.ParseServer(string(body[copy(i.Online.Code[:], body):]))
	}
	if err != nil || i.Host == (auth.Key{}) || i.Secret == (auth.Secret{}) {
		return Invite{}, ErrDamaged
	}
	return i, nil
}

// Reply tells a host where a guest is calling from. It admits nobody, but it has
// the host send to that place, so it proves that its sender holds the invite.
type Reply struct {
	To   HostTag
	From link.Location
	// dialled is from the public address in the invite that the guest has, or zero.
	dialled addressTag
	proof   [proofSize]byte
}

// addressTag is enough of a host's public address to notice that it has changed.
type addressTag [2]byte

func addressTagOf(host link.Location) (tag addressTag) {
	if len(host.Addrs) > 0 && sockets.IsPublic(host.Addrs[0].Addr()) {
		binary.BigEndian.PutUint16(tag[:], uint16(crc32.ChecksumIEEE(host.Addrs[0].Addr().AsSlice()))|1)
	}
	return tag
}

// IsOutdated reports whether the guest is calling a public address that the host no longer has.
func (r Reply) IsOutdated(host link.Location) bool {
	now := addressTagOf(host)
	return r.dialled != addressTag{} && now != addressTag{} && r.dialled != now
}

// HostTag is enough of a key to notice a reply that was meant for another host.
type HostTag [3]byte

// TagOf returns a host's tag.
func TagOf(host auth.Key) HostTag { return HostTag(host[:]) }

// Reply returns the reply of a guest at a location.
func (i Invite) Reply(from link.Location) Reply {
	return Reply{TagOf(i.Host), from, addressTagOf(i.Location()), prove(i.Secret, from)}
}

// Proves reports whether the reply was made from an invite with that secret.
func (r Reply) Proves(secret auth.Secret) bool {
	want := prove(secret, r.From)
	return hmac.Equal(r.proof[:], want[:])
}

func prove(secret auth.Secret, from link.Location) [proofSize]byte {
	mac := hmac.New(sha256.New, secret[:])
	mac.Write(link.AppendLocation([]byte("twoup reply"), from))
	return [proofSize]byte(mac.Sum(nil))
}

func (r Reply) String() string {
	return wrap(replyPrefix, latestVersion, slices.Concat(link.AppendLocation(r.To[:], r.From), r.dialled[:], r.proof[:]))
}

// SplitReplies cuts a text before each reply in it, for ParseReply.
func SplitReplies(text string) (replies []string) {
	for _, rest := range strings.Split(strings.ToLower(text), replyPrefix)[1:] {
		replies = append(replies, replyPrefix+rest)
	}
	return replies
}

// ParseReply finds a reply in a text.
func ParseReply(text string) (Reply, error) {
	body, err := unwrap(replyPrefix, text)
	if err != nil {
		return Reply{}, err
	}
	var r Reply
	var ok bool
	switch r.From, body, ok = link.CutLocation(body[copy(r.To[:], body):]); {
	case ok && len(body) == 0:
		return Reply{}, ErrOlder
	case !ok || len(body) != len(r.dialled)+proofSize:
		return Reply{}, ErrDamaged
	}
	r.dialled, r.proof = addressTag(body), [proofSize]byte(body[len(r.dialled):])
	return r, nil
}
