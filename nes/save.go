package nes

// InsertSave is copy(CartridgeRAM(), save) that also understands a save which was
// made with more RAM than the board has.
func (c *Console) InsertSave(save []byte) { c.cart.InsertSave(save) }
