package session_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

func toyOf(c *session.HostConfig) *toyGame { return c.Game.(*toyGame) }

func TestEveryPeerEndsEachRoundAsAnOfflineRunDoes(t *testing.T) {
	save := []byte{200, 1, 2, 3}
	for _, tc := range []struct {
		seats int
		mode  room.Mode
	}{{2, room.Rollback}, {3, room.Lockstep}, {4, room.Rollback}} {
		t.Run(fmt.Sprint(tc.seats, " seats, ", tc.mode), func(t *testing.T) {
			inRoom(t, func(p *network) {
				p.profile = badLink
				everyone := []*computer{p.host, p.join("Watcher", spectator)}
				for seat := 2; seat <= tc.seats; seat++ {
					everyone = append(everyone, p.join(fmt.Sprint("Player ", seat)))
				}
				for round := 1; round <= 2; round++ {
					for _, c := range everyone {
						got := c.awaitResult(round, session.Finished, 30*time.Second)
						if want := offline(tc.seats, 600, save); got.Digest != want || got.Frames != 600 {
							t.Errorf("%s, round %d: %v after %d frames, want %v", c.name, round, got.Digest, got.Frames, want)
						}
						if guesses := got.Seats != 0 && tc.mode == room.Rollback; guesses != (got.Rollbacks > 0) {
							t.Errorf("%s rolled back %d times", c.name, got.Rollbacks)
						}
						if tc.mode == room.Rollback && got.Took > 10500*ms {
							t.Errorf("%s took %v over ten seconds of play", c.name, got.Took)
						}
					}
				}
			}, seats(tc.seats), frames(600), func(c *session.HostConfig) { c.Settings.Mode, toyOf(c).save = tc.mode, save })
		})
	}
}

func TestALatecomerNumbersAMatchAsTheRoomDoes(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		ann.awaitResult(1, session.Finished, 10*time.Second)
		expectPlaying(p.host, ann)
		watcher := p.join("Watcher", spectator)
		for _, got := range []session.Result{watcher.awaitResult(1, session.Finished, 10*time.Second), ann.awaitResult(2, session.Finished, time.Second)} {
			if got.Number != 2 {
				t.Errorf("the second match is number %d for %v", got.Number, got.Seats)
			}
		}
	}, frames(300))
}

func TestGuestsBootWithTheHostsSettings(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", func(c *session.JoinConfig) { c.Seats.Shared = true })
		ann.awaitPhase(session.Playing, 5*time.Second)
		ann.toy.with(func() {
			if got := ann.toy.booted; got.Region != emu.PAL || got.Players != 3 || !slices.Equal(got.Cheats, []emu.Cheat{{Address: 0x75A, Value: 9}}) {
				t.Errorf("the guest booted with %+v", got)
			}
		})
	}, seats(3), func(c *session.HostConfig) { toyOf(c).game.Machine.Region, c.Settings.Cheats = emu.PAL, "075A:09" })
}

func TestTwoPeopleShareAComputer(t *testing.T) {
	inRoom(t, func(p *network) {
		pair := p.join("Pair", func(c *session.JoinConfig) { c.Seats.Shared, c.Script = true, nil })
		pair.with(func() { pair.pads[0], pair.pads[1] = emu.ButtonX, emu.ButtonY })
		expectPlaying(p.host, pair)
		if pads := p.host.toy.lastInput().Ports; pads[1].Buttons() != emu.ButtonX || pads[2].Buttons() != emu.ButtonY {
			t.Errorf("the host's console saw %v", pads)
		}
	}, seats(3))
}

func TestNoFrameRunsUnlessBootDigestsAgree(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", person)
		ann.toy.with(func() { ann.toy.tamper = func(toy *emutest.Toy, _ int) { toy.Core.RAM[3] = 1 } })
		ann.SetReady(true)
		for _, c := range []*computer{p.host, ann} {
			got := c.awaitResult(1, session.BootFailed, 2*time.Second)
			if c.with(func() { got.Frames += c.shown }); got.Frames != 0 || !strings.Contains(got.Sentence, "started differently") {
				t.Errorf("%s: %+v", c.name, got)
			}
			c.awaitPhase(session.Waiting, time.Second)
		}
	})
}

func (c *computer) expectReport(parts ...string) {
	c.network.t.Helper()
	c.awaitLog("The desync report is in")
	c.toy.with(func() {
		for _, part := range parts {
			if len(c.toy.reports) != 1 || !strings.Contains(c.toy.reports[0], part) {
				c.network.t.Errorf("%s's reports lack %q: %q", c.name, part, c.toy.reports)
			}
		}
	})
}

