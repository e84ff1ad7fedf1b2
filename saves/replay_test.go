package saves

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
)

var sampleReplayHeader = ReplayHeader{
	System: emu.NES, Title: "Game", SHA256: emu.Hash{1}, Players: []string{"Ann", "", "Bo"},
	Machine:     emu.Machine{Board: emu.Board{Mapper: 4}, Region: emu.PAL, Cheats: []emu.Cheat{{Address: 0x75A, Value: 9}}},
	Fingerprint: 7, RecordedAt: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), Start: 1000,
}

func sampleReplayInput(frame int) emu.Input {
	return emu.Input{Ports: [emu.MaxSeats]emu.PortInput{0: emu.PortInput(frame / 25), 4: emu.PointAt(255, 200)}, Events: emutest.ResetIf(frame == 1059).Events}
}

// sampleReplay has 130 frames, and a second state after 100 of them.
func sampleReplay(tb testing.TB, header ReplayHeader) []byte {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "new", "replay")
	w, err := CreateReplay(path, header, []byte("first"))
	if err != nil {
		tb.Fatal(err)
	}
	for frame := 1000; frame < 1130; frame++ {
		if w.AddFrame(sampleReplayInput(frame), emu.Digest(frame)); frame == 1099 {
			w.AddState([]byte("second"))
			w.AddPlayer("Bo")
			w.AddPlayer("Cy\n")
		}
	}
	err = w.Close("finished")
	data, readErr := os.ReadFile(path)
	if err = errors.Join(err, readErr); err != nil {
		tb.Fatal(err)
	}
	return data
}

func wantSampleInputs(t *testing.T, r *Replay) {
	t.Helper()
	for frame := r.Start; frame < r.Frames; frame++ {
		if got := r.Input(frame); got != sampleReplayInput(frame) {
			t.Fatalf("frame %d has the input %v", frame, got)
		}
	}
}

func TestReplayComesBackWhole(t *testing.T) {
	r, err := decodeReplay(sampleReplay(t, sampleReplayHeader))
	if err != nil || !reflect.DeepEqual(r.ReplayHeader, sampleReplayHeader) || r.Frames != 1130 || r.End != "finished" || r.Flaw != nil {
		t.Fatalf("came back as %+v, %v", r, err)
	}
	wantSampleInputs(t, r)
	if want := []ReplayState{{1000, []byte("first")}, {1100, []byte("second")}}; !reflect.DeepEqual(r.States, want) {
		t.Errorf("the states are %v", r.States)
	}
	if !slices.Equal(r.Names, []string{"Ann", "Bo", "Cy"}) {
		t.Errorf("it was played by %q", r.Names)
	}
	var checks []ReplayCheck
	for _, span := range [][2]int{{1000, 1060}, {1060, 1100}, {1100, 1130}} {
		check := ReplayCheck{Frame: span[1]}
		for frame := span[0]; frame < span[1]; frame++ {
			check.Sum = check.Sum.Then(emu.Digest(frame))
		}
		checks = append(checks, check)
	}
	if !slices.Equal(r.Checks, checks) {
		t.Errorf("the checks are %v, want %v", r.Checks, checks)
	}
}

func TestCutOrDamagedReplayKeepsItsSoundPartAndSaysSo(t *testing.T) {
	whole := sampleReplay(t, sampleReplayHeader)
	spoilt := [][]byte{append(bytes.Clone(whole), 0)}
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x40
		spoilt = append(spoilt, whole[:i], flipped)
	}
	for _, data := range spoilt {
		if r, err := decodeReplay(data); err == nil {
			if wantSampleInputs(t, r); r.Flaw == nil || r.End != "" {
				t.Fatalf("%q passed for whole", data)
			}
		}
	}
	if r, err := decodeReplay(whole[:len(whole)-1]); err != nil || r.Frames != 1130 || !errors.Is(r.Flaw, ErrReplayCutShort) {
		t.Errorf("without its last byte it is %+v, %v", r, err)
	}
}

func TestOtherFilesAreNotTakenForReplays(t *testing.T) {
	for data, want := range map[string]error{"": ErrNotAReplay, "NES\x1a": ErrNotAReplay, replayMagic + "\x03\x00": ErrNewerReplay} {
		if _, err := decodeReplay([]byte(data)); !errors.Is(err, want) {
			t.Errorf("%q gave %v, want %v", data, err, want)
		}
	}
}

