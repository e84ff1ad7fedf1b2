package assets_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"twoup/assets/gamescript"
	"twoup/assets/gametest"
	"twoup/emu"
)

// seats is how many can play the built-in games.
const seats = 4

func riders(status gametest.Status) (kinds [seats]gametest.Rider) {
	for i, seat := range status.Seats {
		kinds[i] = seat.Rider
	}
	return kinds
}

func TestTitleWaitsWithAPictureAndMusic(t *testing.T) {
	eachEdition(t, func(t *testing.T, e edition) {
		t.Helper()
		g := e.boot(t, emu.Config{}, nil)
		if status := g.run(230); status.Phase != gametest.Title || status.Humans() != 0 {
			t.Errorf("without input the game reached %+v", status)
		}
		g.step(emu.Shown)
		colours := slices.Compact(slices.Sorted(slices.Values(g.console.Picture().Pixels)))
		if len(colours) < e.titleColours {
			t.Errorf("the title has %d colours, want %d", len(colours), e.titleColours)
		}
		if g.loudness() < 1000 {
			t.Error("the title is silent")
		}
	})
}

func TestSeatsAreFilledOnTheTitleScreen(t *testing.T) {
	const empty, human, computer = gametest.Empty, gametest.Human, gametest.Computer
	g := title(t)
	for _, step := range []struct {
		what string
		pads []emu.Buttons
		want [seats]gametest.Rider
	}{
		{"Start joins", []emu.Buttons{0, emu.ButtonStart}, [...]gametest.Rider{computer, human, computer, computer}},
		{"aces", []emu.Buttons{0, emu.ButtonRight}, [...]gametest.Rider{computer, human, computer, computer}},
		{"off keeps one rival", []emu.Buttons{0, emu.ButtonRight}, [...]gametest.Rider{computer, human, empty, empty}},
		{"A joins", []emu.Buttons{emu.ButtonA}, [...]gametest.Rider{human, human, empty, empty}},
		{"B leaves", []emu.Buttons{0, emu.ButtonB}, [...]gametest.Rider{human, computer, empty, empty}},
	} {
		if status := g.tap(step.pads...); riders(status) != step.want || status.Phase != gametest.Title {
			t.Fatalf("%s: %+v, want riders %v on the title screen", step.what, status, step.want)
		}
	}
}

func TestBusyScriptRacesInEveryRegion(t *testing.T) {
	eachEdition(t, func(t *testing.T, e edition) {
		t.Helper()
		for _, region := range e.regions {
			for players := 1; players <= seats; players++ {
				g := e.boot(t, emu.Config{Machine: emu.Machine{Region: region, Players: players}}, gamescript.Busy(players, 200, 1))
				start := g.run(gamescript.RaceFrame)
				if start.Phase != gametest.Race || start.Humans() != players {
					t.Errorf("%v, %d players: %+v", region, players, start)
				}
				second := int(g.console.Info().FrameRate.Hz())
				if ticks := g.run(second).Ticks - start.Ticks; ticks < 59 || ticks > 61 {
					t.Errorf("%v, %d players: %d ticks in a second, want 60", region, players, ticks)
				}
			}
		}
	})
}

func TestSeatsThreeAndFourNeedAnAdapter(t *testing.T) {
	eachEdition(t, func(t *testing.T, e edition) {
		t.Helper()
		g := e.boot(t, emu.Config{Machine: emu.Machine{Players: 2}}, gamescript.Busy(4, 200, 1))
		if humans := g.run(200).Humans(); humans != 2 {
			t.Errorf("%d humans on two pads", humans)
		}
	})
}

func TestEachPadSteersItsOwnCycle(t *testing.T) {
	eachEdition(t, func(t *testing.T, e edition) {
		t.Helper()
		const frames = gamescript.RaceFrame + 40
		script := gamescript.Busy(4, frames, 1)
		played := e.boot(t, emu.Config{Machine: emu.Machine{Players: 4}}, script).run(frames)
		for idle := range seats {
			g := e.boot(t, emu.Config{Machine: emu.Machine{Players: 4}}, script)
			g.run(gamescript.RaceFrame)
			for ; g.frame < frames; g.frame++ {
				input := g.script.At(g.frame)
				input.Ports[idle] = 0
				g.console.Step(input, emu.Hidden)
			}
			for seat, got := range g.status().Seats {
				if changed := got != played.Seats[seat]; changed != (seat == idle) {
					t.Errorf("pad %d idle: seat %d is %+v, against %+v", idle+1, seat+1, got, played.Seats[seat])
				}
			}
		}
	})
}

