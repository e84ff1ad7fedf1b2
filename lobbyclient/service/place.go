package service

import (
	"crypto/sha256"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"twoup/netplay/auth"
	"twoup/netplay/link"
)

const maxServerLength = 200

// Server is a service's address: an http or https URL without a final slash, or the
// same without its scheme.
type Server string

// ParseServer reads a service's address. One without a scheme stays so, and is
// tried both as a web site and on the default port of "twoup server".
func ParseServer(text string) (Server, error) {
	text = strings.TrimSpace(text)
	scheme, rest, hasScheme := strings.Cut(text, "://")
	if !hasScheme {
		scheme, rest = "https", text
	}
	u, err := url.Parse(scheme + "://" + rest)
	if err == nil {
		_, err = link.ParseAddress(u.Host)
	}
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || strings.Contains(u.Host, "%") {
		return "", notAServer(text)
	}
	s := (&url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: strings.TrimRight(u.Path, "/")}).String()
	if len(s) > maxServerLength || strings.ContainsFunc(u.Host, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "", notAServer(text)
	}
	if !hasScheme {
		s = strings.TrimPrefix(s, "https://")
	}
	return Server(s), nil
}

func notAServer(text string) error {
	return fmt.Errorf("%.80q is not a service's address, such as https://play.example.org", text)
}

// UnmarshalText is ParseServer, and also takes the empty text for no service.
func (s *Server) UnmarshalText(text []byte) (err error) {
	if *s = ""; len(text) > 0 {
		*s, err = ParseServer(string(text))
	}
	return err
}

func (s Server) parsed() *url.URL {
	if !strings.Contains(string(s), "://") {
		s = "//" + s
	}
	if u, err := url.Parse(string(s)); err == nil {
		return u
	}
	return new(url.URL)
}

// Name is the service's host name or IP address.
func (s Server) Name() string { return s.parsed().Hostname() }

// Short is the address without its scheme, which is all that a player needs to type.
func (s Server) Short() string { return s.parsed().Host + s.parsed().Path }

// IsLoopback reports whether the service is on this computer.
func (s Server) IsLoopback() bool {
	ip, _ := netip.ParseAddr(s.Name())
	return ip.IsLoopback() || ip.IsUnspecified() || s.Name() == "localhost"
}

// Code names a room on a service: 40 bits, in eight characters that are easy to
// read aloud.
type Code [5]byte

// Seed is a host's secret, from which its Code follows.
type Seed = auth.Secret

// CodeOf returns the code that a host gets for a seed. A host therefore keeps
// its code from one room to the next, and no service has to remember it.
func CodeOf(host auth.Key, seed Seed) Code {
	sum := sha256.Sum256(slices.Concat([]byte("twoup room code\x00"), host[:], seed[:]))
	return Code(sum[:])
}

// ParseCode reads a code in any letter case, with or without its dash.
func ParseCode(text string) (Code, error) {
	digits := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || strings.ContainsRune(`"'`, r) {
			return -1
		}
		return auth.SpokenDigit(r)
	}, text)
	b, err := auth.Spoken.DecodeString(digits)
	var c Code
	if err != nil || len(b) != len(c) || len(digits) != auth.Spoken.EncodedLen(len(c)) {
		return c, fmt.Errorf("%.40q is not a room code, which has eight letters and digits", text)
	}
	return Code(b), nil
}

// String returns the code as "7K2M-Q9XD".
func (c Code) String() string {
	s := auth.Spoken.EncodeToString(c[:])
	return s[:4] + "-" + s[4:]
}

// MarshalText is String.
func (c Code) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText is ParseCode.
func (c *Code) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCode(string(text))
	return err
}

// Place is a room on a service.
type Place struct {
	Server Server
	Code   Code
}

// String returns "CODE@SERVER".
func (p Place) String() string { return p.Code.String() + "@" + string(p.Server) }
