package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"twoup/emu/lazy"
)

// Name is the name of a ROM taken apart, by the conventions of No-Intro,
// GoodTools and MAME.
type Name struct {
	// Title is what the box says: "The Long Road" for "Long Road, The (U) [!]".
	Title string
	// Tags tell a game's versions apart, in words: "USA", "Rev 1", "Hack".
	Tags []string
}

var (
	tagPattern = lazy.Regexp(`\([^()]*\)|\[[^\[\]]*\]| [vV]\d+(\.\d+)+\b`)
	// A dot that follows a small letter is no part of initials or of a number.
	dotBetweenWords = lazy.Regexp(`([a-z])\.([A-Z0-9(\[]|v\d)`)
	// A catalogue moves the article behind the main title, before any subtitle.
	movedArticle = lazy.Regexp(`^(.+?), (The|An?)((?: -|:) .*)?$`)
	// A GoodTools code is one letter, then a number or details that start with no small letter.
	dumpCode        = lazy.Regexp(`^\[([abfhopt])(?:[^a-z].*)?\]$`)
	translationCode = lazy.Regexp(`^\[T[+-]([A-Z][a-z]{1,2})`)
	revisionCode    = lazy.Regexp(`^(?i:PRG|Rev)\.? ?([0-9A-Z][0-9.]*)$`)
	unofficialTag   = lazy.Regexp(`(?i)\b(hack|patch|patched|translation|trainer|pirate|bootleg|bad dump|overdump|fixed|alt|alternate|beta|proto|prototype|sample|demo)\b`)
)

var dumpWords = map[string]string{"a": "Alternate", "b": "Bad dump", "f": "Fixed", "h": "Hack", "o": "Overdump", "p": "Pirate", "t": "Trainer"}

// tagWords spells out abbreviations. A verified dump, "!", is the usual case and needs no tag.
var tagWords = map[string]string{
	"!": "", "U": "USA", "E": "Europe", "J": "Japan", "W": "World", "JUE": "World", "JU": "Japan, USA", "UE": "USA, Europe",
	"A": "Australia", "F": "France", "G": "Germany", "I": "Italy", "K": "Korea", "S": "Spain",
	"Euro": "Europe", "Jpn": "Japan", "Unl": "Unlicensed", "PD": "Public domain",
}

// ParseName takes apart the name of a file, without its extension, or a name from the game database.
func ParseName(text string) Name {
	text = restoreSpaces(text)
	var name Name
	title := tagPattern().ReplaceAllStringFunc(text, func(tag string) string {
		if words := spellOut(tag); words != "" {
			name.Tags = append(name.Tags, words)
		}
		return " "
	})
	words := strings.Fields(title)
	if len(words) == 0 {
		return Name{Title: text}
	}
	if title == strings.ToLower(title) {
		for i, word := range words {
			first, size := utf8.DecodeRuneInString(word)
			words[i] = string(unicode.ToUpper(first)) + word[size:]
		}
	}
	name.Title = movedArticle().ReplaceAllString(strings.Join(words, " "), "$2 $1$3")
	return name
}

// restoreSpaces undoes the ways in which file names do without spaces. A single
// hyphen, and the dots of initials and numbers, belong to the title.
func restoreSpaces(text string) string {
	if text = strings.ReplaceAll(text, "_", " "); strings.Contains(text, " ") {
		return text
	}
	if text == strings.ToLower(text) && strings.Count(text, "-") > 1 {
		return strings.ReplaceAll(text, "-", " ")
	}
	return dotBetweenWords().ReplaceAllString(text, "$1 $2")
}

func spellOut(tag string) string {
	if code := dumpCode().FindStringSubmatch(tag); code != nil {
		return dumpWords[code[1]]
	}
	if code := translationCode().FindStringSubmatch(tag); code != nil {
		return "Translation (" + code[1] + ")"
	}
	tag = strings.Trim(tag, " ()[]")
	if words, ok := tagWords[tag]; ok {
		return words
	}
	return revisionCode().ReplaceAllString(tag, "Rev $1")
}

// String is the title with those tags that make it another game than the one
// that was sold, for a place that shows no other tags.
func (n Name) String() string {
	unofficial := slices.DeleteFunc(slices.Clone(n.Tags), func(tag string) bool { return !unofficialTag().MatchString(tag) })
	if len(unofficial) == 0 {
		return n.Title
	}
	return n.Title + " (" + strings.Join(unofficial, ", ") + ")"
}

// regionOrder is the order in which a game's versions are offered.
var regionOrder = []string{"USA", "World", "Europe", "Japan"}

// rank is lowest for the version that most players want.
func (n Name) rank() int {
	tags := strings.Join(n.Tags, " ")
	rank := slices.IndexFunc(regionOrder, func(region string) bool { return strings.Contains(tags, region) })
	if rank < 0 {
		rank = len(regionOrder)
	}
	if unofficialTag().MatchString(tags) {
		rank += len(regionOrder) + 1
	}
	return rank
}

// fold makes text comparable whatever its letter case, width and accents.
func fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text, _, _ = transform.String(transform.Chain(norm.NFKD, runes.Remove(runes.In(unicode.Mn))), text)
	}
	return strings.ToLower(text)
}

// plainWords is a title's folded words, without punctuation or a leading "The".
func plainWords(title string) string {
	words := strings.FieldsFunc(fold(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	if len(words) > 1 && words[0] == "the" {
		words = words[1:]
	}
	return cmp.Or(strings.Join(words, " "), title)
}

var digits = lazy.Regexp(`\d+`)

// sortKey pads the numbers in a title's plainWords, so that part 2 comes before part 10.
func sortKey(words string) string {
	return digits().ReplaceAllStringFunc(words, func(number string) string { return strings.Repeat("0", max(5-len(number), 0)) + number })
}
