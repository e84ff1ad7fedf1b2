package play

import (
	"context"
	"image"
	"time"

	"twoup/emu"
	"twoup/saves"
)

// ReplayLength is how long a replay plays for. It needs no ROM, since in each
// region the two consoles have the same frame rate to five digits.
func ReplayLength(replay *saves.Replay) time.Duration {
	rate := emu.FrameRate{Frames: 60_099, Seconds: 1000}
	if region := replay.Machine.Region; region == emu.PAL || region == emu.Dendy {
		rate.Frames = 50_007
	}
	return timeOfFrames(replay.Frames-replay.Start, rate)
}

// ReplayPicture draws a frame that stands for a replay, or gives nil if it
// cannot. It takes one from just after the middle state, which costs two frames.
func ReplayPicture(ctx context.Context, replay *saves.Replay, game *Game) (picture image.Image) {
	frame := replay.States[len(replay.States)/2].Frame + pictureFrames
	if frame == replay.Start+pictureFrames {
		const pastBlankScreens = 180 // the first state is mostly from power-on
		frame = replay.Start + pastBlankScreens
	}
	_ = Guard(nil, game, func() error { // playing the replay reports what is wrong with it
		replayer, err := NewReplayer(replay, game, emu.Presentation{})
		if err == nil {
			err = replayer.seek(ctx, frame)
		}
		if err == nil && replay.Frames > replay.Start {
			picture = replayer.console.Picture().Image()
		}
		return err
	})
	return picture
}
