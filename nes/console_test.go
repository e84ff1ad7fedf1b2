package nes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/assets"
	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/emu/emutest"
)

func TestStateIsFlatAndFramesAllocateNothing(t *testing.T) {
	emutest.CheckFlatState(t, boot(t, assets.NESGame(), emu.Config{}))
}

func TestFramesLastAsLongAsTheRegionSays(t *testing.T) {
	for region, wantHz := range map[emu.Region]float64{emu.NTSC: 60.0988, emu.PAL: 50.0070, emu.Dendy: 50.0070} {
		c := run(t, "LDA #$08; STA $2001"+halt, emu.Config{Machine: emu.Machine{Region: region}}, emu.Input{})
		const frames = 200
		samples := 0
		for range frames {
			c.Step(emu.Input{}, emu.Shown)
			samples += len(c.Sound()) / 2
		}
		info := c.Info()
		if want := frames * float64(info.SampleRate) / wantHz; math.Abs(float64(samples)-want) > 2 || math.Abs(info.FrameRate.Hz()-wantHz) > 1e-4 {
			t.Errorf("%s: %d samples at %.4f Hz, want %.0f at %.4f", region, samples, info.FrameRate.Hz(), want, wantHz)
		}
	}
}

func TestCartridgeRAMIsTheSave(t *testing.T) {
	rom := romFile(1, assemble(t, "LDA $6000; STA $7FFF"+halt))
	rom[6] |= 2
	c := boot(t, rom, emu.Config{})
	c.CartridgeRAM()[0] = 0x5A
	c.Step(emu.Input{}, emu.Hidden)
	if ram := c.CartridgeRAM(); !c.Info().Battery || len(ram) != 0x2000 || ram[0x1FFF] != 0x5A {
		t.Errorf("battery %v with %d bytes, ending in $%02X", c.Info().Battery, len(ram), ram[len(ram)-1])
	}
}

func TestTrainerIsAt7000(t *testing.T) {
	rom := romFile(0, assemble(t, "LDA $7000; STA $00"+halt))
	rom[6] |= 4
	c := boot(t, slices.Insert(rom, 16, slices.Repeat([]byte{0x5A}, 512)...), emu.Config{})
	c.Step(emu.Input{}, emu.Hidden)
	wantRAM(t, c, 0x5A)
}

// exercise runs some frames, which must end and leave a state that loads.
func exercise(t *testing.T, c *Console) {
	t.Helper()
	for frame := range 4 {
		c.Step(emutest.ResetIf(frame == 2), frame%2 == 0)
	}
	if err := c.State().Load(c.State().Save(nil)); err != nil {
		t.Error(err)
	}
}

func TestAnyStateThatLoadsRuns(t *testing.T) {
	for seed := range emutest.Seeds(t, 10) {
		random := rand.New(rand.NewPCG(seed, 3))
		config := emu.Config{Machine: emu.Machine{Region: emu.Region(seed % 4), Controllers: emu.Controllers{Port2: pick(random, emu.Devices(emu.NES, 1)...)}}}
		c := boot(t, romFile(4, assemble(t, chaoticProgram(random))), config)
		c.Step(emu.Input{}, emu.Hidden)
		var snapshot []byte
		for _, field := range c.State().Layout().Fields {
			// Small values pass the fields' bounds, and extreme ones find trouble.
			snapshot = c.State().Save(snapshot)
			snapshot[field.Offset] = byte(random.Uint32()) >> random.IntN(9)
			if field.Type != "uint8" && field.Type != "bool" {
				snapshot[field.Offset+1] = pick[byte](random, 0, 0, 1, 0x7F, 0xFF)
			}
			_ = c.State().Load(snapshot)
		}
		exercise(t, c)
	}
}

// The code is repeated to fill the largest ROM that a small header can declare.
func FuzzROM(f *testing.F) {
	for mapper := range 256 {
		f.Add(romFile(mapper, nil), []byte{0x8D, 0x01, 0x20, 0x99, 0x00, 0x80, 0x69, 0x3B, 0xC8, 0x9D, 0xF0, 0x5F, 0xE8})
	}
	f.Add([]byte("NES\x1A\x35\x21\x4E\x08\x00\xFF\x91\x01\x03\x00\x00\x08"), []byte{0xE0})
	f.Fuzz(func(t *testing.T, header, code []byte) {
		if c, err := New(slices.Concat(header, slices.Repeat(code, 0x20000/max(len(code), 1))), emu.Config{}); err == nil {
			exercise(t, c)
		}
	})
}

// The input is triples of an offset and a byte, which damage a real state.
func FuzzState(f *testing.F) {
	f.Add(uint8(0), []byte{8, 0, 0xFF})
	f.Add(uint8(1), []byte{0x28, 0x08, 0x10, 0x2A, 0x08, 0x55})
	f.Fuzz(func(t *testing.T, variant uint8, damage []byte) {
		rom := romFile(4, assemble(t, loopSample+"LDA #$1E; STA $2001; STA $E001; STA $400F; STA $4003"+halt))
		c := boot(t, rom, emu.Config{Machine: emu.Machine{Region: emu.Region(variant % 4), Controllers: emu.Controllers{Port2: emu.Devices(emu.NES, 1)[variant>>2&1]}}})
		c.Step(emu.Input{}, emu.Hidden)
		snapshot := c.State().Save(nil)
		// Memories are all alike, so damage goes to fields, not to bytes at large.
		fields := c.State().Layout().Fields
		for ; len(damage) >= 3; damage = damage[3:] {
			field := fields[int(damage[0])%len(fields)]
			snapshot[(field.Offset+int(damage[1]%8))%len(snapshot)] = damage[2]
		}
		if c.State().Load(snapshot) == nil {
			exercise(t, c)
		}
	})
}

func BenchmarkFrame(b *testing.B) {
	const frames = 600
	script, err := emu.ParseScript(gamescript.Busy(4, frames, 1))
	if err != nil {
		b.Fatal(err)
	}
	for name, visibility := range map[string]emu.Visibility{"shown": emu.Shown, "hidden": emu.Hidden} {
		b.Run(name, func(b *testing.B) {
			c := boot(b, assets.NESGame(), emu.Config{Machine: emu.Machine{Players: 4}})
			powerOn := c.State().Save(nil)
			for frame := 0; b.Loop(); frame = (frame + 1) % frames {
				if frame == 0 {
					c.State().Restore(powerOn)
				}
				c.Step(script.At(frame), visibility)
			}
		})
	}
}
