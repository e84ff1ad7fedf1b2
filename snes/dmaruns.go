package snes

import (
	"math/bits"

	"twoup/snes/w65816"
)

// sendRun is the fast path for the usual transfers, from plain memory to the PPU or
// to work RAM. It returns how many bytes it moved before the next event.
func (d *dma) sendRun(ch *channel) uint16 {
	address := ch.inBank(ch.Address)
	page := d.cpu.Map.Read[w65816.PageOf(address)]
	toWorkRAM := ch.Port == portWMDATA && ch.usesOnePort() && ch.Mode&dmapToBusA == 0 && !isWorkRAM(address)
	if page == nil || !ch.feedsPPU() && !toWorkRAM || d.schedule.stepped || d.bus.cart.Source != nil {
		return 0
	}
	run, length := page[address%w65816.PageSize:], min(int(ch.Count-1)+1, int(d.bytesBeforeEvent()))
	switch ch.stride() {
	case 0:
		for i := range d.filler[:length] {
			d.filler[i] = run[0]
		}
		run = d.filler[:length&^1]
	case 1:
		run = run[:min(len(run), length)&^1]
	default:
		return 0
	}
	switch {
	case len(run) == 0:
		return 0
	case toWorkRAM:
		d.bus.writeWorkRAM(run)
	case !d.writeAtOnce(ch, run):
		d.sendToPPU(ch, run, d.Unit)
	}
	d.pass(run)
	return uint16(len(run))
}

// writeAtOnce offers the PPU a run of words that is bound for one of its memories.
func (d *dma) writeAtOnce(ch *channel, run []byte) (taken bool) {
	switch patterns[ch.Mode&dmapPattern].offsets {
	case [4]uint8{0, 1, 0, 1}:
		return ch.Port == portVMDATAL && d.Unit%2 == 0 && d.ppu.WriteVRAM(run)
	case [4]uint8{}:
		return ch.Port == portOAMDATA && d.ppu.WriteOAM(run) || ch.Port == portCGDATA && d.ppu.WriteCGRAM(run, d.schedule.h())
	}
	return false
}

func (d *dma) bytesBeforeEvent() int64 { return (d.schedule.nextEvent - d.cpu.Clock - 1) / dmaClocks }

// sendToPPU writes bytes that no event falls among, each at its own time.
func (d *dma) sendToPPU(ch *channel, run []byte, index uint8) {
	h := d.schedule.h()
	for _, value := range run {
		h += dmaClocks
		d.ppu.Write(ch.port(index), value, h)
		index++
	}
}

// pass accounts for the cycles of bytes that no event falls among.
func (d *dma) pass(run []byte) {
	clocks := len(run) * dmaClocks
	d.cpu.OpenBus = run[len(run)-1]
	d.cpu.Clock += int64(clocks)
	d.Paused += uint32(clocks)
}

// The most bytes of HDMA's unit, and of a table's entry with its unit.
const longestUnit, longestEntry = 4, 1 + 4

// inPlainPage reports whether some bytes of bus A lie in one page of plain memory.
func (d *dma) inPlainPage(address, length uint32) bool {
	return d.cpu.Map.Read[w65816.PageOf(address)] != nil && address%w65816.PageSize <= w65816.PageSize-length
}

// nextLineIsPlain reports whether the next line's HDMA will touch nothing but plain
// memory and the PPU, with no chip in the cartridge looking on.
func (d *dma) nextLineIsPlain() bool {
	const longestLine = (3 + 8*(longestUnit+3)) * dmaClocks
	if s := d.schedule; s.stepped || s.due[eventCartridge] <= d.cpu.Clock+longestLine {
		return false
	}
	for left := d.liveChannels(); left != 0; left &= left - 1 {
		ch := &d.Channels[bits.TrailingZeros8(left)&7]
		if !ch.feedsPPU() || !d.inPlainPage(ch.inBank(ch.TableAddress), longestEntry) ||
			ch.Mode&dmapIndirect != 0 && !d.inPlainPage(uint32(ch.IndirectBank)<<16|uint32(ch.Count), longestUnit) {
			return false
		}
	}
	return true
}

// runPlainLine is sendUnits and advanceTables in one pass over the channels. It
// does not matter when a plain table is read, so those cycles are all taken last.
func (d *dma) runPlainLine() {
	var tableReads int64
	for left := d.liveChannels(); left != 0; left &= left - 1 {
		number := bits.TrailingZeros8(left) & 7
		ch := &d.Channels[number]
		if d.Sending&left&-left != 0 {
			d.sendPlainUnit(ch)
		}
		d.countLine(number)
		table := d.cpu.Map.Read[w65816.PageOf(ch.inBank(ch.TableAddress))]
		value := table[ch.TableAddress%w65816.PageSize]
		if tableReads++; ch.Lines&^linesRepeat == 0 {
			for range d.beginEntry(number, value) {
				value = table[ch.TableAddress%w65816.PageSize]
				ch.shiftInAddress(value)
				tableReads++
			}
		}
		d.cpu.OpenBus = value
	}
	d.steal(tableReads * dmaClocks)
}

func (d *dma) sendPlainUnit(ch *channel) {
	pattern, cpu := &patterns[ch.Mode&dmapPattern], d.cpu
	clocks := int64(pattern.length) * dmaClocks
	if cpu.Clock+clocks >= d.schedule.nextEvent {
		d.sendUnit(ch)
		return
	}
	bank, address := ch.unitSource()
	page, h := cpu.Map.Read[w65816.PageOf(bank|uint32(*address))], d.schedule.h()
	for i := uint16(0); i < uint16(pattern.length); i++ {
		port, value := ch.Port+pattern.offsets[i%4], page[(*address+i)%w65816.PageSize]
		if h += dmaClocks; pattern.paired && i%2 == 0 && d.ppu.WriteTwice(port, value, page[(*address+i+1)%w65816.PageSize], h) {
			i, h = i+1, h+dmaClocks
		} else {
			d.ppu.Write(port, value, h)
		}
	}
	*address += uint16(pattern.length)
	cpu.Clock, d.Paused = cpu.Clock+clocks, d.Paused+uint32(clocks)
}
