package nesapu

import "twoup/emu"

const (
	// The MMC5 clocks envelopes and lengths alike at 240 Hz.
	mmc5FrameCycles = 7457

	mmc5PCMFromReads = 0x01 // in PCMControl
	mmc5PCMIRQ       = 0x80

	mmc5RevisionA = 0x01 // read from $5010
)

// MMC5 is that chip's two pulses, which are the APU's without the sweep, and
// its 8-bit PCM channel.
type MMC5 struct {
	mmc5State
	synth *Synth
	voice Voice
}

type mmc5State struct {
	Pulse           [2]pulse
	Frame           timer
	PCM, PCMControl uint8
	// PCMEnded follows a zero, which ends a sample in place of being played.
	PCMEnded bool
	_        [1]byte
}

// NewMMC5 powers the chip on.
func NewMMC5(synth *Synth) *MMC5 { return &MMC5{synth: synth} }

// Section is the chip's part of the console's state.
func (m *MMC5) Section() emu.Section { return emu.Struct("mmc5", emu.PartSound, &m.mmc5State) }

// Run passes the cycles after from, up to and including to.
func (m *MMC5) Run(from, to int64) { m.synth.play(m, &m.voice, from, to) }

// Reset is the console's reset button.
func (m *MMC5) Reset() { m.PCMControl = 0 }

// IRQ is the level of the PCM channel's interrupt.
func (m *MMC5) IRQ() bool { return m.PCMEnded && m.PCMControl&mmc5PCMIRQ != 0 }

// SnoopsReads reports whether the PCM channel plays what the CPU reads from
// $8000-$BFFF.
func (m *MMC5) SnoopsReads() bool { return m.PCMControl&mmc5PCMFromReads != 0 }

// SnoopRead is such a read.
func (m *MMC5) SnoopRead(value uint8) {
	if m.SnoopsReads() {
		m.playPCM(value)
	}
}

func (m *MMC5) playPCM(value uint8) {
	if m.PCMEnded = value == 0; !m.PCMEnded {
		m.PCM = value
	}
}

// Read reads a register from $5000 to $5015.
func (m *MMC5) Read(addr uint16, openBus uint8) uint8 {
	switch addr {
	case 0x5010:
		value := uint8(mmc5RevisionA)
		if m.IRQ() {
			value |= mmc5PCMIRQ
		}
		m.PCMEnded = false
		return value
	case 0x5015:
		return min(m.Pulse[0].Length.Count, 1) | min(m.Pulse[1].Length.Count, 1)<<1
	}
	return openBus
}

// Write writes a register from $5000 to $5015.
func (m *MMC5) Write(addr uint16, value uint8) {
	switch {
	case addr&^7 == 0x5000 && addr&3 != 1:
		m.Pulse[addr>>2&1].write(addr&3, value, false)
	case addr == 0x5010:
		m.PCMControl = value
	case addr == 0x5011 && !m.SnoopsReads():
		m.playPCM(value)
	case addr == 0x5015:
		m.Pulse[0].Length.enable(value&1 != 0)
		m.Pulse[1].Length.enable(value&2 != 0)
	}
}

// mmc5Volume is pulse.volume, except that no period mutes the channel.
func mmc5Volume(p *pulse) uint8 { return min(p.Length.Count, 1) * p.Envelope.volume() }

// level is negative, since the chip's output is inverted. The PCM channel has
// steps as large as the APU's sample player, and twice as many.
func (m *MMC5) level() int32 {
	const topSample = 127
	first, second := &m.Pulse[0], &m.Pulse[1]
	pulses := PulseLevel(mmc5Volume(first)*first.high() + mmc5Volume(second)*second.high())
	return -pulses - int32(m.PCM)*tndLevel(0, 0, topSample)/topSample
}

func (m *MMC5) cyclesToChange() int32 {
	cycles := int32(m.Frame)
	for i := range m.Pulse {
		if p := &m.Pulse[i]; mmc5Volume(p) != 0 {
			cycles = min(cycles, p.cyclesToEdge())
		}
	}
	return cycles
}

func (m *MMC5) advance(cycles int32) {
	frames := m.Frame.advance(cycles, mmc5FrameCycles)
	for i := range m.Pulse {
		p := &m.Pulse[i]
		p.advance(cycles)
		for range frames {
			p.Envelope.clock(p.Length.Halt)
			p.Length.clock()
		}
	}
}
