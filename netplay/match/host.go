package match

import (
	"errors"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// The methods in this file are the host's. On a guest they do nothing.

// A guest is given a seat only while it is this close to the match, so that
// the players do not wait for it.
const (
	seatableLag     = 60
	seatableSilence = 500 * time.Millisecond
)

type hostState struct {
	// wanted is the seating to change to, as soon as that can be done.
	wanted wire.Seating
	// events wait for the next frame of input that the host produces.
	events emu.Events
	paused bool
	// onePad is 0, or as rollback.OnePad gives it.
	onePad   uint32
	governor governor
}

func (m *Match) isLiveHost() bool { return m.isHost() && !m.ended() }

// SendEvents does something to every console, such as a reset, with the delay of
// any other input. It replaces any events that no frame has taken yet.
func (m *Match) SendEvents(events emu.Events) { m.host.events = events }

// SetOnePad has every seat, and the extra buttons of people without one, press the
// first pad. It takes effect with the delay of any other input.
func (m *Match) SetOnePad(on bool, extra emu.Buttons) {
	if m.host.onePad = 0; on {
		m.host.onePad = rollback.OnePad(extra)
	}
}

// SetDelay changes the input delay at a frame that all are told of. With auto,
// the match moves it from there as the links and machines need.
func (m *Match) SetDelay(frames int, auto bool) {
	if m.isLiveHost() {
		frames = min(max(frames, 0), int(room.MaxDelay))
		m.host.governor = newGovernor(auto, frames)
		m.changeDelay(frames, wire.DelayByHost)
	}
}

func (m *Match) changeDelay(frames int, cause wire.DelayCause) {
	if frames != m.schedule.Delay {
		m.schedule.Delay, m.schedule.DelayFrom, m.schedule.DelayCause = frames, m.hostInputHead()+changeLead, cause
		m.publishSchedule()
	}
}

// SetPaused stops everybody's frames, or starts them again together.
func (m *Match) SetPaused(on bool) {
	if !m.isLiveHost() || on == m.host.paused {
		return
	}
	if m.host.paused = on; on {
		m.clock.hold()
		m.sendToAllNow()
	}
}

// Finish ends the match on the first frame that nobody can have confirmed, so
// that every peer stops in the same state.
func (m *Match) Finish() {
	if m.isLiveHost() {
		m.host.paused = false
		m.schedule.End = min(max(m.hostInputHead(), 1), m.end())
		m.publishSchedule()
	}
}

// AddPeer adds a spectator, or starts a known peer afresh in the seats that it
// holds. It gives the encoded wire.JoinSnapshot for that peer's Join. Packets from
// an earlier run of the peer must no longer be passed to Receive.
func (m *Match) AddPeer(id room.ID) (encoded []byte, err error) {
	if !m.isLiveHost() || id <= room.Host {
		return nil, errors.New("only the host of a running match can admit a guest")
	}
	m.forgetPeer(id)
	m.trackPeer(id)
	join := wire.JoinSnapshot{Chain: m.chain.digest}
	m.compose(m.peer(id), &join.Packet)
	join.Packet.HasSchedule = true
	snapshot := m.engine.Snapshot(m.engine.Confirmed())
	join.Digest = m.cfg.Console.State().DigestsOf(snapshot).Whole()
	join.StateFile = emu.NewStateFile(m.cfg.Console, snapshot, emu.StateNote{}).Encode()
	return join.Encode()
}

// Reseat asks for another seating. It takes effect at a named frame, once any
// earlier change has and every guest that it seats has caught up. A seat given
// to a peer that is not in the match is left empty.
func (m *Match) Reseat(seating wire.Seating) {
	for seat, id := range seating {
		if seat >= m.cfg.Seats || (id != room.Host && !id.IsViaHost() && m.peer(id) == nil) {
			seating[seat] = room.Nobody
		}
	}
	m.host.wanted = seating
}

// Remove takes a guest out of the match. Its seats are neutral from the first
// frame for which its input has not come.
func (m *Match) Remove(id room.ID) {
	if !m.isHost() || m.peer(id) == nil {
		return
	}
	m.forgetPeer(id)
	before := m.schedule
	for _, seating := range []*wire.Seating{&m.schedule.Before, &m.schedule.After, &m.host.wanted} {
		for seat := range seating {
			if seating[seat] == id {
				seating[seat] = room.Nobody
			}
		}
	}
	if m.schedule == before || m.ended() {
		return
	}
	m.publishSchedule()
	if seat := slices.Index(m.seating[:], id); seat >= 0 {
		earlier := m.seating
		for s := range m.seating {
			if m.seating[s] == id {
				m.seating[s] = room.Nobody
			}
		}
		m.emit(Event{Kind: Reseated, Frame: m.engine.Queue(seat).Next(), Seating: m.seating, Before: earlier})
	}
	// The next Tick must come at once, to write neutral input for the empty seats.
	m.clock.waiting = false
}

func (m *Match) publishSchedule() {
	m.serial++
	m.sendToAllNow()
}

// hostTick makes the host's decisions that wait on the guests.
func (m *Match) hostTick() {
	switch {
	case m.host.paused:
		m.clock.progressAt = m.now
	case m.clock.held:
		m.release()
	default:
		m.governDelay()
	}
	s := &m.schedule
	if m.host.wanted != s.After && m.engine.Confirmed() >= s.Handover && m.canSeat(m.host.wanted) {
		s.Before, s.Since = s.After, s.Handover
		s.After, s.Handover = m.host.wanted, m.hostInputHead()+changeLead
		m.publishSchedule()
	}
}

func (m *Match) canSeat(seating wire.Seating) bool {
	for _, p := range m.peers {
		caughtUp := p.link.measured() && m.now-p.link.heardAt < seatableSilence && m.chain.frames-p.agreed <= seatableLag
		if !caughtUp && !m.isPlayer(p) && slices.Contains(seating[:], p.id) {
			return false
		}
	}
	return true
}
