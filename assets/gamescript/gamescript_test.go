package gamescript_test

import (
	"bytes"
	"testing"

	"twoup/assets/gamescript"
	"twoup/emu"
)

// What the scripts do in the game is tested beside the game, in package assets.

func parseForMatch(t *testing.T, text []byte, players int) emu.Script {
	t.Helper()
	script, err := emu.ParseScript(text)
	if err != nil {
		t.Fatal(err)
	}
	if first, _ := script.FirstFrame(); first < 30 || script.Ports() != players {
		t.Fatalf("the script starts at frame %d with %d ports, want 30 or later with %d", first, script.Ports(), players)
	}
	return script
}

func TestBusyNeverLeavesAPadAlone(t *testing.T) {
	const frames, thirdOfASecond = 5000, 20
	for players := 1; players <= 4; players++ {
		script := parseForMatch(t, gamescript.Busy(players, frames, 1), players)
		for seat := range players {
			changed := gamescript.RaceFrame
			for frame := changed; frame < frames; frame++ {
				if script.At(frame).Ports[seat].Buttons() != script.At(frame - 1).Ports[seat].Buttons() {
					changed = frame
				}
				if frame-changed >= thirdOfASecond {
					t.Fatalf("%d players: seat %d is idle from frame %d", players, seat+1, changed)
				}
			}
		}
	}
}

func TestBusyDependsOnlyOnItsSeed(t *testing.T) {
	short := gamescript.Busy(2, 500, 7)
	if !bytes.HasPrefix(gamescript.Busy(2, 900, 7), short) {
		t.Error("a longer script begins differently")
	}
	if bytes.Equal(gamescript.Busy(2, 500, 8), short) {
		t.Error("two seeds give the same script")
	}
}

func TestQuickRoundSuitsAMatch(t *testing.T) {
	for players := 2; players <= 4; players++ {
		parseForMatch(t, gamescript.QuickRound(players), players)
	}
}
