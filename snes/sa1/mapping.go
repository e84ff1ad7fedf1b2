package sa1

import (
	"encoding/binary"

	"twoup/snes/cart"
	"twoup/snes/w65816"
)

const (
	romBlockSize = 1 << 20
	romBlockMask = 7
	romBlockLow  = 1 << 7 // the block shows in the LoROM banks too
)

// banks are the registers that the page tables follow from.
type banks struct {
	ROM           [4]uint8
	OwnBlock      uint8 // of BW-RAM, at $6000
	OwnIRAMWrites uint8
	// The start of BW-RAM is protected from both CPUs unless either allows writes.
	ConsoleAllows, OwnAllows bool
	ProtectedSize            uint8 `max:"15"` // a power of two, in units of 256 bytes
}

// writableFrom is the size of the protected start of BW-RAM.
func (b *banks) writableFrom() uint32 {
	if b.ConsoleAllows || b.OwnAllows {
		return 0
	}
	return 256 << b.ProtectedSize
}

func (b *banks) writable(offset uint32) bool { return offset >= b.writableFrom() }

var (
	everywhere = cart.Area{LastBank: 0xFF, Last: 0xFFFF}
	blockArea  = cart.Area{LastBank: 0x3F, First: 0x6000, Last: 0x7FFF, Mirrored: true}
	bwRAMArea  = cart.Area{FirstBank: 0x40, LastBank: 0x5F, Last: 0xFFFF}
	// The console reaches BW-RAM here, and ROM is not here.
	sharedArea = cart.Area{FirstBank: 0x40, LastBank: 0x7D, Last: 0xFFFF}
	romAreas   = [...]cart.Area{
		{LastBank: 0x3F, First: 0x8000, Last: 0xFFFF, Mirrored: true},
		{FirstBank: 0xC0, LastBank: 0xFF, Last: 0xFFFF},
	}
	iRAMAreas = [...]cart.Area{
		{LastBank: 0x3F, First: 0x0000, Last: 0x07FF, Mirrored: true},
		{LastBank: 0x3F, First: 0x3000, Last: 0x37FF, Mirrored: true},
	}
)

func (c *chip) mapFixedAreas() {
	sharedArea.Unmap(c.slot.Map)
	blockArea.Unmap(c.slot.Map)
	// These differ from any first value, so that everything gets mapped.
	c.mapped = banks{ROM: [4]uint8{0xFF, 0xFF, 0xFF, 0xFF}, OwnIRAMWrites: 0xFF, OwnAllows: true}
}

// remap brings the page tables up to date. Some games switch banks many times a
// frame, so it touches only what has changed.
func (c *chip) remap() {
	now, before := c.Banks, c.mapped
	if now == before {
		return
	}
	c.mapped = now
	for i := range uint8(len(now.ROM)) {
		if now.ROM[i] != before.ROM[i] {
			c.mapROM(i)
		}
	}
	if now.OwnIRAMWrites != before.OwnIRAMWrites {
		c.mapIRAM()
	}
	protectionChanged := now.writableFrom() != before.writableFrom()
	if protectionChanged {
		c.mapBWRAM(bwRAMArea)
	}
	if protectionChanged || now.OwnBlock != before.OwnBlock {
		c.mapBWRAM(blockArea)
	}
}

func (c *chip) mapROM(slot uint8) {
	register := c.Banks.ROM[slot]
	high, low := int(register&romBlockMask), int(slot)
	if register&romBlockLow != 0 {
		low = high
	}
	highBank, lowBank := 0xC0+slot<<4, slot&1<<5|slot&2<<6
	for _, m := range [...]*w65816.Map{c.slot.Map, &c.cpu.Map} {
		cart.Area{FirstBank: highBank, LastBank: highBank + 0x0F, Last: 0xFFFF}.MapROM(m, c.slot.ROM,
			func(address uint32) int { return high*romBlockSize + cart.HiROM.Offset(address)%romBlockSize })
		cart.Area{FirstBank: lowBank, LastBank: lowBank + 0x1F, First: 0x8000, Last: 0xFFFF}.MapROM(m, c.slot.ROM,
			func(address uint32) int { return low*romBlockSize + cart.LoROM.Offset(address)%romBlockSize })
	}
	if slot == 0 {
		c.vectorROM = c.cpu.Map.Read[vectorPage]
		c.mapVectors()
	}
}

func (c *chip) mapIRAM() {
	mapArea := cart.Area.MapROM // so that each write is checked
	if c.Banks.OwnIRAMWrites == 0xFF {
		mapArea = cart.Area.MapRAM
	}
	for _, area := range iRAMAreas {
		mapArea(area, &c.cpu.Map, c.iRAM[:], startOfMemory)
	}
}

func startOfMemory(uint32) int { return 0 }

// mapBWRAM leaves each page to be opened for writing when it is first written.
func (c *chip) mapBWRAM(area cart.Area) {
	for address := range area.Addresses() {
		var page *w65816.Page
		if device, offset := c.decode(ownSide, address); device == bwRAM {
			page = c.bwRAMPage(offset)
		}
		c.cpu.Map.Read[address/w65816.PageSize], c.cpu.Map.Write[address/w65816.PageSize] = page, nil
	}
}

const (
	vectorPage = 0xFFFF / w65816.PageSize

	nativeNMI, nativeIRQ       = 0xFFEA, 0xFFEE
	emulationNMI, emulationIRQ = 0xFFFA, 0xFFFE
	resetVector                = 0xFFFC
)

func setVector(page *w65816.Page, vector, handler uint16) {
	binary.LittleEndian.PutUint16(page[vector%w65816.PageSize:], handler)
}

func (c *chip) mapVectors() {
	own := &c.ownVectors
	*own = *c.vectorROM
	setVector(own, resetVector, c.ResetVector)
	setVector(own, nativeNMI, c.ToSA1.NMIVector)
	setVector(own, emulationNMI, c.ToSA1.NMIVector)
	setVector(own, nativeIRQ, c.ToSA1.IRQVector)
	setVector(own, emulationIRQ, c.ToSA1.IRQVector)
	c.cpu.Map.Read[vectorPage] = own

	c.slot.Map.Read[vectorPage] = c.vectorROM
	if replaced := c.ToConsole.Control & (scntNMIVector | scntIRQVector); replaced != 0 {
		c.consoleVectors = *c.vectorROM
		if replaced&scntNMIVector != 0 {
			setVector(&c.consoleVectors, nativeNMI, c.ToConsole.NMIVector)
		}
		if replaced&scntIRQVector != 0 {
			setVector(&c.consoleVectors, nativeIRQ, c.ToConsole.IRQVector)
		}
		c.slot.Map.Read[vectorPage] = &c.consoleVectors
	}
}
