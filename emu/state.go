package emu

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Section is one flat, pointer-free stretch of a console's state.
type Section struct {
	name  string
	part  Part
	bytes []byte
	shape reflect.Type // nil for plain memory

	migrations []migration
}

// Struct makes *value a section. T may hold only bools, sized integers, and
// arrays and structs of them, with all padding spelled out as blank fields.
// The tags `min:"-1"` and `max:"340"` bound an integer field (or each element
// of an array) in untrusted states.
//
// The name and the field names are the paths in state files, so renaming
// either needs Section.WithMigration. A field that an old file lacks loads as zero.
func Struct[T any](name string, part Part, value *T) Section {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
	return Section{name: name, part: part, bytes: bytes, shape: reflect.TypeFor[T]()}
}

// Memory makes a section of RAM whose size is known only at load. It may be empty.
func Memory(name string, part Part, bytes []byte) Section {
	return Section{name: name, part: part, bytes: bytes}
}

// StateOwner is the console behind a State.
type StateOwner interface {
	// CheckState reports whether untrusted bytes, already in place and within
	// their fields' bounds, are safe to run. It is called before Restored.
	CheckState() error
	// Restored rebuilds all that is derived from the state and kept outside
	// it: page tables, deadlines, caches.
	Restored()
}

// State is a live view of a console's sections. A snapshot is their bytes, one
// after another.
type State struct {
	owner    StateOwner
	sections []Section
	layout   Layout
}

// NewState gathers a console's sections. It panics if one is not flat.
func NewState(owner StateOwner, sections ...Section) *State {
	layout, err := layOut(sections)
	if err != nil {
		panic(err)
	}
	return &State{owner: owner, sections: sections, layout: layout}
}

// Layout names every field of a snapshot.
func (s *State) Layout() Layout { return s.layout }

// Size is the length of a snapshot.
func (s *State) Size() int { return s.layout.Size }

// Save takes a snapshot into dst's memory, growing it if it must, and returns it.
func (s *State) Save(dst []byte) []byte {
	if cap(dst) < s.Size() {
		dst = make([]byte, 0, s.Size())
	}
	dst = dst[:0]
	for i := range s.sections {
		dst = append(dst, s.sections[i].bytes...)
	}
	return dst
}

// Restore returns to a snapshot that Save made on this kind of console.
func (s *State) Restore(snapshot []byte) {
	s.overwrite(snapshot)
	s.owner.Restored()
}

// Load is Restore for bytes from a file or a peer. When it refuses them, the
// console is as it was.
func (s *State) Load(snapshot []byte) error {
	if err := s.layout.check(snapshot); err != nil {
		return fmt.Errorf("%w: %w", ErrDamagedState, err)
	}
	before := s.Save(nil)
	s.overwrite(snapshot)
	if err := s.owner.CheckState(); err != nil {
		s.Restore(before)
		return fmt.Errorf("%w: %w", ErrDamagedState, err)
	}
	s.owner.Restored()
	return nil
}

func (s *State) overwrite(snapshot []byte) {
	if len(snapshot) != s.Size() {
		panic("emu: snapshot of another console")
	}
	for i := range s.sections {
		snapshot = snapshot[copy(s.sections[i].bytes, snapshot):]
	}
}

// Digest hashes the whole live state.
func (s *State) Digest() Digest { return s.Digests().Whole() }

// Digests hashes the live state by part.
func (s *State) Digests() (digests Digests) {
	for i := range s.sections {
		section := &s.sections[i]
		digests[section.part] = digests[section.part].Then(DigestBytes(section.bytes))
	}
	return digests
}

// DigestsOf is what Digests gave when the snapshot was taken.
func (s *State) DigestsOf(snapshot []byte) (digests Digests) {
	for i := range s.sections {
		section := &s.sections[i]
		size := len(section.bytes)
		digests[section.part] = digests[section.part].Then(DigestBytes(snapshot[:size]))
		snapshot = snapshot[size:]
	}
	return digests
}

// Within finds the snapshot's copy of a live view such as CartridgeRAM, which
// must lie inside one section. An empty view gives nil.
func (s *State) Within(snapshot, view []byte) []byte {
	if len(view) == 0 {
		return nil
	}
	for i := range s.sections {
		section := s.sections[i].bytes
		// A view that starts before the section wraps to a huge offset.
		offset := address(view) - address(section)
		if offset < uintptr(len(section)) && len(view) <= len(section)-int(offset) {
			return snapshot[offset:][:len(view)]
		}
		snapshot = snapshot[len(section):]
	}
	panic("emu: the view is not part of the state")
}

func address(bytes []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(bytes))) }
