package cart

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twoup/emu"
	"twoup/emu/plaintext"
)

// A UNIF file is a header, and chunks that each have a name of four letters and
// a little-endian length.
const (
	unifHeaderSize      = 32
	unifChunkHeaderSize = 8
)

// The values of the MIRR chunk that wire a board.
const (
	unifVertical    = 1
	unifFourScreens = 4
)

// The bits of the CTRL chunk.
const (
	unifZapper    = 1 << 1
	unifPaddle    = 1 << 3
	unifFourScore = 1 << 5
)

// unifBoards gives each mapper's names, without a prefix such as "NES-".
var unifBoards = map[int]string{
	0:   "NROM NROM-128 NROM-256 RROM RROM-128 RTROM SROM STROM HROM",
	1:   "SAROM SBROM SCROM SC1ROM SEROM SFROM SF1ROM SGROM SHROM SH1ROM SIROM SJROM SKROM SLROM SL1ROM SL2ROM SL3ROM SLRROM SMROM SNROM SOROM SUROM SXROM",
	2:   "UNROM UOROM",
	3:   "CNROM",
	4:   "B4 HKROM TBROM TEROM TFROM TGROM TKROM TK1ROM TLROM TL1ROM TL2ROM TNROM TR1ROM TSROM TVROM",
	5:   "EKROM ELROM ETROM EWROM",
	7:   "AMROM ANROM AN1ROM AOROM",
	9:   "PNROM PEEOROM",
	10:  "FJROM FKROM",
	11:  "COLORDREAMS-74*377",
	13:  "CPROM",
	28:  "ACTION53",
	30:  "UNROM-512-8 UNROM-512-16 UNROM-512-32",
	34:  "BNROM AVE-NINA-01 AVE-NINA-02",
	37:  "PAL-ZZ ZZ",
	47:  "QJ",
	64:  "TENGEN-800032",
	66:  "GNROM MHROM",
	68:  "NTBROM",
	69:  "BTR JLROM JSROM",
	71:  "CAMERICA-BF9093 CAMERICA-BF9097",
	79:  "AVE-NINA-03 AVE-NINA-06",
	94:  "UN1ROM",
	105: "EVENT",
	111: "GTROM",
	118: "TKSROM TLSROM",
	119: "TQROM",
	146: "SA-016-1M",
	148: "SA-0037",
	206: "DEROM DE1ROM DRROM",
	232: "CAMERICA-BF9096",
}

// readUNIF is readFile for UNIF. Its body is what an iNES file's would be, so
// both forms of a dump are one game.
func readUNIF(file []byte) (h Header, body []byte, boardErr, err error) {
	chunks, err := unifChunks(file)
	if err != nil {
		return Header{}, nil, nil, err
	}
	prg, chr := unifROM(chunks, "PRG"), unifROM(chunks, "CHR")
	if len(prg) == 0 {
		return Header{}, nil, nil, errors.New("the UNIF file is damaged: it has no program")
	}
	number := func(name string) byte { return append(slices.Clip(chunks[name]), 0)[0] }
	h = Header{
		prgSize: int64(len(prg)), chrSize: int64(len(chr)), PRGRAMSize: 8 * kib, Region: emu.NTSC,
		Mirroring: horizontalIf(number("MIRR") != unifVertical), FourScreen: number("MIRR") == unifFourScreens,
	}
	if len(chr) == 0 {
		h.CHRRAMSize = 8 * kib
	}
	if number("TVCI") == 1 {
		h.Region = emu.PAL
	}
	switch controllers := number("CTRL"); {
	case controllers&unifZapper != 0:
		h.Device = DeviceZapper
	case controllers&unifPaddle != 0:
		h.Device = devicePaddle
	case controllers&unifFourScore != 0:
		h.Device = deviceFourScore
	}
	name, _, _ := bytes.Cut(chunks["MAPR"], []byte{0})
	boardErr = h.setUNIFBoard(string(name))
	if _, h.Battery = chunks["BATR"]; h.Battery {
		h.BatteryRAMSize = h.PRGRAMSize
	}
	return h, slices.Concat(prg, chr), boardErr, nil
}

// unifChunks keeps the chunks that readUNIF uses. What follows the last whole
// chunk is padding, unless it begins one of those.
func unifChunks(file []byte) (map[string][]byte, error) {
	chunks := map[string][]byte{}
	for rest := file[min(len(file), unifHeaderSize):]; len(rest) >= unifChunkHeaderSize; {
		name, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[unifChunkHeaderSize:]
		used := slices.Contains([]string{"PRG", "CHR", "MAP", "MIR", "BAT", "TVC", "CTR"}, name[:3])
		switch {
		case size > int64(len(rest)) && used:
			return nil, fmt.Errorf("the ROM is truncated: its %q chunk promises %d bytes and has %d", name, size, len(rest))
		case size > int64(len(rest)):
			return chunks, nil
		case used:
			chunks[name] = rest[:size]
		}
		rest = rest[size:]
	}
	return chunks, nil
}

// unifROM joins the up to 16 chips of a kind in order of their numbers.
func unifROM(chunks map[string][]byte, kind string) (rom []byte) {
	for chip := range 16 {
		rom = append(rom, chunks[fmt.Sprintf("%s%X", kind, chip)]...)
	}
	return rom
}

func (h *Header) setUNIFBoard(fullName string) error {
	name := strings.ToUpper(strings.TrimSpace(fullName))
	for _, prefix := range [...]string{"NES-", "HVC-", "UNL-", "BTL-", "BMC-", "KONAMI-", "IREM-", "TAITO-", "BANDAI-", "ACCLAIM-"} {
		name = strings.TrimPrefix(name, prefix)
	}
	for mapper, names := range unifBoards {
		if slices.Contains(strings.Fields(names), name) {
			h.Mapper = mapper
			h.refineUNIFBoard(name)
			return nil
		}
	}
	return fmt.Errorf("the cartridge uses the UNIF board %s, which is not supported", strconv.Quote(plaintext.Line(fullName, 40)))
}

// refineUNIFBoard adds what a name says beyond its mapper.
func (h *Header) refineUNIFBoard(name string) {
	switch name {
	case "SOROM", "ETROM":
		h.NES2, h.PRGRAMSize = true, 16*kib
	case "SXROM", "EWROM":
		h.NES2, h.PRGRAMSize = true, 32*kib
	case "SNROM", "SUROM", "EKROM":
		h.NES2 = true
	case "HKROM":
		h.Submapper = submapperMMC6
	case "CAMERICA-BF9097":
		h.Submapper = submapperFireHawk
	case "TR1ROM", "TVROM", "DRROM":
		h.FourScreen = true
	}
}
