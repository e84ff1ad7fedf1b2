package session

import (
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// sharedStates are the save states of a room's game. They live on the host's
// computer. Guests see their times and pictures, and get a state only when it is loaded.
type sharedStates struct {
	local   *local
	guests  *guestList
	control *matchControl
	// prepareGame is host.prepareGame.
	prepareGame func(find func() (GameSource, error), then func() error) error
}

// describeSlots reads files, so it must not run on the loop.
func describeSlots(source GameSource) (slots [SlotCount]Slot) {
	for slot := range slots {
		slots[slot] = source.Slot(slot)
	}
	return slots
}

func checkSlot(slot int) error {
	if slot < 0 || slot >= SlotCount {
		return fmt.Errorf("there is no shared state %d", slot+1)
	}
	return nil
}

// replace takes the slots of a new game.
func (s *sharedStates) replace(slots [SlotCount]Slot) {
	s.local.slots = slots
	for g := range s.guests.all {
		clear(g.slotSent[:])
	}
}

func (s *sharedStates) announce(kind wire.EventKind, slot int) {
	event := s.local.event(kind, room.Host)
	event.Slot = slot
	s.guests.announce(event)
}

func (s *sharedStates) save(slot int) error {
	if err := checkSlot(slot); err != nil {
		return err
	}
	l, source := s.local, s.local.game.source
	var picture emu.Picture
	var state *emu.StateFile
	picture.CopyFrom(l.match.console.Picture())
	l.match.engine.WithConfirmed(func(console emu.Console) { state = emu.StateFileOf(console).WithNote(l.match.group.note()) })
	l.inBackground(func() func() error {
		err := source.WriteSlot(slot, state, picture)
		saved := source.Slot(slot)
		return func() error {
			if err != nil || l.game.source != source {
				return err
			}
			l.slots[slot] = saved
			for g := range s.guests.all {
				g.slotSent[slot] = false
			}
			s.announce(wire.StateSaved, slot)
			return nil
		}
	})
	return nil
}

func (s *sharedStates) load(slot int) error {
	if err := checkSlot(slot); err != nil {
		return err
	}
	l := s.local
	if absent := l.hostHeartbeat.WaitingFor; absent != 0 {
		return fmt.Errorf("a state cannot be loaded while the match is waiting for %s", l.room.Names(absent))
	}
	state, err := l.game.source.ReadSlot(slot)
	if err == nil {
		err = s.control.continueFrom(state)
	}
	if !errors.Is(err, emu.ErrForeignState) || l.room.Playing {
		return s.reportLoad(slot, err)
	}
	// The state is from another region, or from before the game's board was
	// corrected. Between matches, the room can change to the machine that it needs.
	source := l.game.source
	return s.prepareGame(func() (GameSource, error) { return source.ForState(state) }, func() error {
		return s.reportLoad(slot, s.control.continueFrom(state))
	})
}

func (s *sharedStates) reportLoad(slot int, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("shared state %d was not loaded: %w", slot+1, err)
	case s.local.match.active():
		s.announce(wire.StateLoading, slot)
	default:
		s.announce(wire.StateChosen, slot)
	}
	return nil
}

// sendPictures shows each guest one more shared state. The pictures are large, so
// they go only when nothing that a match needs is waiting to be sent.
func (s *sharedStates) sendPictures() {
	l := s.local
	for g := range s.guests.all {
		rom := l.room.Member(g.id).ROM
		snapshotIsNext := l.match.active() && g.state.needsSnapshot() && (rom == room.ROMSearching || rom == room.ROMFound)
		if snapshotIsNext || g.link.Unsent() > 0 || l.links.Uplink.Busy() {
			continue
		}
		for slot, saved := range l.slots {
			if !g.slotSent[slot] && !saved.SavedAt.IsZero() {
				g.slotSent[slot] = true
				s.guests.sendRoster()
				s.guests.send(g, &wire.SlotInfo{Slot: slot, SavedAt: uint64(max(saved.SavedAt.Unix(), 0)), Thumbnail: saved.Thumbnail.Pixels})
				break
			}
		}
	}
}
