package play

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/wire"
	"twoup/saves"
)

var friends = saves.GroupOwner("friends")

// member is one computer of a group, over several evenings.
type member struct {
	*side
	name string
	// join are the options that differ from a member's usual ones.
	join JoinOptions
	// outsider is not counted as a member by the host.
	outsider bool
}

// newMember has a save of its own that counts 7.
func newMember(t *testing.T, name string) *member {
	t.Helper()
	m := &member{side: newSide(t, toyGame()), name: name}
	m.saveCount(7)
	return m
}

// evening is a group's room. Its first member is the host.
type evening struct {
	host     *member
	present  []*member
	listener *netsim.Listener
}

func gather(options HostOptions, members ...*member) *evening {
	e := &evening{host: members[0], present: members[:1:1], listener: netsim.NewListener()}
	t := e.host.t
	t.Helper()
	options.Listener, options.Open, options.Name, options.Group = e.listener, true, e.host.name, friends
	options.Settings = room.Settings{Seats: cmp.Or(options.Settings.Seats, 3), Delay: room.AutoDelay}
	options.IsMember = func(key auth.Key) bool {
		return !slices.ContainsFunc(members, func(m *member) bool {
			own, _ := m.store.Identity()
			return m.outsider && auth.KeyOf(own) == key
		})
	}
	var err error
	e.host.Room, err = Host(e.host.store, e.host.game, options, e.host.frontend)
	must(t, err)
	t.Cleanup(e.part)
	for _, guest := range members[1:] {
		e.admit(guest)
	}
	return e
}

func (e *evening) admit(guest *member) {
	options := guest.join
	options.Name, options.Group = guest.name, func() saves.Owner { return friends }
	options.Dial = func(ctx context.Context) (link.Conn, error) {
		return e.listener.Dial(ctx, netsim.Profile{RTT: 60 * time.Millisecond, Loss: 0.02}, 1)
	}
	guest.Room = Join(guest.store, guest.game, options, guest.frontend)
	e.present = append(e.present, guest)
	guest.await(func(s session.Status) bool { return s.Phase >= session.Waiting })
	time.Sleep(2 * time.Second)
}

// expectStart checks what the host would start from, and who played that.
func (e *evening) expectStart(kind wire.StartKind, players ...string) *session.GroupStart {
	e.host.t.Helper()
	time.Sleep(2 * time.Second)
	start := e.host.await(func(s session.Status) bool { return s.GroupStart != nil && !s.GroupStart.Fetching }).GroupStart
	if start.Kind != kind || !slices.Equal(start.Copy.Players, players) {
		e.host.t.Fatalf("the match starts from kind %d by %q, want kind %d by %q", start.Kind, start.Copy.Players, kind, players)
	}
	return start
}

func (e *evening) ready() {
	for _, m := range e.present {
		m.SetReady(true)
	}
}

// play starts a match, in which each tap of the host's adds about ten to the count.
func (e *evening) play(taps int) {
	e.host.t.Helper()
	e.ready()
	e.host.await(func(s session.Status) bool { return s.Phase == session.Playing })
	time.Sleep(2 * time.Second)
	for range taps {
		e.host.tap(emu.ButtonStart)
	}
}

func (e *evening) endMatch() {
	e.host.EndMatch()
	e.host.await(func(s session.Status) bool { return s.Phase == session.Waiting })
	time.Sleep(time.Second)
}

// part closes the room, in the middle of any match.
func (e *evening) part() {
	for _, m := range e.present {
		m.leave()
	}
	e.present = nil
}

func (m *member) groupCount() int { return countOnDisk(m.store, friends, m.game) }

// expectGroupCount checks that the members' saves agree and have grown by some taps,
// and that their own are as they were. It gives the count.
func expectGroupCount(before, taps int, members ...*member) int {
	t, count := members[0].t, members[0].groupCount()
	t.Helper()
	for _, m := range members {
		if got := m.groupCount(); got != count || got < before+9*taps || got > before+11*taps {
			t.Fatalf("%s's copy counts %d, and the first member's %d, after %d taps from %d", m.name, got, count, taps, before)
		}
		if own, netplay := countOnDisk(m.store, saves.Own, m.game), countOnDisk(m.store, saves.Netplay, m.game); own != 7 || netplay != -1 {
			t.Fatalf("%s's own save counts %d, and the one for friends' matches %d", m.name, own, netplay)
		}
	}
	return count
}

