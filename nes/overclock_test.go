package nes

import (
	"slices"
	"testing"

	"twoup/emu"
)

// laggingGame plays a tone and a looping sample, and needs about 41,000 cycles
// for each round of its logic. It counts rounds at $00 and frames at $01.
const laggingGame = loopSample + `LDA #$40; STA $4017; LDA #$1F; STA $4015; LDA #$BF; STA $4000; LDA #$80; STA $4002; STA $4003; STA $2000
	round: LDY #$20; work: DEX; BNE work; DEY; BNE work; INC $00
	LDA $01; wait: CMP $01; BEQ wait; JMP round
	irq: nmi: INC $01; RTI`

func TestOverclockEndsSlowdownAndLeavesTheSoundAlone(t *testing.T) {
	const frames = 60
	for _, region := range []emu.Region{emu.NTSC, emu.PAL, emu.Dendy} {
		play := func(overclock bool) (c *Console, sound []int16) {
			c = boot(t, romFile(0, assemble(t, laggingGame)), emu.Config{Machine: emu.Machine{Region: region, Overclock: overclock}})
			for range frames {
				c.Step(emu.Input{}, emu.Shown)
				sound = append(sound, c.Sound()...)
			}
			return c, sound
		}
		plain, want := play(false)
		fast, got := play(true)
		if plain.ram[0] > frames/2 || fast.ram[0] < frames-2 || fast.ram[1] != plain.ram[1] || fast.Info().FrameRate != plain.Info().FrameRate {
			t.Errorf("%s: %d rounds in %d frames, and %d in %d with the overclock", region, plain.ram[0], plain.ram[1], fast.ram[0], fast.ram[1])
		}
		// A frame may end a few cycles sooner or later.
		if common := min(len(got), len(want)); len(got)+len(want)-2*common > 4 || !slices.Equal(got[:common], want[:common]) || slices.Max(got) == 0 {
			t.Errorf("%s: the overclock changes the sound", region)
		}
	}
}

func TestOverclockLeavesABoardsCycleCounterOnItsLine(t *testing.T) {
	// The FME-7's counter runs freely, and each of its IRQs is counted at $00.
	rom := romFile(69, assemble(t, `LDA #$40; STA $4017; LDA #$0D; STA $8000; LDA #$81; STA $A000; CLI`+halt+`irq: nmi: STA $A000; INC $00; RTI`))
	var counts [2]uint8
	for i := range counts {
		c := boot(t, rom, emu.Config{Machine: emu.Machine{Overclock: i == 1}})
		for range 100 {
			c.Step(emu.Input{}, emu.Hidden)
		}
		counts[i] = c.ram[0]
	}
	if counts[0] != counts[1] || counts[0] < 45 {
		t.Errorf("%d IRQs, and %d with the overclock", counts[0], counts[1])
	}
}

func TestNoSpriteLimitChangesThePictureAndNoDigest(t *testing.T) {
	// Sixty-four sprites stand in one row, four pixels apart, and the status is summed.
	rom := romFile(0, assemble(t, `LDY #$20; LDA #$FF; STX $2006; STX $2006; tile: STA $2007; DEY; BNE tile
		LDA #$3F; STA $2006; LDA #$13; STA $2006; STA $2007
		sprite: LDA #$40; STA $2004; STY $2004; STY $2004; STX $2004; INX; INX; INX; INX; BNE sprite
		LDA #$1E; STA $2001; sum: LDA $2002; ADC $00; STA $00; JMP sum`))
	for _, port2 := range []emu.Device{0, emu.DeviceZapper} {
		config := emu.Config{Machine: emu.Machine{Controllers: emu.Controllers{Port2: port2}}}
		limited := boot(t, rom, config)
		config.NoSpriteLimit = true
		unlimited := boot(t, rom, config)
		for frame := range 4 {
			limited.Step(emu.Input{}, emu.Shown)
			if unlimited.Step(emu.Input{}, emu.Shown); limited.State().Digest() != unlimited.State().Digest() {
				t.Fatalf("the digests differ after frame %d", frame)
			}
		}
		if same := slices.Equal(limited.Picture().Pixels, unlimited.Picture().Pixels); same != (port2 == emu.DeviceZapper) {
			t.Errorf("with %v in port 2, equal pictures: %v", port2, same)
		}
	}
}
