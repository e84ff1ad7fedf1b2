package session

import (
	"errors"
	"reflect"
	"slices"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// groupGuest is what the host keeps of a guest for the room's group.
type groupGuest struct {
	// offer is nil unless the guest is a member.
	offer *wire.SaveOffer
	// asked says that the guest has yet to answer a SaveRequest.
	asked bool
	// told is the latest GroupStart that the guest was sent.
	told *GroupStart
	// roster is the latest that the guest was sent.
	roster []byte
}

// startChooser settles what the next match in a group's room starts from. Unless the
// host's player says otherwise, that is the newest copy of the group's save that a
// member present holds. In a room without a group it does nothing.
type startChooser struct {
	local    *local
	control  *matchControl
	copies   *groupCopies
	settings settingsRestorer

	// wanted is the default, or what the host's player has chosen. It is never
	// StartUndecided. A copy that descends from ancestor is preferred to any other.
	wanted   wire.StartKind
	ancestor emu.Lineage
	// start is wanted as it works out with the copies at hand. It is replaced and
	// never changed, because published statuses share it.
	start *GroupStart
	// save is the copy that the next match is set up with, or nil.
	save *fetchedSave
	// parent is the lineage that the next match continues.
	parent emu.Lineage
	// openingSeats is who sat where in the state that the room was opened to continue,
	// until another state is picked.
	openingSeats []string
}

func (s *startChooser) hasGroup() bool { return s.local.player.Group != nil }

// reset goes back to the default, for a new game.
func (s *startChooser) reset() { s.refresh(wire.StartGroupPlace, nil) }

func (s *startChooser) refresh(wanted wire.StartKind, ancestor emu.Lineage) {
	if s.hasGroup() {
		s.wanted, s.ancestor, s.save = wanted, ancestor, nil
		s.copies.refresh()
	}
}

// onMatchEnded has a rematch start from power-on, with what the match has saved.
func (s *startChooser) onMatchEnded(played groupProgress) {
	switch {
	case played.frames > 0:
		s.refresh(wire.StartGroupBattery, played.lineage)
	case s.wanted == wire.StartState && s.control.nextState == nil:
		s.reset()
	default:
		// Even a match that never started may have replaced one that moved the save on.
		s.refresh(s.wanted, s.ancestor)
	}
}

// onStateChosen notes that the host's player has picked a state of that lineage.
func (s *startChooser) onStateChosen(lineage emu.Lineage) {
	s.wanted, s.parent, s.save, s.copies.changed = wire.StartState, lineage, nil, true
	s.openingSeats = nil
}

func (s *startChooser) choose(kind wire.StartKind, from emu.Lineage) error {
	switch {
	case !s.hasGroup():
		return errors.New("this room is not a group's")
	case s.local.room.Playing:
		return room.ErrPlaying
	case kind != wire.StartState && kind != wire.StartUndecided:
		s.wanted, s.ancestor, s.copies.changed = kind, from, true
	}
	return nil
}

// onOffer takes a member's copies, and warns of a newcomer's progress that would go unplayed.
func (s *startChooser) onOffer(g *guestConn, m *wire.SaveOffer) {
	if !s.copies.includes(g) {
		return
	}
	if l := s.local; g.group.offer == nil && m.ROM == l.room.Game.SHA256 && slices.ContainsFunc(m.Copies, s.passesOver) {
		l.log.add(LogEntry{Kind: Warning, Text: copyCameTooLate(l.room.Member(g.id).Name, l.match.active())})
	}
	g.group.offer, s.copies.changed = m, true
}

// passesOver reports whether a member's present copy has progress that the running match
// lacks, or that the next would lack without the host's player being asked.
func (s *startChooser) passesOver(held SaveCopy) bool {
	switch {
	case s.local.match.active():
		return s.local.match.group.lacks(held)
	case held.SetAside:
		return false
	case s.wanted == wire.StartState:
		// As a match's parent, the state also stands for copies that ended a few frames later.
		return len(s.parent) > 0 && !s.parent.Then(0).DescendsFrom(held.Lineage)
	}
	return len(s.ancestor) > 0 && !held.Lineage.DescendsFrom(s.ancestor) && !s.ancestor.DescendsFrom(held.Lineage)
}

// seating is who sat where in what the next match starts from, or nil if that is not known.
func (s *startChooser) seating() []string {
	switch {
	case s.start == nil || s.start.Fetching:
		return nil
	case s.start.Kind == wire.StartState:
		return s.openingSeats[:min(len(s.openingSeats), emu.MaxSeats)]
	}
	return s.start.Copy.Seating
}

// isSettled reports whether a match can start.
func (s *startChooser) isSettled() bool {
	return !s.hasGroup() || s.start != nil && !s.copies.changed && !s.start.Fetching && s.start.Kind != wire.StartUndecided
}

// update acts, between matches, on any change of what is wanted or of the copies at hand.
func (s *startChooser) update() {
	if !s.hasGroup() || s.local.room.Playing {
		return
	}
	s.settings.followGame()
	if s.copies.watch(); s.copies.changed {
		s.copies.changed = false
		if next := s.settle(); !reflect.DeepEqual(next, s.start) {
			s.start = next
		}
	}
}

func (s *startChooser) settle() *GroupStart {
	next := &GroupStart{StartInfo: wire.StartInfo{Kind: s.wanted}, Choices: s.copies.list()}
	if s.wanted == wire.StartState {
		return next
	}
	if s.wanted == wire.StartOwnSave || s.wanted == wire.StartNewGame {
		s.powerOn(nil)
		return next
	}
	switch fitting := s.fitting(next.Choices); {
	case s.copies.listing:
		next.Fetching = true
	case len(fitting) == 0:
		next.Kind = wire.StartOwnSave
		s.powerOn(nil)
	case len(fitting) > 1:
		next.Kind = wire.StartUndecided
		s.local.room.Host().Ready = false
	default:
		next.Copy = fitting[0].SaveCopy
		if save := s.copies.get(fitting[0]); save == nil {
			next.Fetching = true
		} else {
			s.use(save)
			next.Kind = s.wanted
		}
	}
	return next
}

// fitting gives the copies that descend from ancestor or, if there are none, all
// that have not been set aside.
func (s *startChooser) fitting(copies []HeldCopy) []HeldCopy {
	fitting := slices.DeleteFunc(slices.Clone(copies), func(c HeldCopy) bool { return !c.Lineage.DescendsFrom(s.ancestor) })
	if len(fitting) == 0 {
		fitting = slices.DeleteFunc(slices.Clone(copies), func(c HeldCopy) bool { return c.SetAside })
	}
	return fitting
}

func (s *startChooser) use(save *fetchedSave) {
	// The host's order to start holds when a newer copy takes the place of an older one.
	wasOrdered := s.local.room.Host().Ready && s.local.room.Continues
	s.settings.restore(save.state.Machine())
	if s.wanted == wire.StartGroupPlace {
		host := s.local.room.Host()
		if s.save == save && s.control.nextState != nil || s.control.prepareState(save.state) == nil {
			s.save, s.parent, host.Ready = save, save.Lineage, host.Ready || wasOrdered
			return
		}
		s.wanted = wire.StartGroupBattery
		s.local.log.add(LogEntry{Kind: Warning, Text: groupSaveOfOtherMachine})
	}
	s.powerOn(save)
}

// powerOn has the next match start from power-on, with the battery of save unless that is nil.
func (s *startChooser) powerOn(save *fetchedSave) {
	s.control.nextState = nil
	s.local.room.StartFromPowerOn()
	if s.save, s.parent = save, nil; save != nil {
		s.parent = save.Lineage
	}
}

// insertSave fills the cartridge RAM for a match that starts from power-on.
func (s *startChooser) insertSave(console emu.Console) error {
	switch {
	case s.save != nil:
		copy(console.CartridgeRAM(), s.save.battery)
	case s.wanted != wire.StartNewGame:
		return s.local.game.source.InsertSave(console, s.local.warnLater)
	}
	return nil
}

// lineageOf is the lineage of a match that is about to start, or nil without a group.
func (s *startChooser) lineageOf(match wire.MatchID) emu.Lineage {
	if !s.hasGroup() {
		return nil
	}
	return s.parent.Then(uint32(match))
}

// sendStart sends a guest its MatchStart. Only a member's has the lineage, by which
// the guest knows to keep the match as the group's save.
func (s *startChooser) sendStart(g *guestConn, m wire.MatchStart) {
	if s.copies.includes(g) {
		m.Lineage = s.local.match.group.lineage
	}
	s.copies.guests.send(g, &m)
}

// tellMembers shows the members what the next match starts from. The message has a
// picture, so it goes only to a guest who has read all the earlier ones.
func (s *startChooser) tellMembers() {
	for g := range s.copies.guests.all {
		if g.group.told != s.start && !s.local.room.Playing && g.link.Unsent() == 0 && s.copies.includes(g) {
			g.group.told = s.start
			s.copies.guests.send(g, &s.start.StartInfo)
		}
	}
}
