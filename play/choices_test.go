package play

import (
	"os"
	"path/filepath"
	"testing"

	"twoup/emu"
	"twoup/saves"
	"twoup/saves/savestest"
)

func mustLoad(t *testing.T, source string, options LoadOptions) *Game {
	t.Helper()
	game, err := Load(source, options)
	must(t, err)
	return game
}

func TestEveryVersionsChoicesStillOpen(t *testing.T) {
	savestest.EachFrozen(t, func(t *testing.T, store *saves.Store, sample string) {
		t.Helper()
		nes, snes := mustLoad(t, filepath.Join(sample, "game.nes"), LoadOptions{}), mustLoad(t, filepath.Join(sample, "game.sfc"), LoadOptions{})
		for range 2 { // before and after choices.toml is first written
			if got, err := ChoicesFile(store, nes.Info.SHA256).Load(); err != nil || got.ControllersFor(nes) != (emu.Controllers{Port2: emu.DeviceZapper, FamicomPads: true}) {
				t.Errorf("got %+v, %v, want both plugged in", got.Controllers, err)
			}
			want := ViewChoice{Viewport: emu.Wide, Confined: 1 << 2, Split: "stacked", Part: 2}
			if got, err := ChoicesFile(store, snes.Info.SHA256).Load(); err != nil || got.View == nil || *got.View != want {
				t.Errorf("got %+v, %v, want %+v", got.View, err, want)
			}
			for _, game := range []*Game{nes, snes} {
				must(t, ChoicesFile(store, game.Info.SHA256).Update(func(choices *Choices) { choices.Slot = 3 }))
			}
		}
	})
}

func TestTheSecondReleasesOriginsStillOpen(t *testing.T) {
	store, sample := savestest.Frozen(t, 2)
	must(t, originsFile(store).Update(func(*origins) {}))
	savestest.CheckNothingLost(t, store, sample, filepath.Join("saves", "origins.toml"))
}

func TestAChosenRegionAndPatchApplyWhenTheFileIsOpenedPlainly(t *testing.T) {
	store, folder := tempStore(t), t.TempDir()
	rom, patch := filepath.Join(folder, "game.nes"), filepath.Join(folder, "hack.ips")
	must(t, os.WriteFile(rom, coreFor(emu.NES).builtin(), 0o600))
	must(t, os.WriteFile(patch, []byte("PATCH\x00\x00\x53\x00\x02\x26\x62EOF"), 0o600))
	plain, chosen := mustLoad(t, rom, LoadOptions{}), mustLoad(t, rom, LoadOptions{Region: emu.PAL, Patch: patch})
	must(t, chosen.RememberOptions(store))

	if got, err := plain.AsChosen(store); err != nil || got.Info.Region != emu.PAL || got.Info.SHA256 != chosen.Info.SHA256 {
		t.Errorf("opened plainly: %+v, %v", got.Info, err)
	}
	if got, _ := mustLoad(t, rom, LoadOptions{Region: emu.Dendy}).AsChosen(store); got.Info.Region != emu.Dendy {
		t.Errorf("a region from the command line gave way to %v", got.Info.Region)
	}
	must(t, os.Remove(patch))
	if got, err := plain.AsChosen(store); err == nil || got != plain {
		t.Errorf("with the patch gone: %+v, %v", got.Info, err)
	}
	must(t, plain.RememberOptions(store))
	if got, err := plain.AsChosen(store); err != nil || got != plain {
		t.Errorf("with the choice taken back: %+v, %v", got.Info, err)
	}
}
