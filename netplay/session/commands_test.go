package session_test

import (
	"slices"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

func (p *network) startWith(guests ...*computer) {
	p.t.Helper()
	for _, c := range guests {
		c.SetReady(true)
	}
	p.host.SetReady(true)
	expectPlaying(append(guests, p.host)...)
}

func TestAPauseNeedsEveryPlayersConsent(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, watcher := p.join("Ann", person), p.join("Watcher", person, spectator)
		p.startWith(ann, watcher)
		p.host.WantPause(true)
		watcher.WantPause(true)
		expectPlaying(p.host, ann)

		ann.WantPause(true)
		time.Sleep(time.Second)
		paused := ann.Status().Match
		time.Sleep(45 * time.Second)
		if s := ann.Status(); !s.Match.Paused || s.Match.Frame != paused.Frame || s.Phase != session.Playing || s.Match.WaitingFor != 0 {
			t.Fatalf("far into a pause at frame %d: %v, %+v", paused.Frame, s.Phase, s.Match)
		}
		ann.WantPause(false)
		time.Sleep(500 * ms)
		expectPlaying(p.host, ann, watcher)
		if s := ann.Status(); s.Match.WantPause != 0 {
			t.Errorf("after the pause, %s still wants one", s.Room.Names(s.Match.WantPause))
		}
		p.expectAgreement(ann, watcher)
	}, personHosts)
}

func TestAPauseNeedsNoConsentFromAPlayerWhoHasDroppedOut(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, bo := p.join("Ann", person), p.join("Bo", person)
		p.startWith(ann, bo)
		bo.toy.with(func() { bo.toy.tamper = func(*emutest.Toy, int) { panic(errBug) } })
		bo.awaitResult(1, session.Crashed, time.Second)
		p.host.WantPause(true)
		ann.WantPause(true)
		ann.await("the pause", time.Second, func(s session.Status) bool { return s.Match.Paused })
	}, personHosts, seats(3))
}

func TestResetAndDelayChangeOnTheSameFrameForAll(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = badLink
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		p.host.Reset()
		p.host.Configure(room.Settings{Seats: 2, Delay: 6})
		ann.awaitLog("The input delay is 6 frames (100 ms), as the host asked")
		p.expectAgreement(ann)
		ann.toy.with(func() {
			if !slices.ContainsFunc(ann.toy.inputs, func(in emu.Input) bool { return in.Events.Reset() }) {
				t.Error("the guest's console was not reset")
			}
		})
	})
}

// endsFrom checks that the host's last match was its inputs played from a state.
func (p *network) endsFrom(state *emu.StateFile) {
	p.t.Helper()
	toy := emutest.NewToy("toy")
	if err := state.LoadInto(toy); err != nil {
		p.t.Fatal(err)
	}
	last := p.host.Status().Last
	p.host.toy.with(func() {
		for _, input := range p.host.toy.inputs {
			toy.Step(input, emu.Hidden)
		}
	})
	if toy.State().Digest() != last.Digest {
		p.t.Errorf("the match did not continue from the state")
	}
}

func TestASharedStateLoadsForEveryoneWithoutTheWaitingRoom(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = badLink
		ann, watcher := p.join("Ann", person), p.join("Watcher", person, spectator)
		p.startWith(ann, watcher)
		p.host.LoadShared(2)
		p.host.awaitLog("Shared state 3 was not loaded: it is empty.")
		p.host.SaveShared(2)
		p.host.HighlightSlot(2)
		latecomer := p.join("Latecomer", spectator)
		for _, c := range []*computer{ann, latecomer} {
			s := c.await("the slot", 4*time.Second, func(s session.Status) bool { return !s.Slots[2].SavedAt.IsZero() })
			if picture := s.Slots[2].Thumbnail; s.HighlightedSlot != 2 || picture.Image().RGBAAt(picture.Width-1, picture.Height-1).R != 0xF8 {
				t.Errorf("%s sees the host at slot %d, or another picture", c.name, s.HighlightedSlot)
			}
		}
		time.Sleep(5 * time.Second)

		p.host.LoadShared(2)
		ann.await("the load", 5*time.Second, func(s session.Status) bool {
			if s.Phase == session.Waiting || s.Last != nil {
				t.Fatalf("a load went by way of the waiting room: %+v", s.Last)
			}
			return s.Phase == session.Playing && s.Match.Frame < 60
		})
		expectPlaying(p.host, ann, watcher)
		p.expectAgreement(ann, watcher)
		state, _ := p.host.toy.ReadSlot(2)
		p.endsFrom(state)
	}, personHosts)
}

