package main

import (
	"regexp"
	"strings"

	"twoup/emu"
	"twoup/play/gamedb"
	"twoup/snes/cart"
)

// snesMappings is by the first part of a slot's name, and snesChips by the
// second. Chips that twoup lacks are here too, so that their games are refused by name.
var (
	snesMappings = map[string]cart.Mapping{"": cart.LoROM, "lorom": cart.LoROM, "hirom": cart.HiROM, "bsxrom": cart.LoROM}
	snesChips    = map[string]cart.Coprocessor{
		"": cart.NoCoprocessor, "bsx": cart.NoCoprocessor, "dsp": cart.DSP1, "dsp4": cart.DSP4, "gsu1": cart.SuperFX, "gsu2": cart.SuperFX,
		"obc1": cart.OBC1, "sa1": cart.SA1, "sdd1": cart.SDD1, "srtc": cart.SRTC, "sgb": cart.SuperGameBoy, "sgb2": cart.SuperGameBoy,
		"spc7110": cart.SPC7110, "spcrtc": cart.SPC7110, "st010": cart.ST010, "st011": cart.ST011, "st018": cart.ST018, "cx4": cart.Cx4,
		"sufami": cart.SufamiTurbo,
	}
)

// pcbRAM finds the digit in a name such as SHVC-1A3M that gives the RAM as a power of two, in KiB.
var pcbRAM = regexp.MustCompile(`^SHVC-.[AJ]([1-7])[BM]`)

func describeSNES(s software) []gamedb.Entry {
	rom, ok := s.rom("rom")
	if !ok || rom.size < 32*kib {
		return nil
	}
	facts := gamedb.Facts{Region: gamedb.RegionInName(s.Name), Verified: s.licensed(), Wants: snesPeripherals(s)}
	facts.Board, facts.Placed = snesBoard(s, rom.size)
	return []gamedb.Entry{{CRC32: rom.crc, Facts: facts}}
}

func snesBoard(s software, size uint32) (b emu.Board, placed bool) {
	slot := s.feature("slot")
	first, second, _ := strings.Cut(slot, "_")
	mapping, knownMapping := snesMappings[first]
	chip, knownChip := snesChips[second]
	switch enhancement := s.feature("enhancement"); {
	case !knownMapping || !knownChip:
		return emu.Board{ProgramSize: size}, false
	case slot == "bsxrom":
		chip = cart.Satellaview
	case enhancement == "DSP2":
		chip = cart.DSP2
	case enhancement == "DSP3":
		chip = cart.DSP3
	case slot == "lorom_bsx":
		mapping = cart.SlottedLoROM
	case mapping == cart.HiROM && size > 4<<20:
		mapping = cart.ExHiROM
	}
	b = emu.Board{ProgramSize: size, Mapper: uint16(mapping), Coprocessor: uint8(chip)}
	// Some sizes have a chip's own RAM added, and the rest is what a board's RAM can be.
	for ram := uint32(2 * kib); ram <= s.size("nvram"); ram *= 2 {
		b.RAMSize = ram
	}
	if digit := pcbRAM.FindStringSubmatch(s.feature("pcb")); digit != nil && b.RAMSize == 0 {
		b.RAMSize = kib << number(digit[1], 10)
	}
	if chip == cart.SuperFX {
		b.RAMSize = max(b.RAMSize, 32*kib)
	}
	// Only the entries that describe a PCB mention its battery.
	battery := s.feature("battery")
	b.Battery = b.RAMSize > 0 && battery != "none" && (battery != "" || chip != cart.SuperFX)
	return b, true
}