func (m *member) hasSetAside(count int) bool {
	return slices.ContainsFunc(History(m.store, m.game), func(e HistoryEntry) bool {
		return e.Reason == saves.Diverged && e.Owner == friends && e.HasPlace() && int(e.ram[0]) == count
	})
}

// redate moves the clock by which a member's copy was saved.
func (m *member) redate(by time.Duration) {
	slots := m.store.Slots(friends, m.game.Info.SHA256)
	state, err := slots.Read(saves.ResumeSlot)
	must(m.t, err)
	note := state.Note()
	note.SavedAt = note.SavedAt.Add(by)
	must(m.t, saves.WriteFile(slots.Path(saves.ResumeSlot), state.WithNote(note).Encode()))
}

func TestThreeEveningsWithThreeHostsLoseNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo, cy, di := newMember(t, "Ann"), newMember(t, "Bo"), newMember(t, "Cy"), newMember(t, "Di")

		e := gather(HostOptions{}, ann, bo, cy)
		e.expectStart(wire.StartOwnSave)
		e.play(1)
		e.endMatch()
		e.part()
		first := expectGroupCount(7, 1, ann, bo, cy)

		// Cy is absent. The room closes in mid-match, so its copies end on different frames.
		e = gather(HostOptions{}, bo, ann)
		e.expectStart(wire.StartGroupPlace, "Ann", "Bo", "Cy")
		e.play(2)
		e.part()
		second := expectGroupCount(first, 2, bo, ann)

		// Meanwhile Cy plays on from the first evening, with a new member.
		e = gather(HostOptions{}, di, cy)
		e.expectStart(wire.StartGroupPlace, "Ann", "Bo", "Cy")
		e.play(4)
		e.part()
		apart := expectGroupCount(first, 4, cy, di)

		e = gather(HostOptions{}, cy, ann, bo)
		choices := e.expectStart(wire.StartUndecided).Choices
		e.ready()
		if time.Sleep(5 * time.Second); cy.Status().Phase != session.Waiting || len(choices) != 2 {
			t.Fatalf("with %d copies to choose from, the host is %v", len(choices), cy.Status().Phase)
		}
		cy.StartFrom(wire.StartGroupPlace, choices[1].Lineage)
		e.expectStart(wire.StartGroupPlace, "Bo", "Ann")
		if seen := ann.Status().GroupStart; len(seen.Copy.Thumbnail) == 0 || !slices.Equal(seen.Copy.Players, []string{"Bo", "Ann"}) {
			t.Errorf("Ann is shown a save by %q, with %d pixels", seen.Copy.Players, len(seen.Copy.Thumbnail))
		}
		e.play(1)
		e.part()
		third := expectGroupCount(second, 1, ann, bo, cy)
		if !cy.hasSetAside(apart) {
			t.Error("Cy's history lacks the copy that was not chosen")
		}

		// The question is not asked again, and the other copy can still be played.
		e = gather(HostOptions{}, ann, cy)
		choices = e.expectStart(wire.StartGroupPlace, "Cy", "Ann", "Bo").Choices
		if len(choices) != 2 || !choices[1].SetAside {
			t.Fatalf("there are %d choices, and Cy's is not set aside", len(choices))
		}
		ann.StartFrom(wire.StartGroupPlace, choices[1].Lineage)
		e.expectStart(wire.StartGroupPlace, "Di", "Cy")
		e.play(1)
		e.part()
		expectGroupCount(apart, 1, ann, cy)
		if !ann.hasSetAside(third) || bo.groupCount() != third {
			t.Error("the third evening is lost")
		}
	})
}

