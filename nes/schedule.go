package nes

// schedule is what the CPU last learned from the other chips. It is worked out
// afresh at the start of every frame, so it is no part of the state.
type schedule struct {
	// Each chip is due in the first cycle that must begin by asking it again, and
	// deadline is the earliest of those cycles. An access that may lead to a DMA or
	// an interrupt sets it to 0.
	deadline                int64
	ppuDue, cartDue, apuDue int64

	irq             bool // either of the two below
	cartIRQ, apuIRQ bool
	sampleWanted    bool
	sampleRoutine   bool // all that the APU is due for is a byte in the middle of a sample
	frameDone       bool

	// Until the deadline, $2002 may be as good as plain memory.
	statusSteady bool
	status       uint8
}

// askAgain follows an access that may have changed a chip's outputs or its prediction.
func (s *schedule) askAgain(due *int64) { *due, s.deadline = 0, 0 }

// touchedPPU follows an access to one of the PPU's registers. Only two of them
// bear on the NMI, but any can matter to a board that counts the PPU's fetches.
func (b *bus) touchedPPU(addr uint16) {
	b.statusSteady = false
	if reg := regPPUCTRL + addr%8; reg == regPPUCTRL || reg == regPPUSTATUS {
		b.askAgain(&b.ppuDue)
	}
	if b.cart.WatchesPPU() {
		b.askAgain(&b.cartDue)
	}
}

// beginCycle starts the next bus cycle.
func (b *bus) beginCycle() {
	if b.Clock++; b.Clock >= b.deadline {
		b.service(b.Clock)
	}
}

// pollInterrupts happens in every cycle. The poll that counts is the one before
// an instruction's last access, which is why CLI, SEI and PLP act late.
func (b *bus) pollInterrupts() { b.Interrupt = b.NMIPending || b.irq && b.P&flagI == 0 }

// service catches up the chips that are due as a cycle begins. The CPU samples
// its interrupt inputs as a cycle ends, so those are taken as of the cycle
// before; a request for DMA counts at once.
func (b *bus) service(cycle int64) {
	if cycle >= b.ppuDue {
		b.servicePPU(cycle)
	}
	if cycle >= b.cartDue {
		b.serviceCartridge(cycle)
	}
	if cycle >= b.apuDue {
		b.serviceAPU(cycle)
	}
	if b.stepped {
		b.ppuDue, b.cartDue, b.apuDue = 0, 0, 0
	}
	b.irq = b.cartIRQ || b.apuIRQ
	b.deadline = min(b.ppuDue, b.cartDue, b.apuDue)
}

func (b *bus) servicePPU(cycle int64) {
	change := b.ppu.Deadline()
	if change < cycle || b.stepped {
		b.ppu.RunTo(cycle - 1)
		change = b.ppu.Deadline()
	}
	b.ppuDue = change + 1
	b.frameDone = b.ppu.TakeFrameEnd() || b.frameDone
	nmi := b.ppu.NMI()
	b.NMIPending = b.NMIPending || nmi && !b.NMILine
	b.NMILine = nmi

	status, steadyUntil := b.ppu.SteadyStatus()
	if b.status, b.statusSteady = status, steadyUntil > cycle; b.statusSteady {
		b.ppuDue = min(b.ppuDue, steadyUntil)
	}
}

func (b *bus) serviceCartridge(cycle int64) {
	irq, change := b.cart.IRQ()
	if change < cycle || b.stepped {
		b.cart.RunTo(cycle - 1)
		irq, change = b.cart.IRQ()
	}
	b.cartIRQ, b.cartDue = irq, max(change, cycle)+1
}

func (b *bus) serviceAPU(cycle int64) {
	change := b.apu.Deadline()
	if change < cycle || b.stepped {
		b.apu.RunTo(cycle - 1)
	}
	b.apuIRQ = b.apu.IRQ()
	if change <= cycle || b.stepped {
		b.apu.RunTo(cycle)
		change = b.apu.Deadline()
	}
	b.apuDue, b.sampleWanted, b.sampleRoutine = change, b.apu.WantsSample(), b.apu.DeadlineIsRoutine()
	if b.apu.IRQ() != b.apuIRQ { // what this cycle did is sampled in the next
		b.apuDue, b.sampleRoutine = cycle+1, false
	}
}
