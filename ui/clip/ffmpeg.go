package clip

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"twoup/emu/plaintext"
)

// findFFmpeg looks in the PATH, and beside this program.
func findFFmpeg() (string, error) {
	places, advice := []string{"ffmpeg"}, "install your system's ffmpeg package, as with “sudo apt install ffmpeg”"
	if program, err := os.Executable(); err == nil {
		places = append(places, filepath.Join(filepath.Dir(program), "ffmpeg"))
	}
	switch runtime.GOOS {
	case "windows":
		advice = "run “winget install ffmpeg” and restart twoup, or put ffmpeg.exe from ffmpeg.org beside twoup"
	case "darwin":
		// A program that the Finder starts does not have Homebrew in its PATH.
		places, advice = append(places, "/opt/homebrew/bin/ffmpeg", "/usr/local/bin/ffmpeg"), "run “brew install ffmpeg”"
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("only a GIF can be made without the free program ffmpeg. For MP4 and WebM, %s", advice)
}

// ffmpeg is a running copy of that program.
type ffmpeg struct {
	input     io.WriteCloser
	process   *exec.Cmd
	complaint bytes.Buffer
	cancelled func() error
}

func startFFmpeg(ctx context.Context, folder string, args []string) (*ffmpeg, error) {
	program, err := findFFmpeg()
	if err != nil {
		return nil, err
	}
	f := &ffmpeg{cancelled: ctx.Err}
	f.process = exec.CommandContext(ctx, program, append([]string{"-nostdin", "-loglevel", "error"}, args...)...)
	f.process.Dir, f.process.Stderr = folder, &f.complaint
	if f.input, err = f.process.StdinPipe(); err == nil {
		err = startInBackground(f.process)
	}
	if err != nil {
		return nil, fmt.Errorf("ffmpeg does not start: %s", err.Error())
	}
	return f, nil
}

// wait ends ffmpeg's input, and returns when it has exited.
func (f *ffmpeg) wait() error {
	const maxComplaint = 200
	f.input.Close()
	if err := f.process.Wait(); err != nil {
		first, _, _ := strings.Cut(f.complaint.String(), "\n")
		return cmp.Or(f.cancelled(), fmt.Errorf("ffmpeg failed: %s", cmp.Or(plaintext.Line(first, maxComplaint), err.Error())))
	}
	return nil
}
