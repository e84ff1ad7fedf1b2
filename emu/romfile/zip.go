package romfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"io"

	"github.com/ulikunitz/xz/lzma"
)

func listZip(file []byte) ([]member, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	return zipMembers(archive), nil
}

func zipMembers(archive *zip.Reader) (members []member) {
	for _, f := range archive.File {
		members = append(members, member{f.Name, f.UncompressedSize64, func() (io.ReadCloser, error) { return openZipped(archive, f) }})
	}
	return members
}

// openZipped adds the methods that 7-Zip and WinZip offer to those of package zip.
func openZipped(archive *zip.Reader, f *zip.File) (io.ReadCloser, error) {
	const flagEncrypted = 1
	if f.Flags&flagEncrypted != 0 {
		return nil, errEncrypted
	}
	methods := map[uint16]opener{12: openBzip2, 14: zippedLZMA(f.UncompressedSize64), 93: openZstd, 95: openXZ}
	open := methods[f.Method]
	if open == nil {
		return f.Open()
	}
	var openErr error
	archive.RegisterDecompressor(f.Method, func(packed io.Reader) (stream io.ReadCloser) {
		stream, openErr = open(packed)
		return stream
	})
	stream, err := f.Open()
	if openErr != nil {
		return nil, openErr
	}
	return stream, err
}

// zippedLZMA opens a stream of a known size. A zip begins it with a version, a
// length and the properties, where package lzma wants the properties and the size.
func zippedLZMA(size uint64) opener {
	return func(packed io.Reader) (io.ReadCloser, error) {
		var start struct {
			_          [4]byte
			Properties uint8
			Dictionary uint32
		}
		if err := binary.Read(packed, binary.LittleEndian, &start); err != nil {
			return nil, err
		}
		header := binary.LittleEndian.AppendUint32([]byte{start.Properties}, min(start.Dictionary, MaxSize))
		header = binary.LittleEndian.AppendUint64(header, size)
		stream, err := lzma.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(header), packed)))
		return io.NopCloser(stream), err
	}
}
