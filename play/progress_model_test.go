//go:build unix

package play

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/session"
	"twoup/saves"
	"twoup/saves/savestest"
)

// journal is a Toy in any region. Whenever A is held it saves, and no two of its saves are alike.
type journal struct {
	*emutest.Toy
	region emu.Region
}

func (c journal) Info() emu.Info {
	info := c.Toy.Info()
	info.Region = c.region
	return info
}

func (c journal) Step(in emu.Input, visibility emu.Visibility) {
	if c.Toy.Step(in, visibility); c.Core.Ports[0].Buttons()&emu.ButtonA != 0 {
		saved := binary.LittleEndian.Uint64(c.CartridgeRAM()[8:])
		binary.LittleEndian.PutUint64(c.CartridgeRAM()[8:], uint64(emu.Digest(saved).Then(emu.Digest(c.Core.History))))
	}
}

func journalGame() *Game {
	game := toyGame()
	game.core.boot = func(_ []byte, config emu.Config) (emu.Console, error) {
		toy := emutest.NewToy("toy")
		toy.Config = config
		return journal{toy, config.Region}, nil
	}
	return game
}

// A mark identifies a battery save of the journal. Zero is a blank one.
type mark uint64

func markOf(ram []byte) mark {
	if ram == nil {
		return 0
	}
	return mark(binary.LittleEndian.Uint64(ram[8:]))
}

// world is a player, a friend to play with, and a model of what the player's data folder must hold.
type world struct {
	t          *testing.T
	random     *rand.Rand
	disk       *savestest.Disk
	full       bool
	me, friend *side
	log        []string

	// At most one of offline and inRoom is set.
	offline         *Offline
	inRoom, hosting bool
	// owner is the save that the running game belongs to.
	owner saves.Owner

	current map[saves.Owner]mark
	// replaced and leftPlaces are the saves and the states that must be in the history.
	replaced   map[mark]bool
	leftPlaces map[emu.Digest]bool
	// resumes says that the player alone has a resume point, which is place unless that is zero.
	resumes bool
	place   emu.Digest
	// matchEnd and matchOwner describe the latest match, if matchPlayed.
	matchEnd    mark
	matchOwner  saves.Owner
	matchPlayed bool
	slots       map[saves.Slot]mark
	shared      []mark
}

func (w *world) failf(format string, args ...any) {
	w.t.Helper()
	w.disk.MakeRoom()
	w.t.Fatalf("after %q: %s", w.log, fmt.Sprintf(format, args...))
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.failf("%v", err)
	}
}

// jumpTo notes that the running game's save is replaced by one that does not descend from it.
func (w *world) jumpTo(target mark) {
	if now := w.current[w.owner]; now != target && now != 0 {
		w.replaced[now] = true
	}
	w.moveOn(target)
}

func (w *world) moveOn(target mark) {
	if w.inRoom && w.owner == saves.Own && target != w.current[saves.Own] {
		w.leavePlace()
	}
	w.current[w.owner] = target
}

// leavePlace notes that the resume point is replaced or withdrawn.
func (w *world) leavePlace() {
	if w.place != 0 {
		w.leftPlaces[w.place] = true
	}
	w.resumes, w.place = false, 0
}

func (w *world) consoleAt(state *emu.StateFile) emu.Console {
	console, err := w.me.game.BootState(emu.Config{}, state)
	w.must(err)
	return console
}

// pause stops the offline game, and gives a copy of its console.
func (w *world) pause() emu.Console {
	w.offline.SetPaused(true)
	state, err := w.offline.State()
	w.must(err)
	return w.consoleAt(state)
}

// pressA plays for a moment at the first seat, and lets that be confirmed and written.
func (w *world) pressA(player *side) {
	player.tap(emu.ButtonA | emu.Buttons(w.random.Uint32())&(emu.ButtonB|emu.ButtonUp|emu.ButtonLeft))
	time.Sleep(time.Duration(w.random.IntN(1000)) * time.Millisecond)
}

func (w *world) start(how func(*Game, emu.Config, *saves.Store, Frontend) (*Offline, error), region emu.Region) emu.Console {
	var err error
	w.owner = saves.Own
	w.offline, err = how(w.me.game, emu.Config{Machine: emu.Machine{Region: region}}, w.me.store, w.me.frontend)
	w.must(err)
	synctest.Wait() // for the first frame
	console := w.pause()
	if got := markOf(console.CartridgeRAM()); got != w.current[saves.Own] {
		w.failf("the game started with the save %x, want %x", got, w.current[saves.Own])
	}
	return console
}

func (w *world) resume() {
	if frames := w.start(ResumeOffline, emu.RegionAuto).(journal).Core.Frames; (frames > 1) != w.resumes {
		w.failf("the game continued at frame %d, and the model resumes: %v", frames, w.resumes)
	}
}

func (w *world) changeRegion() {
	w.leavePlace()
	w.start(StartOffline, []emu.Region{emu.NTSC, emu.PAL}[w.random.IntN(2)])
}

