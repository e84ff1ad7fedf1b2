package snesapu

import "encoding/binary"

// batchEcho runs the echo and the final mix through the batch. It takes the ring
// in stretches of frames that lie side by side, of which none is read after it is written.
func (d *dsp) batchEcho() {
	b, e, r := &d.batch, &d.Echo, &d.Registers
	var fir [firTaps]int16
	for i := range fir {
		fir[i] = int16(d.coefficient(i))
	}
	writes := d.writesEcho()
	feedback := blending{unityGain, gainsOf(r[regEFB], r[regEFB]), ^1}
	master := blending{gainsOf(r[regMVOL], r[regMVOL+registerRow]), gainsOf(r[regEVOL], r[regEVOL+registerRow]), ^0}
	// The filter's output matters from this sample on, and its input a little sooner.
	filterFrom := b.size - 1
	if writes && r[regEFB] != 0 || d.audible && master.second != (stereo{}) {
		filterFrom = 0
	}

	*(*[firTaps]stereo)(b.taps[:]) = e.Taps
	for from := 0; from < b.size; {
		if writes {
			d.storeEcho(left)
			d.storeEcho(right)
		}
		d.advanceEcho()
		e.locate()
		to := from + 1
		switch {
		case e.Index > 0:
			to = from + min(b.size-from, int(e.Length-e.Index), (len(d.ram)-int(e.Address))/echoFrameBytes)
		case e.Length|d.echoLength() == 0:
			// A ring of one frame keeps nothing of the samples before the filter's.
			from = max(from, filterFrom-firTaps)
			to = from + 1
		}
		frames := d.ram[e.Address:][:(to-from)*echoFrameBytes]

		if first := max(from, filterFrom-firTaps); first < to {
			d.readTaps(first, to, e.Address+uint16(first-from)*echoFrameBytes)
		}
		if first := max(from, filterFrom); first < to {
			filter(b.filtered[first:to], b.taps[first+1:], &fir)
		}
		if first := max(from, b.echoFrom); first < to {
			blend(b.feedback[first:to], b.echo[first:], b.filtered[first:], &feedback)
		}
		if writes {
			for i, frame := range b.feedback[from : to-1] {
				binary.LittleEndian.PutUint32(frames[i*echoFrameBytes:], uint32(uint16(frame[left]))|uint32(frame[right])<<16)
			}
		}
		e.Input = b.feedback[to-1] // written as the next sample begins
		e.Index += uint16(to - from - 1)
		e.locate()
		from = to
	}
	e.Taps, e.Filtered = [firTaps]stereo(b.taps[b.size:]), stereo{}

	if d.audible {
		// Where the filter was not run, the echo's volume is zero.
		blend(b.main[:b.size], b.main[:], b.filtered[:], &master)
		d.emit(b.main[:b.size]...)
	}
}

// readTaps reads the frames for some of the batch's samples.
func (d *dsp) readTaps(from, to int, addr uint16) {
	taps := d.batch.taps[firTaps+from : firTaps+to]
	if d.writesEcho() {
		// The SPC700 catches the DSP up before it writes here, so the history is empty.
		frames := d.ram[addr:]
		for i := range taps {
			frame := binary.LittleEndian.Uint32(frames[i*echoFrameBytes:])
			taps[i] = stereo{int16(frame) >> 1, int16(frame>>16) >> 1}
		}
		return
	}
	for i := range taps {
		for side := range taps[i] {
			d.clock = d.batch.sampleStart(from+i) + echoCycle + int32(side)
			taps[i][side] = int16(d.peekWord(addr)) >> 1
			addr += 2
		}
	}
}
