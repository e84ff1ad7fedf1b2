package rollback

import "twoup/emu"

// Above its 16 bits of emu.Events, a value of EventQueue can put everybody on one
// pad. Being part of the host's input, that takes effect on the same frame for
// all, and is predicted and corrected like any other input.
const (
	onePadBit         = 1 << 16
	extraButtonsShift = 17
	eventBits         = onePadBit - 1

	// MaxEventValue is the largest value of EventQueue.
	MaxEventValue = uint32(emu.AllButtons)<<extraButtonsShift | onePadBit | eventBits
)

// OnePad is the part of an EventQueue value that has every seat's buttons, and the
// extra ones of people without a seat, press the first pad.
func OnePad(extra emu.Buttons) uint32 {
	return uint32(extra&emu.AllButtons)<<extraButtonsShift | onePadBit
}

// row is one frame's value of each queue.
type row [QueueCount]uint32

// input is what the console is given for the row.
func (r *row) input() (in emu.Input) {
	in.Events = emu.Events(r[EventQueue] & eventBits)
	if r[EventQueue]&onePadBit == 0 {
		for seat := range in.Ports {
			in.Ports[seat] = emu.PortInput(r[seat])
		}
		return in
	}
	held := emu.Buttons(r[EventQueue] >> extraButtonsShift)
	for seat := range in.Ports {
		held |= emu.PortInput(r[seat]).Buttons()
	}
	in.Ports[0] = emu.PortInput(r[0])&^emu.PortInput(emu.AllButtons) | emu.PortInput(held.WithoutOpposites())
	return in
}
