package snesapu

// batchVoice takes one voice through the batch, unless its RAM is changing.
func (d *dsp) batchVoice(v uint) bool {
	voice, regs := d.voice(v)
	b := &d.batch
	last := b.size - 1
	// Positions here count on from the ring's start, and never wrap.
	start, pitch := uint32(voice.Position), uint32(pitchOf(regs))
	end := start + uint32(last)*pitch
	groups := int(end >> groupShift)
	voice.Position = uint16(end%groupSpan + pitch)

	silent := voice.silent()
	cutAt := never
	if groups > 0 || !silent {
		before, ok := d.decodeGroups(v, groups)
		if !ok {
			return false
		}
		cutAt = sampleAfterGroups(before, start, pitch)
	}

	b.output[last], voice.ENVX = 0, 0
	if !silent {
		heard := d.planLevels(voice, regs, cutAt)
		d.renderVoice(v, start, pitch, heard)
	}
	regs[regENVX], regs[regOUTX] = voice.ENVX, uint8(b.output[last]>>8)
	return true
}

// decodeGroups fills batch.decoded. It returns how many of the groups come
// before a block that cuts the voice, or never.
func (d *dsp) decodeGroups(v uint, groups int) (beforeCut int, ok bool) {
	voice, regs := d.voice(v)
	b := &d.batch
	entry := entryAddress(d.Latched.DIR, regs[regSRCN]) + 2
	*(*[decodedSamples]int16)(b.decoded[:]) = voice.Decoded
	beforeCut = never
	for done := 0; ; {
		block := voice.Block
		if block > 0x10000-blockBytes || d.changing(span{block, blockBytes}) {
			return 0, false
		}
		header := d.ram[block]
		if endsInSilence(header) {
			beforeCut = min(beforeCut, done)
		}
		count := min(groups-done, int(blockGroups-voice.Group))
		data := d.ram[voice.groupAddress():][:count*groupBytes]
		decodeBRR(b.decoded[decodedSamples-filterHistory+done*groupSamples:], header, data)
		done += count
		if voice.Group += uint8(count); voice.Group < blockGroups {
			break
		}
		if voice.leaveBlock(header, word(d.ram[entry], d.ram[entry+1])) {
			if d.changing(span{entry, 2}) {
				return 0, false
			}
			b.ended |= 1 << v
		}
	}
	voice.Decoded = [decodedSamples]int16(b.decoded[groups*groupSamples:])
	voice.Turn = uint8((int(voice.Turn) + groups) % 3)
	return beforeCut, true
}

// sampleAfterGroups is the first sample that begins with so many groups decoded.
func sampleAfterGroups(groups int, start, pitch uint32) int {
	if groups == 0 || groups == never {
		return groups
	}
	distance := uint32(groups) << groupShift
	if distance <= start {
		return 1
	}
	return 1 + int((distance-start+pitch-1)/pitch)
}

// planLevels runs the envelope through the batch, cutting it at a sample, and
// fills batch.levels. It returns the number of samples before lasting silence.
func (d *dsp) planLevels(voice *voice, regs *voiceRegisters, cutAt int) (heard int) {
	b := &d.batch
	levels := b.levels[:min(cutAt, b.size)]
	for heard < len(levels) && !voice.silent() {
		before := voice.envelope
		wait := voice.step(regs[regADSR1], regs, counterAfter(d.Counter, heard+1))
		// A step that changes nothing repeats until its rate is next due. If the rate was
		// due and still nothing changed, the level is final.
		run := 1
		if voice.envelope == before {
			if run = wait; wait == 0 {
				run = never
			}
		}
		held := levels[heard:min(heard+run, len(levels))]
		for i := range held {
			held[i] = before.Level
		}
		heard += len(held)
	}
	if heard == cutAt && cutAt < b.size {
		b.levels[heard] = voice.Level
		voice.cut()
		heard++
	}
	if heard == b.size {
		voice.ENVX = uint8(b.levels[heard-1] >> 4)
	}
	return heard
}

// renderVoice interpolates and mixes the samples before the voice falls silent,
// leaving out those that nothing needs.
func (d *dsp) renderVoice(v uint, start, pitch uint32, heard int) {
	b := &d.batch
	echoes := has(d.Latched.EON, v)
	from := b.size - 1
	if d.audible {
		from = 0
	} else if echoes {
		from = b.echoFrom
	}
	if from >= heard {
		return
	}

	output, levels := b.output[from:heard], b.levels[from:heard]
	if has(d.Latched.NON, v) {
		for i, noise := range b.noise[from:heard] {
			output[i] = applyLevel(noiseSample(noise), levels[i])
		}
	} else {
		b.resample(output, levels, start+uint32(from)*pitch, pitch)
	}

	_, regs := d.voice(v)
	if d.audible {
		mixInto(b.main[:], output, regs)
	}
	if echoes && b.echoFrom < heard {
		mixInto(b.echo[b.echoFrom:], b.output[b.echoFrom:heard], regs)
	}
}

func (b *batch) resample(output []int16, levels []uint16, position, pitch uint32) {
	for i, level := range levels[:len(output)] {
		window := (*[4]int16)(b.decoded[position>>positionShift:])
		output[i] = applyLevel(interpolate(window, position), level)
		position += pitch
	}
}

func mixInto(mix []stereo, output []int16, regs *voiceRegisters) {
	l, r := regs[regVOL+left], regs[regVOL+right]
	mix = mix[:len(output)]
	for i, sample := range output {
		frame := &mix[i]
		frame[left] = addSaturating(frame[left], applyVolume(sample, l))
		frame[right] = addSaturating(frame[right], applyVolume(sample, r))
	}
}
