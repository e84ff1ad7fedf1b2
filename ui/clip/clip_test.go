package clip

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/video"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// clapperROM is an NES game that is black and silent until A is held, and then white with a tone.
func clapperROM() []byte {
	program := make([]byte, 0x4000)
	copy(program, []byte{
		0xA9, 0x01, 0x8D, 0x15, 0x40, 0xA9, 0xFD, 0x8D, 0x02, 0x40, 0xA9, 0x00, 0x8D, 0x03, 0x40, // pulse 1 at 440 Hz
		0x2C, 0x02, 0x20, 0x10, 0xFB, // $800F: wait for the vertical blank
		0xA9, 0x01, 0x8D, 0x16, 0x40, 0xA9, 0x00, 0x8D, 0x16, 0x40, 0xAD, 0x16, 0x40, 0x29, 0x01, 0xA8, // Y = button A
		0xA9, 0x3F, 0x8D, 0x06, 0x20, 0xA9, 0x00, 0x8D, 0x06, 0x20, 0xB9, 0x00, 0x81, 0x8D, 0x07, 0x20, // backdrop = $8100,Y
		0xA9, 0x00, 0x8D, 0x06, 0x20, 0x8D, 0x06, 0x20, // point away from the palette
		0xB9, 0x02, 0x81, 0x8D, 0x00, 0x40, 0x4C, 0x0F, 0x80, // volume = $8102,Y, and repeat
	})
	copy(program[0x100:], []byte{0x0F, 0x30, 0xB0, 0xBF})
	program[0x3FFD] = 0x80
	return slices.Concat([]byte("NES\x1A\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"), program, make([]byte, 0x2000))
}

const (
	awkwardName = "-y %d; $(x) 'a=b' é"
	// The clapper's footage has clipFrames, and A is held from clapFrame on.
	clipFrames, clapFrame = 45, 30
)

func clapper(t *testing.T, region emu.Region) Job {
	t.Helper()
	const skipped = 20
	rom, path := filepath.Join(t.TempDir(), awkwardName+".nes"), filepath.Join(t.TempDir(), "replay")
	must(0, os.WriteFile(rom, clapperROM(), 0o600))
	game := must(play.Load(rom, play.LoadOptions{}))
	console := must(game.Boot(emu.Config{Machine: emu.Machine{Region: region}}))
	header := saves.ReplayHeader{SHA256: game.Info.SHA256, Machine: console.Machine(), Players: []string{""}, Fingerprint: game.Fingerprint()}
	writer := must(saves.CreateReplay(path, header, emu.StateFileOf(console).Encode()))
	for frame := range skipped + clipFrames + 5 {
		var input emu.Input
		if frame >= skipped+clapFrame {
			input = emu.Pads(emu.ButtonA)
		}
		console.Step(input, emu.Hidden)
		writer.AddFrame(input, console.State().Digest())
	}
	must(0, writer.Close("finished"))
	replayer := must(play.NewReplayer(must(saves.ReadReplay(path)), game, emu.Presentation{}))
	return Job{Footage: must(replayer.Footage(skipped, skipped+clipFrames)), Picture: video.DefaultOptions()}
}

func runTool(t *testing.T, tool, path, args string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), tool, append([]string{"-v", "error", "-i", path}, strings.Fields(args)...)...).Output()
	if err != nil {
		t.Fatalf("%s %s: %v", tool, args, err)
	}
	return output
}

func TestEachFormatHasTheRightLengthAndAspectWithTheSoundInStep(t *testing.T) {
	if _, err := exec.LookPath("ffprobe"); err != nil {
		emutest.Missing(t, "ffmpeg")
	}
	const ntscAspect, palAspect = 256 * 8.0 / 7 / 224, 256 * 1.386 / 240
	for _, tc := range []struct {
		format Format
		region emu.Region
		aspect float64
		codecs string
	}{
		{GIF, emu.NTSC, ntscAspect, "gif"},
		{GIF, emu.PAL, palAspect, "gif"},
		{MP4, emu.NTSC, ntscAspect, "h264 aac"},
		{WebM, emu.PAL, palAspect, "vp9 opus"},
	} {
		t.Run(tc.region.String()+string(tc.format), func(t *testing.T) {
			near := func(what string, got, want, tolerance float64) {
				if math.Abs(got-want) > tolerance {
					t.Errorf("%s is %.3f, want %.3f", what, got, want)
				}
			}
			job, folder := clapper(t, tc.region), t.TempDir()
			path, hz := filepath.Join(folder, "clip"+string(tc.format)), job.Footage.Info.FrameRate.Hz()
			must(0, job.Write(t.Context(), filepath.Join(folder, awkwardName+string(tc.format))))
			must(0, os.Rename(filepath.Join(folder, awkwardName+string(tc.format)), path))

			var probed struct {
				Streams []struct {
					Codec         string `json:"codec_name"`
					PixelAspect   string `json:"sample_aspect_ratio"`
					Width, Height float64
				}
				Format struct {
					Duration float64 `json:",string"`
					Tags     struct{ Title string }
				}
			}
			must(0, json.Unmarshal(runTool(t, "ffprobe", path, "-of json -show_streams -show_format"), &probed))
			var codecs []string
			for _, stream := range probed.Streams {
				codecs = append(codecs, stream.Codec)
			}
			if got := strings.Join(codecs, " "); got != tc.codecs {
				t.Fatalf("the streams are %q, want %q", got, tc.codecs)
			}
			near("the length", probed.Format.Duration, clipFrames/hz, 0.03)
			near("the aspect", probed.Streams[0].Width/probed.Streams[0].Height, tc.aspect, 0.005)

			brightness := runTool(t, "ffmpeg", path, "-vf scale=2:2,fps=100 -pix_fmt gray -f rawvideo -")
			flash := float64(slices.IndexFunc(brightness, func(level byte) bool { return level > 200 })/4) / 100
			near("the flash's time", flash, clapFrame/hz, 0.04)
			if tc.format == GIF {
				return
			}
			sound := runTool(t, "ffmpeg", path, "-ac 1 -ar 8000 -f s16le -")
			samples := make([]int16, len(sound)/2)
			must(binary.Decode(sound, binary.LittleEndian, samples))
			near("the tone's time", float64(slices.IndexFunc(samples, func(sample int16) bool { return sample > 1000 }))/8000, flash, 0.03)
			near("the sound's length", float64(len(samples))/8000, clipFrames/hz, 0.03)
			if shape, title := probed.Streams[0].PixelAspect, probed.Format.Tags.Title; shape != "1:1" || title != awkwardName {
				t.Errorf("its pixels are %s, and its title is %q", shape, title)
			}
		})
	}
}

