package saves

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"twoup/emu"
	"twoup/emu/diskfile"
)

// groupsFolder has a folder for each group that the player has played with.
const groupsFolder = "groups"

// GroupOwner is the owner of the saves that a group's members make together. id
// must be fit for a file's name.
func GroupOwner(id string) Owner { return Owner(path.Join(groupsFolder, id)) }

// IsGroup reports whether the owner is a GroupOwner.
func (o Owner) IsGroup() bool { return strings.HasPrefix(string(o), groupsFolder+"/") }

// Owners lists Own, Netplay and every group that has a save here.
func (s *Store) Owners() []Owner {
	owners := []Owner{Own, Netplay}
	folders, _ := os.ReadDir(s.Path("saves", groupsFolder)) // a folder that is not there has none
	for _, folder := range folders {
		owners = append(owners, GroupOwner(folder.Name()))
	}
	return owners
}

// MatchGames lists the games in which an owner has a match to continue, the latest first.
func (s *Store) MatchGames(owner Owner) (roms []emu.Hash) {
	played := map[emu.Hash]time.Time{}
	folders, _ := os.ReadDir(s.Path("saves", string(owner))) // a folder that is not there has none
	for _, folder := range folders {
		var rom emu.Hash
		if rom.UnmarshalText([]byte(folder.Name())) != nil {
			continue
		}
		if at := diskfile.Modified(s.gamePath(owner, rom, owner.MatchSlot().fileName())); !at.IsZero() {
			roms, played[rom] = append(roms, rom), at
		}
	}
	slices.SortFunc(roms, func(a, b emu.Hash) int { return played[b].Compare(played[a]) })
	return roms
}

// DivergedStates reads the latest states, at most limit of them, that the history
// has kept for the reason Diverged.
func (s *Save) DivergedStates(limit int) (states []*emu.StateFile) {
	names, _ := s.history.files()
	for _, name := range slices.Backward(names) {
		if name.reason != Diverged || len(states) == limit {
			continue
		}
		if state, err := readState(s.history.path(name, ".state")); err == nil {
			states = append(states, state)
		}
	}
	return states
}
