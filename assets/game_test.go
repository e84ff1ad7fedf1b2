package assets_test

import (
	"slices"
	"testing"

	"twoup/assets"
	"twoup/assets/gametest"
	"twoup/emu"
	"twoup/nes"
	"twoup/snes"
)

// game is the built-in game on our own console, played by a script.
type game struct {
	t       *testing.T
	console emu.Console
	script  emu.Script
	frame   int
}

// edition is the game for one console. The rules are the same code in both, so
// tests of those alone use the NES's.
type edition struct {
	name    string
	powerOn func(emu.Config) (emu.Console, error)
	regions []emu.Region
	// titleColours is the least that the title screen shows.
	titleColours int
}

var (
	nesEdition = edition{
		"NES", func(c emu.Config) (emu.Console, error) { return nes.New(assets.NESGame(), c) },
		[]emu.Region{emu.NTSC, emu.PAL, emu.Dendy}, 7,
	}
	snesEdition = edition{
		"SNES", func(c emu.Config) (emu.Console, error) { return snes.New(assets.SNESGame(), c) },
		[]emu.Region{emu.NTSC, emu.PAL}, 100,
	}
)

func eachEdition(t *testing.T, test func(*testing.T, edition)) {
	t.Helper()
	for _, e := range []edition{nesEdition, snesEdition} {
		t.Run(e.name, func(t *testing.T) { test(t, e) })
	}
}

func (e edition) boot(t *testing.T, config emu.Config, script []byte) *game {
	t.Helper()
	console, err := e.powerOn(config)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := emu.ParseScript(script)
	if err != nil {
		t.Fatal(err)
	}
	return &game{t: t, console: console, script: parsed}
}

// step runs the script's next frame, with more buttons held on the first pads.
func (g *game) step(visibility emu.Visibility, pads ...emu.Buttons) {
	input := g.script.At(g.frame)
	for seat, buttons := range pads {
		input.Ports[seat] |= emu.PortInput(buttons)
	}
	g.console.Step(input, visibility)
	g.frame++
}

func (g *game) run(frames int, pads ...emu.Buttons) gametest.Status {
	g.t.Helper()
	for range frames {
		g.step(emu.Hidden, pads...)
	}
	return g.status()
}

func (g *game) tap(pads ...emu.Buttons) gametest.Status {
	g.t.Helper()
	g.run(2, pads...)
	return g.run(2)
}

func (g *game) runUntil(what string, reached func(gametest.Status) bool) gametest.Status {
	g.t.Helper()
	const maxFrames = 3000
	for range maxFrames {
		if status := g.run(1); reached(status) {
			return status
		}
	}
	g.t.Fatalf("frame %d: still waiting for %s: %+v", g.frame, what, g.status())
	return gametest.Status{}
}

func (g *game) runUntilPhase(phase gametest.Phase) gametest.Status {
	g.t.Helper()
	return g.runUntil("the next phase", func(s gametest.Status) bool { return s.Phase == phase })
}

func (g *game) status() gametest.Status {
	g.t.Helper()
	status, err := gametest.ReadStatus(g.console.WorkRAM())
	if err != nil {
		g.t.Fatal(err)
	}
	return status
}

// loudness is the widest span of the sound in the next few frames.
func (g *game) loudness() (span int) {
	for range 15 {
		g.step(emu.Shown)
		sound := g.console.Sound()
		span = max(span, int(slices.Max(sound))-int(slices.Min(sound)))
	}
	return span
}

func (g *game) tally() gametest.Tally {
	g.t.Helper()
	tally, err := gametest.ReadTally(g.console.CartridgeRAM())
	if err != nil {
		g.t.Fatal(err)
	}
	return tally
}

// title waits for the title screen.
func title(t *testing.T) *game {
	t.Helper()
	g := nesEdition.boot(t, emu.Config{}, nil)
	g.run(30)
	return g
}

// duel starts a race without computers: seat 1 rides right from cell (5, 4), and
// seat 2 left from (26, 19).
func duel(t *testing.T) *game {
	t.Helper()
	g := title(t)
	g.tap(emu.ButtonA, emu.ButtonA)
	g.tap(emu.ButtonLeft)
	g.tap(emu.ButtonLeft)
	g.tap(emu.ButtonStart)
	g.runUntilPhase(gametest.Race)
	return g
}
