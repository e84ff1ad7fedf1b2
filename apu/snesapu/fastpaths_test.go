package snesapu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu/emutest"
)

// Where the random drivers keep their data.
const (
	directoryPage = 0x20
	sampleAddress = 0x2100
	sampleSize    = 48 * blockBytes
	sampleCount   = 4
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 700))} }

func (d dice) byte() uint8 { return uint8(d.Uint32()) }

func (d dice) fewBits() uint8 {
	bits := d.Uint32()
	return uint8(bits & (bits >> 8))
}

func (d dice) pick(choices ...uint8) uint8 { return choices[d.IntN(len(choices))] }

// rarely is a random byte one time in so many, and otherwise the usual one.
func (d dice) rarely(oneIn int, usual uint8) uint8 {
	if d.IntN(oneIn) == 0 {
		return d.byte()
	}
	return usual
}

// loadSamples writes a directory of noisy samples, which loop, end or run on.
func (d dice) loadSamples(ram *memory) {
	for i := range sampleCount {
		start := sampleAddress + i*sampleSize
		for at := start; at < start+sampleSize; at++ {
			ram[at] = d.byte()
			if (at-start)%blockBytes == 0 {
				ram[at] &^= headerEnd
			}
		}
		ram[start+sampleSize-blockBytes] |= d.pick(0, headerEnd, headerEnd|headerLoop, headerEnd|headerLoop)
		loop := start + d.IntN(sampleSize/blockBytes)*blockBytes
		copy(ram[directoryPage<<8+4*i:], []uint8{uint8(start), uint8(start >> 8), uint8(loop), uint8(loop >> 8)})
	}
}

// dspWrite is mostly what a music driver would write, and sometimes anything.
func (d dice) dspWrite(p program) program {
	row := uint8(d.IntN(voiceCount)) * registerRow
	switch d.IntN(16) {
	case 0, 1:
		return p.setDSP(regKOFF, 0).setDSP(regKON, d.fewBits())
	case 2:
		return p.setDSP(regKOFF, d.fewBits())
	case 3:
		return p.setDSP(regFLG, d.rarely(8, d.byte()&^(flgReset|flgMute)))
	case 4:
		return p.setDSP(regESA, d.rarely(16, d.pick(0x80, 0x80, 0xF0, directoryPage+2))).setDSP(regEDL, d.pick(0, 1, 1, 2))
	case 5:
		return p.setDSP(d.pick(regNON, regPMON), d.rarely(3, 0))
	case 6:
		return p.setDSP(d.pick(regEON, regEFB, regEVOL, regEVOL+registerRow, regENDX), d.rarely(2, 0))
	case 7:
		return p.setDSP(row+regSRCN, d.rarely(8, uint8(d.IntN(sampleCount))))
	default:
		return p.setDSP(row+d.pick(regVOL, regPITCHL, regPITCHH, regADSR1, regADSR2, regGAIN, regENVX, regOUTX, regFIR), d.byte())
	}
}

// busyWait waits for a timer while it changes a byte and changes it back, and
// perhaps acknowledges ENDX.
func (d dice) busyWait(p program) program {
	top := len(p)
	addr := []uint16{0, 1, 0x01EF, directoryPage<<8 + 2, sampleAddress + blockBytes*uint16(d.IntN(100))}[d.IntN(5)]
	p = p.poke(addr, d.byte()).delay(1+d.byte()&7).poke(addr, d.byte())
	if d.IntN(2) == 0 {
		p = p.set(regDSPADDR, regENDX).op(0xE4, regDSPDATA, 0xC4, regDSPDATA, 0x84, 0x30, 0xC4, 0x30)
	}
	return p.op(0xE4, regTOUT+uint8(d.IntN(2)), 0xF0, uint8(top-len(p)-4))
}

