package saves

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// The library's time grows with the square of the keys in a table, and of the
// tables in a file. These limits are far beyond any real file.
const (
	maxKeysPerTable = 500
	maxTables       = 100
	maxTableName    = 200
	// maxConflicts bounds the retries for statements that are valid alone but not together.
	maxConflicts = 8
)

// table is a header and the usable assignments under it.
type table struct {
	// header is zero for the top of the file.
	header statement
	// context is the text that an assignment must follow to be in this table.
	context     string
	assignments []statement
	byKey       map[string]int
}

// decoder reads a hand-edited TOML text into a struct. It tries each statement alone,
// leaves out those that it cannot use, and decodes the rest together.
type decoder struct {
	target   reflect.Type
	version  int
	mistakes []Mistake
	tables   []*table
	// current is nil under a header that was left out.
	current *table
	// byName has the tables that a repeated header goes back to.
	byName map[string]*table
}

func newDecoder(target reflect.Type, text string) *decoder {
	top := &table{byKey: map[string]int{}}
	d := &decoder{target: target, tables: []*table{top}, current: top, byName: map[string]*table{}}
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
	if len(s.key) > maxTableName || d.byName[name] == nil && len(d.byName) >= maxTables {
		d.reject(s, "the file has too many headings, or too long a one")
		return
	}
	// A table inside an array of tables makes sense only after that array's header.
	context := ""
	for i, letter := range name {
		if outer := d.byName[name[:i]]; letter == '.' && outer != nil {
			context = outer.context
		}
	}
	candidates := []string{"[" + s.key + "]", "[[" + s.key + "]]"}
	if strings.HasPrefix(s.value, "[[") || strings.HasSuffix(s.value, "]]") {
		slices.Reverse(candidates)
	}
	var err error
	if s.value, err = firstUsable(reflect.New(d.target).Interface(), context, candidates); err != nil {
		d.reject(s, complaint(err))
		return
	}
	if strings.HasPrefix(s.value, "[[") {
		maps.DeleteFunc(d.byName, func(inner string, _ *table) bool { return strings.HasPrefix(inner, name+".") })
	}
	d.current = &table{header: s, context: context + s.value + "\n", byKey: map[string]int{}}
	d.tables, d.byName[name] = append(d.tables, d.current), d.current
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

// decode overlays all that can be used on the defaults, which reset puts into *value.
func (d *decoder) decode(value any, reset func()) {
	for range maxConflicts {
		reset()
		text, sources := d.assemble()
		err := toml.Unmarshal([]byte(text), value)
		if err == nil {
			return
		}
		located, ok := errors.AsType[*toml.DecodeError](err)
		if !ok {
			break
		}
		line, _ := located.Position()
		d.drop(sources[min(line, len(sources))-1], complaint(err))
	}
	d.mistakes = append(d.mistakes, Mistake{Line: 1, Reason: "the settings contradict each other"})
	d.tables[0].byKey = nil
	reset()
}

// assemble joins the usable statements. sources has the statement that each line
// of the text came from.
func (d *decoder) assemble() (text string, sources []statement) {
	var joined strings.Builder
	add := func(s statement, text string) {
		joined.WriteString(text + "\n")
		for range strings.Count(text, "\n") + 1 {
			sources = append(sources, s)
		}
	}
	for _, t := range d.tables {
		add(t.header, t.header.value)
		for _, s := range t.assignments {
			add(s, s.key+" = "+s.value)
		}
	}
	return joined.String(), sources
}

func (d *decoder) drop(s statement, reason string) {
	d.reject(s, reason)
	d.tables = slices.DeleteFunc(d.tables, func(t *table) bool { return s.isHeader && t.header == s })
	for _, t := range d.tables {
		t.assignments = slices.DeleteFunc(t.assignments, func(other statement) bool { return other == s })
	}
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
