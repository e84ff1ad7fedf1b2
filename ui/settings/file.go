package settings

import (
	"reflect"
	"slices"

	"twoup/saves"
	"twoup/ui/input"
)

// File keeps settings that are changed in place. It writes only the values
// that changed here, so two running copies do not undo each other's.
type File struct {
	Settings
	// Warnings, unless nil, names the words in the file that mean nothing.
	Warnings error

	document saves.Document[Settings]
	// saved is a deep copy of Settings as they were last handed to a write.
	saved Settings
	// applied is saved as of the last write that worked. It belongs to the latest
	// write, until that has ended.
	applied Settings
	// written is closed when the latest write has ended.
	written chan struct{}
	report  func(error)
}

// Open reads the settings of a data folder. What it returns is usable even with
// an error. report is told, on another goroutine, of writes that fail.
func Open(store *saves.Store, report func(error)) (*File, error) {
	f := &File{document: saves.NewDocument(store, "settings.toml", Default), written: make(chan struct{}), report: report}
	close(f.written)
	var err error
	f.Settings, err = f.document.Load()
	f.Warnings = f.normalize()
	f.saved = f.clone()
	f.applied = f.saved
	return f, err
}

// Save writes any changes in the background. Those of a write that fails are
// written with the next change, or by Close.
func (f *File) Save() {
	if !reflect.DeepEqual(&f.Settings, &f.saved) {
		f.write()
	}
}

func (f *File) write() {
	after := f.clone()
	previous, written := f.written, make(chan struct{})
	f.saved, f.written = after, written
	go func() {
		defer close(written)
		<-previous
		err := f.document.Update(func(stored *Settings) {
			copyChanges(reflect.ValueOf(stored).Elem(), reflect.ValueOf(f.applied), reflect.ValueOf(after))
		})
		if err != nil {
			f.report(err)
			return
		}
		f.applied = after
	}()
}

// Close saves, and waits until that is done.
func (f *File) Close() {
	<-f.written
	if !reflect.DeepEqual(&f.Settings, &f.applied) {
		f.write()
		<-f.written
	}
}

func (s *Settings) clone() (copied Settings) {
	copyChanges(reflect.ValueOf(&copied).Elem(), reflect.ValueOf(Settings{}), reflect.ValueOf(*s))
	return copied
}

// copyChanges gives dst a deep copy of each value that differs between before and after.
func copyChanges(dst, before, after reflect.Value) {
	switch {
	case after.Kind() == reflect.Struct:
		for i := range after.NumField() {
			copyChanges(dst.Field(i), before.Field(i), after.Field(i))
		}
	case after.Kind() == reflect.Array:
		for i := range after.Len() {
			copyChanges(dst.Index(i), before.Index(i), after.Index(i))
		}
	case reflect.DeepEqual(before.Interface(), after.Interface()):
	case reflect.DeepEqual(before.Interface(), dst.Interface()):
		dst.Set(deepCopy(after))
	case after.Type() == reflect.TypeFor[[]string]():
		dst.Set(reflect.ValueOf(mergeLists(dst.Interface().([]string), before.Interface().([]string), after.Interface().([]string))))
	case after.Kind() == reflect.Map && after.Type() != reflect.TypeFor[input.Bindings]():
		// One device's Bindings stay whole, since a mixture could give a press two meanings.
		copyChangedEntries(dst, before, after)
	default:
		dst.Set(deepCopy(after))
	}
}

// mergeLists returns stored, without what has left the list and with what has joined it.
func mergeLists(stored, before, after []string) []string {
	stored = slices.DeleteFunc(stored, func(item string) bool { return slices.Contains(before, item) && !slices.Contains(after, item) })
	for _, item := range after {
		if !slices.Contains(before, item) && !slices.Contains(stored, item) {
			stored = append(stored, item)
		}
	}
	return stored
}

// copyChangedEntries is copyChanges for each entry of a map.
func copyChangedEntries(dst, before, after reflect.Value) {
	entry := func(of, key reflect.Value) reflect.Value {
		if found := of.MapIndex(key); found.IsValid() {
			return found
		}
		return reflect.Zero(of.Type().Elem())
	}
	if dst.IsNil() {
		dst.Set(reflect.MakeMap(dst.Type()))
	}
	for key := range before.Seq() {
		if !after.MapIndex(key).IsValid() {
			dst.SetMapIndex(key, reflect.Value{})
		}
	}
	for key, now := range after.Seq2() {
		if was := entry(before, key); !reflect.DeepEqual(was.Interface(), now.Interface()) {
			merged := deepCopy(entry(dst, key))
			copyChanges(merged, was, now)
			dst.SetMapIndex(key, merged)
		}
	}
}

// deepCopy copies a value that is made of maps, slices, arrays, structs and scalars.
func deepCopy(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	switch kind := value.Kind(); {
	case kind == reflect.Map && !value.IsNil():
		copied.Set(reflect.MakeMap(value.Type()))
		for key, element := range value.Seq2() {
			copied.SetMapIndex(key, deepCopy(element))
		}
	case kind == reflect.Slice && !value.IsNil():
		copied.Set(reflect.MakeSlice(value.Type(), value.Len(), value.Len()))
		for i := range value.Len() {
			copied.Index(i).Set(deepCopy(value.Index(i)))
		}
	case kind == reflect.Struct || kind == reflect.Array:
		copyChanges(copied, reflect.Zero(value.Type()), value)
	default:
		copied.Set(value)
	}
	return copied
}
