package saves

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// The library's time grows with the square of the keys in a table, and of the
// tables that it reads at once.
const (
	// maxKeysPerTable and maxNamesInArrays are far beyond any real file.
	maxKeysPerTable  = 500
	maxNamesInArrays = 100
	// tablesPerBatch is no limit on a file, which may have a table for every game.
	tablesPerBatch = 100
	maxTableName   = 200
	// maxConflicts bounds the retries for statements that are valid alone but not together.
	maxConflicts = 8
)

// decoder reads a hand-edited TOML text into a struct. It tries each statement alone,
// leaves out those that it cannot use, and decodes the rest in batches.
type decoder struct {
	target   reflect.Type
	version  int
	mistakes []Mistake
	tables   []*table
	// current is nil under a header that was left out.
	current *table
	// byName has the tables that a repeated header goes back to.
	byName map[string]*table
	// namesInArrays has the keys of byName whose tables are inArray.
	namesInArrays map[string]bool
}

func newDecoder(target reflect.Type, text string) *decoder {
	top := &table{byKey: map[string]int{}}
	d := &decoder{target: target, tables: []*table{top}, current: top, byName: map[string]*table{}, namesInArrays: map[string]bool{}}
	for s := range statements(text) {
		switch {
		case s.isHeader:
			d.readHeader(s)
		case s.value == "":
			d.reject(s, "it should have the form name = value")
		case d.current == nil:
			d.reject(s, "it is under a heading that was not understood")
		case d.current == top && strings.EqualFold(s.key, "version"):
			var header struct{ Version int }
			if _, err := firstUsable(&header, "version = ", spellings(s.value)); err != nil {
				d.reject(s, complaint(err))
			}
			d.version = header.Version
		default:
			d.readAssignment(s)
		}
	}
	return d
}

func (d *decoder) reject(s statement, reason string) {
	d.mistakes = append(d.mistakes, Mistake{Line: s.line, Key: s.key, Reason: reason})
}

// firstUsable returns the first candidate that decodes into target when it
// follows prefix. Otherwise the error is the one that best explains why none did.
func firstUsable(target any, prefix string, candidates []string) (usable string, err error) {
	for _, candidate := range slices.Compact(candidates) {
		failure := toml.NewDecoder(strings.NewReader(prefix + candidate)).DisallowUnknownFields().Decode(target)
		if _, unknown := errors.AsType[*toml.StrictMissingError](failure); failure == nil || unknown {
			return candidate, failure
		}
		if err == nil || strings.Contains(failure.Error(), " of type ") {
			err = failure
		}
	}
	return "", err
}

func (d *decoder) readHeader(s statement) {
	name := strings.ToLower(s.key)
	if d.current = d.byName[name]; d.current != nil && !strings.HasPrefix(d.current.header.value, "[[") {
		return
	}
	d.current = nil
	if len(s.key) > maxTableName {
		d.reject(s, "the heading is too long")
		return
	}
	// A table inside an array of tables makes sense only after that array's header.
	outer := d.tables[0]
	for i, letter := range name {
		if letter == '.' {
			outer = cmp.Or(d.byName[name[:i]], outer)
		}
	}
	candidates := []string{"[" + s.key + "]", "[[" + s.key + "]]"}
	if strings.HasPrefix(s.value, "[[") || strings.HasSuffix(s.value, "]]") {
		slices.Reverse(candidates)
	}
	var err error
	if s.value, err = firstUsable(reflect.New(d.target).Interface(), outer.context, candidates); err != nil {
		d.reject(s, complaint(err))
		return
	}
	isElement := strings.HasPrefix(s.value, "[[")
	t := &table{header: s, context: outer.context + s.value + "\n", inArray: isElement || outer.inArray, byKey: map[string]int{}}
	if isElement {
		d.forgetTablesWithin(name)
	}
	if t.inArray {
		if !d.namesInArrays[name] && len(d.namesInArrays) >= maxNamesInArrays {
			d.reject(s, "the file's lists have too many different headings")
			return
		}
		d.namesInArrays[name] = true
	}
	d.tables, d.byName[name], d.current = append(d.tables, t), t, t
}

// forgetTablesWithin lets an array's next element have tables of its own.
func (d *decoder) forgetTablesWithin(array string) {
	for name := range d.namesInArrays {
		if strings.HasPrefix(name, array+".") {
			delete(d.namesInArrays, name)
			delete(d.byName, name)
		}
	}
}

func (d *decoder) readAssignment(s statement) {
	t, key := d.current, strings.ToLower(s.key)
	var err error
	if s.value, err = firstUsable(reflect.New(d.target).Interface(), t.context+s.key+" = ", spellings(s.value)); err != nil {
		d.reject(s, complaint(err))
		return
	}
	switch earlier, repeated := t.byKey[key]; {
	case repeated && t.assignments[earlier].value != s.value:
		d.reject(t.assignments[earlier], fmt.Sprintf("line %d sets it again", s.line))
		t.assignments[earlier] = s
	case repeated:
	case len(t.assignments) == maxKeysPerTable:
		d.reject(s, fmt.Sprintf("a heading has at most %d settings", maxKeysPerTable))
	default:
		t.byKey[key], t.assignments = len(t.assignments), append(t.assignments, s)
	}
}

// decode overlays all that can be used on the struct that value points to.
func (d *decoder) decode(value any) {
	for _, b := range d.batches() {
		text, _ := d.withoutConflicts(b).assemble()
		if toml.Unmarshal([]byte(text), value) != nil {
			d.distrust()
		}
	}
}

// batches divides the tables. The arrays are all in the first batch, since the
// library empties an array when it comes to its first element.
func (d *decoder) batches() []batch {
	var first, rest batch
	for i, t := range d.tables {
		if i < tablesPerBatch || t.inArray {
			first = append(first, t)
		} else {
			rest = append(rest, t)
		}
	}
	return slices.AppendSeq([]batch{first}, slices.Chunk(rest, tablesPerBatch))
}

// withoutConflicts leaves out the statements that are valid alone but not together.
func (d *decoder) withoutConflicts(b batch) batch {
	for range maxConflicts {
		text, sources := b.assemble()
		err := toml.Unmarshal([]byte(text), reflect.New(d.target).Interface())
		if err == nil {
			return b
		}
		located, ok := errors.AsType[*toml.DecodeError](err)
		if !ok {
			break
		}
		line, _ := located.Position()
		culprit := sources[min(line, len(sources))-1]
		d.reject(culprit, complaint(err))
		b = b.without(culprit)
	}
	d.distrust()
	return nil
}

// distrust puts every top-level key in doubt.
func (d *decoder) distrust() {
	d.mistakes = append(d.mistakes, Mistake{Line: 1, Reason: "the settings contradict each other"})
	d.tables[0].byKey = nil
}

// inDoubt reports whether a mistake may have been meant for a top-level key: it
// has that key, under whatever heading, or the file lacks the key and the
// mistake resembles it.
func (d *decoder) inDoubt(key string) bool {
	_, present := d.tables[0].byKey[key]
	head, tail := key[:len(key)/2], key[len(key)/2:] // one slip of the finger spoils only one half
	return slices.ContainsFunc(d.mistakes, func(m Mistake) bool {
		typed := strings.ToLower(m.Key)
		resembles := typed == "" || len(typed) < len(key)+3 && (strings.HasPrefix(typed, head) || strings.HasSuffix(typed, tail))
		return typed == key || !present && resembles
	})
}
