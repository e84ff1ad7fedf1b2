package play

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/saves"
)

// side is one computer in a match. It needs a synctest bubble.
type side struct {
	*Room
	t        *testing.T
	store    *saves.Store
	game     *Game
	frontend *fakeFrontend
}

func newSide(t *testing.T, game *Game) *side {
	t.Helper()
	return &side{t: t, store: tempStore(t), game: game, frontend: &fakeFrontend{}}
}

// meet has a guest join a host over a bad link, and starts a match.
func meet(host, guest *side, options HostOptions, guests Automation) {
	t, listener := host.t, netsim.NewListener()
	t.Helper()
	options.Listener, options.Open, options.Settings = listener, true, cmp.Or(options.Settings, room.DefaultSettings())
	var err error
	if host.Room, err = Host(host.store, host.game, options, host.frontend); err != nil {
		t.Fatal(err)
	}
	guest.Room = Join(guest.store, guest.game, JoinOptions{Automation: guests, Target: session.Target{Dial: func(ctx context.Context) (link.Conn, error) {
		return listener.Dial(ctx, netsim.Profile{RTT: 100 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05}, 1)
	}}}, guest.frontend)
	t.Cleanup(host.leave)
	t.Cleanup(guest.leave)
	guest.await(func(s session.Status) bool { return s.Phase >= session.Waiting })
	guest.SetReady(true)
	host.SetReady(true)
	guest.await(func(s session.Status) bool { return s.Phase == session.Playing })
}

func (s *side) leave() {
	s.Leave()
	<-s.Done()
}

func (s *side) await(met func(session.Status) bool) session.Status {
	s.t.Helper()
	for range 3000 {
		if synctest.Wait(); met(s.Status()) {
			return s.Status()
		}
		time.Sleep(10 * time.Millisecond)
	}
	s.t.Fatalf("waited in vain: %+v", s.Status())
	return session.Status{}
}

func (s *side) result() *session.Result {
	s.t.Helper()
	return s.await(func(s session.Status) bool { return s.Last != nil }).Last
}

// tap presses buttons for ten frames, and lets that be confirmed and saved.
func (s *side) tap(buttons emu.Buttons) {
	s.frontend.with(func() { s.frontend.pad = buttons })
	time.Sleep(10 * s.game.Info.FrameRate.Period())
	s.frontend.with(func() { s.frontend.pad = 0 })
	time.Sleep(2 * time.Second)
}

func (s *side) saveCount(count byte) {
	s.t.Helper()
	must(s.t, s.store.Save(saves.Own, s.game.Info.SHA256).Replace(saves.Imported, s.game.fitSave([]byte{count}), nil))
}

// expectCounts checks both saves. A count of -1 is no save at all. Others may be
// out by the frame that a tap can gain or lose.
func (s *side) expectCounts(own, netplay int) {
	s.t.Helper()
	for owner, want := range map[saves.Owner]int{saves.Own: own, saves.Netplay: netplay} {
		if got := countOnDisk(s.store, owner, s.game); (got < 0) != (want < 0) || got < want-1 || got > want+1 {
			s.t.Errorf("the save of %q counts %d, want %d", owner, got, want)
		}
	}
}

// files lists a folder of the store, and those below it.
func (s *side) files(folder string) (names []string) {
	_ = filepath.WalkDir(s.store.Path(folder), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, path)
		}
		return err
	})
	return names
}

func TestAMatchPlaysTheHostsSaveAndSparesTheGuests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, toyGame()), newSide(t, toyGame())
		host.saveCount(100)
		guest.saveCount(7)
		meet(host, guest, HostOptions{}, Automation{})
		guest.tap(emu.ButtonStart)
		host.expectCounts(110, -1)
		guest.expectCounts(7, 110)

		host.SaveShared(0)
		guest.await(func(s session.Status) bool { return s.Slots[0].Thumbnail.Width == session.ThumbnailWidth })
		if files := host.files("saves/netplay"); len(files) != 1 || filepath.Base(files[0]) != "slot1.state" {
			t.Errorf("the host's netplay folder holds %q", files)
		}
		guest.frontend.with(func() {
			if f := guest.frontend; f.shown < 120 || f.heard != f.shown {
				t.Errorf("the guest was shown %d frames, and heard %d", f.shown, f.heard)
			}
		})
	})
}

func TestHeadlessMatchesTouchNoBatterySave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, toyGame()), newSide(t, toyGame())
		host.saveCount(100)
		last := make(chan byte, 8)
		meet(host, guest, HostOptions{Automation: Automation{Headless: true, Frames: 200, CartridgeRAM: []byte{50}}},
			Automation{Headless: true, OnResult: func(_ session.Result, console emu.Console) { last <- console.CartridgeRAM()[0] }})
		guest.tap(emu.ButtonStart)
		if count := <-last; count < 59 || count > 61 {
			t.Errorf("the match ended with a count of %d", count)
		}
		host.expectCounts(100, -1)
		guest.expectCounts(-1, -1)
	})
}

