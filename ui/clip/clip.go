// Package clip writes footage as a file that people can share: a GIF, or
// through the player's ffmpeg an MP4 or a WebM with sound.
package clip

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/video"
)

// Format is a kind of clip, named by its files' extension.
type Format string

// The formats.
const (
	MP4  Format = ".mp4"
	WebM Format = ".webm"
	GIF  Format = ".gif"
)

// FormatOf is the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if !slices.Contains([]Format{MP4, WebM, GIF}, format) {
		return "", fmt.Errorf("a clip's name must end in .gif, .mp4 or .webm, and %s does not", path)
	}
	return format, nil
}

// Check says what this computer lacks to write the format, or gives nil.
func (f Format) Check() error {
	if f == GIF {
		return nil
	}
	_, err := findFFmpeg()
	return err
}

// Job is one clip to be written.
type Job struct {
	Footage *play.Footage
	// Picture gives the clip's aspect and crop. Its filters are not applied.
	Picture video.Options
	// Progress, unless nil, is told after each frame how many are done.
	Progress func(frames int)
}

// Write makes the file, in the format that its name asks for. If that fails or
// ctx ends, whatever was at path stays as it was.
func (j Job) Write(ctx context.Context, path string) error {
	format, err := FormatOf(path)
	if err == nil {
		err = format.Check()
	}
	if err != nil {
		return err
	}
	return saves.WriteStream(path, func(file io.Writer) error {
		if format == GIF {
			return j.writeGIF(ctx, file)
		}
		return j.writeVideo(ctx, file, format)
	})
}

// draw is Footage.Draw, with each frame's number and with progress.
func (j Job) draw(ctx context.Context, use func(frame int, picture emu.Picture, sound []int16) error) error {
	frame := 0
	return j.Footage.Draw(ctx, func(picture emu.Picture, sound []int16) error {
		err := use(frame, picture, sound)
		if frame++; j.Progress != nil {
			j.Progress(frame)
		}
		return err
	})
}
