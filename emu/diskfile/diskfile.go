// Package diskfile reads files that people name, within a limit, and words
// what goes wrong with a file as one plain sentence.
package diskfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// ErrTooLarge is why Read refuses a file beyond its limit.
var ErrTooLarge = errors.New("it is too large")

// Read gives the contents of a file of at most limit bytes, never nil.
func Read(path string, limit int64) ([]byte, error) {
	data, err := read(path, limit)
	if err != nil {
		return nil, Error("read", path, err)
	}
	return data, nil
}

func read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	if info.Mode()&fs.ModeDevice != 0 && path != os.DevNull { // such as /dev/zero, which never ends
		return nil, errors.New("it is a device, not a file")
	}
	return ReadAll(file, info.Size(), limit)
}

// ReadAll reads a stream that claims to have size bytes, or 0 if it does not
// say. It stops as soon as the claim or the stream passes limit.
func ReadAll(stream io.Reader, size, limit int64) ([]byte, error) {
	if size < 0 || size > limit {
		return nil, tooLarge(limit)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(stream, limit+1)); err != nil {
		return nil, err
	}
	if int64(buffer.Len()) > limit {
		return nil, tooLarge(limit)
	}
	return buffer.Bytes(), nil
}

func tooLarge(limit int64) error {
	return fmt.Errorf("%w (the limit is %d MiB)", ErrTooLarge, limit>>20)
}

// Error says that path could not be read, written or whatever verb says, and
// why, without the system call's name. It wraps the cause.
func Error(verb, path string, cause error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](cause); ok {
		cause = linkErr.Err
	}
	// Where a folder on the way is really a file, the file is just as absent.
	if errors.Is(cause, fs.ErrNotExist) || verb == "read" && errors.Is(cause, syscall.ENOTDIR) {
		cause = absent{}
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, cause)
}

type absent struct{}

func (absent) Error() string { return "there is no such file or folder" }
func (absent) Unwrap() error { return fs.ErrNotExist }
