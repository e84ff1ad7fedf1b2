package session

import (
	"twoup/emu"
	"twoup/netplay/pump"
	"twoup/netplay/wire"
)

// maxUnsentForSave is how much a guest may have left to send, and still answer a
// request for a save. An honest host has received the last answer before it asks again.
const maxUnsentForSave = 128 << 10

// saveOfferer tells the host of a member's copies of the group's save, and sends the
// one that the host asks for.
type saveOfferer struct {
	local *local
	host  *hostLink
	// offered is the occasion of the latest offer.
	offered          offerOccasion
	listing, reading bool
	// start is as the host last described it, or nil.
	start *GroupStart
}

// offerOccasion changes whenever the host needs a new offer.
type offerOccasion struct {
	rom       emu.Hash
	lastMatch *Result
	link      *pump.Pump
}

func (o *saveOfferer) occasion() offerOccasion {
	return offerOccasion{o.local.room.Game.SHA256, o.local.lastResult, o.host.link}
}

// owesOffer reports whether the host has yet to hear of this member's copies.
func (o *saveOfferer) owesOffer() bool {
	return o.local.player.Group != nil && o.local.game.source != nil && o.offered != o.occasion()
}

func (o *saveOfferer) update() {
	l := o.local
	if !o.owesOffer() || o.listing || l.match.phase != phaseIdle {
		return
	}
	occasion := o.occasion()
	o.listing = true
	l.inBackground(func() func() error {
		copies := l.player.Group.Copies(occasion.rom)
		return func() error {
			if o.listing = false; occasion == o.occasion() {
				o.offered = occasion
				o.host.send(&wire.SaveOffer{ROM: occasion.rom, Copies: copies})
			}
			return nil
		}
	})
}

func (o *saveOfferer) onRequest(m *wire.SaveRequest) {
	l, rom, link := o.local, o.offered.rom, o.host.link
	if l.player.Group == nil || o.reading || link.Unsent() > maxUnsentForSave {
		return
	}
	o.reading = true
	l.inBackground(func() func() error {
		var answer wire.SaveData
		state, err := l.player.Group.Read(rom, m.Last)
		if err == nil {
			answer.State = state.WithNote(emu.StateNote{}).Encode()
		}
		return func() error {
			if o.reading = false; link == o.host.link {
				o.host.send(&answer)
			}
			return err
		}
	})
}
