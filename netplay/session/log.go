package session

import (
	"slices"

	"twoup/emu/plaintext"
)

const (
	maxLogEntries = 200
	maxEntryText  = 600
)

// LogEntry is one line of the room's log. Its texts are plain lines.
type LogEntry struct {
	// Serial rises by one with each entry, starting at 1.
	Serial int
	Kind   LogKind
	// From is the speaker of a Chat entry.
	From string
	Text string
	// Detail is what only a curious player wants: a key, a frame number or a path.
	Detail string
	// Topic, unless empty, is shared by the entries of which only the latest matters.
	Topic string
}

// StartingTopic is the Topic of the entry that says how a match is starting.
const StartingTopic = "starting"

// LogKind says where a LogEntry came from.
type LogKind uint8

// The kinds of LogEntry.
const (
	Chat         LogKind = iota
	Announcement         // something happened in the room
	Warning              // a command was refused, or something failed, on this computer
)

type roomLog struct {
	// entries is replaced and never changed, because published statuses share it.
	entries []LogEntry
	onEntry func(LogEntry)
}

func (l *roomLog) add(entry LogEntry) {
	entry.Text, entry.Detail = plaintext.Line(entry.Text, maxEntryText), plaintext.Line(entry.Detail, maxEntryText)
	if entry.Serial = 1; len(l.entries) > 0 {
		entry.Serial += l.entries[len(l.entries)-1].Serial
	}
	l.entries = slices.Concat(l.entries[max(0, len(l.entries)+1-maxLogEntries):], []LogEntry{entry})
	if l.onEntry != nil {
		l.onEntry(entry)
	}
}

func (l *roomLog) warnIf(err error) {
	if err != nil {
		l.add(LogEntry{Kind: Warning, Text: plaintext.Sentence(err.Error())})
	}
}
