package gsu

import "math/bits"

// execute starts instructions until a time or a STOP.
func (g *GSU) execute(until int64) {
	g.until, g.previous = until, nil
	for at := g.pipeline(); ; {
		in := g.recall(at)
		if in == nil || in.lines&^g.CachedLines != 0 || !g.refetch(in) {
			g.R[regPC], g.Next = at.pc(), at.opcode()
			if in = g.decode(); in == nil {
				return
			}
		}
		if g.previous != nil {
			g.link(in)
		}
		if at = g.runLinked(in); !g.Running {
			g.until = 0
		}
	}
}

// refetch spends the time of a remembered instruction's fetches, if there is that much left.
func (g *GSU) refetch(in *instruction) bool {
	clock := g.Clock
	if in.origin == fromROM {
		clock = max(clock, g.ROMBusyUntil)
	}
	if clock += in.clocks; clock > g.until {
		return false
	}
	g.Clock = clock
	return true
}

// runLinked runs an instruction that has been fetched, and then those that are
// linked to it and can be fetched in time. It returns where the next one begins.
//
// It counts down the clocks that are left, and keeps Clock true only around calls.
//
//nolint:gocognit // an instruction set is a flat list
func (g *GSU) runLinked(in *instruction) (at pipeline) {
	g.until = max(g.until, g.Clock)
	next, left := in, g.until-g.Clock
run:
	for left >= 0 {
		in = next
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
			left -= g.multiplyClocks(0, 1)
			g.put(in, uint16(int8(*in.source))*uint16(int8(*in.second)))
		case doMultiplyUnsigned:
			left -= g.multiplyClocks(0, 1)
			g.put(in, *in.source&0xFF*(*in.second&0xFF))
		case doMultiplyFraction, doMultiplyLong:
			left -= g.multiplyClocks(3, 7)
			g.put(in, g.multiplyLong(*in.source, in.op == doMultiplyLong))

		case doLoadWord, doLoadByte:
			g.Clock = g.until - left
			*in.destination = g.load(*in.second, in.op == doLoadByte)
			left = g.until - g.Clock
		case doStoreWord, doStoreByte:
			g.Clock = g.until - left
			g.store(*in.second, *in.source, in.op == doStoreByte)
			left = g.until - g.Clock
		case doGetByte:
			left = min(left, g.until-g.ROMBusyUntil)
			*in.destination = uint16(g.ROMBuffer)
		case doGetHighByte:
			left = min(left, g.until-g.ROMBusyUntil)
			*in.destination = uint16(g.ROMBuffer)<<8 | *in.source&0xFF
		case doGetLowByte:
			left = min(left, g.until-g.ROMBusyUntil)
			*in.destination = *in.source&0xFF00 | uint16(g.ROMBuffer)
		case doGetSignedByte:
			left = min(left, g.until-g.ROMBusyUntil)
			*in.destination = uint16(int8(g.ROMBuffer))
		case doSetRAMBank:
			left, g.RAMBR = min(left, g.until-g.RAMBusyUntil), uint8(*in.source&1)
		case doSetROMBank:
			left, g.ROMBR = min(left, g.until-g.ROMBusyUntil), uint8(*in.source)
		case doSetPlotOptions:
			g.PlotOptions = uint8(*in.source)
			g.pen = penFor(g.PlotOptions, g.planes())
		case doReadPixel:
			g.Clock = g.until - left
			g.put(in, g.readPixel())
			left = g.until - g.Clock

		// Nearly every loop that draws ends with these three, which need no dispatch between them.
		case doSetColour, doGetColour:
			colour := uint8(*in.source)
			if in.op == doGetColour {
				colour, left = g.ROMBuffer, min(left, g.until-g.ROMBusyUntil)
			}
			if g.setColour(colour); !in.leadsTo(doLoop, left) {
				break
			}
			in, left = in.next, left-in.nextClocks
			fallthrough
		case doLoop:
			count := g.R[regLoopCount] - 1
			g.R[regLoopCount] = count
			if g.setFlags(count); count == 0 {
				break
			}
			if at = in.then.jump(g.R[regLoopStart]); !in.plots || in.target.from != at || in.target.clocks > left {
				goto follow
			}
			if in.target.then == in.from && g.R[regPlotX]%8 == 0 {
				g.Clock = g.until - left
				g.fillRows(in.target.clocks, in.clocks)
				left = g.until - g.Clock
				goto follow
			}
			in, left = in.target, left-in.target.clocks
			fallthrough
		case doPlot:
			x, y := uint8(g.R[regPlotX]), uint8(g.R[regPlotY])
			g.R[regPlotX]++
			if colour, drawn := g.colourAt(x, y); drawn {
				g.Clock = g.until - left
				g.plot(x, y, colour)
				left = g.until - g.Clock
			}

		case doBranch:
			if g.branchTaken(in.n) {
				at = in.then.jump(in.constant)
				goto follow
			}
		case doLongJump:
			source := *in.source
			g.PBR, g.Clock = uint8(*in.second), g.until-left
			g.moveCache(source)
			return in.then.jump(source)
		case doCache:
			if in.pc-g.CBR >= cacheLineSize {
				g.Clock = g.until - left
				g.moveCache(in.pc)
				return in.then
			}
		case doStop:
			g.Clock = g.until - left
			g.stop()
			return pipelineAt(in.then.pc(), opNOP)
		}
		next, left = in.next, left-in.nextClocks
	}

	// A write to R14 or R15 has a further effect, so it has no next instruction.
	left += in.nextClocks
	switch at = in.then; in.written {
	case regPC:
		at = at.jump(g.R[regPC])
	case regROMPointer:
		g.Clock = g.until - left
		g.fillROMBuffer()
		left = g.until - g.Clock
	}
follow:
	next = in.target
	if next == nil || next.from != at || next.clocks > left || next.origin == fromROM && g.until-left < g.ROMBusyUntil {
		g.Clock, g.previous = g.until-left, in
		return at
	}
	left -= next.clocks
	goto run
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