func TestAHostWhoWasAbsentGetsTheNewestCopyWhateverTheClocksSay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo, cy := newMember(t, "Ann"), newMember(t, "Bo"), newMember(t, "Cy")
		e := gather(HostOptions{}, ann, cy)
		e.play(1)
		e.part()
		e = gather(HostOptions{}, ann, bo)
		e.play(1)
		e.endMatch()
		e.part()
		count, frames := bo.groupCount(), bo.Status().Last.Frames
		stopped, err := LastMatch(bo.store, bo.game)
		must(t, err)
		console, err := bo.game.BootState(emu.Config{}, stopped.state)
		must(t, err)
		placed := int(console.(fragileToy).Core.Frames)
		cy.redate(1000 * time.Hour)

		e = gather(HostOptions{}, cy)
		e.expectStart(wire.StartGroupPlace, "Ann", "Cy")
		cy.SetReady(true) // which must hold when Bo's copy comes
		e.admit(bo)
		if last := e.expectStart(wire.StartGroupPlace, "Ann", "Bo").Copy.Lineage.Last(); int(last.Frames) != frames {
			t.Errorf("the copy is from frame %d of a match of %d", last.Frames, frames)
		}
		bo.SetReady(true)
		cy.await(func(s session.Status) bool { return s.Phase == session.Playing })
		cy.tap(emu.ButtonStart)
		e.part()
		expectGroupCount(count, 1, cy, bo)
		ended, err := cy.game.BootState(emu.Config{}, cy.LastState().state)
		must(t, err)
		if ran, want := int(ended.(fragileToy).Core.Frames), placed+cy.Status().Last.Frames; ran != want {
			t.Errorf("the console has run %d frames since power-on, want %d", ran, want)
		}
	})
}

func (m *member) wasTold(words string) bool {
	return slices.ContainsFunc(m.Status().Log, func(entry session.LogEntry) bool { return strings.Contains(entry.Text, words) })
}

// withCyAhead gives three members who have played together, after which Cy played on with Di.
func withCyAhead(t *testing.T) (ann, bo, cy *member) {
	t.Helper()
	ann, bo, cy = newMember(t, "Ann"), newMember(t, "Bo"), newMember(t, "Cy")
	for _, members := range [][]*member{{ann, bo, cy}, {cy, newMember(t, "Di")}} {
		e := gather(HostOptions{}, members...)
		e.play(1)
		e.part()
	}
	return ann, bo, cy
}

func TestANewerCopyThatArrivesInMidMatchIsAnnouncedAndCanBeChosen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo, cy := withCyAhead(t)
		newer := cy.groupCount()

		e := gather(HostOptions{}, ann, newMember(t, "Ed"))
		e.play(3)
		e.admit(bo)
		e.admit(cy)
		e.ready()
		cy.await(func(s session.Status) bool { return s.Phase == session.Playing })
		time.Sleep(2 * time.Second)
		if !ann.wasTold("Cy has a copy of the group's save") || !cy.wasTold("Your copy of the group's save") {
			t.Errorf("the host was told %v, and Cy %v", ann.Status().Log, cy.Status().Log)
		}
		if ann.wasTold("Bo has a copy") || bo.wasTold("Your copy") {
			t.Error("Bo's copy, from which the match was played on, was announced too")
		}
		e.endMatch()
		choices := e.expectStart(wire.StartGroupBattery, "Ann", "Ed").Choices
		ann.StartFrom(wire.StartGroupPlace, choices[len(choices)-1].Lineage)
		e.expectStart(wire.StartGroupPlace, "Cy", "Di")
		e.play(1)
		e.part()
		expectGroupCount(newer, 1, ann, cy)
	})
}

func TestANewerCopyThatArrivesBetweenMatchesIsAnnounced(t *testing.T) {
	for name, next := range map[string]func(*member){
		"before a rematch":  func(*member) {},
		"before continuing": func(host *member) { host.ContinueLastMatch() },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ann, bo, cy := withCyAhead(t)
				e := gather(HostOptions{}, ann, newMember(t, "Ed"))
				e.play(1)
				e.endMatch()
				next(ann)
				e.admit(bo)
				e.admit(cy)
				if !ann.wasTold("Cy has a copy of the group's save") || ann.wasTold("Bo has a copy") {
					t.Errorf("the host was told %v", ann.Status().Log)
				}
			})
		})
	}
}

