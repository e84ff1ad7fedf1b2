package w65816

// decoded is what runPlain needs to know of an opcode, under one setting of M and X
// and one speed of fetching.
type decoded struct {
	// register is the one that the instruction loads, stores or compares. other is
	// the index of its address, or the source of a transfer.
	register, other *uint16
	// cost has all of the instruction's fixed cycles, but not the clocks of those
	// that touch a pointer or the data, which take as long as their page.
	cost uint32
	width
	route     route
	operation operation
	size      uint8
	high      uint8 // the offset of the data's last byte, 0 or 1
	accesses  uint8 // the cycles that touch the data
	carries   uint8 // 1 if an index that carries costs a cycle more
	pointer   uint8 // the bytes of an indirect mode's pointer
	// constant is what a transfer adds, or the value that a flag is given or tested for.
	constant int8
}

// opcodeSets is the bit that tells SEC from CLC, SEP from REP, and a branch on a
// set flag from one on a clear flag.
const opcodeSets = 0x20

// operation is what is done with an operand.
type operation uint8

// The first eight are in the order of their opcodes.
const (
	opORA operation = iota
	opAND
	opEOR
	opADC
	opStore
	opLoad
	opCompare
	opSBC
	opBIT
	// The rest modify memory.
	opASL
	opROL
	opLSR
	opROR
	opINC
	opDEC
	opTSB
	opTRB
)

// route is the case of runPlainPortable's first switch that an opcode takes.
type route uint8

const (
	notPlain route = iota

	// These find an address, and then go by the operation.
	viaDirect
	viaDirectIndexed
	viaStack
	viaAbsolute
	viaIndexed
	viaLong
	viaIndirect
	viaIndirectLong

	// The host mispredicts many dispatches, so the common instructions have only one.
	loadDirect
	loadAbsolute
	loadIndexed
	storeDirect
	storeAbsolute
	storeIndexed
	loadImmediate
	compareImmediate
	oraImmediate
	andImmediate
	eorImmediate
	adcImmediate
	sbcImmediate
	bitImmediate

	transferRegister
	transferToStack
	aslA
	rolA
	lsrA
	rorA
	exchangeA
	setCarry
	noOperation
	changeWidths

	pushRegister
	pushImmediate
	pushDataBank
	pushProgramBank
	pushStatus
	pullRegister
	pullDataBank
	pullStatus

	branchOnNegative
	branchOnOverflow
	branchOnCarry
	branchOnZero
	branchAlways
	jumpShort
	jumpLong
	callShort
	callLong
	returnShort
	returnLong
)

// decoder fills one of a CPU's tables.
type decoder struct {
	*CPU
	table    [256]decoded
	a, index width
}

// speeds counts the lengths that a cycle in plain memory can have: 2, 4, 6 or 8 clocks.
const speeds = 4

// decodeOpcodes fills the CPU's tables, which point at its own registers.
func (c *CPU) decodeOpcodes() {
	for setting := range uint8(4) {
		m, x := setting/2, setting%2
		d := decoder{CPU: c, a: widths[m], index: widths[x]}
		for opcode, instruction := range opcodes {
			d.table[opcode].size = instruction.sizeWith(m, x)
		}
		d.decodeOperands()
		d.decodeImplied()
		d.decodeJumps()
		for clocks := uint8(2); clocks <= 2*speeds; clocks += 2 {
			for opcode, in := range &d.table {
				in.cost += uint32(inClocks(clocks * in.fetches()))
				c.tables[clocks/2%speeds][setting][opcode] = in
			}
		}
	}
}

// fetches is the size, with the last byte of JSL, which is fetched late.
func (in *decoded) fetches() uint8 { return in.size + bit(in.route == callLong) }

// mode is an addressing mode.
type mode struct {
	route route
	index *uint16
}

