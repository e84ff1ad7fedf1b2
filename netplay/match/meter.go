package match

import (
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/wire"
)

// meter counts this computer's rollbacks and stalls, and times its frames.
type meter struct {
	rollbacks, maxRollback int
	stalls, overruns       int
	stallsBySeat           [emu.MaxSeats]int

	// steps is how many frames the last Tick emulated.
	steps int
	// frameCost is the 99th percentile of the last full batch of costs.
	frameCost time.Duration
	costs     [200]time.Duration
	costCount int
}

func (m *meter) loadStats() wire.LoadStats {
	return wire.LoadStats{Stalls: uint8(m.stalls), Overruns: uint8(m.overruns), FrameCost: m.frameCost}
}

// RecordTickTime tells the match how long the last Tick took, so that an automatic
// delay can allow for a slow machine.
func (m *Match) RecordTickTime(took time.Duration) {
	meter := &m.meter
	if meter.steps == 0 {
		return
	}
	if took > m.period {
		meter.overruns++
	}
	meter.costs[meter.costCount] = took / time.Duration(meter.steps)
	if meter.costCount++; meter.costCount == len(meter.costs) {
		slices.Sort(meter.costs[:])
		meter.frameCost, meter.costCount = meter.costs[len(meter.costs)*99/100-1], 0
	}
}
