package snes

import (
	"math/bits"

	"twoup/snes/w65816"
)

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

// serveHDMA does what has been requested, if anything. A channel that it uses
// drops any general transfer.
func (d *dma) serveHDMA() {
	request := d.Request
	d.Request = noRequest
	if request == noRequest || d.Horizontal == 0 {
		return
	}
	d.takeBus()
	d.steal(dmaClocks)
	d.General &^= d.liveChannels()
	if request == requestRestart {
		d.restartTables()
	} else {
		d.sendUnits()
		d.advanceTables()
	}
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
		ch := &d.Channels[bits.TrailingZeros8(left)%8]
		bank, address := ch.unitSource()
		length := patterns[ch.Mode&dmapPattern].length
		unit := d.plainBytes(bank|uint32(*address), length)
		if unit != nil && ch.feedsPPU() && d.endsBeforeEvent(length) && !d.schedule.stepped {
			d.sendToPPU(ch, unit, 0)
			d.pass(unit)
			*address += uint16(length)
			continue
		}
		for index := range length {
			d.transfer(ch, bank|uint32(*address), ch.port(index))
			*address++
		}
	}
}

// plainBytes gives some bytes of bus A if they lie in one page of plain memory, or else nil.
func (d *dma) plainBytes(address uint32, length uint8) []byte {
	page, offset := d.cpu.Map.Read[w65816.PageOf(address)], address%w65816.PageSize
	if end := offset + uint32(length); page != nil && end <= w65816.PageSize {
		return page[offset:end]
	}
	return nil
}

func (d *dma) endsBeforeEvent(bytes uint8) bool {
	return d.cpu.Clock+int64(bytes)*dmaClocks < d.schedule.nextEvent
}

// nextLineIsPlain reports whether the next line's HDMA will touch nothing but plain
// memory and the PPU. An idle CPU then notices only the pause.
func (d *dma) nextLineIsPlain() bool {
	const longestUnit, longestEntry = 4, 5
	for left := d.liveChannels(); left != 0; left &= left - 1 {
		ch := &d.Channels[bits.TrailingZeros8(left)%8]
		if !ch.feedsPPU() || d.plainBytes(ch.inBank(ch.TableAddress), longestEntry) == nil ||
			ch.Mode&dmapIndirect != 0 && d.plainBytes(uint32(ch.IndirectBank)<<16|uint32(ch.Count), longestUnit) == nil {
			return false
		}
	}
	return true
}

func (d *dma) advanceTables() {
	for left := d.liveChannels(); left != 0; left &= left - 1 {
		number := bits.TrailingZeros8(left) % 8
		ch := &d.Channels[number]
		ch.Lines--
		d.Sending = d.Sending&^(1<<number) | ch.Lines/linesRepeat<<number
		d.readTable(number)
	}
}

// readTable always reads a byte, and keeps it if the channel's entry is used up.
func (d *dma) readTable(number int) {
	ch, bit := &d.Channels[number], uint8(1)<<number
	lines := d.readBusA(ch.inBank(ch.TableAddress))
	if ch.Lines&^linesRepeat != 0 {
		return
	}
	ch.Lines = lines
	ch.TableAddress++
	d.Sending |= bit
	if lines == 0 {
		d.Finished |= bit
		d.Sending &^= bit
	}
	if ch.Mode&dmapIndirect == 0 {
		return
	}
	// The address is shifted in from the top. When the last live channel
	// ends, it stops after one byte.
	ch.Count = 0
	for range 2 {
		ch.Count = ch.Count>>8 | uint16(d.readBusA(ch.inBank(ch.TableAddress)))<<8
		ch.TableAddress++
		if d.liveChannels()>>number == 0 {
			break
		}
	}
}
