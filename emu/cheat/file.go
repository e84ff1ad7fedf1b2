package cheat

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"twoup/emu"
	"twoup/emu/lazy"
	"twoup/emu/plaintext"
)

// MaxFileSize bounds a cheat file.
const MaxFileSize = 4 << 20

const maxNameLength = 120

// Entry is one named cheat.
type Entry struct {
	Name string `toml:"name"`
	// Codes is one or more, in the forms of Parse.
	Codes   string `toml:"codes"`
	Enabled bool   `toml:"enabled"`
}

// ParseFile reads the cheat file of RetroArch, Snes9x, bsnes, ZSNES, FCEUX or
// Nestopia. Codes are not checked, since lists have blanks for the player to fill in.
func ParseFile(system emu.System, file []byte) ([]Entry, error) {
	var entries []Entry
	switch text := strings.TrimSpace(plaintext.Decode(file)); {
	case retroArchLine().MatchString(text):
		entries = parseRetroArch(system, text)
	case strings.HasPrefix(text, "<"):
		entries = parseXML(text)
	case bmlCheat().MatchString(text):
		entries = parseBML(text)
	case system == emu.SNES && len(file)%zsnesRecordSize == 0 && bytes.IndexByte(file, 0) >= 0:
		entries = parseZSNES(file)
	case system == emu.NES:
		entries = parseFCEUX(text)
	}
	entries = slices.DeleteFunc(entries, func(entry Entry) bool { return strings.TrimSpace(entry.Codes) == "" })
	if len(entries) == 0 {
		return nil, errors.New("it holds no cheats for this console in the form of RetroArch, Snes9x, bsnes, ZSNES, FCEUX or Nestopia")
	}
	for i := range entries {
		entries[i].Name = plaintext.Line(entries[i].Name, maxNameLength)
		entries[i].Codes = plaintext.Line(entries[i].Codes, MaxCodes*len("7E0000?00:00 + "))
	}
	return entries, nil
}

func isTrue(text string) bool { return text == "1" || strings.EqualFold(text, "true") }

var retroArchLine = lazy.Regexp(`(?m)^[ \t]*cheat(\d{1,6})_(\w+)[ \t]*=(.*)$`)

func parseRetroArch(system emu.System, text string) (entries []Entry) {
	cheats := map[int]map[string]string{}
	for _, line := range retroArchLine().FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(line[1])
		if cheats[number] == nil {
			cheats[number] = map[string]string{}
		}
		value := strings.TrimSpace(line[3])
		if quoted, ok := strings.CutPrefix(value, `"`); ok {
			value = quoted
			if end := strings.LastIndexByte(quoted, '"'); end >= 0 {
				value = quoted[:end]
			}
		}
		cheats[number][line[2]] = value
	}
	for _, number := range slices.Sorted(maps.Keys(cheats)) {
		fields := cheats[number]
		entries = append(entries, Entry{fields["desc"], cmp.Or(fields["code"], searchedCodes(system, fields)), isTrue(fields["enable"])})
	}
	return entries
}

// searchedCodes spells out a cheat from RetroArch's own search, which is a place
// in work RAM and a value. It is empty for one that does more than set whole bytes.
func searchedCodes(system emu.System, fields map[string]string) string {
	const setsValue, oneByte, fourBytes = 1, 3, 5
	number := func(name string, absent uint64) uint64 {
		if value, err := strconv.ParseUint(fields[name], 0, 32); err == nil {
			return value
		}
		return absent
	}
	size := number("memory_search_size", oneByte)
	if fields["address"] == "" || number("cheat_type", setsValue) != setsValue || size < oneByte || size > fourBytes {
		return ""
	}
	var codes []string
	address, value, width := number("address", 0), number("value", 0), uint64(1)<<(size-oneByte)
	if system == emu.SNES {
		address += 0x7E0000
	}
	for range min(max(number("repeat_count", 1), 1), MaxCodes/width) {
		for i := range width {
			shift := 8 * i
			if isTrue(fields["big_endian"]) {
				shift = 8 * (width - 1 - i)
			}
			codes = append(codes, fmt.Sprintf("%04X:%02X", address+i, uint8(value>>shift)))
		}
		address, value = address+number("repeat_add_to_address", 1)*width, value+number("repeat_add_to_value", 0)
	}
	return strings.Join(codes, " + ")
}

var (
	bmlCheat = lazy.Regexp(`(?m)^[ \t]*cheat[ \t]*$`)
	bmlField = lazy.Regexp(`(?m)^[ \t]*(\w+)[ \t]*(?:[:=](.*))?$`)
)

// parseBML reads the indented lists of Snes9x, bsnes and higan.
func parseBML(text string) (entries []Entry) {
	for _, block := range bmlCheat().Split(text, -1)[1:] {
		var entry Entry
		for _, field := range bmlField().FindAllStringSubmatch(block, -1) {
			switch value := strings.Trim(field[2], " \t\""); field[1] {
			case "name", "description":
				entry.Name = cmp.Or(entry.Name, value)
			case "code":
				entry.Codes = value
			case "enable", "enabled":
				entry.Enabled = value == "" || isTrue(value)
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// parseXML reads the lists of Nestopia and of older versions of bsnes, as far as they are whole.
func parseXML(text string) (entries []Entry) {
	var list struct {
		Cheats []struct {
			Enabled string   `xml:"enabled,attr"`
			Name    string   `xml:"description"`
			Codes   []string `xml:"code"`
			Genie   string   `xml:"genie"`
			Address string   `xml:"address"`
			Value   string   `xml:"value"`
			Compare string   `xml:"compare"`
		} `xml:"cheat"`
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	_ = decoder.Decode(&list)
	for _, c := range list.Cheats {
		codes := cmp.Or(c.Genie, strings.Join(c.Codes, " + "))
		if codes == "" && c.Address != "" {
			codes = strings.TrimSuffix(c.Address+"?"+c.Compare, "?") + ":" + c.Value
		}
		entries = append(entries, Entry{c.Name, codes, isTrue(c.Enabled)})
	}
	return entries
}

// A record of ZSNES and older versions of Snes9x is flags, the value, a
// little-endian address of three bytes, three bytes more, and a name.
const (
	zsnesRecordSize = 28
	zsnesNameOffset = 8
	zsnesDisabled   = 1 << 2
)

func parseZSNES(file []byte) (entries []Entry) {
	for record := range slices.Chunk(file, zsnesRecordSize) {
		name, _, _ := bytes.Cut(record[zsnesNameOffset:], []byte{0})
		entries = append(entries, Entry{string(name), fmt.Sprintf("%X:%02X", []byte{record[4], record[3], record[2]}, record[1]), record[0]&zsnesDisabled == 0})
	}
	return entries
}

// A line of FCEUX's is S if it replaces what is read, C if it compares, a colon if
// it is switched off, and then the address, value, value to compare with, and name.
var fceuxLine = lazy.Regexp(`(?im)^[ \t]*S?(?:C(:?)([0-9A-F]{4}):([0-9A-F]{2}):([0-9A-F]{2})|(:?)([0-9A-F]{4}):([0-9A-F]{2}))(?::(.*))?$`)

func parseFCEUX(text string) (entries []Entry) {
	for _, line := range fceuxLine().FindAllStringSubmatch(text, -1) {
		codes := line[6] + ":" + line[7]
		if line[2] != "" {
			codes = line[2] + "?" + line[4] + ":" + line[3]
		}
		entries = append(entries, Entry{line[8], strings.ToUpper(codes), line[1]+line[5] == ""})
	}
	return entries
}
