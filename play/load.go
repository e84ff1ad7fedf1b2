package play

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/patch"
	"twoup/emu/plaintext"
	"twoup/emu/romfile"
)

// DefaultGame is the source of the game that is played when none is named.
const DefaultGame = builtinPrefix + "nes"

const (
	builtinPrefix  = "builtin:"
	maxTitleLength = 120
)

// LoadOptions are the player's choices about a ROM.
type LoadOptions struct {
	// Region overrides the ROM's own.
	Region emu.Region `toml:"region,omitempty" json:"region,omitempty"`
	// Entry picks a ROM in an archive. Without it, an archive of several gives
	// a *romfile.SeveralError, which lists them.
	Entry string `toml:"entry,omitempty" json:"entry,omitempty"`
	// Patch is the path of a patch. Without it, one beside the ROM with the
	// same name applies, unless NoPatch is set.
	Patch   string `toml:"patch,omitempty" json:"patch,omitempty"`
	NoPatch bool   `toml:"no_patch,omitempty" json:"no_patch,omitempty"`
	// PatchHeadered says that an IPS patch expects an SNES copier header.
	PatchHeadered bool `toml:"patch_headered,omitempty" json:"patch_headered,omitempty"`
}

// Load opens a ROM file or archive, or a built-in game such as "builtin:nes".
// An error is one sentence for the player.
func Load(source string, options LoadOptions) (*Game, error) {
	if system, ok := strings.CutPrefix(strings.ToLower(source), builtinPrefix); ok {
		return loadBuiltin(emu.System(system), options)
	}
	file, err := romfile.Read(source)
	if err != nil {
		return nil, err
	}
	rom, err := chooseROM(file, options.Entry)
	if err != nil {
		return nil, refusal(source, err)
	}
	return gameOnDisk(source, rom, options)
}

// LoadAll gives every game that a file holds, ByFileName. For most files that is none.
func LoadAll(path string) (games []*Game) {
	file, err := romfile.Read(path)
	if err != nil {
		return nil
	}
	roms, _ := romfile.Unpack(file, isROM)
	for _, rom := range roms {
		game, err := gameOnDisk(path, rom, LoadOptions{Entry: rom.Entry})
		if _, misfit := errors.AsType[PatchBesideError](err); misfit {
			game, err = gameOnDisk(path, rom, LoadOptions{Entry: rom.Entry, NoPatch: true})
		}
		if err == nil {
			games = append(games, game.ByFileName())
		}
	}
	return games
}

// LoadBytes is Load for a file that has a name but no place on disk.
func LoadBytes(name string, file []byte, options LoadOptions) (*Game, error) {
	rom, err := chooseROM(file, options.Entry)
	if err != nil {
		return nil, refusal(name, err)
	}
	return newGame(name, rom, options.Patch, options)
}

// BuiltinGames lists the sources of the games inside the program.
func BuiltinGames() (sources []string) {
	for _, core := range cores {
		sources = append(sources, builtinPrefix+string(core.system))
	}
	return sources
}

func loadBuiltin(system emu.System, options LoadOptions) (*Game, error) {
	source, core := builtinPrefix+string(system), coreFor(system)
	if core == nil {
		return nil, fmt.Errorf("there is no built-in game %s: try %s", source, strings.Join(BuiltinGames(), " or "))
	}
	game, err := LoadBytes(source, core.builtin(), options)
	if err != nil {
		return nil, err
	}
	game.Source, game.Info.Title = source, core.builtinTitle
	return game, nil
}

func isROM(image []byte) bool { return detectCore(image) != nil }

func refusal(name string, cause error) error { return diskfile.Error("play", name, cause) }

func chooseROM(file []byte, entry string) (romfile.ROM, error) {
	roms, err := romfile.Unpack(file, isROM)
	if err != nil {
		return romfile.ROM{}, err
	}
	return romfile.Choose(roms, entry)
}

func gameOnDisk(path string, rom romfile.ROM, options LoadOptions) (*Game, error) {
	patchPath := options.Patch
	if patchPath == "" && !options.NoPatch {
		patchPath = romfile.PatchBeside(path)
	}
	game, err := newGame(path, rom, patchPath, options)
	if err != nil {
		return nil, err
	}
	if game.Source, err = filepath.Abs(path); err == nil && game.Info.System == emu.SNES {
		game.media, err = openMedia(game.Source)
	}
	return game, err
}

func newGame(name string, rom romfile.ROM, patchPath string, options LoadOptions) (*Game, error) {
	game := &Game{Options: options, image: rom.Image, entry: rom.Entry}
	if patchPath != "" {
		if err := game.applyPatch(patchPath); err != nil {
			return nil, err
		}
	}
	// The library opens every file at every start, so a fault on one must not end the program.
	if err := Guard(nil, game, game.identify); err != nil {
		return nil, refusal(name, err)
	}
	game.Info.Title = cmp.Or(plaintext.Line(game.Info.Title, maxTitleLength), fileTitle(cmp.Or(rom.Entry, name)))
	return game, nil
}

// ByFileName is the game under the name of its file, which says more than an
// SNES header does. One without a file keeps its title.
func (g *Game) ByFileName() *Game {
	if !filepath.IsAbs(g.Source) {
		return g
	}
	named := *g
	named.Info.Title = fileTitle(cmp.Or(g.entry, g.Source))
	return &named
}

func fileTitle(name string) string {
	base := filepath.Base(name)
	return plaintext.Line(cmp.Or(romfile.Stem(base), base), maxTitleLength)
}

// PatchBesideError is the failure of a patch that was found beside a ROM, and
// not asked for. LoadOptions.NoPatch gets past it.
type PatchBesideError struct{ error }

func (e PatchBesideError) Unwrap() error { return e.error }

func (g *Game) applyPatch(path string) error {
	patched, err := g.patched(path)
	switch asked := g.Options.Patch != ""; {
	case !asked && errors.Is(err, patch.ErrAlreadyPatched):
		return nil // patching tools put their result beside the patch, under its name
	case !asked && err != nil:
		return PatchBesideError{err}
	case err != nil:
		return err
	}
	g.image = patched
	if g.Patch, err = filepath.Abs(path); g.Options.Patch != "" {
		g.Options.Patch = g.Patch
	}
	return err
}

func (g *Game) patched(path string) (image []byte, err error) {
	file, err := romfile.Read(path)
	if err != nil {
		return nil, err
	}
	parsed, err := romfile.ParsePatch(file)
	if err == nil {
		image, err = romfile.Patch(g.image, isROM, parsed, g.Options.PatchHeadered)
	}
	if err != nil {
		return nil, diskfile.Error("apply", path, err)
	}
	return image, nil
}

func (g *Game) identify() error {
	if len(g.image) == 0 {
		return errors.New("the file is empty")
	}
	if g.core = detectCore(g.image); g.core == nil {
		return errors.New("it is not an NES or SNES ROM")
	}
	console, err := g.core.boot(g.image, emu.Config{Machine: emu.Machine{Region: g.Options.Region}})
	if err != nil {
		return err
	}
	g.Info = console.Info()
	return nil
}
