package cart

// Mapping is how a board wires its ROM to the address bus.
type Mapping uint8

// The Ex forms hold more than 4 MiB: the first 4 in the upper banks, and the
// rest, with the header, in the lower ones. The values are stored in states and
// in the game database, so they never change.
const (
	LoROM Mapping = iota // 32 KiB in the top of each bank
	HiROM                // whole banks
	ExLoROM
	ExHiROM
	// SlottedLoROM is the board with a slot for a Satellaview memory pack. Its
	// third MiB is in banks $80-$9F.
	SlottedLoROM
	// A file can also hold an Ex form with the lower banks' part first. Parse
	// gives its ROM in the usual order, with the usual Mapping.
	ExLoROMSwapped
	ExHiROMSwapped
)

const (
	bankSize    = 32 << 10 // LoROM's, and the unit of real ROMs' sizes
	plainMaxROM = 4 << 20
)

var mappingNames = [...]string{
	LoROM: "LoROM", HiROM: "HiROM", ExLoROM: "ExLoROM", ExHiROM: "ExHiROM",
	SlottedLoROM: "Slotted LoROM", ExLoROMSwapped: "Swapped ExLoROM", ExHiROMSwapped: "Swapped ExHiROM",
}

func (m Mapping) String() string { return mappingNames[m] }

func (m Mapping) wholeBanks() bool { return m == HiROM || m == ExHiROM }

// Offset is where in the ROM an address falls, before any mirroring.
func (m Mapping) Offset(address uint32) int {
	offset := int(address % plainMaxROM)
	if !m.wholeBanks() {
		offset = int(address>>16&0x7F*bankSize + address%bankSize)
	}
	switch {
	case (m == ExLoROM || m == ExHiROM) && address < upperHalf:
		offset += plainMaxROM
	case m == SlottedLoROM && address >= upperHalf && offset < 1<<20:
		offset += 2 << 20
	}
	return offset
}

// romAreas are the addresses at which the console selects the cartridge.
var romAreas = [...]Area{
	{FirstBank: 0x00, LastBank: 0x3F, First: 0x8000, Last: 0xFFFF, Mirrored: true},
	{FirstBank: 0x40, LastBank: 0x7D, First: 0x0000, Last: 0xFFFF},
	{FirstBank: 0xC0, LastBank: 0xFF, First: 0x0000, Last: 0xFFFF},
}

func (s *Slot) mapBoard() {
	for _, area := range romAreas {
		area.MapROM(s.Map, s.ROM, s.Mapping.Offset)
	}
	switch {
	case s.RAM == nil:
	case s.Mapping.wholeBanks():
		s.mapHiROMRAM()
	default:
		s.mapLoROMRAM()
	}
}

func (s *Slot) mapHiROMRAM() {
	const window = 8 << 10
	area := Area{FirstBank: 0x20, LastBank: 0x3F, First: 0x6000, Last: 0x7FFF, Mirrored: true}
	if s.Mapping == ExHiROM {
		area.FirstBank = 0x00
	}
	area.MapRAM(s.Map, s.RAM, func(address uint32) int { return int(address>>16&0x1F*window + address%window) })
}

func (s *Slot) mapLoROMRAM() {
	// Small boards leave A15 out of the decoding, so RAM fills its banks.
	last := uint16(0x7FFF)
	if len(s.ROM) <= 2<<20 && len(s.RAM) <= bankSize {
		last = 0xFFFF
	}
	for _, area := range [...]Area{{FirstBank: 0x70, LastBank: 0x7D, Last: last}, {FirstBank: 0xF0, LastBank: 0xFF, Last: last}} {
		area.MapRAM(s.Map, s.RAM, func(address uint32) int { return LoROM.Offset(address & 0x0FFFFF) })
	}
}
