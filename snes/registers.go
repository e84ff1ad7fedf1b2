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

func (b *bus) readRegister(register uint16) uint8 {
	open := b.cpu.OpenBus
	// An idle loop may wait on these three.
	switch register {
	case regRDNMI:
		return bitIf(b.timer.acknowledgeNMI(), 0x80) | open&0x70 | rdnmiVersion
	case regTIMEUP:
		return bitIf(b.timer.acknowledgeIRQ(), 0x80) | open&0x7F
	case regHVBJOY:
		return b.readBlanking() | open&0x3E
	}
	b.cpu.Disturbed = true
	switch {
	case register == regJOYA:
		return b.ports.read(0, b.cpu.Clock) | open&0xFC
	case register == regJOYB:
		return b.ports.read(1, b.cpu.Clock) | open&0xE0 | 0x1C // three inputs are grounded
	case register == regRDIO:
		return b.ports.IO
	case register&^1 == regRDDIVL:
		b.math.runTo(b.cpu.Cycles)
		return byteOf(b.math.Quotient, register)
	case register&^1 == regRDMPYL:
		b.math.runTo(b.cpu.Cycles)
		return byteOf(b.math.Product, register)
	case register >= regJOY1L && register <= regJOY4H:
		b.ports.runTo(b.cpu.Clock)
		return byteOf(b.ports.Results[(register-regJOY1L)/2], register)
	case register >= regFirstChannel && register <= regLastChannel:
		return b.dma.channelAt(register).read(register, open)
	}
	return open
}

func (b *bus) readBlanking() uint8 {
	b.ports.runTo(b.cpu.Clock)
	h, edge := b.schedule.h(), b.schedule.line.Clocks
	if h < hBlankEnd {
		edge = hBlankEnd
	} else if h < hBlankStart {
		edge = hBlankStart
	}
	b.skipper.steadyUntil = min(b.skipper.steadyUntil, b.schedule.beam.LineStart+int64(edge), b.ports.nextStep())
	return bitIf(b.ports.Busy, hvbjoyBusy) | bitIf(edge != hBlankStart, hvbjoyHBlank) | bitIf(b.schedule.line.VBlank, hvbjoyVBlank)
}

func (b *bus) writeRegister(register uint16, value uint8) {
	switch register {
	case regJOYWR:
		b.ports.runTo(b.cpu.Clock)
		b.ports.setLatch(value&1 != 0)
	case regNMITIMEN:
		b.ports.runTo(b.cpu.Clock)
		b.ports.AutoRead = value&nmitimenAutoRead != 0
		b.timer.enableInterrupts(value)
	case regWRIO:
		b.ports.runTo(b.cpu.Clock)
		b.ports.IO = value
		b.ppu.SetLatchPin(value&ioPort2 != 0, b.schedule.h())
	case regWRMPYA:
		b.math.Multiplicand = value
	case regWRMPYB:
		b.math.multiply(value, b.cpu.Cycles)
	case regWRDIVL:
		b.math.Dividend = withLow(b.math.Dividend, value)
	case regWRDIVH:
		b.math.Dividend = withHigh(b.math.Dividend, value)
	case regWRDIVB:
		b.math.divide(value, b.cpu.Cycles)
	case regHTIMEL, regHTIMEH, regVTIMEL, regVTIMEH:
		b.timer.setTarget(register, value)
	case regMDMAEN:
		b.dma.General = value
		b.schedule.plan()
	case regHDMAEN:
		b.dma.Horizontal = value
		// An HDMA request is sampled between CPU cycles, so one that falls inside this
		// write's cycle sees the new value.
		b.dma.planHDMA(b.cpu.Clock - fastClocks)
		b.schedule.plan()
		b.schedule.advance(0)
	case regMEMSEL:
		b.control.FastROM = value&1 != 0
		b.applyROMSpeed()
	default:
		if register >= regFirstChannel && register <= regLastChannel {
			b.dma.channelAt(register).write(register, value)
		}
	}
}
