package snes

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"twoup/assets"
	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/snes/snestest"
)

func TestStateIsFlatAndFramesAllocateNothing(t *testing.T) {
	emutest.CheckFlatState(t, boot(t, assets.SNESGame(), emu.Config{Machine: emu.Machine{Players: 4}}))
}

func TestFramesLastAsLongAsTheRegionSays(t *testing.T) {
	for region, wantHz := range map[emu.Region]float64{emu.NTSC: 60.0988, emu.PAL: 50.0070} {
		c, _ := run(t, "STP", emu.Config{Machine: emu.Machine{Region: region}}, emu.Input{})
		const frames = 100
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

func TestRefusalsNameTheirCause(t *testing.T) {
	for want, tc := range map[string]struct {
		board  snestest.Board
		region emu.Region
	}{
		"SPC7110": {board: snestest.Board{Chipset: 0xF9}},
		"ST010":   {board: snestest.Board{Chipset: 0xF6}},
		"dendy":   {region: emu.Dendy},
	} {
		if _, err := New(tc.board.ROM(t, "STP"), emu.Config{Machine: emu.Machine{Region: tc.region}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mention of %s", err, want)
		}
	}
}

func TestResetRestartsTheProgramAndKeepsMemory(t *testing.T) {
	// The first run leaves everything on, and stops the CPU inside a long DMA.
	c := boot(t, snestest.Board{Chipset: 2, RAMSize: 1}.ROM(t, `LDA $700000; INC; STA $700000; INC $00; CMP #$00; BNE again
		$420D=$01; $4200=$B1; $4370=$00; $420C=$80; $4300=$FF08; $420B=$01; STP
		again: LDA $4301; STA $01; loop: BRA loop; nmi: STZ $00; STP`), emu.Config{})
	for frame := range 3 {
		c.Step(emutest.ResetIf(frame == 1), emu.Hidden)
	}
	if want := []byte{workRAMFill + 2, 0xFF}; !bytes.HasPrefix(c.WorkRAM(), want) || c.CartridgeRAM()[0] != 1 {
		t.Errorf("work RAM % X, want % X; cartridge RAM $%02X, want $01", c.WorkRAM()[:2], want, c.CartridgeRAM()[0])
	}
	if c.bus.control.FastROM || c.timer.enabled() || c.dma.Horizontal != 0 {
		t.Errorf("registers survived: %+v %+v %+v", c.bus.control, c.timer, c.dma.dmaControl)
	}
}

func TestCheatsPatchROMAndPokeRAM(t *testing.T) {
	rom := snestest.Board{}.ROM(t, "LDA $9000; STA $00; LDA $9001; STA $01; LDA $7F0000; STA $02; STZ $03; STP")
	original := slices.Clone(rom)
	c := boot(t, rom, emu.Config{Machine: emu.Machine{Cheats: []emu.Cheat{
		{Address: 0x809000, Value: 0x11}, {Address: 0x009001, Value: 0x22, Compares: true, Compare: 0x99},
		{Address: 0x7F0000, Value: 0x33}, {Address: 0x7E0003, Value: 0x44}, {Address: 0x002100, Value: 0x55},
	}}})
	for range 2 {
		c.Step(emu.Input{}, emu.Hidden)
	}
	if want := []byte{0x11, 0x00, 0x33, 0x44}; !bytes.HasPrefix(c.ram[:], want) || !bytes.Equal(rom, original) {
		t.Errorf("got % X, want % X, with the file unchanged", c.ram[:4], want)
	}
}

// exercise runs some frames, which must end and leave a state that loads.
func exercise(t *testing.T, c *Console) {
	t.Helper()
	for frame := range 3 {
		c.Step(emutest.ResetIf(frame == 2), frame%2 == 0)
	}
	if err := c.State().Load(c.State().Save(nil)); err != nil {
		t.Error(err)
	}
}

// The code is repeated to fill the file, under a header with the given fields.
func FuzzROM(f *testing.F) {
	sweep := []byte{0x9D, 0x00, 0x21, 0x9D, 0x00, 0x42, 0x9D, 0x00, 0x43, 0x9D, 0x00, 0x22, 0x9D, 0x00, 0x30, 0x69, 0x3B, 0xE8}
	for _, chipset := range []byte{0x02, 0x05, 0x15, 0x35, 0x45, 0xF3} {
		f.Add(uint16(chipset)*211, []byte{0x20, chipset, 0x07, chipset % 10, chipset}, sweep)
	}
	f.Fuzz(func(t *testing.T, extra uint16, fields, code []byte) {
		size := 32<<10 + int(extra)
		rom := snestest.Board{Size: size}.ROM(t, "")
		body := slices.Repeat(code, size/max(len(code), 1))
		copy(rom[3:0x7FB0], body)
		copy(rom[0x8000:], body)
		copy(rom[0x7FD5:], fields)
		if c, err := New(rom, emu.Config{}); err == nil {
			exercise(t, c)
		}
	})
}

// The input is a field's number, an offset and a byte, repeated, which damage a
// real state.
func FuzzState(f *testing.F) {
	f.Add(uint64(1), []byte{0, 0, 0, 0x03})
	f.Add(uint64(2), []byte{0, 0, 6, 0x01, 25, 0, 6, 0x01})
	f.Fuzz(func(t *testing.T, seed uint64, damage []byte) {
		rom, config := randomGame(t, seed)
		c := boot(t, rom, config)
		c.Step(emu.Input{}, emu.Hidden)
		snapshot, fields := c.State().Save(nil), c.State().Layout().Fields
		for ; len(damage) >= 4; damage = damage[4:] {
			field := fields[(int(damage[1])<<8|int(damage[0]))%len(fields)]
			snapshot[(field.Offset+int(damage[2]%8))%len(snapshot)] = damage[3]
		}
		if c.State().Load(snapshot) == nil {
			exercise(t, c)
		}
	})
}
