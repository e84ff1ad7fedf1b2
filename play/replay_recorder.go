package play

import (
	"errors"
	"slices"
	"sync"
	"time"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/rollback"
	"twoup/netplay/session"
	"twoup/saves"
)

const (
	// A state every 15 s keeps a seek to about a second.
	framesPerReplayState = 900
	framesPerReplayWrite = 60
)

// recorder writes a match's confirmed frames to replays, on a goroutine of its
// own so that a slow disk never holds up the match.
type recorder struct {
	// path is the replay in the data folder.
	path func() string

	console emu.Console
	frames  int
	// seated are those who have been given a seat since the latest frame.
	seated []string
	wake   chan struct{}
	end    string // set before wake closes
	done   chan error

	mu      sync.Mutex
	pending []recordedFrame
}

type recordedFrame struct {
	input  emu.Input
	digest emu.Digest
	state  *emu.StateFile // mostly nil
	seated []string       // likewise
}

// recordMatch records a match that is opening: in the data folder and, unless
// it is empty, at copyPath. It warns of each file that fails before close.
func recordMatch(store *saves.Store, game *Game, opening session.MatchInfo, copyPath string) *recorder {
	console := opening.Console
	r := &recorder{
		console: console, wake: make(chan struct{}, 1), done: make(chan error),
		path: sync.OnceValue(func() string { return store.NewReplayPath(game.Info.Title) }),
	}
	first := emu.StateFileOf(console)
	header := replayHeader(game, opening)
	warn := func(err error) {
		opening.Warn(plaintext.Sentence(saves.Plain("this match is not being recorded", err).Error()))
	}
	go func() {
		var writers []*saves.ReplayWriter
		for _, path := range slices.DeleteFunc([]string{r.path(), copyPath}, func(path string) bool { return path == "" }) {
			if writer, err := saves.CreateReplay(path, header, first.Encode()); err != nil {
				warn(err)
			} else {
				writers = append(writers, writer)
			}
		}
		r.done <- r.write(writers, warn)
	}()
	return r
}

func replayHeader(game *Game, opening session.MatchInfo) saves.ReplayHeader {
	info := opening.Console.Info()
	players := make([]string, opening.Room.Settings.Seats)
	for _, member := range opening.Room.Members {
		for seat := range member.Seats.All() {
			players[seat] = member.Name
		}
	}
	return saves.ReplayHeader{
		System: info.System, Title: game.Info.Title, SHA256: info.SHA256, Machine: opening.Console.Machine(),
		Players: players, Fingerprint: game.Fingerprint(), RecordedAt: time.Now(), Start: opening.Frame,
	}
}

func (r *recorder) add(confirmed rollback.Confirmed) {
	frame := recordedFrame{input: confirmed.Input, digest: confirmed.Digest, seated: r.seated}
	r.seated = nil
	if r.frames++; r.frames%framesPerReplayState == 0 {
		frame.state = emu.NewStateFile(r.console, slices.Clone(confirmed.State), emu.StateNote{})
	}
	r.mu.Lock()
	r.pending = append(r.pending, frame)
	r.mu.Unlock()
	if r.frames%framesPerReplayWrite == 0 {
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
}

// close waits until the replays are whole.
func (r *recorder) close(end string) error {
	r.end = end
	close(r.wake)
	return <-r.done
}

func (r *recorder) write(writers []*saves.ReplayWriter, warn func(error)) (err error) {
	var batch []recordedFrame
	for open := true; open; {
		_, open = <-r.wake
		r.mu.Lock()
		batch, r.pending = r.pending, batch[:0]
		r.mu.Unlock()
		writers = slices.DeleteFunc(writers, func(writer *saves.ReplayWriter) bool {
			if writeFrames(writer, batch); writer.Err() == nil {
				return false
			}
			warn(writer.Close(""))
			return true
		})
	}
	for _, writer := range writers {
		err = errors.Join(err, writer.Close(r.end))
	}
	return err
}

func writeFrames(writer *saves.ReplayWriter, frames []recordedFrame) {
	for _, frame := range frames {
		for _, name := range frame.seated {
			writer.AddPlayer(name)
		}
		writer.AddFrame(frame.input, frame.digest)
		if frame.state != nil {
			writer.AddState(frame.state.Encode())
		}
	}
}
