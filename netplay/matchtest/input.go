package matchtest

import (
	"math/rand/v2"

	"twoup/emu"
)

// Mashing describes players who press buttons at random.
type Mashing struct {
	Seed    uint64
	Seats   int
	Buttons emu.Buttons
	// Pointers is the bits besides Buttons that change too.
	Pointers emu.PortInput
	// Hold is the mean number of frames between changes of a pad. A lively
	// player's is about 8.
	Hold int
	// ResetEvery, unless 0, is the mean number of frames between resets.
	ResetEvery int
}

// Script is their input for the frames from start up to end.
func (m Mashing) Script(start, end int) func(frame int) emu.Input {
	random := rand.New(rand.NewPCG(m.Seed, 0))
	rows := make([]emu.Input, end-start)
	var row emu.Input
	for i := range rows {
		for seat := range m.Seats {
			if random.IntN(m.Hold) == 0 {
				row.Ports[seat] = emu.PortInput(random.Uint32()) & (emu.PortInput(m.Buttons) | m.Pointers)
			}
		}
		if row.Events = 0; m.ResetEvery > 0 && random.IntN(m.ResetEvery) == 0 {
			row.Events = emu.EventReset
		}
		rows[i] = row
	}
	return func(frame int) emu.Input { return rows[frame-start] }
}
