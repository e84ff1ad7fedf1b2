package play

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/saves"
)

// pixelsOf gives the first pixel of each frame, which for a Toy is a hash of all its past.
func pixelsOf(t *testing.T, footage *Footage) (pixels []emu.Pixel) {
	t.Helper()
	err := footage.Draw(t.Context(), func(picture emu.Picture, sound []int16) error {
		if pixels = append(pixels, picture.Pixels[0]); len(sound) == 0 {
			t.Fatalf("frame %d has no sound", len(pixels))
		}
		return nil
	})
	if err != nil || len(pixels) != footage.Frames {
		t.Fatalf("drew %d frames of %d: %v", len(pixels), footage.Frames, err)
	}
	return pixels
}

func TestRecentIsTheLast30SecondsAsPlayedAcrossLoadsRewindsAndResets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.KeepHistory(true)
		seen := []emu.Pixel{rig.toy().Picture().Pixels[0]}
		play := func(frames int) {
			for i := range frames {
				rig.hold(emu.Buttons(i/7%2)*emu.ButtonA, 1)
				rig.frontend.with(func() { seen = append(seen, rig.frontend.pixel) })
			}
		}
		succeed := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		play(400)
		early, seenEarly := rig.Recent(), slices.Clone(seen)
		succeed(rig.SaveSlot(saves.QuickSlot))
		play(700)
		succeed(rig.LoadSlot(saves.QuickSlot))
		play(350)
		rig.SetRewinding(true)
		rig.hold(0, 40)
		rig.SetRewinding(false)
		play(300)
		succeed(rig.Reset())
		play(500)
		late := rig.Recent()
		succeed(rig.Stop())

		if !slices.Equal(pixelsOf(t, late), seen[len(seen)-1800:]) {
			t.Error("the footage is not the last 1800 frames that were played")
		}
		if !slices.Equal(pixelsOf(t, early), seenEarly) {
			t.Error("footage changed as the game went on")
		}
	})
}

func TestRecentInAMatchHoldsOnlyConfirmedFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const frames = 2200
		host, guest := newSide(t, toyGame()), newSide(t, toyGame())
		script, _ := emu.ParseScript(gamescript.Busy(2, frames, 1))
		meet(host, guest, HostOptions{Automation: Automation{Script: &script, Frames: frames}}, Automation{Script: &script})
		time.Sleep(30 * time.Second)
		var want []emu.Pixel
		offline, _ := host.game.Boot(emu.Config{})
		for frame := range frames {
			offline.Step(script.At(frame), emu.Shown)
			want = append(want, offline.Picture().Pixels[0])
		}
		for _, side := range []*side{host, guest} {
			if side.result(); !slices.Equal(pixelsOf(t, side.Recent()), want[frames-1800:]) {
				t.Errorf("hosting %v: the footage is not the match's last 1800 frames", side.hosting)
			}
		}
	})
}

func TestRecentPlayHoldsFewSnapshots(t *testing.T) {
	game := toyGame()
	console, _ := game.Boot(emu.Config{})
	var recent recentPlay
	if recent.cut(game, console); recent.footage(emu.Presentation{}) != nil {
		t.Error("there is footage before any frame")
	}
	for range 20_000 {
		recent.add(emu.Input{}, func() []byte { return nil })
	}
	if len(recent.segments) > 8 {
		t.Errorf("steady play holds %d snapshots", len(recent.segments))
	}
	for range 1000 {
		recent.cut(game, console)
		recent.add(emu.Input{}, nil)
	}
	if len(recent.segments) > maxSegments {
		t.Errorf("a load on every frame holds %d snapshots", len(recent.segments))
	}
}

func TestReleasedReplaysHaveALengthAndAPicture(t *testing.T) {
	for _, rom := range []string{"../testdata/formats/1/game.nes", "../testdata/formats/1/game.sfc"} {
		game, err := Load(rom, LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		replay, err := saves.ReadReplay(rom + ".replay")
		if err != nil {
			t.Fatal(err)
		}
		want := timeOfFrames(replay.Frames-replay.Start, game.Info.FrameRate)
		if got := ReplayLength(replay); (got - want).Abs() > want/10_000 {
			t.Errorf("%s lasts %v, want %v", rom, got, want)
		}
		if picture := ReplayPicture(t.Context(), replay, game); picture == nil || picture.Bounds().Dx() != 256 {
			t.Errorf("%s has no picture", rom)
		}
	}
}
