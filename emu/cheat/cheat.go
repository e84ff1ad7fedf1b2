// Package cheat reads Game Genie and Pro Action Replay codes, and the files in
// which other emulators keep them.
package cheat

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"twoup/emu"
	"twoup/emu/lazy"
)

// MaxCodes bounds the codes that are active at once.
const MaxCodes = 256

// Parse reads one or more codes, separated by spaces, commas, lines or plus
// signs, in any letter case.
//
//	NES   SXIOPO, ZEXPYGLA   Game Genie
//	      00075A09           Pro Action Replay
//	SNES  C222-D4DD          Game Genie
//	      7E0DBE63           Pro Action Replay
//	both  075A:09, 94A7?03:02  address, optional value to replace, new value
//
// It also takes the spellings of other emulators and of cheat lists.
func Parse(system emu.System, text string) ([]emu.Cheat, error) {
	codes := splitCodes(system, text)
	if len(codes) > MaxCodes {
		return nil, fmt.Errorf("there are %d codes, and the limit is %d", len(codes), MaxCodes)
	}
	var cheats []emu.Cheat
	for _, code := range codes {
		cheat, ok := parseCode(system, code)
		if !ok {
			return nil, explain(system, code)
		}
		cheats = append(cheats, cheat)
	}
	return cheats, nil
}

// Format writes cheats as addresses and values, which Parse reads for either console.
func Format(cheats []emu.Cheat) string {
	codes := make([]string, len(cheats))
	for i, c := range cheats {
		if codes[i] = fmt.Sprintf("%04X", c.Address); c.Compares {
			codes[i] += fmt.Sprintf("?%02X", c.Compare)
		}
		codes[i] += fmt.Sprintf(":%02X", c.Value)
	}
	return strings.Join(codes, " ")
}

func explain(system emu.System, code string) error {
	switch {
	case system == emu.SNES && twoHalves().MatchString(code):
		return fmt.Errorf("%q could be two kinds of code: join its halves with a dash for the Game Genie, or with nothing for the Pro Action Replay", code)
	case hasBlank().MatchString(code):
		return fmt.Errorf("%.24q has a blank: put the value that you want in place of its X or ? signs", code)
	}
	examples := map[emu.System]string{emu.NES: "SXIOPO or 075A:09", emu.SNES: "C222-D4DD or 7E0DBE63"}
	return fmt.Errorf("%.24q is not a Game Genie or Pro Action Replay code, such as %s", code, examples[system])
}

// pattern is a regular expression in which H stands for a hex digit.
func pattern(expression string) func() *regexp.Regexp {
	return lazy.Regexp(strings.ReplaceAll(expression, "H", "[0-9A-F]"))
}

var (
	hexPrefix    = pattern(`(?:\$|\b0X)(H+)\b`)
	spacedJoiner = lazy.Regexp(`[ \t]*([:=/-])[ \t]*`)
	// fceuxCode begins with a flag, and ends in a name that may have spaces.
	fceuxCode = pattern(`(?m)(?:^|\s)(?:S?C:?(H{4}):(HH):(HH)|S:?(H{4}):(HH))(?::[^+\n]*)?`)
	// namedCode is a line of FCEUX's that has no flag, unless it is one of Mesen's comparingCodes.
	namedCode      = pattern(`(?m)^[ \t]*:?(H{4}:HH):[^+\n]*`)
	comparingCodes = pattern(`^\s*H{4}:HH:HH(?:\s*$|[,;]|\s+H{4}:)`)
	// aCode is one word, or two that only make a code together.
	aCode     = pattern(`(?:H{4} +H{4}|H{4,6} +HH)(?:[\s,;+&|]|$)|[^\s,;+&|]+`)
	twoHalves = pattern(`^H{4} H{4}$`)
	hasBlank  = pattern(`^H{4,7}:?(?:XX?|\?\??)$|^[X?]{2}HH-H{4}$`)
)

func splitCodes(system emu.System, text string) (codes []string) {
	// Web pages have typographic dashes, and spaces that are wide or invisible.
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Pd, r) || r == '\u2212':
			return '-'
		case unicode.Is(unicode.Cf, r) || r == '"':
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(text))
	if system == emu.NES {
		text = namedCode().ReplaceAllStringFunc(text, func(line string) string {
			if comparingCodes().MatchString(line) {
				return line
			}
			return namedCode().ReplaceAllString(line, "$1")
		})
		text = strings.ReplaceAll(fceuxCode().ReplaceAllString(text, " ${1}${4}?${3}:${2}${5} "), "?:", ":")
	}
	text = spacedJoiner().ReplaceAllString(hexPrefix().ReplaceAllString(text, "$1"), "$1")
	for _, code := range aCode().FindAllString(text, -1) {
		codes = append(codes, strings.Join(strings.Fields(strings.TrimRight(code, ",;+&|")), " "))
	}
	return codes
}

