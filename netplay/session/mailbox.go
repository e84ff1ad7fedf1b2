package session

import (
	"context"
	"sync"
)

// mailbox passes work from other goroutines to the loop. It is safe for concurrent use.
type mailbox struct {
	// open ends when the loop does. The workers must then end too.
	open    context.Context
	close   context.CancelFunc
	workers sync.WaitGroup
	wake    chan struct{}

	mu    sync.Mutex
	queue []func()
}

func newMailbox() *mailbox {
	m := &mailbox{wake: make(chan struct{}, 1)}
	m.open, m.close = context.WithCancel(context.Background())
	return m
}

// post has the loop call action, unless the loop has ended. It never waits.
func (m *mailbox) post(action func()) {
	m.mu.Lock()
	if m.open.Err() == nil {
		m.queue = append(m.queue, action)
	}
	m.mu.Unlock()
	m.wakeLoop()
}

func (m *mailbox) wakeLoop() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// runQueued is called by the loop.
func (m *mailbox) runQueued() {
	m.mu.Lock()
	queue := m.queue
	m.queue = nil
	m.mu.Unlock()
	for _, action := range queue {
		action()
	}
}

// call has the loop call action, and waits until it has, or until the loop has ended.
func (m *mailbox) call(action func()) {
	called := make(chan struct{})
	m.post(func() { action(); close(called) })
	select {
	case <-called:
	case <-m.open.Done():
	}
}
