package play

import (
	"sync"

	"twoup/emu"
)

// ViewFor is the player's choice of view for a ROM, or else the ROM's default.
func (c Choices) ViewFor(rom emu.Hash) ViewChoice {
	switch {
	case c.View != nil:
		return *c.View
	case rom == builtinSNESHash():
		// In a wide viewport the game's arena and text would repeat at the sides.
		// Only its backdrop, on background 3, is drawn to go on.
		const bg1, bg2, sprites = 1 << 0, 1 << 1, 1 << 4
		return ViewChoice{Confined: bg1 | bg2 | sprites}
	default:
		return ViewChoice{}
	}
}

var builtinSNESHash = sync.OnceValue(func() emu.Hash {
	game, err := loadBuiltin(emu.SNES, LoadOptions{})
	if err != nil {
		panic("play: the built-in SNES game does not load: " + err.Error())
	}
	return game.Info.SHA256
})
