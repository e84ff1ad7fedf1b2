package stay

import (
	"slices"

	"twoup/emu"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/input"
	"twoup/ui/screens/options"
	"twoup/ui/screens/ports"
	"twoup/ui/video"
	w "twoup/ui/widget"
)

const noOwnStates = "Your own states are off in a match. The host has shared ones, in the menu"

// refusals answer the hotkeys that would take one computer out of step.
var refusals = map[input.Function]string{
	input.FastForward:  "Fast-forward is off in a match",
	input.Rewind:       "Rewind is off in a match",
	input.FrameAdvance: "Frame advance is off in a match",
	input.QuickSave:    noOwnStates, input.QuickLoad: noOwnStates, input.Undo: noOwnStates,
	input.PreviousSlot: noOwnStates, input.NextSlot: noOwnStates,
}

func (s *screen) Hotkey(hotkey input.Function) {
	switch hotkey {
	case input.Menu:
		s.openMenu()
	case input.Chat:
		s.showChat()
	case input.NetworkStats:
		s.showsFigures = !s.showsFigures
	case input.Pause:
		s.toggleBreak()
	case input.Reset:
		s.confirmReset()
	case input.Screenshot:
		s.screenshot()
	default:
		if refusal, refused := refusals[hotkey]; refused {
			s.sh.Feedback(refusal)
		}
	}
}

// ownDevices is what the people at this computer play with, in the order of their seats.
func (s *screen) ownDevices() (devices []emu.Device) {
	for seat := range s.status.Me().Seats.All() {
		devices = append(devices, s.status.Room.Settings.Controllers.Device(seat))
	}
	return devices
}

func (s *screen) explainKeys() {
	s.explained = true
	advice := s.sh.HotkeyLabel(input.Menu) + " opens the menu"
	if chat := s.sh.HotkeyLabel(input.Chat); chat != "" {
		advice += ", and " + chat + " the chat"
	}
	if s.status.Me().Seats != 0 {
		advice = s.sh.KeyboardHint() + advice
	}
	if devices := slices.DeleteFunc(s.ownDevices(), func(device emu.Device) bool { return device == emu.DevicePad }); len(devices) > 0 {
		s.sh.Toast("You have the " + devices[0].Name() + ". " + ports.Instructions(devices[0]) + ".")
	}
	s.sh.Feedback(advice + ".")
}

func (s *screen) toggleBreak() {
	if me := s.status.Me(); me.Seats == 0 {
		s.sh.Feedback("Only the players can ask for a break")
	} else {
		s.room.WantPause(!me.WantsPause)
	}
}

// breakVerb says what toggleBreak would do.
func (s *screen) breakVerb() string {
	switch match := &s.status.Match; {
	case match.Paused:
		return "End the break"
	case s.status.Me().WantsPause:
		return "Do without a break"
	case match.WantPause != 0:
		return "Agree to a break"
	}
	return "Ask for a break"
}

func (s *screen) confirmReset() {
	if s.host == nil {
		s.sh.Feedback("Only the host can reset in a match")
		return
	}
	s.sh.Confirm("Reset the game?", "Every player's console is reset, on the same frame.", "Reset", func() {
		s.room.Reset()
		s.sh.ReturnTo(s)
	})
}

func (s *screen) screenshot() {
	var frame video.Frame
	s.sh.Frontend.Fetch(&frame)
	title := s.status.Room.Game.Title
	s.sh.GoBeforeExit(func() {
		if path, err := play.SaveScreenshot(s.sh.Store, title, frame.Picture); err != nil {
			s.sh.Warn(err)
		} else {
			s.sh.Toast("Saved " + path)
		}
	})
}

// openMenu stops nothing. While it is open, this computer presses no buttons.
func (s *screen) openMenu() {
	s.sh.Show(func(dismiss func()) w.Widget {
		andReturn := func(do func()) func() { return func() { dismiss(); do() } }
		hosting, live := s.host != nil, s.status.Phase == session.Playing
		title, figures := "The match goes on", "Show the network"
		if s.status.Match.Paused {
			title = "On a break"
		}
		if s.showsFigures {
			figures = "Hide the network"
		}
		return w.Dialog{Title: title, OnBack: dismiss, Width: 520, Body: w.Column(w.Gap,
			s.requests(), s.patienceRow(),
			w.Panes(w.Gap,
				w.Grow(w.Group(
					w.Entry(w.IconPlay, "Back to the game", dismiss),
					w.Entry(w.IconChat, "Chat", andReturn(s.showChat)),
					w.If(live && s.status.Me().Seats != 0, w.Entry(w.IconPause, s.breakVerb(), andReturn(s.toggleBreak))),
					w.Entry(w.IconSave, "Shared states", s.showStates),
					w.If(hosting && live, w.Entry(w.IconReset, "Reset", s.confirmReset)),
					w.If(hosting, w.Entry(w.IconClose, "End the match", andReturn(s.room.EndMatch))),
					w.Entry(w.IconLeave, "Leave the room", s.confirmLeave),
				)),
				w.Grow(w.Group(
					w.Entry(w.IconUsers, "Players", s.showRoster),
					w.If(hosting, w.Entry(w.IconLink, "Invite friends", s.showInvites)),
					w.Entry(w.IconClock, "Room settings", s.showSettings),
					w.Entry(w.IconActivity, figures, andReturn(func() { s.showsFigures = !s.showsFigures })),
					w.Entry(w.IconDisplay, "View", s.view.Show),
					w.Entry(w.IconCamera, "Screenshot", s.screenshot),
					w.Entry(w.IconSettings, "Settings", func() { options.Show(s.sh) }),
				)),
			),
		)}
	})
}

// patienceRow is the countdown in the menu, where the host can extend it.
func (s *screen) patienceRow() w.Widget {
	if s.status.Match.WaitingFor == 0 {
		return nil
	}
	row := w.Item{Leading: w.Spinner(), Title: s.awaited(), Detail: s.countdown()}
	if s.host != nil {
		row.Trailing = w.Button{Label: "Wait longer", Kind: w.Primary, Default: true, OnPress: s.room.KeepWaiting}
	} else if s.status.Reconnecting {
		row.Trailing = w.Button{Label: "Stop waiting", OnPress: s.room.StopWaiting}
	}
	return row
}
