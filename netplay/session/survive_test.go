package session_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

// fullRoom is a room with every role in it.
type fullRoom struct{ host, ann, bo, watcher *computer }

const largeRAM = 512 << 10

// moments bring a fullRoom of three players and a spectator to where one is killed.
var moments = map[string]func(*network, fullRoom){
	"waiting room": func(*network, fullRoom) {},
	"transfer": func(_ *network, c fullRoom) {
		c.host.SetReady(true)
		c.ann.await("half the transfer", 5*time.Second, func(s session.Status) bool { return s.Transfer.Done > largeRAM/2 })
		if progress := c.host.Status().Transfer; progress.Done == 0 || progress.Done >= progress.Total {
			c.host.network.t.Errorf("half-way, the host's progress is %+v", progress)
		}
	},
	"boot": func(_ *network, c fullRoom) {
		for _, guest := range []*computer{c.ann, c.watcher} {
			guest.toy.with(func() {
				guest.toy.tamper = func(_ *emutest.Toy, frame int) {
					if frame < 0 {
						time.Sleep(time.Second)
					}
				}
			})
		}
		c.host.SetReady(true)
		c.bo.await("the whole transfer", 5*time.Second, func(s session.Status) bool { return s.Phase == session.Loading && s.Transfer.Total == 0 })
		c.host.await("every transfer", time.Second, func(s session.Status) bool { return s.Transfer.Done == s.Transfer.Total })
		time.Sleep(goodLink.RTT)
	},
	"match": func(_ *network, c fullRoom) {
		c.host.SetReady(true)
		expectPlaying(c.host, c.ann, c.bo, c.watcher)
	},
}

func TestEverySurvivorOfAKillEndsInAStatedPlace(t *testing.T) {
	withLargeRAM := func(c *session.JoinConfig) { c.Game.(*toyGame).ramSize = largeRAM }
	for moment, reach := range moments {
		for _, role := range []string{"host", "player", "spectator"} {
			t.Run(role+" in the "+moment, func(t *testing.T) {
				inRoom(t, func(p *network) {
					c := fullRoom{p.host, p.join("Ann", withLargeRAM), p.join("Bo", withLargeRAM), p.join("Watcher", spectator, withLargeRAM)}
					time.Sleep(time.Second)
					reach(p, c)
					switch role {
					case "host":
						c.loseHost(moment)
					case "player":
						c.losePlayer(moment)
					case "spectator":
						c.loseSpectator(moment)
					}
				}, seats(3), personHosts, func(c *session.HostConfig) {
					toyOf(c).ramSize, toyOf(c).save = largeRAM, bytes.Repeat([]byte{1}, largeRAM)
				})
			})
		}
	}
}

// noticedWithin is ten seconds, or twenty in a match, and a moment more.
func noticedWithin(moment string) time.Duration {
	if moment == "match" {
		return 21 * time.Second
	}
	return 12 * time.Second
}

func (c fullRoom) loseHost(moment string) {
	c.host.kill()
	time.Sleep(noticedWithin("match") + time.Second)
	for _, guest := range []*computer{c.ann, c.bo, c.watcher} {
		if err := guest.awaitPhase(session.Closed, 0).Err; !errors.Is(err, session.ErrHostLost) {
			c.host.network.t.Errorf("%s closed with %v", guest.name, err)
		}
		// A spectator is sent the start only after the players.
		if moment == "match" || moment == "boot" && guest != c.watcher {
			guest.awaitResult(1, session.HostLost, 0)
		}
	}
}

