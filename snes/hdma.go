package snes

import "math/bits"

const (
	// Tables restart on line 0, on DMA's grid, at this position or up to 6 after.
	hdmaRestartPosition = 12
	// Each line before the vertical blank transfers here.
	hdmaPosition = 1104

	linesRepeat = 1 << 7 // the entry has a unit for each of its lines
)

type hdmaRequest uint8

const (
	noRequest hdmaRequest = iota
	requestRestart
	requestLine
)

// liveChannels are those whose tables have not ended.
func (d *dma) liveChannels() uint8 { return d.Horizontal &^ d.Finished }

func (d *dma) planHDMA(now int64) {
	start := d.schedule.beam.LineStart
	switch restart := start + hdmaRestartPosition + start%dmaClocks; {
	case d.schedule.line.Number == 0 && restart > now:
		d.schedule.due[eventHDMA] = restart
	case d.liveChannels() != 0 && !d.schedule.line.VBlank:
		d.schedule.due[eventHDMA] = ifAfter(now, start+hdmaPosition)
	default:
		d.schedule.due[eventHDMA] = never
	}
}

func (d *dma) requestHDMA(now int64) {
	request := requestLine
	if now < d.schedule.beam.LineStart+hdmaPosition {
		request, d.Finished, d.Sending = requestRestart, 0, 0
	}
	if d.liveChannels() != 0 {
		d.Request = request
	}
	d.planHDMA(now)
}

// serveHDMA does what has been requested, if anything.
func (d *dma) serveHDMA() {
	request := d.Request
	d.Request = noRequest
	if request == noRequest || d.Horizontal == 0 {
		return
	}
	d.beginHDMA()
	switch {
	case request == requestRestart:
		d.restartTables()
	case d.nextLineIsPlain():
		d.runPlainLine()
	default:
		d.sendUnits()
		d.advanceTables()
	}
}

// beginHDMA takes the bus. A channel that it uses drops any general transfer.
func (d *dma) beginHDMA() {
	d.takeBus()
	d.steal(dmaClocks)
	d.General &^= d.liveChannels()
}

func (d *dma) restartTables() {
	// The restart reaches even the channels that are off, so one that is enabled later
	// in the field transfers on its first line. Super Ghouls 'n Ghosts starts
	// channels that way.
	d.Sending = 0xFF
	for left := d.Horizontal; left != 0; left &= left - 1 {
		number := bits.TrailingZeros8(left)
		ch := &d.Channels[number]
		ch.TableAddress, ch.Lines = ch.Address, 0
		d.readTable(number)
	}
}

func (d *dma) sendUnits() {
	for left := d.liveChannels() & d.Sending; left != 0; left &= left - 1 {
		d.sendUnit(&d.Channels[bits.TrailingZeros8(left)])
	}
}

func (d *dma) sendUnit(ch *channel) {
	bank, address := ch.unitSource()
	for index := range patterns[ch.Mode&dmapPattern].length {
		d.transfer(ch, bank|uint32(*address), ch.port(index))
		*address++
	}
}

func (d *dma) advanceTables() {
	for left := d.liveChannels(); left != 0; left &= left - 1 {
		number := bits.TrailingZeros8(left)
		d.countLine(number)
		d.readTable(number)
	}
}

func (d *dma) countLine(number int) {
	ch := &d.Channels[number&7]
	ch.Lines--
	d.Sending = d.Sending&^(1<<(number&7)) | ch.Lines/linesRepeat<<(number&7)
}

// readTable always reads a byte, and keeps it if the channel's entry is used up.
func (d *dma) readTable(number int) {
	ch := &d.Channels[number]
	lines := d.readBusA(ch.inBank(ch.TableAddress))
	if ch.Lines&^linesRepeat != 0 {
		return
	}
	for range d.beginEntry(number, lines) {
		ch.shiftInAddress(d.readBusA(ch.inBank(ch.TableAddress)))
	}
}

// beginEntry takes an entry's first byte, and says how many more are read. When
// the last live channel ends, it stops after one byte of an indirect address.
func (d *dma) beginEntry(number int, lines uint8) (addressBytes uint16) {
	ch, bit := &d.Channels[number&7], uint8(1)<<(number&7)
	ch.Lines = lines
	ch.TableAddress++
	d.Sending |= bit
	if lines == 0 {
		d.Finished |= bit
		d.Sending &^= bit
	}
	if ch.Mode&dmapIndirect == 0 {
		return 0
	}
	if ch.Count = 0; d.liveChannels() < bit {
		return 1
	}
	return 2
}
