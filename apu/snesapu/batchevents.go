package snesapu

// event changes a voice from one of the batch's samples on.
type event struct {
	sample int16
	column uint8 // of the voice's registers, or a key
	value  uint8
}

const (
	keyOn = registerRow + iota
	keyOff
)

// timetable says when the DSP does each part of a voice's work, in cycles from
// the start of one of the batch's samples. It restates stepTo.
type timetable struct {
	directory, block, advance int32
	columns                   [regGAIN + 1]int32 // when each register is read
}

// readAheadCycles is how long before its sample the first register is read.
const readAheadCycles = 12

var timetables = func() (tables [voiceCount]timetable) {
	for v := range int32(voiceCount) {
		sound := 1 + 3*v
		source, directory, pitch, block := sound-5, sound-1, sound, sound
		switch v {
		case 0:
			source, directory, pitch, block = -readAheadCycles, -8, -7, -4
		case 1:
			source = -9
		}
		tables[v] = timetable{directory, block, sound + 1, [...]int32{
			regVOL + left: sound + 1, regVOL + right: sound + 2, regPITCHL: directory, regPITCHH: pitch,
			regSRCN: source, regADSR1: directory, regADSR2: sound, regGAIN: sound,
		}}
	}
	return tables
}()

// schedule keeps a voice's events in order of time, and then of arrival.
func (b *batch) schedule(v uint, e event) {
	b.events[v] = append(b.events[v], e)
	events := b.events[v]
	i := len(events) - 1
	for ; i > 0 && events[i-1].sample > e.sample; i-- {
		events[i] = events[i-1]
	}
	events[i] = e
}

// planEvents gives each write to the first sample that would read it.
func (d *dsp) planEvents(writes []queuedWrite) {
	b := &d.batch
	for v := range b.events {
		b.events[v] = b.events[v][:0]
	}
	for _, w := range writes {
		if v, column := uint(w.reg/registerRow), w.reg%registerRow; column <= regGAIN {
			late := w.clock - b.start - timetables[v].columns[column]
			b.schedule(v, event{int16((late + cyclesPerSample - 1) / cyclesPerSample), column, w.value})
		}
	}
	d.planKeys(writes)
}

// planKeys takes the keys' registers and latches through the batch, and
// schedules the presses and releases that its polls find.
func (d *dsp) planKeys(writes []queuedWrite) {
	b := &d.batch
	writeUpTo := func(clock int32) {
		for ; len(writes) > 0 && writes[0].clock <= clock; writes = writes[1:] {
			if w := writes[0]; w.reg == regKON || w.reg == regKOFF {
				d.write(w.reg, w.value)
			}
		}
	}
	var released uint8 // the voices on which KOFF has no more effect
	for v := range d.Voices {
		if d.Voices[v].Phase == release {
			released |= 1 << v
		}
	}

	i := 0
	if d.PollsKeys {
		i = 1
	}
	for ; i < b.size; i += 2 {
		clock := b.sampleStart(i)
		writeUpTo(clock)
		d.PendingKON &^= d.KON
		writeUpTo(clock + 1)
		d.KON, d.KOFF = d.PendingKON, d.Registers[regKOFF]
		b.scheduleKeys(i, keyOff, d.KOFF&^released)
		b.scheduleKeys(i, keyOn, d.KON)
		released = (released | d.KOFF) &^ d.KON
		if d.KON == 0 {
			// The polls before the next write will all find the same.
			if len(writes) == 0 {
				break
			}
			i += int(writes[0].clock-clock-2) / cyclesPerSample &^ 1
		}
	}
	writeUpTo(b.sampleStart(b.size))
	d.PollsKeys = d.PollsKeys != (b.size%2 == 1)
}

func (b *batch) scheduleKeys(sample int, key, voices uint8) {
	for v := uint(0); voices>>v != 0; v++ {
		if has(voices, v) {
			b.schedule(v, event{sample: int16(sample), column: key})
		}
	}
}
