package session

import (
	"fmt"

	"twoup/emu"
	"twoup/emu/cheat"
	"twoup/netplay/room"
)

// settingsRestorer sets the room up as it was when the group's save was played, so
// that the game goes on with the same mouse, cheats or overclock whoever hosts. It
// leaves alone any setting that the host has chosen.
type settingsRestorer struct {
	local *local
	// game is the one that the other fields are about.
	game emu.Hash
	// restored is the machine of the latest save.
	restored emu.Machine
	// unchosen has each setting's default, or else what restore last set it to. A
	// setting of the room that differs from it is the host's choice.
	unchosen room.Settings
}

// followGame starts afresh when the room's game has changed.
func (s *settingsRestorer) followGame() {
	if game := &s.local.room.Game; s.game != game.SHA256 {
		s.game, s.restored, s.unchosen = game.SHA256, emu.Machine{}, room.DefaultSettings()
		s.unchosen.Controllers.FamicomPads = game.Machine.Controllers.FamicomPads
	}
}

func (s *settingsRestorer) restore(saved emu.Machine) {
	if saved.Equal(s.restored) {
		return
	}
	s.restored = saved
	// Seats are never taken away, since somebody may be sitting in one.
	seats := max(saved.Players, s.local.room.Settings.Seats)
	var changes []string
	note := func(name string, changed bool) {
		if changed {
			changes = append(changes, name)
		}
	}
	note("controllers", restoreSetting(s, func(of *room.Settings) *emu.Controllers { return &of.Controllers }, saved.Controllers))
	note("seats", restoreSetting(s, func(of *room.Settings) *int { return &of.Seats }, seats))
	note("overclock", restoreSetting(s, func(of *room.Settings) *bool { return &of.Overclock }, saved.Overclock))
	note("cheats", restoreSetting(s, func(of *room.Settings) *string { return &of.Cheats }, cheat.Format(saved.Cheats)))
	if len(changes) > 0 {
		s.local.log.add(LogEntry{Kind: Announcement, Text: settingsRestored(changes)})
	}
}

// restoreSetting reports whether it has changed one setting. Each is set alone, since
// one may not go with what the host has chosen for another.
func restoreSetting[T comparable](s *settingsRestorer, field func(*room.Settings) *T, saved T) bool {
	settings := s.local.room.Settings
	if now := *field(&settings); now == saved || now != *field(&s.unchosen) {
		return false
	}
	*field(&settings) = saved
	if err := s.local.room.SetSettings(settings); err != nil {
		s.local.log.warnIf(fmt.Errorf("the room cannot be set up quite as the group last played: %w", err))
		return false
	}
	*field(&s.unchosen) = saved
	return true
}
