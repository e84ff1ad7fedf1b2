package snes

import (
	"math/rand/v2"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/snes/snestest"
)

// The SA-1 works in all its memories, and now and then signals to the console.
var sa1Fragments = []string{
	"LDX #$??; @: ADC $30; STA $00,X; DEX; BNE ~", "LDX #$??; @: ADC $40?000,X; STA $40??00,X; DEX; BNE ~",
	"LDX #$??; @: INC $6?00,X; DEX; BNE ~", "$2225=$??", "$2227=$?0", "$600???=$??", "$2251=$????; $2253=$????; LDA $2306; STA $31",
	"$2209=$8?", "$2209=$8?", "$2209=$0?", "$2209=$0?; $2209=$00", "$220E=irq; $2209=$C0; $2209=$00",
	"$2230=$84; $2232=$00????; $2238=$0???; $2235=$40????", "$2212=$00??; $2210=$01; $220B=$40; $220A=$40; WAI",
	"LDA $2302; STA $32", "LDA $2301; STA $33", "$220C=$????; $2209=$1?", "STZ $2210; $2209=$80; LDA $0730; @: CMP $0730; BEQ ~",
}

// The console mostly leaves it alone, and now and then touches what they share.
var sa1ConsoleFragments = []string{
	"LDX #$??; @: INC $20; DEX; BNE ~", "LDY #$0?; INY; @: DEX; BNE ~; DEY; BNE ~", "LDY #$0?; INY; @: DEX; BNE ~; DEY; BNE ~",
	"LDX #$??; @: LDA $2300; ADC $21; STA $21; DEX; BNE ~", "LDA $30??; STA $22", "LDA $40??00; STA $23", "INC $3730", "$40??00=$??",
	"$2200=$0?", "$2200=$40; $2200=$00", "SEI", "CLI", "CLI", "$2201=$00; $2201=$80",
	"@: LDA $FFEA; ADC $24; STA $24; DEX; BNE ~", "$3030=$??",
	"$4300=$1808; $4302=$7E0000; $4305=$0???; $420B=$01", "$4300=$8000; $4302=$40??00; $4305=$00??; $2181=$010000; $420B=$01",
}

func TestTheSA1RunsAheadToNoEffect(t *testing.T) {
	for seed := range emutest.Seeds(t, 10) {
		random := rand.New(rand.NewPCG(seed, 2))
		own := strings.ReplaceAll(randomCode(random, sa1Fragments), "label", "own")
		rom := snestest.Board{MapMode: 3, Chipset: 0x35, RAMSize: 5}.ROM(t, `
			$2229=$FF; $2228=$02; $2203=begin; $2201=$80; STZ $2200; CLI
			top:`+randomCode(random, sa1ConsoleFragments)+`INC $3730; JMP top
			irq: PHA; LDA $2137; LDA $213F; LDA $213C; ADC $10; STA $10; $2202=$80; PLA; RTI
			begin: CLC; XCE; $222A=$FF; again:`+own+"JMP again")
		fast, stepped := boot(t, rom, emu.Config{}), boot(t, rom, emu.Config{NoFastPaths: true})
		for frame := range 4 {
			fast.Step(emu.Input{}, emu.Hidden)
			stepped.Step(emu.Input{}, emu.Hidden)
			if got, want := fast.State(), stepped.State(); got.Digest() != want.Digest() {
				t.Fatalf("seed %d, frame %d: %v", seed, frame, got.Layout().Diff(got.Save(nil), want.Save(nil)))
			}
		}
	}
}
