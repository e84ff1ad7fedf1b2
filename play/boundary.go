package play

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"twoup/saves"
)

// CrashError is a panic that the error boundary stopped.
type CrashError struct {
	Cause any
	// Report is the path of the written report, if it could be written.
	Report string
}

func (e *CrashError) Error() string {
	text := fmt.Sprintf("the emulator failed and had to stop the game (%v); the battery save is safe", e.Cause)
	if e.Report != "" {
		text += ", and the details are in " + e.Report
	}
	return text
}

// Guard is the error boundary: it calls run, and turns a panic into a report
// in store (unless that is nil) and a *CrashError. The console that run was
// using is then half-way through a frame, and must be thrown away.
func Guard(store *saves.Store, game *Game, run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = reportCrash(store, game, cause)
		}
	}()
	return run()
}

// reportCrash must be called from a deferred function, while the panic's stack is still there.
func reportCrash(store *saves.Store, game *Game, cause any) *CrashError {
	crash := &CrashError{Cause: cause}
	if store != nil {
		if path, err := store.WriteReport("crash", crashReport(game, cause)); err == nil {
			crash.Report = path
		}
	}
	return crash
}

func crashReport(game *Game, cause any) string {
	return fmt.Sprintf("%s\n%v\n\n%s", reportHeading("crash", game), cause, debug.Stack())
}

// reportHeading is the lines that say which program was playing which game.
func reportHeading(kind string, game *Game) string {
	info := game.Info
	return fmt.Sprintf("twoup %s report\n\nprogram: %s, %s/%s, %s core revision %d\ngame:    %s\nsha256:  %s\nboard:   %s; %s; %s\n",
		kind, Version(), runtime.GOOS, runtime.GOARCH, info.System, info.Revision,
		info.Title, info.SHA256, info.Board, info.Wiring, info.Region)
}
