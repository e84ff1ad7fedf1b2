package wire

import (
	"math"
	"time"

	"twoup/emu"
	"twoup/netplay/auth"
	"twoup/netplay/room"
)

// Version is the netplay protocol's. It rises with any change to this package's
// formats or to what peers do with them.
const Version = 3

// SlotCount is the number of shared states that a game can have.
const SlotCount = 10

// NoSlot stands for none of them. They count from 0.
const NoSlot = -1

// maxTitle is the longest title of a game, in characters.
const maxTitle = 120

// Message is a control message: a pointer to one of the types below.
type Message interface {
	// fields visits the message's fields in their order on the wire.
	fields(c codec)
}

// Hello is a guest's first message after it has proved who it is.
type Hello struct {
	Seats room.SeatRequest
	Bot   bool
	// Game, unless nil, is the only game that the guest came to play.
	Game *room.Game
	// Instance is random, and the same on every link that one running program
	// makes. By it the host knows a guest that has only dialled again.
	Instance uint64
	// Match, unless zero, is the match that the guest is still in. Streamed says
	// that the guest receives that match as a stream, and does not run it.
	Match    MatchID
	Streamed bool
}

func (m *Hello) fields(c codec) {
	c.count(&m.Seats.Seat, emu.MaxSeats)
	c.flags(&m.Seats.Shared, &m.Seats.Spectate, &m.Bot, &m.Streamed)
	hasGame := m.Game != nil
	if c.flags(&hasGame); hasGame {
		if m.Game == nil {
			m.Game = new(room.Game)
		}
		c.game(m.Game)
	}
	number(c, &m.Instance)
	number(c, &m.Match)
}

// Refuse answers a Hello that gets no place. With Game the guest can say what
// differs.
type Refuse struct {
	Reason auth.Reason
	Game   room.Game
}

func (m *Refuse) fields(c codec) {
	word(c, &m.Reason)
	c.game(&m.Game)
}

// Roster is the whole room, sent on entry and after every change.
type Roster struct {
	Self room.ID
	Room room.Room
	// HighlightedSlot is the shared state that the host is looking at, or NoSlot.
	HighlightedSlot int
}

func (m *Roster) fields(c codec) {
	c.member(&m.Self)
	c.room(&m.Room)
	c.require(m.Self != room.Host && m.Room.Member(m.Self) != nil)
	fromOne := m.HighlightedSlot - NoSlot
	if c.count(&fromOne, SlotCount); c.r != nil {
		m.HighlightedSlot = fromOne + NoSlot
	}
}

// SlotInfo shows one of the host's shared states of the room's game. A change of
// game empties them all.
type SlotInfo struct {
	// Slot counts from 0.
	Slot int
	// SavedAt is in Unix seconds.
	SavedAt uint64
	// Thumbnail is empty, or ThumbnailWidth by ThumbnailHeight pixels. They
	// travel bare, with 16 bits each, so that no image decoder meets a peer's bytes.
	Thumbnail []emu.Pixel
}

// The size of a shared state's picture.
const (
	ThumbnailWidth  = 96
	ThumbnailHeight = 72
)

func (m *SlotInfo) fields(c codec) {
	c.count(&m.Slot, SlotCount-1)
	c.datedPicture(&m.SavedAt, &m.Thumbnail)
}

func (c codec) datedPicture(savedAt *uint64, thumbnail *[]emu.Pixel) {
	const area, yearTenThousand = ThumbnailWidth * ThumbnailHeight, 253402300800
	number(c, savedAt)
	list(c, thumbnail, area, c.pixel)
	c.require(*savedAt < yearTenThousand && len(*thumbnail)%area == 0)
}

// ReadyState is a guest's answer to one generation of the room's setup.
type ReadyState struct {
	Generation         uint32
	ROM                room.ROMStatus
	LacksOptionalMedia bool
	// Streamed asks for the host's picture and sound, in place of running the game.
	Streamed bool
	// Ready, during a match that the guest is not in, asks to be let into it.
	Ready bool
	// FrameCost is how long the guest's computer takes to replay one frame.
	FrameCost time.Duration
}

func (m *ReadyState) fields(c codec) {
	number(c, &m.Generation)
	number(c, &m.ROM)
	c.require(m.ROM <= room.ROMIncompatible)
	c.flags(&m.LacksOptionalMedia, &m.Streamed, &m.Ready)
	c.duration(&m.FrameCost)
}

// Sit asks for free seats in the waiting room, or with none to watch.
type Sit struct{ Seats room.Seats }

func (m *Sit) fields(c codec) { c.seats(&m.Seats) }

// Say is a guest's line of chat.
type Say struct{ Text string }

func (m *Say) fields(c codec) { c.line(&m.Text, room.MaxChat) }

// Chat passes on a line of chat, with the name that the room knows its speaker by.
type Chat struct{ From, Text string }

func (m *Chat) fields(c codec) {
	c.line(&m.From, room.MaxName)
	c.line(&m.Text, room.MaxChat)
}