func (d *decoder) decodeOperands() {
	a, x, y, zero := &d.A, &d.X, &d.Y, &d.zero
	var (
		dp, dpX, dpY    = mode{viaDirect, zero}, mode{viaDirectIndexed, x}, mode{viaDirectIndexed, y}
		abs, absX, absY = mode{viaAbsolute, zero}, mode{viaIndexed, x}, mode{viaIndexed, y}
	)
	// An opcode's low five bits are its mode, and its high three the operation.
	for op := opORA; op <= opSBC; op++ {
		for low, mode := range map[uint8]mode{
			0x05: dp, 0x15: dpX, 0x0D: abs, 0x1D: absX, 0x19: absY, 0x03: {viaStack, zero},
			0x0F: {viaLong, zero}, 0x12: {viaIndirect, zero}, 0x07: {viaIndirectLong, zero},
			0x1F: {viaLong, x}, 0x11: {viaIndirect, y}, 0x17: {viaIndirectLong, y},
		} {
			d.inMemory(uint8(op)<<5|low, op, a, mode)
		}
	}
	for high, op := range map[uint8]operation{0x00: opASL, 0x20: opROL, 0x40: opLSR, 0x60: opROR, 0xC0: opDEC, 0xE0: opINC} {
		for i, mode := range [...]mode{dp, abs, dpX, absX} {
			d.inMemory(high|uint8(i)<<3|6, op, a, mode)
		}
	}
	for _, others := range [...]struct {
		operation operation
		register  *uint16
		modes     map[uint8]mode
	}{
		{opLoad, x, map[uint8]mode{0xA6: dp, 0xAE: abs, 0xB6: dpY, 0xBE: absY}},
		{opLoad, y, map[uint8]mode{0xA4: dp, 0xAC: abs, 0xB4: dpX, 0xBC: absX}},
		{opStore, x, map[uint8]mode{0x86: dp, 0x8E: abs, 0x96: dpY}},
		{opStore, y, map[uint8]mode{0x84: dp, 0x8C: abs, 0x94: dpX}},
		{opStore, zero, map[uint8]mode{0x64: dp, 0x9C: abs, 0x74: dpX, 0x9E: absX}},
		{opCompare, x, map[uint8]mode{0xE4: dp, 0xEC: abs}},
		{opCompare, y, map[uint8]mode{0xC4: dp, 0xCC: abs}},
		{opBIT, a, map[uint8]mode{0x24: dp, 0x2C: abs, 0x34: dpX, 0x3C: absX}},
		{opTSB, a, map[uint8]mode{0x04: dp, 0x0C: abs}},
		{opTRB, a, map[uint8]mode{0x14: dp, 0x1C: abs}},
	} {
		for opcode, mode := range others.modes {
			d.inMemory(opcode, others.operation, others.register, mode)
		}
	}
	for op, route := range [...]route{
		oraImmediate, andImmediate, eorImmediate, adcImmediate, bitImmediate, loadImmediate, compareImmediate, sbcImmediate,
	} {
		d.onRegister(uint8(op)<<5|0x09, route, a, 0, 0)
	}
	d.onRegister(0xA2, loadImmediate, x, 0, 0)
	d.onRegister(0xA0, loadImmediate, y, 0, 0)
	d.onRegister(0xE0, compareImmediate, x, 0, 0)
	d.onRegister(0xC0, compareImmediate, y, 0, 0)
}

func (d *decoder) inMemory(opcode uint8, op operation, register *uint16, m mode) {
	var idles, pointerBytes, carries uint8
	touches := uint8(1)
	if op >= opASL {
		idles, touches = 1, 2
	}
	switch m.route {
	case viaDirectIndexed, viaStack:
		idles++
	case viaIndirect:
		pointerBytes = 2
	case viaIndirectLong:
		pointerBytes = 3
	}
	if m.route == viaIndexed || m.route == viaIndirect && m.index != &d.zero {
		carries = bit(d.index == byteWidth() && op != opStore && op < opASL)
		idles += 1 - carries
	}
	in := d.onRegister(opcode, shortRoute(m.route, op), register, idles, touches)
	in.operation, in.other, in.carries = op, m.index, carries
	in.cost, in.pointer = in.cost+uint32(pointerBytes), pointerBytes
}

