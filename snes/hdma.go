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

func (c *Console) planHDMA(now int64) {
	start := c.beam.LineStart
	switch restart := start + hdmaRestartPosition + start%dmaClocks; {
	case c.line.Number == 0 && restart > now:
		c.due[eventHDMA] = restart
	case c.dma.liveChannels() != 0 && !c.line.VBlank:
		c.due[eventHDMA] = ifAfter(now, start+hdmaPosition)
	default:
		c.due[eventHDMA] = never
	}
}

func (c *Console) requestHDMA(now int64) {
	d := &c.dma
	request := requestLine
	if now < c.beam.LineStart+hdmaPosition {
		request, d.Finished, d.Sending = requestRestart, 0, 0
	}
	if d.liveChannels() != 0 {
		d.Request = request
	}
	c.planHDMA(now)
}

// serveHDMA does what has been requested, if anything. A channel that it uses
// drops any general transfer.
func (c *Console) serveHDMA() {
	d := &c.dma
	request := d.Request
	d.Request = noRequest
	if request == noRequest || d.Horizontal == 0 {
		return
	}
	c.takeBus()
	c.steal(dmaClocks)
	d.General &^= d.liveChannels()
	if request == requestRestart {
		c.restartTables()
	} else {
		c.sendUnits()
		c.advanceTables()
	}
}

func (c *Console) restartTables() {
	d := &c.dma
	// The restart reaches even the channels that are off, so one that is enabled later
	// in the field transfers on its first line. Super Ghouls 'n Ghosts starts
	// channels that way.
	d.Sending = 0xFF
	for left := d.Horizontal; left != 0; left &= left - 1 {
		number := bits.TrailingZeros8(left)
		ch := &d.Channels[number]
		ch.TableAddress, ch.Lines = ch.Address, 0
		c.readTable(number)
	}
}

func (c *Console) sendUnits() {
	d := &c.dma
	for left := d.liveChannels() & d.Sending; left != 0; left &= left - 1 {
		ch := &d.Channels[bits.TrailingZeros8(left)]
		bank, address := ch.Bank, &ch.TableAddress
		if ch.Mode&dmapIndirect != 0 {
			bank, address = ch.IndirectBank, &ch.Count
		}
		length := patterns[ch.Mode&dmapPattern].length
		page, offset := c.cpu.Map.Read[w65816.PageOf(uint32(bank)<<16|uint32(*address))], *address%w65816.PageSize
		if end := offset + uint16(length); page != nil && end <= w65816.PageSize && ch.Mode&dmapToBusA == 0 &&
			ch.servesPPU() && c.bytesBeforeEvent() >= int64(length) && !c.stepped {
			c.sendToPPU(ch, page[offset:end], 0)
			*address += uint16(length)
			continue
		}
		for index := range length {
			c.transfer(ch, uint32(bank)<<16|uint32(*address), ch.port(index))
			*address++
		}
	}
}

func (c *Console) advanceTables() {
	d := &c.dma
	for left := d.liveChannels(); left != 0; left &= left - 1 {
		number := bits.TrailingZeros8(left)
		ch := &d.Channels[number]
		ch.Lines--
		d.Sending = d.Sending&^(1<<number) | bitIf(ch.Lines&linesRepeat != 0, 1<<number)
		c.readTable(number)
	}
}

// readTable always reads a byte, and keeps it if the channel's entry is used up.
func (c *Console) readTable(number int) {
	d := &c.dma
	ch, bit := &d.Channels[number], uint8(1)<<number
	lines := c.readForDMA(ch.inBank(ch.TableAddress))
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
		ch.Count = ch.Count>>8 | uint16(c.readForDMA(ch.inBank(ch.TableAddress)))<<8
		ch.TableAddress++
		if d.liveChannels()>>number == 0 {
			break
		}
	}
}
