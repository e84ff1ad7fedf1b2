package session

import (
	"slices"
	"strconv"

	"twoup/emu"
	"twoup/emu/cheat"
	"twoup/netplay/room"
)

// settingsRestorer sets the room up as it was when the group's save was played, so
// that the game goes on with the same mouse, cheats or overclock whoever hosts. It
// changes only the settings that are at their defaults.
type settingsRestorer struct {
	local *local
	// earlier is the machine of this game's previous save. What the next one has in
	// common with it is not restored again, since the host may have changed it back.
	earlier emu.Machine
	game    emu.Hash
}

// restore leaves the number of seats alone if the host holds the save, because
// the host's player was then offered that number before the room opened.
func (s *settingsRestorer) restore(saved emu.Machine, hostHoldsIt bool) {
	r, earlier := &s.local.room, s.earlier
	if s.game != r.Game.SHA256 {
		earlier = emu.Machine{}
	}
	s.earlier, s.game = saved, r.Game.SHA256

	var changes []string
	// Each change is tried alone, since one may not fit what the host has chosen.
	try := func(name string, change func(*room.Settings)) {
		settings := r.Settings
		if change(&settings); settings != r.Settings && r.SetSettings(settings) == nil {
			changes = append(changes, name)
		}
	}
	if saved.Players != earlier.Players && r.Settings.Seats == room.MinSeats && !hostHoldsIt {
		try(strconv.Itoa(saved.Players)+" seats", func(to *room.Settings) { to.Seats = max(to.Seats, saved.Players) })
	}
	if saved.Controllers != earlier.Controllers {
		try("the same controllers", func(to *room.Settings) { to.Controllers = to.Controllers.Or(saved.Controllers) })
	}
	if saved.Overclock && !earlier.Overclock {
		try("the overclock on", func(to *room.Settings) { to.Overclock = true })
	}
	if !slices.Equal(saved.Cheats, earlier.Cheats) && r.Settings.Cheats == "" {
		try("the cheats on", func(to *room.Settings) { to.Cheats = cheat.Format(saved.Cheats) })
	}
	if len(changes) > 0 {
		s.local.log.add(LogEntry{Kind: Announcement, Text: settingsRestored(changes)})
	}
}
