package snesapu

// form describes an opcode to runWhole, which works out every addressing mode by
// one sum, without a branch that the host could mispredict.
type form struct {
	mode
	action action
	// reads says which guards make the read of the operand more than a look at RAM.
	reads guard
}

// mode is an addressing mode. The address is the operand plus the indexes, each
// under its mask, and wraps within the direct page unless wrap has all its bits.
type mode struct {
	operand, wrap uint16
	x, y          uint8
	shift         uint8 // brings the operand down from the instruction's bytes
	size          uint8
	cycles        uint8 // up to and including the read of the operand
	immediate     bool
	pointer       pointerKind
	_             [2]uint8 // makes a form's size a power of two
}

// pointerKind says whether the address holds a pointer to the operand.
type pointerKind uint8

const (
	noPointer pointerKind = iota
	plainPointer
	pointerPlusY
)

// action is what runWhole does once it has the operand.
type action uint8

// These read at most one byte that the console could change, and write no port.
const (
	doOR action = iota
	doAND
	doEOR
	doCMP
	doADC
	doSBC
	doCompareX
	doCompareY
	doCompareImmediate
	doLoadA
	doLoadX
	doLoadY
	doAFromX
	doAFromY
	doXFromA
	doYFromA
	doIncrementA
	doDecrementA
	doIncrementX
	doDecrementX
	doIncrementY
	doDecrementY
	doShiftALeft
	doShiftARight
	doAlterA
	doExchangeNibbles
	doMultiply
	doSetCarry
	doClearCarry
	doNothing
	doPushA
	doPushX
	doPushY
	doPopA
	doPopX
	doPopY
	doBranch
	doBranchIfSet
	doBranchIfClear
	doBranchOnBit
	doBranchUnlessA
	doCountDownY
	doJump
	doCall
	doReturn

	// These also write to their operand's address, in the cycle after the read.
	doStoreA
	doStoreX
	doStoreY
	doStoreImmediate
	doCombineImmediate
	doIncrement
	doDecrement
	doAlter
	doChangeBit

	// These go on to a second address, by ordinary bus cycles.
	doCopy
	doCombineDirect
	doLoadWord
	doStoreWord
	doAddWord
	doSubtractWord

	// doStep leaves the rarer instructions to cpu.step.
	doStep

	firstWriting  = doStoreA
	firstCompound = doCopy
)