func (w *world) playAlone() {
	w.offline.SetPaused(false)
	w.pressA(w.me)
	w.moveOn(markOf(w.pause().CartridgeRAM()))
}

func (w *world) saveSlot() {
	if slot := saves.Slot(w.random.IntN(2)); w.offline.SaveSlot(slot) == nil {
		w.slots[slot] = w.current[saves.Own]
	} else if !w.full {
		w.failf("a state was not saved")
	}
}

func (w *world) loadSlot() {
	slot := saves.Slot(w.random.IntN(2))
	if target, filled := w.slots[slot]; filled {
		before := w.pause().State().Digest()
		w.must(w.offline.LoadSlot(slot))
		if w.jumpTo(target); before != w.pause().State().Digest() {
			w.leftPlaces[before] = true
		}
	}
}

func (w *world) reset() {
	w.leftPlaces[w.pause().State().Digest()] = true
	w.must(w.offline.Reset())
	w.playAlone()
}

func (w *world) quit() {
	w.resumes, w.place = true, w.pause().State().Digest()
	if err := w.offline.Stop(); err != nil && !w.full {
		w.failf("%v", err)
	}
	w.offline = nil
}

func (w *world) importSave() {
	ram, path := make([]byte, 32), filepath.Join(w.t.TempDir(), "theirs.srm")
	binary.LittleEndian.PutUint64(ram[8:], w.random.Uint64())
	w.disk.MakeRoom()
	w.must(os.WriteFile(path, ram, 0o600))
	if w.full {
		w.disk.Fill()
	}
	found, err := ReadSave(w.me.store, w.me.game, path)
	w.must(err)
	if err := found.Import(); err == nil {
		w.owner = saves.Own
		w.leavePlace()
		w.jumpTo(markOf(ram))
	} else if !w.full {
		w.failf("%v", err)
	}
}

func (w *world) bringBack() {
	entries := History(w.me.store, w.me.game)
	if len(entries) == 0 || w.full {
		return
	}
	entry := entries[w.random.IntN(len(entries))]
	_, err := BringBack(w.me.store, w.me.game, entry)
	w.must(err)
	w.owner = saves.Own
	w.leavePlace()
	w.jumpTo(markOf(entry.ram))
	w.resumes = entry.HasPlace()
}

func (w *world) host(from *Continuation, owner saves.Owner, start mark) {
	meet(w.me, w.friend, HostOptions{From: from}, Automation{})
	w.inRoom, w.hosting, w.owner, w.shared = true, true, owner, nil
	w.jumpTo(start)
}

func (w *world) hostAfresh() { w.host(nil, saves.Own, w.current[saves.Own]) }

func (w *world) hostAndContinue() {
	if from, err := LastMatch(w.me.store, w.me.game); w.matchPlayed {
		w.must(err)
		w.host(from, w.matchOwner, w.matchEnd)
	}
}

func (w *world) invite() {
	from := w.offline.Continuation()
	w.quit()
	w.host(from, saves.Own, w.current[saves.Own])
}

func (w *world) join() {
	start := w.batteryIn(w.friend.store, saves.Own)
	meet(w.friend, w.me, HostOptions{}, Automation{})
	w.inRoom, w.hosting, w.owner = true, false, saves.Netplay
	w.jumpTo(start)
}

// playTogether learns the new save from the friend's computer.
func (w *world) playTogether() {
	if w.hosting {
		w.pressA(w.me)
		w.moveOn(w.batteryIn(w.friend.store, saves.Netplay))
	} else {
		w.pressA(w.friend)
		w.moveOn(w.batteryIn(w.friend.store, saves.Own))
	}
}

func (w *world) saveShared() {
	if w.hosting && !w.full && len(w.shared) < session.SlotCount {
		w.me.SaveShared(len(w.shared))
		w.shared = append(w.shared, w.current[w.owner])
	}
}

func (w *world) loadShared() {
	if len(w.shared) > 0 && w.hosting {
		slot := w.random.IntN(len(w.shared))
		w.me.LoadShared(slot)
		time.Sleep(2 * time.Second)
		w.jumpTo(w.shared[slot])
	}
}

func (w *world) rematch() {
	if w.hosting {
		w.me.EndMatch()
		w.friend.await(func(s session.Status) bool { return s.Phase == session.Waiting })
		w.friend.SetReady(true)
		w.me.SetReady(true)
		w.friend.await(func(s session.Status) bool { return s.Phase == session.Playing })
	}
}

func (w *world) leave() {
	w.me.leave()
	w.friend.leave()
	w.inRoom, w.matchPlayed, w.matchOwner, w.matchEnd = false, true, w.owner, w.current[w.owner]
}

