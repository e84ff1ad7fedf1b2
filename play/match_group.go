package play

import (
	"errors"
	"slices"
	"sync"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/wire"
	"twoup/saves"
)

// groupSaves implements session.GroupSaves. A group's save of a game is the resume
// point of its latest match, which has the battery RAM in it.
type groupSaves struct {
	store *saves.Store
	owner func() saves.Owner
	// entered are the matches that this computer has entered in this room. It belongs
	// to the session's goroutine.
	entered []uint32
}

func (r *Room) keepGroupSaves(owner func() saves.Owner) {
	if !r.automation.Headless {
		r.group = &groupSaves{store: r.store, owner: sync.OnceValue(owner)}
	}
}

// groupCopy is one copy of a group's save on this computer.
type groupCopy struct {
	state    *emu.StateFile
	setAside bool
}

// read gives the present copy, and then the latest of those that it has diverged from.
func (g *groupSaves) read(rom emu.Hash) (copies []groupCopy) {
	owner := g.owner()
	save := g.store.Save(owner, rom)
	if state, err := save.ResumePoint(owner.MatchSlot()); err == nil {
		copies = append(copies, groupCopy{state: state})
	}
	for _, state := range save.DivergedStates(wire.MaxSaveCopies - 1) {
		copies = append(copies, groupCopy{state: state, setAside: true})
	}
	return slices.DeleteFunc(copies, func(c groupCopy) bool { return len(c.state.Note().Lineage) == 0 })
}

func (g *groupSaves) Copies(rom emu.Hash) (copies []session.SaveCopy) {
	for _, c := range g.read(rom) {
		note := c.state.Note()
		copies = append(copies, session.SaveCopy{
			Lineage: note.Lineage, SavedAt: uint64(max(note.SavedAt.Unix(), 0)), Thumbnail: shrink(Thumbnail(c.state)).Pixels,
			Players: note.Players[:min(len(note.Players), room.MaxMembers)], Seating: note.Seating[:min(len(note.Seating), emu.MaxSeats)], SetAside: c.setAside,
		})
	}
	return copies
}

func (g *groupSaves) Read(rom emu.Hash, last emu.Stretch) (*emu.StateFile, error) {
	for _, c := range g.read(rom) {
		if c.state.Note().Lineage.Last() == last {
			return c.state, nil
		}
	}
	return nil, errors.New("this computer's copy of the group's save can no longer be read")
}

// GroupGames are the games that the room's group has played with this computer,
// the latest first. A room without a group has none.
func (r *Room) GroupGames() []emu.Hash {
	if r.group == nil {
		return nil
	}
	return r.store.MatchGames(r.group.owner())
}

// enterMatch gives what the history says of the group's save that a match of that
// lineage replaces.
func (g *groupSaves) enterMatch(save *saves.Save, lineage emu.Lineage) saves.Reason {
	defer func() { g.entered = append(g.entered, lineage.Last().Match) }()
	state, err := save.ResumePoint(saves.ResumeSlot)
	if err != nil {
		return saves.MatchBegan
	}
	if replaced := state.Note().Lineage; lineage.DescendsFrom(replaced) || g.undoesOnlyThisEvening(lineage, replaced) {
		return saves.MatchBegan
	}
	return saves.Diverged
}

// undoesOnlyThisEvening reports whether a match goes back along the replaced copy's own
// play, and no further than this room began. That leaves no second copy of the save.
func (g *groupSaves) undoesOnlyThisEvening(lineage, replaced emu.Lineage) bool {
	if !slices.Contains(g.entered, replaced.Last().Match) || !replaced.DescendsFrom(lineage[:len(lineage)-1]) {
		return false
	}
	earlier := replaced[:slices.IndexFunc(replaced, func(s emu.Stretch) bool { return slices.Contains(g.entered, s.Match) })]
	return len(earlier) == 0 || lineage.DescendsFrom(earlier)
}
