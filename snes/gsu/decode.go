package gsu

// pipeline is where the next instruction begins: the PC in the low 16 bits, and
// above them the opcode that is already fetched.
type pipeline uint32

// prefixPending marks a pipeline that has a prefix waiting too.
const prefixPending pipeline = 1 << 24

func pipelineAt(pc uint16, opcode uint8) pipeline { return pipeline(opcode)<<16 | pipeline(pc) }

func (p pipeline) pc() uint16    { return uint16(p) }
func (p pipeline) opcode() uint8 { return uint8(p >> 16) }

// jump keeps the opcode, which runs before the first at the target.
func (p pipeline) jump(target uint16) pipeline { return p&^0xFFFF | pipeline(target) }

func (g *GSU) pipeline() pipeline {
	p := pipelineAt(g.R[regPC], g.Next)
	if g.prefix != (prefix{}) {
		p |= prefixPending
	}
	return p
}

const (
	rememberedCount = 4096
	indexSize       = 8192
)

// decoder remembers the instructions that came wholly from the cache or wholly
// from ROM. It is no part of the state, since they would decode the same again.
type decoder struct {
	stepped bool   // remembers nothing
	used    uint16 // how many of remembered are valid
	// previous has just run, and waits to be linked to the instruction after it.
	previous *instruction
	// passing holds an instruction that cannot be remembered.
	passing instruction

	index      [indexSize]uint16 // into remembered
	remembered [rememberedCount]instruction
}

// forget must follow a change to the cache, the program bank or the speed.
func (d *decoder) forget() { d.used, d.previous = 0, nil }

// slot mixes in the opcode, because the instruction after a jump has the same PC
// as the one before the jump's target.
func (p pipeline) slot() pipeline { return (p + p>>16<<9) % indexSize }

// recall gives nil for an instruction that is not remembered.
func (d *decoder) recall(at pipeline) *instruction {
	i := d.index[at.slot()]
	if in := &d.remembered[i%rememberedCount]; i < d.used && in.from == at {
		return in
	}
	return nil
}

// link lets execute go from the previous instruction to this one with no check but
// of the time. An instruction in ROM must find the ROM free, which is certain only
// after another one in ROM.
func (d *decoder) link(in *instruction) {
	switch previous := d.previous; {
	case previous.origin != in.origin || in == &d.passing || previous == &d.passing:
	case in.from == previous.then:
		previous.next, previous.nextClocks = in, in.clocks
	default:
		previous.target = in
	}
	d.previous = nil
}

// decode fetches an instruction. It gives nil if the time to stop comes before the
// opcode is reached. Some of the instruction's prefixes may have been taken in by then.
func (g *GSU) decode(until int64) *instruction {
	from, origins := g.pipeline(), origin(0)
	for g.Clock < until {
		opcode := g.Next
		origins |= g.fetch()
		kind, n := kinds[opcode], opcode%16
		if g.extendPrefix(kind, n) {
			g.R[regPC]++
			continue
		}
		var operand uint16
		for i := range operandSizes[kind] {
			g.R[regPC]++
			operand |= uint16(g.Next) << (8 * i)
			origins |= g.fetch()
		}
		g.R[regPC]++
		given := g.prefix
		if kind != kindBranch { // which leaves it for the next instruction
			g.prefix = prefix{}
		}
		in, known := g.place(from, g.pipeline(), origins)
		if !known {
			g.resolve(in, given, opcode, operand)
		}
		return in
	}
	return nil
}

// place finds room for an instruction, where it is remembered if it can be. It
// reports whether the instruction is there already.
func (g *GSU) place(from, then pipeline, origins origin) (in *instruction, known bool) {
	in = &g.passing
	if (origins == fromCache || origins == fromROM) && (from|then)&prefixPending == 0 && !g.stepped {
		if in = g.recall(from); in != nil {
			return in, true
		}
		if g.used == rememberedCount {
			g.forget()
		}
		in, g.index[from.slot()] = &g.remembered[g.used], g.used
		g.used++
	}
	byteClocks := g.cycle
	if origins == fromROM {
		byteClocks = g.access
	}
	in.from, in.then, in.origin, in.nextClocks, in.target = from, then, origins, unlinked, nil
	in.clocks = int64(then.pc()-from.pc()) * byteClocks
	return in, false
}

// longestBody is the most instructions that clocksToLoop looks through.
const longestBody = 64

// earliestStop is a time before which the program cannot reach a STOP. It sees
// beyond the present only inside a LOOP whose body is straight code.
func (g *GSU) earliestStop() int64 {
	loop, _ := g.clocksToLoop(g.pipeline())
	if loop == nil {
		return g.Clock
	}
	again, clocks := g.clocksToLoop(loop.then.jump(g.R[regLoopStart]))
	if again == nil || again.then != loop.then {
		return g.Clock
	}
	return g.Clock + int64(g.R[regLoopCount]-1)*clocks
}

// clocksToLoop follows remembered instructions up to a LOOP, and adds up the least
// time that they take. It gives nil if one of them may change the program's course.
func (d *decoder) clocksToLoop(at pipeline) (loop *instruction, clocks int64) {
	for range longestBody {
		in := d.recall(at)
		if in == nil {
			break
		}
		if clocks += in.clocks; in.op == doLoop {
			return in, clocks
		}
		if in.op >= doBranch || in.written == regLoopCount || in.written == regLoopStart || in.written == regPC {
			break
		}
		at = in.then
	}
	return nil, 0
}

// extendPrefix reports whether an opcode is a prefix, and if so takes it in.
func (p *prefix) extendPrefix(k kind, n uint8) bool {
	switch {
	case k == kindAlt:
		p.Alt, p.With = p.Alt|n&3, false
	case k == kindWith:
		p.Source, p.Destination, p.With = n, n, true
	case k == kindTo && !p.With:
		p.Destination = n
	case k == kindFrom && !p.With:
		p.Source = n
	default:
		return false
	}
	return true
}
