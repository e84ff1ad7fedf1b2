package session

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// groupCopies knows which copies of the group's save the members in the room hold,
// and fetches and checks one of them at a time.
type groupCopies struct {
	local    *local
	guests   *guestList
	isMember func(auth.Key) bool

	own []SaveCopy
	// listing is set while own is being read. epoch counts the calls of refresh, so
	// that work which was begun before one is dropped.
	listing bool
	epoch   int
	// offerers are the guests whose offers were in the latest list.
	offerers room.Set
	// changed says that list would now give something else.
	changed bool

	// fetching and fetched may each be nil.
	fetching *saveFetch
	fetched  *fetchedSave
	// refused are the copies that could not be had from a member.
	refused []refusedCopy
}

// saveFetch is a copy on its way from a member, who may be the host.
type saveFetch struct {
	copy SaveCopy
	from room.ID
	// awaited is the guest whose SaveData has yet to come, by deadline, or nil.
	awaited  *guestConn
	deadline time.Duration
	// sent says that the guest has been asked for this copy.
	sent bool
}

type refusedCopy struct {
	holder auth.Key
	last   emu.Stretch
}

// fetchedSave is a copy that has loaded into a console of the room's game.
type fetchedSave struct {
	SaveCopy
	state *emu.StateFile
	// battery is nil for a game without one.
	battery []byte
}

// includes reports whether a guest is a member of the room's group.
func (c *groupCopies) includes(g *guestConn) bool {
	return c.local.player.Group != nil && c.isMember(c.local.room.Member(g.id).Key)
}

// refresh starts afresh, after a match or a change of game.
func (c *groupCopies) refresh() {
	l := c.local
	c.epoch++
	c.own, c.fetching, c.fetched, c.refused, c.listing, c.changed = nil, nil, nil, nil, true, true
	epoch, rom := c.epoch, l.room.Game.SHA256
	l.inBackground(func() func() error {
		own := l.player.Group.Copies(rom)
		return func() error {
			if epoch == c.epoch {
				c.own, c.listing, c.changed = own, false, true
			}
			return nil
		}
	})
}

// watch notices members who have left, and a copy that will not come.
func (c *groupCopies) watch() {
	var offerers room.Set
	for g := range c.guests.all {
		offerers = offerers.With(g.id, g.group.offer != nil)
	}
	if offerers != c.offerers {
		c.offerers, c.changed = offerers, true
	}
	switch f := c.fetching; {
	case f == nil || f.awaited == nil:
	case c.guests.find(f.from) != f.awaited || !f.awaited.group.asked:
		c.fetching, c.changed = nil, true // the guest has left, or has a new link
	case c.local.clock.now() >= f.deadline:
		c.local.log.warnIf(c.refuse(errors.New("it took too long to arrive")))
	}
}

// list gives the newest copies that the members hold.
func (c *groupCopies) list() []HeldCopy {
	var all []HeldCopy
	add := func(id room.ID, copies []SaveCopy) {
		for _, held := range copies {
			if !slices.Contains(c.refused, refusedCopy{c.local.room.Member(id).Key, held.Lineage.Last()}) {
				all = append(all, HeldCopy{held, room.Set(0).With(id, true)})
			}
		}
	}
	add(room.Host, c.own)
	for g := range c.guests.all {
		if offer := g.group.offer; offer != nil && offer.ROM == c.local.room.Game.SHA256 {
			add(g.id, offer.Copies)
		}
	}
	if c.fetched != nil {
		all = append(all, HeldCopy{SaveCopy: c.fetched.SaveCopy}) // even if its holder has left
	}
	return newestCopies(all)
}

// get gives a copy from list once it has been fetched, and until then nil.
func (c *groupCopies) get(wanted HeldCopy) *fetchedSave {
	l, last := c.local, wanted.Lineage.Last()
	switch {
	case c.fetched != nil && c.fetched.Lineage.Last() == last:
		return c.fetched
	case c.fetching != nil && c.fetching.copy.Lineage.Last() == last:
	case wanted.Holders.Has(room.Host):
		c.fetching = &saveFetch{copy: wanted.SaveCopy, from: room.Host}
		rom := l.room.Game.SHA256
		c.check(func() (*emu.StateFile, error) { return l.player.Group.Read(rom, last) })
	default:
		for g := range c.guests.all {
			if wanted.Holders.Has(g.id) {
				c.request(g, wanted.SaveCopy)
				break
			}
		}
	}
	return nil
}

func (c *groupCopies) request(g *guestConn, wanted SaveCopy) {
	c.fetching = &saveFetch{copy: wanted, from: g.id, awaited: g, deadline: c.local.clock.now() + saveTimeout}
	// The answer to an earlier request must come first. onData then starts again.
	if !g.group.asked {
		g.group.asked, c.fetching.sent = true, true
		c.guests.send(g, &wire.SaveRequest{Last: wanted.Lineage.Last()})
	}
}

func (c *groupCopies) onData(g *guestConn, m *wire.SaveData) {
	f := c.fetching
	if g.group.asked = false; f == nil || f.awaited != g || !f.sent {
		return
	}
	f.awaited = nil
	c.check(func() (*emu.StateFile, error) { return emu.DecodeStateFile(m.State) })
}

// check reads the copy that is being fetched, and tries it in a console.
func (c *groupCopies) check(read func() (*emu.StateFile, error)) {
	l, f, source := c.local, c.fetching, c.local.game.source
	l.inBackground(func() func() error {
		save := &fetchedSave{SaveCopy: f.copy}
		var err error
		if save.state, err = read(); err == nil {
			save.battery, err = batteryOf(save.state, source)
		}
		return func() error {
			switch {
			case c.fetching != f:
			case err != nil:
				return c.refuse(err)
			default:
				c.fetching, c.fetched, c.changed = nil, save, true
			}
			return nil
		}
	})
}

// refuse gives up on the copy that is being fetched, and gives the warning.
func (c *groupCopies) refuse(why error) error {
	f := c.fetching
	c.fetching, c.changed = nil, true
	holder := c.local.room.Member(f.from)
	if holder == nil {
		return nil
	}
	c.refused = append(c.refused, refusedCopy{holder.Key, f.copy.Lineage.Last()})
	c.refused = c.refused[max(0, len(c.refused)-room.MaxMembers*wire.MaxSaveCopies):]
	return fmt.Errorf("%s's copy of the group's save cannot be used: %w", holder.Name, why)
}

// batteryOf loads an untrusted state, in the region and on the board that it needs, and gives its battery RAM.
func batteryOf(state *emu.StateFile, source GameSource) (ram []byte, err error) {
	defer crashAsError(source, &err)
	fitting, err := source.ForState(state)
	if err != nil {
		return nil, err
	}
	console, err := fitting.Boot(emu.Config{Machine: fitting.Describe().Machine})
	if err != nil {
		return nil, err
	}
	if err := state.LoadInto(console); err != nil || !console.Info().Battery {
		return nil, err
	}
	return bytes.Clone(console.CartridgeRAM()), nil
}
