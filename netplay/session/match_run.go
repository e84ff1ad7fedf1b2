package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// matchPhase says where this computer is in a match.
type matchPhase uint8

const (
	phaseIdle      matchPhase = iota // in the waiting room
	phaseBooting                     // the console is on; the host waits for the players' digests
	phaseSyncing                     // the match exists, and waits for the peers' clocks to agree
	phaseRunning                     // a frame has been shown
	phaseFinishing                   // the host has named the last frame, and waits for all to reach it
	phaseOver                        // the match has ended by itself; a guest waits for the host's MatchEnd
	phaseCrashed                     // the console has panicked, and must not be touched again
	phaseStreaming                   // a guest sees the host's picture, and has no console
	phaseReloading                   // between a match and the one that replaces it at once
)

// enteredFrom lists, for each phase, the phases that can lead to it.
var enteredFrom = [...][]matchPhase{
	phaseIdle:      {phaseBooting, phaseSyncing, phaseRunning, phaseFinishing, phaseOver, phaseCrashed, phaseStreaming, phaseReloading},
	phaseBooting:   {phaseIdle, phaseReloading},
	phaseSyncing:   {phaseBooting},
	phaseRunning:   {phaseSyncing},
	phaseFinishing: {phaseSyncing, phaseRunning},
	phaseOver:      {phaseSyncing, phaseRunning, phaseFinishing},
	phaseCrashed:   {phaseSyncing, phaseRunning, phaseFinishing, phaseOver},
	phaseReloading: {phaseBooting, phaseSyncing, phaseRunning, phaseFinishing, phaseOver, phaseCrashed, phaseStreaming},
	phaseStreaming: {phaseBooting},
}

// matchRun is one match as this computer takes part in it, from boot to result.
// It is the panic boundary: every call that can run the console goes through it.
type matchRun struct {
	phase  matchPhase
	id     wire.MatchID
	number int // as in Result
	source GameSource

	console emu.Console
	// engine and recorder are set from phaseSyncing on.
	engine   *match.Match
	recorder Recorder
	// stream is set in phaseStreaming.
	stream incomingStream
	group  groupProgress
	// crash is the panic that led to phaseCrashed.
	crash error

	framesShown           int
	firstShown, lastShown time.Duration
}

// enter is the only place where the phase changes.
func (r *matchRun) enter(next matchPhase) {
	if !slices.Contains(enteredFrom[next], r.phase) {
		panic(fmt.Sprintf("session: a match cannot go from phase %d to phase %d", r.phase, next))
	}
	if next == phaseIdle || next == phaseReloading {
		*r = matchRun{}
	}
	r.phase = next
}

// begin starts a run, which has no console yet.
func (r *matchRun) begin(id wire.MatchID, number int, source GameSource) {
	r.enter(phaseBooting)
	r.id, r.number, r.source = id, number, source
}

// active reports whether this computer is in a match.
func (r *matchRun) active() bool { return r.phase != phaseIdle && r.phase != phaseReloading }

// is reports whether this computer is in the match id.
func (r *matchRun) is(id wire.MatchID) bool { return r.active() && r.id == id }

// live reports whether there is a match to tick and to give packets to.
func (r *matchRun) live() bool { return r.phase >= phaseSyncing && r.phase <= phaseFinishing }

// started reports whether engine and console can be read.
func (r *matchRun) started() bool { return r.live() || r.phase == phaseOver }

// catchCrash is deferred round whatever may run the console.
func (r *matchRun) catchCrash() {
	if cause := recover(); cause != nil {
		r.crash = r.source.ReportCrash(cause)
		r.enter(phaseCrashed)
	}
}

// receive gives an error if the packet's sender should be dropped.
func (r *matchRun) receive(now time.Duration, from room.ID, packet []byte) error {
	defer r.catchCrash()
	if err := r.engine.Receive(now, from, packet); !errors.Is(err, match.ErrStray) {
		return err
	}
	return nil
}

// tick runs the frames that are due, and shows the newest. frontend may be nil.
func (r *matchRun) tick(clock *clock, frontend Frontend) (out match.Output, shown bool) {
	now := clock.now()
	if now < r.engine.NextDeadline() {
		return out, false
	}
	if frontend != nil {
		at, period := frontend.Refresh()
		r.engine.FollowDisplay(emu.Refresh{At: at.Sub(clock.epoch), Period: period})
	}
	out, shown = r.guardedTick(now)
	if r.engine.RecordTickTime(clock.now() - now); !shown {
		return out, false
	}
	if r.phase == phaseSyncing {
		r.enter(phaseRunning)
	}
	if r.noteShown(now); frontend != nil {
		frontend.Show(out.Picture)
		frontend.Play(out.Sound, r.console.Info().SampleRate)
	}
	return out, true
}

func (r *matchRun) noteShown(now time.Duration) {
	if r.framesShown++; r.framesShown == 1 {
		r.firstShown = now
	}
	r.lastShown = now
}

func (r *matchRun) guardedTick(now time.Duration) (out match.Output, shown bool) {
	defer r.catchCrash()
	return r.engine.Tick(now)
}

// stop ends a started match, which leaves the console at its last confirmed frame.
func (r *matchRun) stop(end End) {
	defer r.catchCrash()
	switch end {
	case Finished:
		r.engine.Stop(match.Finished)
	case Desync:
		r.engine.Stop(match.Desync)
	default:
		r.engine.Stop(match.Stopped)
	}
}

func seatsOf(seating wire.Seating, id room.ID) (seats room.Seats) {
	for seat, holder := range seating {
		if holder.Member() == id {
			seats |= room.Seat(seat)
		}
	}
	return seats
}
