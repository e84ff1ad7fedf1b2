package roomscreen

import (
	"path/filepath"
	"slices"

	"twoup/emu"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/input"
	"twoup/ui/screens/clips"
	"twoup/ui/screens/games"
	"twoup/ui/screens/options"
	"twoup/ui/screens/ports"
	"twoup/ui/video"
	w "twoup/ui/widget"
)

// matchMenu is the menu and the hotkeys of a match.
type matchMenu struct {
	*roomState
	chat     *chat
	game     *gameChooser
	roster   *roster
	settings *settingsPage
	states   *sharedStates
	clips    *clips.Saver

	// showsFigures has the network overlay on.
	showsFigures bool
	// explained says that explainKeys has spoken, and explainedSeated that the player had a seat then.
	explained, explainedSeated bool
}

const noOwnStates = "Your own states are off in a match. The host has shared ones, in the menu"

// refusals answer the hotkeys that would take one computer out of step.
var refusals = map[input.Function]string{
	input.FastForward:  "Fast-forward is off in a match",
	input.Rewind:       "Rewind is off in a match",
	input.FrameAdvance: "Frame advance is off in a match",
	input.QuickSave:    noOwnStates, input.QuickLoad: noOwnStates, input.Undo: noOwnStates,
	input.PreviousSlot: noOwnStates, input.NextSlot: noOwnStates,
}

func (mm *matchMenu) onHotkey(hotkey input.Function) {
	switch hotkey {
	case input.Menu:
		mm.open()
	case input.Chat:
		mm.chat.show()
	case input.NetworkStats:
		mm.showsFigures = !mm.showsFigures
	case input.Pause:
		mm.togglePause()
	case input.PassPad:
		mm.takeTurns()
	case input.Reset:
		mm.confirmReset()
	case input.Screenshot:
		mm.screenshot()
	case input.Clip:
		mm.saveClip(mm.clips.Save)
	default:
		if refusal, refused := refusals[hotkey]; refused {
			mm.sh.Toasts.Feedback(refusal)
		}
	}
}

// explainKeys names the keys once, and once more when a spectator first gets a seat.
func (mm *matchMenu) explainKeys() {
	seated := mm.status.Me().Seats != 0
	if mm.explainedSeated || mm.explained && !seated {
		return
	}
	mm.explained, mm.explainedSeated = true, seated
	advice := mm.sh.Input.HotkeyLabel(input.Menu) + " opens the menu"
	if chat := mm.sh.Input.HotkeyLabel(input.Chat); chat != "" {
		advice += ", and " + chat + " the chat"
	}
	if seated {
		advice = mm.sh.Input.KeyboardHint() + advice
	}
	if key := mm.sh.Input.HotkeyLabel(input.PassPad); key != "" && mm.status.Room.Spectators() > 0 {
		advice += ". " + mm.turnVerb() + " with " + key
	}
	if devices := slices.DeleteFunc(mm.ownDevices(), func(device emu.Device) bool { return device == emu.DevicePad }); len(devices) > 0 {
		mm.sh.Toasts.Show("You have the " + devices[0].Name() + ". " + ports.Instructions(devices[0]) + ".")
	}
	mm.sh.Toasts.Feedback(advice + ".")
}

func (mm *matchMenu) togglePause() {
	if me := mm.status.Me(); me.Seats == 0 {
		mm.sh.Toasts.Feedback("Only the players can ask for a break")
	} else {
		mm.room.WantPause(!me.WantsPause)
	}
}

func (mm *matchMenu) confirmReset() {
	if mm.host == nil {
		mm.sh.Toasts.Feedback("Only the host can reset in a match")
		return
	}
	mm.sh.Dialogs.Confirm("Reset the game?", "Every player's console is reset, on the same frame.", "Reset", func() {
		mm.room.Reset()
		mm.sh.Screens.ReturnTo(mm.root)
	})
}

func (mm *matchMenu) changeDisk() {
	games.ChangeDisk(mm.sh, mm.host.Game.Info.DiskSides, 0, func(side int) {
		mm.room.InsertDisk(side)
		mm.sh.Screens.ReturnTo(mm.root)
	})
}

