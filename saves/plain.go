package saves

import (
	"errors"
	"io/fs"
	"runtime"
	"syscall"
)

// plainError is a failure in the data folder, worded for a player.
type plainError struct {
	outcome string
	cause   error
}

// Plain words a failure in the data folder as its outcome and its root cause,
// without the file's path, which has a ROM's hash in it. It gives nil for nil.
func Plain(outcome string, cause error) error {
	if cause == nil {
		return nil
	}
	return &plainError{outcome, cause}
}

func (e *plainError) Unwrap() error { return e.cause }

func (e *plainError) Error() string {
	const windowsDiskFull = syscall.Errno(112)
	switch {
	case errors.Is(e.cause, syscall.ENOSPC), runtime.GOOS == "windows" && errors.Is(e.cause, windowsDiskFull):
		return e.outcome + ", because the disk is full"
	case errors.Is(e.cause, fs.ErrPermission), errors.Is(e.cause, syscall.EROFS), errors.Is(e.cause, syscall.ENOTDIR):
		return e.outcome + ", because its folder cannot be used"
	}
	root := e.cause
	for errors.Unwrap(root) != nil {
		root = errors.Unwrap(root)
	}
	return e.outcome + " (" + root.Error() + ")"
}
