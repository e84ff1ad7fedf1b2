package snes

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

// Peers and replays trust that one fingerprint is one behaviour, on every CPU.
func TestGoldenDigests(t *testing.T) {
	var golden emutest.Golden
	for seed := range uint64(24) {
		rom, config := randomGame(t, seed)
		golden.Play("console", boot(t, rom, config), 20)
	}
	covered := map[string]bool{}
	for _, name := range []string{"cx4", "dsp1", "msu1", "sa1", "sdd1", "superfx"} {
		rom, err := os.ReadFile(filepath.Join("../testdata/cartridges", name+".sfc"))
		if err != nil {
			t.Fatal(err)
		}
		var config emu.Config
		if name == "msu1" {
			config.MSU1, config.Media = countingMedia{}, []emu.MediaFile{{Name: emu.MSU1Data}, {Name: emu.MSU1Music}}
		}
		console := boot(t, rom, config)
		covered[console.Info().Board] = true
		golden.Play(name, console, 40)
	}
	// The MSU-1's cartridge is on the one board without a coprocessor.
	if len(covered)-1 != len(coprocessors) {
		t.Errorf("only %v have golden digests, and there are %d coprocessors", covered, len(coprocessors))
	}
	for _, port1 := range emu.Devices(emu.SNES, 0) {
		for _, port2 := range emu.Devices(emu.SNES, 1) {
			controllers := emu.Controllers{Port1: port1, Port2: port2}
			for players := 2; players <= controllers.MaxPlayers(emu.SNES); players++ {
				golden.Play(fmt.Sprint(port1, " and ", port2), bootControllerTest(t, emu.Config{Machine: emu.Machine{Players: players, Controllers: controllers}}), 20)
			}
		}
	}
	rom, config := randomGame(t, 1)
	config.Overclock = true
	golden.Play("overclock", boot(t, rom, config), 20)
	golden.Check(t)
}

// countingMedia is an MSU-1 pack in which each byte of data is its own offset.
type countingMedia struct{}

func (countingMedia) Tracks() []emu.Track {
	return []emu.Track{{Number: 1, Length: 2000}, {Number: 2, Length: 5000, Loop: 100}}
}

func (countingMedia) ReadData(dst []byte, offset uint32) {
	for i := range dst {
		dst[i] = byte(offset) + byte(i)
	}
}

func (countingMedia) ReadMusic(dst []int16, _ uint16, _ uint32) { clear(dst) }
