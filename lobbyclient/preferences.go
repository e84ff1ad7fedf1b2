package lobbyclient

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/sockets"
)

// NoSTUN stands in place of a STUN server, and says that none may be asked.
const NoSTUN = "off"

// DefaultSTUN are the STUN servers of a player who has named none.
var DefaultSTUN = []string{"stun.cloudflare.com:3478", "stun.l.google.com:19302"}

// Preferences are the player's lasting choices.
type Preferences struct {
	// Server is the online service. There is no default one.
	Server service.Server `toml:"server"`
	// RelayOnly hides this computer's addresses from other players online.
	RelayOnly bool `toml:"relay_only"`
	// MapPort asks the router to forward the port of every room.
	MapPort bool `toml:"map_port"`
	// STUN servers, as "host:port", tell this computer its public address. They
	// are contacted only for an invite, a reply to one, or a check. Empty means
	// DefaultSTUN.
	STUN []string `toml:"stun"`
	// DHT says whether a group's code may be looked for in the BitTorrent DHT. It is
	// nil until the player has been asked.
	DHT *bool `toml:"dht,omitempty"`
	// DHTNodes, unless empty, replace the DHT's well-known bootstrap nodes.
	DHTNodes []string `toml:"dht_nodes,omitempty"`
}

// Override applies what is set in o, as the flags of one run do.
func (p *Preferences) Override(o Preferences) {
	p.Server, p.RelayOnly, p.MapPort = cmp.Or(o.Server, p.Server), p.RelayOnly || o.RelayOnly, p.MapPort || o.MapPort
	if o.STUN != nil {
		p.STUN = o.STUN
	}
	if p.DHT = cmp.Or(o.DHT, p.DHT); o.DHTNodes != nil {
		p.DHTNodes = o.DHTNodes
	}
}

// STUNServers are the ones that will really be asked.
func (p *Preferences) STUNServers() []string {
	switch {
	case slices.ContainsFunc(p.STUN, func(server string) bool { return strings.EqualFold(server, NoSTUN) }):
		return nil
	case len(p.STUN) > 0 || sockets.LoopbackOnly():
		return p.STUN
	}
	return DefaultSTUN
}

// chosenSTUN are the STUN servers that the player has named. Where the DHT's nodes
// tell a socket its address, the default servers are not needed.
func (p *Preferences) chosenSTUN() []string {
	if len(p.STUN) == 0 {
		return nil
	}
	return p.STUNServers()
}

// lobbyFile is lobby.toml.
type lobbyFile struct {
	Preferences
	// Revocations changes whenever the player withdraws its invites, whose secret
	// is derived from it.
	Revocations int        `toml:"revocations"`
	Past        []PastRoom `toml:"past,omitempty"`
}

// Restrict implements saves.Restricter.
func (f *lobbyFile) Restrict(inDoubt func(key string) bool) {
	f.RelayOnly = f.RelayOnly || inDoubt("relay_only")
	f.MapPort = f.MapPort && !inDoubt("map_port")
	if inDoubt("stun") {
		f.STUN = []string{NoSTUN}
	}
	if inDoubt("dht") || inDoubt("dht_nodes") {
		f.DHT = nil
	}
	if inDoubt("revocations") {
		f.Revocations = int(time.Now().Unix()) // above any count, so no earlier invite works
	}
	// The zero key would trust any host. With a key that is nobody's, the player is asked.
	for i := range f.Past {
		f.Past[i].Key = cmp.Or(f.Past[i].Key, auth.Key{0: 1})
	}
}
