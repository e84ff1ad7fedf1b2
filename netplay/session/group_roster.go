package session

import (
	"bytes"

	"twoup/netplay/auth"
	"twoup/netplay/wire"
)

// rosterSender tells the members in a room of each change to their group. Without
// it, a guest would know only of the members who had come before it, and would leave
// the others behind if it changed the group's code.
type rosterSender struct {
	local  *local
	guests *guestList
	// rosterFor is Access.GroupRoster.
	rosterFor func(auth.Key) []byte
}

func (s *rosterSender) update() {
	if s.rosterFor == nil {
		return
	}
	for g := range s.guests.all {
		roster := s.rosterFor(s.local.room.Member(g.id).Key)
		if roster != nil && !bytes.Equal(roster, g.group.roster) && g.link.Unsent() == 0 {
			g.group.roster = roster
			s.guests.send(g, &wire.GroupRoster{Data: roster})
		}
	}
}

// rosterReceiver stores what a rosterSender sends. That writes a file, so it takes
// one roster at a time, and of those that come meanwhile only the last.
type rosterReceiver struct {
	local *local
	// store is Target.OnGroupRoster.
	store   func(host auth.Key, roster []byte) error
	storing bool
	next    []byte
}

func (r *rosterReceiver) onRoster(roster []byte) {
	if r.store == nil {
		return
	}
	if r.storing {
		r.next = roster
		return
	}
	r.storing, r.next = true, nil
	host := r.local.room.Host().Key
	r.local.inBackground(func() func() error {
		err := r.store(host, roster)
		return func() error {
			if r.storing = false; r.next != nil {
				r.onRoster(r.next)
			}
			return err
		}
	})
}
