package match

import (
	"slices"
	"time"

	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// shared is what every part of a Match knows, and embeds. It calls none of the parts.
type shared struct {
	cfg    Config
	engine *rollback.Engine
	// peers are the host's guests, or a guest's host.
	peers []*peer
	now   time.Duration
	// period is the length of a frame.
	period time.Duration

	schedule wire.Schedule
	serial   int // counts changes of schedule
	// seating and delay are the parts of the schedule that are in force at the frame about to run.
	seating wire.Seating
	delay   int

	chain  digestChain
	meter  meter
	result Result
	events []Event
}

func (s *shared) isHost() bool { return s.cfg.Self == room.Host }

// end is the first frame that is not played.
func (s *shared) end() int {
	if s.schedule.End == 0 {
		return lastFrame
	}
	return min(s.schedule.End, lastFrame)
}

// plays reports whether the match needs any more of a peer's inputs from the
// given frame on. It always needs the host's.
func (s *shared) plays(id room.ID, frame int) bool {
	return id == room.Host || slices.Contains(s.schedule.After[:], id) ||
		(frame < s.schedule.Handover && slices.Contains(s.schedule.Before[:], id))
}

func (s *shared) isPlayer(p *peer) bool { return s.plays(p.id, s.engine.Confirmed()) }

func (s *shared) spectating() bool { return !s.plays(s.cfg.Self, s.engine.Head()) }

// writer is the peer that writes a queue on a frame. The host keeps empty seats
// neutral, and writes those of streamed members.
func (s *shared) writer(queue, frame int) room.ID {
	if queue == rollback.EventQueue {
		return room.Host
	}
	if holder := s.schedule.Holder(queue, frame); !holder.IsViaHost() {
		return max(holder, room.Host)
	}
	return room.Host
}

func (s *shared) peer(id room.ID) *peer {
	if i := slices.IndexFunc(s.peers, func(p *peer) bool { return p.id == id }); i >= 0 {
		return s.peers[i]
	}
	return nil
}

// forgetPeer leaves the old slice whole, for any loop that is walking it.
func (s *shared) forgetPeer(id room.ID) {
	s.peers = slices.DeleteFunc(slices.Clone(s.peers), func(p *peer) bool { return p.id == id })
}

func (s *shared) ended() bool { return s.result.End != 0 }

// hostInputHead is the first frame for which the host has written no input. Nobody
// can have confirmed it.
func (s *shared) hostInputHead() int { return s.engine.Queue(rollback.EventQueue).Next() }

func (s *shared) backlog() int { return s.engine.Known() - s.engine.Head() }

func (s *shared) emit(event Event) { s.events = append(s.events, event) }

func (s *shared) sendToAllNow() {
	for _, p := range s.peers {
		p.urgent = true
	}
}

// setTime moves the match's clock on, and notices if this process was frozen.
func (s *shared) setTime(now time.Duration) {
	if now-s.now >= minFreeze {
		for _, p := range s.peers {
			p.link.rtt.Resumed(now)
			p.link.staleUntil = now + backlogTime
		}
	}
	s.now = now
}

// applySchedule brings in the changes whose frame has come.
func (s *shared) applySchedule() {
	head, schedule := s.engine.Head(), &s.schedule
	if head >= schedule.DelayFrom && s.delay != schedule.Delay {
		s.delay = schedule.Delay
		s.emit(Event{Kind: DelayChanged, Frame: schedule.DelayFrom, Delay: schedule.Delay, Cause: schedule.DelayCause})
	}
	seating, from := schedule.After, schedule.Handover
	if head < schedule.Handover {
		seating, from = schedule.Before, schedule.Since
	}
	if head >= from && seating != s.seating {
		s.emit(Event{Kind: Reseated, Frame: head, Seating: seating, Before: s.seating})
		s.seating = seating
	}
}
