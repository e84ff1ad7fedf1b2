// Package patch applies the IPS, BPS, UPS and xdelta patches in which ROM hacks
// and translations are shared.
package patch

import (
	"bytes"
	"errors"
)

// Why a patch does not apply.
var (
	ErrUnknownFormat  = errors.New("it is not an IPS, BPS, UPS or xdelta patch")
	ErrDamaged        = errors.New("the patch is damaged or cut short")
	ErrOtherSource    = errors.New("the patch was made for another ROM, or another revision of this one")
	ErrAlreadyPatched = errors.New("this ROM has that patch in it already")
	ErrTooLarge       = errors.New("the patched ROM would be too large")
)

// Patch is a parsed patch of any format.
type Patch interface {
	// Apply gives the patched copy of source, of at most limit bytes. A format
	// that knows its source's length ignores padding after that.
	Apply(source []byte, limit int) ([]byte, error)
}

// Checked is a Patch that names its source.
type Checked interface {
	Patch
	Source() (size int, crc32 uint32)
}

// Detect reports whether a file is meant as a patch, whole or not.
func Detect(file []byte) bool {
	_, err := Parse(file)
	// A readme can begin with the word that begins an IPS file.
	return !errors.Is(err, ErrUnknownFormat) && (!bytes.HasPrefix(file, []byte(ipsMagic)) || bytes.IndexByte(file, 0) >= 0)
}

// Parse recognises a patch by its contents.
func Parse(file []byte) (Patch, error) {
	switch {
	case bytes.HasPrefix(file, []byte(ipsMagic)):
		return IPS(file[len(ipsMagic):]), nil
	case bytes.HasPrefix(file, []byte("BPS1")):
		return parseChecked(file, applyBPS)
	case bytes.HasPrefix(file, []byte("UPS1")):
		return parseChecked(file, applyUPS)
	case bytes.HasPrefix(file, []byte(vcdiffMagic)):
		return vcdiff(file[len(vcdiffMagic):]), nil
	}
	return nil, ErrUnknownFormat
}

// reader takes from the front of a patch. Past the end it gives zeros and
// remembers, so callers check once a record.
type reader struct {
	rest    []byte
	overrun bool
}

func (r *reader) take(count int) []byte {
	if count < 0 || count > len(r.rest) {
		r.rest, r.overrun = nil, true
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) bigEndian(size int) (value int) {
	for _, b := range r.take(size) {
		value = value<<8 | int(b)
	}
	return value
}

// number reads the variable-length integer of BPS and UPS: seven bits a byte,
// lowest first, with bit 7 on the last. Each further byte also adds one at its
// own weight, so that no number has two spellings.
func (r *reader) number() int {
	const largest = 1<<31 - 1
	var value uint64
	for weight := uint64(1); !r.overrun && value <= largest; {
		b := uint64(r.bigEndian(1))
		if value += b & 0x7F * weight; b&0x80 != 0 && value <= largest {
			return int(value)
		}
		weight <<= 7
		value += weight
	}
	r.rest, r.overrun = nil, true
	return 0
}
