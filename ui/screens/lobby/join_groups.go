package lobby

import (
	"fmt"
	"slices"
	"strings"

	"twoup/lobbyclient"
	"twoup/lobbyclient/group"
	"twoup/netplay/auth"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/games"
	w "twoup/ui/widget"
)

// groupList is the player's groups, and what is known of their rooms.
type groupList struct {
	groups  []group.Group
	rooms   []lobbyclient.GroupRoom
	watcher *lobbyclient.GroupWatcher
	// sources is what the watcher was started with.
	sources groupSources
	warned  bool
}

// groupSources are the preferences that decide where rooms are looked for.
type groupSources struct {
	server string
	useDHT bool
}

func sourcesOf(client *lobbyclient.Client) groupSources {
	return groupSources{string(client.Server), client.DHTRefusal() == nil}
}

func (l *groupList) reload(client *lobbyclient.Client) {
	if l.watcher != nil {
		l.watcher.Close()
	}
	l.groups, _ = client.Groups().All() // connection.NewClient has reported what is wrong with the file
	l.rooms, l.watcher, l.sources = make([]lobbyclient.GroupRoom, len(l.groups)), client.WatchGroups(l.groups), sourcesOf(client)
}

// update reports whether there is something new to draw.
func (l *groupList) update(client *lobbyclient.Client) (changed bool) {
	if l.sources != sourcesOf(client) {
		l.reload(client)
	}
	for i := range l.groups {
		was, now := &l.rooms[i], l.watcher.Room(l.groups[i].Code)
		changed = changed || was.Open != now.Open || was.Searching != now.Searching || !was.Written.Equal(now.Written)
		*was = now
	}
	warned := l.warned
	l.warned = l.watcher.Err() != nil
	return changed || warned != l.warned
}

func (l *groupList) isHostedBy(key auth.Key) bool {
	return slices.ContainsFunc(l.rooms, func(r lobbyclient.GroupRoom) bool { return r.Open && r.Host == key })
}

func (s *joinScreen) groupRows() w.Widget {
	l := &s.groups
	if len(l.groups) == 0 {
		return nil
	}
	firstOpen := max(slices.IndexFunc(l.rooms, func(r lobbyclient.GroupRoom) bool { return r.Open }), 0)
	var rows []w.Widget
	for i := range l.groups {
		rows = append(rows, s.groupRow(&l.groups[i], &l.rooms[i], i < lobbyclient.MaxWatched, i == firstOpen))
	}
	return w.Section("My groups", append(rows, connection.Problem(l.watcher.Err()))...)
}

func (s *joinScreen) groupRow(g *group.Group, r *lobbyclient.GroupRoom, watched, preferred bool) w.Widget {
	badge, detail := w.Badge("Not open", 0, w.Muted), memberNames(g)
	switch {
	case !watched:
		badge = nil
	case r.Open && r.Playing:
		badge, detail = w.Badge("Playing", w.IconPlay, w.Good), whoAndWhat(&r.Room)
	case r.Open:
		badge, detail = w.Badge("Open", w.IconCheck, w.Good), whoAndWhat(&r.Room)
	case r.Searching:
		badge = w.Badge("Looking", 0, w.Muted)
	}
	showPage := func() {
		connection.ShowGroup(s.sh, s.client, g.Code, connection.GroupActions{
			Host:    func() { askHost(s.sh, s.client, nil, g) },
			OnClose: func() { s.groups.reload(s.client) },
		})
	}
	row := w.Item{
		ID: "group " + g.Code.String(), Icon: w.IconUsers, Title: g.Name, Detail: detail, Trailing: badge,
		Default: preferred, OnPress: func() { s.join(g.Code.String()) },
	}
	return w.Row(w.Tight, w.Grow(row), w.Button{ID: "about " + g.Name, Icon: w.IconMore, OnPress: showPage})
}

func memberNames(g *group.Group) string {
	var names []string
	for _, m := range g.Members {
		names = append(names, m.Name)
	}
	return strings.Join(names, ", ")
}

func whoAndWhat(r *group.Room) string {
	if r.Withdrawn {
		return "The group has a new code"
	}
	people := strings.Join(r.Names, ", ")
	if more := r.People - len(r.Names); more > 0 {
		people += fmt.Sprintf(" and %d more", more)
	}
	return games.Title(r.Game) + " · " + people
}
