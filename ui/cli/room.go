package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"twoup/emu"
	"twoup/lobbyclient"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
)

// firstScriptFrame is the earliest that a match's script may name: input for
// earlier frames may have to be sent before the match starts.
const firstScriptFrame = 30

// roomFlags are what host and join have in common.
type roomFlags struct {
	romFlags
	Name       string `placeholder:"S" help:"Your name in the room."`
	Password   string `placeholder:"S" env:"TWOUP_PASSWORD" help:"The room's password. The variable keeps it out of the process list."`
	Shared     bool   `help:"Take two seats, for two people at this computer."`
	Headless   bool   `help:"No window: play as a bot that is always ready, and write no battery save."`
	Input      string `placeholder:"FILE" help:"With --headless, play this seat's lines of an input script."`
	Record     string `placeholder:"FILE" help:"Write each match's replay here too."`
	Screenshot string `placeholder:"FILE" help:"Write each match's last frame as a PNG."`
	DumpRAM    string `name:"dump-ram" placeholder:"FILE" help:"Write work RAM after each match's last frame."`
}

// usualSeats is the length of stalls_by_seat, unless a room has more seats.
const usualSeats = 4

type matchResult struct {
	Match         int           `json:"match"`
	Seat          int           `json:"seat"`
	Frames        int           `json:"frames"`
	Digest        emu.Digest    `json:"digest,omitzero"`
	End           session.End   `json:"end"`
	Rollbacks     int           `json:"rollbacks"`
	MaxRollback   int           `json:"max_rollback"`
	StalledFrames int           `json:"stalled_frames"`
	StallsBySeat  []int         `json:"stalls_by_seat"`
	RTTMillis     float64       `json:"rtt_ms"`
	JitterMillis  float64       `json:"jitter_ms"`
	LossPercent   float64       `json:"loss_percent"`
	Path          link.PathKind `json:"path,omitempty"`
	Seconds       float64       `json:"seconds"`
	*streamResult
}

type streamResult struct {
	Pictures          int     `json:"pictures"`
	KilobitsPerSecond float64 `json:"stream_kbit_s"`
}

type refusedResult struct {
	Refused string `json:"refused"`
}

// roomReporter follows one session, and prints what comes of it.
type roomReporter struct {
	app   *app
	flags *roomFlags
	// rounds, unless 0, is the number of matches after which a bot leaves.
	rounds int
	// room is sent the room once, when it exists.
	room chan *play.Room

	// These belong to the room's goroutine until the room is done.
	finished int
	failure  error
}

func (f *roomFlags) newReporter(a *app, rounds int) *roomReporter {
	return &roomReporter{app: a, flags: f, rounds: rounds, room: make(chan *play.Room, 1)}
}

func (s *roomReporter) automation() (play.Automation, error) {
	automation := play.Automation{Headless: s.flags.Headless, Record: s.flags.Record, OnLog: s.onEntry, OnResult: s.onResult}
	if s.flags.Input == "" {
		return automation, nil
	}
	if !s.flags.Headless {
		return automation, usageError{errors.New("--input needs --headless")}
	}
	script, err := readMatchScript(s.flags.Input)
	automation.Script = &script
	return automation, err
}

func readMatchScript(path string) (emu.Script, error) {
	script, err := readScript(path)
	if first, ok := script.FirstFrame(); ok && first < firstScriptFrame {
		err = fmt.Errorf("%s names frame %d, but in a match a script starts at frame %d or later", path, first, firstScriptFrame)
	}
	return script, err
}

func (s *roomReporter) onEntry(entry session.LogEntry) {
	switch {
	case entry.Kind == session.Chat:
		s.app.sayf("<%s> %s", entry.From, entry.Text)
	case entry.Detail != "":
		s.app.sayf("* %s (%s)", entry.Text, entry.Detail)
	default:
		s.app.sayf("* %s", entry.Text)
	}
}

func (s *roomReporter) onResult(result session.Result, last emu.Console) {
	var streamed *streamResult
	if result.Stream != nil {
		streamed = &streamResult{result.Stream.Pictures, math.Round(result.Stream.BitsPerSecond / 1000)}
	}
	err := errors.Join(s.writeOutputs(result, last), s.app.print(matchResult{
		streamResult: streamed, Match: result.Number, Seat: result.Seats.Number(), Frames: result.Frames, Digest: result.Digest, End: result.End,
		Rollbacks: result.Rollbacks, MaxRollback: result.MaxRollback, StalledFrames: result.StalledFrames, StallsBySeat: result.StallsBySeat[:max(result.SeatCount, usualSeats)],
		RTTMillis: inUnits(result.Link.RTT, time.Millisecond), JitterMillis: inUnits(result.Link.Jitter, time.Millisecond),
		LossPercent: math.Round(100 * result.Link.Loss), Path: result.Link.Path, Seconds: inUnits(result.Took, time.Second),
	}))
	if !s.flags.Headless {
		if err != nil {
			s.app.sayf("twoup: %v", err)
		}
		return
	}
	if result.End == session.Finished {
		s.finished++
	} else {
		err = errors.Join(fmt.Errorf("the match did not finish (%s)", result.End), err)
	}
	if s.failure == nil {
		s.failure = err
	}
	if result.End != session.Finished || result.Number == s.rounds {
		r := <-s.room
		r.Leave()
		s.room <- r
	}
}

func (s *roomReporter) writeOutputs(result session.Result, last emu.Console) error {
	if result.Stream != nil && result.Stream.LastPicture.Pixels != nil {
		return writeScreenshot(s.flags.Screenshot, result.Stream.LastPicture)
	}
	if last == nil {
		return nil
	}
	return errors.Join(writeScreenshot(s.flags.Screenshot, last.Picture()), writeOutput(s.flags.DumpRAM, last.WorkRAM()))
}

// awaitReporting is await, while report follows the way into the room. If that
// fails, the session ends with its error.
func (s *roomReporter) awaitReporting(r *play.Room, interrupted <-chan struct{}, report func() error) error {
	reported := make(chan error, 1)
	go func() {
		err := report()
		if err != nil {
			r.Leave()
		}
		reported <- err
	}()
	err := s.await(r, interrupted)
	return cmp.Or(<-reported, err)
}

// await sees a headless session through. It succeeds if there were matches, and
// all of them finished.
func (s *roomReporter) await(r *play.Room, interrupted <-chan struct{}) error {
	s.room <- r
	select {
	case <-r.Done():
	case <-interrupted:
		r.Leave()
		<-r.Done()
	}
	closed := r.Status().Err
	if refusal, ok := errors.AsType[*room.Refusal](closed); ok && refusal.Reason != lobbyclient.RoomMoved {
		if refusal.Detail != "" {
			closed = fmt.Errorf("%w (%s)", refusal, refusal.Detail)
		}
		return errors.Join(closed, s.app.print(refusedResult{string(refusal.Reason)}))
	}
	switch {
	case s.failure != nil:
		return s.failure
	case closed != nil && (s.finished == 0 || !errors.Is(closed, session.ErrRoomClosed) && !errors.Is(closed, session.ErrHostLost)):
		return closed
	case s.finished < max(s.rounds, 1):
		return errors.New("interrupted before the matches were played")
	}
	return nil
}
