package session

import (
	"fmt"
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// Shared states live on the host's computer. Guests see their times and
// pictures, and get a state only when it is loaded.

func checkSlot(slot int) error {
	if slot < 0 || slot >= SlotCount {
		return fmt.Errorf("there is no shared state %d", slot+1)
	}
	return nil
}

func (h *host) browse(number int) error {
	h.status.HighlightedSlot = min(max(number, 0), SlotCount)
	return nil
}

func (h *host) saveShared(slot int) error {
	if err := checkSlot(slot); err != nil {
		return err
	}
	var picture emu.Picture
	var state *emu.StateFile
	picture.CopyFrom(h.round.console.Picture())
	h.round.match.WithConfirmed(func(console emu.Console) { state = captureState(console) })
	cartridge := h.cartridge
	h.offLoop(func() error {
		if err := cartridge.WriteSlot(slot, state, picture); err != nil {
			return err
		}
		saved := cartridge.Slot(slot)
		h.always(func() {
			if h.cartridge == cartridge {
				h.status.Slots[slot] = saved
				for v := range h.guests {
					v.unsentSlots |= 1 << slot
				}
			}
			h.announce(fmt.Sprintf("The host saved shared state %d.", slot+1))
		})
		return nil
	})
	return nil
}

func (h *host) loadShared(slot int) error {
	if err := checkSlot(slot); err != nil {
		return err
	}
	if absent := h.status.Match.WaitingFor; absent != 0 {
		return fmt.Errorf("a state cannot be loaded while the match is waiting for %s", h.room.Names(absent))
	}
	state, err := h.cartridge.ReadSlot(slot)
	if err == nil {
		err = h.continueFrom(state)
	}
	switch {
	case err != nil:
		return fmt.Errorf("shared state %d was not loaded: %w", slot+1, err)
	case h.round == nil:
		h.announce(fmt.Sprintf("The next match starts from shared state %d.", slot+1))
	default:
		h.announce(fmt.Sprintf("The host is loading shared state %d.", slot+1))
	}
	return nil
}

func (h *host) shelf(slot int) *wire.SlotInfo {
	saved := h.status.Slots[slot]
	return &wire.SlotInfo{Slot: slot, SavedAt: uint64(max(saved.SavedAt.Unix(), 0)), Thumbnail: saved.Thumbnail.Pixels}
}

const allSlots = 1<<SlotCount - 1

// sendNextSlot shows a guest one more shared state. The pictures are large, so
// they go only when nothing that a match needs is waiting to be sent.
func (h *host) sendNextSlot(v *visitor) {
	needsState := h.round != nil && h.room.Member(v.id).ROM <= room.ROMFound && (v.part == outside || v.part == returning)
	if needsState || v.unsent.Load() > 0 || h.uplink.Busy() {
		return
	}
	for slot, saved := range h.status.Slots {
		if v.unsentSlots&(1<<slot) != 0 && !saved.SavedAt.IsZero() {
			v.unsentSlots &^= 1 << slot
			h.sendRoster()
			v.send(h.shelf(slot))
			return
		}
	}
}

func (g *guest) onShelf(m *wire.SlotInfo) {
	slot := Slot{SavedAt: time.Unix(int64(m.SavedAt), 0)}
	if m.Thumbnail != nil {
		slot.Thumbnail = emu.Picture{Width: ThumbnailWidth, Height: ThumbnailHeight, Pixels: m.Thumbnail}
	}
	g.status.Slots[m.Slot] = slot
}
