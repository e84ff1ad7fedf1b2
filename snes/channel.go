package snes

// The bits of DMAP, a channel's first register.
const (
	dmapPattern   = 7 << 0
	dmapFixed     = 1 << 3
	dmapDecrement = 1 << 4
	dmapIndirect  = 1 << 6
	dmapToBusA    = 1 << 7
)

// patterns are the units of a transfer: each byte's offset from the first port.
var patterns = [8]struct {
	length  uint8
	offsets [4]uint8
	paired  bool // each port takes two bytes running
}{
	{1, [4]uint8{0, 0, 0, 0}, false}, {2, [4]uint8{0, 1, 0, 1}, false}, {2, [4]uint8{0, 0, 0, 0}, true}, {4, [4]uint8{0, 0, 1, 1}, true},
	{4, [4]uint8{0, 1, 2, 3}, false}, {4, [4]uint8{0, 1, 0, 1}, false}, {2, [4]uint8{0, 0, 0, 0}, true}, {4, [4]uint8{0, 0, 1, 1}, true},
}

// channel is the registers at $43x0.
type channel struct {
	Address      uint16 // A1T: on bus A, or of the HDMA table's start
	Count        uint16 // DAS: bytes left, or HDMA's indirect address
	TableAddress uint16 // A2A
	Mode         uint8  // DMAP
	Port         uint8  // BBAD
	Bank         uint8  // A1B
	IndirectBank uint8  // DASB
	Lines        uint8  // NTRL
	Spare        uint8
}

func (ch *channel) inBank(address uint16) uint32 { return uint32(ch.Bank)<<16 | uint32(address) }

// unitSource is where HDMA finds the channel's next unit.
func (ch *channel) unitSource() (bank uint32, address *uint16) {
	if ch.Mode&dmapIndirect != 0 {
		return uint32(ch.IndirectBank) << 16, &ch.Count
	}
	return uint32(ch.Bank) << 16, &ch.TableAddress
}

// shiftInAddress takes the table's next byte as the top of the indirect address.
func (ch *channel) shiftInAddress(value uint8) {
	ch.Count = ch.Count>>8 | uint16(value)<<8
	ch.TableAddress++
}

// port is where a byte of the unit goes.
func (ch *channel) port(index uint8) uint8 {
	return ch.Port + patterns[ch.Mode&dmapPattern].offsets[index%4]
}

// feedsPPU reports whether every byte of the unit is written to the PPU.
func (ch *channel) feedsPPU() bool { return ch.Port < portAPU-3 && ch.Mode&dmapToBusA == 0 }

func (ch *channel) usesOnePort() bool { return patterns[ch.Mode&dmapPattern].offsets == [4]uint8{} }

// stride is what each byte of a general DMA adds to its address.
func (ch *channel) stride() uint16 {
	switch {
	case ch.Mode&dmapFixed != 0:
		return 0
	case ch.Mode&dmapDecrement != 0:
		return 0xFFFF
	}
	return 1
}

func (ch *channel) read(register uint16, openBus uint8) uint8 {
	switch register & 0xF {
	case 0x0:
		return ch.Mode
	case 0x1:
		return ch.Port
	case 0x2, 0x3:
		return byteOf(ch.Address, register)
	case 0x4:
		return ch.Bank
	case 0x5, 0x6:
		return byteOf(ch.Count, register-1)
	case 0x7:
		return ch.IndirectBank
	case 0x8, 0x9:
		return byteOf(ch.TableAddress, register)
	case 0xA:
		return ch.Lines
	case 0xB, 0xF:
		return ch.Spare
	}
	return openBus
}

func (ch *channel) write(register uint16, value uint8) {
	switch register & 0xF {
	case 0x0:
		ch.Mode = value
	case 0x1:
		ch.Port = value
	case 0x2:
		ch.Address = withLow(ch.Address, value)
	case 0x3:
		ch.Address = withHigh(ch.Address, value)
	case 0x4:
		ch.Bank = value
	case 0x5:
		ch.Count = withLow(ch.Count, value)
	case 0x6:
		ch.Count = withHigh(ch.Count, value)
	case 0x7:
		ch.IndirectBank = value
	case 0x8:
		ch.TableAddress = withLow(ch.TableAddress, value)
	case 0x9:
		ch.TableAddress = withHigh(ch.TableAddress, value)
	case 0xA:
		ch.Lines = value
	case 0xB, 0xF:
		ch.Spare = value
	}
}
