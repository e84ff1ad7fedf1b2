package snesapu

import "slices"

func (b *batch) output(v uint) *[batchRoom]int16 { return &b.outputs[v%2] }

// modulates reports whether a voice's output bends the next one's pitch.
func (d *dsp) modulates(v uint) bool { return has(d.Latched.PMON>>1, v) }

// batchVoice takes one voice through the batch, in stretches between its events.
// It returns false if the voice plays from RAM that the echo writes.
func (d *dsp) batchVoice(v uint) bool {
	voice, regs := d.voice(v)
	b := &d.batch
	output := b.output(v)[:b.size]
	if output[b.size-1] = 0; d.modulates(v) {
		clear(output)
	}
	modulated := d.modulates(v-1) && slices.ContainsFunc(b.output(v - 1)[:b.size], func(s int16) bool { return s != 0 })
	reset := d.Registers[regFLG]&flgReset != 0

	for i, events := 0, b.events[v]; ; {
		keyed := false
		for ; len(events) > 0 && int(events[0].sample) <= i; events = events[1:] {
			switch e := events[0]; e.column {
			case keyOn:
				keyed = true
			case keyOff:
				voice.Phase = release
			default:
				regs[e.column] = e.value
			}
		}
		if i == b.size {
			break
		}

		made := 0
		if !keyed && voice.Delay == 0 && !modulated && (!reset || voice.silent()) {
			to := b.size
			if len(events) > 0 {
				to = int(events[0].sample)
			}
			made = d.runStretch(v, i, to-i)
		}
		if made == 0 && !d.stepVoice(v, i, keyed) {
			return false
		}
		i += max(made, 1)
	}
	regs[regENVX], regs[regOUTX] = voice.ENVX, uint8(output[b.size-1]>>8)
	return true
}

// stepVoice makes one sample of one voice by the stages of the stepped model.
func (d *dsp) stepVoice(v uint, i int, keyed bool) bool {
	voice, regs := d.voice(v)
	b, times := &d.batch, &timetables[v]
	d.Latched.Entry = entryAddress(d.Latched.DIR, regs[regSRCN])
	if b.echoWrites.overlaps(span{d.Latched.Entry, 4}) || b.echoWrites.overlaps(span{voice.Block, blockBytes}) {
		return false
	}
	d.PollsKeys, d.KON, d.KOFF = keyed, 0xFF, 0
	d.Counter, d.Noise = counterAfter(b.counter, i+1), b.noise[i]
	d.Result.Output, d.Main, d.Echo.Input = b.output(v - 1)[i], b.main[i], b.echo[i]

	// What voice 0 read before the batch is known to equal RAM at its start.
	start := b.sampleStart(i)
	d.clock = max(start+times.directory, b.start)
	d.readDirectory(v)
	d.clock = max(start+times.block, b.start)
	d.play(v)
	d.clock = start + times.advance
	d.advance(v)
	d.mixRight(v)
	d.publishENDX(v)

	b.output(v)[i], b.main[i], b.echo[i] = d.Result.Output, d.Main, d.Echo.Input
	return true
}

// silent reports whether only a key-on can make a voice sound again.
func (e *envelope) silent() bool { return e.Phase == release && e.Level == 0 }

// runStretch makes so many samples of a voice whose registers do not change. It
// returns how many it made, which is fewer if the voice comes to RAM that is changing.
func (d *dsp) runStretch(v uint, from, count int) int {
	voice, regs := d.voice(v)
	// Positions here count on from the ring's start, and never wrap.
	start, pitch := uint32(voice.Position), uint32(pitchOf(regs))
	groups := int((start + uint32(count-1)*pitch) >> groupShift)
	silent, cutAt := voice.silent(), never
	if groups > 0 || !silent {
		beforeCut, beforeChange := d.decodeGroups(v, groups)
		if count = min(count, sampleAfterGroups(beforeChange, start, pitch)); count == 0 {
			return 0
		}
		cutAt = sampleAfterGroups(beforeCut, start, pitch)
	}
	voice.Position, voice.ENVX = uint16((start+uint32(count-1)*pitch)%groupSpan+pitch), 0
	if !silent {
		heard := d.planLevels(v, from, count, cutAt)
		d.renderVoice(v, from, from+heard, start, pitch)
	}
	return count
}

// changing reports whether RAM may differ from one sample of the batch to the next.
func (d *dsp) changing(s span) bool {
	return d.overwritten.overlaps(s) || d.batch.echoWrites.overlaps(s)
}

