package play

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

const cartridgeFolder = "../testdata/cartridges"

const (
	toneHz, toneHeight = 441, 10000
	// The tone's loop is a whole number of its waves, after some silence.
	toneLoop, toneLength = 500, 500 + 30*emu.MediaRate/toneHz
)

func trackFile(loop, length int) []byte {
	file := binary.LittleEndian.AppendUint32([]byte(trackMagic), uint32(loop))
	file = append(file, make([]byte, trackSampleSize*loop)...)
	for i := range length - loop {
		left := int16(toneHeight * math.Sin(2*math.Pi*toneHz*float64(i)/emu.MediaRate))
		file, _ = binary.Append(file, binary.LittleEndian, [2]int16{left, 0})
	}
	return file
}

var (
	msuData  = map[string][]byte{"game.msu": append(make([]byte, 0xFFF), 0xDA, 0x7A)}
	msuMusic = map[string][]byte{"game-1.pcm": trackFile(0, 2200), "GAME-2.PCM": trackFile(toneLoop, toneLength), "game-3.pcm": []byte("no track")}
)

func msuGame(t *testing.T, files ...map[string][]byte) *Game {
	t.Helper()
	folder := t.TempDir()
	rom, err := os.ReadFile(filepath.Join(cartridgeFolder, "msu1.sfc"))
	must(t, err)
	for _, set := range append(files, map[string][]byte{"game.sfc": rom}) {
		for name, contents := range set {
			must(t, os.WriteFile(filepath.Join(folder, name), contents, 0o600))
		}
	}
	game, err := Load(filepath.Join(folder, "game.sfc"), LoadOptions{})
	must(t, err)
	if files := game.media; files != nil { // Windows cannot remove an open file
		t.Cleanup(func() {
			for _, file := range []io.Closer{files.data, files.playing} {
				if file != nil {
					file.Close()
				}
			}
		})
	}
	return game
}

// msuResults is what the cartridge recorded: the chip's name, two bytes of data,
// and the status for a missing track, a playing one, its end, and a repeating one.
func msuResults(console emu.Console) string {
	return hex.EncodeToString(console.WorkRAM()[0x1000:][:12])
}

func playedFor(t *testing.T, game *Game, frames int) emu.Console {
	t.Helper()
	console, err := game.Boot(emu.Config{})
	must(t, err)
	for range frames {
		console.Step(emu.Input{}, emu.Shown)
	}
	return console
}

func TestMSU1IsThereOnlyWithItsFiles(t *testing.T) {
	console := playedFor(t, msuGame(t, msuData, msuMusic), 20)
	if got := msuResults(console); got != "532d4d535531"+"da7a"+"0a120232" { // Snes9x gives the same
		t.Errorf("with its files: %s", got)
	}
	emutest.CheckFlatState(t, console)
	if got := msuResults(playedFor(t, msuGame(t), 20)); got[:12] != "202020202020" {
		t.Errorf("without them, the name is not the open bus: %s", got)
	}
}

// A sine wave obeys a simple recurrence, which any click, gap or repeat breaks.
func TestMSU1MusicIsSeamlessAcrossLoopsRollbacksAndStates(t *testing.T) {
	game := msuGame(t, msuData, msuMusic)
	console := playedFor(t, game, 0)
	must(t, emu.LoadStateFile(console, emu.StateFileOf(playedFor(t, game, 20)).Encode()))
	var left []float64
	var snapshots [][]byte
	for frame := range 60 {
		if frame%7 == 6 {
			console.State().Restore(snapshots[frame-3])
			for range 3 {
				console.Step(emu.Input{}, emu.Hidden)
			}
		}
		snapshots = append(snapshots, console.State().Save(nil))
		console.Step(emu.Input{}, emu.Shown)
		for pair := range slices.Chunk(console.Sound(), 2) {
			left = append(left, float64(pair[0]))
		}
	}
	twiceCosine := 2 * math.Cos(2*math.Pi*toneHz/float64(game.Info.SampleRate))
	for i := 100; i < len(left); i++ {
		if miss := left[i] - (twiceCosine*left[i-1] - left[i-2]); math.Abs(miss) > 10 {
			t.Fatalf("sample %d is %.0f off the tone", i, miss)
		}
	}
	if peak := slices.Max(left); math.Abs(peak-toneHeight) > 20 {
		t.Errorf("the tone peaks at %.0f", peak)
	}
}

// playMatch plays a lossy match in which the guest taps a button, and gives the
// guest's console at the end and the host's view of the guest.
func playMatch(t *testing.T, hostGame, guestGame *Game, settings room.Settings) (last emu.Console, seen room.Member) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, hostGame), newSide(t, guestGame)
		meet(host, guest, HostOptions{Settings: settings, Automation: Automation{Headless: true, Frames: 90}},
			Automation{Headless: true, OnResult: func(_ session.Result, console emu.Console) { last = cmp.Or(last, console) }})
		seen = host.Status().Room.Members[1]
		guest.Present(emu.Presentation{View: emu.View{Mode7Scale: 2}})
		guest.tap(emu.ButtonA)
		if ours, theirs := host.result(), guest.result(); ours.End != session.Finished || ours.Digest != theirs.Digest || ours.Rollbacks == 0 {
			t.Errorf("the host ended with %+v, and the guest with %+v", ours, theirs)
		}
	})
	return last, seen
}

func TestGuestWithoutTheMusicPlaysByTheHostsTracks(t *testing.T) {
	withoutMusic := room.DefaultSettings()
	withoutMusic.WithoutOptionalMedia = true
	for name, tc := range map[string]struct {
		host, guest *Game
		settings    room.Settings
		lacksMusic  bool
		want        string
	}{
		"no music":         {msuGame(t, msuData, msuMusic), msuGame(t, msuData), room.Settings{}, true, "da7a0a120232"},
		"only the ROM":     {msuGame(t, map[string][]byte{"game.msu": nil}, msuMusic), msuGame(t), room.Settings{}, true, "00000a120232"},
		"sealed as absent": {msuGame(t, msuData, msuMusic), msuGame(t, msuData, msuMusic), withoutMusic, false, "da7a0a0a0a0a"},
		"a host with none": {msuGame(t), msuGame(t, msuData, msuMusic), room.Settings{}, false, "202020202020"},
	} {
		last, seen := playMatch(t, tc.host, tc.guest, tc.settings)
		if got := msuResults(last)[12:]; got != tc.want || seen.LacksOptionalMedia != tc.lacksMusic {
			t.Errorf("%s: the guest's game saw %s, and the host saw %+v", name, got, seen)
		}
	}
}

func TestGuestNeedsTheHostsMSU1Data(t *testing.T) {
	describe := func(game *Game) room.Game { return (&gameSource{room: &Room{}, game: game}).Describe() }
	refusal := room.Compare(describe(msuGame(t, msuData)), describe(msuGame(t, map[string][]byte{"game.msu": {1}})))
	if !bytes.Contains(fmt.Append(nil, refusal), []byte("MSU-1 data file")) {
		t.Errorf("got %v", refusal)
	}
}

func TestEveryChipPlaysALossyMatch(t *testing.T) {
	roms, _ := filepath.Glob(filepath.Join(cartridgeFolder, "*.sfc"))
	for _, path := range roms {
		game, err := Load(path, LoadOptions{})
		must(t, err)
		if last, _ := playMatch(t, game, game, room.Settings{}); last.WorkRAM()[0] != 1 {
			t.Errorf("%s never finished its test", path)
		}
	}
}
