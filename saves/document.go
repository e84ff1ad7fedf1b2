package saves

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"twoup/emu"
	"twoup/emu/plaintext"
)

const (
	documentVersion = 1
	maxDocumentSize = 16 << 20
)

// Document is a TOML file that people may edit, such as the settings. Its
// owner defines T; the version line is added here.
type Document[T any] struct {
	path     string
	defaults func() T
}

// NewDocument names a file in the data folder. Whatever the file leaves out
// keeps the value that defaults gives it.
func NewDocument[T any](store *Store, name string, defaults func() T) Document[T] {
	return Document[T]{store.Path(name), defaults}
}

// NewGameDocument is NewDocument for a file beside one game's own saves.
func NewGameDocument[T any](store *Store, rom emu.Hash, name string, defaults func() T) Document[T] {
	return Document[T]{store.gamePath(Own, rom, name), defaults}
}

// Restricter is implemented by a *T that has settings whose default is less safe
// than what a player may have chosen.
type Restricter interface {
	// Restrict gives each top-level key that is in doubt its safest value.
	Restrict(inDoubt func(key string) bool)
}

// Mistake is a line of a Document that was left out.
type Mistake struct {
	Line int
	// Key is as it was typed, and empty if the line has none.
	Key    string
	Reason string
}

// MistakesError is news for the player rather than a failure: all the other lines
// of the file apply, and saving works.
type MistakesError struct {
	Path     string
	Mistakes []Mistake
}

func (e *MistakesError) Error() string {
	const mostNamed, longestKey = 3, 40
	var named []string
	for _, m := range e.Mistakes[:min(len(e.Mistakes), mostNamed)] {
		key := ""
		if m.Key != "" {
			key = " (" + plaintext.Line(m.Key, longestKey) + ")"
		}
		named = append(named, fmt.Sprintf("line %d%s is ignored: %s", m.Line, key, m.Reason))
	}
	if more := len(e.Mistakes) - len(named); more > 0 {
		named = append(named, fmt.Sprintf("and so are %d more", more))
	}
	return fmt.Sprintf("in %s, %s", e.Path, strings.Join(named, "; "))
}

// Load always gives a usable value. With a *MistakesError it is all that could be
// understood, and with any other error the defaults.
func (d Document[T]) Load() (T, error) {
	value := d.defaults()
	_, err := loadDocument(d.path, &value)
	return value, err
}

// Update changes the file as it is now, so what another running copy has saved
// meanwhile stays. A file that cannot be read is not replaced, and one with
// mistakes is first copied to NAME.damaged-N.
func (d Document[T]) Update(change func(*T)) error {
	value := d.defaults()
	return updateDocument(d.path, &value, func() { change(&value) })
}

// loadDocument overlays a file on the struct that value points to. Neither this nor the
// decoder is generic, because Go would compile them again for each kind of Document,
// in each package that can reach one.
func loadDocument(path string, value any) (original []byte, err error) {
	original, err = readIfPresent(path, maxDocumentSize)
	if original == nil && err == nil {
		return nil, nil
	}
	inDoubt := func(string) bool { return true }
	switch file := newDecoder(reflect.TypeOf(value).Elem(), plaintext.Decode(original)); {
	case err != nil:
	case file.version > documentVersion:
		err = fmt.Errorf("%s was written by a newer twoup, and is left as it is", path)
	default:
		file.decode(value)
		inDoubt = file.inDoubt
		if len(file.mistakes) > 0 {
			err = &MistakesError{path, file.mistakes}
		}
	}
	if restricter, ok := value.(Restricter); ok {
		restricter.Restrict(inDoubt)
	}
	return original, err
}

// updating has a *sync.Mutex for each path, so that two goroutines of this program
// never undo each other's Update.
var updating sync.Map

func updateDocument(path string, value any, change func()) error {
	lock, _ := updating.LoadOrStore(path, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	original, err := loadDocument(path, value)
	if _, hasMistakes := errors.AsType[*MistakesError](err); hasMistakes {
		err = publish(unusedName(path, "damaged"), writerOf(original), privateMode, replace)
	}
	if err != nil {
		return err
	}
	change()
	data, err := encodeDocument(value)
	if err != nil {
		return err
	}
	return publish(path, writerOf(data), privateMode, replace) // some documents hold a key or an invite
}

func encodeDocument(value any) ([]byte, error) {
	body, err := toml.Marshal(value)
	return fmt.Appendf(nil, "version = %d\n%s", documentVersion, protectFromRepair(string(body))), err
}
