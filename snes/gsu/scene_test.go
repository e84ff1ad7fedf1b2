package gsu

import (
	"bytes"
	"slices"
	"testing"
)

// repeated is a LOOP, whose body's last byte follows the instruction itself.
func repeated(times uint8, body ...byte) []byte {
	last := len(body) - 1
	return slices.Concat([]byte{0xAC, times, 0x2F, 0x1D}, body[:last], []byte{0x3C, body[last]})
}

// onLines repeats some code for so many lines of the screen, from a column that moves.
func onLines(lines uint8, code []byte) []byte {
	body := slices.Concat([]byte{0x23, 0x55, 0xB3, 0x11, 0xC0, 0xD2}, code, []byte{0xE4})
	return slices.Concat([]byte{0xA4, lines}, body, []byte{0x08, uint8(-len(body) - 2), opNOP})
}

// sceneProgram draws as a polygon game does. It calls three routines in turn for
// ever, each of which begins in ROM and moves the cache to its inner loop.
func sceneProgram() []byte {
	const routineSize = 0x400
	setUp := bytes.Repeat([]byte{0x3D, 0xA0, 0x10, 0x59, 0x96, 0x3E, 0x77, 0xD0, 0x3E, 0xA0, 0x11}, 6)
	routines := [][]byte{
		// Products of words in RAM, as for a matrix.
		repeated(4, bytes.Repeat([]byte{0x16, 0x4A, 0xDA, 0xB5, 0x9F, 0x29, 0x50, 0xB9, 0x3A, 0xDA}, 9)...),
		// Spans of one colour.
		slices.Concat([]byte{0xB3, 0x4E}, onLines(20, repeated(45, 0x4C))),
		// Spans from a texture in ROM.
		onLines(10, repeated(16, 0x70, 0x1E, 0x3E, 0x51, 0x27, 0x55, 0x28, 0x53, 0xDF, 0x4C)),
	}
	program := make([]byte, routineSize*(1+len(routines)))
	calls := []byte{0xF5, 0x33, 0x01, 0xFA, 0x00, 0xF0}
	for i, routine := range routines {
		start := routineSize * (1 + i)
		calls = append(calls, 0x94, 0xFF, 0x00, uint8(0x80+start>>8), opNOP)
		copy(program[start:], slices.Concat(setUp, []byte{0x02}, routine, []byte{0x9B, opNOP}))
	}
	copy(program, append(calls, 0x05, uint8(-len(calls)-2), opNOP))
	return program
}

const frameClocks = 357_366

// One operation is a frame of drawing in 16 colours.
func BenchmarkScene(b *testing.B) {
	g := start(ownsAll|1, sceneProgram()...)
	for b.Loop() {
		g.RunTo(g.Clock + frameClocks)
	}
	if !g.Running {
		b.Error("the program has stopped")
	}
}
