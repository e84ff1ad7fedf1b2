package session

import (
	"math"
	"slices"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// GroupSaves are this computer's copies of the saves of the room's group. Its
// methods may take their time, and must be safe for concurrent use.
type GroupSaves interface {
	// Copies describes at most wire.MaxSaveCopies copies of a game's save.
	Copies(rom emu.Hash) []SaveCopy
	// Read gives the copy whose lineage ends with last.
	Read(rom emu.Hash, last emu.Stretch) (*emu.StateFile, error)
}

// SaveCopy describes one copy of a group's save.
type SaveCopy = wire.SaveCopy

// GroupStart is what the next match in a group's room starts from.
type GroupStart struct {
	wire.StartInfo
	// Choices are, for the host, the copies from which no other copy in the room descends.
	Choices []HeldCopy
}

// HeldCopy is a copy of the group's save, and the members present who have it.
type HeldCopy struct {
	SaveCopy
	Holders room.Set
}

// newestCopies merges equal copies, and leaves out those from which another descends.
// More than one remains only if they have diverged.
func newestCopies(copies []HeldCopy) (newest []HeldCopy) {
	for _, held := range copies {
		switch i := slices.IndexFunc(newest, func(n HeldCopy) bool { return n.Lineage.DescendsFrom(held.Lineage) }); {
		case i < 0:
			newest = append(slices.DeleteFunc(newest, func(n HeldCopy) bool { return held.Lineage.DescendsFrom(n.Lineage) }), held)
		case newest[i].Lineage.Last() == held.Lineage.Last():
			newest[i].Holders |= held.Holders
			newest[i].SetAside = newest[i].SetAside && held.SetAside
		}
	}
	return newest
}

// groupProgress is what one match adds to the group's save. It is zero unless the
// match is the group's, and this computer a member's.
type groupProgress struct {
	// lineage is that of the match's first frame, and frames have been confirmed since.
	lineage emu.Lineage
	frames  int
	// players are all who have had a seat.
	players []string
	// seating has the name of whoever is in each seat.
	seating [emu.MaxSeats]string
}

func (p *groupProgress) onConfirmed(frames int, r *room.Room) {
	if p.lineage == nil {
		return
	}
	p.frames, p.seating = frames, [emu.MaxSeats]string{}
	for i := range r.Members {
		m := &r.Members[i]
		for seat := range m.Seats.All() {
			p.seating[seat] = m.Name
		}
		if m.Seats != 0 && len(p.players) < room.MaxMembers && !slices.Contains(p.players, m.Name) {
			p.players = append(slices.Clip(p.players), m.Name)
		}
	}
}

// lacks reports whether a member's present copy has progress that did not lead to this match.
func (p *groupProgress) lacks(held SaveCopy) bool {
	// A member who comes back into the match may have confirmed more of it than the host has.
	return p.lineage != nil && !held.SetAside && !p.lineage.At(math.MaxInt32).DescendsFrom(held.Lineage)
}

// note is for a state of the last confirmed frame.
func (p *groupProgress) note() emu.StateNote {
	if p.lineage == nil {
		return emu.StateNote{}
	}
	return emu.StateNote{Lineage: p.lineage.At(p.frames), Players: p.players, Seating: slices.Clone(p.seating[:])}
}
