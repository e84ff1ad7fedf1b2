package stream

import (
	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// releaseAfter is how many frames a silent guest's buttons stay held.
const releaseAfter = 20

// RemotePads is what a streamed guest holds, as the host last heard it. The host
// never waits for it. The zero RemotePads holds nothing.
type RemotePads struct {
	sample uint32
	pads   [room.MaxSharing]remotePad
}

type remotePad struct {
	held emu.PortInput
	// tapped are the buttons pressed since the last Take, so that a short tap which
	// arrives together with its release still counts.
	tapped emu.Buttons
	// age counts the calls of Take since held was heard.
	age int
}

// Receive takes in the samples that are new.
func (r *RemotePads) Receive(feedback *wire.StreamFeedback) {
	fresh := min(int(int32(feedback.Sample-r.sample)), len(feedback.Inputs))
	if fresh <= 0 {
		return
	}
	r.sample = feedback.Sample
	for _, inputs := range feedback.Inputs[len(feedback.Inputs)-fresh:] {
		for i, input := range inputs {
			pad := &r.pads[i]
			pad.tapped |= input.Buttons() &^ pad.held.Buttons()
			pad.held, pad.age = input, 0
		}
	}
}

// Heard reports whether any feedback has come.
func (r *RemotePads) Heard() bool { return r.sample != 0 }

// Take gives one frame's input for the guest's nth seat, which has the given device.
func (r *RemotePads) Take(nth int, device emu.Device) emu.PortInput {
	pad := &r.pads[nth]
	input := pad.held | emu.PortInput(pad.tapped)
	pad.held, pad.tapped = device.Predict(pad.held), 0
	if pad.age++; pad.age >= releaseAfter {
		pad.held = 0
	}
	return input&^emu.PortInput(emu.AllButtons) | emu.PortInput(input.Buttons().WithoutOpposites())
}
