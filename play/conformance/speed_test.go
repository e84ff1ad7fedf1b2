//go:build conformance

package conformance

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/play"
)

// stretchFrames is how much of a game's end is measured, where play is under way.
const stretchFrames = 300

// stretch is those frames, played round and round.
type stretch struct {
	console emu.Console
	script  emu.Script
	first   int
	// before holds the state ahead of each frame.
	before [stretchFrames][]byte
}

func newStretch(b *testing.B, r run) *stretch {
	b.Helper()
	r.frames -= stretchFrames
	s := &stretch{console: r.play(b), script: r.script, first: r.frames}
	for frame := range s.before {
		s.before[frame] = s.console.State().Save(nil)
		s.step(frame, emu.Hidden)
	}
	return s
}

func (s *stretch) step(frame int, visibility emu.Visibility) {
	s.console.Step(s.script.At(s.first+frame), visibility)
}

// eachGame visits the built-in games, and the workloads that are in the ROM folder.
func eachGame(b *testing.B, measure func(*testing.B, *stretch)) {
	b.Helper()
	for _, rom := range []string{"builtin:nes", "builtin:snes"} {
		b.Run(rom, func(b *testing.B) {
			const frames = 600
			game, err := play.Load(rom, play.LoadOptions{})
			if err != nil {
				b.Fatal(err)
			}
			script, err := emu.ParseScript(gamescript.Busy(4, frames, 1))
			if err != nil {
				b.Fatal(err)
			}
			measure(b, newStretch(b, run{game, emu.Config{Machine: emu.Machine{Players: 4}}, script, frames}))
		})
	}
	for _, manifest := range workloadManifests {
		for _, r := range readManifest(b, manifest) {
			b.Run(r["name"], func(b *testing.B) { measure(b, newStretch(b, r.open(b))) })
		}
	}
}

// One operation is one frame.
func BenchmarkWorkload(b *testing.B) {
	eachGame(b, func(b *testing.B, s *stretch) {
		b.Helper()
		for name, visibility := range map[string]emu.Visibility{"hidden": emu.Hidden, "shown": emu.Shown} {
			b.Run(name, func(b *testing.B) {
				for frame := 0; b.Loop(); frame = (frame + 1) % stretchFrames {
					if frame == 0 {
						s.console.State().Restore(s.before[0])
					}
					s.step(frame, visibility)
				}
			})
		}
	})
}

// One operation is what a match does for a frame: a save and a shown frame,
// after a load and some hidden frames, each with its save, if it rolls back.
func BenchmarkPercentiles(b *testing.B) {
	eachGame(b, func(b *testing.B, s *stretch) {
		b.Helper()
		b.Run("live", func(b *testing.B) { s.reportPercentiles(b, 0) })
		for _, depth := range []int{1, 2, 4, 8} {
			b.Run(fmt.Sprint("rollback", depth), func(b *testing.B) { s.reportPercentiles(b, depth) })
		}
	})
}

func (s *stretch) reportPercentiles(b *testing.B, depth int) {
	b.Helper()
	state := s.console.State()
	var times []time.Duration
	for from := 0; b.Loop(); from = (from + 1) % (stretchFrames - depth) {
		if depth == 0 && from == 0 {
			state.Restore(s.before[0])
		}
		start := time.Now()
		if depth > 0 {
			state.Restore(s.before[from])
		}
		for frame := from; frame <= from+depth; frame++ {
			state.Save(s.before[frame])
			s.step(frame, frame == from+depth)
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	for _, percent := range []int{50, 95, 99} {
		b.ReportMetric(times[len(times)*percent/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percent))
	}
	b.ReportMetric(0, "ns/op")
}
