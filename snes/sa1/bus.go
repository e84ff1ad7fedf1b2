package sa1

import (
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

// side is one of the two CPUs, which see different things at some addresses.
type side bool

const (
	consoleSide side = false
	ownSide     side = true
)

const (
	blockSize      = 8 << 10
	bwRAMAddresses = 256 << 10
	iRAMChunk      = 256

	blockBitmap = 1 << 7 // in BMAP: the block is of pixels
)

func isRegister(address uint32) bool { return address&0x40FE00 == 0x2200 }

// device is a memory of the chip's.
type device uint8

const (
	nothing device = iota
	internalRAM
	bwRAM
	bitmap
	rom // which the page tables find, and decode does not
	deviceCount
)

// decode finds an address's device, and its offset there.
func (c *chip) decode(from side, address uint32) (device, uint32) {
	bank, offset := address>>16, address&0xFFFF
	switch {
	case bank&0xF0 == 0x40, bank&0xF0 == 0x50 && from == ownSide:
		return bwRAM, address % bwRAMAddresses
	case bank&0xF0 == 0x60 && from == ownSide:
		return bitmap, address & 0xFFFFF
	case bank&0x40 != 0:
	case offset&0xF800 == 0x3000, offset < w65816.PageSize && from == ownSide:
		return internalRAM, offset % w65816.PageSize
	case offset&0xE000 != 0x6000:
	case from == consoleSide:
		return bwRAM, blockOffset(c.ConsoleBlock, address) % bwRAMAddresses
	case c.Banks.OwnBlock&blockBitmap != 0:
		return bitmap, blockOffset(c.Banks.OwnBlock&^blockBitmap, address)
	default:
		return bwRAM, blockOffset(c.Banks.OwnBlock, address) % bwRAMAddresses
	}
	return nothing, 0
}

func blockOffset(block uint8, address uint32) uint32 {
	return uint32(block)*blockSize + address%blockSize
}

// Read is a read by the console's CPU.
func (c *chip) Read(address uint32, openBus uint8, clock int64) uint8 {
	device, offset := c.decode(consoleSide, address)
	if device != nothing {
		c.giveUpAhead()
	}
	c.catchUp(clock)
	switch {
	case isRegister(address) && uint16(address) == regSFR:
		return c.ToConsole.Flags | c.ToConsole.Control&(signalMessage|scntNMIVector|scntIRQVector)
	case device == internalRAM:
		return c.iRAM[offset]
	case device == bwRAM && c.DMA.Converting:
		c.wake()
		return c.readConverted(offset)
	case device == bwRAM:
		return c.readBWRAM(offset, openBus)
	}
	return openBus
}

// Write is a write by the console's CPU.
func (c *chip) Write(address uint32, value uint8, clock int64) {
	c.giveUpAhead()
	c.catchUp(clock)
	c.wake()
	if isRegister(address) {
		c.writeFromConsole(uint16(address), value)
	} else {
		c.writeMemory(consoleSide, address, value)
	}
}

func (c *chip) wake() { c.idle, c.cpu.Disturbed = false, true }

func (c *chip) writeMemory(from side, address uint32, value uint8) {
	switch device, offset := c.decode(from, address); device {
	case internalRAM:
		allowed := c.ConsoleIRAMWrites
		if from == ownSide {
			allowed = c.Banks.OwnIRAMWrites
		}
		if allowed>>(offset/iRAMChunk)&1 != 0 {
			c.iRAM[offset] = value
		}
	case bwRAM:
		c.writeBWRAM(offset, value)
	case bitmap:
		offset, shift, mask := c.locatePixel(offset)
		c.writeBWRAM(offset, c.readBWRAM(offset, 0)&^(mask<<shift)|value&mask<<shift)
	}
}

// bwRAMPage is nil on a board without BW-RAM, whose size is a power of two.
func (c *chip) bwRAMPage(offset uint32) *w65816.Page {
	if len(c.slot.RAM) == 0 {
		return nil
	}
	return (*w65816.Page)(c.slot.RAM[int(offset%bwRAMAddresses)&(len(c.slot.RAM)-w65816.PageSize):])
}

func (c *chip) readBWRAM(offset uint32, openBus uint8) uint8 {
	if page := c.bwRAMPage(offset); page != nil {
		return page[offset%w65816.PageSize]
	}
	return openBus
}

func (c *chip) writeBWRAM(offset uint32, value uint8) {
	if c.Banks.writable(offset) {
		c.storeBWRAM(offset, value)
	}
}

// storeBWRAM ignores the protection, as DMA does.
func (c *chip) storeBWRAM(offset uint32, value uint8) {
	if page := c.bwRAMPage(offset); page != nil {
		c.ahead.savePage(page)
		page[offset%w65816.PageSize] = value
	}
}

// locatePixel finds a pixel in BW-RAM, where the leftmost is in the low bits.
func (c *chip) locatePixel(pixel uint32) (offset uint32, shift, mask uint8) {
	depth := uint32(4)
	if c.TwoBitPixels {
		depth = 2
	}
	return pixel * depth / 8 % bwRAMAddresses, uint8(pixel * depth % 8), 1<<depth - 1
}

// cpuBus is the chip as its own CPU sees it.
type cpuBus chip

func (b *cpuBus) Read(address uint32) uint8 {
	c := (*chip)(b)
	index := w65816.PageOf(address)
	c.advance(int64(c.cpu.Map.Clocks[index]))
	if page := c.cpu.Map.Read[index]; page != nil {
		c.cpu.OpenBus = page[address%w65816.PageSize]
	} else if isRegister(address) {
		c.cpu.OpenBus = c.readRegister(uint16(address))
	} else if device, pixel := c.decode(ownSide, address); device == bitmap {
		offset, shift, mask := c.locatePixel(pixel)
		c.cpu.OpenBus = c.readBWRAM(offset, 0) >> shift & mask
	}
	return c.cpu.OpenBus
}

func (b *cpuBus) Write(address uint32, value uint8) {
	c := (*chip)(b)
	c.advance(int64(c.cpu.Map.Clocks[w65816.PageOf(address)]))
	c.cpu.OpenBus = value
	switch register := uint16(address); {
	case !isRegister(address):
		c.writeMemory(ownSide, address, value)
		c.openPage(address)
	case register >= regMCNT:
		c.writeCalculators(register, value)
	default:
		sent := c.ToConsole
		c.writeFromOwn(register, value)
		c.ahead.signalled = c.ahead.signalled || c.ToConsole != sent
	}
}

// ReadLatch implements w65816.Latches for the arithmetic unit's result.
func (b *cpuBus) ReadLatch(address uint32, short bool) (value uint16, ok bool) {
	index := uint16(address) - regMR
	if !isRegister(address) || index >= regOF-regMR-1 {
		return 0, false
	}
	if value = uint16(b.Arithmetic.Result >> (8 * index % 64)); short {
		value &= 0xFF
	}
	return value, true
}

// WriteLatch implements w65816.Latches for the arithmetic unit's operands.
func (b *cpuBus) WriteLatch(address uint32, value uint16, short bool) bool {
	switch register := uint16(address); {
	case !isRegister(address):
		return false
	case short && register >= regMCNT:
		(*chip)(b).writeCalculators(register, uint8(value))
	case register == regMA:
		b.Arithmetic.A = value
	case register == regMB:
		b.Arithmetic.B = value
		b.Arithmetic.calculate()
	default:
		return false
	}
	return true
}

func (b *cpuBus) Idle() { (*chip)(b).advance(cycleClocks) }

func (b *cpuBus) Skip(loop w65816.Loop) (iterations int64, wantsEnds bool) {
	c := (*chip)(b)
	if c.slot.Config.NoFastPaths {
		return 0, false
	}
	c.idle = c.timerDue == cart.Never
	iterations = max(min(c.target, c.timerDue)-c.cpu.Clock-bwRAMClocks-1, 0) / loop.Period
	c.cpu.Clock += iterations * loop.Period
	return iterations, false
}
