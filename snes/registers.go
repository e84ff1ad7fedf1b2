package snes

// The 5A22's own registers.
const (
	regJOYWR = 0x4016 // written: the pads' latch
	regJOYA  = 0x4016
	regJOYB  = 0x4017

	regNMITIMEN = 0x4200 // enables NMI, the timer IRQ and automatic pad reading
	regWRIO     = 0x4201
	regWRMPYA   = 0x4202
	regWRMPYB   = 0x4203
	regWRDIVL   = 0x4204
	regWRDIVH   = 0x4205
	regWRDIVB   = 0x4206
	regHTIMEL   = 0x4207
	regHTIMEH   = 0x4208
	regVTIMEL   = 0x4209
	regVTIMEH   = 0x420A
	regMDMAEN   = 0x420B
	regHDMAEN   = 0x420C
	regMEMSEL   = 0x420D

	regRDNMI  = 0x4210
	regTIMEUP = 0x4211
	regHVBJOY = 0x4212
	regRDIO   = 0x4213
	regRDDIVL = 0x4214
	regRDMPYL = 0x4216
	regJOY1L  = 0x4218
	regJOY4H  = 0x421F

	regFirstChannel = 0x4300
	regLastChannel  = 0x437F
)

const (
	nmitimenAutoRead = 1 << 0
	nmitimenHTimer   = 1 << 4
	nmitimenVTimer   = 1 << 5
	nmitimenNMI      = 1 << 7

	hvbjoyBusy   = 1 << 0
	hvbjoyHBlank = 1 << 6
	hvbjoyVBlank = 1 << 7

	rdnmiVersion = 2
)

// The horizontal blank, as HVBJOY shows it.
const (
	hBlankEnd   = 4
	hBlankStart = 1096
)

// byteOf picks the half of a word that an even or an odd register holds.
func byteOf(word, register uint16) uint8 { return uint8(word >> (register & 1 * 8)) }

func withLow(word uint16, value uint8) uint16  { return word&0xFF00 | uint16(value) }
func withHigh(word uint16, value uint8) uint16 { return word&0x00FF | uint16(value)<<8 }

func bitIf(set bool, bit uint8) uint8 {
	if set {
		return bit
	}
	return 0
}

func (c *Console) readRegister(register uint16) uint8 {
	open := c.cpu.OpenBus
	// An idle loop may wait on these three.
	switch register {
	case regRDNMI:
		return bitIf(c.acknowledgeNMI(), 0x80) | open&0x70 | rdnmiVersion
	case regTIMEUP:
		return bitIf(c.acknowledgeIRQ(), 0x80) | open&0x7F
	case regHVBJOY:
		return c.readBlanking() | open&0x3E
	}
	c.cpu.Disturbed = true
	switch {
	case register == regJOYA:
		return c.ports.read(0, c.cpu.Clock) | open&0xFC
	case register == regJOYB:
		return c.ports.read(1, c.cpu.Clock) | open&0xE0 | 0x1C // three inputs are grounded
	case register == regRDIO:
		return c.ports.IO
	case register&^1 == regRDDIVL:
		c.math.runTo(c.cpu.Cycles)
		return byteOf(c.math.Quotient, register)
	case register&^1 == regRDMPYL:
		c.math.runTo(c.cpu.Cycles)
		return byteOf(c.math.Product, register)
	case register >= regJOY1L && register <= regJOY4H:
		c.ports.runTo(c.cpu.Clock)
		return byteOf(c.ports.Results[(register-regJOY1L)/2], register)
	case register >= regFirstChannel && register <= regLastChannel:
		return c.dma.channelAt(register).read(register, open)
	}
	return open
}

func (c *Console) readBlanking() uint8 {
	c.ports.runTo(c.cpu.Clock)
	h, edge := c.h(), c.line.Clocks
	if h < hBlankEnd {
		edge = hBlankEnd
	} else if h < hBlankStart {
		edge = hBlankStart
	}
	c.steadyUntil = min(c.steadyUntil, c.beam.LineStart+int64(edge), c.ports.nextStep())
	return bitIf(c.ports.Busy, hvbjoyBusy) | bitIf(edge != hBlankStart, hvbjoyHBlank) | bitIf(c.line.VBlank, hvbjoyVBlank)
}

func (c *Console) writeRegister(register uint16, value uint8) {
	switch register {
	case regJOYWR:
		c.ports.runTo(c.cpu.Clock)
		c.ports.setLatch(value&1 != 0)
	case regNMITIMEN:
		c.ports.runTo(c.cpu.Clock)
		c.ports.AutoRead = value&nmitimenAutoRead != 0
		c.enableInterrupts(value)
	case regWRIO:
		c.ports.runTo(c.cpu.Clock)
		c.ports.IO = value
		c.ppu.SetLatchPin(value&ioPort2 != 0, c.h())
	case regWRMPYA:
		c.math.Multiplicand = value
	case regWRMPYB:
		c.math.multiply(value, c.cpu.Cycles)
	case regWRDIVL:
		c.math.Dividend = withLow(c.math.Dividend, value)
	case regWRDIVH:
		c.math.Dividend = withHigh(c.math.Dividend, value)
	case regWRDIVB:
		c.math.divide(value, c.cpu.Cycles)
	case regHTIMEL, regHTIMEH, regVTIMEL, regVTIMEH:
		c.setTimer(register, value)
	case regMDMAEN:
		c.dma.General = value
		c.plan()
	case regHDMAEN:
		c.dma.Horizontal = value
		// An HDMA request is sampled between CPU cycles, so one that falls inside this
		// write's cycle sees the new value.
		c.planHDMA(c.cpu.Clock - fastClocks)
		c.plan()
		c.advance(0)
	case regMEMSEL:
		c.control.FastROM = value&1 != 0
		c.applyROMSpeed()
	default:
		if register >= regFirstChannel && register <= regLastChannel {
			c.dma.channelAt(register).write(register, value)
		}
	}
}