var forms = func() (forms [0x100]form) {
	var (
		implied   = mode{wrap: 0xFFFF, size: 1, cycles: 2}
		immediate = mode{wrap: 0xFFFF, size: 2, cycles: 2, immediate: true}
		dp        = mode{operand: 0xFF, wrap: 0xFF, shift: 8, size: 2, cycles: 3}
		dpX       = mode{operand: 0xFF, wrap: 0xFF, x: 0xFF, shift: 8, size: 2, cycles: 4}
		dpSecond  = mode{operand: 0xFF, wrap: 0xFF, shift: 16, size: 3, cycles: 4} // after an immediate byte
		abs       = mode{operand: 0xFFFF, wrap: 0xFFFF, shift: 8, size: 3, cycles: 4}
		absX      = mode{operand: 0xFFFF, wrap: 0xFFFF, x: 0xFF, shift: 8, size: 3, cycles: 5}
		absY      = mode{operand: 0xFFFF, wrap: 0xFFFF, y: 0xFF, shift: 8, size: 3, cycles: 5}
		atX       = mode{wrap: 0xFF, x: 0xFF, size: 1, cycles: 3}
		viaDPX    = mode{operand: 0xFF, wrap: 0xFF, x: 0xFF, shift: 8, size: 2, cycles: 6, pointer: plainPointer}
		viaDPY    = mode{operand: 0xFF, wrap: 0xFF, shift: 8, size: 2, cycles: 6, pointer: pointerPlusY}
		target    = mode{operand: 0xFFFF, wrap: 0xFFFF, shift: 8, size: 3, cycles: 3}
	)
	add := func(action action, reads guard, modes map[uint8]mode) {
		for opcode, mode := range modes {
			if forms[opcode] = (form{mode, action, reads}); mode.immediate {
				forms[opcode].reads = 0
			}
		}
	}
	for opcode := range forms {
		forms[opcode].action = doStep
	}

	// The opcode's top three bits choose a row of the opcode map.
	for row, action := range []action{doOR, doAND, doEOR, doCMP, doADC, doSBC, doStoreA, doLoadA} {
		r, reads := uint8(row)<<5, guardData
		if action == doStoreA {
			reads = guardTimer
		} else {
			add(action, 0, map[uint8]mode{r + 0x08: immediate})
		}
		add(action, reads, map[uint8]mode{
			r + 0x04: dp, r + 0x14: dpX, r + 0x05: abs, r + 0x15: absX, r + 0x16: absY,
			r + 0x06: atX, r + 0x07: viaDPX, r + 0x17: viaDPY,
		})
		add(doChangeBit, guardData, map[uint8]mode{r + 0x02: dp, r + 0x12: dp})
		add(doBranchOnBit, guardData, map[uint8]mode{r + 0x03: dp, r + 0x13: dp})
	}
	for row, action := range []action{doAlter, doAlter, doAlter, doAlter, doDecrement, doIncrement} {
		r := uint8(row) << 5
		add(action, guardData, map[uint8]mode{r + 0x0B: dp, r + 0x1B: dpX, r + 0x0C: abs})
		add(doCombineImmediate, guardData, map[uint8]mode{r + 0x18: dpSecond})
		add(doCombineDirect, guardData, map[uint8]mode{r + 0x09: dp})
	}

	add(doCompareImmediate, guardData, map[uint8]mode{0x78: dpSecond})
	add(doCompareX, guardData, map[uint8]mode{0xC8: immediate, 0x3E: dp, 0x1E: abs})
	add(doCompareY, guardData, map[uint8]mode{0xAD: immediate, 0x7E: dp, 0x5E: abs})
	add(doLoadX, guardData, map[uint8]mode{0xCD: immediate, 0xF8: dp, 0xE9: abs})
	add(doLoadY, guardData, map[uint8]mode{0x8D: immediate, 0xEB: dp, 0xFB: dpX, 0xEC: abs})
	add(doStoreX, guardTimer, map[uint8]mode{0xD8: dp, 0xC9: abs})
	add(doStoreY, guardTimer, map[uint8]mode{0xCB: dp, 0xDB: dpX, 0xCC: abs})
	add(doStoreImmediate, guardTimer, map[uint8]mode{0x8F: dpSecond})
	add(doStoreWord, guardTimer, map[uint8]mode{0xDA: dp})
	add(doBranchUnlessA, guardData, map[uint8]mode{0x2E: dp, 0xDE: dpX})
	add(doBranch, 0, map[uint8]mode{0x2F: immediate})
	add(doBranchIfClear, 0, map[uint8]mode{0x10: immediate, 0x50: immediate, 0x90: immediate, 0xD0: immediate})
	add(doBranchIfSet, 0, map[uint8]mode{0x30: immediate, 0x70: immediate, 0xB0: immediate, 0xF0: immediate})
	add(doCountDownY, 0, map[uint8]mode{0xFE: immediate})
	add(doJump, 0, map[uint8]mode{0x5F: target})
	add(doCall, 0, map[uint8]mode{0x3F: target})
	for opcode, action := range map[uint8]action{0xFA: doCopy, 0xBA: doLoadWord, 0x7A: doAddWord, 0x9A: doSubtractWord} {
		forms[opcode] = form{dp, action, guardData}
	}
	for opcode, action := range map[uint8]action{
		0x7D: doAFromX, 0xDD: doAFromY, 0x5D: doXFromA, 0xFD: doYFromA,
		0xBC: doIncrementA, 0x9C: doDecrementA, 0x3D: doIncrementX, 0x1D: doDecrementX, 0xFC: doIncrementY, 0xDC: doDecrementY,
		0x1C: doShiftALeft, 0x5C: doShiftARight, 0x3C: doAlterA, 0x7C: doAlterA, 0x9F: doExchangeNibbles, 0xCF: doMultiply,
		0x80: doSetCarry, 0x60: doClearCarry, 0x00: doNothing, 0x6F: doReturn,
		0x2D: doPushA, 0x4D: doPushX, 0x6D: doPushY, 0xAE: doPopA, 0xCE: doPopX, 0xEE: doPopY,
	} {
		forms[opcode] = form{implied, action, 0}
	}
	return forms
}()
