//go:build !windows && !linux

package sound

// mayHaveDevice leaves the question to oto, which here reports a missing device.
func mayHaveDevice() bool { return true }
