package play

import "twoup/emu"

// Wrapped is the same game with every console that it boots passed through
// wrap. Tests of whatever runs games use it to plant faults in a core.
func (g *Game) Wrapped(wrap func(emu.Console) emu.Console) *Game {
	wrapped := *g
	wrapped.core = &core{system: g.core.system, builtin: g.core.builtin, golden: g.core.golden, boot: func(image []byte, config emu.Config) (emu.Console, error) {
		console, err := g.core.boot(image, config)
		if err != nil {
			return nil, err
		}
		return wrap(console), nil
	}}
	return &wrapped
}
