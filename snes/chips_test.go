package snes_test

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/snes"
)

const cartridgeFolder = "../testdata/cartridges"

// Where kit.inc keeps things in work RAM.
const kitFinished, kitResultCount, kitRounds, kitResults = 0x0000, 0x0002, 0x0004, 0x1000

// chipCartridges gives what each of our cartridges must record, in hex, with
// words low byte first and comments after semicolons.
var chipCartridges = map[string]string{
	// From the documents. bsnes gives the same, as does Snes9x but for the vector.
	"superfx": `
		3712 fe7f      ; ADD, ADC with its carry; SUB, SBC with its borrow
		8001           ; XOR, BIC, SWAP
		0000 00e0      ; DIV2 of -1; ASR, ROR
		64ff 6433      ; MULT, UMULT
		e6f6 3412 8012 ; LMULT's two words; MERGE
		1234 1300      ; a word stored at an odd address; SBK, LDB
		85ff 857e      ; GETBS, GETBH
		1400 2800 d7ff ; LOOP; LINK and a call; a prefix across a branch
		0600 a0a00008  ; RPIX; two planes of a dithered row and of the next
		08 01          ; the NMI vector while the ROM is held; one IRQ`,
	// From the documents, in three bytes each. No peer at hand runs a Cx4 program.
	"cx4": `
		563492 029db6 039c49 ; constants shifted in; ADD; SUB, XOR
		036ee0 020521        ; a signed product's two words
		23f945 80ffff        ; SAR, ROR; a sign extension and a skip
		f304b5 9ea016        ; a sine and a root from the table
		112233 220000        ; bytes by DMA and RAM; a byte of ROM
		770000 220000 33     ; a far call that exchanges; a byte written to RAM`,
	// From the documents. bsnes-mercury gives the same, but for a negative
	// remainder, the line that the timer latches, and the protected write.
	"sa1": `
		0888 6ecc           ; the first and last rows of a tile converted from a bitmap
		01                  ; one IRQ, through the replaced vector
		a015ffff            ; -300 * 200
		8e00 0600 71ff 0100 ; 1000 / 7 and -1000 / 7
		0500fb3f01          ; a sum of five products
		2143 3254 7698      ; a stream read at bits 0, 4 and 20
		21 02 e1 5a         ; 4-bit and 2-bit pixels; pixels and bytes at $6000
		4365                ; DMA from ROM to I-RAM to BW-RAM
		55335533 0f000fff   ; two rows of pixels converted
		03                  ; the timer's line
		85 16               ; an IRQ and an NMI, with their messages
		5a 55               ; the console's block of BW-RAM; a write to protected I-RAM`,
	// As Snes9x gives them. The tests of package dsp1 compare with true geometry.
	"dsp1": `
		0cfe 1500 0dfe 1600                     ; Multiply and Range; their second forms
		5655 feff f301 6203                     ; Inverse; Triangle
		2093 3300 1305                          ; Radius; Distance
		c302 3dfd 06fd a402 2503                ; Rotate; Polar
		ac12 7b20 ae35                          ; Gyrate
		4701 5a00 2802 92ff 6bfe f001 4701      ; Objective, Subjective and Scalar, by A
		1502 6601 5000 defd b0fe 7700 1602      ; by B
		3e02 62ff fdfe 96fd 30ff 1700 4002      ; by C
		0000 97ff dd07 c603                     ; Parameter
		bc00 33ff 4e00 ee01 b800 37ff 4c00 e401 ; two lines of Raster
		0e00 bfff ed00 b507 e403                ; Project; Target
		2e00 d2ff d907 d103                     ; the same with a level gaze
		0afd e206 c6fe 60ef 4dfc 9b08 78fe 38eb
		0e00 0e00 e400 b607 f403
		0000 80 0708                            ; the memory test; DR at rest; a checksum of 128 random rounds`,
	// Checksums of sixteen streams, the same on bsnes and Snes9x; then $4801.
	"sdd1": `29d2 4d94 fb4c 7daf a9d9 afe4 77c8 473f 6aa8 9bbe 09a2 bd99 b377 27be f3a6 f808 00`,
}

