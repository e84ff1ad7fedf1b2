package wire

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"time"
	"unicode/utf8"
	"unsafe"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/room"
)

const (
	maxWord = 32
	maxJSON = 4 << 10

	// MaxDuration is the longest time that a message can state.
	MaxDuration = 10 * time.Minute

	// No console's frame is shorter or longer than these.
	minFramePeriod = 10 * time.Millisecond
	maxFramePeriod = 25 * time.Millisecond
)

// codec either reads fields or writes them, so that one list of a message's
// fields and checks serves both ways. Exactly one of r and w is set. Writing
// changes nothing in the message.
type codec struct {
	r *reader
	w *writer
}

func (c codec) require(valid bool) {
	if c.r != nil {
		c.r.require(valid)
	} else if !valid {
		c.w.fail(ErrBadValue)
	}
}

// number is an integer of its type's size.
func number[T ~int8 | ~uint8 | ~uint16 | ~uint32 | ~uint64](c codec, v *T) {
	size := int(unsafe.Sizeof(*v))
	if c.r != nil {
		*v = T(c.r.unsigned(size))
		return
	}
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		c.w.u8(uint8(uint64(*v) >> shift))
	}
}

// word is a reason as scripts see it: lower-case letters and underscores.
func word[T ~string](c codec, v *T) {
	if c.r != nil {
		*v = T(c.r.text(maxWord))
	} else {
		c.w.text(string(*v), maxWord)
	}
	c.require(*v != "" && strings.Trim(string(*v), "abcdefghijklmnopqrstuvwxyz_") == "")
}

func (c codec) count(v *int, limit int) {
	if c.r != nil {
		*v = c.r.count(limit)
	} else {
		c.w.count(*v, limit)
	}
}

func (c codec) flags(flags ...*bool) {
	for _, v := range flags {
		if c.r != nil {
			*v = c.r.flag()
		} else {
			c.w.flag(*v)
		}
	}
}

func (c codec) fixed(v []byte) {
	if c.r != nil {
		c.r.fixed(v)
	} else {
		c.w.fixed(v)
	}
}

func (c codec) blob(v *[]byte, limit int) {
	if c.r != nil {
		*v = c.r.bytes(limit)
	} else {
		c.w.bytes(*v, limit)
	}
}

// line is text for people, which is made plain on its way out and again on its
// way in.
func (c codec) line(v *string, characters int) {
	if c.r != nil {
		*v = plaintext.Line(c.r.text(characters*utf8.UTFMax), characters)
	} else {
		c.w.text(plaintext.Line(*v, characters), characters*utf8.UTFMax)
	}
}

// duration is in microseconds, and is clamped on its way out.
func (c codec) duration(v *time.Duration) {
	const limit = int(MaxDuration / time.Microsecond)
	if c.r != nil {
		*v = time.Duration(c.r.count(limit)) * time.Microsecond
	} else {
		c.w.count(int(min(max(*v, 0), MaxDuration)/time.Microsecond), limit)
	}
}

func (c codec) frames(v *uint32) {
	number(c, v)
	c.require(*v <= math.MaxInt32)
}

func (c codec) member(v *room.ID) {
	number(c, v)
	c.require(*v != room.Nobody && *v < room.IDLimit)
}

func (c codec) seats(v *room.Seats) {
	number(c, v)
	c.require(*v <= room.FirstSeats(emu.MaxSeats))
}

// pixel has five bits of red, six of green and five of blue.
func (c codec) pixel(v *emu.Pixel) {
	packed := uint16(*v>>3&0x1F<<11 | *v>>10&0x3F<<5 | *v>>19&0x1F)
	if number(c, &packed); c.r != nil {
		*v = emu.RGB(uint8(packed>>11<<3), uint8(packed>>5<<2), uint8(packed<<3))
	}
}

// asJSON carries one of emu's values in the form that states and replays use, so
// that this package need not know its fields. Only the text that encoding gives
// back is accepted, which also refuses fields that this program does not know.
func asJSON[T any](c codec, v *T) {
	var read []byte
	if c.r != nil {
		read = c.r.bytes(maxJSON)
		c.require(json.Unmarshal(read, v) == nil)
	}
	text, err := json.Marshal(v)
	c.require(err == nil && (c.r == nil || bytes.Equal(text, read)))
	if c.w != nil {
		c.w.bytes(text, maxJSON)
	}
}

func (c codec) game(g *room.Game) {
	c.line(&g.Title, maxTitle)
	word(c, &g.System)
	c.fixed(g.SHA256[:])
	c.flags(&g.Patched)
	asJSON(c, &g.Machine)
	c.duration(&g.FramePeriod)
	number(c, &g.Core.Revision)
	number(c, &g.Core.Fingerprint)
	// The room's settings supply the cheats, as text that the players can read.
	c.require(g.Machine.Region != emu.RegionAuto && g.Machine.Cheats == nil)
	c.require(g.FramePeriod >= minFramePeriod && g.FramePeriod <= maxFramePeriod)
}

func (c codec) room(r *room.Room) {
	c.game(&r.Game)
	c.count(&r.Settings.Seats, emu.MaxSeats)
	number(c, &r.Settings.Mode)
	number(c, &r.Settings.Delay)
	asJSON(c, &r.Settings.Controllers)
	c.line(&r.Settings.Cheats, room.MaxCheats)
	number(c, &r.Settings.Viewport)
	number(c, &r.Settings.Confined)
	number(c, &r.Generation)
	c.flags(&r.Settings.WithoutOptionalMedia, &r.Settings.OnePad, &r.Continues, &r.Playing, &r.Settings.Overclock)
	list(c, &r.Members, room.MaxMembers, func(m *room.Member) {
		c.member(&m.ID)
		c.fixed(m.Key[:])
		c.line(&m.Name, room.MaxName)
		c.seats(&m.Seats)
		number(c, &m.ROM)
		c.count(&m.QueuePlace, room.MaxMembers)
		c.flags(&m.Ready, &m.Streamed, &m.Bot, &m.Away, &m.SitsOut, &m.WantsPause, &m.LacksOptionalMedia)
	})
	c.require(r.Consistent())
}

// list is a count, and then each item.
func list[T any](c codec, items *[]T, limit int, item func(*T)) {
	n := len(*items)
	if c.count(&n, limit); c.r != nil && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		item(&(*items)[i])
	}
}
