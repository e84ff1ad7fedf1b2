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

// Peers and replays trust that one fingerprint is one behaviour, on every CPU.
func TestGoldenDigests(t *testing.T) {
	var golden emutest.Golden
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 4))
		rom := romFile(pick(random, 0, 1, 4), assemble(t, chaoticProgram(random)))
		golden.Play("console", boot(t, rom, emu.Config{Machine: emu.Machine{Region: emu.Region(seed % 4)}}), 20)
	}

	for _, port1 := range emu.Devices(emu.NES, 0) {
		for _, port2 := range emu.Devices(emu.NES, 1) {
			for variant := range 3 { // two pads, the Four Score, and the Famicom's four
				machine := emu.Machine{Players: min(2+variant, 3), Controllers: emu.Controllers{Port1: port1, Port2: port2, FamicomPads: variant == 2}}
				golden.Play(fmt.Sprint(port1, " and ", port2), bootControllerTest(t, emu.Config{Machine: machine}), 12)
			}
		}
	}

	const mappers, submappers = 1024, 8
	contents := markedBanks(assemble(t, bankingProgram()))
	for mapper := range mappers {
		ines := romFile(mapper, nil)
		ines[4], ines[5], ines[6] = goldenPRGSize>>14, goldenCHRSize>>13, ines[6]|2
		nes2 := slices.Clone(ines)
		nes2[7], nes2[8], nes2[10] = nes2[7]|0x08, byte(mapper>>8), 0x70
		if _, err := New(slices.Concat(nes2, contents), emu.Config{}); err != nil {
			continue
		}
		headers := [][]byte{}
		if mapper < 256 {
			withCHRRAM := slices.Clone(ines)
			withCHRRAM[5] = 0
			headers = append(headers, ines, withCHRRAM)
		}
		for range submappers {
			headers = append(headers, slices.Clone(nes2))
			nes2[8] += 0x10
		}
		for _, header := range headers {
			size := int(header[4])<<14 + int(header[5])<<13
			if c, err := New(slices.Concat(header, contents[:size]), emu.Config{}); err == nil {
				golden.Play(fmt.Sprint("mapper ", mapper), c, 3)
			}
		}
		for _, source := range sequencePrograms(mapper) {
			rom := slices.Concat(ines, markedBanks(assemble(t, source+halt+"irq: nmi: RTI")))
			golden.Play(fmt.Sprint("mapper ", mapper), boot(t, rom, emu.Config{}), 6)
		}
	}
	image, config := diskGame(t)
	golden.Play("disk system", boot(t, image, config), diskBootFrames)
	overclocked := romFile(4, assemble(t, chaoticProgram(rand.New(rand.NewPCG(0, 4)))))
	golden.Play("overclock", boot(t, overclocked, emu.Config{Machine: emu.Machine{Overclock: true}}), 20)
	golden.Check(t)
}

const (
	goldenPRGSize, goldenCHRSize = 256 << 10, 128 << 10
	// bankMark is where each 8 KiB of PRG holds its own number.
	bankMark = 0x1FF0
)

// markedBanks is PRG ROM with the code in every bank, and then random CHR ROM.
func markedBanks(code []byte) []byte {
	prg := slices.Repeat(code, goldenPRGSize/len(code))
	for bank := range goldenPRGSize / len(code) {
		prg[bank*len(code)+bankMark] = byte(bank)
	}
	return append(prg, randomBytes(rand.New(rand.NewPCG(1, 7)), goldenCHRSize)...)
}

