package room

import (
	"errors"
	"fmt"
	"slices"

	"twoup/emu"
)

// ErrPlaying is the error of a change that must wait until the match is over.
var ErrPlaying = errors.New("that cannot change during a match")

// SetGame changes the game, which the host has and the guests must now find.
// The next match starts from power-on, and without another game's cheats, view
// or controllers. A seat that the new game's console lacks goes.
func (r *Room) SetGame(game Game) error {
	if r.Playing {
		return ErrPlaying
	}
	settings := r.Settings
	if game.SHA256 != r.Game.SHA256 {
		settings = Settings{Seats: min(settings.Seats, emu.Controllers{}.MaxPlayers(game.System)), Mode: settings.Mode, Delay: settings.Delay}.withChoicesOf(game)
	}
	if err := r.reseat(settings); err != nil {
		return err
	}
	r.Game, r.Continues = game, false
	for i := range r.Members {
		r.Members[i].ROM, r.Members[i].Streamed = ROMSearching, false
	}
	r.Host().ROM = ROMFound
	r.nextGeneration()
	return nil
}

// SetSettings changes the settings. Players whose seats go move to free ones,
// or else watch.
func (r *Room) SetSettings(settings Settings) error {
	if r.Playing {
		return ErrPlaying
	}
	if _, err := settings.Config(r.Game); err != nil || settings == r.Settings {
		return err
	}
	if err := r.reseat(settings); err != nil {
		return err
	}
	r.nextGeneration()
	return nil
}

// reseat adopts settings that may have fewer seats, or changes nothing.
func (r *Room) reseat(settings Settings) error {
	next := r.Clone()
	next.Settings = settings
	for i := range next.Members {
		m := &next.Members[i]
		if kept := m.Seats & FirstSeats(settings.Seats); kept != 0 {
			m.Seats = kept
		} else if m.Seats != 0 {
			m.Seats = next.seatsFor(SeatRequest{})
		}
	}
	if next.seatWaiting(); next.Spectators() > MaxSpectators {
		return fmt.Errorf("with %d seats there would be more than %d spectators", settings.Seats, MaxSpectators)
	}
	*r = next
	return nil
}

// SetLiveSettings is SetSettings for a match that is running, where only the delay
// and OnePad can change.
func (r *Room) SetLiveSettings(settings Settings) error {
	if err := settings.Check(); err != nil {
		return err
	}
	allowed := r.Settings
	if allowed.Delay, allowed.OnePad = settings.Delay, settings.OnePad; allowed != settings {
		return ErrPlaying
	}
	r.Settings = settings
	return nil
}

// Continue makes the next match start from a state of the host's.
func (r *Room) Continue() error {
	if r.Playing {
		return ErrPlaying
	}
	r.Continues = true
	r.nextGeneration()
	return nil
}

// StartFromPowerOn undoes Continue.
func (r *Room) StartFromPowerOn() {
	if r.Continues {
		r.Continues = false
		r.nextGeneration()
	}
}

func (r *Room) nextGeneration() {
	r.Generation++
	for i := range r.Members {
		r.Members[i].Ready = false
	}
}

// SetReady records whether a member has the game and is ready. An answer
// about an earlier generation counts for nothing.
func (r *Room) SetReady(id ID, generation uint32, found ROMStatus, ready bool) {
	if m := r.Member(id); m != nil && generation == r.Generation {
		m.ROM = found
		m.Ready = ready && m.CanPlay() && !r.Playing
	}
}

// Obstacle says what, besides the host's own word, keeps a match from
// starting, or gives nil.
func (r *Room) Obstacle() error {
	switch {
	case r.Playing:
		return errors.New("a match is running")
	case r.FreeSeats() == FirstSeats(r.Settings.Seats):
		return errors.New("waiting for somebody to take a seat")
	case len(r.Members) == 1 && r.Host().Seats.Count() < MinSeats:
		return errors.New("waiting for a second player")
	}
	var unready Set
	for _, m := range r.Members {
		switch {
		case m.Seats == 0 || m.ID == Host:
		case m.ROM != ROMSearching && !m.CanPlay():
			return fmt.Errorf("%s does not have this game", m.Name)
		case !m.Ready:
			unready = unready.With(m.ID, true)
		}
	}
	if unready != 0 {
		return fmt.Errorf("waiting for %s to be ready", r.Names(unready))
	}
	return nil
}

// StartMatch starts a match if the host has said so and nothing stands in the way.
func (r *Room) StartMatch() bool {
	if !r.Host().Ready || r.Obstacle() != nil {
		return false
	}
	r.Playing, r.Continues = true, false
	return true
}

// Paused reports whether every person who is playing has asked for a pause.
func (r *Room) Paused() bool {
	asked := false
	for _, m := range r.Members {
		if m.Seats != 0 && !m.Away && !m.SitsOut && !m.Bot {
			if !m.WantsPause {
				return false
			}
			asked = true
		}
	}
	return asked
}

// WantPause records a player's consent to a pause, or takes it back. Whoever
// ends a pause ends it for all, and the next one needs everybody's word again.
func (r *Room) WantPause(id ID, want bool) {
	m := r.Member(id)
	if m == nil || m.Seats == 0 || !r.Playing {
		return
	}
	if !want && r.Paused() {
		r.clearPause()
	}
	m.WantsPause = want
}

func (r *Room) clearPause() {
	for i := range r.Members {
		r.Members[i].WantsPause = false
	}
}

// EndMatch returns to the waiting room. Nobody is ready, seats are no longer kept,
// and those who came during the match sit down.
func (r *Room) EndMatch() {
	r.Playing = false
	r.clearPause()
	r.Members = slices.DeleteFunc(r.Members, func(m Member) bool { return m.Away })
	r.seatWaiting()
	r.nextGeneration()
}
