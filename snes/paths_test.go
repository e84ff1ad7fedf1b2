package snes

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/snes/snestest"
)

// fragments are what random programs are made of. In them @ is a new label, ~
// the same again, and each ? a random hex digit.
var fragments = []string{
	"$4200=$?1", "$4200=$B0", "$4200=$80", "$4207=$00??", "$4207=$015?", "$4209=$00??", "$4209=$010?", "CLI", "SEI",
	"$4200=$A0; WAI", "$4200=$80; LDA $10; @: CMP $10; BEQ ~",
	"@: LDA $4212; BPL ~", "@: LDA $4212; BMI ~", "@: BIT $4212; BVC ~", "@: LDA $4212; LSR; BCS ~",
	"STZ $4200; @: BIT $4210; BPL ~", "SEI; $4207=$00??; $4200=$10; @: LDA $4211; BPL ~",
	"$4202=$????; LDA $4216; STA $20", "$4204=$??????; NOP; LDA $4214; STA $21", "LDA $2137; LDA $213C; STA $22",
	"$4300=$1801; $4302=$00????; $4305=$0???; $420B=$01", "$4310=$3?8?; $4312=$7F????; $4315=$00??; $420B=$02",
	"$4320=$800?; $4322=$00????; $4325=$00??; $2181=$01??00; $420B=$04", "$4300=$1801; $4302=$7F0000; $420B=$01",
	"$4340=$0D4?; $4342=$009???; $4347=$00; $4350=$4?0?; $4352=$00A???; $420C=$30", "$420C=$00",
	"$4360=$8000; $4362=$009???; $2181=$010000; $420C=$40; $4200=$80; LDA $10; @: LDY $10; CMP $10; BEQ ~",
	"$2100=$?F", "$2115=$8?", "$2133=$0?", "$420D=$0?", "$4016=$0?; LDA $4017; LDA $4218; STA $23", "$4201=$??",
	"REP #$30; LDX #$07F?; LDY #$0FF?; LDA #$00??; MVN $0000; INC $07FF; SEP #$30", "LDX #$??; @: DEX; BNE ~",
	"$2102=$0???; $4300=$040?; $4302=$009???; $4305=$0???; $420B=$01", "$2100=$80; $2102=$0000; $4300=$0400; $4302=$009???; $4305=$0220; $420B=$01",
	"$214?=$??; LDA $2140; STA $24",
}

// randomGame loops over some fragments, or now and then runs off into noise.
func randomGame(tb testing.TB, seed uint64) ([]byte, emu.Config) {
	tb.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	body := randomCode(random, fragments)
	ending := "JMP top"
	if seed%4 == 0 {
		ending = "JMP $9000"
	}
	rom := romWithNoise(tb, random, "top:"+body+ending)
	return rom, emu.Config{Machine: emu.Machine{Region: emu.Region(1 + seed%2), Players: int(seed % 5)}}
}

func randomCode(random *rand.Rand, fragments []string) string {
	var source strings.Builder
	for i := range 12 {
		label := fmt.Sprint("label", i)
		source.WriteString(strings.NewReplacer("@", label, "~", label).Replace(fragments[random.IntN(len(fragments))]) + ";")
	}
	return withRandomDigits(random, source.String())
}

func withRandomDigits(random *rand.Rand, source string) string {
	return strings.Map(func(r rune) rune {
		if r == '?' {
			return rune("0123456789ABCDEF"[random.IntN(16)])
		}
		return r
	}, source)
}

// romWithNoise adds interrupt handlers to a program, and noise from $9000 on.
func romWithNoise(tb testing.TB, random *rand.Rand, source string) []byte {
	tb.Helper()
	rom := snestest.Board{}.ROM(tb, source+"; nmi: INC $10; RTI; irq: INC $11; BIT $4211; STZ $4200; INC $10; RTI")
	for i := 0x1000; i < 0x7F00; i++ {
		rom[i] = byte(random.Uint32())
	}
	return rom
}

