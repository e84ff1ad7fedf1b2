package session

import (
	"errors"
	"fmt"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

var errNoMatch = errors.New("no match is running")

// round is one match as this computer takes part in it, from boot to result.
type round struct {
	id      wire.MatchID
	number  int // as in Result
	console emu.Console
	// match is nil until the host has the players' word that they booted.
	match   *match.Match
	witness Witness
	// over is set once the match has ended by itself.
	over bool
	// onBreak is what the host last told the match.
	onBreak bool

	// firstShown and lastShown are times, and valid once shown is set.
	shown                 bool
	firstShown, lastShown time.Duration
}

// live reports whether there is a match to drive. The round may be nil.
func (r *round) live() bool { return r != nil && r.match != nil && !r.over }

func seatsOf(seating wire.Seating, id room.ID) (seats room.Seats) {
	for seat, holder := range seating {
		if holder == id {
			seats |= room.Seat(seat)
		}
	}
	return seats
}

func horizonOf(mode room.Mode) int {
	if mode == room.Lockstep {
		return 0
	}
	return match.DefaultMaxPrediction
}

// applyView gives a console the room's viewport, at the player's own Mode 7 scale.
func (s *Session) applyView(console emu.Console) {
	console.Present(emu.Presentation{View: emu.View{Viewport: s.room.Settings.Viewport, Confined: s.room.Settings.Confined, Mode7Scale: s.mode7Scale}})
}

// boot powers on a console under the room's sealed terms, and has prepare bring
// it to the match's first frame.
func (s *Session) boot(prepare func(emu.Console) error) (console emu.Console, err error) {
	config, err := s.room.Settings.Config(s.room.Game)
	if err != nil {
		return nil, err
	}
	err = s.cartridge.Guard(func() error {
		if console, err = s.cartridge.Boot(config); err != nil {
			return err
		}
		s.applyView(console)
		return prepare(console)
	})
	return console, err
}

// matchConfig is all of a match's configuration that the room decides.
func (s *Session) matchConfig(r *round, send func(room.ID, []byte)) match.Config {
	settings := s.room.Settings
	return match.Config{
		ID: r.id, Self: s.status.Self, Console: r.console,
		Seats: settings.Seats, MaxPrediction: horizonOf(settings.Mode), AutoDelay: settings.Delay == room.AutoDelay,
		Pads: s.pads, Script: s.player.Script, Send: send,
		OnConfirmed: func(frame rollback.Confirmed) { r.witness.Confirmed(frame) },
	}
}

// open gives a round its match, which has run no frame yet.
func (s *Session) open(r *round, m *match.Match) {
	r.match = m
	r.witness = s.cartridge.Witness(Opening{
		Console: r.console, Room: s.room.Clone(), Frame: m.Status().Frame, Warn: s.warnLater,
	})
}

func (s *Session) noteStart(delay int) {
	s.notef("Starting %s: %v, with an input delay of %s.", s.room.Game.Title, s.room.Settings.Mode, s.room.Game.DescribeDelay(delay))
}

func (s *Session) pads() (pads [emu.MaxSeats]emu.Buttons) {
	if s.player.Stage == nil {
		return pads
	}
	return s.player.Stage.Pads()
}

// waitingButtons is what the others see this computer press between matches.
func (s *Session) waitingButtons() (held emu.Buttons) {
	if s.round == nil {
		pads := s.pads()
		for _, pad := range pads[:room.MaxSharing] {
			held |= pad & emu.AllButtons
		}
	}
	return held
}

func (s *Session) receiveMatchPacket(now time.Duration, from *peer, packet []byte) error {
	if !s.round.live() {
		return nil
	}
	if err := s.round.match.Receive(now, from.id, packet); !errors.Is(err, match.ErrStray) {
		return err
	}
	return nil
}

// tick runs the match as far as is due, and passes on what came of it.
func (s *Session) tick() {
	r := s.round
	if !r.live() {
		return
	}
	if now := s.now(); now >= r.match.NextDeadline() {
		if s.player.Stage != nil {
			at, period := s.player.Stage.Refresh()
			r.match.FollowDisplay(emu.Refresh{At: at.Sub(s.epoch), Period: period})
		}
		out, shown := r.match.Tick(now)
		r.match.RecordTickTime(s.now() - now)
		if shown {
			s.present(r, out, now)
		}
	}
	for s.round == r {
		event, ok := r.match.NextEvent()
		if !ok {
			break
		}
		s.onMatchEvent(event)
	}
	if s.round == r {
		var result match.Result
		if result, r.over = r.match.Result(); r.over {
			s.side.onMatchOver(result)
		}
	}
}

func (s *Session) present(r *round, out match.Output, now time.Duration) {
	if r.lastShown = now; !r.shown {
		r.shown, r.firstShown = true, now
	}
	if s.player.Stage != nil {
		s.player.Stage.Present(out.Picture, out.Sound, r.console.Info().SampleRate)
	}
}

var delayCauses = map[wire.DelayCause]string{
	wire.DelayByHost:         "as the host asked",
	wire.DelayForLink:        "because a connection needs it",
	wire.DelayForMachine:     "because a computer cannot keep up",
	wire.DelayNoLongerNeeded: "now that no more is needed",
}

func (s *Session) onMatchEvent(event match.Event) {
	switch event.Kind {
	case match.Reseated:
		s.notef("From frame %d: %s.", event.Frame, s.describeSeating(event.Seating))
	case match.DelayChanged:
		s.notef("From frame %d the input delay is %s, %s.", event.Frame, s.room.Game.DescribeDelay(event.Delay), delayCauses[event.Cause])
	case match.Dropped:
		s.side.onDropped(event.Peer, event.Err)
	}
}

func (s *Session) describeSeating(seating wire.Seating) (text string) {
	for seat, holder := range seating[:s.room.Settings.Seats] {
		if seat > 0 {
			text += ", "
		}
		name := "empty"
		if holder != room.Nobody {
			name = s.nameOf(holder)
		}
		text += fmt.Sprintf("seat %d is %s", seat+1, name)
	}
	return text
}

func (s *Session) nameOf(id room.ID) string {
	if m := s.room.Member(id); m != nil {
		return m.Name
	}
	return "somebody who has left"
}

// describeMatch fills in what the status says of a match on either side.
func (s *Session) describeMatch() {
	view := &s.status.Match
	if s.round == nil || s.round.match == nil {
		*view = MatchStatus{}
		return
	}
	status := s.round.match.Status()
	view.Frame, view.Delay = status.Frame, status.Delay
	view.Rollbacks, view.MaxRollback, view.StalledFrames = status.Rollbacks, status.MaxRollback, status.StalledFrames
	view.Paused = s.room.Paused()
	for _, m := range s.room.Members {
		view.WantPause = view.WantPause.With(m.ID, m.WantsPause)
		stalls := 0
		for seat := range m.Seats.All() {
			stalls = max(stalls, status.StallsBySeat[seat])
		}
		s.status.Links[m.ID].Stalls = stalls
	}
}

// roundPhase is the phase of a session that is in the room.
func (s *Session) roundPhase() Phase {
	switch r := s.round; {
	case r == nil:
		return Waiting
	case r.shown || r.match != nil && s.room.Paused():
		return Playing
	}
	return Loading
}
