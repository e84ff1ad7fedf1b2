package lobby

import (
	"errors"

	"twoup/lobbyclient"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/screens/connection"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const unreachableAdvice = "On one network, both firewalls must allow twoup, as must Local Network in macOS's Privacy & Security. " +
	"From elsewhere, ask the host for an invite, or to forward the port."

// dialogAction is something to do about a failure. A dialog's last action is its default.
type dialogAction struct {
	label string
	do    func()
}

// errorDialog is a dialog about what went wrong, and what to try.
type errorDialog struct {
	title, text, advice string
	actions             []dialogAction
	// risky leaves the focus on Close, so that a careless press takes no action.
	risky bool
}

func (s errorDialog) show(sh *shell.Shell) {
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		buttons := []w.Widget{w.Button{Label: "Close", OnPress: dismiss}}
		for i, r := range s.actions {
			button := w.Button{Label: r.label, OnPress: func() { dismiss(); r.do() }}
			if s.risky {
				button.Kind = w.Danger
			} else if i == len(s.actions)-1 {
				button.Kind, button.Default = w.Primary, true
			}
			buttons = append(buttons, button)
		}
		return w.Dialog{
			Title: s.title, Icon: w.IconWarning, Color: w.Caution, Text: s.text, Width: 500, OnBack: dismiss,
			Body: w.If(s.advice != "", w.Notice(s.advice, w.Accent)), Buttons: buttons,
		}
	})
}

// failed says why the guest did not get in, and at which step.
func (a attempt) failed(route *lobbyclient.Route, err error) {
	if refusal, ok := errors.AsType[*room.Refusal](err); ok {
		a.refused(route, refusal)
		return
	}
	s := errorDialog{title: route.Progress().Step + " failed", text: shell.Sentence(err), actions: []dialogAction{
		{"Check my connection", func() { connection.Check(a.sh, a.client) }}, {"Try again", a.start},
	}}
	if route.Group() != nil {
		s.title = "The room is open, but you cannot get through"
	} else if errors.Is(err, link.ErrUnreachable) {
		s.advice = unreachableAdvice
	}
	s.show(a.sh)
}

func (a attempt) refused(route *lobbyclient.Route, refusal *room.Refusal) {
	s := errorDialog{title: "You cannot enter this room", text: shell.Sentence(refusal)}
	switch refusal.Reason {
	case auth.WrongPassword:
		if a.options.Password == "" {
			s.text = "This room has a password."
		}
		a.askPassword(s.text)
		return
	case auth.InviteRevoked:
		s.actions = []dialogAction{{"Enter its password", func() { a.askPassword("A room may have a password as well as invites.") }}}
	case auth.NoPassword:
		a.options.Password = ""
		s.actions = []dialogAction{{"Join without one", a.start}}
	case auth.HostKeyChanged:
		s.title = "This host's key has changed"
		if route.Remembered {
			a.hostKey = new(auth.Key)
			s.actions, s.risky = []dialogAction{{"Trust the new key", a.start}}, true
		}
	case room.ROMMismatch:
		a.game = nil
		s.actions = []dialogAction{{"Join, and look for it", a.start}}
	case room.SeatTaken:
		a.options.Seats.Seat = 0
		s.actions = []dialogAction{{"Take any place", a.start}}
	case room.Full, room.Busy:
		s.actions = []dialogAction{{"Try again", a.start}}
	}
	s.show(a.sh)
}

func (a attempt) askPassword(why string) {
	a.sh.Dialogs.Ask(shell.Question{
		Title: "Password", Icon: w.IconLock, Text: why, Verb: "Join",
		Field: w.Field{Label: "Password", Value: new(string), Secret: true},
		Take: func(password string) error {
			a.options.Password = password
			a.sh.Tasks.Post(a.start) // once the question has gone
			return nil
		},
	})
}

// disconnected says why a guest is no longer in its room. run is a match that this cut short, or nil.
func (a attempt) disconnected(why error, run *play.Continuation) {
	s := errorDialog{title: "You are no longer in the room", text: shell.Sentence(why)}
	if run != nil {
		s.advice = "The game is not lost. Any one of you can host a room that continues from where it stopped."
		s.actions = append(s.actions, dialogAction{"Host it from here", func() { AskHost(a.sh, run) }})
	}
	if !errors.Is(why, session.ErrKicked) { // the likeliest, since hosting may split friends whose room is still open
		s.actions = append(s.actions, dialogAction{"Join again", a.start})
	}
	s.show(a.sh)
}
