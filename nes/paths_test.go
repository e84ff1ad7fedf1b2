package nes

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"twoup/assets"
	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/emu/emutest"
)

// checkPathsAgree runs a ROM stepped, fast, hidden, and in a fresh console
// loaded from each frame's state, and compares all four after every frame.
func checkPathsAgree(t *testing.T, rom []byte, config emu.Config, frames int, input func(frame int) emu.Input) {
	t.Helper()
	steppedConfig := config
	steppedConfig.NoFastPaths = true
	stepped, fast, hidden := boot(t, rom, steppedConfig), boot(t, rom, config), boot(t, rom, config)
	var want, got []byte
	for frame := range frames {
		restored := boot(t, rom, config)
		if err := restored.State().Load(stepped.State().Save(want)); err != nil {
			t.Fatalf("frame %d: %v", frame, err)
		}
		in := input(frame)
		stepped.Step(in, emu.Shown)
		fast.Step(in, emu.Shown)
		hidden.Step(in, emu.Hidden)
		restored.Step(in, emu.Shown)

		want = stepped.State().Save(want)
		for name, c := range map[string]*Console{"fast": fast, "hidden": hidden, "restored": restored} {
			got = c.State().Save(got)
			if differences := c.State().Layout().Diff(want, got); len(differences) > 0 {
				t.Fatalf("frame %d, stepped against %s: %v", frame, name, differences)
			}
			if c != hidden && !slices.Equal(c.Picture().Pixels, stepped.Picture().Pixels) {
				t.Fatalf("frame %d: the %s picture differs", frame, name)
			}
		}
		if !slices.Equal(fast.Sound(), stepped.Sound()) || len(hidden.Sound()) != 0 {
			t.Fatalf("frame %d: the sound differs", frame)
		}
	}
}

func TestPathsAgreeOnTheBuiltInGame(t *testing.T) {
	const frames = gamescript.RaceFrame + 60
	script, err := emu.ParseScript(gamescript.Busy(4, frames, 1))
	if err != nil {
		t.Fatal(err)
	}
	checkPathsAgree(t, assets.NESGame(), emu.Config{Machine: emu.Machine{Players: 4}}, frames, script.At)
}

func TestFirstFrameLooksTheSameAfterARollback(t *testing.T) {
	boot := func() (emu.Console, error) { return New(assets.NESGame(), emu.Config{}) }
	if _, err := emu.Probe(emu.ProbeOptions{Boot: boot, Frames: 20}); err != nil {
		t.Error(err)
	}
}

// Random bytes are every opcode, run from everywhere, on every register.
func TestPathsAgreeOnRandomCode(t *testing.T) {
	for seed := range emutest.Seeds(t, 10) {
		random := rand.New(rand.NewPCG(seed, 1))
		bank := assemble(t, "nmi: irq: NOP")
		for i := range bank[:vectorNMI-codeStart] {
			for bank[i] = byte(random.Uint32()); opcodes[bank[i]].operation == opJAM; {
				bank[i] = byte(random.Uint32())
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			checkPathsAgree(t, romFile(0, bank), emu.Config{}, 3, func(int) emu.Input { return emutest.ResetIf(true) })
		})
	}
}

// A chaotic program uses the chips as no game would, at every moment of a frame.
func TestPathsAgreeOnChaoticPrograms(t *testing.T) {
	for seed := range emutest.Seeds(t, 10) {
		random := rand.New(rand.NewPCG(seed, 2))
		mapper := pick(random, 0, 1, 3, 4, 4, 4, 4)
		rom := romFile(mapper, assemble(t, chaoticProgram(random)))
		if random.IntN(4) > 0 {
			rom[5] = 2
			rom = append(rom, randomBytes(random, 0x4000)...)
		}
		config := emu.Config{Machine: emu.Machine{Region: pick(random, emu.NTSC, emu.NTSC, emu.PAL, emu.Dendy)}}
		config.Overclock, config.NoSpriteLimit = seed%5 == 0, seed%3 == 0
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			checkPathsAgree(t, rom, config, 10, func(frame int) emu.Input {
				return emu.Input{Ports: emu.Pads(emu.Buttons(frame * 37)).Ports, Events: emutest.ResetIf(frame == 8 && seed%2 == 0).Events}
			})
		})
	}
}

