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

// Dialogs pushes the small screens that many others need: alerts, questions and progress.
type Dialogs struct {
	frame   *frame
	screens *Stack
	tasks   *Tasks
	// pendingErr is the error of AlertOnClose, until the player has been shown it.
	pendingErr error
	// crashes are the times of the latest crashes in a core.
	crashes [2]time.Time
}

// popup is a screen without state of its own.
type popup struct{ view func() widget.Widget }

func (p *popup) View() widget.Widget { return p.view() }

// Show pushes a screen that is only a view, which calls dismiss to go.
func (d *Dialogs) Show(view func(dismiss func()) widget.Widget) Screen {
	p := &popup{}
	p.view = func() widget.Widget { return view(func() { d.screens.Remove(p) }) }
	d.screens.Push(p)
	return p
}

// Alert says that something failed, and why.
func (d *Dialogs) Alert(title string, err error) {
	d.Show(func(dismiss func()) widget.Widget {
		return widget.Dialog{
			Title: title, Icon: widget.IconWarning, Color: widget.Bad, Text: Sentence(err), OnBack: dismiss,
			Buttons: []widget.Widget{widget.Button{Label: "OK", Kind: widget.Primary, OnPress: dismiss}},
		}
	})
}

// AlertOnClose is Alert for a screen that is closing, perhaps with the whole program.
// If no screen is left to show the error on, Shell.Close returns the error.
// Crashes in quick succession end the program.
func (d *Dialogs) AlertOnClose(title string, err error) {
	d.pendingErr = errors.Join(d.pendingErr, err)
	if _, crashed := errors.AsType[*play.CrashError](err); crashed && d.crashRepeats() {
		d.tasks.Post(d.screens.Quit)
		return
	}
	d.tasks.Post(func() {
		d.pendingErr = nil
		d.Alert(title, err)
	})
}

// crashRepeats notes a crash, and reports whether it is the third in so short a
// time that a stuck or mashed button would go on causing them.
func (d *Dialogs) crashRepeats() bool {
	const atOnce = 5 * time.Second
	earliest := d.crashes[0]
	d.crashes = [2]time.Time{d.crashes[1], time.Now()}
	return time.Since(earliest) < atOnce
}

// Confirm asks before something that cannot be undone. verb labels the button
// that does it.
func (d *Dialogs) Confirm(question, consequence, verb string, do func()) {
	d.Show(func(dismiss func()) widget.Widget {
		return widget.Dialog{Title: question, Text: consequence, OnBack: dismiss, Buttons: []widget.Widget{
			widget.Button{Label: "Cancel", OnPress: dismiss},
			widget.Button{Label: verb, Kind: widget.Danger, OnPress: func() { dismiss(); do() }},
		}}
	})
}

// progressDialog is the screen of ShowProgress.
type progressDialog struct {
	frame   *frame
	screens *Stack
	title   string
	showAt  time.Duration
	visible bool
}

// ShowProgress pushes a dialog with a spinner, for work in the background that
// the player can cancel. The dialog stays invisible if the work ends quickly.
func (d *Dialogs) ShowProgress(title string) Screen {
	const delay = 200 * time.Millisecond
	screen := &progressDialog{frame: d.frame, screens: d.screens, title: title, showAt: d.frame.Now + delay}
	d.screens.Push(screen)
	return screen
}

func (w *progressDialog) Tick() {
	if !w.visible && w.frame.Now >= w.showAt {
		w.visible = true
		w.frame.refresh()
	}
}

func (w *progressDialog) View() widget.Widget {
	cancel := func() { w.screens.Remove(w) }
	return widget.If(w.visible, widget.Dialog{
		Body:   widget.Row(12, widget.Spinner(), widget.Grow(widget.Text{Text: w.title, Lines: 3})),
		OnBack: cancel, Buttons: []widget.Widget{widget.Button{Label: "Cancel", OnPress: cancel}},
	})
}
