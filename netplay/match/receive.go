package match

import (
	"errors"
	"fmt"
	"time"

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
		m.inputs.take(p, packet)
		if newest {
			m.clock.synchronize(p, packet)
			if packet.HasLoad {
				p.load = packet.Load
			}
		}
		m.verifier.take(p, packet.Checksum)
	}
	m.takePhase(p, packet)
	if !m.ended() {
		m.verifier.checkPeers()
	}
	m.sender.flush()
	return nil
}

func (m *Match) check(p *peer, packet *wire.Packet) error {
	if packet.Match != m.cfg.ID {
		return ErrStray
	}
	if m.isHost() && packet.HasSchedule {
		return ErrNotHost
	}
	if err := m.inputs.check(p, packet); err != nil {
		return err
	}
	return m.verifier.check(p, packet.Checksum)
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

func (m *Match) takePhase(p *peer, packet *wire.Packet) {
	if packet.Phase < wire.Finished {
		return
	}
	p.urgent = p.urgent || !p.ended
	p.ended, p.heardEnd = true, p.heardEnd || packet.HeardEnd
	switch {
	case m.ended() || m.peer(p.id) == nil:
	case packet.Phase == wire.Finished:
		m.ending.hostFinished = !m.isHost()
	case m.isHost():
		m.verifier.onDesync(p)
	default:
		m.followHostsDesync(p, packet.DesyncedPeer)
	}
}

func (m *Match) followHostsDesync(host *peer, desynced room.ID) {
	// The report needs the bad frame, whose input has come by now.
	m.runner.runKnown()
	switch {
	case m.ended():
	case desynced == m.cfg.Self:
		m.verifier.onDesync(host)
	default:
		// We may have agreed with the host well beyond the bad frame.
		m.verifier.keepDesyncStates(0)
		m.ending.endWith(Desync, desynced)
	}
}
