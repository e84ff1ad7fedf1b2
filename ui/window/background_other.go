//go:build !darwin

package window

// runInBackground has nothing to do where covered windows are left alone.
func runInBackground() {}
