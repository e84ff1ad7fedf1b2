package patch

import (
	"bytes"
	"io"

	"github.com/ulikunitz/xz/lzma"
)

// compressorLZMA is xdelta3's number for its default secondary compressor.
const compressorLZMA = 2

// unpackSections replaces each compressed section with its contents. Such a
// section is its size and a part of an xz stream, which goes on in the same
// section of the next window and is never finished.
func unpackSections(windows []vcdiffWindow, limit int) error {
	for section := range sectionCount {
		var (
			stream []byte
			packed []*[]byte
			sizes  []int
			total  int
		)
		for i := range windows {
			if w := &windows[i]; w.packed>>section&1 != 0 {
				r := reader{rest: w.sections[section]}
				size := r.septets()
				if size > limit-total {
					return ErrTooLarge
				}
				packed, sizes, total, stream = append(packed, &w.sections[section]), append(sizes, size), total+size, append(stream, r.rest...)
			}
		}
		if total == 0 {
			continue
		}
		contents, err := unpackUnfinishedXZ(stream, total)
		if err != nil {
			return ErrDamaged
		}
		for i, section := range packed {
			*section, contents = contents[:sizes[i]], contents[sizes[i]:]
		}
	}
	return nil
}

// unpackUnfinishedXZ skips the headers of the stream and of its one block, and
// reads the LZMA2 chunks after them.
func unpackUnfinishedXZ(stream []byte, size int) ([]byte, error) {
	const streamHeaderSize, endOfChunks = 12, 0
	r := reader{rest: stream}
	r.take(streamHeaderSize)
	r.take(r.bigEndian(1)*4 + 3)
	chunks, err := lzma.Reader2Config{DictCap: max(size, lzma.MinDictCap)}.NewReader2(bytes.NewReader(append(r.rest, endOfChunks)))
	if err != nil {
		return nil, err
	}
	contents := make([]byte, size)
	_, err = io.ReadFull(chunks, contents)
	return contents, err
}
