package paint

import (
	"sort"
	"strings"

	"github.com/go-text/typesetting/segmenter"
)

// Ellipsis ends a text that did not fit.
const Ellipsis = "…"

// slack forgives the rounding in a width that was itself measured from text.
const slack = 0.05

// shortestTail is the fewest characters that a broken word leaves for the next line.
const shortestTail = 4

type linesKey struct {
	runKey
	width float32
	limit int
}

// Lines breaks a paragraph into lines no longer than width, between words
// where it can. With a limit above zero it makes no more lines than that, and
// ends with an ellipsis if text was left over. The result must not be changed.
func (t *Typesetter) Lines(paragraph string, font Font, width float32, limit int) []string {
	key := linesKey{runKey{paragraph, font}, width, limit}
	lines, ok := t.lines[key]
	if ok {
		return lines
	}
	fits := func(line string) bool { return t.Width(strings.TrimRight(line, " "), font) <= width+slack }
	for rest := paragraph; ; {
		if fits(rest) {
			lines = append(lines, rest)
			break
		}
		if len(lines)+1 == limit {
			end := longestPrefix(rest, characterEnds(rest), func(line string) bool { return fits(line + Ellipsis) })
			lines = append(lines, strings.TrimRight(rest[:end], " ")+Ellipsis)
			break
		}
		words := wordEnds(rest)
		end := longestPrefix(rest, words, fits)
		if end == 0 {
			ends := characterEnds(strings.TrimRight(rest[:words[0]], " "))
			end = max(longestPrefix(rest, ends[:max(len(ends)-shortestTail, 0)], fits), ends[0])
		}
		lines = append(lines, strings.TrimRight(rest[:end], " "))
		if rest = rest[end:]; rest == "" {
			break
		}
	}
	remember(t.lines, key, lines)
	return lines
}

// longestPrefix returns the last of ends up to which s fits, or zero.
func longestPrefix(s string, ends []int, fits func(string) bool) int {
	n := sort.Search(len(ends), func(i int) bool { return !fits(s[:ends[i]]) })
	if n == 0 {
		return 0
	}
	return ends[n-1]
}

// wordEnds lists the offsets at which Unicode allows a line to break.
func wordEnds(s string) (ends []int) {
	var seg segmenter.Segmenter
	seg.Init([]rune(s))
	end := 0
	for words := seg.LineIterator(); words.Next(); {
		end += len(string(words.Line().Text))
		ends = append(ends, min(end, len(s)))
	}
	return ends
}

// characterEnds lists the offsets between whole characters as a reader sees
// them, so that an accent is never parted from its letter. It ends at len(s).
func characterEnds(s string) (ends []int) {
	var seg segmenter.Segmenter
	seg.Init([]rune(s))
	end := 0
	for characters := seg.GraphemeIterator(); characters.Next(); {
		if end += len(string(characters.Grapheme().Text)); end < len(s) {
			ends = append(ends, end)
		}
	}
	return append(ends, len(s))
}
