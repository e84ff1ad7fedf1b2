package session

import (
	"errors"
	"strings"
	"time"

	"twoup/netplay/room"
)

// finding is the outcome of looking for a copy of the room's game.
type finding struct {
	game      room.Game // the one looked for
	cartridge Cartridge // nil unless it will do
	frameCost time.Duration
	found     room.ROMStatus
	problem   error
}

// examine says whether a cartridge, which may be nil, will do for a game.
func examine(game room.Game, c Cartridge) finding {
	f := finding{game: game, found: room.ROMAbsent}
	if c == nil {
		f.problem = room.Missing(game)
		return f
	}
	own := c.Describe()
	if own.SHA256 == game.SHA256 {
		f.found = room.ROMIncompatible
	}
	if refusal := room.Compare(game, own); refusal != nil {
		f.problem = refusal
	} else if f.frameCost, f.problem = measureFrameCost(c); f.problem == nil {
		f.cartridge, f.found = c, room.ROMFound
	}
	return f
}

// lookForGame searches, on a worker, for our copy of a game that the room has
// just taken up.
func (g *guest) lookForGame() {
	game, atHand := g.room.Game, []Cartridge{g.cartridge, g.config.Cartridge}
	g.cartridge, g.found, g.status.NoGame = nil, room.ROMSearching, nil
	if g.searching {
		return // the search that is under way starts again
	}
	g.searching = true
	g.workers.Go(func() {
		f := examine(game, g.search(game, atHand))
		g.post(g.life, func() {
			if g.searching = false; f.game != g.room.Game {
				g.lookForGame()
			} else {
				g.adopt(f)
			}
		})
	})
}

func (g *guest) search(game room.Game, atHand []Cartridge) Cartridge {
	for _, c := range atHand {
		if c != nil && c.Describe().SHA256 == game.SHA256 {
			return c
		}
	}
	if g.config.Find == nil {
		return nil
	}
	return g.config.Find(game.SHA256)
}

func (g *guest) adopt(f finding) {
	if g.cartridge != nil {
		return
	}
	g.cartridge, g.frameCost, g.found, g.status.NoGame = f.cartridge, f.frameCost, f.found, f.problem
	music := f.game.Media.Music
	g.lacksMusic = f.cartridge != nil && music != 0 && f.cartridge.Describe().Media.Music != music
	if f.problem != nil && g.player.Bot {
		g.fail(f.problem)
	}
	if f.cartridge != nil && f.cartridge.Describe().Region != f.game.Region {
		g.notef("The host plays this game on a %s console, so you do too.", strings.ToUpper(f.game.Region.String()))
	}
}

func (g *guest) useGame(c Cartridge) error {
	switch {
	case !g.entered:
		return errors.New("you are not in the room yet")
	case g.cartridge != nil:
		return errors.New("only the host can change the game")
	}
	g.adopt(examine(g.room.Game, c))
	return g.status.NoGame
}
