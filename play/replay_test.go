package play

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/saves"
)

const (
	recordedStart  = 50
	recordedFrames = 2050
)

// quirkyToy has a core that does one thing differently, as a later one might.
type quirkyToy struct {
	*emutest.Toy
	quirkAt uint32
}

func (c quirkyToy) Step(in emu.Input, visibility emu.Visibility) {
	if c.Toy.Step(in, visibility); c.Core.Frames == c.quirkAt {
		c.Core.History++
	}
}

// toyWithQuirk is a game on a quirkyToy. A quirk at 0 never shows.
func toyWithQuirk(title string, quirkAt uint32) *Game {
	return &Game{Info: emutest.NewToy(title).Info(), core: &core{
		builtin: func() []byte { return nil },
		boot:    func([]byte, emu.Config) (emu.Console, error) { return quirkyToy{emutest.NewToy(title), quirkAt}, nil },
	}}
}

// recording is a toy's match as a late spectator recorded it.
type recording struct {
	*saves.Replay
	// digests and pixels are of the console before each frame.
	digests []emu.Digest
	pixels  []emu.Pixel
}

func recordToy(t *testing.T, store *saves.Store, copyPath string, warn func(string)) (r recording, path string) {
	t.Helper()
	toy := emutest.NewToy("toy")
	toy.CartridgeRAM()[0] = 9
	var recorder *recorder
	for frame := 0; ; frame++ {
		r.digests, r.pixels = append(r.digests, toy.State().Digest()), append(r.pixels, toy.Picture().Pixels[0])
		if frame == recordedFrames {
			break
		}
		if frame == recordedStart {
			seated := room.Room{Settings: room.Settings{Seats: 3}, Members: []room.Member{{Name: "Ann", Seats: room.Seat(2)}, {Name: "Bo"}}}
			recorder = recordMatch(store, toyWithQuirk("toy", 0), session.MatchInfo{Console: toy, Room: seated, Frame: frame, Warn: warn}, copyPath)
		}
		input := emutest.ResetIf(frame%500 == 0)
		input.Ports[2] = emu.PortInput(frame / 7)
		if toy.Step(input, emu.Shown); recorder != nil {
			recorder.add(rollback.Confirmed{Frame: frame, Input: input, State: toy.State().Save(nil), Digest: toy.State().Digest()})
		}
	}
	if err := recorder.close("peer_left"); err != nil {
		t.Fatal(err)
	}
	return r, recorder.path()
}

func toyRecording(t *testing.T) recording {
	t.Helper()
	r, path := recordToy(t, tempStore(t), "", func(warning string) { t.Error(warning) })
	var err error
	if r.Replay, err = saves.ReadReplay(path); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r recording) open(t *testing.T, game *Game) *Replayer {
	t.Helper()
	replayer, err := NewReplayer(r.Replay, game, emu.Presentation{})
	if err != nil {
		t.Fatal(err)
	}
	return replayer
}

func (r recording) playOut(t *testing.T, game *Game) *Replayer {
	t.Helper()
	replayer := r.open(t, game)
	if err := replayer.RunToEnd(); err != nil {
		t.Fatal(err)
	}
	return replayer
}

func (r recording) isAt(replayer *Replayer, frame int) bool {
	console := replayer.Console()
	return replayer.Frame() == frame && console.State().Digest() == r.digests[frame] && console.Picture().Pixels[0] == r.pixels[frame]
}

func TestRecordedMatchPlaysAndVerifies(t *testing.T) {
	r := toyRecording(t)
	if r.End != "peer_left" || !slices.Equal(r.Players, []string{"", "", "Ann"}) || len(r.States) != 3 {
		t.Errorf("recorded %+v with %d states, ending %q", r.ReplayHeader, len(r.States), r.End)
	}
	if replayer := r.playOut(t, toyWithQuirk("toy", 0)); !replayer.Verifiable || replayer.Divergence() != nil || !r.isAt(replayer, recordedFrames) {
		t.Errorf("stopped at frame %d with %v", replayer.Frame(), replayer.Divergence())
	}
}

func TestReplayThatPlaysDifferentlyIsCaughtWithinASecond(t *testing.T) {
	const frame = 1233
	got := toyRecording(t).playOut(t, toyWithQuirk("toy", frame+1)).Divergence()
	if got == nil || got.From > frame || got.To <= frame || got.To-got.From > 60 {
		t.Errorf("the divergence is %+v", got)
	}
}