// fakeFFmpeg makes a shell script the only ffmpeg.
func fakeFFmpeg(t *testing.T, script string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		emutest.Missing(t, "a system on which the PATH alone decides the ffmpeg")
	}
	folder := t.TempDir()
	if t.Setenv("PATH", folder); script != "" {
		must(0, os.WriteFile(filepath.Join(folder, "ffmpeg"), []byte("#!/bin/sh\n"+script), 0o700))
	}
}

func TestAnExportThatFailsLeavesEverythingAsItWas(t *testing.T) {
	for name, tc := range map[string]struct {
		format       Format
		ffmpeg, want string
		cancels      bool
	}{
		"no ffmpeg":         {MP4, "", "apt install ffmpeg", false},
		"no encoder":        {WebM, "echo 'Unknown encoder' >&2; exit 1", "ffmpeg failed: Unknown encoder", false},
		"fails at the end":  {MP4, "/bin/cat >/dev/null; exit 3", "exit status 3", false},
		"a cancelled GIF":   {GIF, "", context.Canceled.Error(), true},
		"a cancelled video": {MP4, "exec /bin/cat >/dev/null", context.Canceled.Error(), true},
	} {
		t.Run(name, func(t *testing.T) {
			job, folder := clapper(t, emu.NTSC), t.TempDir()
			fakeFFmpeg(t, tc.ffmpeg)
			t.Setenv("TMPDIR", folder)
			path, good := filepath.Join(folder, "clip"+string(tc.format)), []byte("an earlier clip")
			must(0, os.WriteFile(path, good, 0o600))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			job.Progress = func(frames int) {
				if tc.cancels && frames == 5 {
					cancel()
				}
			}
			if err := job.Write(ctx, path); err == nil || !strings.Contains(err.Error(), tc.want) || errors.Is(err, context.Canceled) != tc.cancels {
				t.Errorf("got %v, want %q", err, tc.want)
			}
			if left := must(os.ReadDir(folder)); len(left) != 1 || !bytes.Equal(must(os.ReadFile(path)), good) {
				t.Errorf("the folder holds %v, or the earlier clip has changed", left)
			}
		})
	}
}

func TestSoundStaysInStepWhenFramesRunLong(t *testing.T) {
	const perFrame, frames = 533.1, 3600
	track, total := soundTrack{perFrame: perFrame}, 0
	samples := make([]int16, 2*535)
	for range frames {
		total += len(track.next(samples)) / 4
	}
	if lag := float64(total) - frames*perFrame; math.Abs(lag) > perFrame/2 {
		t.Errorf("after a minute the sound is %.0f samples late", lag)
	}
}

func TestPicturesOfEveryResolutionFillOneCanvas(t *testing.T) {
	c := &canvas{options: video.DefaultOptions(), info: emu.Info{System: emu.SNES, Region: emu.NTSC}, rowsPerLine: 2}
	red, blue := emu.RGB(255, 0, 0), emu.RGB(0, 0, 255)
	for _, size := range [][2]int{{256, 224}, {512, 448}, {512, 224}, {256, 239}, {1024, 896}} {
		half := size[0] / 2
		row := slices.Concat(slices.Repeat([]emu.Pixel{red}, half), slices.Repeat([]emu.Pixel{blue}, half))
		c.paint(emu.Picture{Width: size[0], Height: size[1], Pixels: slices.Repeat(row, size[1])})
		want := slices.Concat(slices.Repeat([]emu.Pixel{red}, 293), slices.Repeat([]emu.Pixel{blue}, 293))
		if !slices.Equal(c.Pixels, slices.Repeat(want, 448)) {
			t.Errorf("%v does not fill 586×448 evenly: the canvas is %d×%d", size, c.Width, c.Height)
		}
	}
}