func TestADamagedSharedStateLeavesTheMatchAlone(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		_ = p.host.toy.WriteSlot(0, stateOf(emutest.NewToy("another game")), emu.Picture{})
		p.host.LoadShared(0)
		p.host.awaitLog("saved from another ROM")
		expectPlaying(p.host, ann)
		if frame := ann.Status().Match.Frame; frame < 110 {
			t.Errorf("the match went back to frame %d", frame)
		}
	})
}

func TestARoomContinuesARunAndItsRematchBootsCold(t *testing.T) {
	run := emutest.NewToy("toy")
	run.Step(busy(99), emu.Hidden)
	state := stateOf(run)
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		ann.awaitResult(1, session.Finished, 5*time.Second)
		p.host.awaitResult(1, session.Finished, time.Second)
		if got := ann.awaitResult(2, session.Finished, 5*time.Second); got.Digest != offline(2, 100, nil) {
			t.Error("the rematch did not start from power-on")
		}
		for frame := range 100 {
			input := busy(frame)
			clear(input.Ports[2:])
			run.Step(input, emu.Hidden)
		}
		if got := ann.awaitResult(1, session.Finished, 0); got.Digest != run.State().Digest() {
			t.Error("the first match did not continue the run")
		}
	}, frames(100), func(c *session.HostConfig) { c.From = state })
}

func TestARunOutlivesAStartThatFails(t *testing.T) {
	run := emutest.NewToy("toy")
	run.Step(busy(99), emu.Hidden)
	inRoom(t, func(p *network) {
		ann := p.join("Ann", person)
		ann.toy.with(func() { ann.toy.tamper = func(*emutest.Toy, int) { panic(errBug) } })
		ann.SetReady(true)
		p.host.awaitResult(1, session.BootFailed, time.Second)
		ann.Leave()
		bo := p.join("Bo")
		expectPlaying(p.host, bo)
		p.expectAgreement(bo)
		p.endsFrom(stateOf(run))
	}, func(c *session.HostConfig) { c.From = stateOf(run) })
}

func TestFourFriendsTakeTurnsAtATwoPlayerGame(t *testing.T) {
	pressing := func(buttons emu.Buttons) func(*session.JoinConfig) {
		return func(c *session.JoinConfig) {
			c.Bot, c.Script = false, nil
			c.Frontend.(*computer).pads[0] = buttons
		}
	}
	inRoom(t, func(p *network) {
		p.profile = badLink
		ann := p.join("Ann", pressing(emu.ButtonX))
		p.startWith(ann)
		bo, cy := p.join("Bo", pressing(emu.ButtonY)), p.join("Cy", pressing(emu.ButtonL))
		expectPlaying(bo, cy)
		p.host.Swap(ann.id(), bo.id())
		ann.awaitLog("Bo's turn, in seat 2.")
		p.host.Swap(room.Host, cy.id())
		ann.awaitLog("Cy's turn, in seat 1.")
		expectPlaying(p.host, ann, bo, cy)
		if pads := ann.toy.lastInput().Ports; pads[0].Buttons() != emu.ButtonL || pads[1].Buttons() != emu.ButtonY {
			t.Errorf("after the swaps the seats press %v", pads)
		}
		if stalled := p.host.Status().Match.StalledFrames; stalled > 20 {
			t.Errorf("latecomers and swaps stalled the host for %d frames", stalled)
		}
		p.expectAgreement(ann, bo, cy)
	}, personHosts)
}

func TestTheHostSeatsANewcomerInARunningMatch(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", person)
		p.startWith(ann)
		bo := p.join("Bo", person)
		expectPlaying(bo)
		p.host.Move(bo.id(), room.Seat(2))
		ann.awaitLog("Bo's turn, in seat 3.")
		expectPlaying(p.host, ann, bo)
		p.expectAgreement(ann, bo)
		if seats := bo.Status().Last.Seats; seats != room.Seat(2) {
			t.Errorf("the newcomer ended with %v", seats)
		}
	}, seats(3), personHosts)
}
