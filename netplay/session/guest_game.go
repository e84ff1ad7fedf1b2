package session

import (
	"errors"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// gameFinder finds a guest's copy of the room's game, and puts it in local.game.
type gameFinder struct {
	local *local
	// brought, find and has are JoinConfig's Game, Find and Has. Each may be nil.
	brought GameSource
	find    func(room.Game) GameSource
	has     func([]emu.Hash) []bool

	// alwaysStream is JoinConfig.Stream.
	alwaysStream bool

	status room.ROMStatus
	// problem is why this computer cannot play the room's game, or nil.
	problem              error
	searching, answering bool
}

// candidate is the outcome of comparing a copy with the room's game.
type candidate struct {
	game    gameCopy // has no source if there is a problem
	status  room.ROMStatus
	problem error
}

// examine checks a copy, which may be nil, against a game. It must not run on the loop.
func examine(wanted room.Game, source GameSource) candidate {
	if source == nil {
		return candidate{status: room.ROMAbsent, problem: room.Missing(wanted)}
	}
	own := source.Describe()
	c := candidate{status: room.ROMAbsent}
	if own.SHA256 == wanted.SHA256 {
		c.status = room.ROMIncompatible
	}
	if refusal := room.Compare(wanted, own); refusal != nil {
		c.problem = refusal
	} else if c.game, c.problem = inspect(source, wanted.Machine); c.problem == nil {
		c.status = room.ROMFound
	}
	return c
}

// search looks for a game that the room has just taken up.
func (f *gameFinder) search() {
	l := f.local
	wanted, atHand := l.room.Game, []GameSource{l.game.source, f.brought}
	l.game, f.status, f.problem = gameCopy{}, room.ROMSearching, nil
	if f.alwaysStream {
		f.status = room.ROMAbsent
		return
	}
	if f.searching {
		return // the search that is under way will start again
	}
	f.searching = true
	l.inBackground(func() func() error {
		found := examine(wanted, f.locate(wanted, atHand))
		return func() error {
			if f.searching = false; !wanted.Equal(l.room.Game) {
				f.search()
			} else {
				f.adopt(found)
			}
			return nil
		}
	})
}

func (f *gameFinder) locate(wanted room.Game, atHand []GameSource) GameSource {
	for _, source := range atHand {
		if source != nil && source.Describe().SHA256 == wanted.SHA256 {
			return source
		}
	}
	if f.find == nil {
		return nil
	}
	return f.find(wanted)
}

// offer tries a copy that the player has picked.
func (f *gameFinder) offer(source GameSource) error {
	l := f.local
	switch {
	case l.self == room.Nobody:
		return errors.New("you are not in the room yet")
	case l.game.source != nil:
		return errors.New("only the host can change the game")
	}
	wanted := l.room.Game
	l.inBackground(func() func() error {
		found := examine(wanted, source)
		return func() error {
			if !wanted.Equal(l.room.Game) {
				return nil
			}
			f.adopt(found)
			return f.problem
		}
	})
	return nil
}

func (f *gameFinder) adopt(found candidate) {
	l := f.local
	if l.game.source != nil {
		return
	}
	l.game, f.status, f.problem = found.game, found.status, found.problem
	switch {
	case found.problem != nil && l.player.Bot:
		l.fail(found.problem)
	case found.problem == nil && l.game.description.Machine.Region != l.room.Game.Machine.Region:
		l.log.add(otherRegion(l.room.Game))
	}
}

// wantsStream reports whether this computer should take the host's picture.
func (f *gameFinder) wantsStream() bool {
	l := f.local
	if f.alwaysStream || l.player.Bot || f.status != room.ROMFound {
		return f.alwaysStream || !l.player.Bot && f.status != room.ROMSearching
	}
	// A shown frame costs more than a hidden one, and the window needs its share too.
	return l.game.frameCost > l.room.Game.FramePeriod/2 || l.game.fellBehind
}

func (f *gameFinder) lacksOptionalMedia() bool {
	l := f.local
	return l.game.source != nil && l.room.Game.LacksOptionalMedia(l.game.description)
}

// answer tells the host which of some games this computer has. An honest host
// waits for each answer, so a query that comes meanwhile is ignored.
func (f *gameFinder) answer(query *wire.GameQuery, send func(wire.Message)) {
	if f.answering || f.has == nil {
		return
	}
	f.answering = true
	f.local.inBackground(func() func() error {
		var answer wire.GameAnswer
		for i, has := range f.has(query.ROMs) {
			if has {
				answer.Has |= 1 << i
			}
		}
		return func() error {
			f.answering = false
			send(&answer)
			return nil
		}
	})
}