func TestEachMemberGetsLastTimesSeatUnlessSomebodyChoosesOtherwise(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo, cy, di := newMember(t, "Ann"), newMember(t, "Bo"), newMember(t, "Cy"), newMember(t, "Di")
		four := HostOptions{Settings: room.Settings{Seats: 4}}
		e := gather(four, ann, bo, cy, di)
		e.play(1)
		e.part()
		expectSeats := func(want ...string) {
			t.Helper()
			time.Sleep(2 * time.Second)
			status := e.host.Status()
			for seat, name := range want {
				if m := status.Room.InSeat(seat); (m == nil) != (name == "") || m != nil && m.Name != name {
					t.Fatalf("the members are %+v, want %q", status.Room.Members, want)
				}
			}
		}

		e = gather(four, bo, di, cy)
		expectSeats("Di", "Bo", "Cy")
		e.admit(ann)
		expectSeats("Ann", "Bo", "Cy", "Di")
		if !ann.wasTold("You are in seat 1, as last time") {
			t.Errorf("Ann was told %v", ann.Status().Log)
		}
		e.part()

		e = gather(four, bo, ann, di)
		expectSeats("Ann", "Bo", "", "Di")
		bo.Swap(room.Host, ann.Status().Self)
		e.admit(cy)
		expectSeats("Bo", "Ann", "Cy", "Di")
		e.part()

		// Di is moved neither to her own seat, nor out of Cy's.
		di.join.Seats.Seat = 3
		e = gather(four, bo, di, cy, ann)
		expectSeats("Ann", "Bo", "Di", "Cy")
	})
}

func TestARematchAndANewGameInAGroupsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo := newMember(t, "Ann"), newMember(t, "Bo")
		e := gather(HostOptions{}, ann, bo)
		e.play(1)
		e.endMatch()
		e.expectStart(wire.StartGroupBattery, "Ann", "Bo")
		e.play(1)
		ann.SaveShared(0)
		ann.tap(emu.ButtonStart)
		ann.LoadShared(0)
		time.Sleep(3 * time.Second)
		e.endMatch()
		campaign := expectGroupCount(7, 2, ann, bo)
		if choices := e.expectStart(wire.StartGroupBattery, "Ann", "Bo").Choices; len(choices) != 1 {
			t.Errorf("loading a shared state has left %d copies", len(choices))
		}

		ann.StartFrom(wire.StartNewGame, nil)
		e.expectStart(wire.StartNewGame)
		e.play(1)
		e.endMatch()
		expectGroupCount(0, 1, ann, bo)
		if !ann.hasSetAside(campaign) || !bo.hasSetAside(campaign) {
			t.Error("the new game has cost the campaign")
		}
		if games := ann.GroupGames(); !slices.Equal(games, []emu.Hash{ann.game.Info.SHA256}) {
			t.Errorf("the group has played %v", games)
		}
	})
}

func TestASharedStateOfAnEarlierEveningSetsTheGroupsSaveAside(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo := newMember(t, "Ann"), newMember(t, "Bo")
		e := gather(HostOptions{}, ann, bo)
		e.play(1)
		ann.SaveShared(0)
		time.Sleep(time.Second)
		e.part()
		e = gather(HostOptions{}, ann, bo)
		e.play(3)
		e.part()
		campaign := expectGroupCount(7, 4, ann, bo)

		e = gather(HostOptions{}, ann, bo)
		e.play(0)
		for range 2 { // the second load leaves nothing more behind
			ann.LoadShared(0)
			time.Sleep(5 * time.Second)
		}
		e.endMatch()
		expectGroupCount(7, 1, ann, bo)
		choices := e.expectStart(wire.StartGroupBattery, "Ann", "Bo").Choices
		if len(choices) != 2 || !ann.hasSetAside(campaign) || !bo.hasSetAside(campaign) {
			t.Errorf("there are %d choices, want the state's and the campaign's", len(choices))
		}
	})
}

func TestTheGroupsSaveIsUpToDateAfterALoadThatIsCalledOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo := newMember(t, "Ann"), newMember(t, "Bo")
		e := gather(HostOptions{}, ann, bo)
		e.play(1)
		e.part()

		e = gather(HostOptions{}, bo, ann)
		e.play(0)
		bo.SaveShared(0)
		bo.tap(emu.ButtonStart)
		bo.LoadShared(0)
		for bo.Status().Phase != session.Loading {
			time.Sleep(time.Millisecond)
		}
		ann.leave()
		bo.await(func(s session.Status) bool { return s.Phase == session.Waiting })
		e.expectStart(wire.StartState)
		bo.StartFrom(wire.StartGroupPlace, nil)
		e.expectStart(wire.StartGroupPlace, "Bo", "Ann")
	})
}

