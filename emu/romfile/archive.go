package romfile

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bodgit/sevenzip"
	"github.com/zeebo/xxh3"
	"golang.org/x/text/encoding/charmap"

	"twoup/emu/diskfile"
	"twoup/emu/patch"
)

// A ROM in a tar in a gzip in a zip is as deep as people go.
const maxNesting = 3

var (
	errExpands   = fmt.Errorf("the archive expands to more than %d MiB", MaxSize>>20)
	errEncrypted = errors.New("the archive needs a password: unpack it first")
	errDamaged   = errors.New("the archive is damaged or cut short")
	errVolumes   = errors.New("the archive is in several parts: unpack it first")
)

// unpacker searches an archive, and those inside it.
type unpacker struct {
	Contents
	isROM  func(image []byte) bool
	budget uint64 // bytes that may still be unpacked
	// seen has the hashes of what was kept, since a copy of it is not.
	seen map[xxh3.Uint128]bool
	// skipped is the error of the first member that would not open. It is reported
	// if no ROM is found, since that member may have been the ROM.
	skipped error
}

func newUnpacker(isROM func(image []byte) bool) *unpacker {
	return &unpacker{isROM: isROM, budget: MaxSize, seen: map[xxh3.Uint128]bool{}}
}

func (u *unpacker) unpack(name string, list func() ([]member, error), depth int) (err error) {
	defer func() {
		if recover() != nil { // the many decoders are not all hardened
			err = errDamaged
		}
	}()
	members, err := list()
	if err != nil {
		return explain(err)
	}
	count := len(members)
	members = slices.DeleteFunc(members, func(m member) bool { return isMSU1File(m.name) })
	u.HasPack = u.HasPack || len(members) < count
	claimed := uint64(0)
	for _, m := range members {
		if claimed += min(m.size, MaxSize+1); claimed > u.budget {
			return errExpands
		}
	}
	for _, m := range members {
		// A member that will not open is skipped, unless its name is a ROM's: then
		// another ROM in the archive would be played in its place without a word.
		entry := path.Join(name, legible(m.name))
		err := u.search(entry, m, depth)
		if errors.Is(err, errExpands) || err != nil && hasROMExtension(entry) {
			return err
		}
		u.skipped = cmp.Or(u.skipped, err)
	}
	return nil
}

func (u *unpacker) search(entry string, m member, depth int) error {
	contents, err := u.read(m)
	if err != nil {
		return explain(err)
	}
	switch list := archiveFormat(contents); {
	case list != nil && depth+1 < maxNesting:
		return u.unpack(entry, func() ([]member, error) { return list(contents) }, depth+1)
	case patch.Detect(contents):
		u.keep(&u.Patches, entry, contents)
	case u.isROM(contents):
		u.keep(&u.ROMs, entry, contents)
	}
	return nil
}

func (u *unpacker) keep(among *[]ROM, entry string, contents []byte) {
	if hash := xxh3.Hash128(contents); !u.seen[hash] {
		u.seen[hash] = true
		*among = append(*among, ROM{Entry: entry, Image: contents})
	}
}

// isMSU1File knows the tracks and the data of a pack, which can be far larger than MaxSize.
func isMSU1File(name string) bool {
	name = "/" + strings.ToLower(legible(name))
	return slices.ContainsFunc([]string{".pcm", ".msu", "/msu1.rom", "/msu1/data.rom"}, func(end string) bool { return strings.HasSuffix(name, end) })
}

func (u *unpacker) read(m member) ([]byte, error) {
	// The size that a member claims comes off the budget even if the member is
	// damaged, so that many damaged members cannot take unbounded time.
	if m.size > u.budget {
		return nil, diskfile.ErrTooLarge
	}
	limit := u.budget
	u.budget -= m.size
	stream, err := m.open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	counted := &io.LimitedReader{R: stream, N: int64(limit) + 1}
	contents, err := diskfile.ReadAll(counted, int64(m.size), int64(limit))
	u.budget = min(u.budget, uint64(max(counted.N-1, 0)))
	return contents, err
}

// legible makes a name from an old archive one that can be shown, typed and stored.
func legible(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning there
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func explain(err error) error {
	sevenZipErr, _ := errors.AsType[*sevenzip.ReadError](err)
	switch {
	case errors.Is(err, diskfile.ErrTooLarge):
		return errExpands
	case errors.Is(err, errEncrypted), sevenZipErr != nil && sevenZipErr.Encrypted:
		return errEncrypted
	case errors.Is(err, errVolumes):
		return err
	case errors.Is(err, zip.ErrAlgorithm):
		return errors.New("the archive uses an uncommon compression method: unpack it first")
	default:
		return errDamaged
	}
}
