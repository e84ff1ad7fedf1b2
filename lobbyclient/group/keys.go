package group

import (
	"crypto/cipher"
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"sync"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/chacha20poly1305"

	"twoup/netplay/auth"
)

// Whoever sees a record can test guesses of its code offline. Argon2id makes each
// guess cost 32 MiB and about a tenth of a second. These values can never change,
// or stored codes would lead elsewhere.
const (
	argonSalt      = "twoup group code"
	argonPasses    = 3
	argonMemoryKiB = 32 << 10
)

// Keys are all that follows from a Code. None of them reveals another.
type Keys struct {
	Code Code
	// Secret is what members prove to each other on a link.
	Secret auth.Secret
	// DHT signs the group's items in the DHT, and its public half locates them.
	DHT ed25519.PrivateKey
	// Service logs in to a service for whichever member hosts. With ServiceSeed it
	// gives every member's room the same code there.
	Service     ed25519.PrivateKey
	ServiceSeed auth.Secret

	aead cipher.AEAD
}

// stretched has a func() *Keys for each Code that this process has used.
var stretched sync.Map

// Keys stretches the code, which is slow the first time.
func (c Code) Keys() *Keys {
	once, _ := stretched.LoadOrStore(c, sync.OnceValue(c.stretch))
	return once.(func() *Keys)()
}

func (c Code) stretch() *Keys {
	return deriveKeys(c, argon2.IDKey(c.digits[:], []byte(argonSalt), argonPasses, argonMemoryKiB, 1, sha256.Size))
}

func deriveKeys(c Code, master []byte) *Keys {
	derive := func(purpose string) []byte {
		key, _ := hkdf.Expand(sha256.New, master, purpose, sha256.Size) // fails only for a huge length
		return key
	}
	aead, _ := chacha20poly1305.NewX(derive("records")) // fails only for another size of key
	return &Keys{
		Code: c, Secret: auth.Secret(derive("link")), DHT: ed25519.NewKeyFromSeed(derive("dht")),
		Service: ed25519.NewKeyFromSeed(derive("service")), ServiceSeed: auth.Secret(derive("service seed")), aead: aead,
	}
}

// seal encrypts a record. kind keeps one kind of record from being opened as another.
func (k *Keys) seal(kind string, plain []byte) []byte {
	nonce := make([]byte, k.aead.NonceSize())
	rand.Read(nonce)
	return k.aead.Seal(nonce, nonce, plain, []byte(kind))
}

func (k *Keys) open(kind string, sealed []byte) (plain []byte, ok bool) {
	size := k.aead.NonceSize()
	if len(sealed) < size {
		return nil, false
	}
	plain, err := k.aead.Open(nil, sealed[:size], sealed[size:], []byte(kind))
	return plain, err == nil
}
