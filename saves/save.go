package saves

import (
	"path/filepath"
	"slices"
	"sync"
	"time"

	"twoup/emu"
)

// flushInterval is how soon progress is written, and how often a write that failed is tried again.
const flushInterval = time.Second

// Owner is whose progress a save holds. It names the folder, inside "saves", that
// has that owner's games.
type Owner string

// The owners of saves.
const (
	// Own is the player's own progress, made alone or as a host.
	Own Owner = ""
	// Netplay is the progress of matches that began on somebody else's computer.
	Netplay Owner = "netplay"
)

// MatchSlot is the resume point that an owner's matches write. The player's own
// save has a second one, ResumeSlot, so that hosting does not move where they
// were when playing alone.
func (o Owner) MatchSlot() Slot {
	if o == Own {
		return hostedSlot
	}
	return ResumeSlot
}

// Save is one owner's progress in one game: the battery save, the resume points,
// and the history of those that were replaced. Only a Run writes to it.
//
// Progress is written in the background. What could not be written stays in
// memory and is tried again for as long as the program runs, even after its
// game has closed, and the methods that read a Save see it meanwhile. Any
// goroutine may use a Save.
type Save struct {
	owner   Owner
	folder  string
	history history

	// flushMu is held for a whole Flush, and diskMu while the files are changed.
	// The three locks are taken in the order in which they stand here.
	flushMu, diskMu sync.Mutex
	// recovered is the backup that has replaced a damaged battery save. diskMu guards it.
	recovered []byte

	mu sync.Mutex
	// pending are the runs with progress to write, the oldest first.
	pending []*Run
	// flushTimer is nil unless a flush is scheduled.
	flushTimer *time.Timer
	// failure is that of the latest flush.
	failure error
	// latestStart keeps apart the history entries of runs that begin in the same millisecond.
	latestStart time.Time
}

// Save gives an owner's save of a game. It is the same value every time.
func (s *Store) Save(owner Owner, rom emu.Hash) *Save {
	folder := s.gamePath(owner, rom, "")
	save, _ := s.saves.LoadOrStore(folder, &Save{owner: owner, folder: folder, history: history{filepath.Join(folder, historyFolder)}})
	return save.(*Save)
}

// Unsaved is why quitting now would lose progress in some game, or nil.
func (s *Store) Unsaved() error {
	for _, save := range s.saves.Range {
		if err := save.(*Save).Unsaved(); err != nil {
			return err
		}
	}
	return nil
}

// Unsaved is why the files are behind the game, or nil.
func (s *Save) Unsaved() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

func (s *Save) path(name string) string { return filepath.Join(s.folder, name) }

// ResumePoint gives the state in ResumeSlot or the owner's MatchSlot, or ErrEmptySlot.
func (s *Save) ResumePoint(slot Slot) (*emu.StateFile, error) {
	var unwritten func() *emu.StateFile
	s.mu.Lock()
	for _, run := range s.pending {
		if run.start.Slot == slot && run.unwritten.resumePoint != nil {
			unwritten = run.unwritten.resumePoint
		}
	}
	s.mu.Unlock()
	if unwritten != nil {
		return unwritten(), nil
	}
	return readState(s.path(slot.fileName()))
}

// schedule has a run's progress written soon. The caller holds mu.
func (s *Save) schedule(run *Run) {
	if !slices.Contains(s.pending, run) {
		// Each load on a full disk adds a run, and the history could not hold more than these.
		if len(s.pending) == maxHistory {
			shortest := shortestRun(s.pending)
			s.pending = slices.Delete(s.pending, shortest, shortest+1)
		}
		s.pending = append(s.pending, run)
	}
	if s.flushTimer == nil {
		s.flushTimer = time.AfterFunc(flushInterval, s.flushAndNotify)
	}
}

// shortestRun finds, among all but the first and the last run, the one that was played for the least time.
func shortestRun(runs []*Run) (shortest int) {
	length := func(i int) time.Duration { return runs[i+1].began.Sub(runs[i].began) }
	shortest = 1
	for i := 2; i < len(runs)-1; i++ {
		if length(i) < length(shortest) {
			shortest = i
		}
	}
	return shortest
}

func (s *Save) flushAndNotify() {
	s.mu.Lock()
	failedBefore, notify := s.failure != nil, func(string) {}
	if len(s.pending) > 0 {
		notify = s.pending[len(s.pending)-1].start.Notify
	}
	s.mu.Unlock()
	switch err := s.Flush(); {
	case err != nil && !failedBefore:
		notify("Careful: " + err.Error() + ". Play goes on, and saving is tried again every second.")
	case err == nil && failedBefore:
		notify("The game is saved again.")
	}
}

// Flush writes all progress now. After an error it is tried again every second.
func (s *Save) Flush() error {
	s.flushMu.Lock()
	defer s.flushMu.Unlock()
	after, err := s.writePending()
	if after != nil && err == nil {
		after()
	}
	return err
}

// writePending gives the AfterResumePoint of the last run whose resume point it wrote.
func (s *Save) writePending() (after func(), err error) {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	s.mu.Lock()
	runs := slices.Clone(s.pending)
	s.mu.Unlock()

	// A disk with no room for a state may have room for the battery save, so a resume
	// point that fails holds back only the resume points of later runs.
	var batteryErr, resumeErr error
	for _, run := range runs {
		if batteryErr = run.flushBattery(); batteryErr != nil {
			break
		}
		if resumeErr != nil {
			continue
		}
		var wrote bool
		if wrote, resumeErr = run.flushResumePoint(); wrote {
			after = run.start.AfterResumePoint
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.flushTimer != nil {
		s.flushTimer.Stop()
	}
	s.failure, s.flushTimer = nil, nil
	if batteryErr != nil {
		s.failure = Plain("the game is not saved", batteryErr)
	} else if resumeErr != nil {
		s.failure = Plain("your place in the game is not saved", resumeErr)
	}
	if s.pending = slices.DeleteFunc(s.pending, (*Run).isWritten); len(s.pending) > 0 {
		s.schedule(s.pending[0])
	}
	return after, s.failure
}

// Replace puts progress from elsewhere in place of the save's own, which goes to
// the history. ram is nil for a game without a battery, and resumePoint is nil
// to have the game start from power-on. No run may be going on.
func (s *Save) Replace(reason Reason, ram []byte, resumePoint *emu.StateFile) error {
	if err := s.Flush(); err != nil {
		return err
	}
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	run := s.newRun(Start{Slot: ResumeSlot, Reason: reason, Notify: func(string) {}})
	err := run.retireResumePoint()
	if err == nil && ram != nil {
		err = run.writeBattery(ram, time.Now())
	}
	if err == nil && resumePoint != nil {
		err = run.writeResumePoint(resumePoint)
	}
	return Plain("the save could not be replaced, and nothing is lost", err)
}
