package emu

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"twoup/emu/plaintext"
)

// migration brings a saved state up to one revision of its core.
type migration struct {
	revision int
	apply    func(SavedFields)
}

// WithMigration declares how to bring forward a state that a core saved before
// the given revision. A field needs a migration if it is renamed or removed, if
// its meaning changes, or if it is new and an old state implies a value other
// than zero. A field that only moves, grows or appears as zero needs none.
//
// Migrations run in order of revision, so apply sees the paths and meanings of
// the revision before its own.
func (s Section) WithMigration(revision int, apply func(SavedFields)) Section {
	s.migrations = append(slices.Clip(s.migrations), migration{revision, apply})
	return s
}

// SavedFields is the contents of a state file by path, such as
// "ppu.Sprites[3].X". The file is untrusted: any field may be missing or have
// any length, and the result is checked after the last migration.
type SavedFields map[string]savedField

type savedField struct {
	scalar Scalar
	bytes  []byte
}

func (f savedField) count() int { return len(f.bytes) / scalars[f.scalar].size }

// Get returns the first count elements of a field, with zeros for any that are missing.
func (s SavedFields) Get(path string, count int) []int64 {
	values := make([]int64, count)
	if field, ok := s[path]; ok {
		for i := range min(count, field.count()) {
			values[i] = scalars[field.scalar].get(field.bytes, i)
		}
	}
	return values
}

// Set adds or replaces a field.
func (s SavedFields) Set(path string, values ...int64) {
	traits := scalars["int64"]
	bytes := make([]byte, len(values)*traits.size)
	for i, value := range values {
		traits.set(bytes, i, value)
	}
	s[path] = savedField{"int64", bytes}
}

// Rename moves a field to another path. To remove a field, delete it from the map.
func (s SavedFields) Rename(from, to string) {
	if field, ok := s[from]; ok {
		delete(s, from)
		s[to] = field
	}
}

// migrate turns a snapshot that an earlier or the same revision saved, in any
// layout, into a snapshot of this state. It fails rather than lose a value.
func (s *State) migrate(revision int, layout Layout, snapshot []byte) ([]byte, error) {
	saved := make(SavedFields, len(layout.Fields))
	for i := range layout.Fields {
		field := &layout.Fields[i]
		saved[field.Path] = savedField{field.Type, field.in(snapshot)}
	}
	var migrations []migration
	for _, section := range s.sections {
		migrations = append(migrations, section.migrations...)
	}
	slices.SortStableFunc(migrations, func(a, b migration) int { return cmp.Compare(a.revision, b.revision) })
	for _, migration := range migrations {
		if revision < migration.revision {
			migration.apply(saved)
		}
	}
	return s.layout.snapshotOf(saved)
}

// snapshotOf lays saved fields out by their paths. A field that is not among
// them is zero.
func (l Layout) snapshotOf(saved SavedFields) ([]byte, error) {
	byPath := make(map[string]*Field, len(l.Fields))
	for i := range l.Fields {
		byPath[l.Fields[i].Path] = &l.Fields[i]
	}
	snapshot := make([]byte, l.Size)
	for _, path := range slices.Sorted(maps.Keys(saved)) {
		field, ok := byPath[path]
		if !ok {
			field = &Field{Type: saved[path].scalar} // which holds nothing, so only zeros fit
		}
		if !field.fill(field.in(snapshot), saved[path]) {
			return nil, fmt.Errorf("there is no room here for its %s", plaintext.Line(path, 60))
		}
	}
	return snapshot, nil
}

// fill converts a saved field to this field's width and length, and reports
// whether every value survived.
func (f *Field) fill(dst []byte, saved savedField) (fits bool) {
	if f.Type == saved.scalar {
		return allZero(saved.bytes[copy(dst, saved.bytes):])
	}
	traits, savedTraits := scalars[f.Type], scalars[saved.scalar]
	shared := min(f.Count, saved.count())
	for i := range shared {
		value := savedTraits.get(saved.bytes, i)
		if value < traits.min || value > traits.max {
			return false
		}
		traits.set(dst, i, value)
	}
	return allZero(saved.bytes[shared*savedTraits.size:])
}
