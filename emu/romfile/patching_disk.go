package romfile

import (
	"bytes"
	"slices"

	"twoup/emu/patch"
)

// A Disk System image starts with a header that counts its sides, or with the first side.
const (
	diskMagic      = "FDS\x1A"
	bareDiskMagic  = "\x01*NINTENDO-HVC*"
	diskHeaderSize = 16
	diskSideSize   = 65500
)

// patchDisk supposes that the patch's author had a header if this copy has one,
// unless the patch shows otherwise.
func patchDisk(image []byte, p patch.Patch) (Patched, error) {
	sides, header := image, make([]byte, diskHeaderSize)
	copy(header, append([]byte(diskMagic), byte(len(image)/diskSideSize)))
	own, other := []byte(nil), header
	if bytes.HasPrefix(image, []byte(diskMagic)) && len(image) >= diskHeaderSize {
		sides, own, other = image[diskHeaderSize:], image[:diskHeaderSize], nil
	}
	headers := [][]byte{own, other}
	if ips, ok := p.(patch.IPS); ok && fitOf(ips, sides, len(other)).outweighs(fitOf(ips, sides, len(own))) {
		slices.Reverse(headers)
	}
	return patchUnder(headers, sides, p)
}