// Announce tells of something that happened in the room.
type Announce struct{ Event Event }

func (m *Announce) fields(c codec) { m.Event.fields(c) }

// Origin is what a match starts from.
type Origin uint8

// The origins, and what MatchStart.Data holds for each.
const (
	FromPowerOn      Origin = iota // the host's cartridge RAM
	FromState                      // a state file
	FromJoinSnapshot               // a JoinSnapshot of the match, which is running
)

// MatchStart tells a guest to boot the game as the room is set up.
type MatchStart struct {
	Match MatchID
	// Number counts the room's matches. Loading a shared state does not raise it.
	Number     int
	Generation uint32
	Origin     Origin
	Data       []byte
	// Lineage, unless empty, tells a member to keep the match as the group's save.
	Lineage emu.Lineage

	// FromJoinSnapshot leaves the rest zero, because the snapshot has its own.

	Seating Seating
	Delay   int
	// Frames is the length of the match, or 0 if it has no set end.
	Frames uint32
	// Digest is of the host's console before the first frame.
	Digest emu.Digest
}

func (m *MatchStart) fields(c codec) {
	number(c, &m.Match)
	c.count(&m.Number, math.MaxInt32)
	number(c, &m.Generation)
	number(c, &m.Origin)
	c.require(m.Match != 0 && m.Origin <= FromJoinSnapshot)
	c.blob(&m.Data, maxMatchStart)
	c.lineage(&m.Lineage)
	for seat := range m.Seating {
		number(c, &m.Seating[seat])
	}
	c.count(&m.Delay, int(room.MaxDelay))
	c.frames(&m.Frames)
	number(c, &m.Digest)
}

// Booted gives the digest of a guest's console before the first frame.
type Booted struct {
	Match  MatchID
	Digest emu.Digest
}

func (m *Booted) fields(c codec) {
	number(c, &m.Match)
	number(c, &m.Digest)
}

// Pause gives or withdraws a player's consent to pause the match.
type Pause struct{ Want bool }

func (m *Pause) fields(c codec) { c.flags(&m.Want) }

// PassPad gives a player's seat to another member, or with room.Nobody to whoever is next.
type PassPad struct{ To room.ID }

func (m *PassPad) fields(c codec) {
	number(c, &m.To)
	c.require(m.To < room.IDLimit)
}

// RequestTurn joins or leaves the queue for the next turn.
type RequestTurn struct{ Want bool }

func (m *RequestTurn) fields(c codec) { c.flags(&m.Want) }

// MaxQueryGames is the most games that one GameQuery asks about.
const MaxQueryGames = 48

// GameQuery asks a guest which of the games that the host is looking at it has.
type GameQuery struct{ ROMs []emu.Hash }

func (m *GameQuery) fields(c codec) {
	list(c, &m.ROMs, MaxQueryGames, func(rom *emu.Hash) { c.fixed(rom[:]) })
}

// GameAnswer has a bit set for each game of the latest GameQuery that the guest has.
type GameAnswer struct{ Has uint64 }

func (m *GameAnswer) fields(c codec) { number(c, &m.Has) }

// LeaveMatch says that a guest is out of a match, though still in the room.
type LeaveMatch struct {
	Match MatchID
	End   string
}

func (m *LeaveMatch) fields(c codec) {
	number(c, &m.Match)
	word(c, &m.End)
}

// MatchEnd ends a match for the guest that gets it.
type MatchEnd struct {
	Match MatchID
	End   string
	Cause Event
	// Frames and Digest are the host's last confirmed ones.
	Frames uint32
	Digest emu.Digest
	// Reloading says that play goes on at once, from a state that the host will send.
	Reloading bool
}

func (m *MatchEnd) fields(c codec) {
	number(c, &m.Match)
	word(c, &m.End)
	m.Cause.fields(c)
	c.frames(&m.Frames)
	number(c, &m.Digest)
	c.flags(&m.Reloading)
}

// DesyncStates is what the other side of a desync needs for its report.
type DesyncStates struct {
	Match MatchID
	Data  []byte
}

func (m *DesyncStates) fields(c codec) {
	number(c, &m.Match)
	c.blob(&m.Data, maxDesyncStates)
}

// LeaveRoom says that a guest is leaving on purpose, so that nobody waits for it.
type LeaveRoom struct{}

func (*LeaveRoom) fields(codec) {}

// DisconnectReason is why a host sends a guest away.
type DisconnectReason uint8

// The values appear on the wire, so they never change.
const (
	RoomClosed DisconnectReason = iota
	GuestKicked
	GuestBanned
	GuestSilent   // it was waited for in vain
	GuestAtFault  // it broke the protocol
	GuestReplaced // its key came in over another link
)

// Disconnect is the host's last message.
type Disconnect struct{ Why DisconnectReason }

func (m *Disconnect) fields(c codec) {
	number(c, &m.Why)
	c.require(m.Why <= GuestReplaced)
}
