package savedata

import (
	"time"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/games"
	w "twoup/ui/widget"
)

// ContinueToggle offers to continue a run, with its date and picture. It is nil without a run.
func ContinueToggle(run *play.Continuation, on bool, onChange func(on bool)) w.Widget {
	if run == nil {
		return nil
	}
	detail := "Played " + games.When(run.At, time.Now())
	if run.Owner().IsGroup() {
		detail += ", with a group. Your own save is not touched"
	} else if run.Owner() != saves.Own {
		detail += ", in a friend's game. Your own save is not touched"
	}
	return w.Column(w.Tight,
		w.Row(w.Gap,
			w.Sized(72, 0, w.Picture{Image: run.Picture, Icon: w.IconGamepad}),
			w.Grow(w.Toggle{Label: "Continue where it stopped", Detail: detail, On: on, OnChange: onChange}),
		),
		w.If(on && run.Outdated, w.Notice("The game has been saved since then. That newer save goes to the save history.", w.Caution)),
	)
}
