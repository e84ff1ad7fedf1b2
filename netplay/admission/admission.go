// Package admission takes the links that reach a host as far as the room: it has
// each guest prove who it is, asks the host's player about strangers, and hands
// on those who may enter. Every link has a goroutine of its own.
package admission

import (
	"context"
	"errors"
	"sync"
	"time"

	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// helloTimeout is the time that a guest who may enter has to send its Hello.
const helloTimeout = 20 * time.Second

// Guest has proved who it is, may enter, and has sent its Hello.
type Guest struct {
	Conn  link.Conn
	Key   auth.Key
	Name  string
	Hello *wire.Hello
}

// Config says whom to admit, and where to take them. Its functions are called
// from many goroutines.
type Config struct {
	Listener link.Listener
	Gate     *auth.Authenticator
	Policy   *Policy
	// Place offers a guest to the room. It gives the refusal to send, or nil once the
	// room has taken the guest's link over.
	Place func(*Guest) *wire.Refuse
	// OnRefused is told of each guest whose proof fails.
	OnRefused func(*auth.Refusal)
}

// Serve admits guests until ctx ends or the listener closes, and returns when
// every handshake is over.
func Serve(ctx context.Context, config Config) {
	var workers sync.WaitGroup
	defer workers.Wait()
	for slots := newHandshakeSlots(); slots.reserve(ctx); {
		conn, err := config.Listener.Accept(ctx)
		if err != nil {
			return
		}
		inSlot, release := slots.hold(ctx, &workers)
		workers.Go(func() {
			defer release()
			h := handshake{Config: config, conn: conn, room: ctx, step: inSlot, releaseSlot: release}
			if !h.run() {
				conn.Close()
			}
		})
	}
}

// handshake is one link on its way in.
type handshake struct {
	Config
	conn link.Conn
	// room ends when the room closes. step bounds each exchange with the guest: it
	// also ends if the handshake is evicted from its slot.
	room, step  context.Context
	releaseSlot func()
}

// run reports whether the room has taken the link over.
func (h *handshake) run() bool {
	applicant, err := h.Gate.Authenticate(h.step, h.conn)
	if refusal, ok := errors.AsType[*auth.Refusal](err); ok {
		h.OnRefused(refusal)
	}
	if err != nil {
		return false
	}
	guest := &Guest{Conn: h.conn, Key: applicant.Key, Name: room.PlainName(applicant.Name)}
	if reason := h.permit(applicant, guest.Name); reason != "" {
		_ = applicant.Refuse(h.step, reason) // the guest may have gone
		return false
	}
	if applicant.Admit(h.step) != nil {
		return false
	}
	if guest.Hello = h.receiveHello(); guest.Hello == nil {
		return false
	}
	refusal := h.Place(guest)
	if refusal == nil {
		return true
	}
	if records, err := wire.Encode(refusal); err == nil {
		for _, record := range records {
			_ = h.conn.Send(h.room, record) // the guest may have gone
		}
	}
	return false
}

// permit gives the reason why a guest must stay out, or "" once it may enter.
func (h *handshake) permit(applicant *auth.PendingGuest, name string) auth.Reason {
	pending, reason := h.Policy.judge(applicant.Key, name, applicant.KnowsSecret)
	if pending == nil {
		return reason
	}
	// The host's player may take any time to answer, so the guest gives up its
	// slot, and can no longer be evicted.
	h.releaseSlot()
	h.step = h.room
	_ = applicant.Hold(h.step) // a failure shows as the link's end
	select {
	case approved := <-pending.answer:
		if approved {
			return ""
		}
	case <-h.conn.Done():
	case <-h.room.Done():
	}
	h.Policy.take(pending.ID)
	return room.Denied
}

func (h *handshake) receiveHello() *wire.Hello {
	ctx, cancel := context.WithTimeout(h.step, helloTimeout)
	defer cancel()
	for decoder := (wire.Decoder{From: wire.RoleApplicant}); ; {
		record, err := h.conn.Receive(ctx)
		if err != nil {
			return nil
		}
		if message, err := decoder.Decode(record); err != nil || message != nil {
			hello, _ := message.(*wire.Hello)
			return hello
		}
	}
}
