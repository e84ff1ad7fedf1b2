package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twoup/emu"
)

// Machine is what the game runs on unless the player chooses otherwise: its own
// board, region and files, with pads. The files' digests are left zero.
func (g *Game) Machine() emu.Machine {
	return emu.Machine{
		Board: g.Info.Resolved, Region: g.Info.Region, Media: g.mediaFiles(false),
		Controllers: emu.Controllers{FamicomPads: g.Info.Wants&emu.WantsFamicomPads != 0},
	}
}

// Boot powers on a new console with blank cartridge RAM. A machine with a zero
// emu.Board gets the game's own board and files, and one with emu.RegionAuto the
// game's own region. Any other machine, such as a host's, is taken as it is.
func (g *Game) Boot(config emu.Config) (emu.Console, error) {
	if config.Board == (emu.Board{}) {
		config.Board, config.Media = g.Info.Resolved, g.mediaFiles(false)
	}
	config.Region = cmp.Or(config.Region, g.Info.Region)
	return g.bootExactly(config)
}

// bootExactly is Boot, except that a zero emu.Board means the one in the ROM's
// header, without the database's or the player's corrections.
func (g *Game) bootExactly(config emu.Config) (emu.Console, error) {
	if err := g.checkBIOS(config.Machine); err != nil {
		return nil, err
	}
	config.BIOS = g.bios
	if g.media != nil {
		config.MSU1 = g.media
	}
	return g.core.boot(g.image, config)
}

// BootState powers on a console and loads an untrusted state into it.
//
// The state may have been saved before the game's board or region was corrected.
// If the state fits config's board, as when only the mirroring or the size of an
// unused RAM has changed, it gains the correction. Otherwise it runs on the board
// that it was saved on. It always keeps its region, unless config names one.
func (g *Game) BootState(config emu.Config, state *emu.StateFile) (emu.Console, error) {
	saved := state.Machine()
	config.Region = cmp.Or(config.Region, saved.Region)
	current, err := g.Boot(config)
	if err != nil {
		return nil, err
	}
	candidates := []emu.Console{current}
	config.Machine = current.Machine()
	config.Board = saved.Board
	if original, err := g.bootExactly(config); err == nil {
		if candidates = append(candidates, original); !state.IsOfBoard(current.Info().Board) || movesRAMBanks(original, current) {
			slices.Reverse(candidates)
		}
	}
	for _, console := range candidates {
		problem := state.LoadInto(console)
		if problem == nil {
			return console, nil
		}
		err = cmp.Or(err, problem)
	}
	return nil, err
}

// bootState is BootState for the running game, which it leaves untouched.
func (l *offlineLoop) bootState(state *emu.StateFile) (emu.Console, error) {
	config := l.config
	config.Board, config.Region = emu.Board{}, emu.RegionAuto
	return l.game.BootState(config, state)
}

// useConsole goes on with another console of the same game, and tells the player
// if that one has left the game's own region or board.
func (l *offlineLoop) useConsole(console emu.Console) error {
	config, was, now := l.config, l.console.Info(), console.Info()
	config.Machine = console.Machine()
	if err := l.runAhead.set(l.game, config, l.runAhead.frames); err != nil {
		return err
	}
	l.config, l.console, l.followsRecent = config, console, false
	if was.Region == now.Region && was.Resolved == now.Resolved {
		return nil
	}
	l.pacer = emu.NewPacer(now.FrameRate, l.now())
	if l.rewinder != nil {
		l.rewinder = &rewinder{}
	}
	switch own := l.game.Info; {
	case now.Region != own.Region:
		l.frontend.Notify(fmt.Sprintf("This state was saved as %s, so the game runs that way until you start over.", strings.ToUpper(now.Region.String())))
	case now.Resolved != own.Resolved:
		l.frontend.Notify("This state was saved with other cartridge settings, so the game keeps those until you start over.")
	}
	return nil
}

// movesRAMBanks reports whether a corrected board numbers the banks of its RAM
// otherwise, so that a state could fit it and yet be wrong.
func movesRAMBanks(original, corrected emu.Console) bool {
	size := len(corrected.CartridgeRAM())
	return corrected.Info().System == emu.NES && size > usualRAMSize && size != len(original.CartridgeRAM())
}
