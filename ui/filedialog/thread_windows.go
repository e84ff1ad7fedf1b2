package filedialog

import "golang.org/x/sys/windows"

// prepareThread starts COM on the current thread, which the folder dialog needs.
func prepareThread() (undo func()) {
	if windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED) != nil {
		return func() {} // the thread has COM already
	}
	return windows.CoUninitialize
}
