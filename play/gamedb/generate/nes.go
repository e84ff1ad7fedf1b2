package main

import (
	"cmp"
	"strings"

	"twoup/emu"
	"twoup/play/gamedb"
)

const kib = 1 << 10

// nesSlots gives the NES 2.0 mapper of each of MAME's boards. Those that twoup
// lacks are here too, so that their games are refused by number and never
// started on the board that an old header names.
var nesSlots = map[string]uint16{
	"nrom": 0, "hvc_basic": 0, "nrom_gg": 0, "sxrom": 1, "sorom": 1, "szrom": 1, "uxrom": 2, "cnrom": 3, "bandai_pt554": 3,
	"txrom": 4, "hkrom": 4, "exrom": 5, "axrom": 7, "pxrom": 9, "fxrom": 10, "discrete_74x377": 11, "cprom": 13,
	"fcg": 16, "lz93d50": 16, "lz93d50_ep2": 16, "ss88006": 18, "jf23": 18, "jf24": 18, "jf29": 18, "jf33": 18, "namcot_163": 19,
	"vrc4": 21, "vrc2": 22, "vrc6": 24, "action53": 28, "g101": 32, "tc0190fmc": 33, "tc0350fmr": 33,
	"bnrom": 34, "nina001": 34, "txc_strikew": 36, "pal_zz": 37, "caltron6in1": 41, "rumblestation": 46, "nes_qj": 47, "tc0190fmcp": 48,
	"tengen_800032": 64, "h3001": 65, "gxrom": 66, "sunsoft3": 67, "sunsoft4": 68, "sunsoft_dcs": 68,
	"sunsoft_fme7": 69, "sunsoft5a": 69, "sunsoft5b": 69, "discrete_74x161": 70, "bf9093": 71, "jf17": 72, "jf17pcm": 72, "vrc3": 73,
	"vrc1": 75, "namcot_3446": 76, "lrog017": 77, "holydivr": 78, "jf16": 78, "nina006": 79, "x1_005": 80, "vrc7": 85,
	"jf13": 86, "discrete_74x139": 87, "jf19": 92, "jf19pcm": 92, "sunsoft2": 93, "un1rom": 94, "namcot_3425": 95, "oekakids": 96,
	"tam_s1": 97, "goldenfive": 104, "nes_event": 105, "hes": 113, "txsrom": 118, "tqrom": 119, "jf11": 140, "agci_50282": 144,
	"sa0037": 148, "fjump2": 153, "daou_306": 156, "tengen_800037": 158, "lz93d50_ep1": 159, "racermate": 168, "unrom_cc": 180,
	"sunsoft1": 184, "fukutake": 186, "karastudio": 188, "zemina": 190, "namcot_3433": 206, "namcot_175": 210, "namcot_340": 210,
	"action52": 228, "bf9096": 232, "bf9096a": 232, "maxi15": 234, "x1_017": 552,
}

// nesSubmappers is by slot, or by PCB.
var nesSubmappers = map[string]uint8{
	"NES-SEROM": 5, "HVC-SEROM": 5, "NES-SHROM": 5, "NES-SH1ROM": 5,
	"hkrom": 1, "ACCLAIM-MC-ACC": 3, "fcg": 4, "lz93d50": 5, "lz93d50_ep2": 5, "nina001": 1, "bnrom": 2, "sunsoft_dcs": 1,
	"CAMERICA-BF9097": 1, "jf16": 1, "holydivr": 3, "namcot_175": 1, "namcot_340": 2, "bf9096a": 1,
}

// konamiWirings gives the mapper and submapper by the chip and the address
// lines on its two register pins, the high one first.
var konamiWirings = map[string][2]uint16{
	"vrc4 A2 A1": {21, 1}, "vrc4 A7 A6": {21, 2}, "vrc4 A1 A0": {23, 1}, "vrc4 A3 A2": {23, 2}, "vrc4 A0 A1": {25, 1}, "vrc4 A2 A3": {25, 2},
	"vrc2 A1 A0": {23, 3}, "vrc2 A0 A1": {25, 3}, "vrc6 A1 A0": {24, 0}, "vrc6 A0 A1": {26, 0}, "vrc7 A3": {85, 1}, "vrc7 A4": {85, 2},
}

// describeNES gives the forms in which files hold a cartridge.
func describeNES(s software) (entries []gamedb.Entry) {
	prg, prgOK := s.rom("prg")
	chr, chrOK := s.rom("chr")
	if !prgOK || !chrOK || prg.size == 0 {
		return nil
	}
	facts := gamedb.Facts{Region: gamedb.RegionInName(s.Name), Verified: !prg.unverified && s.licensed()}
	facts.Wants = nesPeripherals(s)
	for {
		facts.Board, facts.Placed = nesBoard(s, prg.size, chr.size, facts.Verified)
		entries = append(entries, gamedb.Entry{CRC32: prg.then(chr).crc, Facts: facts})
		if prg.size >= 16*kib {
			return entries
		}
		prg = prg.then(prg) // an iNES file repeats a smaller program to fill its unit
	}
}

