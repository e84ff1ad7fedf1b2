package saves

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"time"

	"twoup/emu"
	"twoup/emu/diskfile"
)

// Start is where a run begins.
type Start struct {
	// Slot is the resume point that the run writes: ResumeSlot, or the owner's MatchSlot.
	Slot Slot
	// Reason is what the history says of whatever the run replaces.
	Reason Reason
	// State is the console before the run's first frame. With nil, the run
	// descends from no resume point.
	State *emu.StateFile
	// RAM is the cartridge RAM at that moment, or nil if the run has no battery save.
	RAM []byte
	// BlankRAM is the cartridge RAM of a game that was never played, which is not worth a file.
	BlankRAM []byte
	// Notify tells the player something in a sentence, from any goroutine.
	Notify func(string)
	// AfterResumePoint, unless nil, is called from any goroutine once a resume
	// point and the battery save are both on disk.
	AfterResumePoint func()
}

// Run is an unbroken stretch of play, in which each moment follows from the one
// before. Whatever breaks that, such as loading a state, begins another run.
//
// A run may overwrite only what it descends from: the files that it began from,
// and those that it wrote. Anything else goes to the history first. The rule is
// in Run.replace, through which every battery save and resume point is written.
type Run struct {
	save  *Save
	start Start
	began time.Time

	// unwritten is guarded by save.mu.
	unwritten struct {
		ram        []byte
		ramChanged time.Time
		// ramChanges and resumePoints count what has come since the last write.
		ramChanges, resumePoints int
		resumePoint              func() *emu.StateFile
	}

	// The rest is guarded by save.diskMu.
	battery, resumePoint runFile
	// conflictAt names the history entry for what another program wrote, once one has.
	conflictAt time.Time
}

// runFile is what a run knows of one of its two files.
type runFile struct {
	path string
	// isStart reports whether the file's contents are what the run began from.
	isStart func(contents []byte) bool
	// known is the contents as the run last wrote or accepted them, if checked is set.
	known   []byte
	checked bool
	// changed says that the run has changed the file.
	changed bool
}

// Begin starts a run. The run before it should have been given its last resume point.
func (s *Save) Begin(start Start) *Run {
	run := s.newRun(start)
	if start.RAM != nil {
		run.SetRAM(start.RAM)
	}
	return run
}

func (s *Save) newRun(start Start) *Run {
	start.RAM = bytes.Clone(start.RAM)
	s.mu.Lock()
	defer s.mu.Unlock()
	began := time.Now().Truncate(time.Millisecond)
	if !began.After(s.latestStart) {
		began = s.latestStart.Add(time.Millisecond)
	}
	s.latestStart = began
	return &Run{
		save: s, start: start, began: began,
		battery: runFile{path: s.path(batteryName), isStart: func(contents []byte) bool {
			ram, _, err := decodeStoredBattery(contents, len(start.RAM))
			return err == nil && start.RAM != nil && bytes.Equal(ram, start.RAM)
		}},
		resumePoint: runFile{path: s.path(start.Slot.fileName()), isStart: func(contents []byte) bool {
			state, err := emu.DecodeStateFile(contents)
			return err == nil && start.State != nil && sameMoment(state, start.State)
		}},
	}
}

func sameMoment(a, b *emu.StateFile) bool {
	return bytes.Equal(a.WithNote(emu.StateNote{}).Encode(), b.WithNote(emu.StateNote{}).Encode())
}

// SetRAM takes the cartridge RAM after a frame that will not be rolled back, and
// reports whether it has changed. It copies ram, and never waits for the disk.
func (r *Run) SetRAM(ram []byte) (changed bool) {
	r.save.mu.Lock()
	defer r.save.mu.Unlock()
	u := &r.unwritten
	if bytes.Equal(u.ram, ram) {
		return false
	}
	u.ram, u.ramChanged = append(u.ram[:0], ram...), time.Now()
	u.ramChanges++
	r.save.schedule(r)
	return true
}

// SetResumePoint takes the run's newest state, and never waits for the disk.
// state is called later, on another goroutine, so it may take its time.
func (r *Run) SetResumePoint(state func() *emu.StateFile) {
	r.save.mu.Lock()
	defer r.save.mu.Unlock()
	r.unwritten.resumePoint = sync.OnceValue(state)
	r.unwritten.resumePoints++
	r.save.schedule(r)
}

