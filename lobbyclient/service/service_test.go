package service

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"twoup/emu/plaintext"
)

var servers = map[string]Server{
	" play.example ":                  "play.example",
	"HTTP://Play.Example:8080/twoup/": "http://play.example:8080/twoup",
	"https://play.example/?x=1#y":     "https://play.example",
	"192.168.1.5:7427":                "192.168.1.5:7427",
	"localhost:7427":                  "localhost:7427",
	"https://[2001:db8::1]":           "https://[2001:db8::1]",
	"":                                "",
	"ftp://play.example":              "",
	"https://ann:secret@play.example": "",
	"https://play.example:99999":      "",
	"play example":                    "",
	"https://" + strings.Repeat("a.", 100) + "example": "",
}

func TestParseServer(t *testing.T) {
	for text, want := range servers {
		if got, err := ParseServer(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestCodesAreForgivingToType(t *testing.T) {
	for _, text := range []string{"10AB-CDEF", "loabcdef", ` "IO ab–cd ef" `} {
		if code, err := ParseCode(text); err != nil || code.String() != "10AB-CDEF" {
			t.Errorf("%q: %v, %v", text, code, err)
		}
	}
	for _, text := range []string{"", "10AB-CDE", "10AB-CDEFG", "10AB-CDEU", "10AB-CDEé"} {
		if code, err := ParseCode(text); err == nil {
			t.Errorf("%q was taken for %v", text, code)
		}
	}
}

func FuzzParseServer(f *testing.F) {
	for text := range servers {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := ParseServer(text); err == nil {
			if again, _ := ParseServer(string(s)); again != s || !plaintext.IsLine(string(s), maxServerLength) {
				t.Errorf("%q parsed as %q, and that as %q", text, s, again)
			}
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"announce": {"listing": {"seats": 2, "access": "open", "host": "Ann"}}, "find": "0000-0000"}`))
	f.Add([]byte(`{"rooms": [{"code": "0000-0000", "seats": 2, "access": "open", "game": "x"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(data); err == nil && m.Announce != nil && !plaintext.IsLine(m.Announce.Listing.Host, 24) {
			t.Errorf("%q passed", m.Announce.Listing.Host)
		}
		rooms, _ := decodeList(bytes.NewReader(data))
		for _, r := range rooms {
			if !plaintext.IsLine(r.Game, 60) || r.Players > r.Seats {
				t.Errorf("%+v passed", r)
			}
		}
	})
}

func TestABareAddressIsTriedAsAWebSiteAndOnTheDefaultPort(t *testing.T) {
	for server, want := range map[Server][]string{
		"play.example":         {"https://play.example", "http://play.example:7427"},
		"play.example:99/x":    {"https://play.example:99/x", "http://play.example:99/x"},
		"192.168.1.5":          {"http://192.168.1.5:7427", "http://192.168.1.5"},
		"[::1]":                {"http://[::1]:7427", "http://[::1]"},
		"https://play.example": {"https://play.example"},
	} {
		if got := server.candidates(); !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", server, got, want)
		}
	}
}
