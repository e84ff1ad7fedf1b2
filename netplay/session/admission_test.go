package session_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/admission"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/wire"
)

func having(change func(*room.Game)) func(*session.JoinConfig) {
	return func(c *session.JoinConfig) { change(&c.Game.(*toyGame).game) }
}

func TestARefusalSaysWhatDiffers(t *testing.T) {
	for _, tc := range []struct {
		reason, sentence string
		guest            func(*session.JoinConfig)
	}{
		{"rom_mismatch", `playing "toy" (NES, NTSC) but your ROM is "other" (NES, PAL)`,
			having(func(g *room.Game) { g.Title, g.SHA256, g.Machine.Region = "other", emu.Hash{1}, emu.PAL })},
		{"version_mismatch", "the host needs a newer twoup", having(func(g *room.Game) { g.Core.Revision = 2 })},
		{"version_mismatch", "the same release", having(func(g *room.Game) { g.Core.Fingerprint = 9 })},
		{"rom_missing", `playing "toy"`, func(c *session.JoinConfig) { c.Game = nil }},
		{"seat_taken", "that seat", func(c *session.JoinConfig) { c.Seats.Seat = 1 }},
		{"seat_taken", "that seat", func(c *session.JoinConfig) { c.Seats.Seat = 3 }},
		{"host_key_changed", "not the one expected", func(c *session.JoinConfig) { c.HostKey = auth.Key{1} }},
	} {
		inRoom(t, func(p *network) {
			if got := p.startGuest("Ann", tc.guest).awaitRefusal(tc.reason); !strings.Contains(got, tc.sentence) {
				t.Errorf("%s is explained as %q, without %q", tc.reason, got, tc.sentence)
			}
			expectPlaying(p.host, p.join("Bo"))
		})
	}
}

func TestAPasswordKeepsStrangersOut(t *testing.T) {
	secret := auth.NewSecret()
	inRoom(t, func(p *network) {
		stranger := p.startGuest("Stranger", func(c *session.JoinConfig) { c.Password = "guess" })
		stranger.awaitRefusal("wrong_password")
		if s := stranger.Status(); len(s.Room.Members) != 0 {
			t.Errorf("a stranger learned the roster: %+v", s.Room)
		}
		ann := p.join("Ann", func(c *session.JoinConfig) { c.Password = "sesame" })
		bo := p.join("Bo", func(c *session.JoinConfig) { c.Pass = func() auth.Pass { return auth.Pass{Secret: secret} } })
		expectPlaying(p.host, ann, bo)
	}, seats(3), func(c *session.HostConfig) {
		c.Open, c.Password = false, "sesame"
		c.Passes = func() []auth.Pass { return []auth.Pass{{Secret: secret}} }
	})
}

// memory is Approvals that outlast a room.
type memory struct{ sync.Map }

func (m *memory) Has(key auth.Key) bool               { _, ok := m.Load(key); return ok }
func (m *memory) Add(key auth.Key, name string) error { m.Store(key, name); return nil }
func (m *memory) Remove(key auth.Key) error           { m.Delete(key); return nil }

func (p *network) awaitRequests(n int) []admission.Request {
	p.t.Helper()
	return p.host.await(fmt.Sprint(n, " requests"), 5*time.Second, func(s session.Status) bool { return len(s.Requests) == n }).Requests
}

func TestTheHostApprovesEachKeyOnce(t *testing.T) {
	approvals := new(memory)
	asks := func(c *session.HostConfig) { c.Open, c.Bot, c.Approvals = false, false, approvals }
	inRoom(t, func(p *network) {
		ann := p.startGuest("Ann")
		request := p.awaitRequests(1)[0]
		time.Sleep(time.Minute)
		if s := ann.Status(); s.Phase != session.AwaitingApproval || len(s.Room.Members) != 0 || request.Key != auth.KeyOf(keyOf("Ann")) {
			t.Fatalf("before approval: %v, %+v, %+v", s.Phase, s.Room, request)
		}
		p.host.Approve(request.ID)
		ann.awaitPhase(session.Waiting, time.Second)

		bo := p.startGuest("Bo")
		p.host.Deny(p.awaitRequests(1)[0].ID)
		bo.awaitRefusal("denied")

		cy := p.startGuest("Cy")
		p.awaitRequests(1)
		cy.Leave()
		p.awaitRequests(0)
	}, asks)
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		p.host.Kick(ann.id())
		if err := ann.awaitPhase(session.Closed, time.Second).Err; !errors.Is(err, session.ErrKicked) {
			t.Errorf("a kicked guest closed with %v", err)
		}
		p.startGuest("Ann").awaitPhase(session.AwaitingApproval, time.Second)
	}, asks)
}

