package wire

import (
	"math"
	"time"

	"twoup/netplay/rollback"
	"twoup/netplay/room"
)

const (
	// MaxSpan is the most frames of one queue that a packet carries.
	MaxSpan = 64
	// MaxPacketSize is the most that a link carries. Full spans of changing
	// values exceed it, and the sender then shortens the spans.
	MaxPacketSize = 1100

	// Tick is the unit of a packet's times.
	Tick = 250 * time.Microsecond
)

// Stamp is a reading of a peer's clock in Ticks. It wraps every 16 seconds.
type Stamp uint16

// StampOf reads a clock.
func StampOf(now time.Duration) Stamp { return Stamp(now / Tick) }

// Since is the time from an earlier reading of the same clock.
func (s Stamp) Since(earlier Stamp) time.Duration { return time.Duration(s-earlier) * Tick }

// Phase is how far the sender has got with the match.
type Phase uint8

// The phases.
const (
	Holding Phase = iota // before the start, or in a pause
	Running
	Finished
	Desynced
)

// Packet is what each end of a link sends about once a frame. It repeats all
// that the other end has not acknowledged, so any one of them may be lost.
type Packet struct {
	Match    MatchID
	Sequence uint16

	Phase Phase
	// DesyncedPeer, in the phase Desynced, is the guest that disagreed with the host.
	DesyncedPeer room.ID
	// HeardEnd says that the sender knows the receiver's match has ended.
	HeardEnd bool

	// Frame is the next that the sender will run, DueIn after sending.
	Frame int
	DueIn time.Duration

	// Sent is the sender's clock. Echo is the receiver's last Sent, plus the
	// time for which the sender has held it.
	Sent, Echo Stamp
	HasEcho    bool

	Checksum Checksum

	// ScheduleSerial counts the changes of schedule that the sender knows of.
	ScheduleSerial int
	Schedule       Schedule
	HasSchedule    bool

	Load    LoadStats
	HasLoad bool

	Inputs [rollback.QueueCount]InputSpan
}

// Checksum covers every state up to a frame: Sum folds all their digests.
type Checksum struct {
	// Frames is the first frame that is not covered.
	Frames int
	Sum    uint32
}

// LoadStats is how well a machine is coping. Its counters wrap.
type LoadStats struct {
	// Stalls counts frames lost waiting for input, and Overruns those that
	// took longer than a frame to compute.
	Stalls, Overruns uint8
	// FrameCost is the 99th percentile of the time to emulate one frame.
	FrameCost time.Duration
}

// InputSpan is one queue's share of a packet.
type InputSpan struct {
	// Ack is the first frame of this queue that the sender lacks.
	Ack int
	// Values holds the inputs of Count frames from Start.
	Start, Count int
	Values       [MaxSpan]uint32
}

// The flags byte. Its low two bits are the Phase.
const (
	flagHeardEnd = 4 << iota
	flagEcho
	flagSchedule
	flagLoad
	flagsEnd

	phaseMask = 3
)

func bitIf(set bool, bit uint8) uint8 {
	if set {
		return bit
	}
	return 0
}

// Append encodes the packet after dst. Times are rounded, and clamped to what
// their fields can hold.
func (p *Packet) Append(dst []byte) ([]byte, error) {
	w := writer{buf: dst}
	p.write(&w)
	return w.buf, w.err
}

// Decode overwrites p with an untrusted packet. After an error p means nothing.
func (p *Packet) Decode(data []byte) error {
	r := reader{rest: data}
	p.read(&r)
	return r.finish()
}

const costUnit = 10 * time.Microsecond

