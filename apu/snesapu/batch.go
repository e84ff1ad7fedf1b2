package snesapu

// The voices share only their latches, so while no register changes but theirs
// and the keys, the order of the 32 steps does not matter. A batch then takes each
// voice through many samples at once, and the echo after them, and leaves the
// state just as stepping would.

const (
	// batchStep is where batches begin and end. A sample has just been output,
	// and only voice 0's reads and the echo's writes are under way.
	batchStep = 29
	// echoCycle is when the echo's left side is read, from the start of a batch's sample.
	echoCycle = 25

	longestBatch = 640 // samples, a PAL frame's worth
	batchRoom    = longestBatch + vectorSlack
)

// batch is scratch space, by sample.
type batch struct {
	start      int32
	size       int
	counter    uint16 // the DSP's, at the start
	echoWrites span
	events     [voiceCount][]event

	// Main mixes the voices, and echo those in EON. What neither the listener
	// nor the echo buffer needs is worked out for the last sample only.
	main, echo [batchRoom]stereo
	echoFrom   int

	noise  [longestBatch]uint16
	levels [batchRoom]uint16
	// outputs holds this voice's and the one before, which may modulate its pitch.
	outputs [2][batchRoom]int16
	// decoded carries on from a voice's ring, at up to a group for each sample.
	decoded            [decodedSamples + batchRoom*groupSamples]int16
	taps               [firTaps + batchRoom]stereo
	filtered, feedback [batchRoom]stereo
}

func (b *batch) sampleStart(i int) int32 { return b.start + int32(i)*cyclesPerSample }

// runBatches catches up with the last end of a sample by a cycle, if any.
func (d *dsp) runBatches(clock int32) {
	for {
		start := d.clock + (batchStep-d.clock)&(cyclesPerSample-1)
		size := min((clock-start)/cyclesPerSample, longestBatch)
		if size < 1 {
			return
		}
		d.stepWithWrites(start)
		// The latches are filled afresh at the end, so no write may come as they would be read.
		end := start + size*cyclesPerSample
		for end > start && len(d.queue.before(end)) > len(d.queue.before(end-readAheadCycles+1)) {
			end -= cyclesPerSample
		}
		switch {
		case end == start || !d.latchesAreCurrent():
			d.stepWithWrites(start + cyclesPerSample)
		case !d.runBatch(end):
			d.stepWithWrites(end)
		}
	}
}

// latchesAreCurrent reports whether nothing has changed since the DSP read ahead.
func (d *dsp) latchesAreCurrent() bool {
	latched := d.Latched
	d.readAhead(d.clock, d.clock)
	current := d.Latched == latched
	d.Latched = latched
	return current && d.Main == stereo{}
}

// readAhead fills the latches as the steps just before batchStep do, with
// RAM as it is at two times. It leaves the clock at the second.
func (d *dsp) readAhead(directoryAt, blockAt int32) {
	d.Latched.PMON = d.Registers[regPMON]
	d.readSwitches()
	d.readSource(0)
	d.readSource(1)
	d.clock = directoryAt
	d.readDirectory(0)
	d.readPitch(0)
	d.clock = blockAt
	d.readBlock(0)
}

// runBatch makes the samples up to a cycle. If a voice plays from the echo buffer
// while it is being written, it changes nothing and returns false.
func (d *dsp) runBatch(end int32) bool {
	b, before := &d.batch, d.dspState
	b.start, b.size, b.counter, b.echoWrites = d.clock, int(end-d.clock)/cyclesPerSample, d.Counter, d.echoWrites()
	b.echoFrom = b.size - 1
	if d.writesEcho() {
		b.echoFrom = 0
	}
	clear(b.echo[b.echoFrom:b.size])
	if d.audible {
		clear(b.main[:b.size])
	}
	writes := d.queue.before(end)
	d.planEvents(writes)
	noise := d.planNoise()

	// The voices borrow these fields for the samples that they step.
	polls, kon, koff := d.PollsKeys, d.KON, d.KOFF
	for v := range uint(voiceCount) {
		if !d.batchVoice(v) {
			d.dspState, d.clock = before, b.start
			return false
		}
	}
	d.PollsKeys, d.KON, d.KOFF, d.Main, d.Echo.Input = polls, kon, koff, stereo{}, before.Echo.Input
	d.Noise, d.Counter = noise, counterAfter(b.counter, b.size)
	d.queue.taken += len(writes)
	_, last := d.voice(voiceCount - 1)
	d.Result = results{Output: b.output(voiceCount - 1)[b.size-1], ENDX: d.Registers[regENDX], ENVX: last[regENVX], OUTX: last[regOUTX]}

	d.batchEcho()
	d.readAhead(end+timetables[0].directory, end+timetables[0].block)
	d.clock = end
	return true
}

// planNoise lists the noise for each sample if a voice plays it, and returns the last.
func (d *dsp) planNoise() uint16 {
	b, noise, rate := &d.batch, d.Noise, d.Registers[regFLG]&flgNoiseRate
	for i, due := 0, samplesToRate(counterAfter(d.Counter, 1), rate); ; due += int(rates[rate].period) {
		for ; d.Latched.NON != 0 && i < min(due, b.size); i++ {
			b.noise[i] = noise
		}
		if due >= b.size {
			return noise
		}
		noise = nextNoise(noise)
	}
}
