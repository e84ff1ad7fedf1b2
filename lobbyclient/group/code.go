// Package group is a group of friends who meet by one code: the code, the keys
// that follow from it, the sealed records by which members find each other, and
// the list of members. It does no I/O.
package group

import (
	"crypto/rand"
	"errors"
	"strings"
	"unicode"

	"twoup/emu/lazy"
	"twoup/netplay/auth"
)

const (
	// A code has 65 random bits, and 10 that catch a slip of the ear or the finger.
	secretDigits = 13
	codeDigits   = 15
	blockDigits  = 5
	// checkModulus is a prime, so any one wrong digit and any two swapped
	// neighbours change the check.
	checkModulus = 1021
)

// Why a text is no code.
var (
	ErrAbsent   = errors.New("that is not a group's code, which has 15 letters and digits")
	ErrMistyped = errors.New("this code has a wrong letter or digit: compare it with the host's")
)

// Code is the secret of a group. Its digits are those of auth.Spoken, each from 0 to 31.
type Code struct{ digits [secretDigits]byte }

// NewCode returns a random code.
func NewCode() Code {
	var random [secretDigits]byte
	rand.Read(random[:])
	return codeFrom(random)
}

func codeFrom(random [secretDigits]byte) (c Code) {
	for i, b := range random {
		c.digits[i] = b % 32
	}
	return c
}

// String returns the code as "7K2MQ-9XD04-TBHW3".
func (c Code) String() string {
	check := 1 // so that a row of zeros is no code
	for _, digit := range c.digits {
		check = (check*32 + int(digit)) % checkModulus
	}
	check = check * 32 * 32 % checkModulus
	var text strings.Builder
	for i, digit := range append(c.digits[:], byte(check/32), byte(check%32)) {
		if i > 0 && i%blockDigits == 0 {
			text.WriteByte('-')
		}
		text.WriteByte(auth.SpokenDigits[digit])
	}
	return text.String()
}

var (
	// dashed is a code as twoup writes it, which is looked for inside messages.
	dashed = lazy.Regexp(`\b[[:alnum:]]{5}\p{Pd}[[:alnum:]]{5}\p{Pd}[[:alnum:]]{5}\b`)
	// digitThenLetter is in nearly every code, and in few names of computers.
	digitThenLetter = lazy.Regexp(`[0-9][A-Za-z]`)
)

// ParseCode reads a code in any letter case, with or without dashes and spaces, or
// finds one in a message. The error is ErrMistyped if the text was meant for a code.
func ParseCode(text string) (Code, error) {
	text = strings.Trim(strings.TrimSpace(text), `"'`)
	candidates := []string{text}
	if strings.ContainsFunc(text, unicode.IsSpace) || strings.HasSuffix(text, ".") { // a message, and not an address
		candidates = append(candidates, dashed().FindAllString(text, 8)...)
	}
	err := ErrAbsent
	for _, candidate := range candidates {
		blocks := strings.FieldsFunc(candidate, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) })
		if code, ok := decodeCode(blocks); ok {
			return code, nil
		}
		if isNearMiss(blocks) {
			err = ErrMistyped
		}
	}
	return Code{}, err
}

// isNearMiss tells a mistyped code from a computer's name. Looking a near miss up
// as a name would show most of the code to a DNS server.
func isNearMiss(blocks []string) bool {
	joined := strings.Join(blocks, "")
	if len(joined) < codeDigits-1 || len(joined) > codeDigits+1 || strings.ContainsAny(joined, ".:@") {
		return false
	}
	whole := 0
	for _, block := range blocks {
		if len(block) == blockDigits {
			whole++
		}
	}
	return whole == 3 || (whole == 2 || len(blocks) == 1) && digitThenLetter().MatchString(joined)
}

func decodeCode(blocks []string) (c Code, ok bool) {
	typed := strings.Map(auth.SpokenDigit, strings.Join(blocks, ""))
	if len(typed) != codeDigits {
		return Code{}, false
	}
	for i := range c.digits {
		c.digits[i] = byte(max(strings.IndexByte(auth.SpokenDigits, typed[i]), 0))
	}
	return c, strings.ReplaceAll(c.String(), "-", "") == typed
}

// MarshalText is String.
func (c Code) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText is ParseCode.
func (c *Code) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCode(string(text))
	return err
}
