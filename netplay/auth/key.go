// Package auth proves who is at each end of a link.
//
// The host sends a challenge. The guest answers with a proof of its key and of
// the room's password or Pass. Only when the host admits the guest does the host
// prove its own key and the same secret. Every proof covers the whole exchange
// and both DTLS fingerprints, so it is worthless on any other link, to any
// other recipient or in the other direction.
package auth

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"errors"
	"slices"
	"unicode"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// Key is a player's public key. The zero Key is nobody's.
type Key [ed25519.PublicKeySize]byte

// KeyOf returns the public half of a player's key.
func KeyOf(private ed25519.PrivateKey) Key {
	return Key(private[ed25519.SeedSize:])
}

// Verify reports whether the owner of k signed message.
func (k Key) Verify(message, signature []byte) bool {
	// The zero key is a point of small order, for which anyone can sign.
	return k != Key{} && ed25519.Verify(k[:], message, signature)
}

// SpokenDigits are those of Crockford's base 32, which cannot be mistaken for each other.
const SpokenDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// Spoken is base 32 with SpokenDigits.
var Spoken = base32.NewEncoding(SpokenDigits).WithPadding(base32.NoPadding)

// SpokenDigit returns the digit of Spoken that somebody who typed r meant.
func SpokenDigit(r rune) rune {
	switch r = unicode.ToUpper(r); r {
	case 'O':
		return '0'
	case 'I', 'L':
		return '1'
	}
	return r
}

// String returns an 80-bit fingerprint for people to compare, such as
// "7K2M-Q9XD-04TB-HW3E".
func (k Key) String() string {
	sum := sha256.Sum256(k[:])
	s := Spoken.EncodeToString(sum[:10])
	return s[:4] + "-" + s[4:8] + "-" + s[8:12] + "-" + s[12:]
}

// MarshalText writes the whole key, in unpadded base64url.
func (k Key) MarshalText() ([]byte, error) { return marshalText(k[:]), nil }

// UnmarshalText reverses MarshalText.
func (k *Key) UnmarshalText(text []byte) error { return unmarshalText(k[:], text) }

// Secret is a random password, such as the one in an invite. The zero Secret is none.
type Secret [16]byte

// NewSecret returns a fresh Secret.
func NewSecret() Secret {
	var s Secret
	rand.Read(s[:])
	return s
}

// MarshalText writes the secret in unpadded base64url.
func (s Secret) MarshalText() ([]byte, error) { return marshalText(s[:]), nil }

// UnmarshalText reverses MarshalText.
func (s *Secret) UnmarshalText(text []byte) error { return unmarshalText(s[:], text) }

func marshalText(b []byte) []byte { return base64.RawURLEncoding.AppendEncode(nil, b) }

func unmarshalText(dst, text []byte) error {
	b, err := base64.RawURLEncoding.AppendDecode(nil, text)
	if err != nil || len(b) != len(dst) {
		return errors.New("not a valid key")
	}
	copy(dst, b)
	return nil
}

// Argon2id's parameters are part of the protocol: a peer cannot choose them.
const (
	argonPasses    = 3
	argonMemoryKiB = 32 << 10
	argonLanes     = 1
)

// stretch turns a typed password into a key for one room of one host. The text
// is normalised, because systems differ in how they compose accents.
func stretch(password string, host Key, s salt) []byte {
	return argon2.IDKey(norm.NFC.Bytes([]byte(password)), slices.Concat(host[:], s[:]),
		argonPasses, argonMemoryKiB, argonLanes, sha256.Size)
}
