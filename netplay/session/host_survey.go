package session

import (
	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// Owners says which guests have a game, of those who have answered so far.
type Owners struct{ Have, Lack room.Set }

// gameSurvey asks the guests which of the games in the host's picker they have.
// A guest is asked only about games that are on the host's screen, and it answers
// only yes or no.
type gameSurvey struct {
	local  *local
	guests *guestList
	wanted []emu.Hash
	// owners is replaced and never changed, because published statuses share it.
	owners map[emu.Hash]Owners
	// answered is the guests whose answers are in owners.
	answered room.Set
}

// surveyState is what one guest has been asked, and has answered.
type surveyState struct {
	pending []emu.Hash
	has     map[emu.Hash]bool
}

// want replaces the games to ask about. With none, the answers are forgotten.
func (s *gameSurvey) want(roms []emu.Hash) {
	if s.wanted = roms; len(roms) == 0 {
		for g := range s.guests.all {
			g.survey.has = nil
		}
	}
	s.tally()
}

// ask sends each guest one query at a time, between matches.
func (s *gameSurvey) ask() {
	var present room.Set
	for g := range s.guests.all {
		if present = present.With(g.id, g.survey.has != nil); len(g.survey.pending) > 0 || s.local.room.Playing {
			continue
		}
		for _, rom := range s.wanted {
			if _, known := g.survey.has[rom]; !known && len(g.survey.pending) < wire.MaxQueryGames {
				g.survey.pending = append(g.survey.pending, rom)
			}
		}
		if len(g.survey.pending) > 0 {
			s.guests.send(g, &wire.GameQuery{ROMs: g.survey.pending})
		}
	}
	if s.answered&^present != 0 {
		s.tally() // somebody has left
	}
}

func (s *gameSurvey) onAnswer(g *guestConn, m *wire.GameAnswer) {
	if g.survey.has == nil {
		g.survey.has = map[emu.Hash]bool{}
	}
	for i, rom := range g.survey.pending {
		g.survey.has[rom] = m.Has>>i&1 != 0
	}
	g.survey.pending = nil
	s.tally()
}

func (s *gameSurvey) tally() {
	s.owners, s.answered = make(map[emu.Hash]Owners, len(s.wanted)), 0
	for g := range s.guests.all {
		for _, rom := range s.wanted {
			if has, known := g.survey.has[rom]; known {
				owners := s.owners[rom]
				s.owners[rom] = Owners{Have: owners.Have.With(g.id, has), Lack: owners.Lack.With(g.id, !has)}
				s.answered = s.answered.With(g.id, true)
			}
		}
	}
}
