package emutest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"twoup/emu"
)

// goldenFile is in the folder of each console, which embeds it in its fingerprint.
const goldenFile = "golden.txt"

// Golden collects a digest for each of a console's test programs.
type Golden struct {
	names   []string
	digests map[string]emu.Digest
}

// Play runs a console on varied input, with one reset, and folds its layout and
// every frame's state into the digest of that name.
func (g *Golden) Play(name string, console emu.Console, frames int) {
	if g.digests == nil {
		g.digests = map[string]emu.Digest{}
	}
	digest, known := g.digests[name]
	if !known {
		g.names = append(g.names, name)
	}
	digest = digest.Then(console.State().Layout().Digest())
	for frame := range frames {
		var in emu.Input
		for seat := range in.Ports {
			in.Ports[seat] = emu.PortInput(uint32(frame*emu.MaxSeats+seat) * 0x9E3779B1) // which stirs every bit
		}
		if frame == frames*3/4 {
			in.Events = emu.EventReset
		}
		console.Step(in, emu.Hidden)
		digest = digest.Then(console.State().Digest())
	}
	g.digests[name] = digest
}

// Check compares the digests with the recorded ones. With TWOUP_UPDATE_GOLDEN=1
// it records them instead.
func (g *Golden) Check(tb testing.TB) {
	tb.Helper()
	var lines, changed []string
	data, _ := os.ReadFile(goldenFile)
	recorded := slices.Collect(strings.Lines(strings.ReplaceAll(string(data), "\r", "")))
	for _, name := range g.names {
		line := fmt.Sprintln(g.digests[name], name)
		if lines = append(lines, line); !slices.Contains(recorded, line) {
			changed = append(changed, name)
		}
	}
	switch {
	case os.Getenv("TWOUP_UPDATE_GOLDEN") == "1":
		if err := os.WriteFile(goldenFile, []byte(strings.Join(lines, "")), 0o644); err != nil {
			tb.Fatal(err)
		}
	case !slices.Equal(lines, recorded):
		tb.Errorf("%s has %d lines for %d programs, and these now run differently: %q.\n"+
			"If that is meant, run this test with TWOUP_UPDATE_GOLDEN=1, and raise Revision unless it has been raised since the last release.",
			goldenFile, len(recorded), len(lines), changed)
	}
}
