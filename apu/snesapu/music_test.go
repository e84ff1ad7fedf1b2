package snesapu

import "testing"

// Where the music driver keeps its variables and tables.
const (
	varKON, varKOFF = 0x10, 0x11 // written to the DSP before each tick
	varVoiceBit     = 0x12
	varRow          = 0x13
	varScore        = 0x14 // a pointer
	varProduct      = 0x16 // a word
	varPorts        = 0x18
	varTicksLeft    = 0x20 // this and the next three are by voice
	varNote         = 0x28
	varPhase        = 0x30
	varVolume       = 0x38

	updateAddress = 0x1000
	scoreAddress  = 0x1100
)

// back is a branch to an earlier offset in the program.
func (p program) back(to int, opcode ...uint8) program {
	p = p.op(opcode...)
	return p.op(uint8(to - len(p) - 1))
}

// unless is a branch over some code.
func (p program) unless(opcode uint8, code program) program {
	return p.op(opcode, uint8(len(code))).op(code...)
}

// setVoice writes A to a register of the voice being updated.
func (p program) setVoice(reg uint8) program {
	return p.op(0xFD, 0xE8, reg, 0x04, varRow, 0xC4, regDSPADDR, 0xCB, regDSPDATA)
}

// updateVoice is the driver's work for voice X on each tick: notes, vibrato on
// half of the voices, and a slow fade.
func updateVoice() program {
	note := program{}.op(0x8D, 0, 0xF7, varScore, 0xAB, varScore, 0xD4, varNote)
	note = note.op(0x28, 0x7F, 0x08, 0x20, 0xD4, varTicksLeft, 0x28, sampleCount-1).setVoice(regSRCN)
	note = note.op(0xF4, varNote, 0x28, 0x0F, 0x60, 0x88, 6).setVoice(regPITCHH).op(0x09, varVoiceBit, varKON)
	p := program{}.op(0x9B, varTicksLeft).unless(0xD0, note)
	p = p.op(0xF4, varTicksLeft, 0x68, 4).unless(0xD0, program{0x09, varVoiceBit, varKOFF})
	p = p.op(0xF4, varPhase, 0x60, 0x88, 3, 0xD4, varPhase, 0x1C).unless(0x90, program{0x48, 0xFF})
	p = p.op(0xFB, varNote, 0xCF, 0xDA, varProduct, 0x7D, 0x5C).unless(0xB0, program{0xE4, varProduct + 1}.setVoice(regPITCHL))
	fade := program{}.op(0xBB, varVolume, 0xF4, varVolume, 0x28, 0x1F, 0x2D).setVoice(regVOL+left).
		op(0xAE, 0x48, 0x1F).setVoice(regVOL + right)
	return p.op(0xF4, varPhase, 0x28, 0x0F).unless(0xD0, fade).op(0x6F)
}

// musicRig plays as a game's driver does. It keeps eight voices and the echo
// busy, and works for about half of each 2 ms tick.
func musicRig() *rig {
	d := newDice(1)
	p := program{}.setDSP(regDIR, directoryPage).setDSP(regESA, 0x80).setDSP(regEDL, 4).setDSP(regEON, 0xFF).setDSP(regEFB, 0x40)
	for v := range uint8(voiceCount) {
		row := v * registerRow
		p = p.setDSP(row+regADSR1, 0x8D+row).setDSP(row+regADSR2, 0xAA+v).setDSP(row+regFIR, 0x10)
		p = p.set(varTicksLeft+v, 1+v).set(varPhase+v, 5*v)
	}
	for _, reg := range []uint8{regMVOL, regEVOL} {
		p = p.setDSP(reg, 0x60).setDSP(reg+registerRow, 0x60)
	}
	p = p.setDSP(regFLG, 0).set(varScore+1, scoreAddress>>8).set(regTDIV, 16).set(regCONTROL, 1)

	top := len(p)
	p = p.set(regDSPADDR, regKOFF).copyByte(regDSPDATA, varKOFF).setDSP(regEON, 0xFF).setDSP(regEFB, 0x40).setDSP(regFLG, 0)
	p = p.set(regDSPADDR, regKON).copyByte(regDSPDATA, varKON).set(varKON, 0).set(varKOFF, 0)
	p = p.awaitNonZero(regTOUT).op(0xCD, 3)
	ports := len(p)
	p = p.op(0xF4, varPorts, 0xD4, regCPUIO, 0xF4, regCPUIO, 0xD4, varPorts, 0x1D).back(ports, 0x10)
	p = p.op(0xCD, 0).set(varVoiceBit, 1)
	voices := len(p)
	p = p.op(0x7D, 0x9F, 0xC4, varRow, 0x3F, updateAddress&0xFF, updateAddress>>8, 0x3D, 0x0B, varVoiceBit).back(voices, 0xD0)

	r := newRig(false).start(p.jump(codeAddress + uint16(top)))
	copy(r.ram[updateAddress:], updateVoice())
	for i := range 0x100 {
		r.ram[scoreAddress+i] = d.byte()
	}
	d.loadSamples(&r.ram)
	for i := range sampleCount {
		r.ram[sampleAddress+(i+1)*sampleSize-blockBytes] |= headerEnd | headerLoop
	}
	return r
}

func TestFastPathsMatchSteppingUnderMusic(t *testing.T) {
	const frames = 120
	if sounding := race(t, newDice(1), musicRig().state.Save(nil), frames); sounding < 400*frames {
		t.Errorf("only %d samples made a sound, which proves little", sounding)
	}
}

// One operation is a frame.
func BenchmarkMusic(b *testing.B) {
	for _, name := range []string{"hidden", "shown"} {
		b.Run(name, func(b *testing.B) {
			r := musicRig()
			for b.Loop() {
				r.BeginFrame(name == "shown")
				for port := range uint8(4) {
					r.Write(port, r.Read(port, r.now+100*cycle)+1, r.now+100*cycle)
				}
				r.now += frameTime
				r.EndFrame(r.now)
			}
		})
	}
}
