package cli

import (
	"errors"
	"math"
	"time"

	"twoup/emu"
	"twoup/play"
)

type runCommand struct {
	scriptedRun
	Screenshot string `placeholder:"FILE" help:"Write the last frame as a PNG."`
	WAV        string `name:"wav" placeholder:"FILE" help:"Write all sound as a WAV."`
	DumpRAM    string `name:"dump-ram" placeholder:"FILE" help:"Write work RAM after the last frame."`
	DumpSRAM   string `name:"dump-sram" placeholder:"FILE" help:"Write cartridge RAM after the last frame."`
	SaveState  string `placeholder:"FILE" help:"Write a state after the last frame."`
	Bench      bool   `help:"Afterwards measure snapshots, hidden frames and an eight-frame rollback."`
}

type runResult struct {
	Frames int        `json:"frames"`
	FPS    float64    `json:"fps"`
	Digest emu.Digest `json:"digest"`
	*benchResult
}

func (c *runCommand) Run(a *app) error {
	if c.Frames == 0 && c.Screenshot != "" {
		return usageError{errors.New("--screenshot needs at least one frame")}
	}
	game, script, err := c.open(a)
	if err != nil {
		return err
	}
	console, err := c.boot(game, emu.Config{})
	if err != nil {
		return err
	}
	return play.Guard(nil, game, func() error {
		result, sound := c.play(console, script)
		if err := c.writeOutputs(console, sound); err != nil {
			return err
		}
		if c.Bench {
			result.benchResult = bench(console, script.At(result.Frames))
		}
		return a.print(result)
	})
}

func (c *runCommand) play(console emu.Console, script emu.Script) (result runResult, sound []int16) {
	result.Frames = int(c.Frames)
	start := time.Now()
	for frame := range result.Frames {
		console.Step(script.At(frame), emu.Shown)
		if c.WAV != "" {
			sound = append(sound, console.Sound()...)
		}
	}
	result.FPS = perSecond(result.Frames, time.Since(start))
	result.Digest = console.State().Digest()
	return result, sound
}

// writeOutputs writes every file that it can, so that one bad path does not
// cost the others a long run.
func (c *runCommand) writeOutputs(console emu.Console, sound []int16) error {
	failures := []error{
		writeScreenshot(c.Screenshot, console.Picture()),
		writeOutput(c.DumpRAM, console.WorkRAM()),
		writeOutput(c.DumpSRAM, console.CartridgeRAM()),
	}
	if c.WAV != "" {
		failures = append(failures, writeOutput(c.WAV, encodeWAV(sound, console.Info().SampleRate)))
	}
	if c.SaveState != "" {
		failures = append(failures, writeOutput(c.SaveState, emu.StateFileOf(console).Encode()))
	}
	return errors.Join(failures...)
}

func perSecond(count int, elapsed time.Duration) float64 {
	return math.Round(10*float64(count)/max(elapsed, time.Microsecond).Seconds()) / 10
}
