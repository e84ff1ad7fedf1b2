package wire

import (
	"twoup/emu"
	"twoup/netplay/room"
)

// The messages by which a group's members settle which copy of their save a match starts from.

// MaxSaveCopies is how many copies of a group's save one member can offer.
const MaxSaveCopies = 3

// maxSaveCopy bounds an encoded SaveCopy.
const maxSaveCopy = 2 * maxSmall

// SaveCopy describes one copy of a group's save.
type SaveCopy struct {
	Lineage emu.Lineage
	// SavedAt and Thumbnail are as in SlotInfo. The time is only ever shown.
	SavedAt   uint64
	Thumbnail []emu.Pixel
	// Players and Seating are as in emu.StateNote.
	Players, Seating []string
	// SetAside says that the holder has since played on from another copy.
	SetAside bool
}

func (c codec) stretch(s *emu.Stretch) {
	number(c, &s.Match)
	number(c, &s.Frames)
}

func (c codec) lineage(l *emu.Lineage) { list(c, (*[]emu.Stretch)(l), emu.MaxLineage, c.stretch) }

func (c codec) saveCopy(s *SaveCopy) {
	c.lineage(&s.Lineage)
	c.datedPicture(&s.SavedAt, &s.Thumbnail)
	list(c, &s.Players, room.MaxMembers, func(name *string) { c.line(name, room.MaxName) })
	list(c, &s.Seating, emu.MaxSeats, func(name *string) { c.line(name, room.MaxName) })
	c.flags(&s.SetAside)
}

// SaveOffer lists a member's copies of the group's save of a game. It replaces
// any earlier offer, and goes before the member says that it is ready.
type SaveOffer struct {
	ROM    emu.Hash
	Copies []SaveCopy
}

func (m *SaveOffer) fields(c codec) {
	c.fixed(m.ROM[:])
	list(c, &m.Copies, MaxSaveCopies, func(s *SaveCopy) {
		c.saveCopy(s)
		c.require(len(s.Lineage) > 0)
	})
}

// SaveRequest asks a member for the offered copy whose lineage ends with Last.
type SaveRequest struct{ Last emu.Stretch }

func (m *SaveRequest) fields(c codec) { c.stretch(&m.Last) }

// SaveData answers a SaveRequest with a state file, or with nothing if the copy cannot be read.
type SaveData struct{ State []byte }

func (m *SaveData) fields(c codec) { c.blob(&m.State, emu.MaxStateFileSize) }

// StartKind is what the next match in a group's room starts from.
type StartKind uint8

// The values appear on the wire, so they never change.
const (
	StartOwnSave      StartKind = iota // power-on, with a copy of the host's battery save
	StartNewGame                       // power-on, with blank cartridge RAM
	StartState                         // a shared state, or a run that the host continues
	StartGroupPlace                    // where the group's save stopped
	StartGroupBattery                  // power-on, with the battery RAM of the group's save
	StartUndecided                     // copies have diverged, and the host has yet to choose
)

// StartInfo tells the members what the next match starts from.
type StartInfo struct {
	Kind StartKind
	// Copy is set for StartGroupPlace and StartGroupBattery.
	Copy SaveCopy
	// Fetching says that the host does not have it yet, so no match can start.
	Fetching bool
}

func (m *StartInfo) fields(c codec) {
	number(c, &m.Kind)
	c.require(m.Kind <= StartUndecided)
	c.saveCopy(&m.Copy)
	c.flags(&m.Fetching)
}

// maxGroupRoster is ample for the most members that a group can have.
const maxGroupRoster = 32 << 10

// GroupRoster tells a member of a change to the group. Data is as auth.Group's Roster gives it.
type GroupRoster struct{ Data []byte }

func (m *GroupRoster) fields(c codec) { c.blob(&m.Data, maxGroupRoster) }
