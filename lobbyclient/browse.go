package lobbyclient

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"twoup/lobbyclient/lan"
	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
	"twoup/netplay/wait"
)

const (
	lanRefresh    = 100 * time.Millisecond
	onlineRefresh = 3 * time.Second
)

// FoundRoom is a room that can be joined. The Listing is only what the room says of itself.
type FoundRoom struct {
	listing.Listing
	// Target is for Client.Route.
	Target string
	// Via is for showing: the address, or the code.
	Via string
	// Ping is measured on a LAN. Online it is the round trip by way of the
	// service, which a direct path usually beats.
	Ping        time.Duration
	Recognition HostRecognition
}

// Found is a browser's latest list.
type Found struct {
	Rooms []FoundRoom
	// Complete is set once every room has had time to show.
	Complete bool
	// Err says why the list may lack rooms. The browser keeps trying.
	Err error
}

// Browser keeps a list of rooms fresh until it is closed.
type Browser struct {
	past     []PastRoom
	found    atomic.Pointer[Found]
	complete chan struct{}
	stop     context.CancelFunc
}

func (c *Client) browse(look func(context.Context, *Browser)) *Browser {
	ctx, stop := context.WithCancel(context.Background())
	b := &Browser{past: c.PastRooms(), complete: make(chan struct{}), stop: stop}
	b.found.Store(new(Found))
	go look(ctx, b)
	return b
}

// Found returns the latest list, which never changes afterwards.
func (b *Browser) Found() Found { return *b.found.Load() }

// Complete is closed once Found first returns a complete list.
func (b *Browser) Complete() <-chan struct{} { return b.complete }

// Close stops the browser, without waiting.
func (b *Browser) Close() { b.stop() }

func (b *Browser) publish(found Found) {
	for i := range found.Rooms {
		found.Rooms[i].Recognition = recognize(b.past, &found.Rooms[i])
	}
	if earlier := b.found.Swap(&found); found.Complete && !earlier.Complete {
		close(b.complete)
	}
}

// BrowseLAN looks for rooms on the local networks.
func (c *Client) BrowseLAN() *Browser {
	return c.browse(func(ctx context.Context, b *Browser) {
		browser, err := lan.Browse()
		if err != nil {
			b.publish(Found{Complete: true, Err: err})
			return
		}
		defer browser.Close()
		for start := time.Now(); wait.For(ctx, lanRefresh); {
			rooms, err := browser.Rooms()
			found := Found{Complete: time.Since(start) > lan.SearchTime}
			if err != nil {
				found.Err = fmt.Errorf("the local network cannot be searched: allow twoup in the firewall, or on macOS under Privacy & Security, Local Network (%w)", err)
			}
			for _, r := range rooms {
				address := r.Addresses[0].String()
				found.Rooms = append(found.Rooms, FoundRoom{Listing: r.Listing, Target: address, Via: address, Ping: r.Ping})
			}
			b.publish(found)
		}
	})
}

// BrowseOnline lists the public rooms of the player's service that match a
// search, as in listing.Listing.Matches.
func (c *Client) BrowseOnline(search string) *Browser {
	server := c.Server
	return c.browse(func(ctx context.Context, b *Browser) {
		if server == "" {
			b.publish(Found{Complete: true, Err: ErrNoServer})
			return
		}
		for {
			entries, ping, err := service.List(ctx, server, search)
			found := Found{Complete: true, Err: err}
			for _, e := range entries {
				found.Rooms = append(found.Rooms, FoundRoom{
					Listing: e.Listing, Target: service.Place{Server: server, Code: e.Code}.String(), Via: e.Code.String(),
					Ping: ping + time.Duration(e.PingMillis)*time.Millisecond,
				})
			}
			if b.publish(found); !wait.For(ctx, onlineRefresh) {
				return
			}
		}
	})
}
