package sa1

import (
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

// The lengths of the CPU's cycles. Those of a memory that the console is using,
// and the cost of jumps, follow from what Vitor Vilela's speed test measures on
// real cartridges.
const (
	cycleClocks = 2
	bwRAMClocks = 4

	contestedROMClocks   = 4
	contestedIRAMClocks  = 6
	contestedBWRAMClocks = 8
)

// samplePeriod is how often the console's bus is sampled. The memory seen there
// counts as contested until the next sample, so the waits are right on average
// while the two CPUs need not run in step. It is twice a prime, so that no loop
// is always caught at the same cycle.
const samplePeriod = 2 * 1021

// isROM holds for both CPUs.
func isROM(address uint32) bool { return address&0x408000 == 0x8000 || address >= 0xC00000 }

func (c *chip) sampleConsoleBus() {
	if address := *c.slot.AddressBus; isROM(address) {
		c.Contested = rom
	} else {
		c.Contested, _ = c.decode(consoleSide, address)
	}
	c.retime()
}

func (c *chip) retime() {
	if c.timed != c.Contested {
		c.timed, c.cpu.Disturbed = c.Contested, true
		copy(c.cpu.Map.Clocks[:], pageClocks[c.Contested][:]) // which is faster than an assignment
	}
}

// pageClocks has the length of a cycle in each page, for each contested device.
var pageClocks = func() *[deviceCount][w65816.Pages]uint8 {
	tables, m := new([deviceCount][w65816.Pages]uint8), new(w65816.Map)
	set := func(clocks uint8, areas ...cart.Area) {
		for _, area := range areas {
			area.SetClocks(m, clocks)
		}
	}
	for contested := range deviceCount {
		set(cycleClocks, everywhere)
		set(bwRAMClocks, sharedArea, blockArea)
		switch contested {
		case rom:
			set(contestedROMClocks, romAreas[:]...)
		case internalRAM:
			set(contestedIRAMClocks, iRAMAreas[:]...)
		case bwRAM:
			set(contestedBWRAMClocks, sharedArea, blockArea)
		default:
		}
		tables[contested] = m.Clocks
	}
	return tables
}()

// mapRefills sets the wait after a jump. ROM keeps up with straight code by giving
// two bytes every two cycles, so a new start loses one cycle, and another at an
// odd address. A branch spends the first on working out its target.
func (c *chip) mapRefills() {
	for page := range uint32(w65816.Pages) {
		if isROM(page * w65816.PageSize) {
			c.cpu.Map.Refill[page] = cycleClocks
		}
	}
}