func shortRoute(via route, op operation) route {
	routes := [viaIndirectLong + 1][2]route{
		viaDirect: {storeDirect, loadDirect}, viaAbsolute: {storeAbsolute, loadAbsolute}, viaIndexed: {storeIndexed, loadIndexed},
	}[via]
	if (op == opStore || op == opLoad) && routes[0] != notPlain {
		return routes[op-opStore]
	}
	return via
}

// onRegister describes an instruction that is as wide as a register, and touches
// each byte of that width in memory so many times.
func (d *decoder) onRegister(opcode uint8, route route, register *uint16, idles, touches uint8) *decoded {
	w := d.a
	switch register {
	case &d.X, &d.Y:
		w = d.index
	case &d.D:
		w = wordWidth()
	}
	high := bit(w == wordWidth())
	in := d.describe(opcode, route, idles, touches<<high)
	in.register, in.width, in.high = register, w, high
	return in
}

func (d *decoder) describe(opcode uint8, route route, idles, accesses uint8) *decoded {
	in := &d.table[opcode]
	in.route, in.accesses, in.high, in.constant = route, accesses, accesses/2, int8(opcode/opcodeSets%2)
	in.cost = uint32(cost(idles)*inClocks(d.idleClocks)) + uint32(in.fetches()+idles+accesses)
	return in
}

func (d *decoder) decodeImplied() {
	a, x, y := &d.A, &d.X, &d.Y
	for opcode, transfer := range map[uint8]struct {
		from, to *uint16
		step     int8
	}{
		0xAA: {a, x, 0}, 0xA8: {a, y, 0}, 0x8A: {x, a, 0}, 0x98: {y, a, 0}, 0x9B: {x, y, 0}, 0xBB: {y, x, 0},
		0xBA: {&d.S, x, 0}, 0x3B: {&d.S, a, 0}, 0x5B: {a, &d.D, 0}, 0x7B: {&d.D, a, 0},
		0x1A: {a, a, +1}, 0xE8: {x, x, +1}, 0xC8: {y, y, +1}, 0x3A: {a, a, -1}, 0xCA: {x, x, -1}, 0x88: {y, y, -1},
	} {
		in := d.onRegister(opcode, transferRegister, transfer.to, 1, 0)
		in.other, in.constant = transfer.from, transfer.step
	}
	d.table[0x3B].width, d.table[0x7B].width = wordWidth(), wordWidth() // TSC and TDC ignore M
	d.describe(0x1B, transferToStack, 1, 0).other = a
	d.describe(0x9A, transferToStack, 1, 0).other = x

	for opcode, route := range map[uint8]route{
		0x0A: aslA, 0x2A: rolA, 0x4A: lsrA, 0x6A: rorA, 0x18: setCarry, 0x38: setCarry,
		0xEA: noOperation, 0xC2: changeWidths, 0xE2: changeWidths,
	} {
		d.describe(opcode, route, 1, 0)
	}
	d.describe(0xEB, exchangeA, 2, 0)

	for push, register := range map[uint8]*uint16{0x48: a, 0xDA: x, 0x5A: y, 0x0B: &d.D} {
		d.onRegister(push, pushRegister, register, 1, 1)
		d.onRegister(push|0x20, pullRegister, register, 2, 1)
	}
	d.describe(0xF4, pushImmediate, 0, 2)
	d.describe(0x8B, pushDataBank, 1, 1)
	d.describe(0x4B, pushProgramBank, 1, 1)
	d.describe(0x08, pushStatus, 1, 1)
	d.describe(0xAB, pullDataBank, 2, 1)
	d.describe(0x28, pullStatus, 2, 1)
}

func (d *decoder) decodeJumps() {
	for i := range uint8(8) {
		d.describe(i<<5|0x10, branchOnNegative+route(i/2), 0, 0)
	}
	d.describe(0x80, branchAlways, 0, 0)
	d.describe(0x4C, jumpShort, 0, 0)
	d.describe(0x5C, jumpLong, 0, 0)
	d.describe(0x20, callShort, 1, 2)
	d.describe(0x22, callLong, 1, 3)
	d.describe(0x60, returnShort, 3, 2)
	d.describe(0x6B, returnLong, 2, 3)
}
