// Package gamedb knows the cartridges in MAME's software lists by their
// contents: their names, and the facts that a ROM file's header leaves out or
// gets wrong. Package generate makes its table.
package gamedb

import (
	_ "embed"
	"hash/crc32"
	"iter"

	"twoup/emu"
)

//go:generate go run ./generate -lists /usr/share/games/mame/hash -out games.bin

//go:embed games.bin
var embedded string

// Entry is one known dump.
type Entry struct {
	// Name has its tags, as in "The Legend of Zelda (Europe, rev. A)".
	Name string
	// Parent is the Name of the dump that stands for all releases of this game.
	Parent string
	System emu.System
	// CRC32 is of the contents, without header or padding.
	CRC32 uint32
	Facts
}

// Facts is what the lists say of a cartridge's hardware.
type Facts struct {
	// Board always has its ROM sizes. The rest counts only if it is Placed.
	Board  emu.Board
	Placed bool
	// Region is RegionAuto where the lists do not say.
	Region emu.Region
	Wants  emu.Peripherals
	// Licensed is a game that was sold under Nintendo's licence.
	Licensed bool
	// Verified says that the facts were read from a licensed cartridge. Others may
	// have been taken from a file's header.
	Verified bool
}

// Size is the bytes of the contents.
func (f Facts) Size() int { return int(f.Board.ProgramSize + f.Board.CHRSize) }

// Lookup finds the dump with these contents.
func Lookup(system emu.System, contents []byte) (Entry, bool) {
	t, sum := table(embedded), crc32.ChecksumIEEE(contents)
	for i := t.search(sum); i < t.count() && t.record(i).CRC32 == sum; i++ {
		if entry := t.entry(i); entry.System == system && entry.Size() == len(contents) {
			return entry, true
		}
	}
	return Entry{}, false
}

// All yields every entry, in no useful order.
func All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for t, i := table(embedded), 0; i < t.count(); i++ {
			if !yield(t.entry(i)) {
				return
			}
		}
	}
}
