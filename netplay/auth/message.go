package auth

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"twoup/netplay/link"
)

// MaxName is the longest name that a guest may give, in bytes.
const MaxName = 128

type (
	nonce [32]byte
	salt  [16]byte
)

// preamble starts each side's first message, in every version of the protocol.
type preamble struct {
	Magic   [5]byte
	Version uint16
}

func newPreamble(version uint16) preamble {
	return preamble{[5]byte{'t', 'w', 'o', 'u', 'p'}, version}
}

// versionOf reads the protocol version from a first message.
func versionOf(msg []byte) (uint16, error) {
	p, _, err := decode[preamble](msg)
	if err != nil || p != newPreamble(p.Version) {
		return 0, ErrMalformed
	}
	return p.Version, nil
}

// challenge is the host's first message.
type challenge struct {
	Preamble     preamble
	Host         Key
	Nonce        nonce
	Salt         salt
	HasPassword  bool
	TakesInvites bool
}

func decodeChallenge(msg []byte) (challenge, error) {
	c, rest, err := decode[challenge](msg)
	if err != nil || len(rest) > 0 {
		return challenge{}, ErrMalformed
	}
	return c, nil
}

// credential says which secret a guest claims to know.
type credential uint8

const (
	noCredential credential = iota
	passwordCredential
	inviteCredential
	groupCredential
)

// answerHeader starts the guest's answer. Its name and a proof follow.
type answerHeader struct {
	Preamble   preamble
	Guest      Key
	Nonce      nonce
	Credential credential
}

// answer is the guest's first message.
type answer struct {
	answerHeader
	name  string
	proof proof
}

// statement is the part of the answer that its proof covers.
func (a *answer) statement() []byte { return append(encode(a.answerHeader), a.name...) }

func (a *answer) encode() []byte { return append(a.statement(), encode(a.proof)...) }

func decodeAnswer(msg []byte) (answer, error) {
	c, rest, err := decode[answerHeader](msg)
	nameSize := len(rest) - proofSize
	if err != nil || c.Credential > groupCredential || nameSize < 0 || nameSize > MaxName || !utf8.Valid(rest[:nameSize]) {
		return answer{}, ErrMalformed
	}
	p, _, err := decode[proof](rest[nameSize:])
	return answer{c, string(rest[:nameSize]), p}, err
}

// The first byte of the host's later messages.
const (
	verdictHold   = 'H' // and nothing more
	verdictAdmit  = 'A' // and a proof
	verdictRefuse = 'R' // and a Reason
)

// The purposes of a proof.
const (
	guestPurpose = "twoup guest proof\x00"
	hostPurpose  = "twoup host proof\x00"
)

// transcript is the digest of all that both sides know of one exchange.
type transcript [sha256.Size]byte

func newTranscript(host, guest link.Fingerprint, c challenge, a *answer) transcript {
	return sha256.Sum256(slices.Concat(host[:], guest[:], encode(c), a.statement()))
}

// proof shows that its maker holds a private key and knows a secret.
type proof struct {
	Signature [ed25519.SignatureSize]byte
	MAC       [sha256.Size]byte
}

const proofSize = ed25519.SignatureSize + sha256.Size

func (t transcript) prove(purpose string, key ed25519.PrivateKey, secret []byte) proof {
	return proof{[ed25519.SignatureSize]byte(ed25519.Sign(key, t.message(purpose))), t.mac(purpose, secret)}
}

func (t transcript) signedBy(purpose string, key Key, p proof) bool {
	return key.Verify(t.message(purpose), p.Signature[:])
}

func (t transcript) hasMAC(purpose string, secret []byte, p proof) bool {
	want := t.mac(purpose, secret)
	return hmac.Equal(want[:], p.MAC[:])
}

func (t transcript) message(purpose string) []byte { return append([]byte(purpose), t[:]...) }

func (t transcript) mac(purpose string, secret []byte) [sha256.Size]byte {
	h := hmac.New(sha256.New, secret)
	h.Write(t.message(purpose))
	return [sha256.Size]byte(h.Sum(nil))
}

// record lists the fixed-size parts of messages.
type record interface {
	preamble | challenge | answerHeader | proof
}

func encode[R record](r R) []byte {
	b, _ := binary.Append(nil, binary.BigEndian, r) // fails only for types of no fixed size
	return b
}

func decode[R record](msg []byte) (r R, rest []byte, err error) {
	n, err := binary.Decode(msg, binary.BigEndian, &r)
	if err != nil {
		return r, nil, ErrMalformed
	}
	return r, msg[n:], nil
}
