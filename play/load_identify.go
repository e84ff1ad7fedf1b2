package play

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"twoup/emu"
	"twoup/emu/romfile"
	nescart "twoup/nes/cart"
	"twoup/play/gamedb"
	snescart "twoup/snes/cart"
)

// lookUp finds a ROM in the game database, with or without a header that can be
// read. It also gives what the file says of itself, if it has a header.
func lookUp(image []byte) (entry gamedb.Entry, dump emu.Dump, known bool) {
	core := cmp.Or(detectCore(image), coreFor(emu.SNES))
	dump = core.describe(image)
	for _, contents := range dump.Contents {
		if entry, known = gamedb.Lookup(core.system, contents); known {
			return entry, dump, true
		}
	}
	if dump.Board == (emu.Board{}) {
		entry, known = gamedb.Lookup(emu.NES, image)
	}
	return entry, dump, known
}

func isROM(image []byte) bool { return systemOf(image) != "" }

// systemOf is the console that a file is meant for, playable or not, or empty.
func systemOf(image []byte) emu.System {
	if core := detectCore(image); core != nil {
		return core.system
	}
	entry, _, _ := lookUp(image)
	return entry.System
}

// recognize sets Known, and puts the image in the form that patches and consoles
// expect. It gives what that image says of itself.
func (g *Game) recognize() emu.Dump {
	entry, dump, known := lookUp(g.image)
	switch nes := coreFor(emu.NES); {
	case nes.detect(g.image):
	case entry.System == emu.NES:
		g.image = nescart.WithHeader(g.image, entry.Board)
		dump = nes.describe(g.image)
	case !known:
		if ordered, likely := snescart.Deinterleave(g.image); ordered != nil {
			if orderedEntry, orderedDump, known := lookUp(ordered); known || likely {
				g.image, entry, dump = ordered, orderedEntry, orderedDump
			}
		}
	}
	g.Known, g.core = entry, cmp.Or(detectCore(g.image), coreFor(entry.System))
	return dump
}

// identify decides the board and the region, and sets Info. Each of these
// overrules those before it: the header, the database, a patch, the player.
func (g *Game) identify(file gameFile, original emu.Dump, patched patchOutcome) error {
	if detected := detectCore(g.image); detected != nil && detected != g.core {
		// Only the patch has made it a ROM, or one for this console.
		g.core, g.Known, original, patched.source = detected, gamedb.Entry{}, detected.describe(g.image), nil
	}
	switch {
	case len(g.image) == 0:
		return errors.New("the file is empty")
	case g.core == nil && romfile.Extension(cmp.Or(g.entry, file.name)) == "nes":
		return errors.New("it is not an NES or SNES ROM, or it lacks the iNES header that an unknown NES game needs")
	case g.core == nil:
		return errors.New("it is not an NES or SNES ROM")
	}
	dump := correctDump(g.core.system, original, g.Known)
	if patched.source != nil {
		dump = g.inherit(dump, patched.source)
	}
	if dump.Fault != nil {
		return dump.Fault
	}
	if !g.Known.Placed && !dump.Board.Battery && hasSaveBeside(file.namesFor(g.entry)) {
		dump.Board = withBattery(dump.Board)
	}
	board, err := g.Options.Override.apply(g.core, dump.Board)
	if err != nil {
		return err
	}
	region := cmp.Or(g.Options.Region, dump.Region, g.regionInNames(file))
	console, err := g.core.boot(g.image, emu.Config{Machine: emu.Machine{Board: board, Region: region}})
	if err != nil {
		return err
	}
	g.Info = console.Info()
	g.Info.Wants = cmp.Or(g.Info.Wants, g.Known.Wants)
	g.warn(dump.Caveat)
	g.warn(patched.caveat)
	return nil
}

func (g *Game) regionInNames(file gameFile) emu.Region {
	region := gamedb.RegionInName(filepath.Base(g.entry))
	if len(file.ROMs) == 1 {
		region = cmp.Or(region, gamedb.RegionInName(filepath.Base(file.name)))
	}
	if region == emu.Dendy && g.core.system != emu.NES {
		return emu.RegionAuto
	}
	return region
}

func hasSaveBeside(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return romfile.Beside(name, SaveExtensions()...) != "" })
}
