package snes

import "twoup/snes/w65816"

// skipper lets time pass in place of a CPU that is in an idle loop.
type skipper struct {
	// steadyUntil is when the status that the CPU has lately read may change.
	steadyUntil int64
	sawChipBusy bool // the CPU has lately read that status from cart.Awaited

	cpu      *w65816.CPU
	schedule *schedule
	dma      *dma
}

func (k *skipper) forgetReads() { k.steadyUntil, k.sawChipBusy = never, false }

// skip is w65816.Bus's Skip.
func (k *skipper) skip(loop w65816.Loop) (iterations int64, wantsEnds bool) {
	s, steadyUntil, sawChipBusy := k.schedule, k.steadyUntil, k.sawChipBusy
	k.forgetReads()
	if loop.Reads == w65816.ReadsSign {
		// The top bits of RDNMI, TIMEUP and HVBJOY change only at a deadline.
		steadyUntil = never
	}
	if loop.Reads != w65816.ReadsRegisters && loop.Period <= w65816.LongestTraced && !sawChipBusy {
		if s.advance(0); k.cpu.Deadline != 0 && k.canPassHDMA(s.quietUntil()) {
			if loop.Ends == 0 {
				return 0, true
			}
			iterations = k.passHDMA(loop)
		}
	}
	for k.cpu.Deadline != 0 && !s.frameDone {
		limit := k.cpu.Deadline
		if steadyUntil != never {
			limit = min(limit, s.lessRefreshes(steadyUntil))
		}
		if sawChipBusy {
			limit = min(limit, s.lessRefreshes(s.cart.Awaited.RunWhileBusy(limit)))
		}
		room := limit - k.cpu.Clock - joypadClocks - 1 // for one more cycle
		if room < loop.Period {
			break
		}
		more := int64(uint32(room) / uint32(loop.Period))
		s.advance(more * loop.Period)
		iterations += more
	}
	return iterations, false
}

// canPassHDMA reports whether the next thing that an idle CPU could notice is only
// the pause for a line's HDMA. It leaves a line's time after that, in which the
// transfers and the rest of an iteration fit.
func (k *skipper) canPassHDMA(quietUntil int64) bool {
	s := k.schedule
	return k.dma.liveChannels() != 0 && !s.line.VBlank && s.line.Number != 0 &&
		s.due[eventLine]+hdmaPosition+longestLineClocks < quietUntil && k.dma.nextLineIsPlain()
}

// passHDMA skips iterations through as many lines' HDMA as it can. The length of
// each pause depends on the cycle that it interrupts, which the loop's Ends tell.
func (k *skipper) passHDMA(loop w65816.Loop) (iterations int64) {
	s, period := k.schedule, uint32(loop.Period)
	var clocks, phase int64 // the CPU's own, and how far those reach into an iteration
	passCycle := func() int64 {
		cycle := loop.CycleAfter(phase)
		if phase += cycle; phase == loop.Period {
			phase = 0
		}
		return cycle
	}
	for quietUntil := s.quietUntil(); k.canPassHDMA(quietUntil); {
		request := min(s.due[eventHDMA], s.due[eventLine]+hdmaPosition)
		before := s.lessRefreshes(request) - k.cpu.Clock - 1
		phase = int64(uint32(phase+before) % period)
		// The CPU finishes the cycle that the request falls in, and is granted one more.
		before += passCycle() + passCycle()
		k.cpu.Clock, clocks = k.cpu.Clock+before, clocks+before
		s.takeEvents()
		k.dma.Request = noRequest
		k.dma.beginHDMA()
		k.dma.runPlainLine()
		k.dma.releaseBus(loop.CycleAfter(phase))
	}
	rest := loop.Period - phase
	k.cpu.Clock += rest
	s.runEvents()
	return (clocks + rest) / loop.Period
}
