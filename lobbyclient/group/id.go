package group

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
)

// ID names a group on one computer, whatever its code becomes. It is never sent,
// so nobody can pass one group off as another.
type ID [8]byte

// IDOf is the ID of a group that is first known by a code. A player who forgets a
// group and joins it again by the same code thus finds its saves again.
func IDOf(code Code) ID {
	sum := sha256.Sum256(append([]byte("twoup group id"), code.digits[:]...))
	return ID(sum[:])
}

func (id ID) String() string { return hex.EncodeToString(id[:]) }

// MarshalText gives the ID in hex.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (id *ID) UnmarshalText(text []byte) error {
	decoded, err := hex.AppendDecode(nil, text)
	if err != nil || len(decoded) != len(id) {
		return errors.New("a group's id is 16 hex digits")
	}
	*id = ID(decoded)
	return nil
}
