//go:build linux && cgo && gtk

package filedialog

// prepareThread has work to do only on Windows.
func prepareThread() (undo func()) { return func() {} }
