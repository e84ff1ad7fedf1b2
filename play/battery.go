package play

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"

	"twoup/emu"
	"twoup/saves"
)

var errNoBattery = errors.New("this game has no battery save")

// insertBattery gives a console that was just powered on an owner's battery save.
// A player who has none yet starts from a copy of one that FindSave finds.
func insertBattery(console emu.Console, game *Game, store *saves.Store, owner saves.Owner, notify func(string)) (saves.Battery, error) {
	battery, err := store.Save(owner, game.Info.SHA256).Battery(len(console.CartridgeRAM()), notify)
	if err != nil {
		return battery, saves.Plain("the game's save cannot be read", err)
	}
	if owner == saves.Own {
		if battery.RAM == nil {
			battery.RAM = importFirstSave(store, game, notify)
		}
		rememberOrigin(store, game)
	}
	copySave(console, battery.RAM)
	return battery, nil
}

// InsertSave copies saved RAM into a console. Emulators disagree on the size of a
// board's RAM, and flash carts write files of one size for every game, so a
// shorter save is fine, and whatever follows the RAM in a longer one is ignored.
func InsertSave(console emu.Console, saved []byte) error {
	ram := console.CartridgeRAM()
	switch {
	case len(saved) > 0 && console.Info().DiskSides > 0:
		return insertDisks(ram, saved)
	case len(saved) > 0 && len(ram) == 0:
		return errors.New("this game has no cartridge RAM to save in")
	case len(saved) > max(len(ram), maxPaddedSave)+maxSaveTail:
		return fmt.Errorf("the save has %s, but this game's cartridge RAM has %s", describeSize(len(saved)), describeSize(len(ram)))
	}
	copySave(console, saved)
	return nil
}

// copySave is InsertSave for a save of any size.
func copySave(console emu.Console, saved []byte) {
	if inserter, ok := console.(interface{ InsertSave([]byte) }); ok {
		inserter.InsertSave(saved)
	} else {
		copy(console.CartridgeRAM(), saved)
	}
}

const (
	// maxPaddedSave is the largest size to which other machines pad a save.
	maxPaddedSave = 256 << 10
	// maxSaveTail is room for what some add after that, such as a clock's registers.
	maxSaveTail = 8 << 10
)

// sizeCaution is a sentence on a save whose size suggests another game, or empty.
func sizeCaution(saved []byte, size int) string {
	if len(saved) >= size {
		excess := saved[size:]
		if len(excess) == 0 || bytes.Count(excess, excess[:1]) == len(excess) || bytes.HasPrefix(saved, excess) {
			return "" // it is padded or repeated
		}
	}
	return fmt.Sprintf("The file holds %s and this game saves %s, so it may be from another game.", describeSize(len(saved)), describeSize(size))
}

func describeSize(size int) string {
	if size%1024 == 0 {
		return fmt.Sprintf("%d KiB", size>>10)
	}
	return fmt.Sprintf("%d bytes", size)
}

// blankRAM is the cartridge RAM at power-on, or nil for a game without a battery.
func (g *Game) blankRAM() []byte { return g.fitSave(nil) }

// fitSave is the cartridge RAM at power-on with a save of any size in it, or nil
// for a game without a battery.
func (g *Game) fitSave(saved []byte) []byte {
	if !g.Info.Battery {
		return nil
	}
	console, err := g.Boot(emu.Config{})
	if err != nil || len(console.CartridgeRAM()) == 0 {
		return nil
	}
	copySave(console, saved)
	return bytes.Clone(console.CartridgeRAM())
}

// ownBattery is the player's battery save, if there is one, at the game's size.
func ownBattery(store *saves.Store, game *Game, notify func(string)) (saves.Battery, error) {
	own, err := store.Save(saves.Own, game.Info.SHA256).Battery(len(game.blankRAM()), notify)
	if own.RAM != nil {
		own.RAM = game.fitSave(own.RAM)
	}
	return own, err
}

// ErrNothingSaved says that there is no battery save to export.
var ErrNothingSaved = errors.New("the game has not saved anything yet")

// ExportSave writes the player's battery save as plain cartridge RAM. Another save
// at that path goes to the history first, and keptOther is then set.
func ExportSave(store *saves.Store, game *Game, path string, notify func(string)) (keptOther bool, err error) {
	if !game.Info.Battery {
		return false, errNoBattery
	}
	own, err := ownBattery(store, game, notify)
	if err != nil {
		return false, err
	}
	if own.RAM == nil {
		return false, ErrNothingSaved
	}
	if path, err = filepath.Abs(path); err != nil {
		return false, err
	}
	return store.Save(saves.Own, game.Info.SHA256).ExportTo(path, own)
}
