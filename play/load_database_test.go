package play

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twoup/assets"
	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/play/gamedb"
	"twoup/saves"
)

// blankDump is a file with a listed dump's size and CRC-32, and none of its
// contents. An NES one has a header that names NROM, and an SNES one has none.
func blankDump(t *testing.T, name string) []byte {
	t.Helper()
	for entry := range gamedb.All() {
		if entry.Name != name {
			continue
		}
		contents := emutest.Blank(entry.Size(), entry.CRC32)
		if entry.System == emu.SNES {
			return contents
		}
		return slices.Concat(inesHeader(byte(entry.Board.ProgramSize>>14), byte(entry.Board.CHRSize>>13)), contents)
	}
	t.Fatalf("%s is not in the database", name)
	return nil
}

func inesHeader(fields ...byte) []byte {
	return slices.Concat([]byte("NES\x1A"), fields, make([]byte, 12-len(fields)))
}

func summary(game *Game) string {
	info := game.Info
	return fmt.Sprintf("%s, %s, %s, battery %t, wants %s.", info.Board, info.Wiring, info.Region, info.Battery, info.Wants)
}

func expectFacts(t *testing.T, game *Game, facts string) {
	t.Helper()
	for fact := range strings.SplitSeq(facts, "; ") {
		if !strings.Contains(summary(game), fact) {
			t.Errorf("%s lacks %q: %s", game.Known.Name, fact, summary(game))
		}
	}
}

const zelda = "The Legend of Zelda (Europe, rev. A)"

func TestAKnownDumpGetsItsBoardWhateverItsHeader(t *testing.T) {
	for name, facts := range map[string]string{
		zelda:                                "(mapper 1); 8 KiB PRG RAM; pal; battery true",
		"Gauntlet II (USA)":                  "(mapper 4); ntsc; battery false; multiplayer adapter",
		"Rad Racer II (USA)":                 "(mapper 4); four screens",
		"StarTropics (USA)":                  "(mapper 4); submapper 1; battery true",
		"Holy Diver (Japan)":                 "(mapper 78); submapper 3",
		"Major League (Japan)":               "(mapper 32); submapper 1",
		"Spy vs. Spy (Japan)":                "(mapper 185); submapper 5",
		"Genghis Khan (USA)":                 "(mapper 1); 16 KiB PRG RAM; battery true",
		"Ice Climber (Europe, USA, Korea)":   "(mapper 0); horizontal; ntsc",
		"Wit's (Japan)":                      "(mapper 2); Famicom four-player adapter",
		"Super Mario World (Europe, Rev. A)": "LoROM; 2 KiB RAM; pal; battery true",
		"Secret of Mana (USA)":               "HiROM; 8 KiB RAM; ntsc; battery true; multiplayer adapter",
		"Tales of Phantasia (Japan)":         "ExHiROM; battery true",
		"Yoshi's Safari (USA)":               "LoROM; battery false; light gun",
		"Super Star Wars (USA)":              "LoROM; battery false",
		"Derby Stallion 96 (Japan)":          "Slotted LoROM; battery true",
	} {
		game, err := LoadBytes("game", blankDump(t, name), LoadOptions{})
		if err != nil || game.Known.Name != name {
			t.Fatalf("%s: %v", name, err)
		}
		expectFacts(t, game, facts)
	}
}

func TestEveryFormOfAKnownDumpIsOneGame(t *testing.T) {
	clean := blankDump(t, zelda)
	want, err := LoadBytes("game", clean, LoadOptions{})
	must(t, err)
	for form, header := range map[string][]byte{
		"none": nil, "zeros": inesHeader(), "too large": inesHeader(64, 64), "too small": inesHeader(2), "another split": inesHeader(4, 8),
		"unknown mapper": inesHeader(8, 0, 0xF0, 0xF0), "Vs. System": inesHeader(8, 0, 0, 1), "false trainer": inesHeader(8, 0, 4),
		"signed": inesHeader(append([]byte{8, 0, 0x11}, "DiskDude!"...)...), "wrong NES 2.0": inesHeader(8, 0, 0x20, 8),
	} {
		game, err := LoadBytes("game", slices.Concat(header, clean[16:]), LoadOptions{})
		if err != nil {
			t.Errorf("%s: %v", form, err)
		} else if game.Info != want.Info {
			t.Errorf("%s: %s", form, summary(game))
		}
	}
}

