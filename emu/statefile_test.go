package emu_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

const stateFilePreamble = len("twoup state\n") + 2

func playedToy(title string) *emutest.Toy {
	toy := emutest.NewToy(title)
	for range 5 {
		toy.Step(emu.Pads(emu.ButtonStart), emu.Hidden)
	}
	return toy
}

func TestStateFileOutlivesChangesOfLayout(t *testing.T) {
	type before struct {
		Timer  int16
		RAM    [2]uint8
		Unused uint16
	}
	type after struct {
		RAM   [3]uint8
		Added uint8
		Timer int32
	}
	later := newShaped(after{Added: 9})
	if err := emu.LoadStateFile(later, emu.StateFileOf(newShaped(before{Timer: -3, RAM: [2]uint8{1, 2}})).Encode()); err != nil {
		t.Fatal(err)
	}
	if want := (after{RAM: [3]uint8{1, 2}, Timer: -3}); later.value != want {
		t.Errorf("loaded %+v", later.value)
	}
	for _, lossy := range []after{{Added: 1}, {Timer: 40000}, {RAM: [3]uint8{2: 1}}} {
		if err := emu.LoadStateFile(newShaped(before{}), emu.StateFileOf(newShaped(lossy)).Encode()); !errors.Is(err, emu.ErrForeignState) {
			t.Errorf("%+v would lose a value, but gave %v", lossy, err)
		}
	}
}

// revised is a console at a later revision of its core.
type revised struct {
	emu.Console
	revision int
}

func (r revised) Info() emu.Info {
	info := r.Console.Info()
	info.Revision = r.revision
	return info
}

func TestMigrationsRunInOrderOnOlderStatesOnly(t *testing.T) {
	type first struct{ Bank, Gone uint8 }
	type second struct{ Page, Enabled uint8 }
	type third struct {
		Pages   [2]uint16
		Enabled uint16 `max:"1"`
	}
	current := newShaped(third{})
	current.state = emu.NewState(current, emu.Struct("chip", emu.PartCPU, &current.value).
		WithMigration(3, func(saved emu.SavedFields) {
			page := saved.Get("chip.Page", 1)[0]
			delete(saved, "chip.Page")
			saved.Set("chip.Pages", 2*page, 2*page+1)
		}).
		WithMigration(2, func(saved emu.SavedFields) {
			saved.Rename("chip.Bank", "chip.Page")
			delete(saved, "chip.Gone")
			saved.Set("chip.Enabled", 1)
		}))
	for _, tc := range []struct {
		from revised
		want third
		err  error
	}{
		{revised{newShaped(first{Bank: 200, Gone: 7}), 1}, third{[2]uint16{400, 401}, 1}, nil},
		{revised{newShaped(second{Page: 3}), 2}, third{[2]uint16{6, 7}, 0}, nil},
		{revised{newShaped(third{Pages: [2]uint16{9, 5}}), 3}, third{[2]uint16{9, 5}, 0}, nil},
		{revised{newShaped(second{Enabled: 2}), 2}, third{}, emu.ErrDamagedState},
		{revised{newShaped(first{Bank: 1}), 3}, third{}, emu.ErrForeignState},
	} {
		current.value = third{}
		err := emu.LoadStateFile(revised{current, 3}, emu.StateFileOf(tc.from).Encode())
		if !errors.Is(err, tc.err) || current.value != tc.want {
			t.Errorf("from revision %d: got %+v and %v, want %+v and %v", tc.from.revision, current.value, err, tc.want, tc.err)
		}
	}
}

func TestBadStateFileLeavesTheGameUntouched(t *testing.T) {
	good := emu.StateFileOf(playedToy("toy")).Encode()
	toy := emutest.NewToy("toy")
	digest := toy.State().Digest()
	refused := func(file []byte, want ...error) {
		t.Helper()
		err := emu.LoadStateFile(toy, file)
		if !errors.Is(err, want[0]) && !errors.Is(err, want[len(want)-1]) || toy.State().Digest() != digest {
			t.Fatalf("a file of %d bytes gave %v, want %v and no change", len(file), err, want)
		}
	}
	for size := range good {
		refused(good[:size], emu.ErrNotAState, emu.ErrDamagedState)
	}
	refused(append(bytes.Clone(good), 1), emu.ErrDamagedState)
	flipped := bytes.Clone(good)
	flipped[len(good)-12] ^= 4
	refused(flipped, emu.ErrDamagedState)
	newer := bytes.Clone(good)
	newer[stateFilePreamble-2]++
	refused(newer, emu.ErrNewerState)
	refused(emu.StateFileOf(playedToy("another")).Encode(), emu.ErrForeignState)
	refused(packState(good, make([]byte, emu.MaxStateFileSize+1)), emu.ErrDamagedState)

	if err := emu.LoadStateFile(toy, good); err != nil || toy.Core != playedToy("toy").Core {
		t.Errorf("the good file gave %v, %+v", err, toy.Core)
	}
}

// packState puts body behind the preamble of a real file.
func packState(file, body []byte) []byte {
	packed := bytes.NewBuffer(bytes.Clone(file[:stateFilePreamble]))
	packer, _ := gzip.NewWriterLevel(packed, gzip.NoCompression)
	_, _ = packer.Write(body)
	packer.Close()
	return packed.Bytes()
}

// The fuzzer works on the unpacked body, since it would never get past the checksum.
func FuzzStateFile(f *testing.F) {
	good := emu.StateFileOf(playedToy("toy")).Encode()
	unpacker, _ := gzip.NewReader(bytes.NewReader(good[stateFilePreamble:]))
	body, _ := io.ReadAll(unpacker)
	f.Add(body)
	f.Fuzz(func(t *testing.T, body []byte) {
		toy := emutest.NewToy("toy")
		digest := toy.State().Digest()
		if emu.LoadStateFile(toy, packState(good, body)) != nil && toy.State().Digest() != digest {
			t.Error("a refused file changed the state")
		}
		toy.Step(emu.Input{}, emu.Shown)
	})
}
