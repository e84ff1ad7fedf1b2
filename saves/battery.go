package saves

import (
	"bytes"
	"errors"
	"time"

	"twoup/emu/diskfile"
)

const (
	batteryName = "battery.sav"
	// A battery save's backup is the save from before the latest run that changed it.
	backupSuffix = ".bak"
)

// Battery is the contents of a battery save.
type Battery struct {
	// RAM is nil if the game has no save.
	RAM []byte
	// SavedAt is when the game last changed it.
	SavedAt time.Time
	// Foreign says that it is another program's file, which the player copied over twoup's.
	Foreign bool
	// Recovered says that it is the backup of a save that this program found damaged,
	// so that a resume point may hold later progress.
	Recovered bool
}

// Battery reads the battery save of a game with size bytes of cartridge RAM. A
// damaged save is set aside and its backup used, and notify is told so in a
// sentence. After an error, the game must not start blank.
func (s *Save) Battery(size int, notify func(string)) (Battery, error) {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	if unwritten := s.unwrittenBattery(); unwritten.RAM != nil {
		return unwritten, nil
	}
	path := s.path(batteryName)
	file, err := readIfPresent(path, MaxBatterySize)
	if file == nil {
		return Battery{}, err
	}
	ram, foreign, err := decodeStoredBattery(file, size)
	switch {
	case err == nil:
		return Battery{RAM: ram, SavedAt: diskfile.Modified(path), Foreign: foreign, Recovered: bytes.Equal(file, s.recovered)}, nil
	case errors.Is(err, errNewerBattery):
		return Battery{}, err
	default:
		return s.recoverFromBackup(path, file, notify)
	}
}

// BatteryPath is where the battery save is, or will be.
func (s *Save) BatteryPath() string { return s.path(batteryName) }

// BatteryChanged is when the battery save last changed, or zero if there is none.
func (s *Save) BatteryChanged() time.Time { return diskfile.Modified(s.path(batteryName)) }

func (s *Save) unwrittenBattery() (battery Battery) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, run := range s.pending {
		if u := &run.unwritten; u.ramChanges > 0 {
			battery = Battery{RAM: bytes.Clone(u.ram), SavedAt: u.ramChanged}
		}
	}
	return battery
}

// decodeStoredBattery reads a battery.sav, which the player may have replaced with
// another emulator's save. Only its size tells such a file from one of twoup's
// that is cut short or overwritten: it holds the whole RAM, in whole kibibytes.
func decodeStoredBattery(file []byte, size int) (ram []byte, foreign bool, err error) {
	if ram, err = decodeBattery(file); !errors.Is(err, errNoFooter) {
		return ram, false, err
	}
	if ram, err = decodeForeign(file); err == nil && (len(ram) == size || len(ram) > size && len(ram)%1024 == 0) {
		return ram, true, nil
	}
	return nil, false, errNoFooter
}

func (s *Save) recoverFromBackup(path string, damaged []byte, notify func(string)) (Battery, error) {
	backup, err := readIfPresent(path+backupSuffix, MaxBatterySize)
	if err != nil {
		return Battery{}, err
	}
	ram, _ := decodeBattery(backup)
	if ram == nil {
		_, _ = setAside(path, "damaged") // if this fails, the first write keeps the file in the history
		notify("The save was damaged and has no backup, so the game starts afresh. The damaged file is kept in the data folder.")
		return Battery{}, nil
	}
	s.recovered = backup
	savedAt := diskfile.Modified(path + backupSuffix)
	// The damaged file stays until the backup replaces it. Were there no file
	// for a moment, a crash or a full disk would have the next play start blank.
	if WriteFile(unusedName(path, "damaged"), damaged) == nil {
		_ = writeDated(path, backup, savedAt) // if this fails, the next play recovers it again
	}
	notify("The save was damaged, so its backup is used. The damaged file is kept in the data folder.")
	return Battery{RAM: ram, SavedAt: savedAt, Recovered: true}, nil
}