func (c fullRoom) losePlayer(moment string) {
	id := c.ann.id()
	c.ann.kill()
	if moment == "match" {
		time.Sleep(5 * time.Second)
		for _, survivor := range []*computer{c.host, c.bo, c.watcher} {
			s := survivor.Status()
			if s.Room.Names(s.Match.WaitingFor) != "Ann" || (s.Match.TimeLeft-15*time.Second).Abs() > time.Second {
				c.host.network.t.Errorf("%s shows %+v", survivor.name, s.Match)
			}
		}
		time.Sleep(16 * time.Second)
		expectPlaying(c.host, c.bo, c.watcher)
		c.watcher.awaitMember(c.ann, "away", func(m room.Member) bool { return m.Away })
		c.host.network.expectAgreement(c.bo, c.watcher)
		return
	}
	time.Sleep(noticedWithin(moment))
	for _, survivor := range []*computer{c.host, c.bo, c.watcher} {
		if s := survivor.awaitPhase(session.Waiting, 0); s.Room.Member(id) != nil {
			c.host.network.t.Errorf("%s still lists Ann", survivor.name)
		}
		if moment != "waiting room" && survivor != c.watcher {
			survivor.awaitResult(1, session.PeerLost, 0)
		}
	}
}

func (c fullRoom) loseSpectator(moment string) {
	c.watcher.kill()
	c.host.SetReady(true)
	expectPlaying(c.host, c.ann, c.bo)
	time.Sleep(noticedWithin("match"))
	s := c.bo.Status()
	if len(s.Room.Members) != 3 || s.Match.StalledFrames > 0 {
		c.host.network.t.Errorf("after losing a spectator in the %s: %+v, %+v", moment, s.Room.Members, s.Match)
	}
	c.host.network.expectAgreement(c.ann, c.bo)
}

func TestATwoPlayerMatchEndsWhenOneGoes(t *testing.T) {
	inRoom(t, func(p *network) {
		watcher, ann := p.join("Watcher", spectator), p.join("Ann")
		expectPlaying(p.host, ann, watcher)
		ann.Leave()
		ann.awaitResult(1, session.Left, 0)
		for _, c := range []*computer{p.host, watcher} {
			if got := c.awaitResult(1, session.PeerLeft, 100*ms); got.Sentence != "Ann left." {
				t.Errorf("%s was told %q", c.name, got.Sentence)
			}
		}

		bo := p.join("Bo")
		expectPlaying(p.host, bo, watcher)
		bo.kill()
		time.Sleep(19 * time.Second)
		watcher.awaitPhase(session.Playing, 0)
		watcher.awaitResult(2, session.PeerLost, 2*time.Second)
	})
}

func TestALeaverWhoWasCaughtUpKeepsItsSeatForItsKey(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = netsim.Profile{}
		ann, bo := p.join("Ann"), p.join("Bo")
		expectPlaying(p.host, ann, bo)
		ann.Leave()
		bo.awaitLog("Seat 2 is empty")
		expectPlaying(p.host, bo)
		if s := bo.Status(); bo.toy.lastInput().Ports[1] != 0 || s.Match.StalledFrames > 2 {
			t.Errorf("after Ann left: %v, %+v", bo.toy.lastInput(), s.Match)
		}
		p.startGuest("Stranger").awaitRefusal("room_full")

		ann = p.join("Ann")
		bo.awaitLog("Ann's turn, in seat 2.")
		expectPlaying(p.host, ann, bo)
		p.expectAgreement(ann, bo)
	}, seats(3))
}

func TestTheHostsLeavingClosesTheRoomAtOnce(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		p.host.Leave()
		if got := ann.awaitResult(1, session.HostLeft, 100*ms); got.Digest != offline(2, got.Frames, nil) {
			t.Errorf("the guest was not left at a confirmed frame: %+v", got)
		}
		if err := ann.awaitPhase(session.Closed, 0).Err; !errors.Is(err, session.ErrRoomClosed) {
			t.Errorf("the guest closed with %v", err)
		}
	})
}

const tenSeconds = 600

func (p *network) expectOfflineDigest(computers ...*computer) {
	p.t.Helper()
	for _, c := range computers {
		if got := c.awaitResult(1, session.Finished, time.Minute); got.Digest != offline(2, tenSeconds, nil) {
			p.t.Errorf("%s did not end as an offline run does", c.name)
		}
	}
}

