package play

import (
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/saves"
)

// Continuation is a game in mid-run, which a new room can take up.
type Continuation struct {
	// Game is in the region that the run was played in.
	Game  *Game
	state *emu.StateFile
	// scope is whose run it is: one that began on somebody else's computer never
	// writes over this player's own save.
	scope saves.Scope
}

// Continuation is the game as it is now, for opening it to friends, or nil if
// it has ended. Stop the game before hosting, so that one of them has its save.
func (o *Offline) Continuation() *Continuation {
	state, err := o.State()
	if err != nil {
		return nil
	}
	if continuation, err := ContinueFrom(o.game, state); err == nil {
		continuation.scope = saves.Own
		return continuation
	}
	return nil
}

// LastMatch is where the latest match of a game was cut short.
func LastMatch(store *saves.Store, game *Game) (*Continuation, error) {
	state, err := matchStates(store, game).Read(saves.ResumeSlot)
	if errors.Is(err, saves.ErrEmptySlot) {
		return nil, fmt.Errorf("no match of %s has been cut short, so there is none to continue", game.Info.Title)
	}
	if err != nil {
		return nil, err
	}
	return ContinueFrom(game, state)
}

// ContinueFrom takes up an untrusted state, in the region and on the board that
// it needs. The player's own battery save is left alone.
func ContinueFrom(game *Game, state *emu.StateFile) (*Continuation, error) {
	console, err := game.BootState(emu.Config{}, state)
	if err != nil {
		return nil, err
	}
	return &Continuation{Game: game.as(console), state: state, scope: saves.Netplay}, nil
}

// as is the game in the region and on the board of a console that runs it.
func (g *Game) as(console emu.Console) *Game {
	regional := *g
	regional.Info = console.Info()
	regional.Info.Title, regional.Info.Wants = g.Info.Title, g.Info.Wants
	return &regional
}
