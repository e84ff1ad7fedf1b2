package saves

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"io/fs"
)

type identityFile struct {
	Seed seed `toml:"seed" comment:"This is who you are to other players. Keep it secret."`
}

type seed [ed25519.SeedSize]byte

func (s seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

func (s *seed) UnmarshalText(text []byte) error {
	decoded, err := hex.AppendDecode(nil, text)
	if err != nil || len(decoded) != len(s) {
		return errors.New("the seed is not 64 hex digits")
	}
	*s = seed(decoded)
	return nil
}

// Identity is the player's key, made on first use. The key is always usable,
// and always the same. An error, given once, is news for the player: friends
// will not recognise this key, because it replaces a damaged one or could not
// be saved.
func (s *Store) Identity() (key ed25519.PrivateKey, news error) {
	s.identityOnce.Do(func() { s.identity, news = s.loadIdentity() })
	return s.identity, news
}

func (s *Store) loadIdentity() (ed25519.PrivateKey, error) {
	document := NewDocument(s, "identity.toml", func() identityFile { return identityFile{} })
	stored, news := document.Load()
	if stored.Seed != (seed{}) {
		return ed25519.NewKeyFromSeed(stored.Seed[:]), nil
	}
	rand.Read(stored.Seed[:])
	data, err := encodeDocument(stored)
	if err == nil {
		err = createFile(document.path, data, privateMode)
	}
	if errors.Is(err, fs.ErrExist) {
		// Either another copy of the program got there first and its seed
		// loads, or the file has no usable seed and takes ours.
		err = document.Update(func(file *identityFile) {
			if file.Seed == (seed{}) {
				*file = stored
			}
			stored = *file
		})
	}
	if news == nil {
		news = err
	}
	return ed25519.NewKeyFromSeed(stored.Seed[:]), news
}
