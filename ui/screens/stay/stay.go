// Package stay is the screens of a stay in a room: the waiting room with its
// seats, settings and chat, and the match with its menu and signs.
package stay

import (
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/games"
	"twoup/ui/screens/view"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Hosting is what only a host has.
type Hosting struct {
	Connection *connection.Host
	// Game is the room's.
	Game *play.Game
}

// screen is the waiting room or the match, whichever the session is in. The
// other screens of this package lie over it, and read its status.
type screen struct {
	sh   *shell.Shell
	room *play.Room
	// host is nil for a guest, and onParted for the host.
	host     *Hosting
	onParted func(why error, run *play.Continuation)

	status session.Status
	seen   glance
	view   *view.Room
	// ending is how the latest match of the room's present game ended, or nil.
	ending *session.Result
	// closing is the end of a match that is still on screen, since closingAt.
	closing   *session.Result
	closingAt time.Time
	// searched is the library in which a missing game was last looked for.
	searched *library.Catalogue

	// notices counts what has appeared above the seats, each of which scrolls them back to the top.
	notices int

	chat       chat
	thumbnails [session.SlotCount]thumbnail
	// showsFigures has the network overlay on, and explained says that the keys have been named.
	showsFigures, explained bool
}

// AsHost shows a room that this player has opened, in place of whatever is open.
func AsHost(sh *shell.Shell, opened *play.Room, host Hosting) {
	s := &screen{sh: sh, room: opened, host: &host}
	s.show()
}

// AsGuest is AsHost for a room that this player has entered. onParted is called
// if the stay ends against the player's will, with any match that this cut short.
func AsGuest(sh *shell.Shell, entered *play.Room, onParted func(why error, run *play.Continuation)) {
	(&screen{sh: sh, room: entered, onParted: onParted}).show()
}

// Leave ends a stay, and keeps the program from ending before its goodbyes and saves have.
func Leave(sh *shell.Shell, r *play.Room) {
	r.Leave()
	sh.GoBeforeExit(func() { <-r.Done() })
}

func (s *screen) show() {
	s.view = view.InRoom(s.sh, s.room, &s.status)
	s.sh.ReturnHome()
	s.sh.Push(s)
	s.Tick()
}

func (s *screen) Close() {
	Leave(s.sh, s.room)
	s.sh.Frontend.FadeOut()
	s.sh.Title = ""
	s.sh.PlugMouse()
}

func inMatch(phase session.Phase) bool {
	return phase == session.Loading || phase == session.Playing
}

func (s *screen) playing() bool { return inMatch(s.status.Phase) }

func (s *screen) Tick() {
	was, now := s.status, s.room.Status()
	if s.lingers(&now) {
		return
	}
	if s.status = now; now.Phase == session.Closed {
		s.part(&was)
		return
	}
	if s.status.Last != was.Last {
		s.ending = s.status.Last
	}
	if !s.status.Room.Game.Equal(was.Room.Game) {
		s.ending, s.searched, s.sh.Title = nil, nil, s.status.Room.Game.Title
	}
	if s.status.Last != was.Last || len(now.Requests) > len(was.Requests) || now.NoGame != nil && was.NoGame == nil {
		s.notices++
	}
	if s.playing() != inMatch(was.Phase) {
		s.switchOver()
	}
	if s.status.Phase == session.Playing && !s.explained {
		s.explainKeys()
	}
	s.view.Tick()
	s.sh.PlugMouse(s.ownDevices()...)
	s.relayLog()
	s.announceRequests(was.Requests)
	s.lookForGame()
	if s.host != nil {
		s.host.Connection.Tick()
	}
	if seen := glanceAt(&now); seen != s.seen || !now.Room.Equal(&was.Room) {
		s.seen = seen
		s.sh.Refresh()
	}
}

// lingers keeps a match that has ended on screen for a moment, so that the
// players' last presses do not answer whatever comes next.
func (s *screen) lingers(now *session.Status) bool {
	const moment = 800 * time.Millisecond
	switch ended := s.playing() && !inMatch(now.Phase) && now.Last != s.status.Last; {
	case ended && s.closing == nil:
		s.closing, s.closingAt = now.Last, time.Now()
		s.sh.Frontend.FadeOut()
		s.sh.Refresh()
	case !ended || time.Since(s.closingAt) >= moment:
		s.closing = nil
	}
	return s.closing != nil
}

// switchOver goes from the waiting room to a match, or back.
func (s *screen) switchOver() {
	s.sh.ReturnTo(s)
	s.sh.Focus(s, "")
	s.sh.Frontend.FadeOut()
	if s.playing() {
		s.sh.Frontend.Clear(s.status.Room.Game.Machine.Region)
	}
}

// part closes the screen of a session that has ended by itself.
func (s *screen) part(was *session.Status) {
	s.sh.Remove(s)
	switch last := s.status.Last; {
	case s.status.Err == nil:
	case s.onParted == nil:
		s.sh.Alert("The room has closed", s.status.Err)
	case last != was.Last && (last.End == session.HostLeft || last.End == session.HostLost):
		s.onParted(s.status.Err, s.room.LastState())
	default:
		s.onParted(s.status.Err, nil)
	}
}

// glance is what of a status, besides the room, must show at once. Pings and the
// like wait for the shell's own refresh, so that a match draws little but the game.
type glance struct {
	phase                    session.Phase
	entries, requests        int
	browsing, delay, seconds int
	lacksGame                bool
	waitingFor               room.Set
	transfer                 session.Progress
	buttons                  [room.IDLimit]emu.Buttons
	saved                    [session.SlotCount]time.Time
}

func glanceAt(status *session.Status) glance {
	g := glance{
		phase: status.Phase, requests: len(status.Requests), browsing: status.HighlightedSlot, delay: status.SuggestedDelay,
		seconds: secondsLeft(status), lacksGame: status.NoGame != nil, waitingFor: status.Match.WaitingFor, transfer: status.Transfer,
	}
	if n := len(status.Log); n > 0 {
		g.entries = status.Log[n-1].Serial
	}
	for id := range status.Links {
		g.buttons[id] = status.Links[id].Buttons
	}
	for slot := range status.Slots {
		g.saved[slot] = status.Slots[slot].SavedAt
	}
	return g
}

// Route lets the players try their buttons in the waiting room, unless they are
// typing: what they type is nobody's business before it is sent.
func (s *screen) Route() shell.Route {
	switch {
	case s.playing():
		return shell.ToGame
	case s.focused() == chatField:
		return shell.ToWidgets
	}
	return shell.ToBoth
}

// focused is the ID of the top screen's control that has the focus.
func (s *screen) focused() string {
	for _, control := range s.sh.Controls() {
		if control.Focused {
			return control.ID
		}
	}
	return ""
}

// Drop takes every file, so that none starts another game and closes the room.
func (s *screen) Drop(path string) bool {
	switch {
	case !connection.IsTextFile(path):
		games.Open(s.sh, path, s.useGame)
	case s.host != nil:
		connection.OpenText(s.sh, path, s.host.Connection.TakeReplies)
	default:
		s.sh.Feedback("Leave this room before you open another invite")
	}
	return true
}

func (s *screen) confirmLeave() {
	leave := func() { s.sh.Remove(s) }
	switch {
	case s.host == nil:
		s.sh.Confirm("Leave the room?", "It stays among your past rooms.", "Leave", leave)
	case len(s.status.Room.Members) == 1:
		s.sh.Confirm("Close the room?", "Nobody else is in it.", "Close the room", leave)
	default:
		s.sh.Confirm("Close the room?", "You are the host, so it closes for everyone.", "Close the room", leave)
	}
}

func (s *screen) View() w.Widget {
	if s.playing() {
		return s.overlays()
	}
	return s.waitingRoom()
}
