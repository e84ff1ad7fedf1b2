package shell

import (
	"fmt"
	"runtime/debug"
)

// Post has a function called on the window's goroutine.
func (s *Shell) Post(do func()) {
	s.postMu.Lock()
	defer s.postMu.Unlock()
	s.posted = append(s.posted, do)
}

func (s *Shell) runPosted() {
	s.postMu.Lock()
	posted := s.posted
	s.posted = nil
	s.postMu.Unlock()
	for _, do := range posted {
		if s.Running() {
			do()
			s.Refresh()
		}
	}
}

// Go does slow work in the background for a screen. The function that work
// returns is then called on the window's goroutine, unless the screen has gone.
func (s *Shell) Go(screen Screen, work func() (then func())) {
	go func() {
		defer s.forwardPanic()
		then := work()
		s.Post(func() {
			if s.Has(screen) {
				then()
			}
		})
	}()
}

// GoBeforeExit runs work in the background. The program does not exit until work has returned.
func (s *Shell) GoBeforeExit(work func()) {
	s.exitTasks.Go(func() {
		defer s.forwardPanic()
		work()
	})
}

// forwardPanic moves a panic to the window's goroutine, which saves the game
// before the program exits. A panic on any other goroutine would exit at once.
func (s *Shell) forwardPanic() {
	if cause := recover(); cause != nil {
		trace := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
		s.Post(func() { panic(trace) })
	}
}

// Queue is GoBeforeExit for work that must keep its order.
type Queue struct {
	sh *Shell
	// idle is closed when the latest work has ended.
	idle chan struct{}
}

// NewQueue returns an empty queue, for use on the window's goroutine.
func (s *Shell) NewQueue() *Queue {
	q := &Queue{sh: s, idle: make(chan struct{})}
	close(q.idle)
	return q
}

// Do adds work, whose error is shown to the player.
func (q *Queue) Do(work func() error) {
	previous, done := q.idle, make(chan struct{})
	q.idle = done
	q.sh.GoBeforeExit(func() {
		defer close(done)
		<-previous
		q.sh.Warn(work())
	})
}

// Wait returns when all work given so far has ended.
func (q *Queue) Wait() { <-q.idle }
