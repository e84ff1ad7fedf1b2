package session_test

import (
	"slices"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

// holding makes a person who holds some buttons all the time.
func holding(buttons emu.Buttons) func(*session.JoinConfig) {
	return func(c *session.JoinConfig) {
		c.Bot, c.Script = false, nil
		c.Frontend.(*computer).pads[0] = buttons
	}
}

func unscripted(c *session.HostConfig) { c.Script = nil }

func (p *network) expectPads(want ...emu.Buttons) {
	p.t.Helper()
	p.host.await("other pads", 3*time.Second, func(session.Status) bool { return p.host.toy.lastInput().Ports == emu.Pads(want...).Ports })
}

func TestOnePlayerStartsWithOthersWatchingAndThePadGoesRound(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = badLink
		ann, bo := p.join("Ann", holding(emu.ButtonX), spectator), p.join("Bo", holding(emu.ButtonY), spectator)
		p.startWith(ann, bo)
		p.host.PassPad(room.Nobody)
		ann.awaitLog("Your turn.")
		bo.awaitLog("Ann's turn.")
		p.expectPads(emu.ButtonX)
		ann.PassPad(room.Nobody)
		p.expectPads(emu.ButtonY)
		bo.PassPad(room.Nobody)
		p.expectPads(0)
		ann.PassPad(room.Nobody)
		ann.awaitLog("Only a player has a pad to pass on.")
		for _, c := range []*computer{p.host, ann, bo} {
			c.awaitPhase(session.Playing, 0)
		}
		p.expectAgreement(ann, bo)
	}, personHosts, unscripted)
}

func TestTheWinnerStaysOnAgainstAQueue(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, bo, cy := p.join("Ann", holding(emu.ButtonX)), p.join("Bo", holding(emu.ButtonY)), p.join("Cy", holding(emu.ButtonL))
		p.startWith(ann, bo, cy)
		for _, c := range []*computer{cy, bo} {
			c.RequestTurn(true)
			time.Sleep(200 * ms)
		}
		seen := ann.Status().Room
		if queue := seen.TurnQueue(); len(queue) != 2 || queue[0].Name != "Cy" || queue[1].Name != "Bo" {
			t.Fatalf("the queue is %+v", queue)
		}
		ann.PassPad(room.Nobody)
		p.expectPads(0, emu.ButtonL)
		p.host.PassPad(room.Nobody)
		p.expectPads(emu.ButtonY, emu.ButtonL)
		if seen = ann.Status().Room; len(seen.TurnQueue()) != 0 {
			t.Errorf("after both have had their turns, the queue is %+v", seen.TurnQueue())
		}
		p.expectAgreement(ann, bo, cy)
	}, personHosts, unscripted)
}

func TestTheHostPutsEverybodyOnOnePadDuringAMatch(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = badLink
		ann, bo := p.join("Ann", holding(emu.ButtonX|emu.ButtonLeft)), p.join("Bo", holding(emu.ButtonY|emu.ButtonRight))
		p.startWith(ann, bo)
		settings := p.host.Status().Room.Settings
		for range 2 {
			p.expectPads(0, emu.ButtonX|emu.ButtonLeft)
			settings.OnePad = true
			p.host.Configure(settings)
			p.expectPads(emu.ButtonX | emu.ButtonY)
			settings.OnePad = false
			p.host.Configure(settings)
		}
		p.expectAgreement(ann, bo)
	}, personHosts, unscripted)
}

func TestANewSeatGoesToAWatcherWhoCameToPlay(t *testing.T) {
	inRoom(t, func(p *network) {
		p.join("Ann", person)
		watcher, bo := p.join("Watcher", person, spectator), p.join("Bo", person)
		p.host.Configure(room.Settings{Seats: 4})
		p.host.awaitMember(bo, "in seat 3", func(m room.Member) bool { return m.Seats == room.Seat(2) })
		p.host.awaitMember(watcher, "watching", func(m room.Member) bool { return m.Seats == 0 })
	}, personHosts)
}

func TestGuestsSayOnlyWhetherTheyHaveTheGamesThatTheHostLooksAt(t *testing.T) {
	var roms []emu.Hash
	for i := range 100 {
		roms = append(roms, emu.Hash{byte(i)})
	}
	owning := func(owned ...emu.Hash) func(*session.JoinConfig) {
		return func(c *session.JoinConfig) {
			c.Has = func(asked []emu.Hash) (has []bool) {
				for _, rom := range asked {
					has = append(has, slices.Contains(owned, rom))
				}
				return has
			}
		}
	}
	inRoom(t, func(p *network) {
		ann, bo := p.join("Ann", owning(roms[3], roms[99])), p.join("Bo", owning(roms[99], emu.Hash{200}))
		p.host.AskWhoHas(roms)
		time.Sleep(time.Second)
		s := p.host.Status()
		if got := []string{s.Room.Names(s.Owners[roms[3]].Have), s.Room.Names(s.Owners[roms[3]].Lack), s.Room.Names(s.Owners[roms[99]].Have)}; !slices.Equal(got, []string{"Ann", "Bo", "Ann and Bo"}) {
			t.Errorf("the owners are %q", got)
		}
		if len(s.Owners) != len(roms) || ann.Status().Owners != nil {
			t.Errorf("the host knows of %d games, and a guest of %v", len(s.Owners), ann.Status().Owners)
		}
		id := bo.id()
		bo.Leave()
		p.host.await("Bo's answers to go", time.Second, func(s session.Status) bool { return !s.Owners[roms[99]].Have.Has(id) })
	}, personHosts, seats(3))
}

func TestARequestForAPauseEndsWithTheTurn(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", holding(emu.ButtonX), spectator)
		p.startWith(ann)
		p.host.WantPause(true)
		p.host.await("the pause", time.Second, func(s session.Status) bool { return s.Match.Paused })
		p.host.PassPad(room.Nobody)
		p.expectPads(emu.ButtonX)
		if s := ann.Status(); s.Match.WantPause != 0 {
			t.Errorf("%s is watching, and still asks for a pause", s.Room.Names(s.Match.WantPause))
		}
		ann.PassPad(room.Nobody)
		time.Sleep(time.Second)
		expectPlaying(p.host, ann)
	}, personHosts, unscripted)
}

func TestNobodyTakesAnEarlierSeatByPassingThePad(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", holding(emu.ButtonX))
		p.startWith(ann)
		ann.PassPad(room.Host)
		ann.awaitLog("There is nobody to pass the pad to.")
		p.expectPads(0, emu.ButtonX)
		p.host.PassPad(room.Nobody)
		p.expectPads(emu.ButtonX)
		ann.PassPad(room.Nobody)
		p.expectPads(0, emu.ButtonX)
	}, personHosts, unscripted)
}