// isWritten needs save.mu.
func (r *Run) isWritten() bool { return r.unwritten.ramChanges == 0 && r.unwritten.resumePoints == 0 }

func (r *Run) flushBattery() error {
	r.save.mu.Lock()
	ram, at, changes := bytes.Clone(r.unwritten.ram), r.unwritten.ramChanged, r.unwritten.ramChanges
	r.save.mu.Unlock()
	if changes == 0 {
		return nil
	}
	if err := r.writeBattery(ram, at); err != nil {
		return err
	}
	r.save.mu.Lock()
	defer r.save.mu.Unlock()
	r.unwritten.ramChanges -= changes
	return nil
}

func (r *Run) flushResumePoint() (wrote bool, err error) {
	r.save.mu.Lock()
	state, count := r.unwritten.resumePoint, r.unwritten.resumePoints
	r.save.mu.Unlock()
	if count == 0 {
		return false, nil
	}
	if err := r.writeResumePoint(state()); err != nil {
		return false, err
	}
	r.save.mu.Lock()
	defer r.save.mu.Unlock()
	if r.unwritten.resumePoints -= count; r.unwritten.resumePoints == 0 {
		r.unwritten.resumePoint = nil
	}
	return true, nil
}

func (r *Run) writeResumePoint(state *emu.StateFile) error {
	current, err := readIfPresent(r.resumePoint.path, emu.MaxStateFileSize)
	if err != nil {
		return err
	}
	return r.replace(&r.resumePoint, current, state.Encode(), state.Note().SavedAt)
}

func (r *Run) writeBattery(ram []byte, at time.Time) error {
	current, err := readIfPresent(r.battery.path, MaxBatterySize)
	if err != nil {
		return err
	}
	if isNewerBattery(current) {
		return errNewerBattery
	}
	file := encodeBattery(ram)
	if bytes.Equal(current, file) || current == nil && bytes.Equal(ram, r.start.BlankRAM) {
		r.battery.known, r.battery.checked = current, true
		return nil
	}
	if !r.battery.changed {
		if err := r.beforeFirstBatteryChange(current); err != nil {
			return err
		}
	}
	return r.replace(&r.battery, current, file, at)
}

func (r *Run) beforeFirstBatteryChange(current []byte) error {
	if r.start.Slot != ResumeSlot {
		// A match is moving the save on, so resuming alone would put older progress back.
		if err := r.retireResumePoint(); err != nil {
			return err
		}
	}
	if ram, _ := decodeBattery(current); ram == nil {
		return nil // only a whole save may take the backup's place
	}
	return writeDated(r.battery.path+backupSuffix, current, diskfile.Modified(r.battery.path))
}

// replace writes contents, which date from at, in place of a file's current
// contents. Unless the run descends from those, they go to the history first.
func (r *Run) replace(file *runFile, current, contents []byte, at time.Time) error {
	var err error
	switch {
	case current == nil:
	case file.checked && !bytes.Equal(current, file.known):
		err = r.keepConflict(file.path, current)
	case !file.checked && !file.isStart(current):
		err = r.save.history.keepFile(file.path, current, entryName{r.began, r.start.Reason})
	case !file.changed && !r.save.history.keptToday(file.path):
		// The run descends from the file, but a game can erase its own progress.
		err = r.save.history.keepFile(file.path, current, entryName{r.began, FirstPlayOfTheDay})
	}
	if err == nil {
		err = writeDated(file.path, contents, at)
	}
	if err == nil {
		file.known, file.checked, file.changed = contents, true, true
	}
	return err
}

// keepConflict keeps what another program wrote during the run. Two programs may
// take turns for hours, so one history entry holds the other's latest.
func (r *Run) keepConflict(path string, current []byte) error {
	if r.conflictAt.IsZero() {
		r.conflictAt = time.Now()
		r.start.Notify("Another program saved this game too. Its save is kept in the save history.")
	}
	defer r.save.history.prune()
	return WriteFile(r.save.history.path(entryName{r.conflictAt, OtherProgram}, filepath.Ext(path)), current)
}

// retireResumePoint moves the state in ResumeSlot, if there is one, to the history.
func (r *Run) retireResumePoint() error {
	path := r.save.path(ResumeSlot.fileName())
	current, err := readIfPresent(path, emu.MaxStateFileSize)
	if current == nil {
		return err
	}
	if err := r.save.history.keepFile(path, current, entryName{r.began, r.start.Reason}); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil {
		return diskfile.Error("delete", path, err)
	}
	return nil
}
