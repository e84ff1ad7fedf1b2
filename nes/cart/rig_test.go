package cart

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/ppu/nesppu"
)

// floating is what the rig leaves on the CPU's bus before a read.
const floating = 0xE6

// rig is a cartridge and a PPU, with the test in the CPU's place. Its PRG ROM
// is 512 KiB in which every byte is the number of its 8 KiB bank, and its CHR
// ROM is 256 KiB numbered likewise by the KiB.
type rig struct {
	*Cartridge
	t     *testing.T
	cycle int64
}

// spec is an NES 2.0 header, with horizontal mirroring.
type spec struct {
	mapper, submapper int
	// ramShift gives 64<<ramShift bytes of PRG RAM, or none for 0.
	ramShift                          uint8
	prgBanks                          uint8 // of 16 KiB, if not all 32
	chrRAM, battery, fourScreen, iNES bool
}

func (s spec) String() string { return fmt.Sprintf("%d.%d", s.mapper, s.submapper) }

func numbered(size, bankSize int) []byte {
	memory := make([]byte, size)
	for i := range memory {
		memory[i] = byte(i / bankSize)
	}
	return memory
}

var numberedROMs = append(numbered(512*kib, 8*kib), numbered(256*kib, kib)...)

func (s spec) file() []byte {
	header := [headerSize]byte{'N', 'E', 'S', 0x1A, cmp.Or(s.prgBanks, 32), 32, byte(s.mapper << 4), byte(s.mapper&0xF0) | 8, byte(s.submapper<<4 | s.mapper>>8), 10: s.ramShift}
	header[6] |= bitIf(s.battery, 2) | bitIf(s.fourScreen, 8)
	if s.battery {
		header[10] <<= 4
	}
	if s.chrRAM {
		header[5], header[11] = 0, 9
	}
	if s.iNES {
		header[7] &^= 8
		clear(header[8:])
	}
	return append(header[:], numberedROMs...)
}

func newRig(t *testing.T, s spec) *rig {
	t.Helper()
	return plugIn(t, s.file())
}

func plugIn(t *testing.T, file []byte) *rig {
	t.Helper()
	image, err := Parse(file, emu.Board{})
	if err != nil {
		t.Fatal(err)
	}
	return plugInImage(t, image)
}

func plugInImage(t *testing.T, image *Image) *rig {
	t.Helper()
	slot := Slot{Pages: &Pages{}, PPU: nesppu.New(emu.NTSC, false), Synth: nesapu.NewSynth(1789773, 1)}
	return &rig{Cartridge: Insert(image, slot), t: t}
}

// do makes writes such as "8000=06 8001=1F", four cycles apart.
func (r *rig) do(writes string) *rig {
	r.t.Helper()
	for write := range strings.FieldsSeq(writes) {
		var addr uint16
		var value uint8
		if _, err := fmt.Sscanf(write, "%x=%x", &addr, &value); err != nil {
			r.t.Fatalf("%s: %v", write, err)
		}
		r.store(addr, value)
	}
	return r
}

func (r *rig) store(addr uint16, value uint8) {
	r.cycle += 4
	switch page := r.Pages.Write[addr/PageSize]; {
	case addr < 0x4000:
		r.PPU.Write(addr, value, r.cycle)
	case page != nil:
		page[addr%PageSize] = value
	default:
		r.Write(addr, value, r.cycle)
	}
}

func (r *rig) load(addr uint16) uint8 {
	r.cycle += 4
	if addr < 0x4000 {
		return r.PPU.Read(addr, r.cycle)
	}
	if page := r.Pages.Read[addr/PageSize]; page != nil {
		return page[addr%PageSize]
	}
	return r.Read(addr, floating, r.cycle)
}

func (r *rig) expect(addr uint16, want uint8) {
	r.t.Helper()
	if got := r.load(addr); got != want {
		r.t.Errorf("$%04X reads $%02X, want $%02X", addr, got, want)
	}
}

// video reads the PPU's memory through $2007.
func (r *rig) video(addr uint16) uint8 {
	r.store(0x2006, uint8(addr>>8))
	r.store(0x2006, uint8(addr))
	r.load(0x2007)
	r.store(0x2006, 0x20) // so that the next read's own fetch is of a nametable
	r.store(0x2006, 0x00)
	return r.load(0x2007)
}

// serial gives the five writes that set an MMC1 register.
func serial(addr uint16, value uint8) (writes string) {
	for bit := range 5 {
		writes += fmt.Sprintf(" %04X=%X ", addr, value>>bit&1)
	}
	return writes
}

// banks shows four PRG banks, eight CHR banks and four nametables, in hex. On
// the PPU's side, A to D are video RAM and r is CHR RAM.
func (r *rig) banks() string {
	var shown []string
	for addr := 0x8000; addr < 0x10000; addr += 8 * kib {
		shown = append(shown, fmt.Sprintf("%02X", r.load(uint16(addr))))
	}
	for slot := range 12 {
		if slot == 0 || slot == 8 {
			shown = append(shown, "|")
		}
		page, _ := r.PPU.Mapped(slot)
		name := fmt.Sprintf("%02X", page[0])
		if i := pageIndex(r.vram, page); i >= 0 {
			name = string(rune('A' + i))
		} else if i := pageIndex(r.chrRAM, page); i >= 0 {
			name = fmt.Sprintf("r%X", i)
		}
		shown = append(shown, name)
	}
	return strings.Join(shown, " ")
}

func pageIndex(memory []byte, page *nesppu.Page) int {
	for i := range len(memory) / kib {
		if &memory[i*kib] == &page[0] {
			return i
		}
	}
	return -1
}

// untilIRQ counts the cycles before the line is asserted, or gives -1. As the
// console does, it looks only when the board's deadline says so.
func (r *rig) untilIRQ(limit int64) int64 {
	start := r.cycle
	for {
		r.PPU.RunTo(r.cycle)
		r.RunTo(r.cycle)
		asserted, deadline := r.IRQ()
		if asserted {
			return r.cycle - start
		}
		if r.cycle >= start+limit {
			return -1
		}
		r.cycle = max(r.cycle+1, min(deadline, r.PPU.Deadline(), start+limit))
	}
}

// runToLine runs until the beam next begins a line.
func (r *rig) runToLine(line int) *rig {
	for left := false; ; r.cycle++ {
		r.PPU.RunTo(r.cycle)
		at, _ := r.PPU.Beam()
		if at == line && left {
			return r
		}
		left = at != line
	}
}
