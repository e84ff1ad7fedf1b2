package sa1

// Registers that the console writes.
const (
	regCCNT  = 0x2200
	regSIE   = 0x2201
	regSIC   = 0x2202
	regCRV   = 0x2203
	regCNV   = 0x2205
	regCIV   = 0x2207
	regCXB   = 0x2220 // and three more ROM blocks
	regBMAPS = 0x2224
	regSBWE  = 0x2226
	regBWPA  = 0x2228
	regSIWP  = 0x2229
)

// Registers that the SA-1 writes.
const (
	regSCNT = 0x2209
	regCIE  = 0x220A
	regCIC  = 0x220B
	regSNV  = 0x220C
	regSIV  = 0x220E
	regTMC  = 0x2210
	regCTR  = 0x2211
	regHCNT = 0x2212
	regVCNT = 0x2214
	regBMAP = 0x2225
	regCBWE = 0x2227
	regCIWP = 0x222A
	regDCNT = 0x2230
	regDTC  = 0x2238
	regBBF  = 0x223F
	regBRF  = 0x2240 // 16 pixels
	regMCNT = 0x2250
	regMA   = 0x2251
	regMB   = 0x2253
	regVBD  = 0x2258
	regVDA  = 0x2259
)

// Registers that both write.
const (
	regCDMA = 0x2231
	regSDA  = 0x2232
	regDDA  = 0x2235
)

// Registers to read. The console reads the first, and the SA-1 the rest.
const (
	regSFR = 0x2300
	regCFR = 0x2301
	regHCR = 0x2302
	regVCR = 0x2304
	regMR  = 0x2306
	regOF  = 0x230B
	regVDP = 0x230C
)

const topBit = 1 << 7

func setByte[T uint16 | uint32](number *T, index uint16, value uint8) {
	*number = *number&^(0xFF<<(8*index)) | T(value)<<(8*index)
}

func (c *chip) writeFromConsole(register uint16, value uint8) {
	switch register {
	case regCCNT:
		c.control(value)
	case regSIE:
		c.ToConsole.Enabled = value & (signalIRQ | flagDMA)
	case regSIC:
		c.ToConsole.Flags &^= value
	case regCRV, regCRV + 1:
		c.setVectorByte(&c.ResetVector, register-regCRV, value)
	case regCNV, regCNV + 1:
		c.setVectorByte(&c.ToSA1.NMIVector, register-regCNV, value)
	case regCIV, regCIV + 1:
		c.setVectorByte(&c.ToSA1.IRQVector, register-regCIV, value)
	case regCXB, regCXB + 1, regCXB + 2, regCXB + 3:
		c.Banks.ROM[register-regCXB] = value & (romBlockLow | romBlockMask)
	case regBMAPS:
		c.ConsoleBlock = value
	case regSBWE:
		c.Banks.ConsoleAllows = value&topBit != 0
	case regBWPA:
		c.Banks.ProtectedSize = value & 0xF
	case regSIWP:
		c.ConsoleIRAMWrites = value
	case regCDMA, regSDA, regSDA + 1, regSDA + 2, regDDA, regDDA + 1, regDDA + 2:
		c.writeDMA(register, value)
	}
	c.remap()
}

func (c *chip) writeFromOwn(register uint16, value uint8) {
	switch register {
	case regSCNT:
		changed := c.ToConsole.Control ^ value
		c.ToConsole.Control = value
		c.ToConsole.Flags |= value & signalIRQ
		if changed&(scntNMIVector|scntIRQVector) != 0 {
			c.mapVectors()
		}
	case regCIE:
		c.setInterrupts(c.ToSA1.Flags, value)
	case regCIC:
		c.setInterrupts(c.ToSA1.Flags&^value, c.ToSA1.Enabled)
	case regSNV, regSNV + 1:
		c.setVectorByte(&c.ToConsole.NMIVector, register-regSNV, value)
	case regSIV, regSIV + 1:
		c.setVectorByte(&c.ToConsole.IRQVector, register-regSIV, value)
	case regBMAP:
		c.Banks.OwnBlock = value
	case regCBWE:
		c.Banks.OwnAllows = value&topBit != 0
	case regCIWP:
		c.Banks.OwnIRAMWrites = value
	case regBBF:
		c.TwoBitPixels = value&topBit != 0
	case regTMC, regCTR, regHCNT, regHCNT + 1, regVCNT, regVCNT + 1:
		c.writeTimer(register, value)
	default:
		c.writeDMA(register, value)
	}
	c.remap()
}

func (c *chip) setVectorByte(vector *uint16, index uint16, value uint8) {
	setByte(vector, index, value)
	c.mapVectors()
}

func (c *chip) writeCalculators(register uint16, value uint8) {
	switch register {
	case regMCNT:
		c.Arithmetic.setMode(value)
	case regMA, regMA + 1:
		setByte(&c.Arithmetic.A, register-regMA, value)
	case regMB:
		setByte(&c.Arithmetic.B, 0, value)
	case regMB + 1:
		setByte(&c.Arithmetic.B, 1, value)
		c.Arithmetic.calculate()
	case regVBD:
		c.Bits.setMode(value)
	case regVDA, regVDA + 1, regVDA + 2:
		c.Bits.setAddress(register-regVDA, value)
	}
}

// readRegister is a read of a register by the SA-1's own CPU.
func (c *chip) readRegister(register uint16) uint8 {
	switch register {
	case regCFR:
		return c.ToSA1.Flags | c.ToSA1.Control&signalMessage
	case regHCR, regHCR + 1, regVCR, regVCR + 1:
		if register == regHCR {
			c.latchTimer()
		}
		return uint8(c.Timer.Latched[(register-regHCR)/2] >> (register & 1 * 8))
	case regMR, regMR + 1, regMR + 2, regMR + 3, regMR + 4:
		return uint8(c.Arithmetic.Result >> (8 * (register - regMR)))
	case regOF:
		return c.Arithmetic.Overflow
	case regVDP, regVDP + 1:
		return c.readBits(register - regVDP)
	}
	return c.cpu.OpenBus
}
