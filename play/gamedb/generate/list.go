package main

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"hash/crc32"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// software is one cartridge in a list.
type software struct {
	ID        string     `xml:"name,attr"`
	CloneOf   string     `xml:"cloneof,attr"`
	Supported string     `xml:"supported,attr"`
	Name      string     `xml:"description"`
	Publisher string     `xml:"publisher"`
	Features  []feature  `xml:"part>feature"`
	Areas     []dataArea `xml:"part>dataarea"`

	// amongPirates says that it comes after the list's heading for those.
	amongPirates bool
}

type feature struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

// dataArea is a memory, made of chips if it is a ROM.
type dataArea struct {
	Name  string `xml:"name,attr"`
	Size  string `xml:"size,attr"`
	Chips []chip `xml:"rom"`
}

type chip struct {
	Size   string `xml:"size,attr"`
	CRC32  string `xml:"crc,attr"`
	Offset string `xml:"offset,attr"`
	Status string `xml:"status,attr"`
	// LoadFlag marks a mirror or a fill, which is no chip of its own.
	LoadFlag string `xml:"loadflag,attr"`
}

func (c chip) offset() uint32 { return number(strings.TrimPrefix(c.Offset, "0x"), 16) }

const piratesHeading = "ORIGINAL & HACK PIRATE CARTS"

func parseList(file []byte) (list []software, err error) {
	decoder, amongPirates := xml.NewDecoder(bytes.NewReader(file)), false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return list, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.Comment:
			amongPirates = amongPirates || bytes.Contains(token, []byte(piratesHeading))
		case xml.StartElement:
			if token.Name.Local != "software" {
				continue
			}
			s := software{amongPirates: amongPirates}
			if err := decoder.DecodeElement(&s, &token); err != nil {
				return nil, err
			}
			list = append(list, s)
		}
	}
}

func (s software) feature(name string) string {
	if i := slices.IndexFunc(s.Features, func(f feature) bool { return f.Name == name }); i >= 0 {
		return s.Features[i].Value
	}
	return ""
}

func (s software) area(name string) dataArea {
	if i := slices.IndexFunc(s.Areas, func(a dataArea) bool { return a.Name == name }); i >= 0 {
		return s.Areas[i]
	}
	return dataArea{}
}

// size is 0 for a memory that the cartridge does not have.
func (s software) size(area string) uint32 { return number(s.area(area).Size, 0) }

func number(text string, base int) uint32 {
	value, _ := strconv.ParseUint(text, base, 32)
	return uint32(value)
}

// The lists do not mark licensed games, so those are what these leave.
var (
	unsoldTags = regexp.MustCompile(`(?i)\(.*(prototype|sample|pirate|bootleg|hack|cracked|unlicensed|bad dump|reissue|demo\b|not for sale)`)

	unlicensedPublishers = []string{
		"<unknown>", "<unlicensed>", "Active Enterprises", "AGCI", "American Video Entertainment", "Bunch Games", "Caltron", "Camerica",
		"Capcom / iam8bit",
		"Codemasters", "Color Dreams", "Daou Infosys", "Galoob", "Gluk Video", "HES", "Myriad", "Panesian", "RacerMate", "retro-bit",
		"RetroZone", "Wisdom Tree", "Zemina",
	}
)

func (s software) licensed() bool {
	return !s.amongPirates && !unsoldTags.MatchString(s.Name) && !slices.Contains(unlicensedPublishers, s.Publisher) &&
		!strings.HasPrefix(s.feature("pcb"), "TENGEN-")
}

// rom is the size and CRC-32 of some chips, one after another.
type rom struct {
	size, crc uint32
	// unverified marks a dump that was cut from a file, and not read from a cartridge.
	unverified bool
}

// rom joins an area's chips. It is not ok if one of them was never dumped.
func (s software) rom(area string) (joined rom, ok bool) {
	chips := slices.Clone(s.area(area).Chips)
	slices.SortStableFunc(chips, func(a, b chip) int { return cmp.Compare(a.offset(), b.offset()) })
	end := uint32(0)
	for _, chip := range chips {
		switch {
		case chip.LoadFlag != "", chip.offset() < end: // the latter is laid over another
		case chip.CRC32 == "":
			return rom{}, false
		default:
			joined = joined.then(rom{number(chip.Size, 0), number(chip.CRC32, 16), chip.Status == "baddump"})
			end = chip.offset() + number(chip.Size, 0)
		}
	}
	return joined, true
}

// then is r followed by next. A CRC is linear, so that of the two together
// differs from that of r and as many zeros just as next's differs from the zeros'.
func (r rom) then(next rom) rom {
	if r.size == 0 {
		return next
	}
	zeros := make([]byte, next.size)
	crc := crc32.Update(r.crc, crc32.IEEETable, zeros) ^ crc32.ChecksumIEEE(zeros) ^ next.crc
	return rom{r.size + next.size, crc, r.unverified || next.unverified}
}