// plainCodes each have an address a and a value v, and may have a value c to compare with.
var plainCodes = [...]func() *regexp.Regexp{
	pattern(`^(?P<a>H{1,6})(?:\?(?P<c>HH))?[:=](?P<v>HH)$`),
	pattern(`^(?P<a>H{1,6})[:=](?P<c>HH)\?(?P<v>HH)$`),         // bsnes and Snes9x
	pattern(`^(?P<a>H{4,6})(?:[/-](?P<c>HH))?[/ -](?P<v>HH)$`), // higan, and libretro's lists
	pattern(`^(?P<a>H{4,6}):(?P<v>HH):(?P<c>HH)$`),             // Mesen
	pattern(`^(?P<a>H{6})(?P<v>HH)$`),                          // Pro Action Replay
}

var (
	nesGenie  = lazy.Regexp(`^[` + nesGenieDigits + `]{6}([` + nesGenieDigits + `]{2})?$`)
	snesGenie = pattern(`^H{4}-H{4}$`)
	// Of the codes in two halves, only these are surely the Pro Action Replay's: they are in work RAM.
	snesRAMHalves = pattern(`^7[EF]HH H{4}$`)
	nesShortCode  = pattern(`^H{6}$`)
)

func parseCode(system emu.System, code string) (emu.Cheat, bool) {
	switch letters := strings.ReplaceAll(code, "-", ""); {
	case system == emu.NES && nesGenie().MatchString(letters):
		return decodeNESGenie(letters), true
	case system == emu.SNES && snesGenie().MatchString(code):
		return decodeSNESGenie(code), true
	case system == emu.NES && twoHalves().MatchString(code), snesRAMHalves().MatchString(code):
		code = strings.ReplaceAll(code, " ", "")
	case system == emu.NES && nesShortCode().MatchString(code):
		code = "00" + code
	}
	for _, compiled := range plainCodes {
		form := compiled()
		parts := form.FindStringSubmatch(code)
		if parts == nil {
			continue
		}
		field := func(name string) (value uint32, present bool) {
			i := form.SubexpIndex(name)
			if i < 0 {
				return 0, false
			}
			number, err := strconv.ParseUint(parts[i], 16, 32)
			return uint32(number), err == nil
		}
		address, _ := field("a")
		value, _ := field("v")
		compare, compares := field("c")
		return emu.Cheat{Address: address, Value: uint8(value), Compare: uint8(compare), Compares: compares}, system != emu.NES || address <= 0xFFFF
	}
	return emu.Cheat{}, false
}

// A Game Genie code is hex in an alphabet of its own, with its bits shuffled.
// Each layout below gives, for the code's bits from left to right, a letter for
// the bit that it is: a-x of the address, A-H of the value, I-P of the value to
// compare with, each from the highest down.
const (
	nesGenieDigits  = "APZLGITYEOXUKSVN"
	nesShortLayout  = "AFGHqBCD-rstujklmvwxEnop"
	nesLongLayout   = "AFGHqBCD-rstujklmvwxMnopINOPEJKL"
	snesGenieDigits = "DF4709156BC8A23E"
	snesGenieLayout = "ABCDEFGHijklqrstopabcduvwxefghmn"
)

func decodeNESGenie(code string) emu.Cheat {
	isLong := len(code) == 8
	layout := nesShortLayout
	if isLong {
		layout = nesLongLayout
	}
	cheat := unshuffle(code, nesGenieDigits, layout)
	cheat.Address |= 0x8000
	cheat.Compares = isLong
	return cheat
}

func decodeSNESGenie(code string) emu.Cheat {
	return unshuffle(strings.ReplaceAll(code, "-", ""), snesGenieDigits, snesGenieLayout)
}

func unshuffle(code, digits, layout string) (cheat emu.Cheat) {
	for i, place := range layout {
		bit := uint8(strings.IndexByte(digits, code[i/4])) >> (3 - i%4) & 1
		switch {
		case place >= 'a':
			cheat.Address |= uint32(bit) << ('x' - place)
		case place >= 'I':
			cheat.Compare |= bit << ('P' - place)
		case place >= 'A':
			cheat.Value |= bit << ('H' - place)
		}
	}
	return cheat
}
