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

// instruction is an opcode together with its prefixes and its operand.
type instruction struct {
	era        uint64
	from, then pipeline
	clocks     int32 // that fetching it takes, besides any wait
	origin     origin

	prefix
	kind    kind
	n       uint8 // the opcode's low nibble
	operand uint16
}

const rememberedCount = 2048

// decoder remembers the instructions that came wholly from the cache or wholly
// from ROM. It is no part of the state, since they would decode the same again.
type decoder struct {
	era        uint64 // those of an earlier one are forgotten
	remembered [rememberedCount]instruction
	passing    instruction
	stepped    bool // remembers nothing
}

// forget must follow a change to the cache, the program bank or the speed.
func (d *decoder) forget() { d.era++ }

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
		in := g.place(from, g.pipeline(), origins)
		in.prefix, in.kind, in.n, in.operand = given, kind, n, operand
		return in
	}
	return nil
}

// place finds room for an instruction, where it is remembered if it can be.
func (g *GSU) place(from, then pipeline, origins origin) *instruction {
	if origins != fromCache && origins != fromROM || (from|then)&prefixPending != 0 || g.stepped {
		g.passing.then = then
		return &g.passing
	}
	byteClocks := g.cycle
	if origins == fromROM {
		byteClocks = g.access
	}
	in := &g.remembered[from%rememberedCount]
	in.era, in.from, in.then, in.origin = g.era, from, then, origins
	in.clocks = int32(then.pc()-from.pc()) * int32(byteClocks)
	return in
}

// stillHolds reports whether decoding would give an instruction again, with no wait.
func (g *GSU) stillHolds(in *instruction, at pipeline) bool {
	return in.from == at && in.era == g.era && (in.origin == fromCache || g.ROMBusyUntil <= g.Clock)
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
