package play

import (
	"context"
	"errors"
	"runtime"
	"time"

	"twoup/emu"
)

// Footage is a stretch of play that can be drawn again, on a console of its
// own. It never changes, so any goroutine may use it while the game goes on.
type Footage struct {
	Game *Game
	// Info is that of the console which played it.
	Info emu.Info
	// Frames is at least 1.
	Frames int

	// run calls show after each of the Frames. It also runs earlier frames,
	// without calling show, and gives up among those if ctx ends.
	run func(ctx context.Context, show func(emu.Console) error) error
}

// Length is how long the footage plays for.
func (f *Footage) Length() time.Duration { return timeOfFrames(f.Frames, f.Info.FrameRate) }

func timeOfFrames(frames int, rate emu.FrameRate) time.Duration {
	return time.Duration(float64(frames) / rate.Hz() * float64(time.Second))
}

// Draw runs the frames as fast as it can, and hands each one's picture and
// sound to show, which must copy what it keeps.
func (f *Footage) Draw(ctx context.Context, show func(picture emu.Picture, sound []int16) error) error {
	return Guard(nil, f.Game, func() error {
		return f.run(ctx, func(console emu.Console) error {
			if err := yield(ctx); err != nil {
				return err
			}
			return show(console.Picture(), console.Sound())
		})
	})
}

// yield lets a running game have the processor between two frames of footage,
// where the scheduler would keep the game waiting for most of a frame's time.
func yield(ctx context.Context) error {
	runtime.Gosched()
	return ctx.Err()
}

// Footage is the replay's frames from first up to end, cut to those that it
// has. It leaves the Replayer where it is, and any goroutine may call it.
func (r *Replayer) Footage(first, end int) (*Footage, error) {
	first, end = max(first, r.Replay.Start), min(end, r.Replay.Frames)
	if first >= end {
		return nil, errors.New("that part of the replay is empty")
	}
	run := func(ctx context.Context, show func(emu.Console) error) error {
		own, err := NewReplayer(r.Replay, r.Game, r.presentation)
		if err == nil {
			err = own.seek(ctx, first)
		}
		for err == nil && own.frame < end {
			if err = own.Step(emu.Shown); err == nil {
				err = show(own.console)
			}
			if own.divergence != nil {
				return own.divergence // the clip would show what never happened
			}
		}
		return err
	}
	return &Footage{Game: r.Game, Info: r.info, Frames: end - first, run: run}, nil
}

// seek is StepTowards until it arrives.
func (r *Replayer) seek(ctx context.Context, frame int) error {
	for {
		if arrived, err := r.StepTowards(frame); arrived || err != nil {
			return err
		}
		if err := yield(ctx); err != nil {
			return err
		}
	}
}
