package play

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/saves"
)

// Where testdata/disks/game.s says that it has booted, and how often it has saved.
const diskFinished, diskSaves = 0x300, 0x301

// diskFolder holds our disk game and these other files, and hides the user's own BIOS.
func diskFolder(t *testing.T, files map[string][]byte) (game *Game, folder string) {
	t.Helper()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	folder = t.TempDir()
	files["game.fds"] = diskFile(t, "game.fds")
	for name, contents := range files {
		if err := os.WriteFile(filepath.Join(folder, name), contents, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	game, err := Load(filepath.Join(folder, "game.fds"), LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return game, folder
}

func diskFile(t *testing.T, name string) []byte {
	t.Helper()
	contents, err := os.ReadFile(filepath.Join("../testdata/disks", name))
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestTheBIOSIsFoundByItsContents(t *testing.T) {
	bios := diskFile(t, "bios.rom")
	game, folder := diskFolder(t, map[string][]byte{"a.sav": make([]byte, len(bios)), "disksys.rom": []byte("junk"), "[BIOS] 遊.bin": bios})
	if _, err := game.Boot(emu.Config{}); !errors.Is(err, ErrNoBIOS) {
		t.Errorf("without a BIOS: %v", err)
	}
	if found := game.WithBIOS(tempStore(t)); found.BIOS != filepath.Join(folder, "[BIOS] 遊.bin") || !game.LacksBIOS() {
		t.Errorf("found %q", found.BIOS)
	}
}

func TestAnInstalledBIOSServesEveryGame(t *testing.T) {
	store, zipped := tempStore(t), emutest.Zip(map[string][]byte{"readme.txt": []byte("hello"), "disksys.rom": diskFile(t, "bios.rom")})
	game, folder := diskFolder(t, map[string][]byte{"bios.zip": zipped})
	if err := InstallBIOS(store, game.Source); err == nil || !game.WithBIOS(store).LacksBIOS() {
		t.Errorf("a game was taken for the BIOS: %v", err)
	}
	if err := InstallBIOS(store, filepath.Join(folder, "bios.zip")); err != nil || game.WithBIOS(store).LacksBIOS() {
		t.Errorf("the BIOS in an archive: %v", err)
	}
}

func TestTheBIOSIsPartOfTheMachineAndOfNoState(t *testing.T) {
	bios := diskFile(t, "bios.rom")
	revised := slices.Clone(bios)
	revised[0]++
	game, _ := diskFolder(t, map[string][]byte{"disksys.rom": bios})
	other, _ := diskFolder(t, map[string][]byte{"disksys.rom": revised})
	game, other = game.WithBIOS(tempStore(t)), other.WithBIOS(tempStore(t))
	if _, err := other.Boot(emu.Config{Machine: game.Machine()}); err == nil {
		t.Error("a machine booted with another BIOS than it names")
	}
	console, err := game.Boot(emu.Config{Machine: game.Machine()})
	if err != nil {
		t.Fatal(err)
	}
	if console.Step(emu.Input{}, emu.Hidden); bytes.Contains(console.State().Save(nil), bios[0x500:0x520]) {
		t.Error("the state holds the BIOS")
	}
}

func TestLoadingIsSpedUpAndDiskWritesAreSaved(t *testing.T) {
	game, _ := diskFolder(t, map[string][]byte{"disksys.rom": diskFile(t, "bios.rom")})
	store := tempStore(t)
	game = game.WithBIOS(store)
	var digests []emu.Digest
	for sitting, slow := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			rig := startRig(t, StartOffline, game, store)
			rig.SetSlowDisk(slow)
			ticks := 0
			for ; rig.console().WorkRAM()[diskFinished] == 0 && ticks < 1000; ticks++ {
				rig.hold(0, 1)
			}
			if saved := rig.console().WorkRAM()[diskSaves]; int(saved) != sitting+1 || slow && ticks < 120 || !slow && ticks > 40 {
				t.Errorf("slow %v: save number %d after %d frames' time", slow, saved, ticks)
			}
			digests = append(digests, emu.DigestBytes(rig.console().WorkRAM()[diskSaves+1:]))
		})
	}
	onDisk, err := os.ReadFile(game.Source)
	if err != nil || !bytes.Equal(onDisk, diskFile(t, "game.fds")) || digests[0] != digests[1] {
		t.Errorf("the image has changed, or the speed changed the game: %v", err)
	}
	if saved, err := saves.ReadCartridgeRAM(store.Save(saves.Own, game.Info.SHA256).BatteryPath()); err != nil || len(saved) != len(onDisk)-16 {
		t.Errorf("the save has %d bytes: %v", len(saved), err)
	}
}

func TestOnlyACopyOfTheSameDisksIsImportedAsTheirSave(t *testing.T) {
	const headerSize, gameName = 16, 16
	written := diskFile(t, "game.fds")
	written[3000]++
	another := slices.Clone(written)
	another[headerSize+gameName]++
	files := map[string][]byte{
		"headered.sav": written, "bare.sav": written[headerSize:],
		"patch.sav": emutest.IPSSetting(3000, 1), "one side.sav": written[:headerSize+65500], "another game.sav": another,
	}
	game, folder := diskFolder(t, maps.Clone(files))
	game, err := game.UsingBIOS("../testdata/disks/bios.rom")
	if err != nil {
		t.Fatal(err)
	}
	for name := range files {
		found, err := ReadSave(tempStore(t), game, filepath.Join(folder, name))
		if fits := name == "headered.sav" || name == "bare.sav"; fits != (err == nil) || fits && !bytes.Equal(found.ram, written[headerSize:]) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
