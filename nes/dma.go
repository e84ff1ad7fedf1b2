package nes

import (
	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/nes/cart"
)

// sampleSetupCycles is a sample DMA's halt cycle and the dummy cycle after it.
// Until both are over, a request that is withdrawn aborts it.
const sampleSetupCycles = 2

// runDMA holds the CPU in a read of addr while either DMA unit needs the bus.
// It starts and ends in a cycle that has begun but made no access. The units
// read on get cycles and write on put cycles, and the sample's goes first.
func (b *bus) runDMA(addr uint16) {
	var (
		halted       = b.Clock
		sampleCycles int // since the sample DMA began
		copied       uint16
		holding      bool // a byte that is read and not yet written
		held         uint8
	)
	for ; ; b.beginCycle() {
		sampleReady := sampleCycles >= sampleSetupCycles
		switch {
		case sampleReady || b.sampleWanted:
			sampleCycles++
		case b.OAMDMA:
			sampleCycles = 0
		default:
			return
		}

		switch get := nesapu.IsGet(b.Clock); {
		case get && sampleReady:
			b.apu.DeliverSample(b.dmaRead(b.apu.SampleAddress(), addr), b.Clock)
			sampleCycles = 0
			b.askAgain(&b.apuDue)
		case get && b.OAMDMA && b.Clock != halted:
			if sampleCycles == 0 && !isIO(addr) {
				copied += b.copySprites(copied)
			}
			held, holding = b.dmaRead(uint16(b.OAMDMAPage)<<8|copied, addr), true
		case holding:
			b.store(regOAMDATA, held)
			copied++
			holding, b.OAMDMA = false, copied < 256
		case b.region != emu.PAL || addr < ramEnd || addr >= cartridgeStart:
			// The PAL chip is spared these extra reads of registers.
			b.repeatRead(addr)
		}
	}
}

// copySprites does the undisturbed part of an OAM DMA at once, from one get
// cycle to a later one, and counts the bytes. The last is always left.
func (b *bus) copySprites(copied uint16) uint16 {
	from := uint16(b.OAMDMAPage)<<8 | copied
	page := b.pages.Read[from/cart.PageSize]
	count := min(int64(0xFF-copied), (b.deadline-b.Clock)/2-2)
	if b.stepped || page == nil || b.cheats.touch(from) || count <= 0 || !b.ppu.FillOAM(page[from%cart.PageSize:][:count], b.Clock) {
		return 0
	}
	b.Clock += 2 * count
	return uint16(count)
}

// dmaRead reads for a DMA unit. The CPU chip selects its own registers by the
// halted CPU's address and picks among them by the DMA's, so they can answer
// along with the memory that was meant.
func (b *bus) dmaRead(addr, haltedAt uint16) uint8 {
	value := b.readOutside(addr)
	if isIO(haltedAt) && b.region != emu.PAL {
		return b.readIO(ioStart|addr%(cartridgeStart-ioStart), value)
	}
	return value
}
