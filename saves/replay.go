package saves

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sort"
	"time"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/plaintext"
)

// A replay is the magic, a little-endian uint16 version, and then chunks: a
// kind, a uint32 length, that many bytes, and a CRC-32 of all three. It is only
// ever appended to, so a program that dies leaves all but its last second.
const (
	replayMagic   = "twoup replay\n"
	replayVersion = 2

	chunkHeader = 'H' // ReplayHeader as JSON; first
	chunkState  = 'S' // a state file, from before the next frame; second, and every so often
	chunkFrames = 'F' // a uint64 ReplayCheck.Sum, then runs of input as in replayinput.go
	chunkPlayer = 'P' // the name of somebody who was first given a seat in mid-match
	chunkEnd    = 'E' // why the match ended; last

	// ReplayExtension ends the name of a replay.
	ReplayExtension = ".twoup-replay"
	// MaxReplaySize bounds a replay.
	MaxReplaySize = 128 << 20

	maxReplayFrame = 1 << 30
	maxReplayText  = 120
	maxReplayNames = 32
)

// Why a replay is refused, or stops early.
var (
	ErrNotAReplay     = errors.New("this is not a twoup replay")
	ErrNewerReplay    = errors.New("the replay was recorded by a newer twoup: update to open it")
	ErrDamagedReplay  = errors.New("the replay is damaged")
	ErrReplayCutShort = errors.New("the replay is cut short")
)

// ReplayHeader says what was played, and by whom.
type ReplayHeader struct {
	System emu.System `json:"system"`
	Title  string     `json:"title"`
	SHA256 emu.Hash   `json:"sha256"`
	// Machine is what the match ran on. Its Board is zero in a replay of version 1,
	// which ran on the board, wiring and files that the ROM itself came with.
	Machine emu.Machine `json:"machine"`
	// Players has a name for each seat as the recording began, or "".
	Players []string `json:"players"`
	// Fingerprint is of the simulation that made the digests.
	Fingerprint emu.Digest `json:"fingerprint"`
	RecordedAt  time.Time  `json:"recorded_at"`
	// Start is the first frame.
	Start int `json:"start"`
}

// ReplayState is a state file from before a frame.
type ReplayState struct {
	Frame int
	File  []byte
}

// ReplayCheck vouches for the frames from the last check up to Frame. Sum folds
// the digest after each of them into zero, with Digest.Then.
type ReplayCheck struct {
	Frame int
	Sum   emu.Digest
}

// Replay is a recorded match, or as much of one as could be read.
type Replay struct {
	ReplayHeader
	// Frames is the first frame that it does not hold.
	Frames int
	// Names has everybody who had a seat, once each, in the order in which they got one.
	Names []string
	// End is why the match ended. If it is empty, Flaw says why that is not known.
	End  string
	Flaw error
	// States begins with the one for Start. Each later one has a check at its frame.
	States []ReplayState
	Checks []ReplayCheck

	version uint16
	changes []inputChange
}

type inputChange struct {
	frame int
	input emu.Input
}

// Input is that of a frame from Start up to Frames.
func (r *Replay) Input(frame int) emu.Input {
	later := sort.Search(len(r.changes), func(i int) bool { return r.changes[i].frame > frame })
	return r.changes[later-1].input
}

// ReadReplay reads an untrusted replay.
func ReadReplay(path string) (*Replay, error) {
	data, err := diskfile.Read(path, MaxReplaySize)
	if err != nil {
		return nil, err
	}
	replay, err := decodeReplay(data)
	if err != nil {
		return nil, fmt.Errorf("cannot play %s: %w", path, err)
	}
	return replay, nil
}

func decodeReplay(data []byte) (*Replay, error) {
	rest, ok := bytes.CutPrefix(data, []byte(replayMagic))
	if !ok || len(rest) < 2 {
		return nil, ErrNotAReplay
	}
	r := &Replay{version: binary.LittleEndian.Uint16(rest)}
	if r.version > replayVersion {
		return nil, ErrNewerReplay
	}
	for rest = rest[2:]; r.End == "" && r.Flaw == nil; {
		rest, r.Flaw = r.readChunk(rest)
	}
	if len(rest) > 0 {
		r.End, r.Flaw = "", ErrDamagedReplay
	}
	if len(r.States) == 0 {
		return nil, r.Flaw
	}
	return r, nil
}