// driver is a program that sets the DSP up, then mixes writes to it with waits,
// looks at its status, and pokes at the RAM that it is using.
func (d dice) driver() program {
	p := program{}.setDSP(regDIR, directoryPage).setDSP(regESA, 0x80).setDSP(regMVOL, 0x7F).setDSP(regMVOL+registerRow, 0x90)
	for reg := range uint8(dspRegisters) {
		if column := reg % registerRow; column <= regGAIN && column != regSRCN || column == regFIR {
			p = p.setDSP(reg, d.byte())
		}
	}
	p = p.delay(20).setDSP(regFLG, d.pick(0, flgEchoProtect)).setDSP(regKON, 0xFF)
	p = p.set(regTDIV, 9).set(regTDIV+1, 40).set(regTDIV+2, d.byte()).set(regCONTROL, 7)
	top := codeAddress + uint16(len(p))
	for range 120 {
		switch result := uint8(d.IntN(regTEST)); d.IntN(16) {
		case 0, 1, 2:
			p = p.awaitNonZero(regTOUT + uint8(d.IntN(timerCount)))
		case 3:
			p = p.op(0xE4, regCPUIO, 0x04, regTOUT+1, 0xF0, 0xFA) // wait for a port or a timer
		case 4:
			p = p.delay(d.byte())
		case 5:
			p = p.set(regDSPADDR, d.pick(regENDX, regENVX, 0x30+regOUTX, 0x70+regENVX)).copyByte(result, regDSPDATA)
		case 6:
			p = p.poke(directoryPage<<8+uint16(d.IntN(0x100+sampleCount*sampleSize)), d.byte())
		case 7:
			p = p.op(0xE5, d.byte(), 0x80, 0xC4, result).poke(0x8000+uint16(d.IntN(0x800)), d.byte())
		case 8:
			p = p.op(0xAB, result&7).copyByte(regCPUIO+result&3, regCPUIO+result>>6)
		case 9:
			p = p.set(regTDIV+uint8(d.IntN(timerCount)), d.byte()&63).set(regCONTROL, d.byte()|7)
		case 10, 11:
			p = d.busyWait(p)
		default:
			p = d.dspWrite(p)
		}
	}
	return p.jump(top)
}

// scramble fills RAM with random code that dwells on the registers and never halts.
func (d dice) scramble(ram *memory) {
	for i := range ram {
		if ram[i] = d.rarely(3, d.pick(d.byte(), regTEST|d.byte())); ram[i] == 0xEF || ram[i] == 0xFF {
			ram[i] = regDSPDATA
		}
	}
}

// race runs copies of a module through the same port traffic: stepped, fast,
// and fast but hidden and restored before every frame. It returns how many
// samples were not silent.
func race(t *testing.T, d dice, snapshot []byte, frames int) (sounding int) {
	t.Helper()
	stepped, fast, hidden := newRig(true), newRig(false), newRig(false)
	for _, r := range []*rig{stepped, fast, hidden} {
		if err := r.state.Load(snapshot); err != nil {
			t.Fatal(err)
		}
	}
	for frame := range frames {
		seed := d.Uint64()
		wantPorts, wantSound := stepped.chatter(newDice(seed), true)
		ports, sound := fast.chatter(newDice(seed), true)
		if !slices.Equal(sound, wantSound) {
			t.Fatalf("frame %d sounds different", frame)
		}

		before, now := hidden.state.Save(nil), hidden.now
		hidden.chatter(d, false)
		hidden.now = now
		hidden.state.Restore(before)
		hiddenPorts, hiddenSound := hidden.chatter(newDice(seed), false)
		if !slices.Equal(ports, wantPorts) || !slices.Equal(hiddenPorts, wantPorts) || len(hiddenSound) != 0 {
			t.Fatalf("frame %d gave other ports, or sound while hidden", frame)
		}

		want := stepped.state.Save(nil)
		for name, r := range map[string]*rig{"fast": fast, "hidden": hidden} {
			if got := r.state.Save(nil); !slices.Equal(got, want) {
				t.Fatalf("frame %d, %s against stepped: %v", frame, name, r.state.Layout().Diff(got, want))
			}
		}
		if err := fast.state.Load(want); err != nil {
			t.Fatalf("frame %d ends in a state that is refused: %v", frame, err)
		}
		sounding += len(slices.DeleteFunc(sound, func(s int16) bool { return s == 0 }))
	}
	return sounding
}

// chatter runs a frame with a few bursts of port accesses.
func (r *rig) chatter(d dice, audible bool) (ports []uint8, sound []int16) {
	r.BeginFrame(audible)
	for range 1 + d.IntN(3) {
		r.now += d.Int64N(frameTime / 2)
		for range d.IntN(12) {
			r.now += d.Int64N(5 * cycle)
			ports = append(ports, r.Read(d.byte(), r.now))
			r.Write(d.byte(), d.rarely(4, 0), r.now)
		}
	}
	return ports, r.EndFrame(r.now)
}

