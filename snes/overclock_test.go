package snes

import (
	"testing"

	"twoup/emu"
	"twoup/snes/snestest"
)

func TestOverclockEndsSlowdownAndLeavesTheSoundChipAlone(t *testing.T) {
	// Each round of the game's logic takes a frame and a third. Rounds are counted
	// at $00 and frames at $01.
	rom := snestest.Board{}.ROM(t, `STZ $00; STZ $01; LDA #$80; STA $4200
		round: LDY #$32; work: DEX; BNE work; DEY; BNE work; INC $00
		LDA $01; wait: CMP $01; BEQ wait; JMP round
		irq: nmi: INC $01; RTI`)
	const frames = 60
	play := func(overclock bool) (c *Console, samples int) {
		c = boot(t, rom, emu.Config{Machine: emu.Machine{Overclock: overclock}})
		for range frames {
			c.Step(emu.Input{}, emu.Shown)
			samples += len(c.Sound())
		}
		return c, samples
	}
	plain, want := play(false)
	fast, got := play(true)
	if plain.ram[0] > frames/2 || fast.ram[0] < frames-2 || fast.ram[1] != plain.ram[1] {
		t.Errorf("%d rounds in %d frames, and %d in %d with the overclock", plain.ram[0], plain.ram[1], fast.ram[0], fast.ram[1])
	}
	if got < want-2 || got > want+2 || fast.Info().FrameRate != plain.Info().FrameRate {
		t.Errorf("%d samples with the overclock, and %d without", got, want)
	}
}
