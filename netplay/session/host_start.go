package session

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/uplink"
	"twoup/netplay/wire"
)

const (
	// A link is measured, for the automatic delay, after this many pulses or
	// this much time.
	enoughSamples = 6
	measuringTime = 2 * time.Second

	// admitInterval spaces out the entries that one guest can make the host pack.
	admitInterval = 2 * time.Second
)

func (h *host) linksMeasured() bool {
	for v := range h.guests {
		if h.seated(v) && v.meter.rtt.Samples < enoughSamples && h.now()-v.linked < measuringTime {
			return h.room.Settings.Delay != room.AutoDelay
		}
	}
	return true
}

func (h *host) suggestDelay() int {
	var paths [room.IDLimit]match.Path
	paths[room.Host].FrameCost = h.frameCost
	for v := range h.guests {
		if h.seated(v) {
			paths[v.id] = match.Path{RTT: v.meter.rtt.Mean, Jitter: v.meter.rtt.Jitter, FrameCost: v.frameCost}
		}
	}
	return match.AutoDelay(horizonOf(h.room.Settings.Mode), h.room.Game.FramePeriod, paths[:])
}

func (h *host) delay() int {
	if h.room.Settings.Delay == room.AutoDelay {
		return h.suggestDelay()
	}
	return int(h.room.Settings.Delay)
}

func (h *host) nextMatchNumber() int {
	if h.status.Last == nil {
		return 1
	}
	return h.status.Last.Number + 1
}

// beginMatch boots the host's console, and has the guests boot theirs alike.
func (h *host) beginMatch() {
	begin := wire.MatchStart{
		Match: 1 + rand.N[wire.MatchID](math.MaxUint32), Number: h.nextMatchNumber(),
		Generation: h.room.Generation, Delay: h.delay(), Frames: uint32(h.config.Frames),
	}
	from := h.plan.next
	h.plan = plan{over: h.plan.over, last: h.plan.last, bootDeadline: h.now() + bootPatience, continues: from != nil}
	h.round = &round{id: begin.Match, number: begin.Number}
	for v := range h.guests {
		v.part = outside
	}
	var err error
	h.round.console, err = h.boot(func(console emu.Console) error {
		if from != nil {
			begin.Origin, begin.Data = wire.FromState, from
			return emu.LoadStateFile(console, from)
		}
		err := h.cartridge.InsertSave(console, h.warnLater)
		if h.room.Game.Media.Present {
			// The list of tracks is in the state, and only ours counts.
			begin.Origin, begin.Data = wire.FromState, emu.EncodeStateFile(console)
		} else {
			begin.Data = bytes.TrimRight(console.CartridgeRAM(), "\x00")
		}
		return err
	})
	if err != nil {
		// The guests have not begun, and the cause may name the host's files.
		h.finish(h.stop(BootFailed, plaintext.Sentence("the match could not start: "+err.Error())))
		h.room.EndMatch()
		h.broadcast(&wire.Announce{Text: "The host could not start the match."})
		return
	}
	for v := range h.guests {
		if h.room.Member(v.id).ROM == room.ROMFound && !v.closed {
			v.part = booting
		}
	}
	begin.Seating, begin.Digest = h.seating(), h.round.console.State().Digest()
	h.plan.begin = begin
	h.plan.bootDeadline += time.Duration(len(begin.Data)) * time.Second / uplink.MinRate
	h.noteStart(begin.Delay)
	h.sendRoster()
	for v := range h.guests {
		if v.part == booting {
			v.send(&begin)
		}
	}
}

func (h *host) bootProgress() (progress Progress) {
	if h.status.Phase != Loading {
		return progress
	}
	size := len(h.plan.begin.Data)
	for v := range h.guests {
		if h.seated(v) {
			progress.Done += max(0, size-int(v.unsent.Load()))
			progress.Total += size
		}
	}
	return progress
}

func (h *host) onBooted(v *visitor, m *wire.Booted) {
	if h.round == nil || m.Match != h.round.id || v.part != booting {
		return
	}
	if m.Digest == h.plan.begin.Digest {
		v.part = inside
		return
	}
	h.exclude(v, BootFailed, fmt.Sprintf("%s's console started differently from the host's (digest %v, not %v).",
		h.nameOf(v.id), m.Digest, h.plan.begin.Digest))
}

// passBarrier starts the match once every player's console is known to equal
// the host's. Nobody waits for spectators.
func (h *host) passBarrier() {
	config := h.matchConfig(h.round, h.sendTo)
	config.Seating, config.Delay, config.End = h.plan.begin.Seating, h.plan.begin.Delay, h.config.Frames
	for v := range h.guests {
		switch {
		case v.part == booting && h.seated(v):
			if h.now() >= h.plan.bootDeadline {
				h.exclude(v, BootFailed, h.nameOf(v.id)+" took too long to load the game.")
			}
			return
		case v.part == booting || v.part == inside:
			config.Spectators = append(config.Spectators, v.id)
		}
	}
	m, err := match.New(config, h.now())
	if err != nil {
		h.conclude(BootFailed, plaintext.Sentence(err.Error()))
		return
	}
	h.open(h.round, m)
}

func (h *host) admitLatecomers() {
	for v := range h.guests {
		waiting := v.part == outside || v.part == returning
		if !waiting || h.room.Member(v.id).ROM != room.ROMFound {
			continue
		}
		// Entries are large, and must not pile up for a guest that does not read them.
		if h.now() < v.admitted+admitInterval || v.unsent.Load() > 0 {
			continue
		}
		// Spectators take turns, so that each state is still fresh when it arrives.
		if !h.seated(v) && h.uplink.Busy() {
			continue
		}
		entry, err := h.round.match.AddPeer(v.id)
		if err != nil {
			return // the match is ending
		}
		v.part, v.admitted = inside, h.now()
		h.sendRoster()
		v.send(&wire.MatchStart{Match: h.round.id, Number: h.round.number, Generation: h.room.Generation, Origin: wire.FromJoinSnapshot, Data: entry})
		return // one at a time, so that no frame is late for it
	}
}

// noteMusic offers the host a way out when a guest would play in silence.
func (h *host) noteMusic(id room.ID, lacks bool) {
	member := h.room.Member(id)
	if lacks && !member.LacksMusic && !h.room.Settings.WithoutMusic {
		h.notef("%s lacks your MSU-1 music, and will hear none. Turn it off in the room's settings to have the game play its own to everyone.", member.Name)
	}
	member.LacksMusic = lacks
}
