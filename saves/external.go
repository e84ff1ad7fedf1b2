package saves

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"twoup/emu"
	"twoup/emu/diskfile"
)

// External is a battery save outside the data folder, which other programs may write.
type External struct {
	Path    string
	RAM     []byte
	SavedAt time.Time

	file []byte
}

// ReadExternal reads any emulator's battery save.
func ReadExternal(path string) (External, error) {
	file, err := diskfile.Read(path, MaxBatterySize)
	if err != nil {
		return External{}, err
	}
	external := External{Path: path, SavedAt: diskfile.Modified(path), file: file}
	if external.RAM, err = decodeAnyBattery(file); err == nil && len(external.RAM) == 0 {
		err = errors.New("the file is empty")
	}
	if err != nil {
		return external, diskfile.Error("read", filepath.Base(path), err)
	}
	return external, nil
}

// holds reports whether the file has ram in it, whatever padding follows.
func (e External) holds(ram []byte) bool { return ram != nil && bytes.HasPrefix(e.RAM, ram) }

// seenFiles maps the path of an external save to the hash of its contents as twoup
// last wrote them, imported them or put them in the history. Contents with that
// hash are no news, and may be replaced.
type seenFiles struct {
	Seen map[string]emu.Hash `toml:"seen"`
}

func (s *Save) seenFiles() Document[seenFiles] {
	return Document[seenFiles]{path: s.path("external.toml"), defaults: func() seenFiles { return seenFiles{Seen: map[string]emu.Hash{}} }}
}

func (s *Save) markSeen(path string, file []byte) error {
	return s.seenFiles().Update(func(files *seenFiles) { files.Seen[path] = sha256.Sum256(file) })
}

// IsNews reports whether an external save has progress that the player has not
// been asked about. own is the save's battery. A file that has changed since it
// was last seen is news whatever its date, since other computers' clocks differ.
func (s *Save) IsNews(external External, own Battery) bool {
	files, _ := s.seenFiles().Load() // without the list, the dates decide
	hash, seenBefore := files.Seen[external.Path]
	switch {
	case own.RAM == nil:
		return true
	case seenBefore:
		return hash != sha256.Sum256(external.file)
	}
	return external.SavedAt.After(own.SavedAt)
}

// Import is Replace with ram, which is an external save fitted to the game.
func (s *Save) Import(external External, ram []byte) error {
	if err := s.Replace(Imported, ram, nil); err != nil {
		return err
	}
	_ = s.markSeen(external.Path, external.file) // at worst the file is offered again
	return nil
}

// Decline puts a copy of an external save in the history, after which it is no news.
func (s *Save) Decline(external External) error {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	err := s.keepExternal(external)
	if err == nil {
		err = s.markSeen(external.Path, external.file)
	}
	return Plain("the other save is not copied to the history", err)
}

func (s *Save) keepExternal(external External) error {
	return s.history.keep(".sav", external.file, external.SavedAt, entryName{time.Now().Truncate(time.Millisecond), OtherProgram})
}

// MirrorTo brings an external save up to date with own, as plain cartridge RAM.
// Another program's progress that is newer is left to be offered. If it is older,
// it goes to the history first, and keptOther is set.
func (s *Save) MirrorTo(path string, own Battery) (keptOther bool, err error) {
	return s.writeExternal(path, own, true)
}

// ExportTo is MirrorTo that also replaces newer progress, and leaves nothing after the RAM.
func (s *Save) ExportTo(path string, own Battery) (keptOther bool, err error) {
	return s.writeExternal(path, own, false)
}

func (s *Save) writeExternal(path string, own Battery, mirroring bool) (keptOther bool, err error) {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	external, err := ReadExternal(path)
	if err != nil && external.file == nil && !errors.Is(err, os.ErrNotExist) {
		return false, err
	}
	files, _ := s.seenFiles().Load() // without the list, the file is kept
	seen := files.Seen[path] == sha256.Sum256(external.file)
	switch current := bytes.Equal(external.file, own.RAM) || mirroring && external.holds(own.RAM); {
	case current && seen:
		return false, nil
	case current:
		return false, s.markSeen(path, external.file)
	case len(external.file) > 0 && !seen:
		if mirroring && external.SavedAt.After(own.SavedAt) {
			return false, nil
		}
		if err := s.keepExternal(external); err != nil {
			return false, err
		}
		keptOther = true
	}
	file := own.RAM
	if mirroring && len(external.file) > len(file) && bytes.Equal(external.file, external.RAM) {
		file = slices.Concat(file, external.file[len(file):]) // a flash cart wants its file to keep its size
	}
	if err := writeDated(path, file, own.SavedAt); err != nil {
		return keptOther, err
	}
	return keptOther, s.markSeen(path, file)
}
