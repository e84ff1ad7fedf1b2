package emutest

import (
	"testing"

	"twoup/emu"
)

// CheckFlatState checks that a console's state means the same on every CPU and
// in files, holds the console's RAM, and is run, saved and hashed without
// allocating. It runs some frames.
func CheckFlatState(tb testing.TB, console emu.Console) {
	tb.Helper()
	state := console.State()
	paths := map[string]bool{}
	for _, field := range state.Layout().Fields {
		if paths[field.Path] {
			tb.Errorf("two fields have the path %s", field.Path)
		}
		paths[field.Path] = true
	}

	snapshot := state.Save(nil)
	state.Within(snapshot, console.WorkRAM())
	state.Within(snapshot, console.CartridgeRAM())
	before := state.Digest()
	if err := emu.LoadStateFile(console, emu.StateFileOf(console).Encode()); err != nil {
		tb.Errorf("the console refuses its own state file: %v", err)
	}
	if after := state.Digest(); after != before {
		tb.Errorf("a state file changed the digest from %s to %s", before, after)
	}

	allocations := testing.AllocsPerRun(5, func() {
		console.Step(emu.Input{}, emu.Shown)
		snapshot = state.Save(snapshot)
		console.Step(emu.Input{}, emu.Hidden)
		state.Digest()
		state.Restore(snapshot)
	})
	if allocations != 0 {
		tb.Errorf("two frames, a snapshot, a digest and a restore allocate %v times", allocations)
	}
}
