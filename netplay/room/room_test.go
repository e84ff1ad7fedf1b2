package room_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"twoup/emu"
	"twoup/netplay/room"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // unless the command line gives another
	os.Exit(m.Run())
}

func roomOf(t interface{ Fatal(...any) }, seats int, guests ...room.SeatRequest) *room.Room {
	r, err := room.New(room.Arrival{Name: "Host"}, room.Game{}, room.Settings{Seats: seats})
	for i := 0; err == nil && i < len(guests); i++ {
		_, err = r.Add(room.Arrival{Name: "Guest", Seats: guests[i]})
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func readyAll(r *room.Room) {
	for _, m := range r.Members {
		r.SetReady(m.ID, r.Generation, room.ROMFound, true)
	}
}

func TestArrivalsGetTheSeatsTheyAskFor(t *testing.T) {
	r := roomOf(t, 4, room.SeatRequest{Seat: 3}, room.SeatRequest{Spectate: true}, room.SeatRequest{Shared: true}, room.SeatRequest{})
	for id, want := range []string{"seat 1", "seat 3", "no seat", "seats 2 and 4", "no seat"} {
		if got := r.Member(room.Host + room.ID(id)).Seats.String(); got != want {
			t.Errorf("member %d has %s, want %s", id, got, want)
		}
	}
}

func TestNobodyCanTakeAnothersName(t *testing.T) {
	r := roomOf(t, 4)
	long := strings.Repeat("é", 99)
	for _, tc := range [][2]string{
		{"host", "host 2"}, {"Ho\u200bst\n", "Host 3"}, {"", "Player"}, {long, long[:46] + "…"}, {long, long[:40] + "… 2"},
		{"H\u200dost\ufe0f", "H\u200dost\ufe0f 4"}, {"host\u00a0 2", "host\u00a0 2 2"}, {"\u200d\u3164", "Player 2"},
	} {
		if id, err := r.Add(room.Arrival{Name: tc[0]}); err != nil || r.Member(id).Name != tc[1] {
			t.Errorf("%q became %q (%v), want %q", tc[0], r.Member(id).Name, err, tc[1])
		}
	}
}

func TestAMatchNeedsCompanyReadyPlayersAndTheHostsWord(t *testing.T) {
	alone, watched := roomOf(t, 2), roomOf(t, 2, room.SeatRequest{Spectate: true})
	if readyAll(alone); alone.StartMatch() {
		t.Error("a player who is alone began a match")
	}
	if readyAll(watched); !watched.StartMatch() {
		t.Errorf("one player and a spectator: %v", watched.Obstacle())
	}
	r := roomOf(t, 4, room.SeatRequest{Seat: 4}, room.SeatRequest{Spectate: true})
	if r.SetReady(room.Host+1, r.Generation, room.ROMFound, true); r.Obstacle() != nil || r.StartMatch() {
		t.Errorf("before the host's word: playing %v, obstacle %v", r.Playing, r.Obstacle())
	}
	if r.SetReady(room.Host, r.Generation, room.ROMFound, true); !r.StartMatch() {
		t.Errorf("two ready players of four, and a spectator who is not: %v", r.Obstacle())
	}
}

func TestEveryChangeOfSetupVoidsReady(t *testing.T) {
	for name, change := range map[string]func(*room.Room) error{
		"game":     func(r *room.Room) error { return r.SetGame(room.Game{Title: "sequel"}) },
		"settings": func(r *room.Room) error { return r.SetSettings(room.Settings{Seats: 2, Delay: 5}) },
		"origin":   (*room.Room).Continue,
	} {
		r := roomOf(t, 2, room.SeatRequest{})
		readyAll(r)
		earlier := r.Generation
		if err := change(r); err != nil {
			t.Fatal(err)
		}
		r.SetReady(room.Host, r.Generation, room.ROMFound, true)
		if r.SetReady(room.Host+1, earlier, room.ROMFound, true); r.StartMatch() {
			t.Errorf("a match began on a word given before the %s changed", name)
		}
		if readyAll(r); !r.StartMatch() || !errors.Is(change(r), room.ErrPlaying) {
			t.Errorf("the %s can change during a match", name)
		}
	}
}

func TestCheatsMustBeCodesAndGoWithTheirGame(t *testing.T) {
	r := roomOf(t, 2)
	if err := r.SetSettings(room.Settings{Seats: 2, Cheats: "win"}); err == nil {
		t.Error("a word passed for a code")
	}
	err := errors.Join(r.SetSettings(room.Settings{Seats: 2, Cheats: "075A:09"}), r.SetGame(room.Game{SHA256: emu.Hash{1}}))
	if err != nil || r.Settings.Cheats != "" {
		t.Errorf("another game has the cheats %q (%v)", r.Settings.Cheats, err)
	}
}

func TestWhoeverComesDuringAMatchSitsDownAfterIt(t *testing.T) {
	r := roomOf(t, 3, room.SeatRequest{})
	readyAll(r)
	r.StartMatch()
	id, _ := r.Add(room.Arrival{})
	during := r.Member(id).Seats
	if r.EndMatch(); during != 0 || r.Member(id).Seats != room.Seat(2) {
		t.Errorf("it had %v, and then %v", during, r.Member(id).Seats)
	}
}

func TestARefusalAdvisesOnWhatDiffers(t *testing.T) {
	host := room.Game{Title: "Quest", System: emu.NES, Machine: emu.Machine{Region: emu.PAL, Media: []emu.MediaFile{{Name: "BIOS", Digest: 1}}}, Core: room.Core{Revision: 2}}
	for advice, change := range map[string]func(*room.Game){
		"without a patch":          func(g *room.Game) { g.SHA256[0], g.Patched = 1, true },
		"same game's PAL release":  func(g *room.Game) { g.SHA256[0], g.Machine.Region = 1, emu.NTSC },
		"another revision or dump": func(g *room.Game) { g.SHA256[0] = 1 },
		"you need a newer twoup":   func(g *room.Game) { g.Core.Revision = 1 },
		"your BIOS is missing":     func(g *room.Game) { g.Machine.Media = []emu.MediaFile{{Name: "BIOS", Digest: 2}} },
	} {
		own := host
		if change(&own); room.Compare(host, own) == nil || !strings.Contains(room.Compare(host, own).Sentence, advice) {
			t.Errorf("%v lacks %q", room.Compare(host, own), advice)
		}
	}
	own := host
	if own.Title, own.Machine.Region, own.Machine.Board.Mapper = "quest (copy)", emu.NTSC, 4; room.Compare(host, own) != nil {
		t.Errorf("another file name, and a region and a board that the host overrides: %v", room.Compare(host, own))
	}
}

func TestSeatsAndControllersFollowTheGame(t *testing.T) {
	r := roomOf(t, 5, room.SeatRequest{Seat: 5})
	wired := emu.Controllers{Port2: emu.DeviceZapper, FamicomPads: true}
	if err := r.SetGame(room.Game{System: emu.NES, SHA256: emu.Hash{1}, Machine: emu.Machine{Controllers: wired}}); err != nil {
		t.Fatal(err)
	}
	if r.Settings.Seats != 4 || r.Settings.Controllers != wired || r.Members[1].Seats != room.Seat(1) || !r.Consistent() {
		t.Errorf("from five seats to an NES game: %+v", r)
	}
	// A Super Scope would cost two people their seats, so it is left unplugged.
	if err := r.SetGame(room.Game{System: emu.SNES, Machine: emu.Machine{Controllers: emu.Controllers{Port2: emu.DeviceSuperScope}}}); err != nil {
		t.Fatal(err)
	}
	if r.Settings.Seats != 4 || r.Settings.Controllers != (emu.Controllers{}) {
		t.Errorf("back to an SNES game: %+v", r.Settings)
	}
	for _, bad := range []room.Settings{{Seats: 2, Controllers: wired}, {Seats: 3, Controllers: emu.Controllers{Port2: emu.DeviceMouse}}} {
		if r.SetSettings(bad) == nil {
			t.Errorf("an SNES accepted %+v", bad)
		}
	}
}

func TestNoSequenceOfRequestsBreaksTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := roomOf(t, 2)
		id := func() room.ID { return room.ID(rapid.IntRange(0, room.IDLimit).Draw(t, "id")) }
		coin := func() bool { return rapid.Bool().Draw(t, "coin") }
		refusable := func(request func() error) func(*rapid.T) {
			return func(t *rapid.T) {
				if before := r.Clone(); request() != nil && !r.Equal(&before) {
					t.Fatalf("a refused request changed %+v to %+v", before, r)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": refusable(func() error {
				_, err := r.Add(room.Arrival{Bot: coin(), Seats: room.SeatRequest{Seat: rapid.IntRange(0, 4).Draw(t, "seat"), Shared: coin(), Spectate: coin()}})
				return err
			}),
			"move":   refusable(func() error { return r.Move(id(), room.Seats(rapid.IntRange(0, 15).Draw(t, "seats"))) }),
			"swap":   refusable(func() error { return r.Swap(id(), id()) }),
			"resize": refusable(func() error { return r.SetSettings(room.Settings{Seats: rapid.IntRange(1, 5).Draw(t, "size")}) }),
			"remove": func(*rapid.T) { r.Remove(id()) },
			"begin":  func(*rapid.T) { readyAll(r); r.StartMatch() },
			"end":    func(*rapid.T) { r.EndMatch() },
			"": func(t *rapid.T) {
				if !r.Consistent() || r.Spectators() > room.MaxSpectators {
					t.Fatalf("%+v", r)
				}
			},
		})
	})
}

func TestTheOverclockStartsAsTheHostsChoiceAndIsThenTheRooms(t *testing.T) {
	r := roomOf(t, 2)
	if err := r.SetGame(room.Game{System: emu.NES, SHA256: emu.Hash{1}, Machine: emu.Machine{Overclock: true}}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []bool{true, false} {
		if config, err := r.Settings.Config(r.Game); err != nil || config.Overclock != want {
			t.Errorf("the consoles get overclock %v, want %v: %v", config.Overclock, want, err)
		}
		r.Settings.Overclock = false
	}
}
