package input

import (
	"testing"

	"twoup/emu"
)

func TestNoClickOrFractionOfTheMousesMotionIsLost(t *testing.T) {
	var latch Latch
	set := func(buttons emu.PortInput, x, y float64) {
		latch.Set([emu.MaxSeats]Held{}, Pointer{Player: 1, Buttons: buttons, MovedX: x, MovedY: y})
	}
	expect := func(want emu.PortInput) {
		t.Helper()
		if got := latch.Input(); got.Ports != [emu.MaxSeats]emu.PortInput{1: want} {
			t.Errorf("got %08X, want %08X in the second", got.Ports, want)
		}
	}
	set(emu.PointerPrimary, 1.25, -0.5)
	set(0, 1.25, 0)
	expect(emu.PointerPrimary | emu.MoveBy(2, 0))
	expect(0)
	set(0, 0.5, -0.5)
	expect(emu.MoveBy(1, -1))
	set(0, 1000, -1000)
	expect(emu.MoveBy(127, -127))
}
