package shell

import "twoup/ui/widget"

// Question asks for one line of text.
type Question struct {
	Title, Text string
	Icon        widget.Icon
	// Field holds the answer so far.
	Field widget.Field
	// Verb labels the button that calls Take, whose error keeps the question open.
	Verb string
	Take func(text string) error
}

// Ask puts a question in a dialog.
func (d *Dialogs) Ask(q Question) {
	problem := ""
	var dialog Screen
	take := func() {
		if err := q.Take(*q.Field.Value); err != nil {
			problem = Sentence(err)
		} else {
			d.screens.Remove(dialog)
		}
	}
	q.Field.OnSubmit, q.Field.OnChange = take, func() { problem = "" }
	dialog = d.Show(func(dismiss func()) widget.Widget {
		return widget.Dialog{
			Title: q.Title, Icon: q.Icon, Text: q.Text, OnBack: dismiss,
			Body:    widget.Column(12, q.Field, widget.If(problem != "", widget.Notice(problem, widget.Bad))),
			Buttons: []widget.Widget{widget.Button{Label: "Cancel", OnPress: dismiss}, widget.Button{Label: q.Verb, Kind: widget.Primary, OnPress: take}},
		}
	})
}
