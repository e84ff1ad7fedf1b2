package shell

import (
	"slices"
	"time"
	"unicode/utf8"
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

// Toast shows a message for long enough to read it, without interrupting.
func (s *Shell) Toast(text string) { s.ToastAbout(text, text) }

// ToastAbout is Toast in place of any earlier message on the same topic.
func (s *Shell) ToastAbout(topic, text string) { s.Post(func() { s.addToast(topic, text) }) }

// Warn is Toast for an error, unless that is nil.
func (s *Shell) Warn(err error) {
	if err != nil {
		s.Toast(Sentence(err))
	}
}

// Feedback shows a toast of a few words about what the player has just pressed.
// The toast replaces the previous feedback, and goes when another screen opens.
func (s *Shell) Feedback(text string) { s.addToast(feedbackTopic, text) }

func (s *Shell) addToast(topic, text string) {
	const least, perCharacter = 1500 * time.Millisecond, 55 * time.Millisecond
	reading := least + perCharacter*time.Duration(min(utf8.RuneCountInString(text), 200))
	s.toasts = slices.DeleteFunc(s.toasts, func(t toast) bool { return t.topic == topic })
	s.toasts = append(s.toasts[max(0, len(s.toasts)+1-maxToasts):], toast{text, s.env.Now, s.env.Now + reading, topic})
	s.Refresh()
}

// shortenToasts ends toasts early, for when the player has moved on to a menu.
func (s *Shell) shortenToasts() {
	const shortest = 1500 * time.Millisecond
	for i, t := range s.toasts {
		s.toasts[i].until = min(t.until, t.since+shortest)
	}
}

func (s *Shell) dropFeedback() {
	s.toasts = slices.DeleteFunc(s.toasts, func(t toast) bool { return t.topic == feedbackTopic })
}

// expireToasts removes the toasts that have been shown for long enough. The
// elapsed time does not count for those that are waiting for room.
func (s *Shell) expireToasts(elapsed time.Duration) {
	before := len(s.toasts)
	for i := range min(s.waitingToasts, before) {
		s.toasts[i].since += elapsed
		s.toasts[i].until += elapsed
	}
	if s.toasts = slices.DeleteFunc(s.toasts, func(t toast) bool { return s.env.Now >= t.until }); len(s.toasts) < before {
		s.Refresh()
	}
}
