package snesapu

// predictedBlocks is how far ahead of each voice predictENDX looks.
const predictedBlocks = 16

// endxPrediction promises that ENDX will keep its value for a while. Some drivers poll
// it a hundred times a frame, and the DSP need not be caught up for each.
type endxPrediction struct {
	until int32 // the last cycle that it holds for
	// pages hold the block headers that it relies on.
	pages [0x100]bool
	// notBefore is when the latches will have caught up with the last write.
	notBefore int32
}

func (f *endxPrediction) covers(clock int32) bool { return clock <= f.until }

// invalidate withdraws the prediction, after a write to a DSP register.
func (f *endxPrediction) invalidate(clock int32) { f.until, f.notBefore = -1, clock+cyclesPerSample }

func (f *endxPrediction) noticeStore(addr uint16) {
	if f.pages[addr>>8] {
		f.until = -1
	}
}

// predictENDX looks ahead from a DSP that is caught up.
func (d *dsp) predictENDX() {
	f, endx := &d.prediction, d.Registers[regENDX]
	if d.stepped || d.clock < f.notBefore || d.PendingKON|d.KON|d.Result.Ended != 0 || d.Result.ENDX != endx {
		return
	}
	clear(f.pages[:])
	samples := int32(never / cyclesPerSample)
	for v := range uint(voiceCount) {
		if d.Voices[v].Delay != 0 {
			return
		}
		if !has(endx, v) {
			samples = min(samples, d.samplesToEnd(v))
		}
	}
	f.until = d.clock + samples*cyclesPerSample
}

// samplesToEnd is the least wait until a voice finishes a block that ends its sample.
func (d *dsp) samplesToEnd(v uint) int32 {
	voice, regs := d.voice(v)
	pitch := int32(pitchOf(regs))
	if has(d.Registers[regPMON], v) {
		pitch *= 2
	}
	distance := int32(blockGroups-voice.Group)<<groupShift - int32(voice.Position)
	switch {
	case distance <= 0 && (d.Latched.Header&headerEnd != 0 || pitch == 0):
		return 0 // the latch may hold this voice's header, as it was
	case pitch == 0:
		return never
	}
	echo, block := d.echoWrites(), voice.Block
	for range predictedBlocks {
		d.prediction.pages[block>>8] = true
		if d.ram[block]&headerEnd != 0 || echo.holds(block) {
			break
		}
		block += blockBytes
		distance += blockGroups << groupShift
	}
	return max(distance, 0) / pitch
}