// decodeGroups fills batch.decoded. It returns how many of the groups come before
// a block that cuts the voice, and before one that is changing, at which it stops.
// Either may be never.
func (d *dsp) decodeGroups(v uint, groups int) (beforeCut, beforeChange int) {
	voice, regs := d.voice(v)
	b := &d.batch
	entry := entryAddress(d.Latched.DIR, regs[regSRCN]) + 2
	*(*[decodedSamples]int16)(b.decoded[:]) = voice.Decoded
	beforeCut, beforeChange = never, never
	done := 0
	for {
		block := voice.Block
		header := d.ram[block]
		if block > 0x10000-blockBytes || d.changing(span{block, blockBytes}) || header&headerEnd != 0 && d.changing(span{entry, 2}) {
			beforeChange = done
			break
		}
		if endsInSilence(header) {
			beforeCut = min(beforeCut, done)
		}
		count := min(groups-done, int(blockGroups-voice.Group))
		samples := b.decoded[decodedSamples-filterHistory+done*groupSamples:]
		if voice.Group == 0 {
			d.blocks.decode((*[filterHistory + blockSamples]int16)(samples), d.ram, block)
		} else {
			decodeBRR(samples, header, d.ram[voice.groupAddress():][:count*groupBytes])
		}
		done += count
		if voice.Group += uint8(count); voice.Group < blockGroups {
			break
		}
		if voice.leaveBlock(header, word(d.ram[entry], d.ram[entry+1])) {
			d.Registers[regENDX] |= 1 << v
		}
	}
	voice.Decoded = [decodedSamples]int16(b.decoded[done*groupSamples:])
	voice.Turn = uint8((int(voice.Turn) + done) % 3)
	return beforeCut, beforeChange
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

// planLevels runs the envelope through a stretch, cutting it after so many samples,
// and fills batch.levels. It returns the number of samples before lasting silence.
func (d *dsp) planLevels(v uint, from, count, cutAt int) (heard int) {
	voice, regs := d.voice(v)
	levels, uncut := d.batch.levels[from:], min(cutAt, count)
	for heard < uncut && voice.Phase != release {
		before := voice.envelope
		wait := voice.step(regs[regADSR1], regs, counterAfter(d.batch.counter, from+heard+1))
		// A step that changes nothing repeats until its rate is next due. If the rate was
		// due and still nothing changed, the level is final.
		run := 1
		if voice.envelope == before {
			if run = wait; wait == 0 {
				run = never
			}
		}
		run = min(run, uncut-heard)
		fill(levels[heard:], run, before.Level)
		heard += run
	}
	level := voice.Level
	for ; heard < uncut && level > 0; heard++ {
		levels[heard] = level
		level -= min(level, releaseStep)
	}
	voice.Level = level

	if heard == cutAt && cutAt < count {
		levels[heard] = voice.Level
		voice.cut()
		heard++
	}
	if heard == count {
		voice.ENVX = uint8(levels[heard-1] >> 4)
	}
	return heard
}

// fill sets at least so many levels, four at a time.
func fill(levels []uint16, count int, level uint16) {
	for i := 0; i < count; i += 4 {
		four := (*[4]uint16)(levels[i:])
		four[0], four[1], four[2], four[3] = level, level, level, level
	}
}

// renderVoice interpolates and mixes some of the batch's samples, leaving out
// those that nothing needs.
func (d *dsp) renderVoice(v uint, from, to int, position, pitch uint32) {
	b := &d.batch
	echoes := has(d.Latched.EON, v)
	if needed := d.audible || d.modulates(v) || echoes && b.echoFrom == 0; !needed {
		position += uint32(b.size-1-from) * pitch
		from = b.size - 1
	}
	if from >= to {
		return
	}

	output, levels := b.output(v)[from:to], b.levels[from:to]
	if has(d.Latched.NON, v) {
		for i, noise := range b.noise[from:to] {
			output[i] = applyLevel(noiseSample(noise), levels[i])
		}
	} else {
		resample(output, levels, b.decoded[:], position, pitch)
	}
	// The mix runs past the end, where it must add nothing.
	*(*[vectorSlack]int16)(b.output(v)[to:]) = [vectorSlack]int16{}

	_, regs := d.voice(v)
	volume := gainsOf(regs[regVOL+left], regs[regVOL+right])
	if d.audible {
		mixInto(b.main[from:to], output, volume)
	}
	if echoes {
		mixInto(b.echo[from:to], output, volume)
	}
}
