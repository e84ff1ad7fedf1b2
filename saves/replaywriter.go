package saves

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"twoup/emu"
	"twoup/emu/diskfile"
)

const (
	framesPerCheck = 60

	// Past this size a replay takes no more states, which leaves room for days of input.
	maxSizeForStates = MaxReplaySize * 3 / 4
)

// ReplayWriter appends a match to a file. Its first error sticks, and Close
// gives it. It is not safe for concurrent use.
type ReplayWriter struct {
	file *os.File
	size int
	err  error
	// names are the players that the file names so far.
	names []string

	// The frames since the last check.
	runs   []inputRun
	frames int
	sum    emu.Digest

	body, chunk []byte
}

// CreateReplay begins a replay, given the state file from before its first frame.
func CreateReplay(path string, header ReplayHeader, stateFile []byte) (*ReplayWriter, error) {
	text, err := json.Marshal(header)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	w := new(ReplayWriter)
	if err == nil {
		w.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	}
	if err != nil {
		return nil, diskfile.Error("write", path, err)
	}
	w.write(binary.LittleEndian.AppendUint16([]byte(replayMagic), replayVersion))
	w.writeChunk(chunkHeader, text)
	for _, name := range header.Players {
		w.names = withName(w.names, name)
	}
	if w.AddState(stateFile); w.err != nil {
		w.file.Close()
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			os.Remove(path) // a full disk would leave an empty replay for each match
		}
		return nil, w.err
	}
	return w, nil
}

// AddFrame records the next frame, given the digest of the state after it.
func (w *ReplayWriter) AddFrame(input emu.Input, digest emu.Digest) {
	if n := len(w.runs); n == 0 || w.runs[n-1].input != input {
		w.runs = append(w.runs, inputRun{input: input})
	}
	w.runs[len(w.runs)-1].frames++
	w.sum = w.sum.Then(digest)
	if w.frames++; w.frames == framesPerCheck {
		w.flushFrames()
	}
}

// AddState records the state file from after the last frame added.
func (w *ReplayWriter) AddState(stateFile []byte) {
	if w.size+len(stateFile) <= maxSizeForStates {
		w.flushFrames()
		w.writeChunk(chunkState, stateFile)
	}
}

// AddPlayer records that somebody has a seat, unless the replay already names them.
func (w *ReplayWriter) AddPlayer(name string) {
	if names := withName(w.names, name); len(names) > len(w.names) {
		w.names = names
		w.writeChunk(chunkPlayer, []byte(name))
	}
}

// Err is the error that has stopped the recording, if one has.
func (w *ReplayWriter) Err() error { return w.err }

// Close records why the match ended, and makes the file durable.
func (w *ReplayWriter) Close(end string) error {
	w.flushFrames()
	w.writeChunk(chunkEnd, []byte(end))
	_ = w.file.Sync() // a pipe cannot
	if err := w.file.Close(); err != nil && w.err == nil {
		w.err = diskfile.Error("write", w.file.Name(), err)
	}
	return w.err
}

func (w *ReplayWriter) flushFrames() {
	if w.frames == 0 {
		return
	}
	w.body = binary.LittleEndian.AppendUint64(w.body[:0], uint64(w.sum))
	for _, run := range w.runs {
		w.body = run.appendTo(w.body)
	}
	w.writeChunk(chunkFrames, w.body)
	w.runs, w.frames, w.sum = w.runs[:0], 0, 0
}

func (w *ReplayWriter) writeChunk(kind byte, body []byte) {
	w.chunk = appendChunk(w.chunk[:0], kind, body)
	w.write(w.chunk)
}

func (w *ReplayWriter) write(data []byte) {
	if w.err != nil {
		return
	}
	if w.size += len(data); w.size > MaxReplaySize {
		w.err = fmt.Errorf("%s has reached the limit of %d MiB", w.file.Name(), MaxReplaySize>>20)
	} else if _, err := w.file.Write(data); err != nil {
		w.err = diskfile.Error("write", w.file.Name(), err)
	}
}
