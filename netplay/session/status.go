package session

import (
	"time"

	"twoup/emu"
	"twoup/netplay/admission"
	"twoup/netplay/link"
	"twoup/netplay/pump"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// Status is a session at one instant. Nothing in it changes afterwards, and
// every text in it is one plain line.
type Status struct {
	Phase Phase
	// Err is why a Closed session ended, or nil if its own player left. A guest
	// that was turned away has a *room.Refusal.
	Err error
	// Reconnecting says that a guest's host has fallen silent, and is being dialled again.
	Reconnecting bool

	// Self and Room are valid from the Waiting phase on.
	Self room.ID
	Room room.Room
	// Links is indexed by room.ID.
	Links [room.IDLimit]LinkInfo
	// Requests are the guests who wait for the host's approval.
	Requests []admission.Request
	// Log is the latest chat and announcements, oldest first.
	Log []LogEntry

	// NoGame is why this computer cannot play the room's game, or nil.
	NoGame error
	// Owners has, for the host, the answers to Session.AskWhoHas.
	Owners map[emu.Hash]Owners
	// GroupStart is nil except for the members in a group's room.
	GroupStart *GroupStart
	// SuggestedDelay is the input delay that auto would choose now, in frames.
	SuggestedDelay int
	// Slots are the host's shared states of this game.
	Slots [SlotCount]Slot
	// HighlightedSlot is the slot that the host is looking at, or NoSlot.
	HighlightedSlot int

	// Transfer is the progress of the Loading phase.
	Transfer Progress
	// Match is valid in the Playing phase.
	Match MatchStatus
	// Last is how the latest match ended, or nil before the first.
	Last *Result
}

// Hosting reports whether this is the host's session.
func (s *Status) Hosting() bool { return s.Self == room.Host && len(s.Room.Members) > 0 }

// Me is this computer's own entry in the roster, or the zero Member.
func (s *Status) Me() room.Member {
	if m := s.Room.Member(s.Self); m != nil {
		return *m
	}
	return room.Member{}
}

// Phase is where a session is.
type Phase uint8

// A host begins in Waiting. Every match leads back there.
const (
	Connecting       Phase = iota // dialling the host, and proving who we are
	AwaitingApproval              // the host's player has to let us in
	Waiting                       // in the waiting room
	Loading                       // sending or receiving what the match starts from
	Playing                       // in a match, as a player or a spectator
	Closed
)

func (p Phase) String() string {
	return [...]string{"connecting", "awaiting approval", "waiting", "loading", "playing", "closed"}[p]
}

// LinkInfo is what is known of one member from moment to moment. The link is the
// member's to the host, so the host's own entry has none.
type LinkInfo struct {
	RTT, Jitter time.Duration
	// Loss is the share of packets lost, from 0 to 1.
	Loss float64
	// Path is known only for links that end at this computer.
	Path link.PathKind
	// Buttons are those held in the waiting room, on any of the member's pads.
	Buttons emu.Buttons
	// Stalls counts the frames of this match that we waited for the member.
	Stalls int
}

const (
	// SlotCount is the number of shared states that a game can have. They count from 0.
	SlotCount = wire.SlotCount
	// NoSlot is none of them.
	NoSlot = wire.NoSlot
)

// Slot is one shared state. An empty slot has a zero SavedAt.
type Slot struct {
	SavedAt time.Time
	// Thumbnail may be empty.
	Thumbnail emu.Picture
}

// The size of a Slot's thumbnail.
const (
	ThumbnailWidth  = wire.ThumbnailWidth
	ThumbnailHeight = wire.ThumbnailHeight
)

// Progress counts the bytes of a transfer.
type Progress = pump.Progress

// MatchStatus is a running match.
type MatchStatus struct {
	Frame int
	// Delay is the input delay, in frames of Room.Game.FramePeriod.
	Delay int

	// WaitingFor are the members whose silence has frozen the match for long
	// enough to notice, and TimeLeft is the time until they are dropped.
	WaitingFor room.Set
	TimeLeft   time.Duration

	// WantPause are the players who have asked for a pause. Paused is set
	// while all of them do.
	WantPause room.Set
	Paused    bool

	Rollbacks, MaxRollback, StalledFrames int
}

// Result is how a match ended on this computer.
type Result struct {
	// Number counts the room's matches from 1, so it is the same for everyone.
	Number int
	// Seats are those that this computer had at the end.
	Seats room.Seats
	// SeatCount is how many the room has.
	SeatCount int
	End       End
	// Sentence explains End to a player.
	Sentence string
	cause    wire.Event
	// Frames were confirmed, and Digest is of the state after them.
	Frames int
	Digest emu.Digest
	// Took is the time from the first frame to the last.
	Took time.Duration
	// Link is a guest's to the host, or the host's slowest to a player.
	Link LinkInfo

	Rollbacks, MaxRollback, StalledFrames int
	// StallsBySeat counts the stalled frames on which each seat was waited for.
	StallsBySeat [emu.MaxSeats]int

	// Stream is nil unless this computer was streamed. It then has no Digest.
	Stream *StreamResult
}

// StreamResult is what a streamed guest received of a match.
type StreamResult struct {
	// Pictures counts those that were decoded.
	Pictures int
	// Bytes and BitsPerSecond are of every packet, with its headers.
	Bytes         int
	BitsPerSecond float64
	// LastPicture is the match's last frame if that came, or else the newest. It may be empty.
	LastPicture emu.Picture
}

// End is why a match ended, in the word that scripts see.
type End string

// The ways in which a match ends.
const (
	Finished   End = "finished"    // it reached its last frame, or the host ended it
	Stopped    End = "stopped"     // the host ended it without waiting for everyone
	Left       End = "left"        // this computer's player left
	PeerLeft   End = "peer_left"   // too few players remain
	PeerLost   End = "peer_lost"   // the same, after a player fell silent
	Kicked     End = "kicked"      // the host removed this guest
	HostLeft   End = "host_left"   // the host closed the room
	HostLost   End = "host_lost"   // the host fell silent
	Dropped    End = "dropped"     // the match went on without this guest
	FellBehind End = "fell_behind" // it finished before this spectator had seen it all
	Desync     End = "desync"      // the consoles no longer agree
	BootFailed End = "boot_failed" // they did not agree before the first frame
	Crashed    End = "crashed"     // a console failed
)
