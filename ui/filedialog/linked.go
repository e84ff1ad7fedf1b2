//go:build windows || (linux && cgo && gtk)

package filedialog

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/sqweek/dialog"
)

// dialogOpen keeps two dialogs from running at once, which GTK cannot do.
var dialogOpen sync.Mutex

// Show waits for the player's choice, which is empty if they cancel.
// This library has no way to close a dialog early.
func Show(_ context.Context, request Request) (path string, err error) {
	if !dialogOpen.TryLock() {
		return "", errors.New("a dialog is open already")
	}
	defer dialogOpen.Unlock()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer prepareThread()()
	switch {
	case !request.wantsFolder():
		path, err = dialog.File().Title(request.Title).SetStartDir(request.StartFolder).
			Filter("Suitable files", request.Extensions...).Filter("All files", "*").Load()
	case runtime.GOOS == "windows":
		// There the library holds the start folder only as a uintptr, so the
		// garbage collector could free it before Windows reads it.
		path, err = dialog.Directory().Title(request.Title).Browse()
	default:
		path, err = dialog.Directory().Title(request.Title).SetStartDir(request.StartFolder).Browse()
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
