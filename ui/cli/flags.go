package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/play"
	"twoup/saves"
)

// romFlags apply wherever a ROM is taken.
type romFlags struct {
	Region          emu.Region `placeholder:"ntsc|pal|dendy" help:"Override the ROM's region."`
	Entry           string     `placeholder:"NAME" help:"Pick this ROM from an archive of several."`
	Patch           []string   `placeholder:"FILE" sep:"none" xor:"patch" help:"Apply this IPS, BPS, UPS or xdelta patch, not those that come with the ROM. Repeat it to stack patches."`
	NoPatch         bool       `xor:"patch" help:"Ignore the patches that come with the ROM."`
	PatchHeadered   bool       `help:"The IPS patch expects an SNES ROM with a 512-byte copier header."`
	PatchUnheadered bool       `help:"The IPS patch expects an SNES ROM without one."`
	Board           string     `placeholder:"NAME" help:"Override the board: an NES mapper number, or an SNES layout such as LoROM."`
	Mirroring       string     `placeholder:"horizontal|vertical|four-screen" help:"Override an NES board's mirroring."`
	Battery         string     `placeholder:"yes|no" help:"Override whether the cartridge has a battery."`
}

func (f romFlags) load(a *app, source string) (*play.Game, error) {
	options := play.LoadOptions{
		Region: f.Region, Entry: f.Entry, NoPatch: f.NoPatch, PatchHeadered: f.PatchHeadered, PatchUnheadered: f.PatchUnheadered,
		Override: play.Override{Board: f.Board, Mirroring: f.Mirroring, Battery: f.Battery},
	}
	options.SetPatches(slices.DeleteFunc(slices.Clone(f.Patch), func(path string) bool { return path == "" }))
	game, err := play.Load(source, options)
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
	args := []string{
		"--region=" + f.Region.String(), "--entry=" + f.Entry, "--board=" + f.Board, "--mirroring=" + f.Mirroring, "--battery=" + f.Battery,
		"--patch-headered=" + strconv.FormatBool(f.PatchHeadered), "--patch-unheadered=" + strconv.FormatBool(f.PatchUnheadered),
	}
	if f.NoPatch {
		return append(args, "--no-patch")
	}
	for _, path := range f.Patch {
		args = append(args, "--patch="+path)
	}
	return args
}

// controllerFlags say what is plugged in.
type controllerFlags struct {
	Port1       emu.Device `name:"port1" placeholder:"DEVICE" help:"Plug this into port 1: pad, zapper, famicom-paddle or mouse."`
	Port2       emu.Device `name:"port2" placeholder:"DEVICE" help:"Plug this into port 2: pad, zapper, paddle, mouse or super-scope."`
	FamicomPads bool       `help:"Wire an NES's players 3 and 4 as Japanese games expect, not through the Four Score."`
}

// args gives the flags again, for another copy of the program.
func (f controllerFlags) args() []string {
	return []string{"--port1=" + f.Port1.String(), "--port2=" + f.Port2.String(), "--famicom-pads=" + strconv.FormatBool(f.FamicomPads)}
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