func (mm *matchMenu) confirmEnd() {
	mm.sh.Dialogs.Confirm("End the match?", "Everyone returns to the waiting room. From there you can continue where it stopped.", "End the match", func() {
		mm.room.EndMatch()
		mm.sh.Screens.ReturnTo(mm.root)
	})
}

func (mm *matchMenu) screenshot() {
	var frame video.Frame
	mm.sh.Frontend.Fetch(&frame)
	title := mm.status.Room.Game.Title
	mm.sh.Tasks.GoBeforeExit(func() {
		if path, err := play.SaveScreenshot(mm.sh.Store, title, frame.Picture); err != nil {
			mm.sh.Toasts.Warn(err)
		} else {
			mm.sh.Toasts.Show("Saved " + filepath.Base(path))
		}
	})
}

func (mm *matchMenu) saveClip(save func(*play.Footage)) {
	if mm.status.Me().Streamed {
		mm.sh.Toasts.Feedback("The game is streamed to you, so ask the host to save the clip")
	} else {
		save(mm.room.Recent())
	}
}

// open shows the menu, and the match goes on. While the menu is open, this computer presses no buttons.
func (mm *matchMenu) open() {
	mm.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		andReturn := func(do func()) func() { return func() { dismiss(); do() } }
		hosting, live := mm.host != nil, mm.status.Phase == session.Playing
		figures := "Show the network"
		if mm.showsFigures {
			figures = "Hide the network"
		}
		return w.Dialog{Title: mm.matchHeadline(), OnBack: dismiss, Width: 520, Body: w.Column(w.Gap,
			mm.requests(), mm.countdownRow(), mm.latecomerRow(dismiss),
			w.Panes(w.Gap,
				w.Grow(w.Group(
					w.MenuItem(w.IconPlay, "Back to the game", dismiss),
					w.MenuItem(w.IconChat, "Chat", andReturn(mm.chat.show)),
					w.If(live && mm.status.Me().Seats != 0, w.MenuItem(w.IconPause, mm.pauseVerb(), andReturn(mm.togglePause))),
					w.If(mm.status.NoGame != nil, w.MenuItem(w.IconFolderOpen, "Find my copy", andReturn(mm.game.pick))),
					w.MenuItem(w.IconSave, "Shared states", mm.states.show),
					w.If(live && len(mm.status.Room.Members) > 1, w.MenuItem(w.IconGamepad, mm.turnVerb(), andReturn(mm.takeTurns))),
					w.If(hosting && live && mm.host.Game.Info.DiskSides > 0, w.MenuItem(w.IconDrive, "Change the disk", mm.changeDisk)),
					w.If(hosting && live, w.MenuItem(w.IconReset, "Reset", mm.confirmReset)),
					w.If(hosting, w.MenuItem(w.IconClose, "End the match", mm.confirmEnd)),
					w.MenuItem(w.IconLeave, "Leave the room", mm.confirmLeave),
				)),
				w.Grow(w.Group(
					w.MenuItem(w.IconUsers, "Players", mm.roster.show),
					w.If(hosting, w.MenuItem(w.IconLink, "Invite friends", mm.showInvites)),
					w.MenuItem(w.IconClock, "Room settings", mm.settings.show),
					w.MenuItem(w.IconActivity, figures, andReturn(func() { mm.showsFigures = !mm.showsFigures })),
					w.MenuItem(w.IconDisplay, "View", mm.picture.Show),
					w.MenuItem(w.IconCamera, "Screenshot", mm.screenshot),
					w.MenuItem(w.IconFilm, "Save a clip", func() { mm.saveClip(mm.clips.SaveWithDialog) }),
					w.MenuItem(w.IconSettings, "Settings", func() { options.Show(mm.sh) }),
				)),
			),
		)}
	})
}

// countdownRow is the countdown in the menu, where the host can extend it.
func (mm *matchMenu) countdownRow() w.Widget {
	if mm.status.Match.WaitingFor == 0 {
		return nil
	}
	row := w.Item{Leading: w.Spinner(), Title: mm.awaited(), Detail: mm.countdown()}
	if mm.host != nil {
		row.Trailing = w.Button{Label: "Wait longer", Kind: w.Primary, Default: true, OnPress: mm.room.KeepWaiting}
	} else if mm.status.Reconnecting {
		row.Trailing = w.Button{Label: "Stop waiting", OnPress: mm.room.StopWaiting}
	}
	return row
}
