package session

import (
	"fmt"
	"slices"

	"twoup/emu/plaintext"
)

const (
	maxLogEntries = 200
	maxEntryText  = 600
)

// log adds an entry to a new copy of the log, since published ones never change.
func (s *Session) log(kind LogKind, from, text string) {
	entries := s.status.Log
	entry := LogEntry{Serial: 1, Kind: kind, From: from, Text: plaintext.Line(text, maxEntryText)}
	if len(entries) > 0 {
		entry.Serial += entries[len(entries)-1].Serial
	}
	s.status.Log = slices.Concat(entries[max(0, len(entries)+1-maxLogEntries):], []LogEntry{entry})
	if s.player.OnLog != nil {
		s.player.OnLog(entry)
	}
}

func (s *Session) notef(format string, args ...any) {
	s.log(Announcement, "", fmt.Sprintf(format, args...))
}

// warnLater may be called from any goroutine.
func (s *Session) warnLater(sentence string) { s.queue(func() { s.log(Warning, "", sentence) }) }

func (s *Session) warnIf(err error) {
	if err != nil {
		s.log(Warning, "", plaintext.Sentence(err.Error()))
	}
}
