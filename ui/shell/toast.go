package shell

import (
	"slices"
	"time"
	"unicode/utf8"

	"twoup/ui/widget"
)

const (
	maxToasts     = 3
	feedbackTopic = ""
)

type toast struct {
	text         string
	since, until time.Duration
	// A newer toast with the same topic replaces this one.
	topic string
}

// Toasts are the short messages that appear over the screens. Any goroutine may
// call Show, ShowAbout and Warn.
type Toasts struct {
	frame *frame
	tasks *Tasks
	list  []toast
	// waiting counts the oldest toasts, for which the window has no room yet.
	waiting int
	layer   widget.Layer
}

// Show shows a message for long enough to read it, without interrupting.
func (t *Toasts) Show(text string) { t.ShowAbout(text, text) }

// ShowAbout is Show in place of any earlier message on the same topic.
func (t *Toasts) ShowAbout(topic, text string) { t.tasks.Post(func() { t.add(topic, text) }) }

// Warn is Show for an error, unless that is nil.
func (t *Toasts) Warn(err error) {
	if err != nil {
		t.Show(Sentence(err))
	}
}

// Feedback shows a toast of a few words about what the player has just pressed.
// The toast replaces the previous feedback, and goes when another screen opens.
func (t *Toasts) Feedback(text string) { t.add(feedbackTopic, text) }

func (t *Toasts) add(topic, text string) {
	const least, perCharacter = 1500 * time.Millisecond, 55 * time.Millisecond
	reading := least + perCharacter*time.Duration(min(utf8.RuneCountInString(text), 200))
	t.list = slices.DeleteFunc(t.list, func(old toast) bool { return old.topic == topic })
	t.list = append(t.list[max(0, len(t.list)+1-maxToasts):], toast{text, t.frame.Now, t.frame.Now + reading, topic})
	t.frame.refresh()
}

// shorten ends toasts early, for when the player has moved on to a menu.
func (t *Toasts) shorten() {
	const shortest = 1500 * time.Millisecond
	for i, old := range t.list {
		t.list[i].until = min(old.until, old.since+shortest)
	}
}

// screenOpened removes the feedback, which was about the previous screen, and shortens the rest.
func (t *Toasts) screenOpened() {
	t.list = slices.DeleteFunc(t.list, func(old toast) bool { return old.topic == feedbackTopic })
	t.shorten()
}

// expire removes the toasts that have been shown for long enough. The
// elapsed time does not count for those that are waiting for room.
func (t *Toasts) expire(elapsed time.Duration) {
	before := len(t.list)
	for i := range min(t.waiting, before) {
		t.list[i].since += elapsed
		t.list[i].until += elapsed
	}
	if t.list = slices.DeleteFunc(t.list, func(old toast) bool { return t.frame.Now >= old.until }); len(t.list) < before {
		t.frame.refresh()
	}
}
