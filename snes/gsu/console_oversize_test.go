package gsu

import (
	"testing"

	"twoup/snes/cart"
	"twoup/snes/w65816"
)

func TestAnOversizeROMStaysMappedAsTheRAMChangesHands(t *testing.T) {
	const address, offset = 0xE10000, 0x210000
	slot := cart.Slot{Image: cart.Image{ROM: make([]byte, 4<<20)}, Map: &w65816.Map{}, RAM: make([]byte, 64<<10)}
	slot.ROM[offset] = 0x42
	var view consoleView
	view.mapBoard(slot)
	for _, held := range []bool{false, true, false} {
		view.share(held, held)
		if page := slot.Map.Read[address/w65816.PageSize]; page == nil || page[0] != 0x42 {
			t.Errorf("with the memories held %t, $%06X does not show the ROM", held, address)
		}
	}
}
