package emu

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"twoup/emu/plaintext"
)

// A state file is the magic, a little-endian uint16 version, and one gzip
// stream, which brings the checksum. In it are a line of JSON (stateHeader)
// and the snapshot.
const (
	stateMagic = "twoup state\n"

	// StateFileVersion is the newest format that this program reads, and the one it writes.
	StateFileVersion = 1
	// MaxStateFileSize bounds a state file, both packed and unpacked.
	MaxStateFileSize = 8 << 20
)

// Why a state is refused.
var (
	ErrNotAState    = errors.New("this is not a twoup state")
	ErrDamagedState = errors.New("the state is damaged")
	ErrNewerState   = errors.New("the state was saved by a newer twoup: update to open it")
	ErrForeignState = errors.New("the state does not fit this game")
)

// StateNote is what a state file says for people. All of it is optional.
type StateNote struct {
	SavedAt time.Time `json:"saved_at,omitzero"`
	// Thumbnail is a PNG.
	Thumbnail []byte `json:"thumbnail,omitempty"`
	// Name is the player's own for it.
	Name string `json:"name,omitempty"`
	// Autosave says that it is a resume point after which play went on.
	Autosave bool `json:"autosave,omitempty"`
	// Lineage and Players say of a group's save what play led to it, and whose.
	Lineage Lineage  `json:"lineage,omitempty"`
	Players []string `json:"players,omitempty"`
	// Seating has, for a group's save, the name of whoever was in each seat, or "".
	Seating []string `json:"seating,omitempty"`
}

type stateHeader struct {
	System   System `json:"system"`
	Revision int    `json:"revision"`
	SHA256   Hash   `json:"sha256"`
	Board    string `json:"board"`
	Region   Region `json:"region"`
	// Machine is missing from the states of release 1.0.0.
	Machine Machine `json:"machine"`
	StateNote
	Layout Layout `json:"layout"`
}

// StateFile is a snapshot with all that a later version needs to load it.
type StateFile struct {
	header   stateHeader
	snapshot []byte
}

// NewStateFile describes a snapshot of console, and keeps it. Only this call
// touches the console, so Encode can run on another goroutine.
func NewStateFile(console Console, snapshot []byte, note StateNote) *StateFile {
	info := console.Info()
	return &StateFile{snapshot: snapshot, header: stateHeader{
		System: info.System, Revision: info.Revision, SHA256: info.SHA256, Board: info.Board, Region: info.Region,
		Machine: console.Machine(), StateNote: note, Layout: console.State().Layout(),
	}}
}

// StateFileOf is the state file of console as it is now, without a note.
func StateFileOf(console Console) *StateFile {
	return NewStateFile(console, console.State().Save(nil), StateNote{})
}

// LoadStateFile puts an untrusted state file into console, or leaves it as it was.
func LoadStateFile(console Console, data []byte) error {
	file, err := DecodeStateFile(data)
	if err != nil {
		return err
	}
	return file.LoadInto(console)
}

// Machine is what the state was saved on. A state that does not say has the zero
// Board, since it ran on the one in its ROM's header.
func (f *StateFile) Machine() Machine {
	machine := f.header.Machine
	machine.Region = f.header.Region
	return machine
}

// IsOfBoard reports whether the state was saved on a board of that Info.Board name.
func (f *StateFile) IsOfBoard(name string) bool { return f.header.Board == name }

// Note is the file's time and picture.
func (f *StateFile) Note() StateNote { return f.header.StateNote }

// WithNote is the same state with another note.
func (f *StateFile) WithNote(note StateNote) *StateFile {
	noted := *f
	noted.header.StateNote = note
	return &noted
}

// packers keeps gzip writers for Encode. Each takes a megabyte, and making one for
// every state of a long match would leave the heap fragmented.
var packers = sync.Pool{New: func() any {
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return packer
}}

// Encode gives the file's bytes.
func (f *StateFile) Encode() []byte {
	out := bytes.NewBuffer(binary.LittleEndian.AppendUint16([]byte(stateMagic), StateFileVersion))
	packer := packers.Get().(*gzip.Writer)
	defer packers.Put(packer)
	packer.Reset(out)
	// Plain data written to memory cannot fail.
	_ = json.NewEncoder(packer).Encode(f.header)
	_, _ = packer.Write(f.snapshot)
	_ = packer.Close()
	return out.Bytes()
}

// DecodeStateFile unpacks a file and checks that it is whole.
func DecodeStateFile(data []byte) (*StateFile, error) {
	rest, ok := bytes.CutPrefix(data, []byte(stateMagic))
	if !ok || len(rest) < 2 {
		return nil, ErrNotAState
	}
	if binary.LittleEndian.Uint16(rest) > StateFileVersion {
		return nil, ErrNewerState
	}
	file, err := unpackState(rest[2:])
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamagedState, err)
	}
	return file, nil
}

func unpackState(packed []byte) (*StateFile, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, errors.New("it cannot be unpacked")
	}
	body, err := io.ReadAll(io.LimitReader(unpacker, MaxStateFileSize+1))
	if err != nil {
		return nil, errors.New("it is cut short or fails its checksum")
	}
	if len(body) > MaxStateFileSize {
		return nil, errors.New("it is larger than any console's")
	}
	header, snapshot, _ := bytes.Cut(body, []byte{'\n'})
	file := &StateFile{snapshot: snapshot}
	if json.Unmarshal(header, &file.header) != nil || !file.header.Layout.describes(snapshot) {
		return nil, errors.New("its header is unreadable")
	}
	return file, nil
}

// describes reports whether an untrusted layout's fields lie in order inside snapshot.
func (l Layout) describes(snapshot []byte) bool {
	end := 0
	for i := range l.Fields {
		field := &l.Fields[i]
		traits, known := scalars[field.Type]
		if !known || field.Offset < end || field.Offset > len(snapshot) ||
			field.Count < 0 || field.Count > (len(snapshot)-field.Offset)/traits.size {
			return false
		}
		end = field.Offset + field.size()
	}
	return l.Size == len(snapshot)
}

// LoadInto puts the state into console, or leaves it as it was.
func (f *StateFile) LoadInto(console Console) error {
	info, saved := console.Info(), &f.header
	switch {
	case saved.System != info.System || saved.SHA256 != info.SHA256:
		return fmt.Errorf("%w: it was saved from another ROM (%s, where this one is %s)",
			ErrForeignState, saved.SHA256.Short(), info.SHA256.Short())
	case saved.Region != info.Region:
		return fmt.Errorf("%w: it was saved on a %s console, and this one is %s",
			ErrForeignState, strings.ToUpper(saved.Region.String()), strings.ToUpper(info.Region.String()))
	}
	snapshot, err := console.State().migrate(saved.Revision, saved.Layout, f.snapshot)
	switch {
	case err == nil:
		return console.State().Load(snapshot)
	case saved.Revision > info.Revision:
		return ErrNewerState
	case saved.Board != info.Board:
		return fmt.Errorf("%w: it was saved with the board %s, and this game now has %s",
			ErrForeignState, plaintext.Line(saved.Board, 60), info.Board)
	default:
		return fmt.Errorf("%w: %w", ErrForeignState, err)
	}
}
