package play

import (
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/saves"
)

// Choices are what the player has chosen for one game. They apply however the
// game is opened to be played, alone or as a host. A choice that the player has
// not made is left out of the file, so that a better default can still reach it.
type Choices struct {
	// Load is the region and the patch. Game.AsChosen applies it.
	Load LoadOptions `toml:"load,omitempty"`
	// Slot is the slot that quick save and quick load use.
	Slot        saves.Slot       `toml:"slot,omitempty"`
	Controllers *emu.Controllers `toml:"controllers,omitempty"`
	View        *ViewChoice      `toml:"view,omitempty"`
	// RunAhead is in frames, and goes over the setting for all games.
	RunAhead *int   `toml:"run_ahead,omitempty"`
	Tweaks   Tweaks `toml:"tweaks,omitempty"`
}

// Tweaks are where a player wants the console to differ from the default.
type Tweaks struct {
	// NoSpriteLimit is as in emu.Presentation, and Overclock as in emu.Machine.
	NoSpriteLimit bool `toml:"no_sprite_limit,omitempty"`
	Overclock     bool `toml:"overclock,omitempty"`
	// SlowDisk is for Offline.SetSlowDisk.
	SlowDisk bool `toml:"slow_disk,omitempty"`
}

// ViewChoice is how much of a game the player sees.
type ViewChoice struct {
	Viewport emu.Viewport `toml:"viewport"`
	Confined emu.Layers   `toml:"confine"`
	// Split names the way in which the game shares its picture among the players.
	Split string `toml:"split,omitempty"`
	// Part is the player's part of a split picture, from 1. At 0 it follows the player's seat.
	Part int `toml:"part"`
}

// ChoicesFile is where the choices for a ROM are kept. Update only the field that
// the player changed, since several screens write to the file.
func ChoicesFile(store *saves.Store, rom emu.Hash) saves.Document[Choices] {
	return saves.NewGameDocument(store, rom, "choices.toml", func() Choices {
		return Choices{Controllers: formerControllers(store, rom), View: formerChoice[ViewChoice](store, rom, "view.toml")}
	})
}

// formerChoice reads one of the files that came before choices.toml, or gives nil.
func formerChoice[T any](store *saves.Store, rom emu.Hash, name string) *T {
	if !store.HasGameFile(rom, name) {
		return nil
	}
	choice, _ := saves.NewGameDocument(store, rom, name, func() (zero T) { return zero }).Load() // what cannot be read keeps its default
	return &choice
}

func formerControllers(store *saves.Store, rom emu.Hash) *emu.Controllers {
	ports := formerChoice[struct {
		Zapper      bool `toml:"zapper"`
		FamicomPads bool `toml:"famicom_pads"`
	}](store, rom, "ports.toml")
	if ports == nil {
		return nil
	}
	controllers := emu.Controllers{FamicomPads: ports.FamicomPads}
	if ports.Zapper {
		controllers.Port2 = emu.DeviceZapper
	}
	return &controllers
}

// ControllersFor is the player's choice of controllers. Without one that fits the
// console, a Zapper is plugged in if the game asks for it, since the pads go on working.
func (c Choices) ControllersFor(game *Game) emu.Controllers {
	if c.Controllers != nil && c.Controllers.Check(game.Info.System, 1) == nil {
		return *c.Controllers
	}
	if game.Info.System == emu.NES && game.Info.Wants&emu.WantsLightGun != 0 {
		return emu.Controllers{Port2: emu.DeviceZapper}
	}
	return emu.Controllers{}
}

// QuickSlot is Slot, unless a hand-edited file names a slot that does not exist.
func (c Choices) QuickSlot() saves.Slot {
	if c.Slot < saves.QuickSlot || c.Slot > saves.SlotCount {
		return saves.QuickSlot
	}
	return c.Slot
}

// plainOptions open the game's file as the library does, with nothing chosen.
func (g *Game) plainOptions() LoadOptions { return LoadOptions{Entry: g.Options.Entry} }

// reload opens the game's file again with other options, under the same kind of title.
func (g *Game) reload(options LoadOptions) (*Game, error) {
	options.Entry = g.Options.Entry
	game, err := Load(g.Source, options)
	if err != nil {
		return nil, err
	}
	if game.BIOS, game.bios = g.BIOS, g.bios; g.ByFileName().Info.Title == g.Info.Title {
		game = game.ByFileName()
	}
	return game, nil
}

// AsChosen is the game in the region and with the patch that the player chose
// for it. A game that was loaded with options, as from the command line, keeps
// those. The result is usable even with an error, which is news for the player.
func (g *Game) AsChosen(store *saves.Store) (*Game, error) {
	chosen, err := g.withChoices(store)
	return chosen.keepingBattery(store), err
}

// keepingBattery is the game with a battery, if it has a battery save. The save
// beside the ROM that once showed it to have one may be gone.
func (g *Game) keepingBattery(store *saves.Store) *Game {
	options := g.Options
	if g.Info.Battery || options.Override.Battery != "" || g.Known.Placed || store.Save(saves.Own, g.Info.SHA256).BatteryChanged().IsZero() {
		return g
	}
	options.Override.Battery = "yes"
	if equipped, err := g.reload(options); err == nil {
		return equipped
	}
	return g
}

func (g *Game) withChoices(store *saves.Store) (*Game, error) {
	if g.Source == "" || g.Options != g.plainOptions() {
		return g, nil
	}
	choices, err := ChoicesFile(store, g.Info.SHA256).Load()
	if choices.Load == (LoadOptions{}) {
		return g, err
	}
	chosen, err := g.reload(choices.Load)
	if err != nil {
		return g, fmt.Errorf("the game opens without the patch or region that you chose: %w", err)
	}
	return chosen, nil
}

// RememberOptions has AsChosen give this game's region and patch from now on.
// They are kept under the game that the file gives when it is opened plainly, so
// two copies of a ROM with different patches beside them have separate choices.
func (g *Game) RememberOptions(store *saves.Store) error {
	options := g.Options
	options.Entry = ""
	return g.updatePlainChoices(store, func(choices *Choices) { choices.Load = options })
}

// FollowPatches corrects the remembered paths of the patches, if they are those of
// former, once this game has been found with its patches in another folder.
func (g *Game) FollowPatches(store *saves.Store, former LoadOptions) error {
	if slices.Equal(g.Options.Patches(), former.Patches()) {
		return nil
	}
	return g.updatePlainChoices(store, func(choices *Choices) {
		if slices.Equal(choices.Load.Patches(), former.Patches()) {
			choices.Load.SetPatches(g.Options.Patches())
		}
	})
}

func (g *Game) updatePlainChoices(store *saves.Store, change func(*Choices)) error {
	plain, err := g.reload(g.plainOptions())
	if err != nil {
		return nil //nolint:nilerr // The file does not open plainly, so nothing would look the choice up.
	}
	return saves.Plain("that choice is not remembered", ChoicesFile(store, plain.Info.SHA256).Update(change))
}
