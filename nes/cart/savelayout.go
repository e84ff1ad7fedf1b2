package cart

import "bytes"

// InsertSave copies a battery save into the cartridge's RAM. An emulator that has
// only an iNES header to go by gives some boards more RAM than they have, so that
// any of their relatives' games run. In its saves a chip may lie further on.
func (c *Cartridge) InsertSave(save []byte) {
	const bank = 8 * kib
	copy(c.saved, save)
	switch size := len(c.saved); {
	case c.Mapper == 1 && size == 2*bank && len(save) == 4*bank:
		// SOROM, run as SXROM: the line that picks the battery's chip is the high bank bit.
		if moveChip(c.saved[:bank], save, 2*bank, 3*bank) {
			moveChip(c.saved[bank:], save, 0, bank)
		}
	case c.Mapper == 5 && size <= 2*bank && len(save) == 8*bank:
		// Each of the MMC5's two chips answers to four bank numbers.
		moveChip(c.saved[:min(size, bank)], save, 0, bank, 2*bank, 3*bank)
		moveChip(c.saved[min(size, bank):], save, 4*bank, 5*bank, 6*bank, 7*bank)
	case c.Mapper == 4 && size == mmc6RAMSize && len(save) == bank:
		// The MMC6, run as an MMC3 with RAM from $6000, has its own at $7000.
		moveChip(c.saved, save, 0, 0x1000)
	case c.Mapper == 19 && size == c.chipRAMSize && len(save) == bank+size:
		// The Namco 163's own RAM follows a work RAM that this board lacks.
		copy(c.saved, save[bank:])
	case size > 0 && size == len(c.prgRAM) && len(save) > size && len(save)%size == 0 && (len(save) == bank || c.Mapper == 1 && len(save) == 4*bank):
		// A small RAM has mirrors, and the game may have used any one of them.
		for offset := 0; offset < len(save) && !moveChip(c.saved, save, offset); {
			offset += size
		}
	}
}

// moveChip fills chip from the first of those offsets at which save is not blank.
func moveChip(chip, save []byte, offsets ...int) (found bool) {
	for _, offset := range offsets {
		if part := save[offset:][:len(chip)]; len(part) > 0 && bytes.Count(part, part[:1]) != len(part) {
			copy(chip, part)
			return true
		}
	}
	return false
}
