// Package roomscreen is what a player sees while in a room: the waiting room with
// its seats, settings and chat, and the match with its menu and signs.
package roomscreen

import (
	"time"

	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/input"
	"twoup/ui/screens/clips"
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

// screen follows the session, and shows the waiting room or the match. The other
// screens of this package lie over it.
type screen struct {
	*roomState
	// onClosed is nil for the host.
	onClosed func(why error, run *play.Continuation)
	drawn    redrawKey
	timer    *games.PlayTimer

	waiting *waitingRoom
	overlay *matchOverlay
	menu    *matchMenu
	chat    *chat
	game    *gameChooser
}

// AsHost shows a room that this player has opened, in place of whatever is open.
func AsHost(sh *shell.Shell, opened *play.Room, host Hosting) {
	newScreen(&roomState{sh: sh, room: opened, host: &host}).show()
}

// AsGuest is AsHost for a room that this player has entered. onClosed is called if
// the session ends against the player's will, with any match that this cut short.
func AsGuest(sh *shell.Shell, entered *play.Room, onClosed func(why error, run *play.Continuation)) {
	s := newScreen(&roomState{sh: sh, room: entered})
	s.onClosed = onClosed
	s.show()
}

// Leave leaves a room, and keeps the program from ending before its goodbyes and saves have.
func Leave(sh *shell.Shell, r *play.Room) {
	r.Leave()
	sh.Tasks.GoBeforeExit(func() { <-r.Done() })
}

func newScreen(state *roomState) *screen {
	s := &screen{roomState: state, timer: games.NewPlayTimer(state.sh), chat: &chat{roomState: state}, game: &gameChooser{roomState: state}}
	state.root, state.picture = s, view.InRoom(state.sh, state.room, &state.status)
	states := &sharedStates{roomState: state}
	people := &roster{roomState: state, seats: &seatDialogs{state}}
	start := &groupStart{roomState: state, states: states}
	settings := &settingsPage{roomState: state, game: s.game, states: states, start: start}
	s.waiting = &waitingRoom{roomState: state, chat: s.chat, game: s.game, roster: people, settings: settings, start: start}
	s.menu = &matchMenu{roomState: state, chat: s.chat, game: s.game, roster: people, settings: settings, states: states, clips: clips.NewSaver(state.sh)}
	s.overlay = &matchOverlay{roomState: state, menu: s.menu, states: states}
	return s
}

func (s *screen) show() {
	s.sh.Screens.ReturnHome()
	s.sh.Screens.Push(s)
	s.Tick()
}

func (s *screen) Hotkey(hotkey input.Function) { s.menu.onHotkey(hotkey) }

func (s *screen) Close() {
	Leave(s.sh, s.room)
	s.sh.Frontend.FadeOut()
	s.sh.Title = ""
	s.timer.Close()
	s.sh.Input.PlugMouse()
}

func inMatch(phase session.Phase) bool {
	return phase == session.Loading || phase == session.Playing
}

func (s *screen) Tick() {
	was, now, queue, latecomer := s.status, s.room.Status(), s.turnQueue(), s.latecomer()
	if s.holdsEnding(&now) {
		return
	}
	if s.status = now; now.Phase == session.Closed {
		s.onSessionClosed(&was)
		return
	}
	if s.status.Last != was.Last {
		s.ending = s.status.Last
	}
	if !s.status.Room.Game.Equal(was.Room.Game) {
		s.ending, s.game.searched, s.sh.Title = nil, nil, s.status.Room.Game.Title
	}
	if s.status.Last != was.Last || len(now.Requests) > len(was.Requests) || now.NoGame != nil && was.NoGame == nil {
		s.waiting.notices++
	}
	if s.playing() != inMatch(was.Phase) {
		s.switchOver()
	}
	if s.status.Phase == session.Playing {
		s.menu.explainKeys()
	}
	if was.Me().Streamed && was.NoGame != nil && now.NoGame == nil && now.Room.Game.Equal(was.Room.Game) {
		s.sh.Toasts.Show("Found your copy of the game.")
	}
	s.picture.Tick()
	s.timer.Tick(s.room.Playing(), now.Phase == session.Playing && !now.Match.Paused)
	s.sh.Input.PlugMouse(s.ownDevices()...)
	s.chat.relayLog()
	s.announceRequests(was.Requests)
	s.announceQueue(queue)
	s.announceLatecomer(latecomer)
	s.game.tick()
	if s.host != nil {
		s.host.Connection.Tick()
		if len(was.Room.Members) == 1 && len(now.Room.Members) > 1 && s.sh.Screens.FocusedID() != chatField {
			s.sh.Screens.Focus(s, "") // from the code, which goes off the screen, to Start
		}
	}
	if key := redrawKeyOf(&now); key != s.drawn || !now.Room.Equal(&was.Room) {
		s.drawn = key
		s.sh.Refresh()
	}
}

// holdsEnding keeps a match that has ended on screen for a moment, so that the
// players' last presses do not answer whatever comes next.
func (s *screen) holdsEnding(now *session.Status) bool {
	const moment = 800 * time.Millisecond
	switch ended := s.playing() && !inMatch(now.Phase) && now.Last != s.status.Last; {
	case ended && s.overlay.closing == nil:
		s.overlay.closing, s.overlay.closingAt = now.Last, time.Now()
		s.sh.Frontend.FadeOut()
		s.sh.Refresh()
	case !ended || time.Since(s.overlay.closingAt) >= moment:
		s.overlay.closing = nil
	}
	return s.overlay.closing != nil
}

// switchOver goes from the waiting room to a match, or back.
func (s *screen) switchOver() {
	s.sh.Screens.ReturnTo(s)
	s.sh.Screens.Focus(s, "")
	s.sh.Frontend.FadeOut()
	if s.playing() {
		s.sh.Frontend.Clear(s.status.Room.Game.Machine.Region)
	}
}

// onSessionClosed closes the screen of a session that has ended by itself.
func (s *screen) onSessionClosed(was *session.Status) {
	s.sh.Screens.Remove(s)
	switch last := s.status.Last; {
	case s.status.Err == nil:
	case s.onClosed == nil:
		s.sh.Dialogs.Alert("The room has closed", s.status.Err)
	case last != was.Last && (last.End == session.HostLeft || last.End == session.HostLost):
		s.onClosed(s.status.Err, s.room.LastState())
	default:
		s.onClosed(s.status.Err, nil)
	}
}

// Route lets the players try their buttons in the waiting room, unless they are
// typing: what they type is nobody's business before it is sent.
func (s *screen) Route() shell.Route {
	switch {
	case s.playing():
		return shell.ToGame
	case s.sh.Screens.FocusedID() == chatField:
		return shell.ToWidgets
	}
	return shell.ToBoth
}

// Drop takes every file, so that none starts another game and closes the room.
func (s *screen) Drop(path string) bool {
	switch {
	case !connection.IsTextFile(path):
		s.game.openFile(path, s.game.use)
	case s.host != nil:
		connection.OpenText(s.sh, path, s.host.Connection.TakeReplies)
	default:
		s.sh.Toasts.Feedback("Leave this room before you open another invite")
	}
	return true
}

func (s *screen) View() w.Widget {
	if s.playing() {
		return s.overlay.view()
	}
	return s.waiting.view()
}
