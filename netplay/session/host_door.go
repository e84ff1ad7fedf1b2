package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/wait"
	"twoup/netplay/wire"
)

const (
	// maxRequests bounds the guests who wait for the host's player.
	maxRequests = 8

	twinPoll = 50 * time.Millisecond
)

// door decides who gets in. Except for gate, it belongs to the loop's goroutine.
type door struct {
	gate             *auth.Gate
	approved, banned map[auth.Key]bool
	answers          map[int]chan<- bool // by Request.ID
	lastRequest      int
}

func newDoor(config HostConfig) door {
	return door{
		gate:     auth.NewGate(auth.GateConfig{Version: wire.Version, Key: config.Key, Password: config.Password, Passes: config.Passes}),
		approved: map[auth.Key]bool{}, banned: map[auth.Key]bool{}, answers: map[int]chan<- bool{},
	}
}

// applicant is a guest that has proved who it is, and said what it wants.
type applicant struct {
	conn  link.Conn
	key   auth.Key
	name  string
	hello *wire.Hello
	since time.Duration
}

func (h *host) acceptGuests() {
	for porch := newPorch(); porch.reserve(h.life); {
		conn, err := h.config.Listener.Accept(h.life)
		if err != nil {
			return
		}
		standing, leave := porch.occupy(h.life, &h.workers)
		h.workers.Go(func() {
			defer leave()
			if a := h.vet(standing, leave, conn); a == nil || !h.letIn(a) {
				conn.Close()
			}
		})
	}
}

// vet takes a new link as far as its Hello, or gives nil. It gives up when
// standing ends, unless it has left the porch to wait for approval.
func (h *host) vet(standing context.Context, leavePorch func(), conn link.Conn) *applicant {
	proven, err := h.door.gate.Examine(standing, conn)
	if refusal, ok := errors.AsType[*auth.Refusal](err); ok {
		h.post(h.life, func() { h.notef("Somebody was turned away: %v.", refusal) })
	}
	if err != nil {
		return nil
	}
	a := &applicant{conn: conn, key: proven.Key, name: room.PlainName(proven.Name)}
	reason := h.permit(proven, a, func() {
		leavePorch()
		standing = h.life
	})
	if reason != "" {
		_ = proven.Refuse(standing, reason) // it may have gone
		return nil
	}
	if proven.Admit(standing) != nil {
		return nil
	}
	if a.hello = receiveHello(standing, conn); a.hello == nil {
		return nil
	}
	return a
}

// letIn reports whether the loop took an applicant's link over.
func (h *host) letIn(a *applicant) bool {
	for a.since = h.now(); ; wait.For(h.life, twinPoll) {
		answer, asked := ask(h.Session, func() placement { return h.place(a) })
		if answer.refusal != nil {
			sendRefusal(h.life, a.conn, answer.refusal)
		}
		if !asked || !answer.undecided {
			return asked && answer.refusal == nil
		}
	}
}

func receiveHello(ctx context.Context, conn link.Conn) *wire.Hello {
	ctx, cancel := context.WithTimeout(ctx, DisconnectTimeout)
	defer cancel()
	record, err := conn.Receive(ctx)
	if err != nil {
		return nil
	}
	message, _ := (&wire.Decoder{From: wire.RoleApplicant}).Decode(record)
	hello, _ := message.(*wire.Hello)
	return hello
}

func sendRefusal(ctx context.Context, conn link.Conn, refusal *wire.Refuse) {
	if records, err := wire.Encode(refusal); err == nil {
		_ = conn.Send(ctx, records[0]) // it may have gone
	}
}

// permit gives the reason why a guest must stay out, or "" once it may enter.
// It calls onHold before it waits for the host's player.
func (h *host) permit(proven *auth.Applicant, a *applicant, onHold func()) auth.Reason {
	welcome := proven.KnowsSecret || h.config.Open || h.config.Approvals != nil && h.config.Approvals.Has(a.key)
	answer := make(chan bool, 1)
	request := 0
	reason, asked := ask(h.Session, func() auth.Reason {
		switch {
		case h.door.banned[a.key]:
			return room.Banned
		case welcome || h.door.approved[a.key]:
		case len(h.status.Requests) >= maxRequests:
			return room.Busy
		default:
			request = h.addRequest(a, answer)
		}
		return ""
	})
	if !asked {
		return room.Denied
	}
	if request == 0 {
		return reason
	}
	onHold()
	_ = proven.Hold(h.life) // a failure shows as Done
	select {
	case approved := <-answer:
		if approved {
			return ""
		}
	case <-a.conn.Done():
		h.post(h.life, func() { h.takeRequest(request) })
	case <-h.life.Done():
	}
	return room.Denied
}

func (h *host) addRequest(a *applicant, answer chan<- bool) (id int) {
	h.door.lastRequest++
	id = h.door.lastRequest
	h.door.answers[id] = answer
	h.status.Requests = append(slices.Clone(h.status.Requests), Request{ID: id, Name: a.name, Key: a.key})
	return id
}

func (h *host) takeRequest(id int) (request Request, answer chan<- bool) {
	i := slices.IndexFunc(h.status.Requests, func(r Request) bool { return r.ID == id })
	if i < 0 {
		return Request{}, nil
	}
	request, answer = h.status.Requests[i], h.door.answers[id]
	h.status.Requests = slices.Delete(slices.Clone(h.status.Requests), i, i+1)
	delete(h.door.answers, id)
	return request, answer
}

func (h *host) answer(id int, approve bool) error {
	request, answer := h.takeRequest(id)
	if answer == nil {
		return errors.New("that guest is no longer waiting")
	}
	if answer <- approve; approve {
		h.door.approved[request.Key] = true
		h.remember(func(a Approvals) error { return a.Add(request.Key, request.Name) })
	}
	return nil
}

func (h *host) revoke(key auth.Key, ban bool) {
	delete(h.door.approved, key)
	if ban {
		h.door.banned[key] = true
	}
	h.remember(func(a Approvals) error { return a.Remove(key) })
}

func (h *host) remember(change func(Approvals) error) {
	if h.config.Approvals != nil {
		h.offLoop(func() error { return change(h.config.Approvals) })
	}
}
