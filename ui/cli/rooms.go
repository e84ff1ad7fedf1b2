package cli

import (
	"time"

	"twoup/lobbyclient"
	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
)

type roomsCommand struct {
	Server service.Server `placeholder:"URL" help:"List this service's public rooms instead."`
	Search string         `placeholder:"WORDS" help:"Only rooms with these words in their game, system or host."`
}

type foundResult struct {
	Address string `json:"address,omitempty"`
	Room    string `json:"room,omitempty"`
	listing.Listing
	PingMillis float64 `json:"ping_ms"`
	KeyChanged bool    `json:"key_changed,omitempty"`
}

func (c *roomsCommand) Run(a *app) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	client := a.lobby(store, "", lobbyclient.Preferences{Server: c.Server})
	var browser *lobbyclient.Browser
	if c.Server == "" {
		browser = client.BrowseLAN()
	} else {
		browser = client.BrowseOnline(c.Search)
	}
	defer browser.Close()
	<-browser.Complete()

	found, shown := browser.Found(), 0
	for _, r := range found.Rooms {
		if !r.Matches(c.Search) {
			continue
		}
		result := foundResult{Address: r.Via, Listing: r.Listing, PingMillis: inUnits(r.Ping, time.Millisecond), KeyChanged: r.Recognition == lobbyclient.KeyChanged}
		if c.Server != "" {
			result.Address, result.Room = "", r.Via
		}
		if err := a.print(result); err != nil {
			return err
		}
		shown++
	}
	if shown == 0 && found.Err == nil {
		a.sayf("No rooms were found.")
	}
	return found.Err
}
