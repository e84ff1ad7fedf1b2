package saves

import (
	"errors"
	"io/fs"
	"os"
	"strconv"

	"twoup/emu"
	"twoup/emu/diskfile"
)

// Slot is a place for one state of a game.
type Slot int

// The numbered slots are 1 to SlotCount.
const (
	SlotCount = 10

	// QuickSlot is for quick save and quick load.
	QuickSlot Slot = 0
	// ResumeSlot holds where the player last was. Only a Run writes it.
	ResumeSlot Slot = -1
	// UndoSlot holds the moment before the last load or reset. It is on disk
	// because a load also replaces the game's battery RAM.
	UndoSlot Slot = -2
	// hostedSlot is the MatchSlot of the player's own save.
	hostedSlot Slot = -3
)

// ErrEmptySlot says that nothing was ever saved in a slot.
var ErrEmptySlot = errors.New("nothing is saved there")

func (s Slot) String() string {
	switch s {
	case QuickSlot:
		return "quick"
	case ResumeSlot:
		return "resume"
	case UndoSlot:
		return "undo"
	case hostedSlot:
		return "match"
	default:
		return "slot" + strconv.Itoa(int(s))
	}
}

func (s Slot) fileName() string { return s.String() + ".state" }

// Slots is one game's states. Any goroutine may use it.
type Slots struct {
	store *Store
	owner Owner
	rom   emu.Hash
}

// Slots names a game's states.
func (s *Store) Slots(owner Owner, rom emu.Hash) Slots { return Slots{s, owner, rom} }

// Path is where a slot's file is, or will be.
func (s Slots) Path(slot Slot) string { return s.store.gamePath(s.owner, s.rom, slot.fileName()) }

func (s Slots) backupPath(slot Slot) string { return s.Path(slot) + backupSuffix }

// Read gives a slot's state, or ErrEmptySlot.
func (s Slots) Read(slot Slot) (*emu.StateFile, error) { return readState(s.Path(slot)) }

func readState(path string) (*emu.StateFile, error) {
	data, err := readIfPresent(path, emu.MaxStateFileSize)
	if err != nil {
		return nil, err
	}
	if data == nil {
		return nil, ErrEmptySlot
	}
	return emu.DecodeStateFile(data)
}

// Write fills a slot, and keeps what it held for Undo.
func (s Slots) Write(slot Slot, state *emu.StateFile) error { return s.replace(slot, state.Encode()) }

// Rename gives a slot's state a name, or with an empty one takes its name away.
// What Undo would bring back stays the same.
func (s Slots) Rename(slot Slot, name string) error {
	state, err := s.Read(slot)
	if err != nil {
		return err
	}
	note := state.Note()
	note.Name = name
	return WriteFile(s.Path(slot), state.WithNote(note).Encode())
}

// Delete empties a slot, and keeps what it held for Undo.
func (s Slots) Delete(slot Slot) error {
	if err := replace(s.Path(slot), s.backupPath(slot)); err != nil {
		return diskfile.Error("delete", s.Path(slot), err)
	}
	return nil
}

// CanUndo reports whether a slot has an earlier state to bring back.
func (s Slots) CanUndo(slot Slot) bool {
	_, err := os.Stat(s.backupPath(slot))
	return err == nil
}

// Undo swaps a slot with what it held before its last Write or Delete. If it held
// nothing, Undo gives ErrEmptySlot.
func (s Slots) Undo(slot Slot) error {
	earlier, err := diskfile.Read(s.backupPath(slot), emu.MaxStateFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrEmptySlot
	}
	if err != nil {
		return err
	}
	if _, err := os.Stat(s.Path(slot)); errors.Is(err, fs.ErrNotExist) {
		return replace(s.backupPath(slot), s.Path(slot))
	}
	return s.replace(slot, earlier)
}

func (s Slots) replace(slot Slot, data []byte) error {
	current, err := readIfPresent(s.Path(slot), emu.MaxStateFileSize)
	if current != nil {
		err = WriteFile(s.backupPath(slot), current)
	}
	if err != nil {
		return err
	}
	return WriteFile(s.Path(slot), data)
}
