package play

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/assets"
	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/emutest"
	"twoup/saves"
)

// writeNow writes a file that is dated by the test's clock.
func writeNow(t *testing.T, path string, contents []byte) {
	t.Helper()
	must(t, saves.WriteFile(path, contents))
	must(t, os.Chtimes(path, time.Time{}, time.Now()))
}

// toyOnDisk is a Toy that seems to come from a file.
func toyOnDisk(t *testing.T) *Game {
	t.Helper()
	game := toyGame()
	game.Source = filepath.Join(t.TempDir(), "game.nes")
	return game
}

func useFolder(t *testing.T, store *saves.Store, folder SaveFolder) {
	t.Helper()
	must(t, SaveFolderFile(store).Update(func(stored *SaveFolder) { *stored = folder }))
}

func offerFor(store *saves.Store, game *Game) *FoundSave {
	found, _ := FindSave(store, game, func(string) {})
	return found
}

// playCount plays a game, presses Start for some frames, and gives the count that it began with.
func playCount(t *testing.T, store *saves.Store, game *Game, frames int) byte {
	t.Helper()
	rig := startRig(t, ResumeOffline, game, store)
	count := rig.toy().CartridgeRAM()[0]
	rig.hold(emu.ButtonStart, frames)
	must(t, rig.Stop())
	time.Sleep(time.Minute)
	return count
}

func TestTheNewestSaveBesideAROMIsImportedAndALaterOneOffered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, game := tempStore(t), toyOnDisk(t)
		srm, sav := filepath.Join(game.romFolder(), "game.srm"), filepath.Join(game.romFolder(), "game.sav")
		writeNow(t, srm, game.fitSave([]byte{10}))
		time.Sleep(time.Hour)
		writeNow(t, sav, game.fitSave([]byte{20}))
		if offer, count := offerFor(store, game), playCount(t, store, game, 2); offer != nil || count != 20 || offerFor(store, game) != nil {
			t.Fatalf("offered %v, and began with %d", offer, count)
		}
		writeNow(t, srm, game.fitSave([]byte{30}))
		must(t, offerFor(store, game).Decline())
		if count := playCount(t, store, game, 0); count != 22 || offerFor(store, game) != nil {
			t.Errorf("after declining, it began with %d", count)
		}
		writeNow(t, srm, game.fitSave([]byte{40}))
		must(t, offerFor(store, game).Import())
		if count := playCount(t, store, game, 0); count != 40 || contentsOf(t, sav)[0] != 20 {
			t.Errorf("after accepting, it began with %d", count)
		}
	})
}

func TestAFolderIsWrittenWhereItsEmulatorLooks(t *testing.T) {
	for want, files := range map[string][]string{
		"game.srm":          nil,
		"game.sav":          {"other.sav"},
		"Nestopia/game.srm": {"Nestopia/other.srm", "Mesen-S/other.srm", "Snes9x/game.srm"},
		"Mesen/game.SRM":    {"Mesen/game.SRM"},
	} {
		synctest.Test(t, func(t *testing.T) {
			store, game, folder := tempStore(t), toyOnDisk(t), t.TempDir()
			for _, name := range files {
				writeNow(t, filepath.Join(folder, name), make([]byte, 64))
			}
			useFolder(t, store, SaveFolder{Path: folder})
			playCount(t, store, game, 3)
			size := map[bool]int{false: 32, true: 64}[slices.Contains(files, want)] // a padded file stays padded
			if got := contentsOf(t, filepath.Join(folder, want)); got[0] != 3 || len(got) != size {
				t.Errorf("%s holds %v", want, got)
			}
		})
	}
}

func TestOnlyAPatchThatWasPickedNamesTheSave(t *testing.T) {
	ips := emutest.IPSSetting(0x7000, 0x77)
	for want, files := range map[string]map[string][]byte{
		"packed.srm":   {"packed.sfc": assets.SNESGame(), "packed.msu1": emutest.Zip(map[string][]byte{"patch.ips": ips})},
		"numbered.srm": {"numbered.sfc": assets.SNESGame(), "numbered.000.ips": ips},
		"zipped.srm":   {"zipped.sfc": emutest.Zip(map[string][]byte{"zipped.sfc": assets.SNESGame(), "english.ips": ips})},
	} {
		folder := t.TempDir()
		for name, contents := range files {
			writeNow(t, filepath.Join(folder, name), contents)
		}
		rom, picked := filepath.Join(folder, strings.TrimSuffix(want, "srm")+"sfc"), filepath.Join(folder, "hack.ips")
		if game := mustLoad(t, rom, LoadOptions{}); game.Patch == "" || game.SaveFileName("srm") != want {
			t.Errorf("with the patch %q, the save is %s, want %s", game.Patch, game.SaveFileName("srm"), want)
		}
		writeNow(t, picked, ips)
		if got := mustLoad(t, rom, LoadOptions{Patch: picked}).SaveFileName("srm"); got != "hack.srm" {
			t.Errorf("with a picked patch, the save is %s", got)
		}
	}
}