func TestReplaysTextIsPlain(t *testing.T) {
	header := sampleReplayHeader
	header.Title, header.Players = "\x1b[2Jgone", []string{strings.Repeat("long\n", 500)}
	r, err := decodeReplay(sampleReplay(t, header))
	if err != nil || strings.ContainsAny(r.Title+r.Players[0], "\x1b\n") || len(r.Players[0]) > 2*maxReplayText {
		t.Errorf("read %+v, %v", r, err)
	}
}

// Five frames of A on pad 1, R on pad 4 and reset, as docs/files.md spells them out.
const (
	version1Run = "\x05" + "\x01\x00\x00\x00\x00\x00\x00\x08" + "\x01" + "\x00\x00\x00\x00"
	version2Run = "\x05\x89" + "\x01\x00\x00\x00" + "\x00\x08\x00\x00" + "\x01\x00\x00\x00"
)

func TestEachVersionsBytesAreAsDocumented(t *testing.T) {
	want := emu.Pads(emu.ButtonA, 0, 0, emu.ButtonR)
	want.Events = emu.EventReset
	machine := `"region":"pal","cheats":[{"Address":7,"Value":9}]`
	for version, tc := range map[uint8][2]string{1: {machine, version1Run}, 2: {`"machine":{"players":4,` + machine + `}`, version2Run}} {
		data := appendChunk(append([]byte(replayMagic), version, 0), chunkHeader, []byte(`{"players":["a","","",""],`+tc[0]+`}`))
		data = appendChunk(appendChunk(data, chunkState, nil), chunkFrames, []byte("12345678"+tc[1]))
		r, err := decodeReplay(data)
		if err != nil || r.Frames != 5 || r.Input(4) != want ||
			!reflect.DeepEqual(r.Machine, emu.Machine{Region: emu.PAL, Players: 4, Cheats: []emu.Cheat{{Address: 7, Value: 9}}}) {
			t.Errorf("version %d: read %+v, %v", version, r, err)
		}
	}
	if got := (inputRun{5, want}).appendTo(nil); string(got) != version2Run {
		t.Errorf("wrote % X", got)
	}
}

// The chunks are sealed here, since a fuzzer would never get past their checksums.
func FuzzReplayChunks(f *testing.F) {
	for version, run := range map[uint8]string{1: version1Run, 2: version2Run} {
		f.Add(version, []byte(`H{"players":["a"],"start":5}|Sstate|F12345678`+run+run+`|Sstate|Edone`))
	}
	f.Fuzz(func(t *testing.T, version uint8, chunks []byte) {
		data := append([]byte(replayMagic), version, 0)
		for chunk := range bytes.SplitSeq(chunks, []byte("|")) {
			if len(chunk) > 0 {
				data = appendChunk(data, chunk[0], chunk[1:])
			}
		}
		r, err := decodeReplay(data)
		if err != nil {
			return
		}
		if r.States[0].Frame != r.Start || (r.End == "") == (r.Flaw == nil) || (r.Frames > r.Start && r.Checks[len(r.Checks)-1].Frame != r.Frames) {
			t.Fatalf("read %+v", r)
		}
		for frame := r.Start; frame < r.Frames; frame++ {
			r.Input(frame)
		}
	})
}

func TestOldestReplaysMakeRoomButRenamedOnesStay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := &Store{dir: t.TempDir()}
		paths := []string{store.Path(replayFolder, "the final"+ReplayExtension), store.Path(replayFolder, "notes.txt")}
		for range 4 {
			paths = append(paths, store.NewReplayPath("Game")) // all in the same instant
		}
		for i, path := range paths {
			at := time.Now().Add(time.Duration(i) * time.Hour)
			if err := errors.Join(os.WriteFile(path, make([]byte, 100), 0o600), os.Chtimes(path, at, at)); err != nil {
				t.Fatal(err)
			}
		}
		store.pruneReplays(250)
		var left []string
		for _, file := range store.Replays() {
			left = append(left, file.Path)
		}
		if _, err := os.Stat(paths[1]); err != nil || !slices.Equal(left, []string{paths[5], paths[4], paths[0]}) {
			t.Errorf("left %q, %v", left, err)
		}
	})
}
