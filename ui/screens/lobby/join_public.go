package lobby

import (
	"slices"
	"time"

	"twoup/lobbyclient"
	"twoup/lobbyclient/service"
	"twoup/ui/screens/connection"
	w "twoup/ui/widget"
)

const (
	// typingPause is how long a search must stand before the service is asked.
	// Until then, the rooms at hand are filtered.
	typingPause = 500 * time.Millisecond
	// searchableFrom is how many public rooms it takes for the search field to show.
	searchableFrom = 5
)

// publicList is the public rooms of the player's service.
type publicList struct {
	roomList
	search  string
	typedAt time.Time
	// asked and server are the search and the service that the rooms came from.
	asked  string
	server service.Server
}

// follow keeps the list on the player's service and search.
func (l *publicList) follow(client *lobbyclient.Client) {
	switch {
	case l.server != client.Server:
		l.found = lobbyclient.Found{}
	case l.asked == l.search || time.Since(l.typedAt) < typingPause:
		return
	}
	l.asked, l.server = l.search, client.Server
	l.watch(client.BrowseOnline(l.search))
}

func (s *joinScreen) publicRows() w.Widget {
	l := &s.public
	if l.server == "" {
		return nil
	}
	rooms := slices.DeleteFunc(slices.Clone(l.found.Rooms), func(r lobbyclient.FoundRoom) bool { return !r.Matches(l.search) })
	var rows w.Widget
	switch {
	case len(rooms) > 0:
		rows = s.roomRows(rooms, false)
	case l.found.Err != nil:
	case !l.found.Complete:
		rows = w.Busy("Asking for its rooms")
	case l.search != "":
		rows = hint("No room matches. Try fewer words: a game, a host, NES or SNES.")
	default:
		rows = hint("No public room. Any other is joined by its code.")
	}
	filter := w.Field{Label: "Search", Icon: w.IconSearch, Value: &l.search, Limit: 60, OnChange: func() { l.typedAt = time.Now() }}
	searchable := len(l.found.Rooms) >= searchableFrom || !l.typedAt.IsZero()
	return w.Section("On "+l.server.Short(), w.If(searchable, filter), connection.Problem(l.found.Err), rows)
}