func (p *Packet) write(w *writer) {
	w.u32(uint32(p.Match))
	w.u16(p.Sequence)
	w.u8(uint8(p.Phase) | bitIf(p.HeardEnd, flagHeardEnd) | bitIf(p.HasEcho, flagEcho) |
		bitIf(p.HasSchedule, flagSchedule) | bitIf(p.HasLoad, flagLoad))
	if p.Phase == Desynced {
		w.u8(uint8(p.DesyncedPeer))
	}
	w.count(p.Frame, MaxFrame)
	w.u16(uint16(min(max(p.DueIn/Tick, math.MinInt16), math.MaxInt16)))
	w.u16(uint16(p.Sent))
	if p.HasEcho {
		w.u16(uint16(p.Echo))
	}
	w.frameNear(p.Checksum.Frames, p.Frame)
	w.u32(p.Checksum.Sum)
	w.count(p.ScheduleSerial, MaxFrame)
	if p.HasSchedule {
		p.Schedule.write(w)
	}
	if p.HasLoad {
		w.u8(p.Load.Stalls)
		w.u8(p.Load.Overruns)
		w.u16(uint16(min(p.Load.FrameCost/costUnit, math.MaxUint16)))
	}
	for i := range p.Inputs {
		p.Inputs[i].write(w, p.Frame)
	}
}

func (p *Packet) read(r *reader) {
	*p = Packet{Match: MatchID(r.u32()), Sequence: r.u16()}
	flags := r.u8()
	r.require(flags < flagsEnd)
	p.Phase, p.HeardEnd = Phase(flags&phaseMask), flags&flagHeardEnd != 0
	if p.Phase == Desynced {
		p.DesyncedPeer = room.ID(r.u8())
	}
	p.Frame = r.count(MaxFrame)
	p.DueIn = time.Duration(int16(r.u16())) * Tick
	p.Sent = Stamp(r.u16())
	if p.HasEcho = flags&flagEcho != 0; p.HasEcho {
		p.Echo = Stamp(r.u16())
	}
	p.Checksum = Checksum{Frames: r.frameNear(p.Frame), Sum: r.u32()}
	p.ScheduleSerial = r.count(MaxFrame)
	if p.HasSchedule = flags&flagSchedule != 0; p.HasSchedule {
		p.Schedule.read(r)
	}
	if p.HasLoad = flags&flagLoad != 0; p.HasLoad {
		p.Load = LoadStats{Stalls: r.u8(), Overruns: r.u8(), FrameCost: time.Duration(r.u16()) * costUnit}
	}
	for i := range p.Inputs {
		limit := uint64(math.MaxUint32)
		if i == rollback.EventQueue {
			limit = uint64(rollback.MaxEventValue)
		}
		p.Inputs[i].read(r, p.Frame, limit)
	}
}

// write packs the values as runs, since a pad seldom changes.
func (s *InputSpan) write(w *writer, near int) {
	w.frameNear(s.Ack, near)
	w.count(s.Count, MaxSpan)
	if s.Count == 0 || w.err != nil {
		return
	}
	w.frameNear(s.Start, near)
	for values := s.Values[:s.Count]; len(values) > 0; {
		run := 1
		for run < len(values) && values[run] == values[0] {
			run++
		}
		w.count(run-1, MaxSpan)
		w.varint(uint64(values[0]))
		values = values[run:]
	}
}

func (s *InputSpan) read(r *reader, near int, limit uint64) {
	s.Ack = r.frameNear(near)
	if s.Count = r.count(MaxSpan); s.Count == 0 {
		return
	}
	s.Start = r.frameNear(near)
	for at := 0; at < s.Count && r.err == nil; {
		run := 1 + r.count(s.Count-at-1)
		value := uint32(r.varint(limit))
		r.require(at == 0 || value != s.Values[at-1])
		for range run {
			s.Values[at] = value
			at++
		}
	}
}

// frameNear writes a frame as its zigzag distance from another, mostly one byte.
func (w *writer) frameNear(frame, near int) {
	if frame < 0 || frame > MaxFrame {
		w.fail(ErrBadValue)
	}
	if frame >= near {
		w.count(2*(frame-near), math.MaxInt32)
	} else {
		w.count(2*(near-frame)-1, math.MaxInt32)
	}
}

func (r *reader) frameNear(near int) int {
	zigzag := r.count(math.MaxInt32)
	frame := near + (zigzag>>1 ^ -(zigzag & 1))
	r.require(frame >= 0 && frame <= MaxFrame)
	return frame
}
