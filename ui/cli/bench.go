package cli

import (
	"math"
	"runtime"
	"slices"
	"time"

	"twoup/emu"
)

const (
	benchRounds        = 41
	benchRollbackDepth = 8
	// A snapshot can take less time than reading the clock, so they are timed in batches.
	benchBatch = 32
)

type benchResult struct {
	StateBytes     int     `json:"state_bytes"`
	SaveMicros     float64 `json:"save_us"`
	LoadMicros     float64 `json:"load_us"`
	DigestMicros   float64 `json:"digest_us"`
	HiddenFPS      float64 `json:"hidden_fps"`
	RollbackMillis float64 `json:"rollback8_ms"`
}

// bench measures a console from where it stands, playing on with input held.
// Every figure is a median.
func bench(console emu.Console, input emu.Input) *benchResult {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	input.Events = 0
	state := console.State()
	base, scratch := state.Save(nil), state.Save(nil)
	var saves, loads, digests, hidden, rollbacks []time.Duration
	for range benchRounds {
		saves = append(saves, timeEach(benchBatch, func() { state.Save(base) }))
		loads = append(loads, timeEach(benchBatch, func() { state.Restore(base) }))
		digests = append(digests, timeEach(benchBatch, func() { state.Digest() }))
		hidden = append(hidden, timeEach(benchRollbackDepth, func() { console.Step(input, emu.Hidden) }))
		rollbacks = append(rollbacks, timeEach(1, func() {
			state.Restore(base)
			for frame := range benchRollbackDepth + 1 {
				state.Save(scratch)
				console.Step(input, frame == benchRollbackDepth)
			}
		}))
	}
	return &benchResult{
		StateBytes:     state.Size(),
		SaveMicros:     inUnits(median(saves), time.Microsecond),
		LoadMicros:     inUnits(median(loads), time.Microsecond),
		DigestMicros:   inUnits(median(digests), time.Microsecond),
		HiddenFPS:      perSecond(1, median(hidden)),
		RollbackMillis: inUnits(median(rollbacks), time.Millisecond),
	}
}

func timeEach(count int, action func()) time.Duration {
	start := busyTime()
	for range count {
		action()
	}
	return (busyTime() - start) / time.Duration(count)
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

func inUnits(elapsed, unit time.Duration) float64 {
	return math.Round(1000*float64(elapsed)/float64(unit)) / 1000
}