func nesBoard(s software, prgSize, chrSize uint32, verified bool) (b emu.Board, placed bool) {
	slot := s.feature("slot")
	b = emu.Board{ProgramSize: prgSize, CHRSize: chrSize}
	// A pirate game that does not run in MAME often has a guess for its board.
	if b.Mapper, placed = nesSlots[slot]; !placed || s.amongPirates && s.Supported != "" {
		return emu.Board{ProgramSize: prgSize, CHRSize: chrSize}, false
	}
	b.Exact = verified
	b.Submapper = cmp.Or(nesSubmappers[s.feature("pcb")], nesSubmappers[slot])
	b.Vertical, b.FourScreen = s.feature("mirroring") == "vertical", s.feature("mirroring") == "4screen"
	setNESMemories(&b, s)
	if !refineNESBoard(&b, s) {
		return emu.Board{ProgramSize: prgSize, CHRSize: chrSize}, false
	}
	return b, true
}

func setNESMemories(b *emu.Board, s software) {
	b.BatteryRAMSize = s.size("bwram")
	switch s.feature("slot") {
	case "lz93d50_ep1":
		b.BatteryRAMSize = 128
	case "lz93d50_ep2":
		b.BatteryRAMSize = 256
	}
	b.RAMSize = b.BatteryRAMSize + s.size("wram")
	b.Battery = b.BatteryRAMSize > 0 || s.size("mapper_bram") > 0
	if !b.Exact { // an entry that was made from a header may have lost RAM that the game uses
		b.RAMSize = max(b.RAMSize, 8*kib)
	}
	if b.CHRRAMSize = s.size("vram"); b.CHRSize == 0 {
		b.CHRRAMSize = max(b.CHRRAMSize, 8*kib)
	} else if b.FourScreen {
		b.CHRRAMSize = 0 // it is the further nametables
	}
}

// refineNESBoard tells apart the boards that share a slot, and reports whether it could.
func refineNESBoard(b *emu.Board, s software) bool {
	const withConflicts = 2
	slot, pcb, mirroring := s.feature("slot"), s.feature("pcb"), s.feature("mirroring")
	switch {
	case strings.HasPrefix(slot, "vrc") && slot != "vrc1" && slot != "vrc3":
		return wireKonami(b, s)
	case slot == "cnrom" && s.feature("chr-pin26") != "":
		// The latch's value must match the two pins' senses to enable the CHR ROM.
		b.Mapper, b.Submapper = 185, 4+bit(s.feature("chr-pin26") == "CE")+2*bit(s.feature("chr-pin27") == "CE")
	case slot == "uxrom" || slot == "cnrom" || strings.HasSuffix(pcb, "-AMROM"):
		if b.Exact && s.feature("bus_conflict") != "no" {
			b.Submapper = withConflicts
		}
	case slot == "bnrom" && (!b.Exact || s.feature("bus_conflict") == "no"):
		b.Submapper = 0
	case slot == "sxrom" && s.feature("mmc1_type") == "MMC1A" && needsMMC1A[cmp.Or(s.CloneOf, s.ID)]:
		b.Mapper = 155
	case slot == "sxrom" && b.ProgramSize > 32*kib:
		b.Submapper = 0 // a few entries name the wrong PCB
	case slot == "namcot_163":
		b.Submapper = uint8(number(strings.TrimPrefix(s.feature("n163-vol"), "SUBMAPPER "), 10))
	case slot == "namcot_3433" && pcb == "NAMCOT-3453":
		b.Mapper = 154
	case slot == "namcot_3433" && b.CHRSize > 64*kib:
		b.Mapper = 88
	case slot == "namcot_3433" && b.ProgramSize == 32*kib && (pcb == "NAMCOT-3407" || pcb == "NAMCOT-3417" || pcb == "NAMCOT-3451"):
		b.Submapper = 1 // the program is not banked
	case slot == "g101" && mirroring == "high":
		b.Submapper = 1
	case slot == "discrete_74x161" && mirroring == "pcb_controlled":
		b.Mapper = 152
	case slot == "sunsoft1" && b.CHRSize == 0:
		b.Mapper = 93
	case slot == "sunsoft2" && b.CHRSize > 0:
		b.Mapper = 89
	case slot == "x1_005" && s.feature("x1-pin17") == "CIRAM A10":
		b.Mapper = 207
	case mirroring == "high":
		return false
	}
	return true
}

// needsMMC1A is the games that write to their RAM after setting the bit with
// which later MMC1s disable it. The lists' other MMC1A games run on either chip.
var needsMMC1A = map[string]bool{"moneygam": true, "ramenman": true}

func wireKonami(b *emu.Board, s software) bool {
	slot := s.feature("slot")
	if slot == "vrc2" && s.feature("vrc2-pin21") == "NC" { // the lowest CHR line
		return true
	}
	key := []string{slot}
	for _, pin := range map[string][]string{"vrc2": {"3", "4"}, "vrc4": {"3", "4"}, "vrc6": {"9", "10"}, "vrc7": {"19"}}[slot] {
		key = append(key, strings.TrimPrefix(s.feature(slot+"-pin"+pin), "PRG "))
	}
	wiring, ok := konamiWirings[strings.Join(key, " ")]
	b.Mapper, b.Submapper = wiring[0], uint8(wiring[1])
	return ok
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func nesPeripherals(s software) (wants emu.Peripherals) {
	adapter, paddle := emu.WantsAdapter, emu.WantsPaddle
	if strings.Contains(s.Name, "(Japan") {
		adapter, paddle = emu.WantsFamicomPads, emu.WantsFamicomPaddle
	}
	for name := range strings.SplitSeq(s.feature("peripheral"), ",") {
		wants |= map[string]emu.Peripherals{"zapper": emu.WantsLightGun, "4p_adapter": adapter, "vaus": paddle}[name]
	}
	if titled(s, moreFourPlayerNESGames) {
		wants |= adapter
	}
	return wants
}