func TestAKnownDumpThatCannotRunIsRefusedByName(t *testing.T) {
	for name, want := range map[string]string{"Dungeon Master (USA)": "DSP-2", "Study Box (Japan)": "mapper 186"} {
		if _, err := LoadBytes("game", blankDump(t, name), LoadOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestAKnownDumpOnAnUnknownBoardWarns(t *testing.T) {
	for entry := range gamedb.All() {
		if entry.System == emu.NES && !entry.Placed && entry.Board.ProgramSize == 128<<10 && entry.Board.CHRSize == 0 {
			if game, err := LoadBytes("game", blankDump(t, entry.Name), LoadOptions{}); err != nil || !strings.Contains(game.Info.Caveat, "true board") {
				t.Errorf("%s: %v", entry.Name, err)
			}
			return
		}
	}
	t.Error("the database has no such dump")
}

// Battletoads & Double Dragon crashes if $6000 is RAM, and Cybernoid's sound needs its bus conflicts.
func TestTheDatabaseDecidesRAMAndBusConflicts(t *testing.T) {
	game, err := LoadBytes("game", blankDump(t, "Battletoads & Double Dragon - The Ultimate Team (USA)"), LoadOptions{})
	must(t, err)
	console, err := game.Boot(emu.Config{})
	must(t, err)
	if console.CartridgeRAM() != nil {
		t.Errorf("the board has RAM: %s", summary(game))
	}
	game, err = LoadBytes("game", blankDump(t, "Cybernoid - The Fighting Machine (USA)"), LoadOptions{})
	must(t, err)
	expectFacts(t, game, "(mapper 3); submapper 2")
}

func TestAPatchedDumpInheritsWhatItsPatchLeavesAlone(t *testing.T) {
	nes2UNROM := slices.Concat(inesHeader(2, 0, 0x21, 8, 0x20, 0, 0, 7, 1, 0, 0, 1), make([]byte, 32<<10))
	for name, tc := range map[string]struct {
		rom, patch []byte
		facts      string
	}{
		"contents only":    {blankDump(t, zelda), emutest.IPSSetting(100, 1), "(mapper 1); pal; battery true"},
		"another mapper":   {blankDump(t, zelda), emutest.IPSSetting(6, 0x40), "(mapper 4); pal; battery true"},
		"RAM for a hack":   {blankDump(t, "Gauntlet II (USA)"), emutest.IPSSetting(100, 1), "(mapper 4); 8 KiB PRG RAM; multiplayer adapter"},
		"an SNES game":     {blankDump(t, "Super Mario World (Europe, Rev. A)"), emutest.IPSSetting(100, 1), "LoROM; 2 KiB RAM; pal; battery true"},
		"a stale NES 2.0":  {nes2UNROM, emutest.IPSSetting(6, 0x43), "(mapper 4), vertical; 8 KiB PRG RAM; pal; battery true"},
		"a battery alone":  {nes2UNROM, emutest.IPSSetting(6, 0x23), "(mapper 2); 8 KiB PRG RAM; battery true"},
		"NES 2.0 cleared":  {nes2UNROM, []byte("PATCH\x00\x00\x06\x00\x02\x50\x40EOF"), "(mapper 69); pal"},
		"NES 2.0 by patch": {nes2UNROM, emutest.IPSSetting(10, 5), "submapper 2; 2 KiB PRG RAM"},
		"zeros left out":   {nes2UNROM, []byte("PATCH\x00\x00\x04\x00\x01\x04\x00\x90\x00\x00\x01\x01EOF"), "64 KiB PRG ROM"},
	} {
		t.Run(name, func(t *testing.T) {
			game, err := Load(folderOf(t, map[string][]byte{"game.rom": tc.rom, "game.ips": tc.patch})("game.rom"), LoadOptions{})
			must(t, err)
			expectFacts(t, game, tc.facts)
		})
	}
}

func TestAnUnknownGameGoesByItsNameItsSaveAndThePlayer(t *testing.T) {
	rom := slices.Concat(inesHeader(2, 1), make([]byte, 40<<10))
	path := folderOf(t, map[string][]byte{
		"Game (E) [!].nes": rom, "saved.nes": rom, "saved.sav": {1}, "Game (Europe).sfc": assets.SNESGame(),
		"half.nes":         slices.Concat(inesHeader(2, 1, 0x12, 8), rom[16:]),
		"Set (Europe).zip": emutest.Zip(map[string][]byte{"game.nes": rom}),
	})
	for _, tc := range []struct {
		name     string
		override Override
		facts    string
	}{
		{"Game (E) [!].nes", Override{}, "pal; battery false"},
		{"Set (Europe).zip", Override{}, "pal"},
		{"Game (Europe).sfc", Override{}, "ntsc"},
		{"half.nes", Override{}, "8 KiB PRG RAM; battery true"},
		{"saved.nes", Override{}, "ntsc; battery true"},
		{"saved.nes", Override{Board: "4", Mirroring: "four-screen", Battery: "no"}, "(mapper 4); four screens; battery false"},
		{"Game (Europe).sfc", Override{Board: "hirom", Battery: "yes"}, "HiROM; battery true"},
	} {
		game, err := Load(path(tc.name), LoadOptions{Override: tc.override})
		must(t, err)
		expectFacts(t, game, tc.facts)
	}
	for _, override := range []Override{{Board: "MMC9"}, {Board: "4.16"}, {Board: "4095"}, {Mirroring: "diagonal"}, {Battery: "maybe"}} {
		if _, err := Load(path("saved.nes"), LoadOptions{Override: override}); err == nil {
			t.Errorf("%+v is accepted", override)
		}
	}
}

func TestABatteryOutlastsTheSaveThatShowedIt(t *testing.T) {
	store := tempStore(t)
	path := folderOf(t, map[string][]byte{"game.nes": slices.Concat(inesHeader(2, 1), make([]byte, 40<<10))})
	game, err := Load(path("game.nes"), LoadOptions{})
	must(t, err)
	must(t, saves.WriteFile(store.Save(saves.Own, game.Info.SHA256).BatteryPath(), make([]byte, 8<<10)))
	game, err = game.AsChosen(store)
	must(t, err)
	expectFacts(t, game, "battery true")
}

func TestABatteryOutlastsThatSaveWithAChosenRegionOrPatch(t *testing.T) {
	path := folderOf(t, map[string][]byte{"game.nes": slices.Concat(inesHeader(2, 1), make([]byte, 40<<10)), "hack.ips": emutest.IPSSetting(100, 1)})
	for _, options := range []LoadOptions{{Region: emu.PAL}, {Patch: path("hack.ips")}} {
		store, recent := tempStore(t), mustLoad(t, path("game.nes"), options)
		must(t, recent.RememberOptions(store))
		must(t, saves.WriteFile(store.Save(saves.Own, recent.Info.SHA256).BatteryPath(), make([]byte, 8<<10)))
		for _, opened := range []*Game{recent, mustLoad(t, path("game.nes"), LoadOptions{})} {
			if game, err := opened.AsChosen(store); err != nil || !game.Info.Battery || game.Info.SHA256 != recent.Info.SHA256 {
				t.Errorf("with %+v chosen and %+v asked for, the battery is %v: %v", options, opened.Options, game.Info.Battery, err)
			}
		}
	}
}

// The page's figures and names are those of the database and the consoles as they are.
func TestTheManualSaysWhichLicensedDumpsDoNotRun(t *testing.T) {
	page, err := os.ReadFile("../docs/compatibility.md")
	must(t, err)
	image := slices.Concat(inesHeader(), make([]byte, 64<<10))
	verdicts, licensed, running := map[emu.Board]error{}, map[emu.System]map[string]bool{emu.NES: {}, emu.SNES: {}}, map[emu.System]int{}
	for entry := range gamedb.All() {
		if !entry.Licensed || licensed[entry.System][entry.Name] {
			continue
		}
		licensed[entry.System][entry.Name] = true
		board := entry.Board
		board.ProgramSize, board.CHRSize = 32<<10, min(board.CHRSize, 8<<10)
		err, tried := verdicts[board]
		if !tried {
			_, err = coreFor(entry.System).boot(image, emu.Config{Machine: emu.Machine{Board: board}})
			verdicts[board] = err
		}
		title, _, _ := strings.Cut(entry.Name, " (")
		title, _, _ = strings.Cut(title, " - ")
		switch {
		case err == nil:
			running[entry.System]++
		case !strings.Contains(err.Error(), "not supported") || !strings.Contains(string(page), title):
			t.Errorf("%s is refused (%v), and the page does not name it", entry.Name, err)
		}
	}
	for system, names := range licensed {
		if figures := fmt.Sprintf("%d of %d", running[system], len(names)); !strings.Contains(strings.ReplaceAll(string(page), ",", ""), figures) {
			t.Errorf("the page does not say that %s licensed %s dumps get their board", figures, system)
		}
	}
}

// playedByHeader is a game as a twoup without a database ran it: on its header's board, as NTSC.
func playedByHeader(t *testing.T, game *Game) (state *emu.StateFile, ram []byte) {
	t.Helper()
	console, err := game.bootExactly(emu.Config{})
	must(t, err)
	console.Step(emu.Input{}, emu.Hidden)
	for i := range console.CartridgeRAM()[:8<<10] {
		console.CartridgeRAM()[i] = byte(i%251 + 1)
	}
	return emu.NewStateFile(console, console.State().Save(nil), emu.StateNote{}), console.CartridgeRAM()
}

func TestAStateFromBeforeTheDatabaseOpensWhole(t *testing.T) {
	// The header of each gives it more RAM than it has, or another mapper.
	for name, flags := range map[string]byte{zelda: 0x10, "Genghis Khan (USA)": 0x12, "StarTropics (USA)": 0x42, "Gauntlet II (USA)": 0x10} {
		rom := blankDump(t, name)
		rom[6] = flags
		game, err := LoadBytes("game", rom, LoadOptions{})
		must(t, err)
		state, ram := playedByHeader(t, game)
		console, err := game.BootState(emu.Config{}, state)
		if err != nil || console.Info().Region != emu.NTSC || !slices.Equal(console.CartridgeRAM(), ram) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for name, rom := range map[string][]byte{"NES": assets.NESGame(), "SNES": slices.Concat(assets.SNESGame(), slices.Repeat([]byte("data "), 400_000))[:2_000_000]} {
		path := filepath.Join(b.TempDir(), "game")
		if err := os.WriteFile(path, rom, 0o600); err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if games, _ := LoadAll(path, nil); len(games) != 1 {
					b.Fatal("it does not load")
				}
			}
		})
	}
}
