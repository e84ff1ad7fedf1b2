package shell

import (
	"errors"
	"strings"
	"time"

	"twoup/emu/plaintext"
	"twoup/play"
	"twoup/ui/widget"
)

// Sentence words an error for the player: a capital first, a full stop last.
func Sentence(err error) string {
	return plaintext.Sentence(strings.ReplaceAll(err.Error(), "\n", "; "))
}

// popup is a screen without state of its own.
type popup struct{ view func() widget.Widget }

func (p *popup) View() widget.Widget { return p.view() }

// Show pushes a screen that is only a view, which calls dismiss to go.
func (s *Shell) Show(view func(dismiss func()) widget.Widget) Screen {
	p := &popup{}
	p.view = func() widget.Widget { return view(func() { s.Remove(p) }) }
	s.Push(p)
	return p
}

// Alert says that something failed, and why.
func (s *Shell) Alert(title string, err error) {
	s.Show(func(dismiss func()) widget.Widget {
		return widget.Dialog{
			Title: title, Icon: widget.IconWarning, Color: widget.Bad, Text: Sentence(err), OnBack: dismiss,
			Buttons: []widget.Widget{widget.Button{Label: "OK", Kind: widget.Primary, OnPress: dismiss}},
		}
	})
}

// AlertOnClose is Alert for a screen that is closing, perhaps with the whole program.
// If no screen is left to show the error on, Shell.Close returns the error.
// Crashes in quick succession end the program.
func (s *Shell) AlertOnClose(title string, err error) {
	s.pendingErr = errors.Join(s.pendingErr, err)
	if _, crashed := errors.AsType[*play.CrashError](err); crashed && s.crashRepeats() {
		s.Post(s.Quit)
		return
	}
	s.Post(func() {
		s.pendingErr = nil
		s.Alert(title, err)
	})
}

// crashRepeats notes a crash, and reports whether it is the third in so short a
// time that a stuck or mashed button would go on causing them.
func (s *Shell) crashRepeats() bool {
	const atOnce = 5 * time.Second
	earliest := s.crashes[0]
	s.crashes = [2]time.Time{s.crashes[1], time.Now()}
	return time.Since(earliest) < atOnce
}

// Confirm asks before something that cannot be undone. verb labels the button
// that does it.
func (s *Shell) Confirm(question, consequence, verb string, do func()) {
	s.Show(func(dismiss func()) widget.Widget {
		return widget.Dialog{Title: question, Text: consequence, OnBack: dismiss, Buttons: []widget.Widget{
			widget.Button{Label: "Cancel", OnPress: dismiss},
			widget.Button{Label: verb, Kind: widget.Danger, OnPress: func() { dismiss(); do() }},
		}}
	})
}

// progressDialog is the screen of ShowProgress.
type progressDialog struct {
	sh      *Shell
	title   string
	showAt  time.Duration
	visible bool
}

// ShowProgress pushes a dialog with a spinner, for work in the background that
// the player can cancel. The dialog stays invisible if the work ends quickly.
func (s *Shell) ShowProgress(title string) Screen {
	const delay = 200 * time.Millisecond
	screen := &progressDialog{sh: s, title: title, showAt: s.env.Now + delay}
	s.Push(screen)
	return screen
}

func (w *progressDialog) Tick() {
	if !w.visible && w.sh.env.Now >= w.showAt {
		w.visible = true
		w.sh.Refresh()
	}
}

func (w *progressDialog) View() widget.Widget {
	cancel := func() { w.sh.Remove(w) }
	return widget.If(w.visible, widget.Dialog{
		Body:   widget.Row(12, widget.Spinner(), widget.Grow(widget.Text{Text: w.title, Lines: 3})),
		OnBack: cancel, Buttons: []widget.Widget{widget.Button{Label: "Cancel", OnPress: cancel}},
	})
}
