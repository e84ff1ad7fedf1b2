package clip

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"twoup/emu"
	"twoup/emu/plaintext"
)

const videoRowsPerLine = 3

// codecs are ffmpeg's options for each format. The fast presets let a clip be
// made beside a running game.
var codecs = map[Format]struct{ picture, sound string }{
	MP4:  {"-c:v h264 -preset veryfast -crf 20", "-c:a aac -b:a 160k -movflags +faststart"},
	WebM: {"-c:v vp9 -deadline realtime -cpu-used 8 -crf 30 -b:v 0", "-c:a libopus -b:a 128k"},
}

// writeVideo runs ffmpeg twice, since on Windows it can be given only one pipe:
// first on the pictures, while the sound goes to a file, and then to join the
// two. It works in a scratch folder under fixed names, so it never gets to read
// a player's file name as an option, a pattern or a URL.
func (j Job) writeVideo(ctx context.Context, file io.Writer, format Format) error {
	scratch, err := os.MkdirTemp("", "twoup-clip-")
	if err != nil {
		return scratchError(err)
	}
	defer os.RemoveAll(scratch)
	const soundFile, maxTitle = "sound.pcm", 200
	pictureFile, clipFile := "pictures"+string(format), "clip"+string(format)

	sound, err := os.Create(filepath.Join(scratch, soundFile))
	if err != nil {
		return scratchError(err)
	}
	err = j.encodePictures(ctx, scratch, append(strings.Fields(codecs[format].picture), pictureFile), sound)
	if err = cmp.Or(err, scratchError(sound.Close())); err != nil {
		return err
	}

	args := []string{
		"-i", pictureFile, "-f", "s16le", "-ac", "2", "-ar", strconv.Itoa(j.Footage.Info.SampleRate), "-i", soundFile,
		"-c:v", "copy", "-ar", "48000", "-metadata", "title=" + plaintext.Line(j.Footage.Game.Info.Title, maxTitle),
	}
	joiner, err := startFFmpeg(ctx, scratch, append(append(args, strings.Fields(codecs[format].sound)...), clipFile))
	if err == nil {
		err = joiner.wait()
	}
	if err != nil {
		return err
	}
	clip, err := os.Open(filepath.Join(scratch, clipFile))
	if err != nil {
		return scratchError(err)
	}
	defer clip.Close()
	_, err = io.Copy(file, clip)
	return err
}

// scratchError does not wrap its cause, which would be taken for a fault of the clip's own folder.
func scratchError(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("the folder for temporary files cannot be used: %s", cause.Error())
}

func (j Job) encodePictures(ctx context.Context, scratch string, output []string, sound io.Writer) error {
	info, canvas := j.Footage.Info, j.newCanvas(videoRowsPerLine)
	track := soundTrack{perFrame: float64(info.SampleRate) / info.FrameRate.Hz()}
	var encoder *ffmpeg
	var refused error
	err := j.draw(ctx, func(_ int, picture emu.Picture, samples []int16) (err error) {
		if canvas.paint(picture); encoder == nil {
			input := strings.Fields(fmt.Sprintf(
				"-f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d/%d -i pipe:0 "+
					"-vf scale=out_color_matrix=bt709,setsar=1 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709",
				canvas.Width, canvas.Height, info.FrameRate.Frames, info.FrameRate.Seconds))
			if encoder, err = startFFmpeg(ctx, scratch, append(input, output...)); err != nil {
				return err
			}
		}
		if _, refused = encoder.input.Write(canvas.Bytes()); refused != nil {
			return refused
		}
		_, err = sound.Write(track.next(samples))
		return scratchError(err)
	})
	if encoder == nil {
		return err
	}
	ended := encoder.wait()
	if refused != nil {
		return cmp.Or(ended, err) // ffmpeg's own words say more than "broken pipe"
	}
	return cmp.Or(err, ended)
}

// soundTrack keeps the sound in step with a video's constant frame rate. A
// console's frames are not all of that length: an interlaced SNES's are longer,
// by a tenth of a second each minute.
type soundTrack struct {
	// perFrame and written count pairs of samples.
	perFrame        float64
	frames, written int
	bytes           []byte
}

// next gives one frame's stereo as little-endian bytes. It drops or repeats
// samples only once the sound is a quarter of a frame out of step.
func (t *soundTrack) next(samples []int16) []byte {
	t.frames++
	due, slack := int(math.Round(float64(t.frames)*t.perFrame))-t.written, int(t.perFrame/4)
	have := len(samples) / 2
	count := min(max(have, due-slack), due+slack)
	t.bytes, t.written = t.bytes[:0], t.written+count
	for i := range count {
		var left, right int16
		if have > 0 {
			at := 2 * nearest(i, count, have)
			left, right = samples[at], samples[at+1]
		}
		t.bytes = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(t.bytes, uint16(left)), uint16(right))
	}
	return t.bytes
}