func TestCartridgesAreBuiltFromTheirSource(t *testing.T) {
	emutest.CheckBuiltFromSource(t, cartridgeFolder)
}

func bootCartridge(tb testing.TB, name string, config emu.Config) emu.Console {
	tb.Helper()
	rom, err := os.ReadFile(filepath.Join(cartridgeFolder, name+".sfc"))
	if err != nil {
		tb.Fatal(err)
	}
	console, err := snes.New(rom, config)
	if err != nil {
		tb.Fatal(err)
	}
	return console
}

// finishTest runs a cartridge until it has printed its results, and gives them
// with the number of frames that took.
func finishTest(tb testing.TB, console emu.Console) (results []byte, frames int) {
	tb.Helper()
	ram := console.WorkRAM()
	for ; frames < 3 || ram[kitFinished] != 1; frames++ {
		if frames == 600 {
			tb.Fatal("the cartridge never finished")
		}
		console.Step(emu.Input{}, emu.Hidden)
	}
	return ram[kitResults:][:binary.LittleEndian.Uint16(ram[kitResultCount:])], frames
}

func TestChipsGiveTheirKnownResults(t *testing.T) {
	for name, commented := range chipCartridges {
		t.Run(name, func(t *testing.T) {
			var want strings.Builder
			for line := range strings.Lines(commented) {
				digits, _, _ := strings.Cut(line, ";")
				want.WriteString(strings.Join(strings.Fields(digits), ""))
			}
			console := bootCartridge(t, name, emu.Config{})
			if results, _ := finishTest(t, console); hex.EncodeToString(results) != want.String() {
				t.Errorf("results\n got %x\nwant %s", results, &want)
			}
			if emutest.CheckFlatState(t, console); binary.LittleEndian.Uint16(console.WorkRAM()[kitRounds:]) == 0 {
				t.Error("the cartridge does not play on")
			}
		})
	}
}

func TestChipsRollBack(t *testing.T) {
	for name := range chipCartridges {
		t.Run(name, func(t *testing.T) {
			_, frames := finishTest(t, bootCartridge(t, name, emu.Config{}))
			_, err := emu.Probe(emu.ProbeOptions{
				Boot:        func() (emu.Console, error) { return bootCartridge(t, name, emu.Config{}), nil },
				BootStepped: func() (emu.Console, error) { return bootCartridge(t, name, emu.Config{NoFastPaths: true}), nil },
				Frames:      frames + 45,
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestChipsSurviveAnyStateThatTheyAccept(t *testing.T) {
	for name := range chipCartridges {
		t.Run(name, func(t *testing.T) {
			console, random := bootCartridge(t, name, emu.Config{}), rand.NewChaCha8([32]byte{})
			finishTest(t, console)
			state := console.State()
			good := state.Save(nil)
			for range 20 {
				state.Restore(good)
				// The chips' fields follow the cartridge's RAM.
				inChip := false
				for _, field := range state.Layout().Fields {
					if inChip = inChip || field.Path == "cart.ram"; inChip && random.Uint64()%4 == 0 {
						snapshot := state.Save(nil)
						_, _ = random.Read(snapshot[field.Offset:][:field.Count])
						_ = state.Load(snapshot)
					}
				}
				console.Step(emu.Input{}, emu.Hidden)
			}
			if err := state.Load(state.Save(nil)); err != nil {
				t.Error(err)
			}
		})
	}
}

// One operation is a rollback of eight frames.
func BenchmarkChipRollback(b *testing.B) {
	for _, name := range []string{"cx4", "superfx", "sa1"} {
		b.Run(name, func(b *testing.B) {
			console := bootCartridge(b, name, emu.Config{})
			finishTest(b, console)
			state := console.State()
			start, scratch := state.Save(nil), state.Save(nil)
			for b.Loop() {
				state.Restore(start)
				for range 8 {
					scratch = state.Save(scratch[:0])
					console.Step(emu.Input{}, emu.Hidden)
				}
				scratch = state.Save(scratch[:0])
				console.Step(emu.Input{}, emu.Shown)
			}
		})
	}
}
