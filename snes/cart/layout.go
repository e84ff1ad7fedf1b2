package cart

import (
	"bytes"
	"slices"
)

var (
	extendedMappings = map[Mapping]Mapping{LoROM: ExLoROM, HiROM: ExHiROM}
	swappedMappings  = map[Mapping]Mapping{ExLoROMSwapped: ExLoROM, ExHiROMSwapped: ExHiROM}
)

// layout corrects the mapping that the first header's place suggests. Games that
// were enlarged past 4 MiB keep that header, and seldom change its map mode.
func (r reading) layout(rom []byte) Mapping {
	extended, plain := extendedMappings[r.mapping]
	switch {
	case !plain || r.header.coprocessor() != NoCoprocessor:
		return r.mapping
	case r.mapping == LoROM && r.header.hasPackSlot() && len(rom) > 2<<20 && len(rom) <= 3<<20:
		return SlottedLoROM
	case len(rom) < plainMaxROM+bankSize || repeats(rom, plainMaxROM):
		return r.mapping
	}
	// The console starts in the lower banks. They are the file's last part if a header is there.
	if at := extended.Offset(headerAddress); at+len(header{}) <= len(rom) {
		upper := reading{rom: rom, mapping: extended, header: (*header)(rom[at:])}
		if bytes.Equal(upper.header[:], r.header[:]) || upper.score() >= convincingScore {
			return extended
		}
	}
	if r.mapping == HiROM {
		return ExHiROMSwapped
	}
	return ExLoROMSwapped
}

// Deinterleave undoes the order in which some copiers stored a HiROM game: the
// upper half of every bank, and then the lower halves. It gives nil for a file
// that cannot be in that order. A LoROM game with a wrong map mode looks the
// same, so likely says whether anything else points to a copier.
func Deinterleave(file []byte) (ordered []byte, likely bool) {
	r, found := bestReading(file)
	if !found || r.mapping.wholeBanks() || len(r.rom)%(2*bankSize) != 0 || !r.header.declares(HiROM) && !r.header.declares(ExHiROM) {
		return nil, false
	}
	// The two parts of a game above 4 MiB are interleaved each by itself, and
	// either may come first.
	large, small := r.rom, []byte(nil)
	if extra := len(r.rom) - plainMaxROM; extra > 0 && r.layout(r.rom) == ExLoROMSwapped {
		small, large = r.rom[:extra], r.rom[extra:]
	} else if extra > 0 {
		large, small = r.rom[:plainMaxROM], r.rom[plainMaxROM:]
	}
	const smallestHiROM = 512 << 10
	copierHeader := file[:len(file)-len(r.rom)]
	likely = r.mapModeIsCredible() && (len(copierHeader) > 0 || len(r.rom) >= smallestHiROM && r.sumsTo(r.rom))
	return slices.Concat(copierHeader, wholeBanksOf(large), wholeBanksOf(small)), likely
}

// mapModeIsCredible is false for a careless header, whose map mode may be anything,
// such as the last letter of a title that is too long. Copiers interleaved
// cartridges, and every cartridge has a checksum.
func (r reading) mapModeIsCredible() bool {
	h := r.header
	titleOverflows := h[fieldMapMode] == '!' && h[fieldMapMode-1] > ' '
	return h.hasChecksum() && !titleOverflows && (len(r.rom) > plainMaxROM || !h.declares(ExHiROM))
}

func wholeBanksOf(interleaved []byte) []byte {
	rom := make([]byte, 0, len(interleaved))
	upper, lower := interleaved[:len(interleaved)/2], interleaved[len(interleaved)/2:]
	for at := 0; at < len(upper); at += bankSize {
		rom = append(append(rom, lower[at:at+bankSize]...), upper[at:at+bankSize]...)
	}
	return rom
}