func TestAFolderThatIsGoneIsNotMadeAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, folder := tempStore(t), filepath.Join(t.TempDir(), "unplugged")
		useFolder(t, store, SaveFolder{Path: folder})
		rig := startRig(t, StartOffline, toyOnDisk(t), store)
		rig.hold(emu.ButtonStart, 200)
		must(t, rig.Stop())
		if _, err := os.Stat(folder); err == nil || len(rig.frontend.notices) != 1 || rig.savedCount() != 200 {
			t.Errorf("notices %q, save %d", rig.frontend.notices, rig.savedCount())
		}
	})
}

// Another program and twoup both play, in any order, with clocks that disagree. Each
// one's latest save must be in a file or the history, until that program itself saves over it.
func TestTheTwoWayFolderLosesNothing(t *testing.T) {
	for seed := range emutest.Seeds(t, 3) {
		synctest.Test(t, func(t *testing.T) {
			random, store, game := rand.New(rand.NewPCG(seed, 1)), tempStore(t), toyOnDisk(t)
			shared := filepath.Join(t.TempDir(), "game.srm")
			useFolder(t, store, SaveFolder{Path: filepath.Dir(shared)})
			own := func() []byte {
				battery, err := ownBattery(store, game, func(string) {})
				must(t, err)
				return battery.RAM
			}
			theirs := func() []byte { file, _ := os.ReadFile(shared); return file }
			wanted, log := map[string]bool{}, []string{fmt.Sprint("seed ", seed)}
			var rig *offlineRig
			for range 25 {
				switch action := random.IntN(5); {
				case action == 0:
					log = append(log, "the other saves")
					if !bytes.Equal(theirs(), own()) {
						delete(wanted, string(theirs()))
					}
					ram := binary.LittleEndian.AppendUint64(make([]byte, 24), random.Uint64())
					writeNow(t, shared, ram)
					must(t, os.Chtimes(shared, time.Time{}, time.Now().Add(time.Duration(random.IntN(3)-1)*time.Minute)))
					wanted[string(ram)] = true
				case rig == nil:
					// A host that was started from the command line is not asked.
					if offer := offerFor(store, game); offer != nil && action < 4 {
						log = append(log, fmt.Sprint("accepts: ", action < 3))
						must(t, map[bool]func() error{true: offer.Import, false: offer.Decline}[action < 3]())
					}
					log, rig = append(log, "starts"), startRig(t, ResumeOffline, game, store)
				case action < 3:
					log = append(log, "plays")
					delete(wanted, string(own()))
					rig.hold(emu.ButtonStart, 1+random.IntN(3))
					rig.hold(0, 180)
					wanted[string(own())] = true
				default:
					log = append(log, "quits")
					must(t, rig.Stop())
					if rig = nil; own() != nil && !bytes.Equal(own(), theirs()) && offerFor(store, game) == nil && diskfile.Modified(shared).Before(diskfile.Modified(store.Save(saves.Own, game.Info.SHA256).BatteryPath())) {
						t.Fatalf("after %q the folder is out of date", log)
					}
				}
				time.Sleep(2 * time.Second)
				lost := maps.Clone(wanted)
				delete(lost, string(own()))
				delete(lost, string(theirs()))
				for _, entry := range History(store, game) {
					delete(lost, string(entry.ram))
				}
				if len(lost) > 0 {
					t.Fatalf("after %q, %d saves are lost", log, len(lost))
				}
			}
		})
	}
}

// hackedGame is a ROM in a folder, with a data folder of its own.
type hackedGame struct {
	t       *testing.T
	store   *saves.Store
	path    func(name string) string
	edition byte
}

func newHackedGame(t *testing.T) *hackedGame {
	t.Helper()
	return &hackedGame{t: t, store: tempStore(t), path: folderOf(t, map[string][]byte{"game.nes": coreFor(emu.NES).builtin()})}
}

// hack is a new hack, whose patch has that name.
func (h *hackedGame) hack(name string) *Game {
	h.edition++
	writeNow(h.t, h.path(name), emutest.IPSSetting(0x53, h.edition))
	return mustLoad(h.t, h.path("game.nes"), LoadOptions{Patch: h.path(name)})
}