func TestAGuestKickedWhileItsLinkIsDownDoesNotDialBackIn(t *testing.T) {
	password := func(c *session.JoinConfig) { c.Password = "sesame" }
	// After the longer outage the host has dropped the link, and keeps only the seat.
	for _, outage := range []time.Duration{time.Second, session.DisconnectTimeout + time.Second} {
		inRoom(t, func(p *network) {
			ann, bo := p.join("Ann", password), p.join("Bo", password, person)
			bo.SetReady(true)
			expectPlaying(p.host, ann, bo)
			bo.unplug()
			time.Sleep(outage)
			p.host.Kick(bo.id())
			time.Sleep(time.Second)
			bo.plugIn()
			if err := bo.awaitPhase(session.Closed, 5*time.Second).Err; !errors.Is(err, session.ErrKicked) {
				t.Errorf("after an outage of %v, the kicked guest closed with %v", outage, err)
			}
			p.join("Bo", password) // a kick is no ban
		}, seats(3), func(c *session.HostConfig) { c.Open, c.Password = false, "sesame" })
	}
}

func TestABannedKeyStaysOut(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		p.host.Ban(ann.id())
		ann.awaitResult(1, session.Kicked, time.Second)
		p.host.awaitResult(1, session.PeerLeft, time.Second)
		p.startGuest("Ann").awaitRefusal("banned")
	})
}

func TestAFullRoomRefusesAndPlaysOn(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		p.startGuest("Bot").awaitRefusal("room_full")
		var last *computer
		for i := range room.MaxSpectators {
			last = p.join(fmt.Sprint("Person ", i), person)
		}
		var crowd []*computer
		for i := range 100 {
			crowd = append(crowd, p.startGuest(fmt.Sprint("Latecomer ", i), spectator))
		}
		expectPlaying(p.host, ann, last)
		for _, c := range crowd {
			c.awaitRefusal("room_full")
		}
		p.expectAgreement(ann, last)
	})
}

func TestCopiesOnOneComputerShareAKeyAndStillPlay(t *testing.T) {
	inRoom(t, func(p *network) {
		twins := []*computer{p.join("Host"), p.join("Host"), p.join("Host"), p.join("Host", spectator)}
		expectPlaying(twins...)
		s := p.host.Status()
		if names := s.Room.Names(0xFF); names != "Host, Host 2, Host 3, Host 4 and Host 5" {
			t.Errorf("the room holds %s", names)
		}
		p.expectAgreement(twins...)
	}, seats(4))
}

func TestIdleLinksMakeWayForAGuest(t *testing.T) {
	for name, idle := range map[string]func(*network, link.Conn){
		"silent": func(*network, link.Conn) {},
		"without a hello": func(p *network, conn link.Conn) {
			_, _ = auth.Join(p.t.Context(), conn, auth.Guest{Version: wire.Version, Key: keyOf("Idler")})
		},
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, func(p *network) {
				for range 48 {
					go func() {
						for {
							conn, err := p.listener.Dial(p.t.Context(), goodLink, 1)
							if err != nil {
								return
							}
							idle(p, conn)
							<-conn.Done()
						}
					}()
				}
				time.Sleep(time.Minute)
				expectPlaying(p.host, p.join("Ann"))
			})
		})
	}
}

func TestACrowdDoesNotDislodgeAGuestWhoAwaitsApproval(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.startGuest("Ann")
		request := p.awaitRequests(1)[0]
		for range 100 {
			conn, err := p.listener.Dial(p.t.Context(), goodLink, 1)
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
		}
		p.host.Approve(request.ID)
		p.startWith(ann)
	}, personHosts, func(c *session.HostConfig) { c.Open = false })
}

func TestAHostWithNobodyToAskTurnsStrangersAway(t *testing.T) {
	inRoom(t, func(p *network) { p.startGuest("Ann").awaitRefusal("denied") }, func(c *session.HostConfig) { c.Open = false })
}
