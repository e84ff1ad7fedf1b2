package session

import (
	"context"
	"crypto/ed25519"
	"time"

	"twoup/emu"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
)

// Player is who is at this computer, and what plays for them.
type Player struct {
	Key   ed25519.PrivateKey
	Name  string
	Seats room.SeatRequest
	// Bot makes the player always ready. As a host it starts whenever the seats
	// are full, and as a guest it leaves a room whose game it lacks.
	Bot bool
	// Frontend is nil for a player who has no pads, screen or speakers.
	Frontend Frontend
	// Script, unless nil, plays this computer's seats in place of its pads.
	Script func(frame int) emu.Input
	// Group is nil unless the room is a group's, and the player keeps its saves.
	Group GroupSaves

	// Warning, unless empty, is the first line of the log.
	Warning string

	// The callbacks may be nil. They run on the session's goroutine, where they
	// may give commands.

	// OnLog is given each new line of the log.
	OnLog func(LogEntry)
	// OnResult is given each ending, and the console at the last confirmed
	// frame. That is nil if the match never ran, or crashed.
	OnResult func(Result, emu.Console)
}

// HostConfig describes a room to open.
type HostConfig struct {
	Player
	Access
	Game     GameSource
	Settings room.Settings
	// Approvals, unless nil, remembers approvals beyond this room.
	Approvals Approvals

	// From, unless nil, is what the first match continues.
	From *emu.StateFile
	// Frames is the length of every match, or 0 for no set end.
	Frames int
}

// Access is how guests reach a room, and which of them get in.
type Access struct {
	// Listener brings the guests, and is closed with the room.
	Listener link.Listener
	// Whoever knows the Password or one of the Passes gets in. Without a
	// password, so does anybody if the room is Open, or else whoever is approved.
	Password string
	Passes   func() []auth.Pass
	Open     bool
	// IsMember says at once whether a guest belongs to the room's group. It is nil
	// for a room without one.
	IsMember func(auth.Key) bool
	// GroupRoster, unless nil, gives at once the roster of auth.Group for a guest,
	// or nil for one who is not a member.
	GroupRoster func(auth.Key) []byte
}

// Target is how a guest reaches a room, and what each end must prove to the other.
type Target struct {
	// Dial reaches the host. It is called again whenever the host falls silent.
	Dial     func(context.Context) (link.Conn, error)
	Password string
	Pass     func() auth.Pass
	// HostKey, unless zero, is the only host that will do.
	HostKey auth.Key
	// OnGroupRoster, unless nil, is given what the host's Access.GroupRoster gives,
	// which is untrusted. It may take its time.
	OnGroupRoster func(host auth.Key, roster []byte) error
}

// JoinConfig describes a room to enter.
type JoinConfig struct {
	Player
	Target

	// Game, unless nil, is the game that the player came to play: a room
	// with another one refuses it.
	Game GameSource
	// Stream takes the host's picture and sound, and looks for no game. A person is
	// streamed even without it, if they lack the game or their computer is too slow.
	Stream bool
	// Find, unless nil, looks for the player's copy of a game, and gives nil if
	// there is none. It may take its time.
	Find func(room.Game) GameSource
	// Has, unless nil, says for each of some games whether the player has it.
	Has func([]emu.Hash) []bool
}

// Frontend is the pads, screen and speakers. Its methods must return at once.
type Frontend interface {
	// Input is what the people at this computer hold, the first of them first.
	Input() emu.Input
	// Show and Play must copy what they keep.
	Show(picture emu.Picture)
	Play(samples []int16, sampleRate int)
	// Refresh is the time of a recent refresh of the screen, and the time between
	// two, or zero if that is unknown.
	Refresh() (at time.Time, period time.Duration)
}

// Approvals are the keys that a host has let in before. It must be safe for
// concurrent use.
type Approvals interface {
	Has(auth.Key) bool
	Add(key auth.Key, name string) error
	Remove(auth.Key) error
}

// GameSource is this computer's copy of a game, with whatever is stored for it.
// It must be safe for concurrent use.
type GameSource interface {
	// Describe may take its time.
	Describe() room.Game
	// Boot powers on a console with blank cartridge RAM.
	Boot(emu.Config) (emu.Console, error)
	// ReportCrash is called, while the stack is still there, with a panic of one of
	// the game's consoles. It gives the error to show.
	ReportCrash(cause any) error
	// Record is called with a console that is about to run a match.
	Record(MatchInfo) Recorder

	// Only a host uses the rest.

	// InsertSave fills the cartridge RAM of a console that has just booted.
	InsertSave(console emu.Console, warn func(sentence string)) error
	// Slot describes a shared state, counted from 0.
	Slot(slot int) Slot
	ReadSlot(slot int) (*emu.StateFile, error)
	// ForState is the same game on the machine that a state needs. It may take its time.
	ForState(*emu.StateFile) (GameSource, error)
	WriteSlot(slot int, state *emu.StateFile, picture emu.Picture) error
}

// MatchInfo is a match as this computer enters it.
type MatchInfo struct {
	Console emu.Console
	Room    room.Room
	// Frame is the next that the console will run.
	Frame int
	// Note gives the note for a state of the last confirmed frame. It has a lineage if
	// the match belongs in the group's save. Only the session's goroutine may call it.
	Note func() emu.StateNote
	// Warn tells the player of trouble. Any goroutine may call it.
	Warn func(sentence string)
}

// Recorder keeps what should outlast one match. It sees only confirmed frames.
type Recorder interface {
	Confirmed(rollback.Confirmed)
	// Seated is called for each player whenever the seats change hands in mid-match.
	Seated(name string)
	// Ended is given the console as Player.OnResult is.
	Ended(Result, emu.Console)
	// Report stores the account of a desync, and says where.
	Report(text string) (path string, err error)
}
