// Package pixels codes a sequence of a console's pictures without loss.
//
// Each picture is coded against the few before it, in blocks of 8 by 8. A block
// names a motion vector, and is either an exact copy from there or is coded pixel
// by pixel. A pixel is coded as the first of a few guesses that is right, and
// those guesses learn from all earlier pictures. A Decoder must therefore be given
// every picture that its Encoder made, in order.
package pixels

import (
	"encoding/binary"
	"errors"

	"github.com/zeebo/xxh3"

	"twoup/emu"
)

// MaxPixels bounds a picture's area, and maxSide its width and height. The widest
// viewport with the finest Mode 7 is well within them.
const (
	MaxPixels = 2 << 20
	maxSide   = 4096
)

// The errors of coding.
var (
	ErrSize    = errors.New("the picture is empty or too large")
	ErrCorrupt = errors.New("the picture is not the one that was sent")
)

// header precedes each picture's coded bits.
type header struct {
	Width, Height uint16
	Viewport      emu.Viewport
	Interlaced    bool
	Checksum      uint32
}

var headerSize = binary.Size(header{})

func sizeIsValid(width, height int) bool {
	return min(width, height) > 0 && max(width, height) <= maxSide && width*height <= MaxPixels
}

// codec is the state that an Encoder and its Decoder keep alike.
type codec struct {
	bits    bitCoder
	current plane
	// earlier holds the last pictures, the newest first.
	earlier [history]plane
	blocks  blockModel
	colors  pixelModel
	row     []block
}

// begin makes room for a picture. A picture of another size starts from black.
func (c *codec) begin(width, height int) {
	if c.current.width != width || c.current.height != height {
		c.current = newPlane(width, height)
		for age := range c.earlier {
			c.earlier[age] = newPlane(width, height)
		}
		c.row = make([]block, (width+blockSize-1)/blockSize)
	}
	oldest := c.earlier[history-1]
	copy(c.earlier[1:], c.earlier[:])
	c.earlier[0], c.current = c.current, oldest
	clear(c.row)
}

// codePicture writes the current plane, or reads it.
func (c *codec) codePicture(search *motionSearch) {
	for top := 0; top < c.current.height; top += blockSize {
		height := min(blockSize, c.current.height-top)
		var left block
		for i := range c.row {
			area := rect{c.current.offset(i*blockSize, top), min(blockSize, c.current.width-i*blockSize), height}
			var b block
			if search != nil {
				b = search.choose(c, area)
			}
			b = c.blocks.code(&c.bits, b, left, c.row[i])
			if c.row[i], left = b, b; b.exact && c.bits.reading {
				c.copyBlock(area, b.motion)
			}
		}
		// Whole rows go in order, so that the pixel above and to the right is always known.
		for y := top; y < top+height; y++ {
			for i, b := range c.row {
				if !b.exact {
					c.codeRun(c.current.offset(i*blockSize, y), min(blockSize, c.current.width-i*blockSize), b.motion)
				}
			}
		}
	}
}

// Encoder codes pictures. The zero Encoder is ready for use.
type Encoder struct {
	codec
	search motionSearch
}

// Append codes a picture after dst.
func (e *Encoder) Append(dst []byte, p emu.Picture) ([]byte, error) {
	if !sizeIsValid(p.Width, p.Height) {
		return dst, ErrSize
	}
	dst, err := binary.Append(dst, binary.BigEndian, header{uint16(p.Width), uint16(p.Height), p.Viewport, p.Interlaced, uint32(xxh3.Hash(p.Bytes()))})
	if err != nil {
		return dst, err
	}
	e.begin(p.Width, p.Height)
	for y := range p.Height {
		copy(e.current.line(y), p.Pixels[y*p.Width:])
	}
	e.search = motionSearch{}
	e.bits.startWriting(dst)
	e.codePicture(&e.search)
	return e.bits.finishWriting(), nil
}

// Decoder reads what an Encoder wrote. The zero Decoder is ready for use.
type Decoder struct {
	codec
	pixels []emu.Pixel
}

// Decode reads an untrusted picture, in a time that depends only on its size. The
// picture is valid until the next call. After an error the Decoder is of no more use.
func (d *Decoder) Decode(data []byte) (emu.Picture, error) {
	var h header
	if _, err := binary.Decode(data, binary.BigEndian, &h); err != nil || !h.Viewport.Valid() {
		return emu.Picture{}, ErrCorrupt
	}
	p := emu.Picture{Width: int(h.Width), Height: int(h.Height), Viewport: h.Viewport, Interlaced: h.Interlaced}
	if !sizeIsValid(p.Width, p.Height) {
		return emu.Picture{}, ErrSize
	}
	d.begin(p.Width, p.Height)
	d.bits.startReading(data[headerSize:])
	d.codePicture(nil)
	d.pixels = d.pixels[:0]
	for y := range p.Height {
		d.pixels = append(d.pixels, d.current.line(y)...)
	}
	if p.Pixels = d.pixels; uint32(xxh3.Hash(p.Bytes())) != h.Checksum {
		return emu.Picture{}, ErrCorrupt
	}
	return p, nil
}
