package window_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"testing"
	"time"

	"twoup/assets/gamescript"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

var soakMinutes = flag.Int("minutes", 20, "the length of BenchmarkSoak")

// soaked is a process, and what it used in each minute.
type soaked struct {
	program
	name                  string
	busy                  float64 // ns so far
	megabytes, cpuPercent []float64
}

func (s *soaked) sample() {
	busy := s.sum("task/*/schedstat", "")
	s.megabytes = append(s.megabytes, s.sum("status", "RssAnon:")*1024/1e6)
	s.cpuPercent = append(s.cpuPercent, 100*(busy-s.busy)/float64(time.Minute))
	s.busy = busy
}

// check compares the second quarter, by when the buffers have filled, with the last.
// A figure that has halved means that the process has frozen or ended.
func (s *soaked) check(what string, minutes []float64, tolerance float64) {
	quarter := len(minutes) / 4
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	early, late := median(minutes[quarter:2*quarter]), median(minutes[len(minutes)-quarter:])
	s.b.Logf("%s, %s: %.2f early and %.2f late; by the minute %.2f", s.name, what, early, late, minutes)
	if late > early*(1+tolerance) || slices.Min(minutes[quarter:]) <= early/2 {
		s.b.Errorf("%s, %s: it grew, or the process stopped", s.name, what)
	}
}

// BenchmarkSoak plays the SNES game in the window with rewind on, and in a match between
// two more processes. It fails if memory or processor time grows, or if the match falls behind.
func BenchmarkSoak(b *testing.B) {
	path := buildProgram(b)
	startDisplay(b)
	frames := (*soakMinutes + 1) * 60 * 60
	script := uitest.WriteFile(b, b.TempDir(), "script", gamescript.Busy(2, frames, 1))
	start := func(name string, args ...string) (*soaked, *json.Decoder) {
		// At its usual size, the software renderer would leave no processor time to grow into.
		data := b.TempDir()
		uitest.WriteFile(b, data, "settings.toml", fmt.Appendf(nil, "[window]\nwidth = %d\nheight = %d", widget.MinWidth, widget.MinHeight))
		command := exec.CommandContext(b.Context(), path, append(args, "builtin:snes", "--data-dir", data)...)
		output, err := command.StdoutPipe()
		if err != nil || command.Start() != nil {
			b.Fatal("the program did not start")
		}
		b.Cleanup(func() { _ = command.Wait() }) // the context has killed it
		return &soaked{program: program{command, b}, name: name}, json.NewDecoder(output)
	}

	window, _ := start("the window")
	host, printed := start("the host", "host", "--headless", "--open", "--listen", "127.0.0.1:0", "--delay", "0", "--input", script, "--frames", strconv.Itoa(frames))
	var room struct{ Listening string }
	if err := printed.Decode(&room); err != nil {
		b.Fatal(err)
	}
	guest, _ := start("the guest", "join", room.Listening, "--headless", "--input", script)

	all := []*soaked{window, host, guest}
	for range *soakMinutes {
		time.Sleep(time.Minute)
		for _, s := range all {
			s.sample()
		}
	}
	for _, s := range all {
		s.check("MB", s.megabytes, 0.1)
		s.check("% of a core", s.cpuPercent, 0.25) // a shared machine's speed wanders
	}

	var result struct {
		End     string
		Seconds float64
	}
	err := printed.Decode(&result)
	realTime := float64(frames) / 60
	b.Logf("the match took %.1f s for %.0f s of play", result.Seconds, realTime)
	if err != nil || result.End != "finished" || result.Seconds > 1.02*realTime {
		b.Errorf("the match did not finish on time: %+v, %v", result, err)
	}
}