func TestReplayWithAFalseStateIsCaught(t *testing.T) {
	r := toyRecording(t)
	r.States[2].File = r.States[1].File
	if got := r.playOut(t, toyWithQuirk("toy", 0)).Divergence(); got == nil || got.To != r.States[2].Frame {
		t.Errorf("the divergence is %+v", got)
	}
}

func TestStatesKeepAReplayOnCourseUnderAnotherCore(t *testing.T) {
	r := toyRecording(t)
	r.Fingerprint++
	if replayer := r.playOut(t, toyWithQuirk("toy", 700)); replayer.Verifiable || replayer.Divergence() != nil || !r.isAt(replayer, recordedFrames) {
		t.Errorf("stopped at frame %d with %v", replayer.Frame(), replayer.Divergence())
	}
}

func TestSeekingGivesAnyFramesPictureFromTheNearestState(t *testing.T) {
	r := toyRecording(t)
	replayer := r.open(t, toyWithQuirk("toy", 0))
	for _, frame := range []int{recordedFrames, 951, 950, 949, recordedStart + 1, 1900, 1901, 1850, 400} {
		for steps, arrived := 0, false; !arrived; steps++ {
			var err error
			if arrived, err = replayer.StepTowards(frame); err != nil || steps > framesPerReplayState+pictureFrames {
				t.Fatalf("seeking frame %d, after %d steps: %v", frame, steps, err)
			}
		}
		if !r.isAt(replayer, frame) || replayer.Divergence() != nil {
			t.Errorf("frame %d has another state or picture: %v", frame, replayer.Divergence())
		}
	}
}

func TestReplayNamesTheROMThatItNeeds(t *testing.T) {
	r := toyRecording(t)
	for _, game := range []*Game{nil, toyWithQuirk("another", 0)} {
		if _, err := NewReplayer(r.Replay, game, emu.Presentation{}); err == nil || !strings.Contains(err.Error(), "toy (NES, SHA-256 "+r.SHA256.Short()) {
			t.Errorf("gave %v", err)
		}
	}
}

func TestUnwritableDataFolderCostsAWarningAndNotTheCopy(t *testing.T) {
	store, copyPath := tempStore(t), filepath.Join(t.TempDir(), "copy")
	if err := os.WriteFile(store.Path("replays"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var warnings []string
	recordToy(t, store, copyPath, func(warning string) { warnings = append(warnings, warning) })
	if replay, err := saves.ReadReplay(copyPath); err != nil || replay.Frames != recordedFrames || len(warnings) != 1 {
		t.Errorf("the copy gave %v, with the warnings %q", err, warnings)
	}
}

func TestPlaybackFollowsItsControls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		frontend := &fakeFrontend{}
		playback := StartPlayback(toyRecording(t).open(t, toyWithQuirk("toy", 0)), nil, frontend)
		expect := func(what string, span time.Duration, frame, shown, heard int) {
			t.Helper()
			time.Sleep(span)
			synctest.Wait()
			status := playback.Status()
			frontend.with(func() {
				if status.Frame != frame || status.Seeking || !status.Verified || frontend.shown != shown || frontend.heard != heard {
					t.Errorf("%s: at %+v, having shown %d frames and played %d", what, status, frontend.shown, frontend.heard)
				}
				frontend.shown, frontend.heard = 0, 0
			})
		}
		expect("playing", time.Second-time.Millisecond, recordedStart+60, 60, 60)
		playback.SetPaused(true)
		expect("paused", time.Minute, recordedStart+60, 0, 0)
		playback.Seek(1500)
		expect("after a seek", time.Minute, 1500, 1, 0)
		playback.SetSpeed(4)
		playback.SetPaused(false)
		expect("sped up", time.Second-time.Millisecond, 1740, 240, 0)
		expect("at the end", time.Minute, recordedFrames, recordedFrames-1740, 0)
		playback.SetSpeed(1)
		playback.Seek(0)
		expect("from the top", time.Second-time.Millisecond, recordedStart+60, 60, 59)
		if err := playback.Stop(); err != nil || len(frontend.notices) > 0 {
			t.Errorf("stopped with %v and the notices %q", err, frontend.notices)
		}
	})
}
