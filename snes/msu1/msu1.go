// Package msu1 is the MSU-1, a homebrew chip that streams a data file and
// CD-quality music to a game.
//
// Every console has one, which stays silent on the bus unless its state says
// that it is present. A state from a computer that has the files therefore
// loads, and runs the same, on one that lacks the music.
package msu1

import (
	"encoding/binary"
	"slices"

	"twoup/emu"
	"twoup/snes/cart"
)

// The ports, from $2000. Reads and writes have different ones.
const (
	portStatus   = 0
	portData     = 1
	portIdentity = 2

	portSeekEnd  = 3 // the last of four bytes, which acts
	portTrackLow = 4
	portTrackEnd = 5
	portVolume   = 6
	portControl  = 7

	portsStart = 0x2000
	identity   = "S-MSU1"
)

const (
	revision        = 2
	statusMissing   = 0x08
	statusPlaying   = 0x10
	statusRepeating = 0x20

	controlPlay   = 1
	controlRepeat = 2
	controlMark   = 4 // on stopping, remember the place for this track's next turn
)

type state struct {
	registers
	Present    bool
	_          [1]byte
	TrackCount uint16 `max:"512"`
	_          [4]byte
	// The list of tracks is by column, which keeps the layout short.
	Lengths, Loops [emu.MaxTracks]uint32
	Numbers        [emu.MaxTracks]uint16
}

type registers struct {
	Clock int64 `min:"0" max:"0x100000000000000"`
	// Fraction is the progress towards the next sample, times the master clock's rate.
	Fraction int64 `min:"0" max:"0x7FFFFFFF"`

	Track                emu.Track
	Sample, MarkedSample uint32
	DataOffset           uint32
	MarkedTrack          uint16
	Written              [portVolume + 1]uint8

	Playing, Repeating, Missing, Marked bool
	_                                   [3]byte
}

// MSU1 is the chip. It implements cart.Chip, cart.Processor and cart.SoundSource.
type MSU1 struct {
	state
	speaker
	media emu.MSU1Pack // nil on a computer without the files
	// The master clock ticks this many times in so many seconds.
	clocks, seconds int64

	block       [4096]byte // of the data file
	blockNumber int64
}

// Builder makes the chip for a console of some speed and sample rate.
func Builder(clocks, seconds int64, sampleRate int) cart.Builder {
	return func(slot cart.Slot) cart.Chip {
		m := &MSU1{media: slot.Config.MSU1, clocks: clocks, seconds: seconds, blockNumber: -1}
		m.stride = emu.MediaRate << fractionBits / int64(sampleRate)
		m.Present = m.media != nil && slot.Config.HasMedia(emu.MSU1Data)
		if m.Present && slot.Config.HasMedia(emu.MSU1Music) {
			for i, track := range m.media.Tracks() {
				m.Numbers[i], m.Lengths[i], m.Loops[i] = track.Number, track.Length, track.Loop
				m.TrackCount++
			}
		}
		return m
	}
}

// Sections implements cart.Chip.
func (m *MSU1) Sections() []emu.Section {
	return []emu.Section{emu.Struct("msu1", emu.PartCartridge, &m.state)}
}

// CheckState implements cart.Chip. The fields' bounds say it all.
func (m *MSU1) CheckState() error { return nil }

// Restored implements cart.Chip.
func (m *MSU1) Restored(clock int64) {
	if m.Present {
		m.Clock = clock
	}
}

// Reset implements cart.Chip.
func (m *MSU1) Reset(clock int64) {
	m.registers = registers{}
	m.Restored(clock)
}

// RunTo implements cart.Processor.
func (m *MSU1) RunTo(clock int64) (irq bool, deadline int64) {
	if m.Present && clock > m.Clock {
		progress := m.Fraction + (clock-m.Clock)*emu.MediaRate*m.seconds
		m.Clock, m.Fraction = clock, progress%m.clocks
		m.play(uint32(progress / m.clocks))
	}
	return false, cart.Never
}

func (m *MSU1) play(samples uint32) {
	for samples > 0 && m.Playing {
		count := min(samples, m.Track.Length-min(m.Sample, m.Track.Length))
		m.heard(passage{track: m.Track.Number, first: m.Sample, count: count, volume: m.Written[portVolume]})
		samples -= count
		if m.Sample += count; m.Sample < m.Track.Length {
			continue
		}
		m.Sample, m.Playing = 0, m.Repeating && m.Track.Length > 0
		if m.Playing && m.Track.Loop < m.Track.Length {
			m.Sample = m.Track.Loop
		}
	}
	m.heard(passage{count: samples})
}

func (m *MSU1) answers(address uint32) bool { return m.Present && address&0x40FFF8 == portsStart }

// Read implements cart.Chip. The chip is never busy.
func (m *MSU1) Read(address uint32, openBus uint8, clock int64) uint8 {
	if !m.answers(address) {
		return openBus
	}
	switch port := address % 8; port {
	case portStatus:
		m.RunTo(clock)
		return revision | bitIf(m.Missing, statusMissing) | bitIf(m.Playing, statusPlaying) | bitIf(m.Repeating, statusRepeating)
	case portData:
		return m.nextData()
	default:
		return identity[port-portIdentity]
	}
}

func bitIf(set bool, bit uint8) uint8 {
	if set {
		return bit
	}
	return 0
}

func (m *MSU1) nextData() uint8 {
	const size = uint32(len(m.block))
	offset := m.DataOffset
	m.DataOffset++
	if number := int64(offset / size); number != m.blockNumber && m.media != nil {
		m.blockNumber = number
		m.media.ReadData(m.block[:], offset-offset%size)
	}
	return m.block[offset%size]
}

// Write implements cart.Chip.
func (m *MSU1) Write(address uint32, value uint8, clock int64) {
	if !m.answers(address) {
		return
	}
	m.RunTo(clock)
	port := address % 8
	if port == portControl {
		m.control(value)
		return
	}
	switch m.Written[port] = value; port {
	case portSeekEnd:
		m.DataOffset = binary.LittleEndian.Uint32(m.Written[:])
	case portTrackEnd:
		m.selectTrack(binary.LittleEndian.Uint16(m.Written[portTrackLow:]))
	}
}

func (m *MSU1) selectTrack(number uint16) {
	m.Track, m.Sample, m.Playing, m.Repeating = emu.Track{}, 0, false, false
	index := slices.Index(m.Numbers[:m.TrackCount], number)
	if m.Missing = index < 0; m.Missing {
		return
	}
	m.Track = emu.Track{Number: number, Length: m.Lengths[index], Loop: m.Loops[index]}
	if m.Marked && m.MarkedTrack == number {
		m.Sample, m.Marked = m.MarkedSample, false
	}
}

func (m *MSU1) control(value uint8) {
	if m.Missing {
		return
	}
	m.Playing, m.Repeating = value&controlPlay != 0, value&controlRepeat != 0
	if value&(controlPlay|controlMark) == controlMark {
		m.MarkedTrack, m.MarkedSample, m.Marked = m.Track.Number, m.Sample, true
	}
}
