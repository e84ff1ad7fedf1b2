package play

import (
	"fmt"
	"sort"
	"strings"

	"twoup/emu"
	"twoup/saves"
)

// pictureFrames is how many frames make a picture: an interlaced one is woven from two.
const pictureFrames = 2

// Replayer runs a recorded match, and checks its digests as it goes. It has no
// clock, and is not safe for concurrent use.
type Replayer struct {
	Replay *saves.Replay
	Game   *Game
	// Verifiable says that this program simulates the console as the recording
	// one did. If not, the replay's states keep it on course, unverified.
	Verifiable bool

	// info and presentation never change, so Footage may read them on any goroutine.
	info         emu.Info
	presentation emu.Presentation

	console emu.Console
	frame   int
	// sum folds the digests since the last check.
	sum                  emu.Digest
	nextCheck, nextState int
	divergence           *Divergence
}

// Divergence is a verifiable replay that did not play as it was recorded.
type Divergence struct {
	// The first bad frame is from From up to To.
	From, To int
}

func (d *Divergence) Error() string {
	return fmt.Sprintf("the replay does not play as it was recorded, from somewhere in frames %d to %d", d.From, d.To-1)
}

// NewReplayer readies a replay's first frame. The game is nil if the player's
// copy was not found.
func NewReplayer(replay *saves.Replay, game *Game, presentation emu.Presentation) (*Replayer, error) {
	wanted := fmt.Sprintf("%s (%s, SHA-256 %s)", replay.Title, strings.ToUpper(string(replay.System)), replay.SHA256.Short())
	switch {
	case game == nil:
		return nil, fmt.Errorf("the replay is of %s, which is not among your games: name that ROM too", wanted)
	case game.Info.SHA256 != replay.SHA256:
		return nil, fmt.Errorf("the replay is of %s, and not of %s (SHA-256 %s)", wanted, game.Info.Title, game.Info.SHA256.Short())
	}
	console, err := game.bootRecorded(replay.Machine, presentation)
	if err != nil {
		return nil, err
	}
	r := &Replayer{
		Replay: replay, Game: game, Verifiable: game.Fingerprint() == replay.Fingerprint,
		info: console.Info(), presentation: presentation, console: console,
	}
	if err := r.loadState(0); err != nil {
		return nil, err
	}
	return r, nil
}

// bootRecorded powers on the machine that a replay names, whatever corrections
// the game has gained since.
func (g *Game) bootRecorded(machine emu.Machine, presentation emu.Presentation) (emu.Console, error) {
	if machine.Board == (emu.Board{}) {
		byHeader, err := g.bootExactly(emu.Config{})
		if err != nil {
			return nil, err
		}
		machine.Media, machine.Controllers.FamicomPads = g.mediaFiles(false), byHeader.Info().Wants&emu.WantsFamicomPads != 0
	}
	if required, _ := machine.MissingMedia(g.mediaFiles(true)); len(required) > 0 {
		return nil, fmt.Errorf("the replay needs the %s that it was recorded with, and yours is missing or differs", required[0].Name)
	}
	return g.bootExactly(emu.Config{Machine: machine, Presentation: presentation})
}

// Console is the one that the replay drives.
func (r *Replayer) Console() emu.Console { return r.console }

// Frame is the next to run.
func (r *Replayer) Frame() int { return r.frame }

// AtEnd reports whether every frame has run.
func (r *Replayer) AtEnd() bool { return r.frame == r.Replay.Frames }

// Divergence is the first that has been seen, or nil.
func (r *Replayer) Divergence() *Divergence { return r.divergence }

// Step runs the next frame, unless the replay is AtEnd. It fails only on a
// state that cannot be loaded.
func (r *Replayer) Step(visibility emu.Visibility) error {
	if r.AtEnd() {
		return nil
	}
	if err := r.passState(); err != nil {
		return err
	}
	r.console.Step(r.Replay.Input(r.frame), visibility)
	r.frame++
	r.sum = r.sum.Then(r.console.State().Digest())
	if check := r.Replay.Checks[r.nextCheck]; check.Frame == r.frame {
		if check.Sum != r.sum {
			r.diverge(r.nextCheck)
		}
		r.sum = 0
		r.nextCheck++
	}
	return nil
}

// passState takes up the recorded state, if there is one before this frame.
func (r *Replayer) passState() error {
	if r.nextState == len(r.Replay.States) || r.Replay.States[r.nextState].Frame != r.frame {
		return nil
	}
	reached := r.console.State().Digest()
	if err := r.loadState(r.nextState); err != nil {
		return err
	}
	if r.console.State().Digest() != reached {
		r.diverge(r.nextCheck - 1)
	}
	return nil
}

func (r *Replayer) diverge(check int) {
	if !r.Verifiable || r.divergence != nil {
		return
	}
	r.divergence = &Divergence{From: r.Replay.Start, To: r.Replay.Checks[check].Frame}
	if check > 0 {
		r.divergence.From = r.Replay.Checks[check-1].Frame
	}
}

// StepTowards does one frame's work of making frame the next to run, and
// reports whether it now is. The frames just before it are drawn, so that the
// console then has their picture.
func (r *Replayer) StepTowards(frame int) (arrived bool, err error) {
	frame = min(max(frame, r.Replay.Start), r.Replay.Frames)
	states := r.Replay.States
	best := max(sort.Search(len(states), func(i int) bool { return states[i].Frame > frame-pictureFrames })-1, 0)
	switch {
	case frame == r.frame:
	case frame < r.frame || states[best].Frame > r.frame:
		err = r.loadState(best)
	default:
		err = r.Step(frame-r.frame <= pictureFrames)
	}
	return frame == r.frame, err
}

func (r *Replayer) loadState(i int) error {
	state, checks := r.Replay.States[i], r.Replay.Checks
	if err := emu.LoadStateFile(r.console, state.File); err != nil {
		return fmt.Errorf("the replay cannot be played from frame %d: %w", state.Frame, err)
	}
	r.frame, r.sum, r.nextState = state.Frame, 0, i+1
	r.nextCheck = sort.Search(len(checks), func(i int) bool { return checks[i].Frame > state.Frame })
	return nil
}

// RunToEnd plays every frame that is left and draws the last, unless it meets
// a Divergence first.
func (r *Replayer) RunToEnd() error {
	for !r.AtEnd() && r.divergence == nil {
		if err := r.Step(r.Replay.Frames-r.frame <= pictureFrames); err != nil {
			return err
		}
	}
	return nil
}
