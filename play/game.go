// Package play is a game being played, offline or in a match: the choice of a
// console for a ROM, the loop and its clock, battery flushing, and the error
// boundary around every frame.
package play

import (
	"twoup/emu"
	"twoup/play/gamedb"
)

// Game is a ROM that a console accepts. It never changes, so any goroutine may use it.
type Game struct {
	// Source is the absolute path or built-in name that, with Options, loads
	// the game again. It is empty for a game that came as bytes.
	Source  string
	Options LoadOptions
	// Patch is the path of the first patch that was applied, or empty, and
	// MorePatches the rest. One inside an archive has the archive as its folder.
	Patch       string
	MorePatches []string
	// HasIPS says that one of them is an IPS patch, whatever its file is named.
	HasIPS bool
	// BIOS is the path of the Disk System BIOS that the game has been given, or empty.
	BIOS string
	// Known is the dump, before any patch, in the game database. It is zero for another.
	Known gamedb.Entry
	// Info always has a Title: where the ROM has none, the file's name.
	Info emu.Info

	image []byte
	entry string // its name inside an archive
	core  *core
	bios  []byte // what the file at BIOS holds
	media *media // nil without an MSU-1
	// runControllers, unless nil, were plugged into the run that a Continuation takes up.
	runControllers *emu.Controllers
}
