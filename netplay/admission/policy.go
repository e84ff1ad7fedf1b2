package admission

import (
	"errors"
	"slices"
	"sync"

	"twoup/netplay/auth"
	"twoup/netplay/room"
)

// maxRequests bounds the guests who wait for the host's player.
const maxRequests = 8

// Request is a guest who waits for the host's player to let it in.
type Request struct {
	// ID is for Policy.Answer.
	ID   int
	Name string
	Key  auth.Key
}

type pendingRequest struct {
	Request
	answer chan bool
}

// Rules say who enters a room without proving a password or a pass.
type Rules struct {
	// Open lets anybody in.
	Open bool
	// Known, unless nil, reports whether a key was approved in an earlier room.
	Known func(auth.Key) bool
	// Unattended says that no player is there to approve anybody else.
	Unattended bool
	// OnChange is called, on any goroutine, when Policy.Requests has changed.
	OnChange func()
}

// Policy holds one room's approvals and bans. It is safe for concurrent use.
type Policy struct {
	rules Rules

	mu               sync.Mutex
	approved, banned map[auth.Key]bool
	answers          map[int]chan bool // by Request.ID
	requests         []Request
	lastID           int
}

// NewPolicy starts with nobody approved or banned.
func NewPolicy(rules Rules) *Policy {
	return &Policy{rules: rules, approved: map[auth.Key]bool{}, banned: map[auth.Key]bool{}, answers: map[int]chan bool{}}
}

// Requests are the guests who wait, the oldest first. The slice never changes afterwards.
func (p *Policy) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests
}

// Answer lets a waiting guest in or turns it away. An approval holds for as long
// as the room lasts.
func (p *Policy) Answer(id int, approve bool) (Request, error) {
	pending := p.take(id)
	if pending == nil {
		return Request{}, errors.New("that guest is no longer waiting")
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.approved[pending.Key] = approve
	pending.answer <- approve
	return pending.Request, nil
}

// Revoke forgets a key's approval. With ban, the key is refused from now on.
func (p *Policy) Revoke(key auth.Key, ban bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.approved, key)
	p.banned[key] = p.banned[key] || ban
}

// Banned reports whether a key has been banned.
func (p *Policy) Banned(key auth.Key) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.banned[key]
}

// judge gives a request to wait on, or a reason to refuse, or neither for a guest
// who may enter at once.
func (p *Policy) judge(key auth.Key, name string, knowsSecret bool) (*pendingRequest, auth.Reason) {
	welcome := knowsSecret || p.rules.Open || p.rules.Known != nil && p.rules.Known(key)
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.banned[key]:
		return nil, room.Banned
	case welcome || p.approved[key]:
		return nil, ""
	case p.rules.Unattended:
		return nil, room.Denied
	case len(p.requests) >= maxRequests:
		return nil, room.Busy
	}
	p.lastID++
	pending := &pendingRequest{Request{ID: p.lastID, Name: name, Key: key}, make(chan bool, 1)}
	p.answers[pending.ID] = pending.answer
	p.requests = append(slices.Clone(p.requests), pending.Request)
	p.rules.OnChange()
	return pending, ""
}

// take removes a request from the queue, or gives nil if it is no longer there.
func (p *Policy) take(id int) *pendingRequest {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.requests, func(r Request) bool { return r.ID == id })
	if i < 0 {
		return nil
	}
	pending := &pendingRequest{p.requests[i], p.answers[id]}
	p.requests = slices.Delete(slices.Clone(p.requests), i, i+1)
	delete(p.answers, id)
	p.rules.OnChange()
	return pending
}
