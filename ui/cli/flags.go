package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/play"
	"twoup/saves"
)

// romFlags apply wherever a ROM is taken.
type romFlags struct {
	Region        emu.Region `placeholder:"ntsc|pal|dendy" help:"Override the ROM's region."`
	Entry         string     `placeholder:"NAME" help:"Pick this ROM from an archive of several."`
	Patch         string     `placeholder:"FILE" xor:"patch" help:"Apply this IPS, BPS or UPS patch, not one beside the ROM."`
	NoPatch       bool       `xor:"patch" help:"Ignore a patch beside the ROM."`
	PatchHeadered bool       `help:"The IPS patch expects an SNES ROM with a 512-byte copier header."`
}

func (f romFlags) load(a *app, source string) (*play.Game, error) {
	game, err := play.Load(source, play.LoadOptions(f))
	if _, several := errors.AsType[*romfile.SeveralError](err); several {
		err = fmt.Errorf("%w; pick one with --entry NAME", err)
	} else if _, beside := errors.AsType[play.PatchBesideError](err); beside {
		err = fmt.Errorf("%w; --no-patch plays the ROM as it is", err)
	}
	if err != nil {
		return nil, err
	}
	return a.withBIOS(game)
}

// withBIOS gives a game on disks the BIOS of --bios, or else one that is found.
func (a *app) withBIOS(game *play.Game) (*play.Game, error) {
	if game == nil || !game.LacksBIOS() {
		return game, nil
	}
	if a.bios != "" {
		return game.UsingBIOS(a.bios)
	}
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	return game.WithBIOS(store), nil
}

// args gives the flags again, for another copy of the program.
func (f romFlags) args() []string {
	args := []string{"--region=" + f.Region.String(), "--entry=" + f.Entry, "--patch-headered=" + strconv.FormatBool(f.PatchHeadered)}
	if f.NoPatch {
		return append(args, "--no-patch")
	}
	return append(args, "--patch="+f.Patch)
}

// playerCount is the value of --players.
type playerCount int

func (n *playerCount) UnmarshalText(text []byte) error {
	count, err := strconv.Atoi(string(text))
	if err != nil || count < 1 || count > emu.MaxSeats {
		return fmt.Errorf("%q is not a number from 1 to %d", text, emu.MaxSeats)
	}
	*n = playerCount(count)
	return nil
}

// frameCount is the value of --frames.
type frameCount int

func (n *frameCount) UnmarshalText(text []byte) error {
	count, err := strconv.ParseUint(string(text), 10, 31)
	if err != nil {
		return fmt.Errorf("%q is not a number of frames", text)
	}
	*n = frameCount(count)
	return nil
}

// readScript gives the empty script for an empty path.
func readScript(path string) (emu.Script, error) {
	if path == "" {
		return emu.Script{}, nil
	}
	text, err := diskfile.Read(path, emu.MaxScriptSize)
	if err != nil {
		return emu.Script{}, err
	}
	script, err := emu.ParseScript(text)
	if err != nil {
		return emu.Script{}, fmt.Errorf("%s, %w", path, err)
	}
	return script, nil
}

// readCartridgeRAM reads the file of --sram, and gives nil for an empty path.
func readCartridgeRAM(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	return saves.ReadCartridgeRAM(path)
}

// writeOutput writes a file that a flag asked for, or nothing for an empty path.
func writeOutput(path string, data []byte) error {
	if path == "" {
		return nil
	}
	// A pipe or a device, such as /dev/stdout, must be written to and not replaced.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return diskfile.Error("write", path, err)
		}
		return nil
	}
	return saves.WriteFile(path, data)
}

// writeScreenshot is writeOutput for a picture, as an 8-bit PNG.
func writeScreenshot(path string, picture emu.Picture) error {
	if path == "" {
		return nil
	}
	file, err := play.EncodePNG(picture)
	if err != nil {
		return diskfile.Error("write", path, err)
	}
	return writeOutput(path, file)
}