func appendChunk(dst []byte, kind byte, body []byte) []byte {
	start := len(dst)
	dst = binary.LittleEndian.AppendUint32(append(dst, kind), uint32(len(body)))
	dst = append(dst, body...)
	return binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

func (r *Replay) readChunk(data []byte) (rest []byte, err error) {
	const head, tail = 5, 4
	if len(data) < head+tail || uint64(binary.LittleEndian.Uint32(data[1:])) > uint64(len(data)-head-tail) {
		return nil, ErrReplayCutShort
	}
	end := head + int(binary.LittleEndian.Uint32(data[1:]))
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || !r.take(data[0], data[head:end]) {
		return nil, ErrDamagedReplay
	}
	return data[end+tail:], nil
}

// take adds a chunk, unless it is malformed or out of place.
func (r *Replay) take(kind byte, body []byte) (valid bool) {
	switch {
	case r.Players == nil:
		return kind == chunkHeader && r.takeHeader(body)
	case kind == chunkState:
		if n := len(r.States); n > 0 && r.States[n-1].Frame == r.Frames {
			return false
		}
		r.States = append(r.States, ReplayState{r.Frames, body})
		return true
	case len(r.States) == 0:
		return false
	case kind == chunkFrames:
		return r.takeFrames(body)
	case kind == chunkPlayer:
		r.Names = withName(r.Names, plaintext.Line(string(body), maxReplayText))
		return true
	case kind == chunkEnd:
		r.End = plaintext.Line(string(body), maxReplayText)
		return r.End != ""
	}
	return false
}

func (r *Replay) takeHeader(body []byte) bool {
	var h ReplayHeader
	const maxHeader = 128 << 10
	if len(body) > maxHeader || json.Unmarshal(body, &h) != nil ||
		len(h.Players) < 1 || len(h.Players) > emu.MaxSeats || h.Start < 0 || h.Start > maxReplayFrame {
		return false
	}
	if r.version == 1 {
		// Its region and cheats stood in the header itself.
		var former struct {
			Region emu.Region  `json:"region"`
			Cheats []emu.Cheat `json:"cheats"`
		}
		if json.Unmarshal(body, &former) != nil {
			return false
		}
		h.Machine = emu.Machine{Region: former.Region, Players: len(h.Players), Cheats: former.Cheats}
	}
	h.System, h.Title = emu.System(plaintext.Line(string(h.System), maxReplayText)), plaintext.Line(h.Title, maxReplayText)
	for i, name := range h.Players {
		h.Players[i] = plaintext.Line(name, maxReplayText)
		r.Names = withName(r.Names, h.Players[i])
	}
	r.ReplayHeader, r.Frames = h, h.Start
	return true
}

// withName adds a name to names, unless it is empty or among them, or they are too many.
func withName(names []string, name string) []string {
	if name == "" || len(names) == maxReplayNames || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func (r *Replay) takeFrames(body []byte) bool {
	const sumSize = 8
	if len(body) <= sumSize {
		return false
	}
	cutRun := cutInputRun
	if r.version == 1 {
		cutRun = cutVersion1InputRun
	}
	frame, changes := r.Frames, r.changes
	for rest := body[sumSize:]; len(rest) > 0; {
		var run inputRun
		if run, rest = cutRun(rest); run.frames == 0 {
			return false
		}
		changes = append(changes, inputChange{frame, run.input})
		if frame += int(run.frames); frame > min(r.Frames+framesPerCheck, maxReplayFrame) {
			return false
		}
	}
	r.Frames, r.changes = frame, changes
	r.Checks = append(r.Checks, ReplayCheck{frame, emu.Digest(binary.LittleEndian.Uint64(body))})
	return true
}
