// Package shell is what the screens live in: their stack, the routing of input,
// messages to the player, and the settings, picture, sound and pads that they
// share. It needs no display: package window gives it snapshots of the devices,
// and draws what it lays out.
package shell

import (
	"time"

	"twoup/play/library"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/paint"
	"twoup/ui/settings"
	"twoup/ui/widget"
)

// idleInterval is how often the screens are laid out while nothing happens.
const idleInterval = time.Second

// System is what the shell uses of the computer besides its input devices.
type System struct {
	Speaker   Speaker
	Clipboard SystemClipboard
	// SystemFonts lets installed fonts draw the scripts that ours lack.
	SystemFonts bool
	// SystemDialogs allows the system's file dialog, which no test could answer.
	SystemDialogs bool
}

// Shell joins the parts that every screen shares. It and its parts belong to the
// window's goroutine, except where a method says otherwise.
type Shell struct {
	Screens   *Stack
	Dialogs   *Dialogs
	Toasts    *Toasts
	Tasks     *Tasks
	Clipboard *Clipboard
	Input     *Input
	Layout    *Layout

	Store *saves.Store
	// Settings are changed in place. They take effect and are saved by themselves.
	Settings *settings.File
	Devices  *input.Devices
	Frontend *Frontend
	Library  *library.Library
	// Title names what is being played, for the title bar.
	Title string

	system    System
	frame     *frame
	palette   palette
	updatedAt time.Duration
	// unsaved says that a screen may have changed the settings since nextSave last came.
	unsaved  bool
	nextSave time.Duration
}

// New returns a shell without screens.
func New(store *saves.Store, system System) (*Shell, error) {
	fontCache := ""
	if system.SystemFonts {
		fontCache = store.Path("cache", "fonts")
	}
	typesetter, err := paint.NewTypesetter(fontCache)
	if err != nil {
		return nil, err
	}
	s := &Shell{Store: store, system: system}
	s.frame = &frame{Env: widget.Env{Typesetter: typesetter, RequestPaste: s.pasteIntoField}}
	s.Screens = &Stack{frame: s.frame, onGameClosed: s.forgetGame}
	s.Tasks = &Tasks{frame: s.frame, screens: s.Screens}
	s.Toasts = &Toasts{frame: s.frame, tasks: s.Tasks}
	s.Screens.onPush = s.Toasts.screenOpened
	s.Dialogs = &Dialogs{frame: s.frame, screens: s.Screens, tasks: s.Tasks}
	s.Clipboard = &Clipboard{system: system.Clipboard, screens: s.Screens, tasks: s.Tasks, toasts: s.Toasts}
	s.Frontend = &Frontend{Speaker: system.Speaker, notify: s.Toasts.Show}

	s.Settings, err = settings.Open(store, func(err error) { s.Toasts.Show("The settings are not saved: " + err.Error() + ".") })
	if err != nil {
		s.Tasks.Post(func() { s.Dialogs.Alert("Some settings could not be read", err) })
	}
	s.Toasts.Warn(s.Settings.Warnings)
	s.Devices = &input.Devices{Config: &s.Settings.Input}
	s.Layout = &Layout{frame: s.frame, screens: s.Screens, toasts: s.Toasts, settings: s.Settings, before: s.applySettings}
	s.Input = &Input{
		frame: s.frame, screens: s.Screens, toasts: s.Toasts, layout: s.Layout,
		settings: s.Settings, devices: s.Devices, frontend: s.Frontend,
	}
	system.Speaker.Configure(s.Settings.Sound)
	s.Library = library.New(store)
	s.ScanLibrary()
	return s, nil
}

// Close ends every screen, and waits until all that must be saved is.
func (s *Shell) Close() error {
	s.Screens.Quit()
	s.Settings.Close()
	s.Library.Close()
	s.Tasks.beforeExit.Wait()
	return s.Dialogs.pendingErr
}

// Refresh has the screens described again in the next update. Any goroutine may call it.
func (s *Shell) Refresh() { s.frame.refresh() }

// Update takes in the devices' state at a time, measured from any fixed instant.
func (s *Shell) Update(now time.Duration, display Display, snapshot *input.Snapshot) {
	// Time in which the window stood still does not count: nobody could read a message then.
	const longestStep = 250 * time.Millisecond
	elapsed := min(now-s.updatedAt, longestStep)
	s.frame.Now, s.updatedAt = s.frame.Now+elapsed, now
	s.Layout.fit(display)
	s.Tasks.runPosted()
	s.Input.take(snapshot)
	s.Screens.tick()
	s.Input.publishPads(snapshot.Mouse, display.Size)
	s.Toasts.expire(elapsed)
	if s.Layout.due() {
		s.Layout.update()
	}
	if s.unsaved && s.frame.Now >= s.nextSave {
		s.unsaved, s.nextSave = false, s.frame.Now+idleInterval
		s.Settings.Save()
	}
}

// applySettings puts into effect whatever a screen has changed.
func (s *Shell) applySettings(mayHaveChanged bool) {
	s.unsaved = s.unsaved || mayHaveChanged
	s.Frontend.Configure(s.Settings.Sound)
	s.Devices.SetScope(s.frame.game.Scope())
}

func (s *Shell) pasteIntoField() {
	s.Clipboard.Paste(func(text string) {
		if s.Layout.update(); text != "" {
			s.Screens.top().layer.Handle(widget.Event{Action: widget.Type, Text: text})
		}
	})
}

// AllowsSystemDialogs reports whether a screen may open the system's file dialog.
func (s *Shell) AllowsSystemDialogs() bool { return s.system.SystemDialogs }

// UnlessUnsaved calls leave at once or, while some game's progress cannot be
// written, once the player has agreed. verb labels the button that does it.
func (s *Shell) UnlessUnsaved(verb string, leave func()) {
	if err := s.Store.Unsaved(); err != nil {
		s.Dialogs.Confirm("Lose your progress?", Sentence(err)+" Once that is put right it is saved within a second, but only if twoup is still open.", verb, leave)
	} else {
		leave()
	}
}
