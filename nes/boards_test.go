package nes

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

// eachBoard calls test with a function that makes a ROM for each supported mapper.
func eachBoard(t *testing.T, test func(t *testing.T, random *rand.Rand, rom func(source string) []byte)) {
	t.Helper()
	for mapper := range 256 {
		if _, err := New(romFile(mapper, make([]byte, 0x2000)), emu.Config{}); err != nil {
			continue
		}
		t.Run(fmt.Sprint(mapper), func(t *testing.T) {
			random := rand.New(rand.NewPCG(emutest.Seeds(t, 10), uint64(mapper)))
			test(t, random, func(source string) []byte {
				rom := romFile(mapper, assemble(t, source))
				rom[5], rom[6] = 2, rom[6]|2 // CHR ROM and a battery
				return append(rom, randomBytes(random, 0x4000)...)
			})
		})
	}
}

// boardProgram keeps writing and reading addresses at which boards have their
// registers, while the PPU draws and interrupts are counted.
func boardProgram(random *rand.Rand) string {
	var source strings.Builder
	fmt.Fprintf(&source, "LDA #$40; STA $4017; LDA #$%02X; STA $2000; LDA #$1E; STA $2001\ntop: CLI\n", pick(random, 0x88, 0x90, 0xA0))
	for i := range 300 {
		high := random.IntN(16)<<11 | 0x8000 | pick(random, 0, 1, 2, 3, random.IntN(0x20), random.IntN(4)<<6)
		addr := pick(random, high, high, high, high, 0x5000+random.IntN(0x16), 0x5100+random.IntN(0x31), 0x5200+random.IntN(11),
			0x5C00+random.IntN(0x400), 0x4800+random.IntN(3)<<11, 0x6000+random.IntN(16), 0x7EF0+random.IntN(32))
		value := pick(random, random.IntN(256), random.IntN(16), 0xFF-random.IntN(16))
		wait := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(i)) + "wait"
		fmt.Fprintf(&source, "LDA $%04X; ADC $01; STA $01; LDA #$%02X; STA $%04[1]X; LDX #$%02[3]X; %[4]s: DEX; BPL %[4]s; CLI\n",
			addr, value, random.IntN(40), wait)
	}
	// The handler returns with interrupts masked, since it cannot acknowledge them.
	return source.String() + `JMP top
		irq: nmi: STA $05; STX $06; TXA; ADC $03; STA $03; PLA; ORA #$04; PHA; LDA $05; LDX $06; RTI`
}

func TestPathsAgreeOnEveryBoard(t *testing.T) {
	eachBoard(t, func(t *testing.T, random *rand.Rand, rom func(string) []byte) {
		t.Helper()
		config := emu.Config{Machine: emu.Machine{Region: pick(random, emu.NTSC, emu.NTSC, emu.PAL)}}
		config.Overclock = random.IntN(4) == 0
		checkPathsAgree(t, rom(boardProgram(random)), config, 4, func(frame int) emu.Input { return emutest.ResetIf(frame == 3) })
	})
}

func TestEveryBoardSurvivesAnyStateThatItAccepts(t *testing.T) {
	eachBoard(t, func(t *testing.T, random *rand.Rand, rom func(string) []byte) {
		t.Helper()
		c := boot(t, rom(boardProgram(random)), emu.Config{})
		c.Step(emu.Input{}, emu.Hidden)
		fields := c.State().Layout().Fields
		first := slices.IndexFunc(fields, func(f emu.Field) bool { return strings.HasPrefix(f.Path, "board.") })
		for range 4 {
			// Each field keeps the wildest value that Load lets through.
			for _, field := range fields[max(0, first-40):] {
				snapshot := c.State().Save(nil)
				copy(snapshot[field.Offset:], randomBytes(random, min(field.Count*pick(random, 1, 1, 2, 8), 64)))
				_ = c.State().Load(snapshot)
			}
			c.Step(emu.Input{}, emu.Shown)
			if err := c.State().Load(c.State().Save(nil)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// The MMC5 passes whole lines only where they are left alone, which the
// boards' random programs never do.
func TestPathsAgreeOnCalmMMC5Frames(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 5))
		var setup strings.Builder
		setup.WriteString("LDA #$02; STA $5104; fill: TXA; STA $5C00,X; STA $5E00,X; INX; BNE fill\n")
		for _, register := range [][2]int{
			{0x5104, int(seed % 3)}, {0x5101, 3}, {0x5105, random.IntN(256)}, {0x5106, 7},
			{0x5120, 3}, {0x5127, 9}, {0x5128, 5}, {0x512B, 12}, {0x5200, pick(random, 0, 0, 0x8A)}, {0x5201, 200},
			{0x5203, random.IntN(240)}, {0x5204, 0x80}, {0x4017, 0x40}, {0x4014, 0xE0},
			{0x2000, 0x80 | random.IntN(0x40)}, {0x2001, 0x1E},
		} {
			fmt.Fprintf(&setup, "LDA #$%02X; STA $%04X\n", register[1], register[0])
		}
		rom := romFile(5, assemble(t, setup.String()+`CLI; idle: INX; STX $5114; STX $5205; JMP idle
			irq: nmi: LDA $5204; STX $00; STX $2005; STA $5129; STX $5D80; RTI`))
		rom[5] = 2
		checkPathsAgree(t, append(rom, randomBytes(random, 0x4000)...), emu.Config{}, 4, func(int) emu.Input { return emu.Input{} })
	}
}

// The MMC2 and MMC4 pass the lines that have neither of their two tiles.
func TestPathsAgreeOnCalmMMC2Frames(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 6))
		var setup strings.Builder
		store := func(addr, value int) { fmt.Fprintf(&setup, "LDA #$%02X; STA $%04X\n", value, addr) }
		for i := range 8 {
			store(0x2006, 0x20+random.IntN(16))
			store(0x2006, random.IntN(256))
			store(0x2007, 0xFD+i%2)
			for _, value := range [...]int{random.IntN(240), 0xFD + i%2, random.IntN(256), random.IntN(256)} {
				store(0x2004, value)
			}
			store(0xB000+i%5<<12, i)
		}
		store(0x2000, 0x80|random.IntN(pick(random, 0x20, 0x20, 0x40)))
		store(0x2001, 0x1E)
		rom := romFile(9+int(seed%2), assemble(t, setup.String()+"idle: INX; STX $A000; JMP idle; irq: nmi: STX $2005; RTI"))
		rom[5] = 2
		checkPathsAgree(t, append(rom, randomBytes(random, 0x4000)...), emu.Config{}, 4, func(int) emu.Input { return emu.Input{} })
	}
}
