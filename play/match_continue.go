package play

import (
	"cmp"
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/saves"
)

// Continuation is a game in mid-run, which a new room can take up.
type Continuation struct {
	// Game is in the region that the run was played in.
	Game *Game
	Moment
	// Outdated says that the run's battery save has changed since. Continuing
	// moves that save to the history.
	Outdated bool

	state *emu.StateFile
	// runOwner is the save that the run belongs to, and goes on writing. A run that
	// began on somebody else's computer never writes to the player's own.
	runOwner saves.Owner
}

// Owner is the save that the run belongs to.
func (c *Continuation) Owner() saves.Owner { return c.runOwner }

// Seats is how many players the run's console was set up for, or zero if that is not known.
func (c *Continuation) Seats() int { return c.state.Machine().Players }

// Continuation is the game as it is now, for opening it to friends, or nil if it
// has ended. Stop the game before hosting, since a save takes one run at a time.
func (o *Offline) Continuation() *Continuation {
	state, err := o.State()
	if err != nil {
		return nil
	}
	continuation, _ := continuationOf(o.game, state, saves.Own) // the game's own state loads
	return continuation
}

// LastMatch is where the latest match of a game stopped, whoever hosted it.
func LastMatch(store *saves.Store, game *Game) (*Continuation, error) {
	var latest *Continuation
	var problem error
	for _, owner := range store.Owners() {
		match, err := lastMatchOf(store, game, owner)
		if err == nil && (latest == nil || match.At.After(latest.At)) {
			latest = match
		} else if !errors.Is(err, saves.ErrEmptySlot) {
			problem = cmp.Or(problem, err)
		}
	}
	if latest == nil {
		return nil, cmp.Or(problem, fmt.Errorf("no match of %s has been played here, so there is none to continue", game.Info.Title))
	}
	return latest, nil
}

func lastMatchOf(store *saves.Store, game *Game, owner saves.Owner) (*Continuation, error) {
	save := store.Save(owner, game.Info.SHA256)
	state, err := save.ResumePoint(owner.MatchSlot())
	if err != nil {
		return nil, err
	}
	match, err := continuationOf(game, state, owner)
	if err == nil && game.Info.Battery {
		match.Outdated = save.BatteryChanged().After(match.At.Add(clockSlack)) && !wasInterrupted(state.Note(), saves.Battery{SavedAt: save.BatteryChanged()})
	}
	return match, err
}

// ContinueFrom takes up an untrusted state, in the region and on the board that
// it needs. The player's own battery save is left alone.
func ContinueFrom(game *Game, state *emu.StateFile) (*Continuation, error) {
	return continuationOf(game, state, saves.Netplay)
}

func continuationOf(game *Game, state *emu.StateFile, owner saves.Owner) (*Continuation, error) {
	console, err := game.BootState(emu.Config{Machine: emu.Machine{Controllers: state.Machine().Controllers}}, state)
	if err != nil {
		return nil, err
	}
	return &Continuation{Game: game.as(console), Moment: momentOf(state), runOwner: owner, state: state}, nil
}

// as is the game with the region, board and controllers of a console that runs it.
func (g *Game) as(console emu.Console) *Game {
	regional := *g
	regional.Info = console.Info()
	regional.Info.Title, regional.Info.Wants = g.Info.Title, g.Info.Wants
	regional.runControllers = new(console.Machine().Controllers)
	return &regional
}