func TestFastPathsChangeNothing(t *testing.T) {
	for seed := range emutest.Seeds(t, 10) {
		rom, config := randomGame(t, seed)
		config.Overclock, config.NoSpriteLimit = seed%3 == 0, seed%7 == 0
		stepped := config
		stepped.NoFastPaths = true
		_, err := emu.Probe(emu.ProbeOptions{
			Boot:        func() (emu.Console, error) { return New(rom, config) },
			BootStepped: func() (emu.Console, error) { return New(rom, stepped) },
			Frames:      8,
		})
		if err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

// waitsAndTransfers are fragments for native mode that end by themselves, and
// note what they saw.
var waitsAndTransfers = []string{
	"$4200=$80; WAI", "$4209=$00??; $4200=$A0; CLI; WAI", "$4200=$80; LDA $10; @: CMP $10; BEQ ~",
	"$4207=$00??; $4209=$00??; $4200=$B0; CLI; LDA $10; @: LDY $10; CMP $000010; BEQ ~",
	"$4200=$80; LDA $10; @: NOP; NOP; NOP; NOP; NOP; NOP; NOP; CMP $10; BEQ ~",
	"@: BIT $4212; BPL ~; PHP; PLX; STX $20", "@: LDA $4212; BMI ~; STA $21", "@: LDA $004212; AND #$80; BEQ ~",
	"@: LDA $4212; AND #$80; BNE ~", "@: LDA $4212; AND #$40; BEQ ~", "@: BIT $4212; BVS ~; BPL ~",
	"STZ $4200; @: LDA $4210; BPL ~; STA $22", "SEI; $4209=$00??; $4200=$20; @: BIT $4211; BPL ~",
	"$420C=$?0", "$420C=$F0", "$420D=$0?", "$2100=$?F", "$2133=$0?", "$4202=$????; LDA $4216; STA $23",
	"$4370=$??8?", "$4374=$00; $4373=$1F", "$4357=$00",
	"$4300=$8008; $4302=$009???; $4305=$0???; $2181=$01F???; $420B=$01",
	"$4300=$8002; $4302=$00A???; $4305=$0???; $2181=$01F???; $420B=$01",
	"$2115=$80; $4300=$18?9; $4302=$00B???; $4305=$0???; $420B=$01",
	"REP #$30; LDX #$9???; LDY #$1???; LDA #$00??; MVN $007F; PHK; PLB; SEP #$30",
	"REP #$30; LDX #$1???; TXY; INY; LDA #$0???; MVN $7F7F; LDA #$00??; MVP $7F7F; PHK; PLB; SEP #$30",
}

func TestWaitingThroughHDMAMatchesStepping(t *testing.T) {
	const tables = "CLC; XCE; $4340=$0D0?; $4342=$009???; $4350=$1?4?; $4352=$00A???; $4357=$7E; " +
		"$4360=$2?0?; $4362=$7E????; $4370=$3?0?; $4372=$00B???; $420C=$?0; top:"
	for seed := range emutest.Seeds(t, 10) {
		random := rand.New(rand.NewPCG(seed, 1))
		rom := romWithNoise(t, random, withRandomDigits(random, tables)+randomCode(random, waitsAndTransfers)+"JMP top")
		config := emu.Config{Machine: emu.Machine{Region: emu.Region(1 + seed%2), Overclock: seed%5 == 0}}
		fast := boot(t, rom, config)
		config.NoFastPaths = true
		stepped := boot(t, rom, config)
		for frame := range 8 {
			fast.Step(emu.Input{}, emu.Hidden)
			stepped.Step(emu.Input{}, emu.Hidden)
			if fast.State().Digest() != stepped.State().Digest() {
				t.Fatalf("seed %d, frame %d: the CPU is at\n%+v, not\n%+v", seed, frame, fast.cpu.State, stepped.cpu.State)
			}
		}
	}
}
