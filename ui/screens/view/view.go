// Package view is the page on which a player chooses how one game is seen: its
// viewport, HD Mode 7, and their own part of a split screen.
package view

import (
	"cmp"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/shell"
	"twoup/ui/video"
)

// Game is the player's view of one game.
type Game struct {
	play.ViewChoice
	noSpriteLimit bool
	sh            *shell.Shell
	file          saves.Document[play.Choices]
	writes        *shell.Queue
	preview       Preview
}

// Load reads what was chosen for a ROM.
func Load(sh *shell.Shell, rom emu.Hash) *Game {
	g := &Game{sh: sh, file: play.ChoicesFile(sh.Store, rom), writes: sh.NewQueue()}
	choices, err := g.file.Load()
	g.sh.Toasts.Warn(err)
	g.ViewChoice, g.noSpriteLimit = choices.ViewFor(rom), choices.Tweaks.NoSpriteLimit
	return g
}

func (g *Game) save() {
	chosen := g.ViewChoice
	g.writes.Do(func() error { return g.file.Update(func(stored *play.Choices) { stored.View = &chosen }) })
}

func (g *Game) split() video.Split { return cmp.Or(video.Split(g.Split), video.Unsplit) }

// Config is the view that a console is given, outside a match.
func (g *Game) Config() emu.View {
	return emu.View{Viewport: g.Viewport, Confined: g.Confined, Mode7Scale: g.sh.Settings.Picture.Mode7Scale}
}

// Presentation is how the player has chosen to see the game, as of Load.
func (g *Game) Presentation() emu.Presentation {
	return emu.Presentation{Palette: g.sh.Palette(), View: g.Config(), NoSpriteLimit: g.noSpriteLimit}
}

// ShowOwnPart tells the window which part of the picture to show to the player in a
// seat. Seats count from 1, and 0 is for none in particular.
func (g *Game) ShowOwnPart(seat int) {
	part := g.Part
	if part < 1 || part > g.split().Parts() {
		part = seat
	}
	g.sh.Frontend.SetOwnView(video.OwnView{Split: g.split(), Part: part})
}
