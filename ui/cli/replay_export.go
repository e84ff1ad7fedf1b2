package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"twoup/emu/lazy"
	"twoup/play"
	"twoup/ui/clip"
	"twoup/ui/video"
)

// exportFlags turn a part of a replay into a clip.
type exportFlags struct {
	Export string      `placeholder:"FILE" help:"Write a .gif, or with ffmpeg an .mp4 or .webm, and open no window."`
	From   *replayTime `placeholder:"TIME" help:"With --export, where the clip begins, such as 2s or 1:30."`
	To     *replayTime `placeholder:"TIME" help:"With --export, where the clip ends."`
}

// replayTime is a time from a replay's start.
type replayTime struct{ time.Duration }

var clockTime = lazy.Regexp(`^(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d+)?)$`)

// UnmarshalText reads a duration, a number of seconds, or a time as the window shows it.
func (t *replayTime) UnmarshalText(text []byte) (err error) {
	duration := clockTime().ReplaceAllString(strings.TrimSpace(string(text)), "0${1}h0${2}m${3}s")
	if t.Duration, err = time.ParseDuration(duration); err != nil || t.Duration < 0 {
		return fmt.Errorf("%.40q is not a time in a replay: write it as 90s or 1:30", text)
	}
	return nil
}

type exportResult struct {
	File    string  `json:"file"`
	Frames  int     `json:"frames"`
	Seconds float64 `json:"seconds"`
}

func (f *exportFlags) check() error {
	switch {
	case f.Export == "" && (f.From != nil || f.To != nil):
		return errors.New("--from and --to need --export")
	case f.Export == "":
		return nil
	case f.To != nil && (f.To.Duration == 0 || f.From != nil && f.To.Duration <= f.From.Duration):
		return errors.New("--to must be later than --from")
	}
	_, err := clip.FormatOf(f.Export)
	return err
}

func (f *exportFlags) export(a *app, replayer *play.Replayer) error {
	replay, hz := replayer.Replay, replayer.Console().Info().FrameRate.Hz()
	length := float64(replay.Frames-replay.Start) / hz
	frameAt := func(t *replayTime, otherwise int) int {
		if t == nil {
			return otherwise
		}
		return replay.Start + int(math.Round(t.Seconds()*hz))
	}
	first, end := frameAt(f.From, replay.Start), frameAt(f.To, replay.Frames)
	if first >= replay.Frames {
		return fmt.Errorf("there is nothing to export from there: the replay is %.1f s long", length)
	}
	footage, err := replayer.Footage(first, end)
	if err != nil {
		return err
	}
	if replay.Flaw != nil && end >= replay.Frames {
		a.sayf("The clip stops at %.1f s, since %v.", length, replay.Flaw)
	} else if end > replay.Frames {
		a.sayf("The clip stops at %.1f s, where the replay ends.", length)
	}

	ctx, stop := interruptible()
	defer stop()
	const reportEvery = 2 * time.Second
	reported := time.Now()
	job := clip.Job{Footage: footage, Picture: video.DefaultOptions(), Progress: func(frames int) {
		if time.Since(reported) >= reportEvery {
			reported = time.Now()
			a.sayf("Exporting: %d%%", 100*frames/footage.Frames)
		}
	}}
	if err := job.Write(ctx, f.Export); err != nil {
		if ctx.Err() != nil {
			return errors.New("the export was interrupted, and nothing is written")
		}
		return err
	}
	return a.print(exportResult{File: f.Export, Frames: footage.Frames, Seconds: footage.Length().Round(time.Millisecond).Seconds()})
}
