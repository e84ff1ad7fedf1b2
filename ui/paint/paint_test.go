package paint

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"twoup/assets"
	"twoup/emu/emutest"
)

var body = Font{Regular, 15}

func newTypesetter(t *testing.T, cacheDir string) *Typesetter {
	t.Helper()
	typesetter, err := NewTypesetter(cacheDir)
	if err != nil {
		t.Fatal(err)
	}
	return typesetter
}

func TestLinesBreakBetweenWords(t *testing.T) {
	typesetter := newTypesetter(t, "")
	const text = "one two three four five"
	width := typesetter.Width("one two thr", body)
	for limit, want := range map[int][]string{0: {"one two", "three four", "five"}, 1: {"one two t…"}} {
		if got := typesetter.Lines(text, body, width, limit); !slices.Equal(got, want) {
			t.Errorf("in %d lines: %q, want %q", limit, got, want)
		}
	}
}

func TestABrokenWordLeavesMoreThanALetterForTheNextLine(t *testing.T) {
	typesetter := newTypesetter(t, "")
	want := []string{"Moonlightchall", "enge 2"}
	if got := typesetter.Lines("Moonlightchallenge 2", body, typesetter.Width("Moonlightchalleng", body), 2); !slices.Equal(got, want) {
		t.Errorf("the lines are %q, want %q", got, want)
	}
}

func TestLinesAlwaysFitAndLoseNothingUnannounced(t *testing.T) {
	typesetter, random := newTypesetter(t, ""), rand.New(rand.NewPCG(1, 2))
	pieces := []string{" ", " ", "-", "word", "WWWWWWWW", "e\u0301", "ёж", "/path", "1.5"}
	for range 400 {
		var text strings.Builder
		for range 1 + random.IntN(25) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		typesetter.Prepare([]float32{1, 1.375, 3.5}[random.IntN(3)])
		width, limit := 30+200*random.Float32(), random.IntN(4)
		lines := typesetter.Lines(strings.TrimSpace(text.String()), body, width, limit)
		for _, line := range lines {
			if typesetter.Width(line, body) > width+slack || strings.HasPrefix(line, "\u0301") || limit > 0 && len(lines) > limit {
				t.Fatalf("%q in %d lines of %v gave %q", text.String(), limit, width, lines)
			}
		}
		kept, cut := strings.CutSuffix(strings.ReplaceAll(strings.Join(lines, ""), " ", ""), Ellipsis)
		if whole := strings.ReplaceAll(text.String(), " ", ""); !strings.HasPrefix(whole, kept) || cut == (kept == whole) {
			t.Fatalf("%q became %q", text.String(), lines)
		}
	}
}

// collectionOf joins fonts into one file, moving their tables' offsets to match.
func collectionOf(fonts ...[]byte) []byte {
	order := binary.BigEndian
	file := order.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(fonts)))
	file = append(file, make([]byte, 4*len(fonts))...)
	for i, font := range fonts {
		start := len(file)
		order.PutUint32(file[12+4*i:], uint32(start))
		file = append(file, font...)
		for table := range int(order.Uint16(font[4:])) {
			offset := file[start+12+16*table+8:]
			order.PutUint32(offset, order.Uint32(offset)+uint32(start))
		}
	}
	return file
}

func TestTheNamedFontOfACollectionIsRead(t *testing.T) {
	for index, hasLetters := range []bool{false, true} {
		face, err := parseTypeface(collectionOf(assets.IconFont, assets.RegularFont), index)
		if err != nil || face.has('ж') != hasLetters {
			t.Errorf("font %d is not the one read: %v", index, err)
		}
	}
}

func TestOtherScriptsComeFromTheSystemsFonts(t *testing.T) {
	const arabic = "سلام"
	typesetter := newTypesetter(t, t.TempDir())
	if shown := typesetter.run(arabic, body).text; strings.TrimSpace(shown) != "" {
		t.Errorf("%q is shown before its font is found", shown)
	}
	for !typesetter.Prepare(1) {
		time.Sleep(10 * time.Millisecond)
	}
	if len(typesetter.system.loaded) == 0 {
		emutest.Missing(t, "a font with Arabic")
	}
	// Joined letters are narrower than the same ones apart, or than four boxes.
	var apart float32
	for _, letter := range arabic {
		apart += typesetter.Width(string(letter), body)
	}
	if joined := typesetter.Width(arabic, body); typesetter.run(arabic, body).text != arabic || joined >= apart-1 {
		t.Errorf("the word is %v wide, and its letters %v", joined, apart)
	}
}
