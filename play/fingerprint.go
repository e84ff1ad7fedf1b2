package play

import (
	"strings"

	"twoup/emu"
)

const selfTestFrames = 40

// Fingerprint identifies how this program simulates the game's console: the
// core's revision, the golden digests of all its boards, and the outcome of a
// short self-test on the built-in game. Programs with equal fingerprints can play together,
// whatever system or CPU they were built for.
func (g *Game) Fingerprint() emu.Digest { return g.core.fingerprint() }

// Fingerprints gives that of each console.
func Fingerprints() map[emu.System]emu.Digest {
	all := make(map[emu.System]emu.Digest)
	for _, core := range cores {
		all[core.system] = core.fingerprint()
	}
	return all
}

func (c *core) fingerprint() emu.Digest {
	c.fingerprintOnce.Do(func() {
		const players = 4
		console, err := c.boot(c.builtin(), emu.Config{Machine: emu.Machine{Players: players}})
		if err != nil {
			panic("play: the built-in game does not boot: " + err.Error())
		}
		for frame := range selfTestFrames {
			var input emu.Input
			input.Ports[frame%players] = emu.PortInput(emu.ButtonStart)
			console.Step(input, emu.Hidden)
		}
		state := console.State()
		// A checkout on Windows may have changed the line endings.
		golden := emu.DigestBytes([]byte(strings.Join(strings.Fields(c.golden), " ")))
		c.fingerprintValue = emu.Digest(console.Info().Revision).Then(golden).Then(state.Layout().Digest()).Then(state.Digest())
	})
	return c.fingerprintValue
}
