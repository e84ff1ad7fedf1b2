package emutest

import (
	"testing"

	"twoup/emu"
)

// earlier is a console as an earlier revision of its core would describe it.
type earlier struct {
	emu.Console
	revision int
	state    *emu.State
}

func (e earlier) State() *emu.State { return e.state }

func (e earlier) Info() emu.Info {
	info := e.Console.Info()
	info.Revision = e.revision
	return info
}

// LoadRevision tests a migration. It loads a state of an earlier revision, in
// which one section held the struct old and all others were zero.
func LoadRevision[T any](tb testing.TB, console emu.Console, revision int, section string, old T) {
	tb.Helper()
	file := emu.StateFileOf(earlier{console, revision, emu.NewState(nil, emu.Struct(section, emu.PartCPU, &old))}).Encode()
	if err := emu.LoadStateFile(console, file); err != nil {
		tb.Fatal(err)
	}
}
