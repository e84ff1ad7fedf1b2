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

// placing is PBR and CBR, which say where the code at each address comes from.
type placing uint32

const (
	rememberedCount = 8192
	indexSize       = 32768
)

// decoder remembers the instructions that came wholly from the cache or wholly
// from ROM. It is no part of the state, since they would decode the same again.
// A game moves the cache from routine to routine all the time, so they are
// remembered for each placing, and outlive the cache's contents.
type decoder struct {
	stepped bool   // remembers nothing
	used    uint16 // how many of remembered are valid
	placing placing
	// foreign says that the cache may hold something other than the ROM's code.
	foreign bool
	// previous has just run, and waits to be linked to the instruction after it.
	previous *instruction
	// crossings have links to lines of the cache other than their own.
	crossings []*instruction
	// passing holds an instruction that cannot be remembered.
	passing instruction

	index      [indexSize]uint16 // into remembered
	remembered [rememberedCount]instruction
}

// forget must follow a change to the speed, or to the cache from outside.
func (d *decoder) forget() { d.used, d.previous, d.crossings = 0, nil, d.crossings[:0] }

// replan must follow any emptying of the cache, and any change to PBR or CBR.
func (g *GSU) replan() {
	for _, in := range g.crossings {
		in.unlink()
	}
	if g.previous, g.crossings = nil, g.crossings[:0]; g.foreign {
		g.forget()
	}
	g.placing, g.foreign = placing(g.PBR)<<16|placing(g.CBR), g.CachedLines != 0 || g.runsFromRAM()
}

func (in *instruction) unlink() {
	in.nextClocks, in.target, in.crosses, in.plots = unlinked, nil, false, false
}

// slot mixes in the opcode, because the instruction after a jump has the same PC
// as the one before the jump's target.
func (d *decoder) slot(at pipeline) *uint16 {
	const scatter = 0x9E3779B1
	return &d.index[(uint32(at)+(uint32(at>>16)<<24+uint32(d.placing))*scatter>>16)%indexSize]
}

// recall gives nil for an instruction that is not remembered. One that it gives may
// lie in a line of the cache that has yet to be filled again.
func (d *decoder) recall(at pipeline) *instruction {
	i := *d.slot(at)
	if in := &d.remembered[i%rememberedCount]; i < d.used && in.from == at && in.placing == d.placing {
		return in
	}
	return nil
}

// link lets runLinked go from the previous instruction to this one. An instruction in
// ROM must find the ROM free, which is certain only after another one in ROM.
func (d *decoder) link(in *instruction) {
	previous := d.previous
	if d.previous = nil; in == &d.passing || previous == &d.passing {
		return
	}
	if in.from == previous.then && in.origin == previous.origin && previous.written != regPC && previous.written != regROMPointer {
		previous.next, previous.nextClocks = in, in.clocks
	} else {
		previous.target = in
		previous.plots = in.op == doPlot && in.origin == fromCache && previous.origin == fromCache
	}
	if in.lines&^previous.lines != 0 && !previous.crosses {
		previous.crosses, d.crossings = true, append(d.crossings, previous)
	}
}

// decode fetches an instruction. It gives nil if the time to stop comes before the
// opcode is reached. Some of the instruction's prefixes may have been taken in by then.
func (g *GSU) decode() *instruction {
	from, origins := g.pipeline(), origin(0)
	for g.Clock < g.until {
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
		in, *g.slot(from) = &g.remembered[g.used], g.used
		g.used++
	}
	in.from, in.then, in.placing, in.origin, in.lines = from, then, g.placing, origins, 0
	in.unlink()
	size := int64(then.pc() - from.pc())
	if in.clocks = size * g.access; origins == fromCache {
		first, last := (from.pc()-g.CBR)/cacheLineSize, (then.pc()-1-g.CBR)/cacheLineSize
		in.clocks, in.lines = size*g.cycle, 2<<last-1<<first
	}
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
