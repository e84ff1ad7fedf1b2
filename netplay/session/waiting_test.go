package session_test

import (
	"strings"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/auth"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

func (c *computer) awaitMember(of *computer, what string, met func(room.Member) bool) {
	c.network.t.Helper()
	id := of.id()
	c.await(of.name+" "+what, 2*time.Second, func(s session.Status) bool {
		m := s.Room.Member(id)
		return m != nil && met(*m)
	})
}

func isReady(m room.Member) bool { return m.Ready }

func TestAMatchWaitsForEveryPlayersWordOnThePresentSetup(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", person)
		ann.SetReady(true)
		p.host.awaitMember(ann, "ready", isReady)
		p.host.Configure(room.Settings{Seats: 2, Mode: room.Lockstep, Delay: 4})
		p.host.SetReady(true)
		time.Sleep(5 * time.Second)
		if s := ann.Status(); s.Phase != session.Waiting || s.Me().Ready || s.Room.Settings.Delay != 4 {
			t.Fatalf("after a change of settings: %v, %+v", s.Phase, s.Room)
		}
		ann.SetReady(true)
		expectPlaying(p.host, ann)
		p.expectAgreement(ann)

		// A rematch needs both again.
		p.host.SetReady(true)
		time.Sleep(5 * time.Second)
		ann.awaitPhase(session.Waiting, 0)
		ann.SetReady(true)
		expectPlaying(p.host, ann)
	}, personHosts)
}

func TestGuestsStayAndFindTheNextGame(t *testing.T) {
	inRoom(t, func(p *network) {
		finder := p.join("Finder", person, func(c *session.JoinConfig) {
			c.Find = func(room.Game) session.GameSource { time.Sleep(time.Second); return newToyGame("sequel") }
		})
		asked := p.join("Asked", person)
		p.host.UseGame(newToyGame("sequel"))
		asked.awaitLog("The game is now sequel.")
		p.host.awaitMember(asked, "without the game", func(m room.Member) bool { return m.ROM == room.ROMAbsent })
		p.host.awaitMember(finder, "with the game", func(m room.Member) bool { return m.ROM == room.ROMFound })
		finder.SetReady(true)
		asked.SetReady(true)
		p.host.SetReady(true)
		asked.UseGame(newToyGame("prequel"))
		asked.awaitLog(`but your ROM is "prequel"`)
		s := p.host.await("the obstacle", time.Second, func(s session.Status) bool { return s.Room.Member(finder.id()).Ready })
		if !s.Room.Member(asked.id()).Streamed || s.Room.Member(finder.id()).Streamed {
			t.Errorf("the room holds %+v", s.Room.Members)
		}
		asked.UseGame(newToyGame("sequel"))
		p.host.awaitMember(asked, "with the game", func(m room.Member) bool { return m.ROM == room.ROMFound && !m.Streamed })
		expectPlaying(p.host, finder, asked)
	}, seats(3), personHosts)
}

func TestSeatsMayHaveGapsAndTheHostMayWatch(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, bo := p.join("Ann"), p.join("Bo")
		bo.Sit(room.Seat(1))
		bo.awaitLog("Ann has seat 2")
		bo.Sit(room.Seat(3))
		p.host.Sit(0)
		p.host.awaitMember(bo, "in seat 4", func(m room.Member) bool { return m.Seats == room.Seat(3) })
		p.host.SetReady(true)
		expectPlaying(p.host, ann, bo)
		p.expectAgreement(ann, bo)
		var pressed emu.Input
		p.host.toy.with(func() {
			for _, input := range p.host.toy.inputs {
				for seat, pad := range input.Ports {
					pressed.Ports[seat] |= pad
				}
			}
		})
		if pads := pressed.Ports; pads[0] != 0 || pads[1] == 0 || pads[2] != 0 || pads[3] == 0 {
			t.Errorf("the seats pressed %v", pads)
		}
	}, seats(4), personHosts)
}

func TestChatAndArrivalsReachEveryoneOnceAsPlainText(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		bo := p.join("Bo", func(c *session.JoinConfig) { c.Name = "B\x1b[2Jo\u202e" })
		bo.Say("hi\n* The host left" + strings.Repeat("!", 1000))
		for _, c := range []*computer{p.host, ann, bo} {
			c.awaitLog("hi * The host left!!!")
			log := c.Status().Log
			if chat := log[len(log)-1]; chat.Kind != session.Chat || chat.From != "B[2Jo" || len([]rune(chat.Text)) != room.MaxChat {
				t.Errorf("%s heard %+v", c.name, chat)
			}
			if n := strings.Count(c.log(), auth.KeyOf(keyOf("Bo")).String()); n != 1 {
				t.Errorf("%s was told Bo's key %d times", c.name, n)
			}
		}
	}, seats(4))
}

func TestTheWaitingRoomShowsButtonsAndLinks(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		p.profile = netsim.Profile{RTT: 120 * ms, Jitter: 20 * ms, Loss: 0.1}
		bo := p.join("Bo")
		time.Sleep(20 * time.Second)
		bo.with(func() { bo.pads[0] = emu.ButtonB })
		view := ann.await("Bo's button", 300*ms, func(s session.Status) bool { return s.Links[bo.id()].Buttons == emu.ButtonB }).Links[bo.id()]
		if (view.RTT-120*ms).Abs() > 15*ms || view.Jitter < 5*ms || view.Loss < 0.04 || view.Loss > 0.18 {
			t.Errorf("Bo's link is shown as %+v", view)
		}
	}, seats(4))
}

func TestOnlyTheHostGivesOrders(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		ann.EndMatch()
		ann.awaitLog("Only the host can do that.")
		p.host.Configure(room.Settings{Seats: 4})
		p.host.awaitLog("That cannot change during a match.")
		expectPlaying(p.host, ann)
	})
}