// kill goes on with a copy of the data folder, so that nothing which the program writes
// as it closes counts. What a full disk has refused would be lost, so there must be room.
func (w *world) kill() {
	if w.full {
		return
	}
	survivor := afterAKill(w.t, w.me.store)
	if w.inRoom {
		w.leave()
		// The match's resume point may be from before its last saves.
		last, err := LastMatch(survivor, w.me.game)
		w.must(err)
		if w.matchEnd = markOf(w.consoleAt(last.state).CartridgeRAM()); time.Since(last.At) > resumeInterval+5*time.Second {
			w.failf("the match's resume point is from %v ago", time.Since(last.At))
		}
	} else {
		w.quit()
	}
	w.me.store = survivor
}

func (w *world) toggleDisk() {
	if w.full = !w.full; w.full {
		w.disk.Fill()
	} else {
		w.disk.MakeRoom()
	}
}

func (w *world) batteryIn(store *saves.Store, owner saves.Owner) mark {
	battery, err := store.Save(owner, w.me.game.Info.SHA256).Battery(32, func(news string) { w.failf("%s", news) })
	w.must(err)
	return markOf(battery.RAM)
}

// check compares the data folder with the model. While the disk is full, the
// program's own view of it must be right.
func (w *world) check() {
	store := w.me.store
	if !w.full {
		w.must(store.Unsaved())
		store, _ = saves.Open(store.Path())
	}
	for _, owner := range []saves.Owner{saves.Own, saves.Netplay} {
		if got := w.batteryIn(store, owner); got != w.current[owner] {
			w.failf("the save of %q is %x, want %x", owner, got, w.current[owner])
		}
	}
	if w.full {
		return
	}
	lostSaves, lostPlaces := maps.Clone(w.replaced), maps.Clone(w.leftPlaces)
	for _, entry := range History(store, w.me.game) {
		if delete(lostSaves, markOf(entry.ram)); entry.HasPlace() {
			delete(lostPlaces, w.consoleAt(entry.state).State().Digest())
		}
	}
	if len(lostSaves)+len(lostPlaces) > 0 {
		w.failf("the history lacks the saves %v and the places %v", lostSaves, lostPlaces)
	}
}

// actions are what the player can do now. One that is listed twice is done twice as often.
func (w *world) actions() map[string]func() {
	switch {
	case w.offline != nil:
		return map[string]func(){
			"play": w.playAlone, "play on": w.playAlone, "save": w.saveSlot, "load": w.loadSlot, "load again": w.loadSlot,
			"reset": w.reset, "quit": w.quit, "kill": w.kill, "invite": w.invite, "disk": w.toggleDisk,
		}
	case w.inRoom:
		return map[string]func(){
			"play": w.playTogether, "play on": w.playTogether, "shared save": w.saveShared, "shared load": w.loadShared, "shared load again": w.loadShared,
			"rematch": w.rematch, "leave": w.leave, "kill": w.kill, "disk": w.toggleDisk,
		}
	}
	return map[string]func(){
		"continue": w.resume, "continue again": w.resume, "region": w.changeRegion, "import": w.importSave, "bring back": w.bringBack,
		"host": w.hostAfresh, "host and continue": w.hostAndContinue, "join": w.join, "disk": w.toggleDisk,
	}
}

func (w *world) do(name string) {
	w.log = append(w.log, name)
	w.actions()[name]()
	time.Sleep(2 * time.Second)
	synctest.Wait()
	w.check()
}

func TestNoSequenceOfActionsLosesProgress(t *testing.T) {
	savestest.WithDisk(t, func(disk *savestest.Disk) {
		for seed := range emutest.Seeds(t, 3) {
			synctest.Test(t, func(t *testing.T) {
				w := &world{
					t: t, random: rand.New(rand.NewPCG(seed, 0)), disk: disk, me: newSide(t, journalGame()), friend: newSide(t, journalGame()),
					current: map[saves.Owner]mark{}, replaced: map[mark]bool{}, leftPlaces: map[emu.Digest]bool{}, slots: map[saves.Slot]mark{},
					log: []string{fmt.Sprint("seed ", seed)},
				}
				defer func() {
					if disk.MakeRoom(); w.offline != nil {
						_ = w.offline.Stop()
					}
				}()
				for range 30 {
					names := slices.Sorted(maps.Keys(w.actions()))
					w.do(names[w.random.IntN(len(names))])
				}
				if w.full {
					w.do("disk")
				}
			})
		}
	})
}

func TestAFullDiskLeavesNoEmptyReplay(t *testing.T) {
	savestest.WithDisk(t, func(disk *savestest.Disk) {
		synctest.Test(t, func(t *testing.T) {
			host, guest := newSide(t, toyGame()), newSide(t, toyGame())
			disk.Fill()
			meet(host, guest, HostOptions{}, Automation{})
			host.tap(emu.ButtonStart)
			if host.leave(); host.store.Unsaved() == nil || len(host.files("replays")) > 0 {
				t.Errorf("unsaved: %v; replays %q", host.store.Unsaved(), host.files("replays"))
			}
		})
	})
}
