package clip

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"context"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"
	"time"

	"twoup/emu"
)

const (
	// A GIF counts time in ticks, and browsers stretch any delay shorter than gifLeastDelay.
	gifTick       = 10 * time.Millisecond
	gifLeastDelay = 2
	// A picture every gifStride ticks falls on both odd and even frames, so a
	// sprite that flickers still shows. Every other frame would lose it.
	gifStride = 3

	gifRowsPerLine = 2
	gifTransparent = 0
)

func (j Job) writeGIF(ctx context.Context, file io.Writer) error {
	canvas, hz := j.newCanvas(gifRowsPerLine), j.Footage.Info.FrameRate.Hz()
	encoder := gifEncoder{out: bufio.NewWriter(file)}
	tick, end := 0, max(int(j.Footage.Length().Round(gifTick)/gifTick), gifLeastDelay)
	err := j.draw(ctx, func(frame int, picture emu.Picture, _ []int16) error {
		if tick+gifLeastDelay > end || frame < int((time.Duration(tick)*gifTick).Seconds()*hz) {
			return nil
		}
		canvas.paint(picture)
		err := encoder.add(canvas.Picture, tick)
		tick += gifStride
		return err
	})
	if err != nil {
		return err
	}
	return encoder.finish(end)
}

// gifEncoder writes a GIF89a one picture at a time, where image/gif would need
// them all in memory. Each image holds only what has changed.
type gifEncoder struct {
	out      *bufio.Writer // keeps its first error for Flush
	previous []emu.Pixel
	// pending is the latest image, from the tick since. Its delay comes before
	// it in the file, and is known only when the picture next changes.
	pending []byte
	since   int

	palette palette
	indices []byte
	packed  bytes.Buffer
}

// add shows a picture from a tick on.
func (e *gifEncoder) add(picture emu.Picture, tick int) error {
	if e.previous == nil {
		e.writeHeader(picture)
		e.previous = make([]emu.Pixel, len(picture.Pixels)) // differs from every opaque colour
	}
	changed := e.changedArea(picture)
	if changed.Empty() {
		if tick-e.since < math.MaxUint16-2*gifStride {
			return nil
		}
		changed = image.Rect(0, 0, 1, 1) // one delay can be no longer
	}
	e.writePending(tick)
	e.encodeImage(picture, changed)
	copy(e.previous, picture.Pixels)
	return e.out.Flush()
}

func (e *gifEncoder) finish(tick int) error {
	const trailer = 0x3B
	e.writePending(tick)
	_ = e.out.WriteByte(trailer)
	return e.out.Flush()
}

func appendWords(dst []byte, words ...int) []byte {
	for _, word := range words {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(word))
	}
	return dst
}

func (e *gifEncoder) writeHeader(picture emu.Picture) {
	const (
		noGlobalPalette = "\x70\x00\x00"
		loopForever     = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	_, _ = e.out.Write(append(appendWords([]byte("GIF89a"), picture.Width, picture.Height), noGlobalPalette+loopForever...))
}

func (e *gifEncoder) writePending(until int) {
	// A graphic control extension, for an image that stays in place and has a transparent index.
	const control = "\x21\xF9\x04\x05"
	if e.pending != nil {
		_, _ = e.out.Write(append(appendWords([]byte(control), until-e.since), gifTransparent, 0))
		_, _ = e.out.Write(e.pending)
	}
	e.since = until
}

func (e *gifEncoder) changedArea(picture emu.Picture) (area image.Rectangle) {
	for y := range picture.Height {
		now, before := picture.Pixels[y*picture.Width:][:picture.Width], e.previous[y*picture.Width:]
		left, right := 0, len(now)
		for left < right && now[left] == before[left] {
			left++
		}
		for left < right && now[right-1] == before[right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	return area
}

func (e *gifEncoder) encodeImage(picture emu.Picture, area image.Rectangle) {
	const imageSeparator, hasLocalPalette, maxBlock = 0x2C, 0x80, 255
	e.palette.reset()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := y*picture.Width + area.Min.X; i < y*picture.Width+area.Max.X; i++ {
			e.palette.add(picture.Pixels[i], picture.Pixels[i] != e.previous[i])
		}
	}
	table, bits := e.palette.choose()
	e.indices = e.palette.appendIndices(e.indices[:0])

	// Writing to memory cannot fail, and every index fits the code size.
	e.packed.Reset()
	packer := lzw.NewWriter(&e.packed, lzw.LSB, bits)
	_, _ = packer.Write(e.indices)
	_ = packer.Close()

	e.pending = appendWords(append(e.pending[:0], imageSeparator), area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	e.pending = append(append(append(e.pending, hasLocalPalette|byte(bits-1)), table...), byte(bits))
	for block := range slices.Chunk(e.packed.Bytes(), maxBlock) {
		e.pending = append(append(e.pending, byte(len(block))), block...)
	}
	e.pending = append(e.pending, 0)
}