// Sample fetches fall on every cycle of instructions that read, write once and write twice.
func TestPathsAgreeWhileSamplesPlay(t *testing.T) {
	for seed := range emutest.Seeds(t, 3) {
		random := rand.New(rand.NewPCG(seed, 5))
		source := fmt.Sprintf("LDA #$%02X; STA $4010; LDA #$80; STA $4012; LDA #$%02X; STA $4013; LDA #$10; STA $4015; top:",
			pick(random, 0x4F, 0x4E, 0x0F), pick(random, 1, 3, 0xFF))
		for range 30 {
			source += pick(random, "INX", "ADC $00", "STA $00", "STA $0300,X", "INC $01", "ROL $0300,X", "PHA; PLA", "PHP; PLP",
				"JSR leaf", "ADC $E0F0,X", "BIT $2002", "ADC $4016") + ";"
		}
		rom := romFile(0, assemble(t, source+"JMP top; leaf: RTS"))
		config := emu.Config{Machine: emu.Machine{Region: pick(random, emu.NTSC, emu.PAL), Overclock: seed%3 == 2}}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			checkPathsAgree(t, rom, config, 3, func(int) emu.Input { return emu.Input{} })
		})
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomBytes(random *rand.Rand, count int) []byte {
	data := make([]byte, count)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	return data
}

// chaoticProgram fills video memory and OAM, then loops over random accesses
// and waits. All that it reads is summed into RAM, as is the moment of every
// interrupt, so that a difference cannot heal.
func chaoticProgram(random *rand.Rand) string {
	var source strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&source, format+"\n", args...) }
	store := func(addr, value int) { line("LDA #$%02X; STA $%04X", value&0xFF, addr) }
	anything := func() int { return random.IntN(256) }

	line(`LDA #$3C; STA $2006; STX $2006; LDY #$04
		fill: LDA $E000,X; EOR $00; ROL; STA $00; STA $2007; AND #$%02X; ORA #$%02X; STA $0200,X; INX; BNE fill; DEY; BNE fill`,
		pick(random, 0xFF, 0x7F, 0x3F), pick(random, 0, 1, 0x41))
	store(0x4014, 2)
	store(0x2000, anything())
	store(0x2001, 0x1E)
	line("CLI; top:")
	pace := pick(random, 1, 4, 30) // how calm the program is
	for i := range 5 + random.IntN(80) {
		label := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(i)) + "wait"
		switch random.IntN(12) {
		case 0:
			store(0x2001, anything()|pick(random, 0, 0x18, 0x18))
		case 1:
			store(pick(random, 0x2000, 0x2000, 0x2003, 0x2004, 0x2005, 0x2006, 0x2006, 0x2007), anything())
		case 2:
			store(0x4000+random.IntN(0x14), anything())
		case 3:
			store(pick(random, 0x4010, 0x4015, 0x4015, 0x4016, 0x4017), anything())
		case 4:
			store(0x4014, pick(random, 2, 2, 0xE0, 0x40, 0x20))
		case 5:
			store(pick(random, 0x8000, 0x8001, 0x8001, 0xA000), anything()&0xBD)
		case 6:
			store(0xC000, random.IntN(pick(random, 3, 40, 200)))
			store(pick(random, 0xC001, 0xE000), 0)
			store(0xE001, 0)
		case 7:
			line("LDA $%04X,X; ADC $01; STA $01", pick(random, 0x2002, 0x2004, 0x2007, 0x4015, 0x4016))
		case 8: // an idle loop, which ends in vblank at the latest, unless an NMI handler is there first
			line("%s: LDA $2002; AND #$%02X; BEQ %[1]s", label, pick(random, 0xC0, 0xA0, 0xE0))
		case 9:
			line("%s: INC $02; BIT $2002; BVS %[1]s", label)
		default:
			line("LDY #$%02X; %s: DEX; BNE %[2]s; DEY; BPL %[2]s; LDX #$%02X", random.IntN(pace), label, pick(random, 0, 0, 8))
		}
		line("LDX #$%02X; %sshort: DEX; BPL %[2]sshort; INX", random.IntN(4*pace), label)
	}
	line(`JMP top
		irq: STA $E000; STA $E001; BIT $4015; BPL nmi; STX $4010
		nmi: PHA; TXA; ADC $03; STA $03; TSX; ADC $0103,X; STA $04; LDX #$01; PLA; RTI`)
	return source.String()
}
