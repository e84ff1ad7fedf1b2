package romfile

import (
	"bytes"
	"errors"
	"io"

	"github.com/nwaples/rardecode/v2"

	"twoup/emu/diskfile"
)

// listRAR unpacks every file at once, since those of a solid archive can only be
// reached in order.
func listRAR(file []byte) (members []member, err error) {
	// WinRAR offers dictionaries of gigabytes, but uses none far larger than what it packs.
	archive, err := rardecode.NewReader(bytes.NewReader(file), rardecode.MaxDictionarySize(2*MaxSize))
	if err != nil {
		return nil, rarError(err)
	}
	for budget := int64(MaxSize); ; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return members, nil
		case err != nil:
			return nil, rarError(err)
		case header.IsDir:
			continue
		}
		counted := &io.LimitedReader{R: archive, N: budget + 1}
		contents, err := diskfile.ReadAll(counted, max(header.UnPackedSize, 0), budget)
		if errors.Is(err, diskfile.ErrTooLarge) {
			return nil, err
		}
		// The claimed size counts even for a damaged file, so that many such cannot take unbounded time.
		budget = min(counted.N-1, budget-max(header.UnPackedSize, 0))
		members = append(members, member{header.Name, uint64(len(contents)), func() (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(contents)), rarError(err)
		}})
	}
}

func rarError(err error) error {
	switch {
	case errors.Is(err, rardecode.ErrArchiveEncrypted), errors.Is(err, rardecode.ErrArchivedFileEncrypted):
		return errEncrypted
	case errors.Is(err, rardecode.ErrMultiVolume), errors.Is(err, rardecode.ErrFileNameRequired):
		return errVolumes
	case errors.Is(err, rardecode.ErrDictionaryTooLarge):
		return diskfile.ErrTooLarge
	}
	return err
}
