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

// A guest is given a seat only while it is this close to the match, so that
// the players do not wait for it.
const (
	seatableLag     = 60
	seatableSilence = 500 * time.Millisecond
)

// changeLead is how far beyond the host's own input a guest's can be. A guest runs
// at most a prediction window past the host's input, and writes at most a delay past
// that. So a change that names a frame this far off reaches every guest in time:
// no packet brings the host's newer input without the new schedule.
const changeLead = rollback.MaxPrediction + int(room.MaxDelay) + 1

// Host sets the schedule of a match: its seats, its delay, its pauses and its end.
type Host struct {
	*shared
	clock  *clock
	inputs *inputs
	sender *sender

	// wanted is the seating to change to, as soon as that can be done.
	wanted   wire.Seating
	paused   bool
	governor governor
}

// SendEvents does something to every console, such as a reset, with the delay of
// any other input. It replaces any events that no frame has taken yet.
func (h *Host) SendEvents(events emu.Events) { h.inputs.pendingEvents = events }

// SetOnePad has every seat, and the extra buttons of people without one, press the
// first pad. It takes effect with the delay of any other input.
func (h *Host) SetOnePad(on bool, extra emu.Buttons) {
	if h.inputs.onePad = 0; on {
		h.inputs.onePad = rollback.OnePad(extra)
	}
}

// SetDelay changes the input delay at a frame that all are told of. With auto,
// the match moves it from there as the links and machines need.
func (h *Host) SetDelay(frames int, auto bool) {
	if !h.ended() {
		frames = min(max(frames, 0), int(room.MaxDelay))
		h.governor = newGovernor(h.shared, auto, frames)
		h.changeDelay(frames, wire.DelayByHost)
	}
}

func (h *Host) changeDelay(frames int, cause wire.DelayCause) {
	if frames != h.schedule.Delay {
		h.schedule.Delay, h.schedule.DelayFrom, h.schedule.DelayCause = frames, h.hostInputHead()+changeLead, cause
		h.publishSchedule()
	}
}

// SetPaused stops everybody's frames, or starts them again together.
func (h *Host) SetPaused(on bool) {
	if h.ended() || on == h.paused {
		return
	}
	if h.paused = on; on {
		h.clock.hold()
		h.sendToAllNow()
	}
}

// Finish ends the match on the first frame that nobody can have confirmed, so
// that every peer stops in the same state.
func (h *Host) Finish() {
	if !h.ended() {
		h.paused = false
		h.schedule.End = min(max(h.hostInputHead(), 1), h.end())
		h.publishSchedule()
	}
}

// AddPeer adds a spectator, or starts a known peer afresh in the seats that it
// holds. It gives the encoded wire.JoinSnapshot for that peer's Join. Packets from
// an earlier run of the peer must no longer be passed to Receive.
func (h *Host) AddPeer(id room.ID) (encoded []byte, err error) {
	if h.ended() || id <= room.Host {
		return nil, errors.New("only a guest can be admitted, and only to a running match")
	}
	h.forgetPeer(id)
	h.sender.trackPeer(id)
	join := wire.JoinSnapshot{Chain: h.chain.digest}
	h.sender.compose(h.peer(id), &join.Packet)
	join.Packet.HasSchedule = true
	snapshot := h.engine.Snapshot(h.engine.Confirmed())
	join.Digest = h.cfg.Console.State().DigestsOf(snapshot).Whole()
	join.StateFile = emu.NewStateFile(h.cfg.Console, snapshot, emu.StateNote{}).Encode()
	return join.Encode()
}

// Reseat asks for another seating. It takes effect at a named frame, once any
// earlier change has and every guest that it seats has caught up. A seat given
// to a peer that is not in the match is left empty.
func (h *Host) Reseat(seating wire.Seating) {
	for seat, id := range seating {
		if seat >= h.cfg.Seats || (id != room.Host && !id.IsViaHost() && h.peer(id) == nil) {
			seating[seat] = room.Nobody
		}
	}
	h.wanted = seating
}

// Remove takes a guest out of the match. Its seats are neutral from the first
// frame for which its input has not come.
func (h *Host) Remove(id room.ID) {
	if h.peer(id) == nil {
		return
	}
	h.forgetPeer(id)
	before := h.schedule
	for _, seating := range []*wire.Seating{&h.schedule.Before, &h.schedule.After, &h.wanted} {
		for seat := range seating {
			if seating[seat] == id {
				seating[seat] = room.Nobody
			}
		}
	}
	if h.schedule == before || h.ended() {
		return
	}
	h.publishSchedule()
	if seat := slices.Index(h.seating[:], id); seat >= 0 {
		earlier := h.seating
		for s := range h.seating {
			if h.seating[s] == id {
				h.seating[s] = room.Nobody
			}
		}
		h.emit(Event{Kind: Reseated, Frame: h.engine.Queue(seat).Next(), Seating: h.seating, Before: earlier})
	}
	// The next Tick must come at once, to write neutral input for the empty seats.
	h.clock.waiting = false
}

func (h *Host) publishSchedule() {
	h.serial++
	h.sendToAllNow()
}

// tick makes the host's decisions that wait on the guests.
func (h *Host) tick() {
	switch {
	case h.paused:
		h.clock.progressAt = h.now
	case h.clock.held:
		h.clock.release()
	default:
		h.changeDelay(h.governor.review())
	}
	s := &h.schedule
	if h.wanted != s.After && h.engine.Confirmed() >= s.Handover && h.canSeat(h.wanted) {
		s.Before, s.Since = s.After, s.Handover
		s.After, s.Handover = h.wanted, h.hostInputHead()+changeLead
		h.publishSchedule()
	}
}

func (h *Host) canSeat(seating wire.Seating) bool {
	for _, p := range h.peers {
		caughtUp := p.link.measured() && h.now-p.link.heardAt < seatableSilence && h.chain.frames-p.agreed <= seatableLag
		if !caughtUp && !h.isPlayer(p) && slices.Contains(seating[:], p.id) {
			return false
		}
	}
	return true
}
