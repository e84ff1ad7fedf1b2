package gsu

// instruction is an opcode with its prefixes and its operand worked in.
type instruction struct {
	// The operands point to registers, or to constant or pc.
	source, second, destination *uint16
	// next is the instruction at then, if nothing but the time need be checked on the
	// way to it. target is the last other one that followed, as after a jump.
	next, target *instruction
	clocks       int64 // that fetching it takes, besides any wait
	nextClocks   int64 // the clocks of next, or unlinked

	from, then pipeline
	placing    placing
	lines      uint32 // of the cache, that it is fetched from
	constant   uint16
	pc         uint16 // what it reads in R15
	op         operation
	n          uint8 // the opcode's low nibble
	written    uint8 // the number of the destination, or noRegister
	origin     origin
	crosses    bool // it is among the decoder's crossings
	plots      bool // its target is a PLOT, and both are in the cache
}

const (
	noRegister = 16
	// unlinked is more clocks than are ever left, so that one comparison finds both
	// the end of the time and the lack of a next instruction.
	unlinked = 1 << 62
)

// leadsTo reports whether the next instruction is of one operation, and can be fetched in time.
func (in *instruction) leadsTo(op operation, left int64) bool {
	return in.nextClocks <= left && in.next.op == op
}

// operation is what an opcode does after a given ALT prefix.
type operation uint8

const (
	// These write their destination.
	doMove operation = iota
	doMoveWithFlags
	doAdd
	doAddWithCarry
	doSubtract
	doSubtractWithCarry
	doAnd
	doAndNot
	doOr
	doXor
	doNot
	doIncrement
	doDecrement
	doShiftRight
	doShiftSigned
	doHalve
	doRotateLeft
	doRotateRight
	doSwap
	doSignExtend
	doLowByte
	doHighByte
	doMerge
	doMultiply
	doMultiplyUnsigned
	doMultiplyFraction
	doMultiplyLong
	doLoadWord
	doLoadByte
	doGetByte
	doGetHighByte
	doGetLowByte
	doGetSignedByte
	doReadPixel

	// These have no destination.
	doNothing
	doCompare
	doStoreWord
	doStoreByte
	doGetColour
	doSetRAMBank
	doSetROMBank
	doSetColour
	doSetPlotOptions
	doPlot

	// These may change the program's course.
	doBranch
	doLoop
	doLongJump
	doCache
	doStop
)

// forms is a kind's operation with no ALT, and after ALT1, ALT2 and ALT3.
type forms [4]operation

func always(op operation) forms               { return forms{op, op, op, op} }
func byAlt1(plain, alternate operation) forms { return forms{plain, alternate, plain, alternate} }

var operations = [...]forms{
	kindStop:          always(doStop),
	kindNOP:           always(doNothing),
	kindCache:         always(doCache),
	kindShiftRight:    always(doShiftRight),
	kindRotateLeft:    always(doRotateLeft),
	kindBranch:        always(doBranch),
	kindTo:            always(doMove),
	kindStore:         byAlt1(doStoreWord, doStoreByte),
	kindLoop:          always(doLoop),
	kindLoad:          byAlt1(doLoadWord, doLoadByte),
	kindPlot:          byAlt1(doPlot, doReadPixel),
	kindSwap:          always(doSwap),
	kindColour:        byAlt1(doSetColour, doSetPlotOptions),
	kindNot:           always(doNot),
	kindAdd:           byAlt1(doAdd, doAddWithCarry),
	kindSubtract:      {doSubtract, doSubtractWithCarry, doSubtract, doCompare},
	kindMerge:         always(doMerge),
	kindAnd:           byAlt1(doAnd, doAndNot),
	kindMultiply:      byAlt1(doMultiply, doMultiplyUnsigned),
	kindStoreBack:     always(doStoreWord),
	kindLink:          always(doMove),
	kindSignExtend:    always(doSignExtend),
	kindHalve:         byAlt1(doShiftSigned, doHalve),
	kindRotateRight:   always(doRotateRight),
	kindJump:          byAlt1(doMove, doLongJump),
	kindLowByte:       always(doLowByte),
	kindLongMultiply:  byAlt1(doMultiplyFraction, doMultiplyLong),
	kindByteImmediate: {doMove, doLoadWord, doStoreWord, doLoadWord},
	kindFrom:          always(doMoveWithFlags),
	kindHighByte:      always(doHighByte),
	kindOr:            byAlt1(doOr, doXor),
	kindIncrement:     always(doIncrement),
	kindGetColour:     {doGetColour, doGetColour, doSetRAMBank, doSetROMBank},
	kindDecrement:     always(doDecrement),
	kindGetByte:       {doGetByte, doGetHighByte, doGetLowByte, doGetSignedByte},
	kindWordImmediate: {doMove, doLoadWord, doStoreWord, doLoadWord},
}

// resolve finds an instruction's operation and operands. Unless its kind says
// otherwise, the prefix names the source and the destination, and the opcode's low
// nibble names the second operand.
func (g *GSU) resolve(in *instruction, given prefix, opcode uint8, operand uint16) {
	kind, n := kinds[opcode], opcode%16
	in.op, in.n, in.pc = operations[kind][given.Alt%4], n, in.then.pc()-1
	source, second, written := g.operand(in, given.Source), g.operand(in, n), given.Destination%16
	switch kind {
	case kindTo:
		written = n
	case kindFrom:
		source = second
	case kindIncrement, kindDecrement:
		source, written = second, n
	case kindAdd, kindSubtract, kindAnd, kindOr, kindMultiply:
		if given.Alt&alt2 != 0 && in.op != doCompare {
			in.constant, second = uint16(n), &in.constant
		}
	case kindByteImmediate, kindWordImmediate:
		in.constant, written = immediate(kind, given.Alt, operand), n
		if source, second = second, &in.constant; in.op == doMove {
			source = second
		}
	case kindStoreBack:
		second = &g.RAMAddress
	case kindBranch:
		in.constant = in.pc + uint16(int8(operand))
	case kindLink:
		in.constant, source, written = in.pc+uint16(n), &in.constant, regLink
	case kindJump:
		if in.op == doMove {
			source, written = second, regPC
		}
	default:
	}
	in.source, in.second, in.destination, in.written = source, second, &g.R[written], written
	if in.op >= doNothing {
		in.written = noRegister
	}
}

// operand is where an instruction reads a register. R15 is not kept up to date
// while instructions run, so each has its own copy.
func (g *GSU) operand(in *instruction, register uint8) *uint16 {
	if register == regPC {
		return &in.pc
	}
	return &g.R[register%16]
}

// immediate is a register's new value or, after an ALT, the address to load or
// store it at. A byte is a signed value, or the number of a word in RAM.
func immediate(k kind, alt uint8, operand uint16) uint16 {
	switch {
	case k == kindWordImmediate:
		return operand
	case alt != 0:
		return 2 * operand
	}
	return uint16(int8(operand))
}
