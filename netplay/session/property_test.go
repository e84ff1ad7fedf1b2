package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"twoup/emu/emutest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

// randomRoom gives a room of people random commands and faults.
type randomRoom struct {
	*network
	*rand.Rand
	guests []*computer
}

func (r *randomRoom) anyGuest() *computer { return r.guests[r.IntN(len(r.guests))] }

func (r *randomRoom) anybody() *computer {
	if r.IntN(3) == 0 {
		return r.host
	}
	return r.anyGuest()
}

func (r *randomRoom) anyID() room.ID { return room.ID(r.IntN(7)) }

func (r *randomRoom) anySeats() room.Seats { return room.Seat(r.IntN(5)) & room.FirstSeats(4) }

func (r *randomRoom) upTo(limit time.Duration) time.Duration {
	return time.Duration(r.Int64N(int64(limit)))
}

// restart replaces a guest's program, which may or may not have ended.
func (r *randomRoom) restart(i int) {
	r.profile = netsim.Profile{RTT: r.upTo(200 * ms), Jitter: r.upTo(20 * ms), Loss: r.Float64() / 10}
	r.guests[i] = r.startGuest(fmt.Sprint("Guest ", i), person, func(c *session.JoinConfig) { c.Seats.Spectate, c.Stream = r.IntN(4) == 0, r.IntN(4) == 0 })
}

func (r *randomRoom) everybodyReady() {
	for _, c := range append(r.guests, r.host) {
		c.SetReady(true)
	}
}

// crashOnce has the next frame that a computer runs panic.
func (r *randomRoom) crashOnce(c *computer) {
	c.toy.with(func() {
		c.toy.tamper = func(*emutest.Toy, int) {
			c.toy.with(func() { c.toy.tamper = nil })
			panic(errBug)
		}
	})
}

func (r *randomRoom) actions() []func() {
	return []func(){
		r.everybodyReady, r.everybodyReady, r.everybodyReady, r.everybodyReady,
		func() { r.anybody().SetReady(false) },
		func() { r.anybody().Sit(r.anySeats()) },
		func() { r.anybody().WantPause(r.IntN(3) > 0) },
		func() { r.anybody().Say("hello") },
		func() { r.host.Move(r.anyID(), r.anySeats()) },
		func() { r.host.Swap(r.anyID(), r.anyID()) },
		func() { r.anybody().PassPad(r.anyID()) },
		func() { r.anybody().RequestTurn(r.IntN(3) > 0) },
		func() { r.host.Kick(r.anyID()) },
		func() {
			r.host.Configure(room.Settings{Seats: 2 + r.IntN(3), Mode: room.Mode(r.IntN(2)), Delay: room.Delay(r.IntN(6) - 1), OnePad: r.IntN(3) == 0})
		},
		func() { r.host.UseGame(r.host.toy) },
		r.host.EndMatch, r.host.Reset, r.host.KeepWaiting, r.host.ContinueLastMatch,
		func() { r.host.SaveShared(r.IntN(2)) },
		func() { r.host.LoadShared(r.IntN(2)) },
		func() { r.host.LoadShared(r.IntN(2)) },
		func() { r.crashOnce(r.anybody()) },
		func() { r.anybody().freeze(r.upTo(25 * time.Second)) },
		func() {
			c := r.anybody()
			c.unplug()
			time.AfterFunc(r.upTo(25*time.Second), c.plugIn)
		},
		func() {
			i := r.IntN(len(r.guests))
			if r.IntN(2) == 0 {
				r.guests[i].kill()
			}
			r.guests[i].Leave()
			r.restart(i)
		},
	}
}

func (r *randomRoom) checkInvariants() {
	for _, c := range append(r.guests, r.host) {
		s := c.Status()
		if len(s.Room.Members) > 0 && !s.Room.Consistent() {
			r.t.Fatalf("%s holds an impossible room: %+v", c.name, s.Room)
		}
		if s.Last != nil && s.Last.End == session.Desync {
			r.t.Fatalf("%s desynced; its log is\n%s", c.name, c.log())
		}
	}
}

// expectRecovery checks that, once the faults are over, everybody sees one room
// and can play a match to its end.
func (r *randomRoom) expectRecovery() {
	time.Sleep(30 * time.Second)
	for _, c := range append(r.guests, r.host) {
		if c.toy.with(func() { c.toy.tamper = nil }); c.Status().NoGame != nil {
			c.UseGame(c.toy) // it crashed while it was being tried
		}
	}
	r.host.EndMatch()
	time.Sleep(30 * time.Second)
	r.guests = slices.DeleteFunc(r.guests, func(c *computer) bool { return c.Status().Phase == session.Closed })
	r.profile = goodLink
	r.guests = append(r.guests, r.join("Latecomer", person))
	r.host.Configure(room.Settings{Seats: 4, Delay: room.AutoDelay})
	r.host.Sit(0)
	time.Sleep(5 * time.Second)
	hosts := r.host.awaitPhase(session.Waiting, 0).Room
	for _, c := range r.guests {
		if s := c.awaitPhase(session.Waiting, 0); s.Reconnecting || s.Room.Generation != hosts.Generation || len(s.Room.Members) != 1+len(r.guests) {
			r.t.Fatalf("%s sees %+v, and the host %+v", c.name, s.Room, hosts)
		}
	}
	for seat := range hosts.FreeSeats().All() {
		r.host.Move(room.Host, room.Seat(seat))
		break
	}
	for seat := range hosts.FreeSeats().All() {
		r.host.Move(r.guests[len(r.guests)-1].id(), room.Seat(seat))
	}
	time.Sleep(3 * time.Second)
	r.everybodyReady()
	time.Sleep(5 * time.Second)
	if s := r.host.Status(); !s.Room.Playing {
		r.t.Fatalf("no match started (%v) in %+v; the log is\n%s", s.Room.Obstacle(), s.Room.Members, r.host.log())
	}
	for _, c := range append(r.guests, r.host) {
		c.await("a hundred frames", 20*time.Second, func(s session.Status) bool { return s.Match.Frame > 100 })
	}
	r.expectAgreement(r.guests...)
}

func TestARoomSurvivesRandomCommandsAndFaults(t *testing.T) {
	for seed := range emutest.Seeds(t, 3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inRoom(t, func(p *network) {
				r := &randomRoom{network: p, Rand: rand.New(rand.NewPCG(seed, 0)), guests: make([]*computer, 3)}
				for i := range r.guests {
					r.restart(i)
				}
				actions := r.actions()
				for range 60 {
					actions[r.IntN(len(actions))]()
					time.Sleep(r.upTo([]time.Duration{20 * ms, 300 * ms, 3 * time.Second}[r.IntN(3)]))
					r.checkInvariants()
				}
				r.expectRecovery()
			}, seats(3), personHosts)
		})
	}
}
