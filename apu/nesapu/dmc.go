package nesapu

// dmc plays one-bit delta samples, which it has the console fetch by DMA.
type dmc struct {
	Timer     timer
	Address   uint16
	BytesLeft uint16

	// The registers.
	Rate       uint8 `max:"15"`
	Loop       bool
	IRQEnabled bool
	Start      uint8
	Size       uint8
	Level      uint8 `max:"127"`

	Flag bool
	// Fetching lets DMA be requested. It follows BytesLeft, SwitchIn cycles
	// late, which is behind the aborted and the extra DMA at a sample's end.
	Fetching bool
	SwitchIn uint8

	Buffer     uint8
	BufferFull bool
	Shifter    uint8
	BitsPlayed uint8 `max:"7"`
	Playing    bool  // Shifter holds a byte, not silence
}

func (d *dmc) write(reg uint16, value uint8) {
	switch reg {
	case 0:
		d.Rate, d.Loop, d.IRQEnabled = value&0x0F, value&0x40 != 0, value&0x80 != 0
		d.Flag = d.Flag && d.IRQEnabled
	case 1:
		d.Level = value & 0x7F
	case 2:
		d.Start = value
	case 3:
		d.Size = value
	}
}

func (d *dmc) enable(on bool, delay uint8) {
	d.Flag = false
	if on == (d.BytesLeft != 0) {
		return
	}
	d.BytesLeft, d.SwitchIn = 0, delay
	if on {
		d.rewind()
	}
}

func (d *dmc) rewind() {
	d.Address, d.BytesLeft = 0xC000|uint16(d.Start)<<6, uint16(d.Size)<<4+1
}

func (d *dmc) stepSwitch() {
	if d.SwitchIn == 0 {
		return
	}
	if d.SwitchIn--; d.SwitchIn == 0 {
		d.Fetching = d.BytesLeft != 0
	}
}

// busy is false while the player's steps only count silent bits.
func (d *dmc) busy() bool { return d.Playing || d.BufferFull }

func (d *dmc) step() {
	if d.Playing {
		// Each bit is a step of two, up or down, unless that would leave the range.
		if level := d.Level + d.Shifter&1*4 - 2; level <= 127 {
			d.Level = level
		}
		d.Shifter >>= 1
	}
	if d.BitsPlayed = (d.BitsPlayed + 1) % 8; d.BitsPlayed == 0 {
		if d.Playing = d.BufferFull; d.Playing {
			d.Shifter, d.BufferFull = d.Buffer, false
		}
	}
}

func (d *dmc) cyclesToRequest(t *timing) int32 {
	switch {
	case d.SwitchIn != 0:
		return 1
	case !d.Fetching || !d.BufferFull: // a request stands until it is served
		return forever
	}
	return int32(d.Timer) + int32(7-d.BitsPlayed)*t.dmcPeriods[d.Rate%16]
}

// DeadlineIsRoutine reports whether all that happens around Deadline is a request,
// on a put cycle, for a byte in the middle of a sample. The cycle in which that byte
// is delivered then leaves no trace.
func (a *APU) DeadlineIsRoutine() bool {
	const around = 32 // cycles
	d := &a.DMC
	if !d.Fetching || !d.BufferFull || d.SwitchIn != 0 || d.BytesLeft <= 1 {
		return false
	}
	request := d.cyclesToRequest(a.timing)
	return !IsGet(a.now+int64(request)) && request+around < a.Frame.cyclesToIRQ(a.timing)
}

// WantsSample reports whether the sample player is asking for the bus.
func (a *APU) WantsSample() bool { return a.DMC.Fetching && !a.DMC.BufferFull }

// SampleAddress is the byte that it asks for.
func (a *APU) SampleAddress() uint16 { return a.DMC.Address }

// DeliverSample ends the DMA, in the get cycle that read the byte.
func (a *APU) DeliverSample(value uint8, cycle int64) {
	a.RunTo(cycle)
	d := &a.DMC
	d.Buffer, d.BufferFull = value, true
	if d.BytesLeft == 0 {
		return
	}
	d.Address = (d.Address + 1) | 0x8000
	if d.BytesLeft--; d.BytesLeft != 0 {
		return
	}
	if d.rewind(); !d.Loop {
		d.BytesLeft, d.SwitchIn = 0, a.cyclesToGet(1)
		d.Flag = d.Flag || d.IRQEnabled
	}
}
