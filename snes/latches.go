package snes

// isLatch reports whether a register, and the next one too, takes fastClocks and
// changes nothing that the CPU must notice. That leaves out the interrupts, the
// starting of DMA, the speed of ROM and the status that idle loops wait on.
func isLatch(address uint32) bool {
	register := uint16(address)
	return inSystemBank(address) && (onBusB(address) && uint8(address) <= portWMADDH ||
		register >= regWRMPYA && register < regWRDIVB || register >= regRDDIVL && register < regJOY4H ||
		register >= regFirstChannel && register < regLastChannel)
}

// ReadLatch implements w65816.Latches.
func (b *bus) ReadLatch(address uint32, short bool) (value uint16, ok bool) {
	if !isLatch(address) {
		return 0, false
	}
	for i := uint32(0); ; i++ {
		b.schedule.advance(fastClocks - readHoldClocks)
		if onBusB(address) {
			b.cpu.OpenBus = b.readBusB(uint8(address + i))
			value |= uint16(b.cpu.OpenBus) << (i % 2 * 8)
		} else {
			value |= uint16(b.readRegister(uint16(address+i))) << (i % 2 * 8)
		}
		if short || i == 1 {
			return value, true
		}
		b.cpu.Clock += readHoldClocks
		b.cpu.Cycles++
	}
}

// WriteLatch implements w65816.Latches.
func (b *bus) WriteLatch(address uint32, value uint16, short bool) bool {
	if isDivisor := short && address&0x40FFFF == regWRDIVB; !isDivisor && !isLatch(address) {
		return false
	}
	b.writeLatch(address, uint8(value))
	if !short {
		b.writeLatch(address+1, uint8(value>>8))
	}
	return true
}

func (b *bus) writeLatch(address uint32, value uint8) {
	b.cpu.Cycles++
	if b.schedule.advance(fastClocks); onBusB(address) {
		b.writeBusB(uint8(address), value)
	} else {
		b.writeRegister(uint16(address), value)
	}
}
