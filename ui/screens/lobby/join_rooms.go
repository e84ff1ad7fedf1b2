package lobby

import (
	"fmt"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/lobbyclient"
	"twoup/lobbyclient/listing"
	"twoup/netplay/wire"
	"twoup/play/library"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// roomList is the rooms that a browser has found. They stay on screen until the
// next browser has found its own.
type roomList struct {
	browser *lobbyclient.Browser
	found   lobbyclient.Found
}

func (l *roomList) watch(browser *lobbyclient.Browser) {
	l.stop()
	l.browser = browser
}

func (l *roomList) stop() {
	if l.browser != nil {
		l.browser.Close()
		l.browser = nil
	}
}

// update reports whether there is something new to draw.
func (l *roomList) update() bool {
	if l.browser == nil {
		return false
	}
	was, now := l.found, l.browser.Found()
	if !now.Complete && len(now.Rooms) == 0 {
		return false
	}
	l.found = now
	return was.Complete != now.Complete || (was.Err == nil) != (now.Err == nil) || !slices.Equal(was.Rooms, now.Rooms)
}

// ownedGames is the ROMs that the player has.
type ownedGames struct {
	catalogue *library.Catalogue
	recent    []library.Played
	hashes    map[emu.Hash]bool
}

// update reports whether the library has changed.
func (o *ownedGames) update(sh *shell.Shell) bool {
	catalogue := sh.Library.Catalogue()
	if catalogue == o.catalogue {
		return false
	}
	if o.catalogue == nil {
		history, _ := library.ReadHistory(sh.Store) // the home screen reports a damaged list
		o.recent = history.RecentAndBuiltin
	}
	o.catalogue, o.hashes = catalogue, map[emu.Hash]bool{}
	for _, game := range o.recent {
		o.hashes[game.SHA256] = true
	}
	for _, game := range catalogue.Games {
		o.hashes[game.SHA256] = true
	}
	return true
}

func (s *joinScreen) roomRows(rooms []lobbyclient.FoundRoom, focusFirst bool) w.Widget {
	return w.Grid{Count: len(rooms), Gap: w.Tight, Cell: func(i int) w.Widget { return s.roomRow(rooms[i], focusFirst && i == 0) }}
}

func (s *joinScreen) roomRow(r lobbyclient.FoundRoom, preferred bool) w.Widget {
	facts := []string{games.Title(r.Game), strings.ToUpper(string(r.System))}
	if r.Playing {
		facts = append(facts, "playing")
	}
	if r.Spectators > 0 {
		facts = append(facts, fmt.Sprintf("%d watching", r.Spectators))
	}
	icon := map[listing.Access]w.Icon{listing.Open: w.IconUsers, listing.Approval: w.IconShield, listing.Password: w.IconLock}[r.Access]
	seats := w.Good
	if !r.Joinable() {
		seats = w.Muted
	}
	return w.Item{
		ID: "room " + r.Target, Icon: icon, Title: r.Host, Detail: strings.Join(facts, " · "), Default: preferred,
		OnPress: func() { s.enter(r) },
		Trailing: w.Row(w.Gap,
			s.roomBadge(&r),
			w.Badge(fmt.Sprintf("%d/%d", r.Players, r.Seats), w.IconUser, seats),
			w.Sized(52, 0, w.Text{Text: fmt.Sprintf("%d ms", r.Ping.Milliseconds()), Style: w.Small, Lines: 1, Align: w.End}),
		),
	}
}

// roomBadge is the one thing that most needs knowing before joining a room.
func (s *joinScreen) roomBadge(r *lobbyclient.FoundRoom) w.Widget {
	switch {
	case r.Recognition == lobbyclient.KeyChanged:
		return w.Badge("Key changed", w.IconWarning, w.Bad)
	case r.Protocol != wire.Version:
		return w.Badge("Another version", w.IconWarning, w.Caution)
	case s.owned.hashes[r.SHA256]:
		return w.Badge("You have it", w.IconCheck, w.Good)
	}
	return w.Badge("Not in your library", 0, w.Caution)
}

func (s *joinScreen) enter(r lobbyclient.FoundRoom) {
	a := s.attempt(r.Target)
	a.hostKey = &r.Key // the host must prove the key by which its listing was judged
	proceed := a.start
	if r.Access == listing.Password {
		proceed = func() { a.askPassword(r.Host + "'s room has a password.") }
	}
	if r.Recognition != lobbyclient.KeyChanged {
		proceed()
		return
	}
	s.sh.Dialogs.Confirm("This host's key has changed", fmt.Sprintf(
		"A room that you were in had this name or address, and another key. Either twoup was installed afresh, or this is somebody else. Ask %s whether the key is %v.",
		r.Host, r.Key), "Trust the new key", proceed)
}
