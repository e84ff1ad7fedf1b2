package nes

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/nes/fds"
)

const diskFolder = "../testdata/disks"

// Where game.s keeps its results.
const diskFinished, diskSaves, diskErrors, diskPayload, diskPrompts = 0x300, 0x301, 0x303, 0x304, 0x308

// diskBootFrames is enough for the game to load and to save.
const diskBootFrames = 150

func diskGame(t *testing.T) (image []byte, config emu.Config) {
	t.Helper()
	image, err := os.ReadFile(filepath.Join(diskFolder, "game.fds"))
	if err == nil {
		config.BIOS, err = os.ReadFile(filepath.Join(diskFolder, "bios.rom"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return image, config
}

// pressing holds buttons for a few frames, and then lets more frames pass.
func pressing(c *Console, buttons emu.Buttons, frames int) {
	for frame := range frames {
		var in emu.Input
		if frame < 3 {
			in.Ports[0] = emu.PortInput(buttons)
		}
		c.Step(in, emu.Hidden)
	}
}

func TestDisksAreBuiltFromTheirSource(t *testing.T) { emutest.CheckBuiltFromSource(t, diskFolder) }

func TestDiskGameLoadsSavesAndFindsItsSaveAgain(t *testing.T) {
	image, config := diskGame(t)
	original := slices.Clone(image)
	c := boot(t, image, config)
	emutest.CheckFlatState(t, boot(t, image, config))
	pressing(c, 0, diskBootFrames)
	// Mesen and Nestopia give the same: one save, ten timer IRQs, a gain of 32 and sample $15.
	if got, want := c.ram[diskFinished:][:8], []byte{1, 1, 0, 0, 0, 10, 32, 0x15}; !bytes.Equal(got, want) {
		t.Errorf("the game recorded % X, want % X", got, want)
	}
	changed := 0
	for i, value := range c.CartridgeRAM() {
		if value != image[16+i] {
			changed++
		}
	}
	if changed != 1 || !c.Info().Battery || !bytes.Equal(image, original) {
		t.Errorf("%d bytes of the save differ from the image, want the counter alone and the image untouched", changed)
	}

	again := boot(t, image[16:], config)
	copy(again.CartridgeRAM(), c.CartridgeRAM())
	if pressing(again, 0, diskBootFrames); again.ram[diskSaves] != 2 || again.Info().SHA256 != c.Info().SHA256 {
		t.Errorf("without its header and with its save, the game has counted %d saves, want 2", again.ram[diskSaves])
	}
	if !fds.Detect(c.CartridgeRAM()) {
		t.Error("the save is not itself a disk image")
	}
}

func TestDiskSidesChangeByThemselves(t *testing.T) {
	for _, overclock := range []bool{false, true} {
		image, config := diskGame(t)
		config.Overclock = overclock
		c := boot(t, image, config)
		pressing(c, 0, diskBootFrames)
		for _, step := range []struct {
			press                   emu.Buttons
			side                    int
			payload, prompts, saves uint8
		}{{emu.ButtonB, 2, 0x1A, 0, 1}, {emu.ButtonStart, 4, 0x16, 1, 1}, {emu.ButtonA, 1, 0x16, 1, 2}} {
			pressing(c, step.press, 260)
			got := [...]uint8{c.ram[diskPayload], c.ram[diskPrompts], c.ram[diskSaves], c.ram[diskErrors]}
			if want := [...]uint8{step.payload, step.prompts, step.saves, 0}; got != want || c.DiskSide() != step.side || c.DiskLoading() {
				t.Fatalf("overclock %v, after %v: side %d and % X, want side %d and % X", overclock, step.press, c.DiskSide(), got, step.side, want)
			}
		}
	}
}

func TestADiskChangedByHandStaysInTheDrive(t *testing.T) {
	image, config := diskGame(t)
	c := boot(t, image, config)
	pressing(c, 0, diskBootFrames)
	c.Step(emu.Input{Events: emu.InsertDisk(3)}, emu.Hidden)
	pressing(c, 0, 100)
	const wrongSide = 0x07 // the BIOS's error
	if pressing(c, emu.ButtonStart, 300); c.DiskSide() != 3 || c.ram[diskPrompts] != 0 {
		t.Fatalf("side %d is in the drive, after %d changes", c.DiskSide(), c.ram[diskPrompts])
	}
	for _, side := range []uint8{1, 4} {
		c.Step(emu.Input{Events: emu.InsertDisk(side)}, emu.Hidden)
		pressing(c, 0, 160)
	}
	if got, want := c.ram[diskErrors-1:][:3], []byte{wrongSide, 1, 0x16}; !bytes.Equal(got, want) {
		t.Errorf("the last error, the errors and the payload are % X, want % X", got, want)
	}
}

func TestPathsAgreeOnTheDiskSystem(t *testing.T) {
	image, config := diskGame(t)
	checkPathsAgree(t, image, config, diskBootFrames, func(frame int) emu.Input {
		var in emu.Input
		if frame > diskBootFrames-10 {
			in.Ports[1] = emu.PortInput(emu.ButtonUp)
		}
		return in
	})
}

func TestDiskSystemSurvivesAnyStateThatItAccepts(t *testing.T) {
	image, config := diskGame(t)
	c := boot(t, image, config)
	pressing(c, 0, 60)
	loading := c.State().Save(nil)
	for _, field := range c.State().Layout().Fields {
		if section, _, _ := bytes.Cut([]byte(field.Path), []byte(".")); !slices.Contains([]string{"drive", "changer", "fds", "board"}, string(section)) {
			continue
		}
		for _, damage := range [][]byte{{0}, {4}, {0xFF}, {0xDC, 0xFF}} {
			snapshot := slices.Clone(loading)
			if copy(snapshot[field.Offset:], damage); c.State().Load(snapshot) == nil {
				c.Step(emu.Input{}, emu.Shown)
				if err := c.State().Load(c.State().Save(nil)); err != nil {
					t.Errorf("%s = % X: %v", field.Path, damage, err)
				}
			}
		}
	}
}
