package gsu

import "math/bits"

// execute starts instructions until a time or a STOP.
func (g *GSU) execute(until int64) {
	g.previous = nil
	for at := g.pipeline(); ; {
		in := g.recall(at)
		if in != nil && g.Clock+in.clocks <= until && (in.origin == fromCache || g.ROMBusyUntil <= g.Clock) {
			g.Clock += in.clocks
		} else {
			g.R[regPC], g.Next = at.pc(), at.opcode()
			if in = g.decode(until); in == nil {
				return
			}
		}
		if g.previous != nil {
			g.link(in)
		}
		if at = g.runLinked(in, max(until, g.Clock)); !g.Running {
			until = 0
		}
	}
}

// runLinked runs an instruction that has been fetched, and then those that are
// linked to it and can be fetched by a time. It returns where the next one begins.
//
// A case that calls a method loads the loop's variables again afterwards. Otherwise
// the compiler would save them to the stack for every instruction.
func (g *GSU) runLinked(in *instruction, until int64) (at pipeline) {
	next, nextClocks, clock := in, int64(0), g.Clock
	for clock+nextClocks <= until {
		in, clock = next, clock+nextClocks
		at, next, nextClocks = in.then, in.next, in.nextClocks
		switch in.op {
		case doNothing:
		case doMove:
			*in.destination = *in.source
		case doMoveWithFlags:
			source := *in.source
			g.Overflow = source << 8
			g.put(in, source)

		case doAdd:
			g.put(in, g.add(*in.source, *in.second, 0))
		case doAddWithCarry:
			g.put(in, g.add(*in.source, *in.second, g.Carry))
		case doSubtract:
			g.put(in, g.add(*in.source, ^*in.second, 1))
		case doSubtractWithCarry:
			g.put(in, g.add(*in.source, ^*in.second, g.Carry))
		case doCompare:
			g.setFlags(g.add(*in.source, ^*in.second, 1))
		case doAnd:
			g.put(in, *in.source&*in.second)
		case doAndNot:
			g.put(in, *in.source&^*in.second)
		case doOr:
			g.put(in, *in.source|*in.second)
		case doXor:
			g.put(in, *in.source^*in.second)
		case doNot:
			g.put(in, ^*in.source)
		case doIncrement:
			g.put(in, *in.source+1)
		case doDecrement:
			g.put(in, *in.source-1)
		case doShiftRight:
			source := *in.source
			g.Carry = uint8(source & 1)
			g.put(in, source>>1)
		case doShiftSigned:
			source := *in.source
			g.Carry = uint8(source & 1)
			g.put(in, uint16(int16(source)>>1))
		case doHalve:
			source := *in.source
			if g.Carry = uint8(source & 1); source == 0xFFFF {
				source = 0
			}
			g.put(in, uint16(int16(source)>>1))
		case doRotateLeft:
			source := *in.source
			g.put(in, source<<1|uint16(g.Carry))
			g.Carry = uint8(source >> 15)
		case doRotateRight:
			source := *in.source
			g.put(in, source>>1|uint16(g.Carry)<<15)
			g.Carry = uint8(source & 1)
		case doSwap:
			g.put(in, bits.ReverseBytes16(*in.source))
		case doSignExtend:
			g.put(in, uint16(int8(*in.source)))
		case doLowByte:
			source := *in.source
			*in.destination = source & 0xFF
			g.setFlags(source << 8)
		case doHighByte:
			source := *in.source
			*in.destination = source >> 8
			g.setFlags(source & 0xFF00)
		case doMerge:
			*in.destination = g.merge()
		case doMultiply:
			clock += g.multiplyClocks(0, 1)
			g.put(in, uint16(int8(*in.source))*uint16(int8(*in.second)))
		case doMultiplyUnsigned:
			clock += g.multiplyClocks(0, 1)
			g.put(in, *in.source&0xFF*(*in.second&0xFF))
		case doMultiplyFraction, doMultiplyLong:
			clock += g.multiplyClocks(3, 7)
			g.put(in, g.multiplyLong(*in.source, in.op == doMultiplyLong))

		case doLoadWord, doLoadByte:
			g.Clock = clock
			*in.destination = g.load(*in.second, in.op == doLoadByte)
			at, next, nextClocks, clock = in.then, in.next, in.nextClocks, g.Clock
		case doStoreWord, doStoreByte:
			g.Clock = clock
			g.store(*in.second, *in.source, in.op == doStoreByte)
			at, next, nextClocks, clock = in.then, in.next, in.nextClocks, g.Clock
		case doGetByte:
			clock = max(clock, g.ROMBusyUntil)
			*in.destination = uint16(g.ROMBuffer)
		case doGetHighByte:
			clock = max(clock, g.ROMBusyUntil)
			*in.destination = uint16(g.ROMBuffer)<<8 | *in.source&0xFF
		case doGetLowByte:
			clock = max(clock, g.ROMBusyUntil)
			*in.destination = *in.source&0xFF00 | uint16(g.ROMBuffer)
		case doGetSignedByte:
			clock = max(clock, g.ROMBusyUntil)
			*in.destination = uint16(int8(g.ROMBuffer))
		case doGetColour:
			clock = max(clock, g.ROMBusyUntil)
			g.setColour(g.ROMBuffer)
		case doSetRAMBank:
			clock, g.RAMBR = max(clock, g.RAMBusyUntil), uint8(*in.source&1)
		case doSetROMBank:
			clock, g.ROMBR = max(clock, g.ROMBusyUntil), uint8(*in.source)
		case doSetColour:
			g.setColour(uint8(*in.source))
		case doSetPlotOptions:
			g.PlotOptions = uint8(*in.source)
		case doPlot:
			g.Clock = clock
			g.plot()
			at, next, nextClocks, clock = in.then, in.next, in.nextClocks, g.Clock
		case doReadPixel:
			g.Clock = clock
			g.put(in, g.readPixel())
			at, next, nextClocks, clock = in.then, in.next, in.nextClocks, g.Clock

		case doBranch:
			if g.branchTaken(in.n) {
				at = at.jump(in.constant)
				next, nextClocks = in.linkedTarget(at)
			}
		case doLoop:
			source := *in.source
			if g.put(in, source-1); source != 1 {
				at = at.jump(g.R[regLoopStart])
				next, nextClocks = in.linkedTarget(at)
			}
		case doLongJump:
			source := *in.source
			g.PBR, at = uint8(*in.second), at.jump(source)
			g.Clock = clock
			g.moveCache(source)
			return at
		case doCache:
			if in.pc-g.CBR >= cacheLineSize {
				g.Clock = clock
				g.moveCache(in.pc)
				return at
			}
		case doStop:
			g.Clock = clock
			g.stop()
			return pipelineAt(at.pc(), opNOP)
		}
	}
	// A write to R14 or R15 has a further effect, so it is never linked.
	switch g.Clock = clock; in.written {
	case regPC:
		at = at.jump(g.R[regPC])
	case regROMPointer:
		g.fillROMBuffer()
	default:
		g.previous = in
	}
	return at
}

