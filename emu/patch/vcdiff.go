package patch

import (
	"errors"
	"hash/adler32"
)

const vcdiffMagic = "\xD6\xC3\xC4\x00"

// The bits of the header's indicator, and of each window's. The last of each is
// xdelta3's addition to RFC 3284.
const (
	vcdCompressed = 1 << 0
	vcdCodeTable  = 1 << 1
	vcdAppHeader  = 1 << 2

	vcdSource  = 1 << 0
	vcdTarget  = 1 << 1
	vcdAdler32 = 1 << 2
)

// A window has three sections.
const (
	sectionData = iota
	sectionInstructions
	sectionAddresses
	sectionCount
)

var errXdeltaVariant = errors.New("the xdelta patch is packed in an uncommon way (DJW, FGK or its own code table): apply it with xdelta3 first")

// vcdiff is what xdelta3 writes (RFC 3284): windows that each make a piece of the
// target by adding bytes, and copying from the source or from the target so far.
type vcdiff []byte

type vcdiffWindow struct {
	indicator                 int
	segmentSize, segmentStart int
	targetSize                int
	// packed has a bit for each section that is compressed.
	packed   int
	adler    uint32
	sections [sectionCount][]byte
}

func (p vcdiff) Apply(source []byte, limit int) ([]byte, error) {
	windows, err := p.windows(limit)
	if err != nil {
		return nil, err
	}
	var target []byte
	for _, w := range windows {
		from := source
		if w.indicator&vcdTarget != 0 {
			from = target
		}
		if w.segmentStart > len(from) || w.segmentSize > len(from)-w.segmentStart {
			return nil, p.mismatch(windows, source)
		}
		if w.targetSize > limit-len(target) {
			return nil, ErrTooLarge
		}
		piece, ok := w.decode(from[w.segmentStart:][:w.segmentSize])
		if !ok {
			return nil, ErrDamaged
		}
		if w.indicator&vcdAdler32 != 0 && adler32.Checksum(piece) != w.adler {
			return nil, p.mismatch(windows, source)
		}
		target = append(target, piece...)
	}
	return target, nil
}

// mismatch says why a source does not fit. The windows' checksums are of the target,
// so they also show whether the source is the target already.
func (vcdiff) mismatch(windows []vcdiffWindow, source []byte) error {
	for _, w := range windows {
		if len(source) < w.targetSize || adler32.Checksum(source[:w.targetSize]) != w.adler {
			return ErrOtherSource
		}
		source = source[w.targetSize:]
	}
	return ErrAlreadyPatched
}

func (p vcdiff) windows(limit int) (windows []vcdiffWindow, err error) {
	r := reader{rest: p}
	indicator, compressor := r.bigEndian(1), 0
	if indicator&vcdCompressed != 0 {
		compressor = r.bigEndian(1)
	}
	if indicator&vcdCodeTable != 0 {
		return nil, errXdeltaVariant
	}
	if indicator&vcdAppHeader != 0 {
		r.take(r.septets())
	}
	for len(r.rest) > 0 {
		w, ok := readWindow(&r)
		if !ok {
			return nil, ErrDamaged
		}
		if w.packed != 0 && compressor != compressorLZMA {
			return nil, errXdeltaVariant
		}
		windows = append(windows, w)
	}
	if r.overrun || len(windows) == 0 {
		return nil, ErrDamaged
	}
	return windows, unpackSections(windows, limit)
}

func readWindow(r *reader) (w vcdiffWindow, ok bool) {
	if w.indicator = r.bigEndian(1); w.indicator&(vcdSource|vcdTarget) != 0 {
		w.segmentSize, w.segmentStart = r.septets(), r.septets()
	}
	body := reader{rest: r.take(r.septets())}
	w.targetSize, w.packed = body.septets(), body.bigEndian(1)
	sizes := [sectionCount]int{body.septets(), body.septets(), body.septets()}
	if w.indicator&vcdAdler32 != 0 {
		w.adler = uint32(body.bigEndian(4))
	}
	for i, size := range sizes {
		w.sections[i] = body.take(size)
	}
	return w, !r.overrun && !body.overrun
}

