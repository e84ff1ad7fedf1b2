package shell

import (
	"slices"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/paint"
	"twoup/ui/widget"
)

// Game is what the shell needs to know of the game that is open, alone or in a
// room. The zero Game is none.
type Game struct {
	System emu.System
	ROM    emu.Hash
	// Cheats says that cheats are in force.
	Cheats bool
	// AwaitsPlayers keeps the computer awake while the picture stands still.
	AwaitsPlayers bool
}

// Scope chooses the game's bindings.
func (g Game) Scope() input.Scope {
	if g.System == "" {
		return input.Scope{}
	}
	return input.GameScope(g.System, g.ROM)
}

// Game is the latest SetGame, until the last GameScreen closes.
func (s *Shell) Game() Game { return s.frame.game }

// SetGame may be called on every update.
func (s *Shell) SetGame(game Game) {
	if game != s.frame.game {
		s.frame.game = game
		s.Frontend.SetSystem(game.System)
		s.Refresh()
	}
}

func (s *Shell) forgetGame() {
	s.SetGame(Game{})
	s.Frontend.Clear(emu.NTSC)
}

// PreviewID names the control that Preview returns.
const PreviewID = "game preview"

// Preview is a control in which the window draws the game's picture, while its
// screen is on top. It fills the room that it is given, and its screen hides
// those beneath as a widget.Page does.
func Preview(onPress func()) widget.Widget {
	return widget.Button{ID: PreviewID, Kind: widget.Quiet, OnPress: onPress}
}

// previewArea is where a screen wants the game's picture, or is empty.
func previewArea(controls []widget.Control) paint.Rect {
	at := slices.IndexFunc(controls, func(c widget.Control) bool { return c.ID == PreviewID })
	if at < 0 {
		return paint.Rect{}
	}
	const focusRing = 4
	return controls[at].Visible.Inset(focusRing, focusRing)
}
