package romfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"twoup/emu/patch"
)

// patchesIn gives the file itself or, for an archive, every distinct patch in it.
func patchesIn(file []byte) ([]ROM, error) {
	list := archiveFormat(file)
	if list == nil {
		return []ROM{{Image: file}}, nil
	}
	u := newUnpacker(func([]byte) bool { return false })
	if err := u.unpack("", func() ([]member, error) { return list(file) }, 0); err != nil {
		return nil, err
	}
	if len(u.Patches) == 0 {
		return nil, cmp.Or(u.skipped, patch.ErrUnknownFormat)
	}
	return u.Patches, nil
}

// ParsePatch reads a patch, or an archive that holds one.
func ParsePatch(file []byte) (patch.Patch, error) {
	found, err := patchesIn(file)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("the archive holds %d patches: unpack the one that you want", len(found))
	}
	return patch.Parse(found[0].Image)
}

// Patched is a ROM with a patch applied.
type Patched struct {
	Image []byte
	// Source is the ROM under the header that the patch's author had, so that it
	// differs from Image only where the patch meant it to.
	Source []byte
	// Guessed says that an IPS patch was applied as if made without a copier
	// header, although it may have been made with one.
	Guessed bool
}

// Patch applies a patch, whatever header or padding this copy of the ROM has.
func Patch(image []byte, isROM func([]byte) bool, p patch.Patch, author CopierHeader) (Patched, error) {
	if bytes.HasPrefix(image, []byte(inesMagic)) && len(image) >= inesHeaderSize {
		return patchNES(inesHeader(image), image[inesHeaderSize:], p)
	}
	if bytes.HasPrefix(image, []byte(diskMagic)) || bytes.HasPrefix(image, []byte(bareDiskMagic)) {
		return patchDisk(image, p)
	}
	return patchSNES(image, isROM, p, author)
}

// patchUnder tries each header that the patch's author may have had, in order.
func patchUnder(headers [][]byte, contents []byte, p patch.Patch) (result Patched, err error) {
	for _, header := range headers {
		result.Source = slices.Concat(header, contents)
		if result.Image, err = p.Apply(result.Source, MaxSize); !errors.Is(err, patch.ErrOtherSource) {
			break
		}
	}
	return result, err
}