func TestOneFlippedByteStopsEveryoneWithAReport(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = badLink
		watcher, ann, bo := p.join("Watcher", spectator), p.join("Ann", person), p.join("Bo", person)
		bo.toy.flipAt(200)
		ann.SetReady(true)
		bo.SetReady(true)
		p.host.SetReady(true)
		for _, c := range []*computer{p.host, ann, bo, watcher} {
			got := c.awaitResult(1, session.Desync, 10*time.Second)
			if got.Frames > 260 || strings.Contains(got.Sentence, "Bo's computer") != (c != bo) {
				t.Errorf("%s stopped after %d frames: %s", c.name, got.Frames, got.Sentence)
			}
			c.expectReport("First bad frame: 200\n", "cartridge", "battery[$7]")
		}

		bo.toy.flipAt(-2)
		p.host.ContinueLastMatch()
		ann.awaitLog("continues from the host's game")
		if s := ann.Status(); !s.Room.Continues || s.Phase != session.Waiting {
			t.Errorf("a resync must wait for the players: %v, continues: %v", s.Phase, s.Room.Continues)
		}
		ann.SetReady(true)
		bo.SetReady(true)
		expectPlaying(p.host, ann, bo, watcher)
		p.expectAgreement(ann, bo, watcher)
		if last := p.host.Status().Last; last.Digest == offline(3, last.Frames, nil) {
			t.Error("the second match began from power-on")
		}
	}, seats(3), personHosts)
}

func TestASpectatorsDesyncDropsOnlyIt(t *testing.T) {
	inRoom(t, func(p *network) {
		watcher := p.join("Watcher", spectator, person)
		watcher.toy.flipAt(100)
		ann := p.join("Ann")
		watcher.awaitResult(1, session.Desync, 5*time.Second)
		watcher.expectReport("First bad frame: 100\n", "battery[$7]")
		expectPlaying(p.host, ann)

		watcher.SetReady(true)
		expectPlaying(watcher)
		p.expectAgreement(ann, watcher)
	})
}

func TestAPanicInACoreEndsOnlyTheMatch(t *testing.T) {
	for _, hostCrashes := range []bool{true, false} {
		inRoom(t, func(p *network) {
			ann := p.join("Ann", person)
			crasher, other, othersEnd := ann, p.host, session.PeerLeft
			if hostCrashes {
				crasher, other, othersEnd = p.host, ann, session.Crashed
			}
			ann.SetReady(true)
			expectPlaying(p.host, ann)
			crasher.toy.with(func() { crasher.toy.tamper = func(*emutest.Toy, int) { panic(errBug) } })
			if got := crasher.awaitResult(1, session.Crashed, time.Second); got.Sentence != "A bug in the core." {
				t.Errorf("the crash is explained as %q", got.Sentence)
			}
			other.awaitResult(1, othersEnd, time.Second)

			crasher.toy.with(func() { crasher.toy.tamper = nil })
			ann.SetReady(true)
			expectPlaying(p.host, ann)
		})
	}
}

func TestAutomaticDelayFollowsTheWorstPath(t *testing.T) {
	for _, tc := range []struct {
		guests      int
		rtt         time.Duration
		least, most int
	}{{1, 20 * ms, 2, 2}, {1, 200 * ms, 2, 2}, {2, 200 * ms, 5, 7}} {
		inRoom(t, func(p *network) {
			p.profile = netsim.Profile{RTT: tc.rtt}
			var last *computer
			for i := range tc.guests {
				last = p.join(fmt.Sprint("Guest ", i))
			}
			expectPlaying(p.host, last)
			s := last.Status()
			if s.Match.Delay < tc.least || s.Match.Delay > tc.most || s.SuggestedDelay != s.Match.Delay {
				t.Errorf("%+v: delay %d, suggested %d", tc, s.Match.Delay, s.SuggestedDelay)
			}
			if rtt := s.Links[s.Self].RTT; (rtt - tc.rtt).Abs() > ms {
				t.Errorf("%+v: measured a round trip of %v", tc, rtt)
			}
		}, seats(tc.guests+1))
	}
}

func TestAFreezeDoesNotRaiseTheNextMatchsDelay(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		ann.with(func() { ann.offline = true }) // a new link would be measured afresh
		p.host.freeze(5 * time.Second)
		time.Sleep(6 * time.Second)
		p.expectAgreement(ann)
		if s := ann.awaitPhase(session.Playing, time.Second); s.Match.Delay != 2 || s.Links[s.Self].RTT > 2*goodLink.RTT {
			t.Errorf("the rematch has a delay of %d, for a round trip of %v", s.Match.Delay, s.Links[s.Self].RTT)
		}
	})
}

func TestTheSteadyLoopAllocatesNothing(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = badLink
		watcher, ann, bo := p.join("Watcher", spectator), p.join("Ann"), p.join("Bo")
		expectPlaying(p.host, ann, bo, watcher)
		time.Sleep(10 * time.Second)
		// The runtime's own caches may grow now and then, which the average drops.
		allocations := testing.AllocsPerRun(100, func() {
			time.Sleep(200 * ms)
			ann.Status()
		})
		if expectPlaying(p.host, ann, bo, watcher); allocations != 0 {
			t.Errorf("%v allocations in twelve frames", allocations)
		}
	}, seats(3))
}
