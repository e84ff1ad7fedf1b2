package session_test

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/wire"
)

func withoutTheGame(c *session.JoinConfig) { c.Game = nil }

func streamed(c *session.JoinConfig) { c.Game, c.Stream = nil, true }

// watchPictures collects the one pixel of each picture that a computer shows.
func (c *computer) watchPictures() (seen func() []emu.Pixel) {
	var pixels []emu.Pixel
	c.with(func() { c.onShow = func(p emu.Picture) { pixels = append(pixels, p.Pixels[0]) } })
	return func() (copied []emu.Pixel) {
		c.with(func() { copied = slices.Clone(pixels) })
		return copied
	}
}

func TestAGuestWithoutTheGameSeesOnlyTheHostsPicturesAndPlays(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = badLink
		ann := p.join("Ann", holding(emu.ButtonX), withoutTheGame)
		drawn, seen := p.host.watchPictures(), ann.watchPictures()
		p.host.awaitMember(ann, "streamed", func(m room.Member) bool { return m.Streamed })
		p.startWith(ann)
		p.expectPads(0, emu.ButtonX)
		time.Sleep(5 * time.Second)
		for _, pixel := range seen() {
			if !slices.Contains(drawn(), pixel) {
				t.Fatalf("the guest showed %08x, which the host never drew", pixel)
			}
		}
		p.expectAgreement(ann)
		got, last := ann.Status().Last.Stream, drawn()[len(drawn())-1]
		if got.Pictures < 300 || got.LastPicture.Pixels[0] != last || ann.toy.inputs != nil {
			t.Errorf("the guest got %+v, and the host's last pixel is %08x", got, last)
		}
	}, personHosts, unscripted)
}

func TestNobodyWaitsForAStreamedPlayerAndItsButtonsAreLetGo(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, bo := p.join("Ann", holding(emu.ButtonX), streamed), p.join("Bo", holding(0))
		p.startWith(ann, bo)
		ann.unplug()
		p.expectPads(0)
		time.Sleep(10 * time.Second)
		if match := bo.Status().Match; match.StalledFrames != 0 || match.WaitingFor != 0 {
			t.Errorf("while a streamed player is away, the match is %+v", match)
		}
		ann.plugIn()
		p.expectPads(0, emu.ButtonX)
		expectPlaying(p.host, ann, bo)
		p.expectAgreement(ann, bo)
	}, seats(3), personHosts, unscripted)
}

func TestAMatchOfTwoGoesOnThroughAStreamedPlayersLongOutage(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", holding(emu.ButtonX), streamed)
		p.startWith(ann)
		ann.unplug()
		time.Sleep(3 * session.DisconnectTimeout)
		expectPlaying(p.host)
		ann.plugIn()
		time.Sleep(2 * time.Second)
		p.expectPads(0, emu.ButtonX)
	}, personHosts, unscripted)
}

func TestAStreamedPlayerMovesToRollbackWhenItsCopyIsFound(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", holding(emu.ButtonX), withoutTheGame)
		p.startWith(ann)
		ann.UseGame(ann.toy)
		time.Sleep(3 * time.Second)
		p.expectPads(0, emu.ButtonX)
		p.expectAgreement(ann)
		if last := ann.awaitResult(1, session.Finished, 0); last.Stream != nil || last.Seats != room.Seat(1) {
			t.Errorf("the guest ended with %+v", last)
		}
	}, personHosts, unscripted)
}

func TestAGuestWhoseLinkDiesAsItLeavesItsStreamIsSoonBack(t *testing.T) {
	// The link dies before the host hears of the copy, as it answers, and after the answer has come.
	for after := 5 * ms; after < 2*goodLink.RTT; after += 10 * ms {
		inRoom(t, func(p *network) {
			ann := p.join("Ann", holding(emu.ButtonX), withoutTheGame)
			p.startWith(ann)
			time.Sleep(3 * time.Second)
			ann.UseGame(ann.toy)
			time.Sleep(after)
			ann.unplug()
			ann.plugIn()
			time.Sleep(5 * time.Second)
			expectPlaying(p.host, ann)
			p.expectPads(0, emu.ButtonX)
			p.expectAgreement(ann)
		}, personHosts, unscripted)
	}
}

func TestAComputerThatIsTooSlowIsStreamed(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", person, func(c *session.JoinConfig) {
			c.Game.(*toyGame).tamper = func(*emutest.Toy, int) { time.Sleep(15 * ms) }
		})
		p.startWith(ann)
		if s := ann.Status(); !s.Me().Streamed || s.Me().ROM != room.ROMFound {
			t.Errorf("the slow guest is %+v", s.Me())
		}
	}, personHosts)
}

