package match

import (
	"errors"
	"fmt"
	"time"

	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// ErrStray marks a packet that is of no use but blames nobody: it is left over
// from another match, another peer or long ago.
var ErrStray = errors.New("a stray packet")

// What no honest peer does.
var (
	ErrForeignInput        = errors.New("it sent input for a seat that it does not hold")
	ErrConflictingInput    = errors.New("it sent two different inputs for one frame")
	ErrFutureInput         = errors.New("it sent input for a frame that it cannot have reached")
	ErrConflictingChecksum = errors.New("it sent two different digests for one frame")
	ErrFutureChecksum      = errors.New("it sent a digest for a frame that it cannot have confirmed")
	ErrNotHost             = errors.New("it tried to change the schedule of the match")
)

// changeLead is how far beyond the host's own input a guest's can be. A guest runs
// at most a prediction window past the host's input, and writes at most a delay past
// that. So a change that names a frame this far off reaches every guest in time:
// no packet brings the host's newer input without the new schedule.
const changeLead = rollback.MaxPrediction + int(room.MaxDelay) + 1

// Receive takes in a packet, and forwards what is new in it. After an error
// nothing has changed, and unless it is ErrStray the sender should be dropped.
func (m *Match) Receive(now time.Duration, from room.ID, data []byte) error {
	p, packet := m.peer(from), &m.in
	if p == nil {
		return ErrStray
	}
	if err := packet.Decode(data); err != nil {
		return fmt.Errorf("it sent a %w", err)
	}
	if err := m.check(p, packet); err != nil {
		return err
	}

	m.setTime(now)
	unmeasured := !p.link.measured()
	newest := p.link.hear(now, packet)
	// Answering at once saves a heartbeat on each leg of the start.
	p.urgent = p.urgent || (newest && unmeasured)
	p.serial = max(p.serial, packet.ScheduleSerial)
	for queue := range p.acked {
		p.acked[queue] = max(p.acked[queue], packet.Inputs[queue].Ack)
	}
	if !m.ended() {
		m.takeSchedule(packet)
		m.takeInputs(p, packet)
		if newest {
			m.synchronize(p, packet)
			if packet.HasLoad {
				p.load = packet.Load
			}
		}
		m.takeChecksum(p, packet.Checksum)
	}
	m.takePhase(p, packet)
	if !m.ended() {
		m.checkPeers()
	}
	m.flush()
	return nil
}

func (m *Match) check(p *peer, packet *wire.Packet) error {
	if packet.Match != m.cfg.ID {
		return ErrStray
	}
	if m.isHost() && packet.HasSchedule {
		return ErrNotHost
	}
	if err := m.checkInputs(p, packet); err != nil {
		return err
	}
	return m.checkChecksum(p, packet.Checksum)
}

// hostInputHead is the first frame for which the host has written no input. Nobody
// can have confirmed it.
func (m *Match) hostInputHead() int { return m.engine.Queue(rollback.EventQueue).Next() }

func (m *Match) checkInputs(p *peer, packet *wire.Packet) error {
	for queue := range packet.Inputs {
		in, have := &packet.Inputs[queue], m.engine.Queue(queue)
		switch {
		case in.Count == 0:
			continue
		case queue >= m.cfg.Seats && queue != rollback.EventQueue:
			return ErrForeignInput
		case in.Start < have.Oldest():
			return ErrStray
		case in.Start > have.Next(), m.isHost() && in.Start+in.Count > m.hostInputHead()+changeLead:
			return ErrFutureInput
		}
		for i, value := range in.Values[:in.Count] {
			switch frame := in.Start + i; {
			case frame < have.Next():
				if value != have.At(frame) {
					return ErrConflictingInput
				}
			case m.isHost() && m.writer(queue, frame) != p.id:
				return ErrForeignInput
			}
		}
	}
	return nil
}

func (m *Match) takeInputs(p *peer, packet *wire.Packet) {
	for _, queue := range m.engine.UsedQueues() {
		in := &packet.Inputs[queue]
		if in.Count == 0 {
			continue
		}
		for i := m.engine.Queue(queue).Next() - in.Start; i < in.Count; i++ {
			if !m.append(queue, in.Values[i], p) {
				break
			}
		}
	}
}

func (m *Match) takeSchedule(packet *wire.Packet) {
	if !packet.HasSchedule || packet.ScheduleSerial <= m.serial {
		return
	}
	watched := m.spectating()
	m.schedule, m.serial = packet.Schedule, packet.ScheduleSerial
	if watched && !m.spectating() {
		// A spectator runs behind the players, and must now join them.
		m.clock.hold()
	}
}
