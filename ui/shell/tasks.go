package shell

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// Tasks moves work off the window's goroutine, and its results back on to it.
type Tasks struct {
	frame   *frame
	screens *Stack

	mu     sync.Mutex
	posted []func()
	// beforeExit counts the running work of GoBeforeExit.
	beforeExit sync.WaitGroup
	// jobs are those of Track, and quitting is the latest dialog to have waited for them, or nil.
	jobs     []Job
	quitting Screen
}

// Post has a function called on the window's goroutine. Any goroutine may call Post.
func (t *Tasks) Post(do func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.posted = append(t.posted, do)
}

func (t *Tasks) runPosted() {
	t.mu.Lock()
	posted := t.posted
	t.posted = nil
	t.mu.Unlock()
	for _, do := range posted {
		if t.screens.Running() {
			do()
			t.frame.refresh()
		}
	}
}

// Go does slow work in the background for a screen. The function that work
// returns is then called on the window's goroutine, unless the screen has gone.
func (t *Tasks) Go(screen Screen, work func() (then func())) {
	go func() {
		defer t.forwardPanic()
		then := work()
		t.Post(func() {
			if t.screens.Has(screen) {
				then()
			}
		})
	}()
}

// GoBeforeExit runs work in the background. The program does not exit until work has returned.
func (t *Tasks) GoBeforeExit(work func()) {
	t.beforeExit.Go(func() {
		defer t.forwardPanic()
		work()
	})
}

// forwardPanic moves a panic to the window's goroutine, which saves the game
// before the program exits. A panic on any other goroutine would exit at once.
func (t *Tasks) forwardPanic() {
	if cause := recover(); cause != nil {
		trace := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
		t.Post(func() { panic(trace) })
	}
}

// Queue is Tasks.GoBeforeExit for work that must keep its order.
type Queue struct {
	tasks  *Tasks
	toasts *Toasts
	// idle is closed when the latest work has ended.
	idle chan struct{}
}

// NewQueue returns an empty queue, for use on the window's goroutine.
func (s *Shell) NewQueue() *Queue {
	q := &Queue{tasks: s.Tasks, toasts: s.Toasts, idle: make(chan struct{})}
	close(q.idle)
	return q
}

// Do adds work, whose error is shown to the player.
func (q *Queue) Do(work func() error) {
	previous, done := q.idle, make(chan struct{})
	q.idle = done
	q.tasks.GoBeforeExit(func() {
		defer close(done)
		<-previous
		q.toasts.Warn(work())
	})
}

// Wait returns when all work given so far has ended.
func (q *Queue) Wait() { <-q.idle }
