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
func (l *loader) recognize() emu.Dump {
	entry, dump, known := lookUp(l.image)
	switch nes := coreFor(emu.NES); {
	case nes.detect(l.image):
	case entry.System == emu.NES:
		l.image = nescart.WithHeader(l.image, entry.Board)
		dump = nes.describe(l.image)
	case !known && !l.Options.Override.namesLoROM():
		if ordered, likely := snescart.Deinterleave(l.image); ordered != nil {
			if orderedEntry, orderedDump, known := lookUp(ordered); known || likely {
				l.image, entry, dump = ordered, orderedEntry, orderedDump
			}
		}
	}
	l.Known, l.core = entry, cmp.Or(detectCore(l.image), coreFor(entry.System))
	return dump
}

// identify decides the board and the region, and sets Info. Each of these
// overrules those before it: the header, the database, a patch, the player.
func (l *loader) identify(original emu.Dump, patched patchOutcome) error {
	if detected := detectCore(l.image); detected != nil && detected != l.core {
		// Only the patch has made it a ROM, or one for this console.
		l.core, l.Known, original, patched.source = detected, gamedb.Entry{}, detected.describe(l.image), nil
	}
	switch {
	case len(l.image) == 0:
		return errors.New("the file is empty")
	case l.core == nil && romfile.Extension(cmp.Or(l.entry, l.file.name)) == "nes":
		return errors.New("it is not an NES or SNES ROM, or it lacks the iNES header that an unknown NES game needs")
	case l.core == nil:
		return errors.New("it is not an NES or SNES ROM")
	}
	dump := correctDump(l.core.system, original, l.Known)
	if patched.source != nil {
		dump = l.inherit(dump, patched.source)
	}
	if dump.Fault != nil {
		return dump.Fault
	}
	if !l.Known.Placed && !dump.Board.Battery && hasSaveBeside(l.file.namesFor(l.entry)) {
		dump.Board = withBattery(dump.Board)
	}
	board, err := l.Options.Override.apply(l.core, dump.Board)
	if err != nil {
		return err
	}
	region := cmp.Or(l.Options.Region, dump.Region, l.regionInNames())
	console, err := l.core.boot(l.image, emu.Config{Machine: emu.Machine{Board: board, Region: region}})
	if err != nil {
		return err
	}
	l.Info = console.Info()
	l.Info.Wants = cmp.Or(l.Info.Wants, l.Known.Wants)
	l.warn(dump.Caveat)
	l.warn(patched.caveat)
	return nil
}

func (l *loader) regionInNames() emu.Region {
	region := gamedb.RegionInName(filepath.Base(l.entry))
	if len(l.file.ROMs) == 1 {
		region = cmp.Or(region, gamedb.RegionInName(filepath.Base(l.file.name)))
	}
	if region == emu.Dendy && l.core.system != emu.NES {
		return emu.RegionAuto
	}
	return region
}

func hasSaveBeside(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return romfile.Beside(name, SaveExtensions()...) != "" })
}