// bankingProgram writes where boards have their registers. After each write it
// sums into RAM what the CPU then sees in each window, and now and then what the
// PPU sees, so that the banks count as well as the registers.
func bankingProgram() string {
	random := rand.New(rand.NewPCG(1, 8))
	var source strings.Builder
	source.WriteString("LDA #$40; STA $4017; LDA #$88; STA $2000\ntop:\n")
	for i := range 480 {
		high := 0x8000 | random.IntN(16)<<11 | pick(random, 0, 1, 2, 3, random.IntN(0x20), random.IntN(4)<<6)
		addr := pick(random, high, high, high, high, high, 0x5000+random.IntN(0x16), 0x5100+random.IntN(0x31), 0x5200+random.IntN(11),
			0x4100+random.IntN(4), 0x4800+random.IntN(3)<<11, 0x6000+random.IntN(16), 0x7EF0+random.IntN(32))
		value := pick(random, random.IntN(256), random.IntN(16), 0xFF-random.IntN(16))
		fmt.Fprintf(&source, "LDX $%04X; LDA #$%02X; STA $%04[1]X; JSR program\n", addr, value)
		if i%24 == 23 {
			source.WriteString("JSR video\n")
		}
	}
	source.WriteString("JMP top\nprogram: CLI; TXA")
	for window := 0x6000; window < 0x10000; window += 0x2000 {
		fmt.Fprintf(&source, "; ADC $%04X; ROL", window+bankMark)
	}
	// The handler returns with interrupts masked, since it cannot acknowledge them.
	return source.String() + `; ADC $01; STA $01; STA $7FF0; RTS
		video: LDX #$00; STX $2001
		page: STX $2006; STX $2006; LDA $2007; LDA $2007; ADC $02; ROL; STA $02; STA $2007
		INX; INX; INX; INX; CPX #$30; BNE page; LDA #$1E; STA $2001; RTS
		irq: nmi: STA $05; LDA $01; ADC $03; STA $03; PLA; ORA #$04; PHA; LDA $05; RTI`
}

// sequencePrograms reach what random writes never do on some boards: flash
// commands, an EEPROM's serial bus, and features that wait for certain tiles.
func sequencePrograms(mapper int) []string {
	// store writes pairs of an address and a value, and sums what then reads back.
	store := func(pairs ...int) (source string) {
		for pair := range slices.Chunk(pairs, 2) {
			source += fmt.Sprintf("LDA #$%02X; STA $%04X; LDA $6000; ADC $8001; ADC $01; ROL; STA $01\n", pair[1], pair[0])
		}
		return source
	}
	const fillScreen = "LDA #$20; STA $2006; STX $2006; fill: TXA; STA $2007; STA $2004; STA $5C00,X; INX; BNE fill; STX $2006; STX $2006\n"
	switch mapper {
	case 5:
		return []string{
			store(0x5104, 2) + fillScreen + store(0x5104, 1, 0x2001, 0x1E),
			store(0x5104, 2) + fillScreen + store(0x5104, 0, 0x5200, 0x8A, 0x5201, 9, 0x5202, 3, 0x2001, 0x1E),
		}
	case 9, 10:
		return []string{fillScreen + store(0xB000, 1, 0xC000, 2, 0xD000, 3, 0xE000, 4, 0x2000, 0x10, 0x2001, 0x1E)}
	case 16, 159:
		const port, clock, data = 0x800D, 0x20, 0x40
		transfer := func(bytes ...int) string {
			source := store(port, clock|data, port, clock)
			for _, value := range bytes {
				for bit := 8; bit >= 0; bit-- { // the last bit is left high for the acknowledgement
					level := (value<<1 | 1) >> bit & 1 * data
					source += store(port, level, port, level|clock)
				}
			}
			return source + store(port, 0, port, clock, port, clock|data)
		}
		return []string{transfer(0xA0, 0x12, 0x5A, 0xC3) + transfer(0xA0, 0x12) + transfer(0xA1, 0xFF)}
	case 30, 111:
		unlock, command := store(0xC000, 1, 0x9555, 0xAA, 0xC000, 0, 0xAAAA, 0x55, 0xC000, 1), 0x9555
		if mapper == 111 {
			unlock, command = store(0xD555, 0xAA, 0xAAAA, 0x55), 0xD555
		}
		return []string{unlock + store(command, 0xA0, 0x8001, 0x21) + unlock + store(command, 0x80) + unlock + store(0x9000, 0x30) + unlock + store(command, 0x90)}
	}
	return nil
}
