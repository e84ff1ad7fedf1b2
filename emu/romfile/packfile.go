package romfile

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"sync"
)

// maxZippedPackFile bounds the memory that one file of a zipped pack can take.
// It is nearly an hour of music.
const maxZippedPackFile = 512 << 20

// PackFile is a file of an MSU-1 pack, loose or in a zip.
type PackFile struct {
	// Path is the file's own, or its zip's.
	Path string
	Size int64

	zipped bool
	index  int
}

// PackReader reads a PackFile. Several goroutines may use one.
type PackReader interface {
	io.ReaderAt
	io.Closer
}

// Open starts to read the file.
func (f PackFile) Open() (PackReader, error) {
	if !f.zipped {
		file, err := os.Open(f.Path)
		if err != nil {
			return nil, err
		}
		return file, nil
	}
	archive, err := zip.OpenReader(f.Path)
	if err != nil {
		return nil, err
	}
	var stream io.ReadCloser
	if err = errDamaged; f.index < len(archive.File) { // the zip may have been replaced
		stream, err = openZipped(&archive.Reader, archive.File[f.index])
	}
	if err != nil {
		archive.Close()
		return nil, explain(err)
	}
	return &zippedReader{Closer: archive, rest: io.LimitReader(stream, f.Size)}, nil
}

// zippedReader unpacks a file only as far as it is read, and keeps that part,
// since music loops and a rollback goes back in it.
type zippedReader struct {
	io.Closer

	mu       sync.Mutex
	rest     io.Reader
	unpacked bytes.Buffer
}

func (z *zippedReader) ReadAt(dst []byte, offset int64) (int, error) {
	z.mu.Lock()
	defer z.mu.Unlock()
	if missing := offset + int64(len(dst)) - int64(z.unpacked.Len()); missing > 0 {
		_, _ = io.CopyN(&z.unpacked, z.rest, missing) // a damaged file ends early, as below
	}
	return bytes.NewReader(z.unpacked.Bytes()).ReadAt(dst, offset)
}
