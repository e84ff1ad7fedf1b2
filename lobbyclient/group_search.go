package lobbyclient

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"twoup/lobbyclient/dht"
	"twoup/lobbyclient/group"
	"twoup/lobbyclient/lan"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/sockets"
	"twoup/netplay/wait"
)

// The salts of a group's two items in the DHT.
const (
	roomSalt  = "room"
	callsSalt = "calls"
)

// Why the DHT is not used.
var (
	ErrDHTDeclined  = errors.New("finding friends over the internet is turned off, under Network")
	errDHTRelayOnly = errors.New(`"relay only" is on, and the BitTorrent DHT would see your address`)
	errDHTLoopback  = errors.New(sockets.LoopbackOnlyEnv + " keeps twoup from the BitTorrent DHT")
)

// source is where a room's record was found.
type source uint8

const (
	fromLAN source = iota
	fromDHT
	fromService
)

// sighting is a record of a group's room, as it was just found.
type sighting struct {
	room   group.Room
	keys   *group.Keys
	source source
	// lanAddr is where a room on the LAN listens.
	lanAddr netip.AddrPort
}

// DHTRefusal says why the DHT may not be used, or is nil if it may.
func (c *Client) DHTRefusal() error {
	switch {
	case sockets.LoopbackOnly() && !c.isolated:
		return errDHTLoopback
	case c.RelayOnly:
		return errDHTRelayOnly
	case c.DHT == nil || !*c.DHT:
		return ErrDHTDeclined
	}
	return nil
}

// NeedsDHTConsent reports whether the player should be asked about the DHT before a code is used.
func (c *Client) NeedsDHTConsent() bool {
	return c.DHT == nil && errors.Is(c.DHTRefusal(), ErrDHTDeclined)
}

func (c *Client) openDHT() (*dht.Node, error) {
	if err := c.DHTRefusal(); err != nil {
		return nil, err
	}
	return dht.Open(dht.Config{Bootstrap: c.DHTNodes, ResendDelay: c.timing.dhtResend})
}

// searchLAN reports each answer of a group's room on the local networks, until ctx ends.
func (c *Client) searchLAN(ctx context.Context, keys []*group.Keys, found func(sighting)) {
	if c.isolated {
		<-ctx.Done()
		return
	}
	browser, err := lan.Browse()
	if err != nil {
		return // the other sources remain
	}
	defer browser.Close()
	var previous []string
	for wait.For(ctx, lanRefresh) {
		rooms, _ := browser.Rooms() // as above
		var current []string
		for _, r := range rooms {
			for _, sealed := range r.Sealed {
				if current = append(current, sealed); sealed == "" || slices.Contains(previous, sealed) {
					continue
				}
				for _, k := range keys {
					if record, ok := k.OpenRoom([]byte(sealed)); ok {
						found(sighting{room: record, keys: k, source: fromLAN, lanAddr: r.Addresses[0]})
					}
				}
			}
		}
		previous = current
	}
}

// searchDHT reports each new record of a group's room in the DHT, and the outcome of
// each reading, until ctx ends. A record may be stale.
func searchDHT(ctx context.Context, item *dht.Item, keys *group.Keys, pause func() time.Duration, found func(sighting), read func(error)) {
	for more := true; more; more = wait.For(ctx, pause()) {
		err := item.Read(ctx, func(sealed []byte) {
			if record, ok := keys.OpenRoom(sealed); ok {
				found(sighting{room: record, keys: keys, source: fromDHT})
			}
		})
		if ctx.Err() == nil {
			read(err)
		}
	}
}

// servicePlace is where a group's room is on a service, whichever member hosts it.
func servicePlace(server service.Server, keys *group.Keys) service.Place {
	return service.Place{Server: server, Code: service.CodeOf(auth.KeyOf(keys.Service), keys.ServiceSeed)}
}

// searchService looks for a group's room on the player's service every so often, until
// ctx ends. It reports the room's record, or else why there is none.
//
// Asking the host for its record counts as an attempt to join, and a group's members
// share one limit on those. So while the room stays open, a record serves for recordLife.
func (c *Client) searchService(ctx context.Context, keys *group.Keys, recordLife time.Duration, found func(sighting), missed func(error)) {
	var conn *service.Conn
	hangUp := func() {
		if conn != nil {
			conn.Close()
			conn = nil
		}
	}
	defer hangUp()
	var record group.Room
	var expires time.Time
	for more := true; more; more = wait.For(ctx, c.timing.servicePoll) {
		var err error
		if conn == nil {
			conn, err = service.Connect(ctx, c.Server, service.Account{Key: keys.Service})
		}
		switch {
		case err != nil:
		case time.Now().Before(expires):
			_, err = conn.Find(ctx, servicePlace(c.Server, keys).Code)
		default:
			record, err = swapRecords(ctx, conn, c.Server, keys, group.Room{})
			expires = time.Now().Add(recordLife)
		}
		if err == nil {
			found(sighting{room: record, keys: keys, source: fromService})
			continue
		}
		expires = time.Time{}
		if !errors.Is(err, service.NoSuchRoom) {
			hangUp()
		}
		if ctx.Err() == nil {
			missed(err)
		}
	}
}

// swapRecords asks the host of a group's room on a service for its record. The
// question is a record too, sent in place of a link's offer: a rival host's, or an empty one.
func swapRecords(ctx context.Context, conn *service.Conn, server service.Server, keys *group.Keys, own group.Room) (group.Room, error) {
	if _, err := conn.Find(ctx, servicePlace(server, keys).Code); err != nil {
		return group.Room{}, err
	}
	sealed, err := conn.Offer(ctx, keys.SealRoom(own))
	if err != nil {
		return group.Room{}, err
	}
	record, ok := keys.OpenRoom(sealed)
	if !ok {
		return group.Room{}, service.ErrMalformed
	}
	return record, nil
}

func keysOf(codes []group.Code) (keys []*group.Keys) {
	for _, code := range codes {
		keys = append(keys, code.Keys())
	}
	return keys
}

func every(pause time.Duration) func() time.Duration { return func() time.Duration { return pause } }
