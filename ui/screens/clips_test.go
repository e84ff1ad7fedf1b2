package screens_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"twoup/emu/emutest"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// playWith opens a game on a computer whose ffmpeg is a shell script.
func playWith(t *testing.T, ffmpeg string) (window *uitest.Window, clips func() []string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		emutest.Missing(t, "a system on which the PATH alone decides the ffmpeg")
	}
	programs, dataDir := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte("#!/bin/sh\n"+ffmpeg), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", programs)
	window = uitest.Headless(t, uitest.Options{Device: widget.Gamepad, DataDir: dataDir, ROM: uitest.Counter(t)})
	window.AwaitFrames(3)
	return window, func() []string {
		paths, _ := filepath.Glob(filepath.Join(dataDir, "clips", "*"))
		return paths
	}
}

func TestTheHotkeyKeepsTheMomentAsAGIFWhenFFmpegFails(t *testing.T) {
	window, clips := playWith(t, "echo 'Unknown encoder' >&2; exit 1")
	window.Press("digit0")
	window.AwaitText("Saved in the clips folder")
	window.AwaitText("Unknown encoder")
	if saved := clips(); len(saved) != 1 || filepath.Ext(saved[0]) != ".gif" {
		t.Errorf("the folder holds %q", saved)
	}
}

func TestAClipFromTheMenuCanBeCancelled(t *testing.T) {
	window, clips := playWith(t, "exec /bin/sleep 600")
	window.OpenMenu()
	window.Choose("Save a clip")
	window.Await("the clip to begin", func() bool { return len(clips()) == 1 })
	window.Choose("Cancel")
	window.Await("the unfinished file to go", func() bool { return len(clips()) == 0 })
	if window.Close(); len(clips()) > 0 {
		t.Errorf("the folder holds %q", clips())
	}
}

func TestQuittingSaysThatItWaitsForAClip(t *testing.T) {
	for _, waits := range []bool{true, false} {
		// This ffmpeg fails once a file appears, which leaves a GIF to be made.
		gate := filepath.Join(t.TempDir(), "gate")
		window, clips := playWith(t, "until [ -e '"+gate+"' ]; do /bin/sleep 0.01; done; exit 1")
		window.Press("digit0")
		window.OpenMenu()
		window.Choose("Quit")
		window.AwaitText("twoup will quit when that is done")
		if waits {
			uitest.WriteFile(t, filepath.Dir(gate), "gate", nil)
		} else {
			window.Choose("Quit without it")
		}
		window.Await("the program to end", func() bool { return !window.View().Running })
		if saved := clips(); len(saved) > 0 != waits {
			t.Errorf("with waiting %v, the folder holds %q", waits, saved)
		}
	}
}