func TestAGuestContinuesALostHostsRunWithoutHarmToItsOwnSave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, toyGame()), newSide(t, toyGame())
		host.saveCount(100)
		guest.saveCount(7)
		meet(host, guest, HostOptions{}, Automation{})
		guest.tap(emu.ButtonStart)
		host.leave()
		<-guest.Done()

		run, err := LastMatch(guest.store, guest.game)
		if err != nil || guest.LastState() == nil {
			t.Fatalf("the run was not kept: %v", err)
		}
		friend := newSide(t, toyGame())
		meet(guest, friend, HostOptions{From: run}, Automation{})
		friend.tap(emu.ButtonStart)
		guest.expectCounts(7, 120)
	})
}

func TestAnOfflineGameOpensToFriends(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, toyGame()), newSide(t, toyGame())
		alone, err := StartOffline(host.game, emu.Config{}, host.store, host.frontend)
		if err != nil {
			t.Fatal(err)
		}
		host.tap(emu.ButtonStart)
		run := alone.Continuation()
		if err := alone.Stop(); err != nil || alone.Continuation() != nil {
			t.Fatalf("a stopped game: %v", err)
		}
		frames := make(chan uint32, 1)
		meet(host, guest, HostOptions{From: run}, Automation{OnResult: func(result session.Result, console emu.Console) {
			frames <- console.(*presentedConsole).Console.(fragileToy).Core.Frames - uint32(result.Frames)
		}})
		guest.tap(emu.ButtonStart)
		host.EndMatch()
		if before := <-frames; before < 120 {
			t.Errorf("the match began %d frames after power-on", before)
		}
		host.expectCounts(20, -1)
	})
}

func TestAPanicInAMatchKeepsTheSaveAndWritesAReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, toyGame()), newSide(t, toyGame())
		meet(host, guest, HostOptions{}, Automation{})
		host.tap(emu.ButtonStart)
		host.tap(emu.ButtonSelect)
		reports := host.files("reports")
		if got := host.result(); got.End != session.Crashed || len(reports) != 1 || !strings.Contains(got.Sentence, reports[0]) {
			t.Errorf("the match ended %+v, with the reports %q", got, reports)
		}
		host.expectCounts(10, -1)
	})
}

// flipped is a console with one byte of work RAM changed, whenever it runs a
// frame in which the first pad holds Select.
type flipped struct{ emu.Console }

func (c flipped) Step(in emu.Input, visibility emu.Visibility) {
	if c.Console.Step(in, visibility); in.Ports[0].Buttons() == emu.ButtonSelect {
		c.WorkRAM()[0x7F0] ^= 1
	}
}

func TestOneFlippedByteInTheBuiltInGameIsADesync(t *testing.T) {
	game, err := Load("builtin:nes", LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	faulty := *game
	faulty.core = &core{builtin: game.core.builtin, golden: game.core.golden, boot: func(image []byte, config emu.Config) (emu.Console, error) {
		console, err := game.core.boot(image, config)
		return flipped{console}, err
	}}
	script, err := emu.ParseScript(append(gamescript.Busy(2, 59, 1), "60 1 select\n61 1 -\n"...))
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		host, guest, bot := newSide(t, game), newSide(t, &faulty), Automation{Headless: true, Script: &script, Frames: 300}
		meet(host, guest, HostOptions{Automation: bot}, bot)
		for _, s := range []*side{host, guest} {
			if got := s.result(); got.End != session.Desync || got.Frames > 120 {
				t.Errorf("the match ended %+v", got)
			}
		}
		host.leave()
		guest.leave()
		for _, s := range []*side{host, guest} {
			if report := contentsOf(t, s.files("reports")[0]); !strings.Contains(report, "First bad frame: 60\n") || !strings.Contains(report, "[$7F0]") || !strings.Contains(report, s.files("replays")[0]) {
				t.Errorf("the report is\n%s", report)
			}
		}
	})
}

func contentsOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestApprovalsOutlastTheProgram(t *testing.T) {
	store, ann, bo := tempStore(t), auth.Key{1}, auth.Key{2}
	first := newApprovals(store)
	if err := errors.Join(first.Add(ann, "Ann\"\n"), first.Add(bo, "Bo"), first.Remove(bo)); err != nil {
		t.Fatal(err)
	}
	if later := newApprovals(store); !later.Has(ann) || later.Has(bo) {
		t.Errorf("approved: Ann %v, Bo %v", later.Has(ann), later.Has(bo))
	}
}