// firstByte starts a game, and gives the first byte of the save that it starts with.
func (h *hackedGame) firstByte(game *Game) byte {
	console, err := game.Boot(emu.Config{})
	must(h.t, err)
	_, err = insertBattery(console, game, h.store, saves.Own, func(string) {})
	must(h.t, err)
	return console.CartridgeRAM()[0]
}

// play leaves a game with a save that has that first byte.
func (h *hackedGame) play(game *Game, first byte) {
	h.firstByte(game)
	must(h.t, h.store.Save(saves.Own, game.Info.SHA256).Replace(saves.Imported, game.fitSave([]byte{first}), nil))
}

func TestAHacksSaveFollowsItsUpdateOrIsOffered(t *testing.T) {
	h := newHackedGame(t)
	store, hack, firstByte := h.store, h.hack, h.firstByte
	h.play(hack("Quest 2 v1.0.ips"), 7)

	if replaced := hack("Quest 2 v1.0.ips"); offerFor(store, replaced) != nil || firstByte(replaced) != 7 {
		t.Error("the save did not follow a patch that was replaced")
	}
	if renamed := hack("Quest 2 (v1.1b).ips"); offerFor(store, renamed) == nil || firstByte(renamed) != 0 {
		t.Error("the save was not offered to a later version, or was taken unasked")
	}
	if sequel := hack("Quest 3 v1.0.ips"); offerFor(store, sequel) != nil || firstByte(sequel) != 0 {
		t.Error("the save went to another hack")
	}
}

func TestAnUpdatedHackDoesNotTakeTheSaveOfThePlainGame(t *testing.T) {
	h := newHackedGame(t)
	h.play(h.hack("game.ips"), 99)
	h.play(mustLoad(t, h.path("game.nes"), LoadOptions{NoPatch: true}), 5)
	if updated := h.hack("game.ips"); offerFor(h.store, updated) != nil || h.firstByte(updated) != 99 {
		t.Error("the hack's own save did not follow it")
	}
}

func TestAnUpdatedHackTakesTheLaterOfItsSaveAndOneBesideIt(t *testing.T) {
	for _, tc := range []struct {
		name, patch   string
		besideIsLater bool
		declines      bool
		want          byte
	}{
		{name: "the save beside it is old", patch: "game v1.ips", want: 99},
		{name: "another emulator has played since", patch: "game v1.ips", besideIsLater: true, want: 10},
		{name: "the earlier version's is declined", patch: "game v2.ips", declines: true, want: 10},
	} {
		h := newHackedGame(t)
		h.play(h.hack("game v1.ips"), 99)
		updated, age := h.hack(tc.patch), time.Hour
		if tc.besideIsLater {
			age = -age
		}
		beside := h.path(strings.TrimSuffix(tc.patch, "ips") + "srm")
		writeNow(t, beside, updated.fitSave([]byte{10}))
		must(t, os.Chtimes(beside, time.Time{}, time.Now().Add(-age)))
		if offer := offerFor(h.store, updated); (offer != nil) != tc.declines {
			t.Fatalf("%s: the offer is %+v", tc.name, offer)
		} else if offer != nil {
			must(t, offer.Decline())
		}
		if got := h.firstByte(updated); got != tc.want {
			t.Errorf("%s: began with %d, want %d", tc.name, got, tc.want)
		}
	}
}

func TestOtherEmulatorsAreFoundByTheirSettings(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "AppData", "XDG_CONFIG_HOME"} {
		t.Setenv(variable, home)
	}
	config, err := os.UserConfigDir()
	must(t, err)
	writeNow(t, filepath.Join(config, "retroarch", "retroarch.cfg"), []byte("savestate_directory = \":/states\"\r\nsavefile_directory = \"~/Sync/saves\"\r\n"))
	for _, name := range []string{"Sync/saves/Snes9x/a.srm", "Sync/saves/Mesen/b.srm", "Sync/saves/mGBA/c.srm", "Documents/Mesen2/Saves/d.sav", ".snes9x/sram/notes.txt"} {
		writeNow(t, filepath.Join(home, name), []byte{1})
	}
	var got []string
	for _, emulator := range FindEmulators() {
		got = append(got, fmt.Sprint(emulator.Name, " ", filepath.Base(emulator.Folder), " ", emulator.Saves))
	}
	if want := []string{"RetroArch saves 2", "Mesen Saves 1"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}