// stop leaves no trace of a masked IRQ. A game's handler tells the chip's IRQ
// from the console's timer by that flag.
func (g *GSU) stop() {
	g.Running = false
	g.IRQ = g.IRQ || g.CFGR&cfgrMaskIRQ == 0
}

func (g *GSU) setFlags(result uint16) { g.Nonzero, g.Sign = result, result }

// put gives an instruction its result, and sets the flags by it.
func (g *GSU) put(in *instruction, result uint16) {
	*in.destination = result
	g.setFlags(result)
}

func (g *GSU) add(a, b uint16, carry uint8) uint16 {
	sum := uint32(a) + uint32(b) + uint32(carry)
	g.Carry, g.Overflow = uint8(sum>>16), ^(a^b)&(a^uint16(sum))
	return uint16(sum)
}

// branchTaken is for opcodes $05 to $0F. After the first, they are pairs that
// test a condition for clear and for set.
func (g *GSU) branchTaken(n uint8) bool {
	var set bool
	switch n / 2 {
	case 2:
		return true
	case 3:
		set = (g.Sign^g.Overflow)>>15 != 0
	case 4:
		set = g.Nonzero == 0
	case 5:
		set = g.Sign>>15 != 0
	case 6:
		set = g.Carry != 0
	default:
		set = g.Overflow>>15 != 0
	}
	return set == (n%2 != 0)
}

// merge joins the high bytes of two coordinates. Its flags tell a texture
// mapper how far either has left the texture.
func (g *GSU) merge() uint16 {
	result := g.R[regMergeHigh]&0xFF00 | g.R[regMergeLow]>>8
	either := result | result<<8
	g.Sign, g.Overflow = either, either|either<<1
	g.Carry, g.Nonzero = bitIf(either&0xE000 != 0, 1), uint16(bitIf(either&0xF000 == 0, 1))
	return result
}

func (g *GSU) multiplyClocks(fastCycles, slowCycles int64) int64 {
	if g.CFGR&cfgrFastMultiply == 0 {
		fastCycles = slowCycles
	}
	return fastCycles * g.cycle
}

func (g *GSU) multiplyLong(source uint16, keepLow bool) uint16 {
	product := int32(int16(source)) * int32(int16(g.R[regFactor]))
	if keepLow {
		g.R[regLowProduct] = uint16(product)
	}
	g.Carry = uint8(product >> 15 & 1)
	return uint16(product >> 16)
}