func eachSeed(t *testing.T, few uint64, run func(t *testing.T, d dice)) {
	t.Helper()
	for seed := range emutest.Seeds(t, few) {
		if !t.Run("", func(t *testing.T) { run(t, newDice(seed)) }) {
			return
		}
	}
}

func (d dice) driverRig() *rig {
	r := newRig(false).start(d.driver())
	d.loadSamples(&r.ram)
	return r
}

func TestFastPathsMatchSteppingUnderRandomDrivers(t *testing.T) {
	sounding := 0
	eachSeed(t, 13, func(t *testing.T, d dice) {
		t.Helper()
		sounding += race(t, d, d.driverRig().state.Save(nil), 40)
	})
	if uint64(sounding) < 5000*emutest.Seeds(t, 13) {
		t.Errorf("only %d samples made a sound, which proves little", sounding)
	}
}

// hammer is a program that writes to the voices and the keys as fast as it can, at
// every phase of the DSP's steps. Its samples are one block long, so that a change of
// source soon shows. It keeps rewriting them, and the echo buffer, which it only reads.
func (d dice) hammer() program {
	p := program{}.setDSP(regDIR, directoryPage).setDSP(regESA, sampleAddress>>8).setDSP(regFLG, flgEchoProtect)
	for _, reg := range []uint8{regMVOL, regMVOL + registerRow, regEVOL, regEVOL + registerRow, regFIR, regEON} {
		p = p.setDSP(reg, 0x7F)
	}
	top := codeAddress + uint16(len(p))
	for range 400 {
		row := d.pick(0, 0, 1, 1, 2, 7, d.byte()%voiceCount) * registerRow
		switch p = p.delay(1 + d.byte()&3).op(d.pick(0x00, 0xED)); d.IntN(16) {
		case 0:
			p = p.setDSP(d.pick(regKON, regKON, regKOFF), d.fewBits()&d.byte())
		case 1, 2, 3:
			addr := sampleAddress + uint16(d.pick(d.byte()%4, d.byte()%(sampleCount*blockBytes)))
			p = p.poke(addr, d.byte()|headerLoop).poke(addr, headerEnd|headerLoop|0xB0)
		case 4, 5, 6, 7:
			p = p.setDSP(row+regSRCN, d.byte()%sampleCount)
		case 8, 9:
			p = p.setDSP(row+d.pick(regADSR2, regGAIN), d.byte()|0x1C)
		default:
			p = p.setDSP(row+d.pick(regVOL+left, regVOL+right, regPITCHL, regPITCHH, regADSR1), d.byte())
		}
	}
	return p.jump(top)
}

func TestFastPathsMatchSteppingUnderDenseWrites(t *testing.T) {
	eachSeed(t, 5, func(t *testing.T, d dice) {
		t.Helper()
		r := newRig(false).start(d.hammer())
		for i := range sampleCount {
			start := sampleAddress + i*blockBytes
			copy(r.ram[start:], append([]uint8{headerEnd | headerLoop | 0xB0}, listOf(blockBytes-1, d.byte)...))
			copy(r.ram[directoryPage<<8+4*i:], []uint8{uint8(start), uint8(start >> 8), uint8(start), uint8(start >> 8)})
		}
		race(t, d, r.state.Save(nil), 40)
	})
}

func TestFastPathsMatchSteppingUnderRandomCode(t *testing.T) {
	eachSeed(t, 13, func(t *testing.T, d dice) {
		t.Helper()
		r := newRig(false).start(nil)
		d.scramble(&r.ram)
		race(t, d, r.state.Save(nil), 6)
	})
}

func TestFastPathsMatchSteppingFromCorruptedStates(t *testing.T) {
	eachSeed(t, 30, func(t *testing.T, d dice) {
		t.Helper()
		r := d.driverRig()
		r.run(frameTime + d.Int64N(frameTime))
		snapshot := r.state.Save(nil)
		for range d.IntN(300) {
			at := d.IntN(len(snapshot) - len(r.ram))
			old := snapshot[at]
			if snapshot[at] = d.pick(d.byte(), d.byte()&7, 0xFF); r.state.Load(snapshot) != nil {
				snapshot[at] = old
			}
		}
		race(t, d, snapshot, 3)
	})
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := newDice(1).driverRig()
	if allocations := testing.AllocsPerRun(20, func() { r.run(frameTime) }); allocations != 0 {
		t.Errorf("%v allocations in a frame", allocations)
	}
}