func TestThePadIsPassedToAStreamedSpectatorAndASharedStateReachesIt(t *testing.T) {
	inRoom(t, func(p *network) {
		p.profile = netsim.Profile{RTT: 60 * ms, Loss: 0.02}
		ann := p.join("Ann", holding(emu.ButtonX), streamed, spectator)
		p.startWith(ann)
		p.host.SaveShared(0)
		p.host.PassPad(room.Nobody)
		ann.awaitLog("Your turn.")
		p.expectPads(emu.ButtonX)
		time.Sleep(3 * time.Second)
		p.host.LoadShared(0)
		ann.await("the load", 3*time.Second, func(s session.Status) bool { return s.Phase == session.Playing && s.Match.Frame < 60 })
		p.expectAgreement(ann)
	}, personHosts, unscripted)
}

func TestAStreamedPressShowsWithinTheRoundTripTheDelayAndTwoFrames(t *testing.T) {
	const roundTrip, period = 60 * ms, time.Second / 60
	inRoom(t, func(p *network) {
		p.profile = netsim.Profile{RTT: roundTrip}
		ann := p.join("Ann", holding(0), streamed)
		p.startWith(ann)
		var effect atomic.Uint32 // the first picture that the host drew with the button held
		shown := make(chan struct{}, 1)
		p.host.with(func() {
			p.host.onShow = func(picture emu.Picture) {
				if p.host.toy.lastInput().Ports[1] != 0 {
					effect.CompareAndSwap(0, picture.Pixels[0])
				}
			}
		})
		ann.with(func() {
			ann.onShow = func(picture emu.Picture) {
				if picture.Pixels[0] == effect.Load() {
					shown <- struct{}{}
				}
			}
		})
		var longest time.Duration
		for press := range 20 {
			time.Sleep(300*ms + time.Duration(press)*ms)
			effect.Store(0)
			pressedAt := time.Now()
			ann.with(func() { ann.pads[0] = emu.ButtonA })
			<-shown
			longest = max(longest, time.Since(pressedAt))
			ann.with(func() { ann.pads[0] = 0 })
		}
		t.Logf("the longest from press to picture was %v", longest)
		if limit := roundTrip + time.Duration(ann.Status().Match.Delay+2)*period; longest > limit {
			t.Errorf("that is over %v", limit)
		}
	}, personHosts, unscripted)
}

func TestAStreamedPlayerMaySleepThroughAPause(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann", holding(emu.ButtonX), streamed)
		p.startWith(ann)
		p.host.WantPause(true)
		ann.WantPause(true)
		p.host.await("the pause", time.Second, func(s session.Status) bool { return s.Match.Paused })
		ann.unplug()
		time.Sleep(2 * session.DisconnectTimeout)
		p.host.WantPause(false)
		time.Sleep(session.DisconnectTimeout / 2)
		ann.plugIn()
		p.expectPads(0, emu.ButtonX)
		p.expectAgreement(ann)
	}, personHosts, unscripted)
}

func TestAGuestThatKeepsLeavingItsStreamDoesNotFloodTheOthers(t *testing.T) {
	inRoom(t, func(p *network) {
		expectPlaying(p.host, p.join("Ann"))
		fickle, bystander := p.joinRaw(room.SeatRequest{Spectate: true}), p.joinRaw(room.SeatRequest{Spectate: true})
		fickle.sendHeartbeats()
		bystander.sendHeartbeats()
		enter := &wire.ReadyState{Generation: next[*wire.Roster](fickle).Room.Generation, ROM: room.ROMAbsent, Streamed: true, Ready: true}
		fickle.send(enter)
		leave := &wire.LeaveMatch{Match: next[*wire.StreamStart](fickle).Match, End: "left"}
		go func() {
			for range 200 {
				fickle.send(leave)
				fickle.send(enter)
				time.Sleep(50 * ms)
			}
		}()
		if announcements := count[*wire.Announce](bystander, 10*time.Second); announcements < 2 || announcements > 10 {
			t.Errorf("a bystander was sent %d announcements in ten seconds", announcements)
		}
	})
}

func TestAStreamedGuestIsNotSentTheStatesOfADesync(t *testing.T) {
	inRoom(t, func(p *network) {
		ann, watcher := p.join("Ann", person), p.joinRaw(room.SeatRequest{Spectate: true})
		watcher.sendHeartbeats()
		watcher.send(&wire.ReadyState{Generation: next[*wire.Roster](watcher).Room.Generation, ROM: room.ROMAbsent, Streamed: true})
		ann.toy.flipAt(200)
		p.startWith(ann)
		next[*wire.StreamStart](watcher)
		p.host.awaitResult(1, session.Desync, 10*time.Second)
		p.host.expectReport("First bad frame: 200\n")
		if dumps := count[*wire.DesyncStates](watcher, 5*time.Second); dumps != 0 {
			t.Errorf("a guest without the game was sent %d dumps of its memory", dumps)
		}
	}, personHosts)
}
