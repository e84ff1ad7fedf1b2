package saves

import (
	"slices"
	"strings"
)

// table is a header and the usable assignments under it.
type table struct {
	// header is zero for the top of the file.
	header statement
	// context is the text that an assignment must follow to be in this table.
	context string
	// inArray says that the table is an element of an array of tables, or lies within one.
	inArray     bool
	assignments []statement
	byKey       map[string]int
}

// batch is tables that the library reads at once.
type batch []*table

// assemble joins the statements. sources has the statement that each line of the
// text came from.
func (b batch) assemble() (text string, sources []statement) {
	var joined strings.Builder
	add := func(s statement, text string) {
		joined.WriteString(text + "\n")
		for range strings.Count(text, "\n") + 1 {
			sources = append(sources, s)
		}
	}
	for _, t := range b {
		add(t.header, t.header.value)
		for _, s := range t.assignments {
			add(s, s.key+" = "+s.value)
		}
	}
	return joined.String(), sources
}

// without removes an assignment, or a header with all that is under it.
func (b batch) without(s statement) batch {
	b = slices.DeleteFunc(b, func(t *table) bool { return s.isHeader && t.header == s })
	for _, t := range b {
		t.assignments = slices.DeleteFunc(t.assignments, func(other statement) bool { return other == s })
	}
	return b
}
