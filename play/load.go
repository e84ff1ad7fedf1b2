package play

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/plaintext"
	"twoup/emu/romfile"
)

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
	// Patch is the path of a patch. Without it, those that come with the ROM
	// apply, unless NoPatch is set. MorePatches apply after Patch: a path on each
	// line, so that LoadOptions can be compared.
	Patch       string `toml:"patch,omitempty" json:"patch,omitempty"`
	MorePatches string `toml:"more_patches,omitempty" json:"more_patches,omitempty"`
	NoPatch     bool   `toml:"no_patch,omitempty" json:"no_patch,omitempty"`
	// PatchHeadered says that an IPS patch expects an SNES copier header, and
	// PatchUnheadered that it does not. With neither, the patch is examined.
	PatchHeadered   bool     `toml:"patch_headered,omitempty" json:"patch_headered,omitempty"`
	PatchUnheadered bool     `toml:"patch_unheadered,omitempty" json:"patch_unheadered,omitempty"`
	Override        Override `toml:"override,omitempty" json:"override,omitzero"`
}

// Load opens a ROM file or archive, or a built-in game such as "builtin:nes".
// An error is one sentence for the player.
func Load(source string, options LoadOptions) (*Game, error) {
	if system, ok := strings.CutPrefix(strings.ToLower(source), builtinPrefix); ok {
		return loadBuiltin(emu.System(system), options)
	}
	contents, err := romfile.Open(source, isROM)
	if err != nil {
		return nil, err
	}
	return chosenGame(gameFile{name: source, onDisk: true, Contents: contents}, options)
}

// Refusal is a ROM, or an archive that may hold one, which cannot be played.
type Refusal struct {
	// Entry is the ROM's name inside an archive, or empty.
	Entry string
	// System is empty where it is not known.
	System emu.System
	// Err is the cause alone, without the file's name.
	Err error
}

// LoadAll gives every game that a file holds, ByFileName, and what it holds that
// cannot be played. For most files there is neither.
//
// mayHavePatch, unless nil, lets a caller who has listed the folder spare the search
// for a patch that is named after romPath.
func LoadAll(path string, mayHavePatch func(romPath string) bool) (games []*Game, refusals []Refusal) {
	// A file that is too damaged to recognise is still worth a refusal if its name promises a ROM.
	isNamedAsROM := slices.Contains([]string{"nes", "sfc", "smc"}, romfile.Extension(path))
	isNamedAsArchive := romfile.IsArchiveName(path)
	contents, err := romfile.Open(path, isROM)
	if err != nil {
		if (isNamedAsROM || isNamedAsArchive) && !errors.Is(err, romfile.ErrNoROM) {
			refusals = append(refusals, Refusal{Err: cmp.Or(errors.Unwrap(err), err)})
		}
		return nil, refusals
	}
	file := gameFile{name: path, onDisk: true, mayHavePatch: mayHavePatch, Contents: contents}
	for _, rom := range contents.ROMs {
		game, err := newGame(file, rom, LoadOptions{Entry: rom.Entry})
		if _, misfit := errors.AsType[PatchBesideError](err); misfit {
			game, err = newGame(file, rom, LoadOptions{Entry: rom.Entry, NoPatch: true})
		}
		if err == nil {
			games = append(games, game.ByFileName())
		} else if system := systemOf(rom.Image); system != "" || isNamedAsROM || isNamedAsArchive && rom.Entry == "" {
			refusals = append(refusals, Refusal{rom.Entry, system, cmp.Or(errors.Unwrap(err), err)})
		}
	}
	return games, refusals
}

// LoadBytes is Load for a file that has a name but no place on disk.
func LoadBytes(name string, file []byte, options LoadOptions) (*Game, error) {
	contents, err := romfile.Unpack(file, isROM)
	if err != nil {
		return nil, refusal(name, err)
	}
	return chosenGame(gameFile{name: name, Contents: contents}, options)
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

func refusal(name string, cause error) error { return diskfile.Error("play", name, cause) }

// gameFile is a file that has been opened.
type gameFile struct {
	romfile.Contents
	// name is a path if the file is onDisk.
	name   string
	onDisk bool
	// mayHavePatch is as for LoadAll.
	mayHavePatch func(romPath string) bool
}

func (f gameFile) seeksPatchFor(romPath string) bool {
	return f.onDisk && (f.mayHavePatch == nil || f.mayHavePatch(romPath))
}

// namesFor gives the paths after which other emulators name the files that go
// with a ROM: the file's own and, for an archive, the ROM's in the same folder.
func (f gameFile) namesFor(entry string) []string {
	switch {
	case !f.onDisk:
		return nil
	case entry == "":
		return []string{f.name}
	}
	return []string{f.name, filepath.Join(filepath.Dir(f.name), filepath.Base(entry))}
}

func chosenGame(file gameFile, options LoadOptions) (*Game, error) {
	rom, err := romfile.Choose(file.ROMs, options.Entry)
	if err != nil {
		return nil, refusal(file.name, err)
	}
	return newGame(file, rom, options)
}

func newGame(file gameFile, rom romfile.ROM, options LoadOptions) (game *Game, err error) {
	game = &Game{Options: options, image: rom.Image, entry: rom.Entry}
	if file.onDisk {
		if game.Source, err = filepath.Abs(file.name); err != nil {
			return nil, err
		}
	}
	// The library opens every file at every start, so a fault on one must not end the program.
	err = Guard(nil, game, func() error { return (&loader{game, file}).open() })
	if _, crashed := errors.AsType[*CrashError](err); crashed {
		err = refusal(file.name, err)
	}
	if err != nil {
		return nil, err
	}
	game.Info.Title = cmp.Or(plaintext.Line(game.Info.Title, maxTitleLength), fileTitle(cmp.Or(rom.Entry, file.name)))
	return game, nil
}

// loader fills in a new Game from its file. After that the Game never changes.
type loader struct {
	*Game
	file gameFile
}

func (l *loader) open() error {
	original := l.recognize()
	patched, err := l.applyPatches()
	if err != nil {
		return err
	}
	if err := l.identify(original, patched); err != nil {
		return refusal(l.file.name, err)
	}
	if l.Info.System != emu.SNES || !l.file.onDisk {
		return nil
	}
	return l.findMedia()
}

// warn adds a sentence, unless it is empty, to what the player is told of the game.
func (l *loader) warn(caveat string) { l.Info.Caveat = strings.TrimSpace(l.Info.Caveat + " " + caveat) }

// ByFileName is the game under the name of its file, which says more than an
// SNES header does, with any patch named after it. One without a file keeps its title.
func (g *Game) ByFileName() *Game {
	if !filepath.IsAbs(g.Source) {
		return g
	}
	named := *g
	title := fileTitle(cmp.Or(g.entry, g.Source))
	switch patch := fileTitle(g.Patch); {
	case g.Patch == "":
	case patch == title || patch == fileTitle(g.Source):
		title += " [patched]"
	default:
		title += " [" + withoutBrackets.Replace(patch) + " patch]"
	}
	named.Info.Title = plaintext.Line(title, maxTitleLength)
	return &named
}

var withoutBrackets = strings.NewReplacer("(", "", ")", "", "[", "", "]", "")

func fileTitle(name string) string {
	base := filepath.Base(name)
	return plaintext.Line(cmp.Or(romfile.Stem(base), base), maxTitleLength)
}