func TestAMemberWhoReopensTheRoomCarriesTheSaveOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo := newMember(t, "Ann"), newMember(t, "Bo")
		e := gather(HostOptions{}, ann, bo)
		e.play(1)
		e.part()
		e = gather(HostOptions{From: bo.LastState()}, bo, ann)
		e.expectStart(wire.StartState)
		e.play(1)
		e.endMatch()
		expectGroupCount(7, 2, ann, bo)
		if choices := e.expectStart(wire.StartGroupBattery, "Bo", "Ann").Choices; len(choices) != 1 {
			t.Errorf("reopening has left %d copies", len(choices))
		}
		bo.StartFrom(wire.StartOwnSave, nil)
		e.expectStart(wire.StartOwnSave)
		e.play(1)
		expectGroupCount(7, 1, ann, bo)
	})
}

func TestEverybodyKeepsTheirSeatInAReopenedRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo, cy := newMember(t, "Ann"), newMember(t, "Bo"), newMember(t, "Cy")
		e := gather(HostOptions{}, ann, bo, cy)
		e.play(1)
		e.part()
		gather(HostOptions{From: cy.LastState()}, cy, bo, ann).expectStart(wire.StartState)
		status := cy.Status()
		for seat, name := range []string{"Ann", "Bo", "Cy"} {
			if m := status.Room.InSeat(seat); m == nil || m.Name != name {
				t.Errorf("seat %d has %+v, want %s", seat+1, m, name)
			}
		}
	})
}

func TestAGuestWhoWasLastStreamedHasNoMatchToCarryOn(t *testing.T) {
	other, err := Load("builtin:nes", LoadOptions{})
	must(t, err)
	synctest.Test(t, func(t *testing.T) {
		ann, bo := newMember(t, "Ann"), newMember(t, "Bo")
		e := gather(HostOptions{}, ann, bo)
		e.play(1)
		e.endMatch()
		if bo.LastState() == nil {
			t.Fatal("a guest who ran the game cannot carry it on")
		}
		ann.UseGame(other)
		bo.await(func(s session.Status) bool { return s.Me().Streamed })
		e.ready()
		bo.await(func(s session.Status) bool { return s.Match.Frame > 5 })
		ann.leave()
		bo.await(func(s session.Status) bool { return s.Phase == session.Closed })
		if run := bo.LastState(); run != nil {
			t.Errorf("after a streamed match of %s, Bo would carry on %s", other.Info.Title, run.Game.Info.Title)
		}
	})
}

func TestOnlyMembersWithTheGameShareTheGroupsSave(t *testing.T) {
	for name, change := range map[string]func(*member){
		"an outsider":      func(m *member) { m.outsider = true },
		"a headless guest": func(m *member) { m.join.Automation.Headless = true },
		"a streamed guest": func(m *member) { m.join.Stream, m.game = true, nil },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ann, bo, cy := newMember(t, "Ann"), newMember(t, "Bo"), newMember(t, "Cy")
				e := gather(HostOptions{}, cy, bo)
				e.play(3)
				e.part()
				before := cy.groupCount()

				change(bo)
				e = gather(HostOptions{}, ann, bo)
				if start := e.expectStart(wire.StartOwnSave); len(start.Choices) != 0 || bo.outsider && bo.Status().GroupStart != nil {
					t.Errorf("the host has %d choices, and the guest is told %v", len(start.Choices), bo.Status().GroupStart)
				}
				e.play(1)
				e.part()
				expectGroupCount(7, 1, ann)
				if bo.game = toyGame(); bo.groupCount() != before {
					t.Errorf("the guest's copy went from %d to %d", before, bo.groupCount())
				}
			})
		})
	}
}

func TestAHeadlessHostLeavesTheGroupsSaveAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo, cy := newMember(t, "Ann"), newMember(t, "Bo"), newMember(t, "Cy")
		e := gather(HostOptions{}, ann, bo)
		e.play(3)
		e.part()
		count := ann.groupCount()
		e = gather(HostOptions{Automation: Automation{Headless: true}}, ann, bo, cy)
		e.play(1)
		e.part()
		if played := countOnDisk(bo.store, saves.Netplay, bo.game); ann.groupCount() != count || bo.groupCount() != count || played > 11 {
			t.Errorf("the copies went from %d to %d and %d, and the match counted %d", count, ann.groupCount(), bo.groupCount(), played)
		}
	})
}