func TestAMatchRidesOutAnOutage(t *testing.T) {
	for _, length := range []time.Duration{time.Second, 2100 * ms, 5 * time.Second, 15 * time.Second} {
		for _, only := range []netsim.Direction{0, netsim.Up, netsim.Down} {
			t.Run(fmt.Sprint(length, only), func(t *testing.T) {
				inRoom(t, func(p *network) {
					p.profile.Faults = []netsim.Fault{{Start: 3 * time.Second, Length: length, Only: only}}
					ann := p.join("Ann")
					ann.with(func() { ann.offline = true }) // a new link would have a fault of its own
					p.expectOfflineDigest(p.host, ann)
				}, frames(tenSeconds))
			})
		}
	}
}

func TestAGuestDialsAgainFromANewAddress(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		ann.unplug()
		if s := ann.awaitReconnecting(3 * time.Second); !s.Match.WaitingFor.Has(room.Host) {
			t.Errorf("while dialling, the guest shows %+v", s.Match)
		}
		time.Sleep(15 * time.Second)
		ann.plugIn()
		p.expectOfflineDigest(p.host, ann)
		if got := p.host.Status().Last; got.StalledFrames < 15*60 || got.StallsBySeat != [emu.MaxSeats]int{1: got.StalledFrames} {
			t.Errorf("the host counts %d stalled frames, by seat %v", got.StalledFrames, got.StallsBySeat)
		}
	}, frames(tenSeconds))
}

func TestARestartedProgramTakesUpItsSeat(t *testing.T) {
	for _, after := range []time.Duration{0, 19 * time.Second} {
		inRoom(t, func(p *network) {
			p.profile = badLink
			ann := p.join("Ann")
			expectPlaying(p.host, ann)
			ann.kill()
			time.Sleep(after)
			p.expectOfflineDigest(p.host, p.join("Ann"))
		}, frames(tenSeconds))
	}
}

func TestARestartedProgramReplacesItselfInTheWaitingRoom(t *testing.T) {
	inRoom(t, func(p *network) {
		p.join("Ann").kill()
		if me := p.join("Ann").Status(); me.Me().Name != "Ann" || len(me.Room.Members) != 2 {
			t.Errorf("the room holds %+v", me.Room.Members)
		}
	}, personHosts)
}

func TestAGuestWhoseSeatWasGivenAwayComesBackToWatch(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, bo := p.join("Ann", person), p.join("Bo", person)
		ann.SetReady(true)
		p.host.SetReady(true)
		expectPlaying(p.host, ann)
		ann.unplug()
		bo.await("Ann to be dropped", time.Minute, func(s session.Status) bool { return s.Room.FreeSeats() != 0 })
		bo.Sit(room.Seat(1))
		bo.await("the free seat", time.Second, func(s session.Status) bool { return s.Me().Seats != 0 })
		ann.plugIn()
		time.Sleep(30 * time.Second)
		if status := ann.Status(); status.Phase != session.Waiting || status.Reconnecting || status.Me().Seats != 0 {
			t.Errorf("Ann is %v with %v: %v", status.Phase, status.Me().Seats, status.Err)
		}
	}, personHosts)
}

func TestTheHostCanWaitLonger(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		ann.kill()
		for range 3 {
			time.Sleep(15 * time.Second)
			p.host.KeepWaiting()
		}
		p.expectOfflineDigest(p.host, p.join("Ann"))
	}, frames(tenSeconds))
}

func TestTheHostCanEndAMatchThatIsHeldUp(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, bo := p.join("Ann"), p.join("Bo", person)
		bo.SetReady(true)
		expectPlaying(p.host, ann, bo)
		ann.kill()
		time.Sleep(time.Second)
		p.host.EndMatch()
		bo.awaitResult(1, session.Stopped, 4*time.Second)
	}, seats(3))
}
