package shell

import (
	"slices"

	"twoup/ui/widget"
)

// Job is slow work that the player has asked for, and that goes on in the
// background. Quitting waits for it where the player can see that.
type Job interface {
	// Progress gives a title for the work, and how much of it is done, from 0 to 1.
	Progress() (title string, done float64)
	Cancel()
}

// Track notes a job, until the result is called with whether the job has failed.
func (t *Tasks) Track(job Job) (ended func(failed bool)) {
	t.jobs = append(t.jobs, job)
	return func(failed bool) {
		t.jobs = slices.DeleteFunc(t.jobs, func(other Job) bool { return other == job })
		if failed {
			t.screens.Remove(t.quitting) // the player must be able to read why
		}
	}
}

// AskToQuit ends the program once every Job has ended, unless that would lose
// progress and the player declines.
func (s *Shell) AskToQuit() {
	s.UnlessUnsaved("Quit anyway", func() {
		if len(s.Tasks.jobs) == 0 {
			s.Screens.Quit()
			return
		}
		s.Screens.ReturnHome()
		s.Tasks.quitting = &quitDialog{s.Tasks, s.Screens}
		s.Screens.Push(s.Tasks.quitting)
	})
}

// quitDialog shows the oldest job, and quits after the last.
type quitDialog struct {
	tasks   *Tasks
	screens *Stack
}

func (q *quitDialog) Tick() {
	if len(q.tasks.jobs) == 0 && q.screens.IsTop(q) {
		q.screens.Quit()
	}
}

func (q *quitDialog) View() widget.Widget {
	if len(q.tasks.jobs) == 0 {
		return nil
	}
	title, done := q.tasks.jobs[0].Progress()
	stay := func() { q.screens.Remove(q) }
	quitNow := func() {
		for _, job := range q.tasks.jobs {
			job.Cancel()
		}
		q.screens.Quit()
	}
	return widget.Dialog{
		Title: title, Text: "twoup will quit when that is done.", Body: widget.Progress(done), OnBack: stay,
		Buttons: []widget.Widget{
			widget.Button{Label: "Stay", OnPress: stay},
			widget.Button{Label: "Quit without it", Kind: widget.Danger, OnPress: quitNow},
		},
	}
}
