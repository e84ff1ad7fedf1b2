package session_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

func TestAGuestKeepsDiallingWhileTheHostWaitsLonger(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		p.startWith(ann)
		ann.unplug()
		for range 8 {
			time.Sleep(15 * time.Second)
			p.host.KeepWaiting()
		}
		ann.plugIn()
		p.expectOfflineDigest(p.host, ann)
	}, frames(tenSeconds), personHosts)
}

func TestAGuestGetsBackIntoAMatchThatWentOnWithoutIt(t *testing.T) {
	for name, option := range map[string]func(*session.JoinConfig){"player": func(*session.JoinConfig) {}, "spectator": spectator} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, func(p *network) {
				ann, bo := p.join("Ann", option), p.join("Bo")
				if name == "spectator" {
					p.join("Cy")
				}
				expectPlaying(p.host, ann, bo)
				before := ann.Status()
				seats := before.Me().Seats
				ann.unplug()
				time.Sleep(time.Minute)
				expectPlaying(p.host, bo)
				ann.plugIn()
				time.Sleep(3 * time.Second)
				expectPlaying(p.host, ann, bo)
				p.expectAgreement(ann, bo)
				if last := ann.awaitResult(1, session.Finished, 0); last.Seats != seats {
					t.Errorf("Ann had %v, and came back to %v", seats, last.Seats)
				}
			}, seats(3))
		})
	}
}

func TestAPersonDialsUntilTheyStopWaiting(t *testing.T) {
	for _, inMatch := range []bool{false, true} {
		inRoom(t, func(p *network) {
			ann := p.join("Ann", person)
			if inMatch {
				p.startWith(ann)
			}
			ann.unplug()
			time.Sleep(10 * time.Minute)
			ann.awaitReconnecting(0)
			ann.StopWaiting()
			if err := ann.awaitPhase(session.Closed, time.Second).Err; !errors.Is(err, session.ErrHostLost) {
				t.Errorf("the guest closed with %v", err)
			}
		}, personHosts)
	}
}

func TestABotGivesUpOnceABotHostMustHave(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		ann.unplug()
		ann.awaitResult(1, session.HostLost, 21*time.Second)
	})
}

func TestAGuestFindsItsWayBackToTheWaitingRoom(t *testing.T) {
	for _, outage := range []time.Duration{4 * time.Second, time.Minute} {
		inRoom(t, func(p *network) {
			ann := p.join("Ann", person)
			ann.SetReady(true)
			ann.unplug()
			time.Sleep(outage)
			ann.plugIn()
			p.host.SetReady(true)
			expectPlaying(p.host, ann)
			if names := p.host.Status().Room; len(names.Members) != 2 {
				t.Errorf("the room holds %+v", names.Members)
			}
		}, personHosts)
	}
}

// freeze stops the computer's program once, on its next frame.
func (c *computer) freeze(span time.Duration) {
	var frozen atomic.Bool // a sync.Once would block other callers in a way that stops virtual time
	c.toy.with(func() {
		c.toy.tamper = func(*emutest.Toy, int) {
			if !frozen.Swap(true) {
				time.Sleep(span)
			}
		}
	})
}

func TestAGuestThatWasFrozenDialsBeforeItConcludesAnything(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, bo := p.join("Ann"), p.join("Bo")
		expectPlaying(p.host, ann, bo)
		ann.freeze(6 * time.Minute)
		time.Sleep(6*time.Minute + 5*time.Second)
		expectPlaying(p.host, ann, bo)
		p.expectAgreement(ann, bo)
	}, seats(3))
}

func TestAHostThatWasFrozenBlamesNobody(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", person)
		p.startWith(ann)
		p.host.freeze(time.Minute)
		p.expectAgreementAfter(time.Minute+5*time.Second, ann)
	}, personHosts)
}

func (p *network) expectAgreementAfter(pause time.Duration, guests ...*computer) {
	p.t.Helper()
	time.Sleep(pause)
	expectPlaying(append(guests, p.host)...)
	p.expectAgreement(guests...)
	for _, c := range append(guests, p.host) {
		c.awaitResult(1, session.Finished, 0)
	}
}

func TestSilenceDuringAPauseEndsNothing(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", person)
		p.startWith(ann)
		p.host.WantPause(true)
		ann.WantPause(true)
		time.Sleep(time.Second)
		ann.unplug()
		time.Sleep(10 * time.Minute)
		p.host.WantPause(false)
		time.Sleep(15 * time.Second)
		ann.plugIn()
		p.expectAgreementAfter(2*time.Second, ann)
	}, personHosts)
}

func TestAPauseHoldsAMatchThatWasLoadedDuringIt(t *testing.T) {
	inRoom(t, func(p *network) {
		p.startWith()
		p.host.SaveShared(0)
		p.host.awaitLog("saved shared state")
		p.host.WantPause(true)
		time.Sleep(time.Second)
		p.host.LoadShared(0)
		time.Sleep(time.Second)
		before := p.host.Status().Match
		time.Sleep(time.Second)
		if after := p.host.Status().Match; !after.Paused || after.Frame != before.Frame {
			t.Errorf("in a pause, the match went from %+v to %+v", before, after)
		}
	}, personHosts, func(c *session.HostConfig) { c.Seats.Shared = true })
}

// A state of this size, packed, is that of a busy SNES game.
const bulkyState = 120 << 10

func TestSpectatorsOnAThinUplinkNeitherStallAPlayerNorHoldUpAStart(t *testing.T) {
	bulkyGuest := func(c *session.JoinConfig) { c.Game.(*toyGame).bulk = bulkyState }
	for _, early := range []bool{true, false} {
		inRoom(t, func(p *network) {
			p.profile = netsim.Profile{RTT: 30 * ms, Uplink: netsim.NewUplink(1_000_000)}
			var watchers []*computer
			arrive := func() {
				for i := range room.MaxSpectators {
					watchers = append(watchers, p.startGuest(fmt.Sprint("Watcher ", i), spectator, bulkyGuest))
				}
				time.Sleep(2 * time.Second)
			}
			ann := p.join("Ann", bulkyGuest)
			if early {
				arrive()
			}
			p.host.SetReady(true)
			ann.awaitPhase(session.Playing, 3*time.Second)
			if !early {
				arrive()
			}
			time.Sleep(20 * time.Second)
			expectPlaying(watchers...)
			if match := ann.Status().Match; match.StalledFrames != 0 || match.Delay != 2 {
				t.Errorf("spectators before the start: %v; the player's match is %+v", early, match)
			}
			p.expectAgreement(append(watchers, ann)...)
		}, personHosts, func(c *session.HostConfig) {
			toyOf(c).bulk = bulkyState
			console, _ := toyOf(c).Boot(emu.Config{})
			_, _ = rand.NewChaCha8([32]byte{}).Read(console.(tamperedToy).bulk)
			c.From = emu.NewStateFile(console, console.State().Save(nil), emu.StateNote{})
		})
	}
}

func TestASilentSpectatorDoesNotHoldUpALoad(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, watcher := p.join("Ann", person), p.join("Watcher", person, spectator)
		p.startWith(ann, watcher)
		p.host.SaveShared(0)
		time.Sleep(3 * time.Second)
		watcher.unplug()
		p.host.LoadShared(0)
		ann.await("the load", time.Second, func(s session.Status) bool { return s.Phase == session.Playing && s.Match.Frame < 60 })
		watcher.plugIn()
		time.Sleep(5 * time.Second)
		expectPlaying(p.host, ann, watcher)
	}, personHosts)
}
