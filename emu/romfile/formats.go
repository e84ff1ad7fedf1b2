package romfile

import (
	"archive/tar"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"hash/crc32"
	"io"

	"github.com/bodgit/sevenzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"twoup/emu/diskfile"
)

// member is one file in an archive.
type member struct {
	name string
	// size is what the archive claims, or 0 if it does not say.
	size uint64
	open func() (io.ReadCloser, error)
}

type lister func(file []byte) ([]member, error)

const gzipMagic = "\x1F\x8B\x08"

var formats = [...]struct {
	offset int
	magic  string
	list   lister
}{
	{0, "PK\x03\x04", listZip},
	{0, "PK\x05\x06", listZip}, // an empty one
	{0, "PK00PK\x03\x04", listZip},
	{0, "7z\xBC\xAF\x27\x1C", listSevenZip},
	{0, gzipMagic, listGzip},
	{0, "\xFD7zXZ\x00", listStream(openXZ)},
	{0, "\x28\xB5\x2F\xFD", listStream(openZstd)},
	{4, "1AY&SY", listStream(openBzip2)},
	{257, "ustar", listTar},
	{0, "Rar!\x1A\x07", listRAR},
}

// IsArchive reports whether a file begins as an archive does.
func IsArchive(file []byte) bool { return archiveFormat(file) != nil }

// archiveFormat gives nil for a file that is no archive.
func archiveFormat(file []byte) lister {
	for _, format := range formats {
		if len(file) > format.offset && bytes.HasPrefix(file[format.offset:], []byte(format.magic)) {
			return format.list
		}
	}
	return nil
}

func listSevenZip(file []byte) (members []member, err error) {
	archive, err := sevenzip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	for _, f := range archive.File {
		members = append(members, member{f.Name, f.UncompressedSize, func() (io.ReadCloser, error) { return openChecked(f) }})
	}
	return members, nil
}

// openChecked adds the CRC check that package sevenzip leaves to its callers.
func openChecked(f *sevenzip.File) (io.ReadCloser, error) {
	stream, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	contents, err := diskfile.ReadAll(stream, int64(f.UncompressedSize), MaxSize)
	if err == nil && f.CRC32 != 0 && crc32.ChecksumIEEE(contents) != f.CRC32 {
		err = errDamaged
	}
	return io.NopCloser(bytes.NewReader(contents)), err
}

func listTar(file []byte) (members []member, err error) {
	rest := bytes.NewReader(file)
	for archive := tar.NewReader(rest); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return members, nil
		}
		if err != nil {
			return nil, err
		}
		if header.Typeflag == tar.TypeReg {
			contents := io.NewSectionReader(rest, rest.Size()-int64(rest.Len()), header.Size)
			members = append(members, member{header.Name, uint64(header.Size), func() (io.ReadCloser, error) { return io.NopCloser(contents), nil }})
		}
	}
}

func listGzip(file []byte) ([]member, error) {
	rest := bytes.NewBuffer(file)
	stream, err := gzip.NewReader(rest)
	if err != nil {
		return nil, err
	}
	return []member{{name: stream.Name, open: func() (io.ReadCloser, error) { return paddedGzip{stream, rest}, nil }}}, nil
}

// paddedGzip ignores what follows the last of a file's streams, as gzip itself does.
type paddedGzip struct {
	*gzip.Reader
	rest *bytes.Buffer
}

func (g paddedGzip) Read(p []byte) (int, error) {
	g.Multistream(false)
	n, err := g.Reader.Read(p)
	if errors.Is(err, io.EOF) && bytes.HasPrefix(g.rest.Bytes(), []byte(gzipMagic)) {
		err = g.Reset(g.rest)
	}
	return n, err
}

// opener starts to unpack one compressed stream.
type opener func(packed io.Reader) (io.ReadCloser, error)

// listStream is for a format that holds one file, without its name.
func listStream(open opener) lister {
	return func(file []byte) ([]member, error) {
		return []member{{open: func() (io.ReadCloser, error) { return open(bytes.NewReader(file)) }}}, nil
	}
}

func openBzip2(packed io.Reader) (io.ReadCloser, error) {
	return io.NopCloser(bzip2.NewReader(packed)), nil
}

func openXZ(packed io.Reader) (io.ReadCloser, error) {
	stream, err := xz.NewReader(packed)
	return io.NopCloser(stream), err
}

func openZstd(packed io.Reader) (io.ReadCloser, error) {
	stream, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(2*MaxSize))
	if err != nil {
		return nil, err
	}
	return stream.IOReadCloser(), nil
}
