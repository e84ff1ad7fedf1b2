package invite

import (
	"encoding/binary"
	"hash/crc32"
	"strings"
	"unicode"

	"twoup/netplay/auth"
)

// A text is a prefix and then, in base 32, a frame: the body's length in two
// bytes, the format's version, the body, and a CRC-32 of those. The length says
// where it ends, whatever a chat message goes on to say.
const (
	firstVersion = 1
	// latestVersion added the flag of a symmetric NAT, and the proof in a reply.
	latestVersion = 2

	headerSize   = 3
	checksumSize = 4
	// groupDigits is the fewest base-32 digits that make whole bytes.
	groupDigits = 8
)

func wrap(prefix string, version byte, body []byte) string {
	frame := append(binary.BigEndian.AppendUint16(nil, uint16(len(body))), version)
	frame = append(frame, body...)
	return prefix + auth.Spoken.EncodeToString(binary.BigEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame)))
}

// unwrap finds the text among others, across line breaks and quote marks.
func unwrap(prefix, text string) (body []byte, err error) {
	_, text, found := strings.Cut(strings.ToLower(text), prefix)
	if !found {
		return nil, ErrAbsent
	}
	digits := strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return auth.SpokenDigit(r)
	}, text)

	start, _ := auth.Spoken.DecodeString(digits[:min(len(digits), groupDigits)])
	if len(start) < headerSize {
		return nil, ErrDamaged
	}
	end := headerSize + int(binary.BigEndian.Uint16(start))
	frame, _ := auth.Spoken.DecodeString(digits[:min(len(digits), auth.Spoken.EncodedLen(end+checksumSize))])
	switch {
	case len(frame) != end+checksumSize || binary.BigEndian.Uint32(frame[end:]) != crc32.ChecksumIEEE(frame[:end]):
		return nil, ErrDamaged
	case frame[headerSize-1] > latestVersion:
		return nil, ErrNewer
	}
	return frame[headerSize:end], nil
}