func TestACopyThatDoesNotLoadIsRefusedWithAWarning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ann, bo := newMember(t, "Ann"), newMember(t, "Bo")
		e := gather(HostOptions{}, ann, bo)
		e.play(1)
		e.part()
		count := ann.groupCount()

		// Bo's copy claims to be newer, and is a state of another game.
		slots := bo.store.Slots(friends, bo.game.Info.SHA256)
		state, err := slots.Read(saves.ResumeSlot)
		must(t, err)
		note := emu.StateNote{Lineage: state.Note().Lineage.Then(1).At(500), Players: []string{"Bo"}}
		must(t, os.WriteFile(slots.Path(saves.ResumeSlot), emu.StateFileOf(emutest.NewToy("another")).WithNote(note).Encode(), 0o600))

		e = gather(HostOptions{}, ann, bo)
		e.expectStart(wire.StartGroupPlace, "Ann", "Bo")
		if !ann.wasTold("Bo's copy of the group's save cannot be used") {
			t.Errorf("the log is %v", ann.Status().Log)
		}
		e.play(1)
		expectGroupCount(count, 1, ann, bo)
	})
}

func TestTheGroupsSaveOutlastsAChangeOfSeatsOrRegion(t *testing.T) {
	for _, core := range cores {
		t.Run(string(core.system), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ann, bo := newMember(t, "Ann"), newMember(t, "Bo")
				for _, night := range []struct {
					seats   int
					region  emu.Region
					start   wire.StartKind
					players []string
				}{
					{2, emu.NTSC, wire.StartOwnSave, nil},
					{4, emu.NTSC, wire.StartGroupPlace, []string{"Ann", "Bo"}},
					{2, emu.PAL, wire.StartGroupBattery, []string{"Ann", "Bo"}},
				} {
					game, err := loadBuiltin(core.system, LoadOptions{Region: night.region})
					must(t, err)
					ann.game, bo.game = game, game
					e := gather(HostOptions{Settings: room.Settings{Seats: night.seats}}, ann, bo)
					e.expectStart(night.start, night.players...)
					e.ready()
					bo.await(func(s session.Status) bool { return s.Match.Frame > 20 })
					e.part()
				}
			})
		})
	}
}

func TestTheNextHostsRoomIsSetUpAsTheGroupsSaveWas(t *testing.T) {
	game, err := Load("builtin:snes", LoadOptions{})
	must(t, err)
	other, err := Load("builtin:nes", LoadOptions{})
	must(t, err)
	synctest.Test(t, func(t *testing.T) {
		ann, bo := &member{side: newSide(t, game), name: "Ann"}, &member{side: newSide(t, game), name: "Bo"}
		cy := &member{side: newSide(t, game), name: "Cy"}
		played := room.Settings{Seats: 3, Delay: room.AutoDelay, Controllers: emu.Controllers{Port1: emu.DeviceMouse}, Overclock: true, Cheats: "7E1FF0:09"}
		players := []string{"Ann", "Bo"}
		expectSettings := func(e *evening, want room.Settings) {
			t.Helper()
			e.expectStart(wire.StartGroupPlace, players...)
			for _, m := range e.present {
				if got := m.Status().Room.Settings; got != want {
					t.Fatalf("%s's room has %+v, want %+v", m.name, got, want)
				}
			}
		}
		twoSeats := HostOptions{Settings: room.DefaultSettings()}

		e := gather(twoSeats, ann, bo)
		ann.Configure(played)
		time.Sleep(time.Second)
		e.play(0)
		e.part()

		// Cy has no copy, and so learns everything from Ann's.
		e = gather(twoSeats, cy, ann)
		expectSettings(e, played)
		// What the host then changes stays changed when another copy of that save arrives.
		changed := played
		changed.Cheats = ""
		cy.Configure(changed)
		e.admit(bo)
		expectSettings(e, changed)
		e.part()

		// The settings come back with the game, after another has been played.
		e = gather(twoSeats, bo, ann)
		expectSettings(e, played)
		bo.UseGame(other)
		e.expectStart(wire.StartOwnSave)
		bo.UseGame(game)
		expectSettings(e, played)
		e.part()

		// While Bo is away, the others play on without them. Their newer save then decides.
		plain := room.Settings{Seats: 3, Delay: room.AutoDelay}
		e = gather(twoSeats, cy, ann, bo)
		bo.leave()
		e.present = e.present[:2]
		cy.Configure(plain)
		time.Sleep(time.Second)
		e.play(0)
		e.part()
		e = gather(twoSeats, bo)
		expectSettings(e, played)
		e.admit(ann)
		players = []string{"Cy", "Ann"}
		expectSettings(e, plain)
	})
}