func TestMatchIsPlayedOutTalliedAndRematched(t *testing.T) {
	eachEdition(t, func(t *testing.T, e edition) {
		t.Helper()
		const goal = 12
		g := e.boot(t, emu.Config{}, gamescript.Busy(2, 20000, 1))
		var want gametest.Tally
		var status gametest.Status
		for status.Phase != gametest.Podium {
			start, startFrame := g.runUntilPhase(gametest.Race), g.frame
			end := g.runUntilPhase(gametest.RoundOver)
			if ticks := int(end.Ticks - start.Ticks); ticks != g.frame-startFrame {
				t.Errorf("round %d: %d ticks in %d frames", end.Round, ticks, g.frame-startFrame)
			}
			want.Rounds++
			if end.Winner != 0 {
				want.RoundWins[end.Winner-1]++
				if gain := end.Seats[end.Winner-1].Score - start.Seats[end.Winner-1].Score; gain != 3 {
					t.Errorf("round %d: the winner gained %d points, want one for each rival", end.Round, gain)
				}
			}
			status = g.runUntil("the round's end", func(s gametest.Status) bool { return s.Phase != gametest.RoundOver })
		}

		best := status.Seats[status.Winner-1].Score
		for i, seat := range status.Seats {
			if best < goal || (seat.Score >= best && i != status.Winner-1) {
				t.Fatalf("the winner is no clear leader on %d points: %+v", goal, status)
			}
		}
		want.Matches, want.MatchWins[status.Winner-1] = 1, 1
		if got := g.tally(); got != want {
			t.Errorf("tally = %+v, want %+v", got, want)
		}
		if again := g.runUntilPhase(gametest.Race); again.Round != 1 || again.Seats[status.Winner-1].Score != 0 {
			t.Errorf("the rematch begins as %+v", again)
		}
	})
}

func TestQuickRoundAddsToTheSavedTally(t *testing.T) {
	eachEdition(t, func(t *testing.T, e edition) {
		t.Helper()
		fresh := gametest.Tally{Rounds: 1, RoundWins: [4]uint16{1}}
		damaged := gametest.Tally{Rounds: 7}.CartridgeRAM()
		damaged[12]++
		for _, tc := range []struct {
			name string
			save []byte
			want gametest.Tally
		}{
			{"blank", nil, fresh},
			{"foreign", bytes.Repeat([]byte("ANOTHER GAME"), 600), fresh},
			{"damaged", damaged, fresh},
			{
				"carried and capped",
				gametest.Tally{Rounds: 9999, Matches: 3, RoundWins: [4]uint16{255, 9}}.CartridgeRAM(),
				gametest.Tally{Rounds: 9999, Matches: 3, RoundWins: [4]uint16{256, 9}},
			},
		} {
			for _, players := range []int{2, 4} {
				t.Run(fmt.Sprint(tc.name, players), func(t *testing.T) {
					g := e.boot(t, emu.Config{Machine: emu.Machine{Players: players}}, gamescript.QuickRound(players))
					copy(g.console.CartridgeRAM(), tc.save)
					before := bytes.Clone(g.console.CartridgeRAM())
					g.runUntilPhase(gametest.Race)
					if !bytes.Equal(g.console.CartridgeRAM(), before) {
						t.Error("the save changed before a round had ended")
					}
					g.run(gamescript.QuickRoundFrames - g.frame)
					if got := g.tally(); got != tc.want {
						t.Errorf("tally = %+v, want %+v", got, tc.want)
					}
				})
			}
		}
	})
}

func TestPauseHoldsTheRaceAndSelectQuits(t *testing.T) {
	g := duel(t)
	paused := g.tap(0, emu.ButtonStart)
	if later := g.run(30); later.Phase != gametest.Paused || later.Seats != paused.Seats {
		t.Errorf("paused as %+v, and later %+v", paused, later)
	}
	if status := g.tap(emu.ButtonSelect); status.Phase != gametest.Title {
		t.Errorf("after Select: %+v", status)
	}
}

func TestLatecomerTakesOverAComputer(t *testing.T) {
	g := nesEdition.boot(t, emu.Config{}, gamescript.Busy(1, 200, 1))
	g.run(gamescript.RaceFrame)
	if status := g.tap(0, emu.ButtonStart); status.Humans() != 2 || status.Phase != gametest.Race {
		t.Errorf("after Start on the second pad: %+v", status)
	}
}

func TestPauseSilencesTheMusic(t *testing.T) {
	eachEdition(t, func(t *testing.T, e edition) {
		t.Helper()
		g := e.boot(t, emu.Config{}, gamescript.Busy(2, gamescript.RaceFrame, 1))
		g.run(gamescript.RaceFrame)
		g.tap(emu.ButtonStart)
		g.run(120) // for the echo to die away
		quiet := g.loudness()
		g.tap(emu.ButtonStart)
		if loud := g.loudness(); quiet > 100 || loud < 1000 {
			t.Errorf("the sound spans %d while paused, and %d after", quiet, loud)
		}
	})
}
