package nes

import (
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

// documentedCycles is by opcode, with no page crossed and no branch taken; - jams.
var documentedCycles = strings.Join([]string{
	"76-8335532224466", "25-8446624274477", "66-8335542224466", "25-8446624274477",
	"66-8335532223466", "25-8446624274477", "66-8335542225466", "25-8446624274477",
	"2626333322224444", "26-6444425255555", "2626333322224444", "25-5444424244444",
	"2628335522224466", "25-8446624274477", "2628335522224466", "25-8446624274477",
}, "")

func TestEveryOpcodeTakesItsDocumentedCycles(t *testing.T) {
	for code, want := range documentedCycles {
		bank := assemble(t, "")
		bank[0] = byte(code)
		c := start(t, bank)
		if code&0x3F == 0x10 { // the branches on a clear flag
			c.P = flagN | flagV | flagC | flagZ
		}
		got := cyclesOf(c, 1)
		if c.Jammed != (want == '-') || !c.Jammed && got != int(want-'0') {
			t.Errorf("opcode $%02X: %d cycles, jammed %v, want %c", code, got, c.Jammed, want)
		}
	}
}

func TestAdditionAndSubtractionMatchArithmetic(t *testing.T) {
	for i := range 1 << 18 {
		a, value, carry, subtract := uint8(i), uint8(i>>8), i>>16&1, i>>17 != 0
		op, unsigned, signed := opADC, int(a)+int(value)+carry, int(int8(a))+int(int8(value))+carry
		wantCarry := unsigned > 0xFF
		if subtract {
			op, unsigned, signed = opSBC, int(a)-int(value)-(1-carry), int(int8(a))-int(int8(value))-(1-carry)
			wantCarry = unsigned >= 0
		}
		c := cpu{A: a, P: flagD | uint8(carry)}
		c.operate(op, value)
		if c.A != uint8(unsigned) || (c.P&flagC != 0) != wantCarry || (c.P&flagV != 0) != (signed != int(int8(signed))) ||
			(c.P&flagZ != 0) != (c.A == 0) || c.P&flagN != c.A&0x80 {
			t.Fatalf("$%02X %s $%02X with carry %d: A = $%02X, P = $%02X", a, mnemonics[op], value, carry, c.A, c.P)
		}
	}
}

func TestPrograms(t *testing.T) {
	const setV = "LDA #$20; STA $2006; LDA #$00; STA $2006\n"
	for _, tc := range []struct {
		name, source string
		want         []byte // from $0000
	}{
		{"RAM is mirrored", "LDA #$5A; STA $1800", []byte{0x5A}},
		{"zero page indexing wraps", "LDX #$02; LDA #$5A; STA $FF,X", []byte{0, 0x5A}},
		{"a pointer wraps in zero page", "LDA #$01; STA $FF; LDY #$01; LDA #$5A; STA ($FF),Y", []byte{0, 0, 0x5A}},
		{"open bus is the last byte fetched", "LDX #$10; LDA $50F8,X; STA $00", []byte{0x50}},
		{"$4015 leaves the data bus alone", "LDA #$01; STA $4015; STA $4003; LDX #$16; LDA $40FF,X; STA $00", []byte{0x40}},
		{"a carry costs a read of the page before",
			setV + "LDA #$11; STA $2007; LDA #$22; STA $2007\n" + setV + "LDX #$08; LDA $3FFF,X; LDA $2007; STA $00", []byte{0x11}},
		{"a modify writes twice", "LDA #$20; STA $2002; INC $2006; LDA #$5A; STA $2007\n" +
			"LDA #$20; STA $2006; LDA #$21; STA $2006; LDA $2007; LDA $2007; STA $00", []byte{0x5A}},
		{"PHP sets B", "PHP; PLA; STA $00", []byte{0x34}},
		{"BRK sets B and skips a byte", "BRK #$00; INC $01; JMP halt; irq: PLA; STA $00; PHA; RTI", []byte{0x34, 1}},
		{"combined opcodes", "LDA #$81; STA $00; LDA #$10; SLO $00; STA $01; LAX $00; DCP $00; STX $02; LDA #$03; SAX $03", []byte{1, 0x12, 2, 2}},
		{"SHY ANDs with the high byte plus one", "LDY #$FF; SHY $0800,X", []byte{0x09}},
		{"an IRQ waits one instruction after CLI",
			"wait: LDA $2002; BPL wait; again: LDA $2002; BPL again; CLI; INX; INX; irq: STX $00", []byte{1}},
		{"the NMI comes once a frame", "LDA #$80; STA $2000; JMP halt; nmi: INC $00; RTI", []byte{3}},
		{"enabling the NMI in vblank raises it",
			"LDA #$80; STA $2000; wait: JMP wait; nmi: INC $00; LDX $00; CPX #$09; BCS halt; STY $2000; STA $2000; JMP wait", []byte{11}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			for _, stepped := range []bool{false, true} {
				wantRAM(t, run(t, tc.source+halt, emu.Config{NoFastPaths: stepped}, emu.Input{}), tc.want...)
			}
		})
	}
}

func TestJumpIndirectStaysInPage(t *testing.T) {
	c := start(t, assemble(t, "JMI $02FF"))
	c.ram[0x2FF], c.ram[0x200], c.ram[0x300] = 0x33, 0x11, 0x44
	if c.runInstruction(); c.PC != 0x1133 {
		t.Errorf("JMP ($02FF): PC = $%04X, want $1133", c.PC)
	}
}

func TestNMITakesOverBRK(t *testing.T) {
	c := start(t, assemble(t, "BRK #$00; irq: NOP; nmi: NOP"))
	c.NMIPending = true
	c.runInstruction()
	if pushed := c.ram[stackPage+int(c.S)+1]; c.PC != codeStart+3 || pushed&flagB == 0 || c.NMIPending {
		t.Errorf("PC = $%04X with $%02X pushed, want the NMI's handler with B set", c.PC, pushed)
	}
}

func TestJammedCPUEndsFramesUntilReset(t *testing.T) {
	c := run(t, "INC $00; TSX; STX $01; LDA #$80; STA $2000; JAM; nmi: INC $02; RTI", emu.Config{}, emu.Input{})
	wantRAM(t, c, 1, 0xFD, 0)
	c.Step(emutest.ResetIf(true), emu.Shown)
	wantRAM(t, c, 2, 0xFA, 0)
}