// septets reads VCDIFF's integer: seven bits a byte, highest first, with bit 7
// on all but the last.
func (r *reader) septets() (value int) {
	for value < 1<<24 {
		b := r.bigEndian(1)
		if value = value<<7 | b&0x7F; b&0x80 == 0 {
			return value
		}
	}
	r.rest, r.overrun = nil, true
	return 0
}

// decode makes the window's piece of the target. Its addresses count through the
// segment, and on through the piece itself.
func (w *vcdiffWindow) decode(segment []byte) (piece []byte, ok bool) {
	data, instructions := reader{rest: w.sections[sectionData]}, reader{rest: w.sections[sectionInstructions]}
	addresses := addressCache{reader: reader{rest: w.sections[sectionAddresses]}}
	piece = make([]byte, w.targetSize)
	at := 0
	for len(instructions.rest) > 0 {
		for _, step := range decodeOpcode(instructions.bigEndian(1)) {
			if step.kind != stepNone && step.size == 0 {
				step.size = instructions.septets()
			}
			if step.size > len(piece)-at {
				return nil, false
			}
			out := piece[at:][:step.size]
			switch step.kind {
			case stepAdd:
				copy(out, data.take(step.size))
			case stepRun:
				fill := byte(data.bigEndian(1))
				for i := range out {
					out[i] = fill
				}
			case stepCopy:
				from := addresses.next(step.mode, len(segment)+at)
				if from < 0 || from >= len(segment)+at {
					return nil, false
				}
				// Past the segment it goes a byte at a time, since it may overlap to make a run.
				for i := copy(out, segment[min(from, len(segment)):]); i < len(out); i++ {
					out[i] = piece[from+i-len(segment)]
				}
			}
			at += step.size
		}
	}
	return piece, at == len(piece) && !data.overrun && !instructions.overrun && !addresses.overrun
}

const (
	stepNone = iota
	stepAdd
	stepRun
	stepCopy
)

// step is one instruction. With size 0, its size follows the opcode.
type step struct{ kind, size, mode int }

// decodeOpcode is the default code table, of RFC 3284's section 5.6.
func decodeOpcode(opcode int) [2]step {
	switch {
	case opcode == 0:
		return [2]step{{kind: stepRun}}
	case opcode < 19:
		return [2]step{{kind: stepAdd, size: opcode - 1}}
	case opcode < 163:
		n := opcode - 19
		size := n % 16
		if size > 0 {
			size += 3
		}
		return [2]step{{stepCopy, size, n / 16}}
	case opcode < 235:
		n := opcode - 163
		return [2]step{{kind: stepAdd, size: n%12/3 + 1}, {stepCopy, n%3 + 4, n / 12}}
	case opcode < 247:
		n := opcode - 235
		return [2]step{{kind: stepAdd, size: n%4 + 1}, {stepCopy, 4, n/4 + 6}}
	}
	return [2]step{{stepCopy, 4, opcode - 247}, {kind: stepAdd, size: 1}}
}

// addressCache reads the addresses of copies, most of which refer to earlier ones.
type addressCache struct {
	reader
	near  [4]int
	count int
	same  [3 * 256]int
}

func (c *addressCache) next(mode, here int) (address int) {
	const absolute, backwards, firstNear, firstSame = 0, 1, 2, 6
	switch {
	case mode == absolute:
		address = c.septets()
	case mode == backwards:
		address = here - c.septets()
	case mode < firstSame:
		address = c.near[mode-firstNear] + c.septets()
	default:
		address = c.same[(mode-firstSame)*256+c.bigEndian(1)]
	}
	if address >= 0 {
		c.near[c.count%len(c.near)], c.same[address%len(c.same)] = address, address
		c.count++
	}
	return address
}
