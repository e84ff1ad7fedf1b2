package saves

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"twoup/emu/diskfile"
)

// A temporary file this old was left by a program that died while writing.
const abandonedAfter = time.Hour

// The modes of new files, before the user's own mask.
const (
	ordinaryMode fs.FileMode = 0o666
	privateMode  fs.FileMode = 0o600
)

// WriteFile replaces path with data, making its folder if need be. Whenever the
// program or the power stops, the file is whole: either as it was, or data.
func WriteFile(path string, data []byte) error { return WriteStream(path, writerOf(data)) }

// WriteStream is WriteFile for contents that are too large to hold in memory.
// If write fails, the file stays as it was.
func WriteStream(path string, write func(io.Writer) error) error {
	return publish(path, write, ordinaryMode, replace)
}

func writerOf(data []byte) func(io.Writer) error {
	return func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	}
}

// replace waits out a virus scanner or another copy of the program: Windows
// refuses to replace a file that is open.
func replace(temporary, path string) error {
	for attempt := 1; ; attempt++ {
		err := os.Rename(temporary, path)
		if err == nil || runtime.GOOS != "windows" || attempt == 10 {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// createFile is WriteFile for a file that must not be replaced: of two programs
// that race, one gets fs.ErrExist.
func createFile(path string, data []byte, mode fs.FileMode) error {
	return publish(path, writerOf(data), mode, func(temporary, path string) error {
		err := os.Link(temporary, path)
		if _, missing := os.Lstat(path); err != nil && missing != nil {
			return os.Rename(temporary, path) // FAT has no links
		}
		return err
	})
}

func publish(path string, write func(io.Writer) error, mode fs.FileMode, move func(temporary, path string) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // people link saves into folders that they synchronise
	}
	temporary, err := writeTemporary(path, write, mode)
	if err == nil {
		defer os.Remove(temporary)
		err = move(temporary, path)
	}
	if err != nil {
		return diskfile.Error("write", path, err)
	}
	syncFolder(filepath.Dir(path))
	return nil
}

func temporaryPrefix(path string) string { return "." + filepath.Base(path) + ".tmp-" }

func writeTemporary(path string, write func(io.Writer) error, mode fs.FileMode) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	removeAbandoned(path)
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), temporaryPrefix(path)+rand.Text()[:10]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		os.Remove(file.Name())
	}
	return file.Name(), err
}

func removeAbandoned(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix(path)) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

// syncFolder makes a rename durable, on the systems that need and allow it.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// setAside renames a file so that it is out of the way but not lost.
func setAside(path, label string) (string, error) {
	aside := unusedName(path, label)
	if err := os.Rename(path, aside); err != nil {
		return "", diskfile.Error("set aside", path, err)
	}
	return aside, nil
}

// unusedName is the first PATH.LABEL-N that does not exist.
func unusedName(path, label string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%s-%d", path, label, n)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// readIfPresent gives nil for a file that does not exist.
func readIfPresent(path string, limit int64) ([]byte, error) {
	data, err := diskfile.Read(path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// writeDated is WriteFile for contents that date from an earlier time, which
// becomes the file's. A file system that refuses it gives the time of writing.
func writeDated(path string, data []byte, at time.Time) error {
	if err := WriteFile(path, data); err != nil {
		return err
	}
	_ = os.Chtimes(path, time.Time{}, at)
	return nil
}
