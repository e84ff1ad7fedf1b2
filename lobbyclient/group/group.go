package group

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"twoup/emu/plaintext"
	"twoup/netplay/auth"
	"twoup/netplay/room"
)

const (
	// MaxName is the longest name of a group, in letters.
	MaxName = 40

	maxMembers = 64
	maxFormer  = 3
	// formerLife is how long a replaced code still leads members to the new one.
	formerLife = 90 * 24 * time.Hour
)

// Group is what one member knows of a group. Members swap it whenever they meet.
type Group struct {
	ID   ID     `toml:"id" json:"-"`
	Name string `toml:"name" json:"name"`
	Code Code   `toml:"code" json:"code"`
	// Former are the codes that Code has replaced, the one to keep longest first, and
	// Changed is when the latest was replaced.
	Former  []Code    `toml:"former_codes,omitempty" json:"former"`
	Changed time.Time `toml:"code_changed,omitempty" json:"changed"`
	Members []Member  `toml:"member" json:"members"`
}

// Member is a player who has been in one of the group's rooms.
type Member struct {
	Name string   `toml:"name" json:"name"`
	Key  auth.Key `toml:"key" json:"key"`
	// LacksCode is set from a change of code until the member is known to have the new one.
	LacksCode bool `toml:"lacks_code,omitempty" json:"lacks_code"`
}

// Codes are those under which members may be looking for each other, the current one first.
func (g *Group) Codes(now time.Time) []Code {
	if now.Sub(g.Changed) > formerLife {
		return []Code{g.Code}
	}
	return append([]Code{g.Code}, g.Former...)
}

// HasCode reports whether a code is or was the group's.
func (g *Group) HasCode(code Code) bool { return code == g.Code || slices.Contains(g.Former, code) }

// HasMember reports whether a key is on the list of members.
func (g *Group) HasMember(key auth.Key) bool { return g.member(key) != nil }

func (g *Group) member(key auth.Key) *Member {
	if i := slices.IndexFunc(g.Members, func(m Member) bool { return m.Key == key }); i >= 0 {
		return &g.Members[i]
	}
	return nil
}

// SomebodyLacksCode reports whether a member has yet to pick up the current code.
func (g *Group) SomebodyLacksCode() bool {
	return slices.ContainsFunc(g.Members, func(m Member) bool { return m.LacksCode })
}

// Allows reports whether a player who knows one of the group's codes is a member.
// Whoever knows the current code is, and a former code serves only those on the list.
func (g *Group) Allows(player auth.Key, known Code) bool {
	return known == g.Code || g.HasCode(known) && g.HasMember(player)
}

// Add lists a player who has the current code, or updates its name.
func (g *Group) Add(key auth.Key, name string) {
	added := Member{Name: room.PlainName(name), Key: key}
	if m := g.member(key); m != nil {
		*m = added
	} else if len(g.Members) < maxMembers {
		g.Members = append(g.Members, added)
	}
}

// Remove strikes a member off, and gives the group a code that only by knows so far.
func (g *Group) Remove(removed, by auth.Key, now time.Time) {
	g.Members = slices.DeleteFunc(g.Members, func(m Member) bool { return m.Key == removed })
	if slices.ContainsFunc(g.Members, func(m Member) bool { return m.Key != by && !m.LacksCode }) {
		g.replaceCode(NewCode(), now, g.Code)
	} else {
		// A code that has reached nobody goes last, so that several removals in a row do
		// not push out the code by which the others will look.
		g.Former = slices.Concat(g.Former[:min(len(g.Former), maxFormer-1)], []Code{g.Code})
		g.replaceCode(NewCode(), now)
	}
	if m := g.member(by); m != nil {
		m.LacksCode = false
	}
}

func (g *Group) replaceCode(code Code, now time.Time, replaced ...Code) {
	former := slices.Concat(replaced, g.Former)
	g.Code, g.Former, g.Changed = code, former[:min(len(former), maxFormer)], now
	for i := range g.Members {
		g.Members[i].LacksCode = true
	}
}

// Merge takes in what a member knows, when self and that peer have met. Both ends
// come to the same code and members.
func (g *Group) Merge(theirs Group, self, peer auth.Key) {
	own := g.member(self)
	switch {
	case theirs.Code == g.Code:
		g.Name = cmp.Or(g.Name, theirs.Name)
		for _, m := range theirs.Members {
			if known := g.member(m.Key); known != nil {
				known.LacksCode = known.LacksCode && m.LacksCode
			} else if len(g.Members) < maxMembers {
				g.Members = append(g.Members, m)
			}
		}
		if len(g.Former) == 0 { // a newcomer must also be found by members who lack the code
			g.Former, g.Changed = theirs.Former, theirs.Changed
		}
	case g.HasCode(theirs.Code):
		// The peer is behind. Whoever it has met meanwhile may be the removed
		// member under a new key, so its list is not taken.
	case theirs.HasCode(g.Code):
		g.Name, g.Code, g.Former, g.Changed, g.Members = cmp.Or(g.Name, theirs.Name), theirs.Code, theirs.Former, theirs.Changed, theirs.Members
	default:
		// Each has removed somebody. Either of those may have learnt one of the
		// two new codes, but neither can have both.
		g.Members = slices.DeleteFunc(slices.Clone(g.Members), func(m Member) bool { return !theirs.HasMember(m.Key) })
		pair := []Code{g.Code, theirs.Code}
		slices.SortFunc(pair, func(a, b Code) int { return bytes.Compare(a.digits[:], b.digits[:]) })
		sum := sha256.Sum256(slices.Concat(pair[0].digits[:], pair[1].digits[:]))
		g.replaceCode(codeFrom([secretDigits]byte(sum[:])), slices.MaxFunc([]time.Time{g.Changed, theirs.Changed}, time.Time.Compare), pair...)
	}
	if own != nil {
		g.Add(self, own.Name)
	}
	if m := theirs.member(peer); m != nil {
		g.Add(peer, m.Name)
	}
}

// Encode returns the group as one member sends it to another.
func (g *Group) Encode() []byte {
	data, _ := json.Marshal(g) // nothing in it can fail
	return data
}

// Decode reads what another member sent, and makes every text a short plain line.
func Decode(data []byte) (Group, error) {
	var g Group
	if json.Unmarshal(data, &g) != nil || g.Code == (Code{}) || len(g.Members) > maxMembers || len(g.Former) > maxFormer {
		return Group{}, errors.New("the other player's list of the group's members cannot be read")
	}
	g.Name = plaintext.Line(g.Name, MaxName)
	for i := range g.Members {
		g.Members[i].Name = room.PlainName(g.Members[i].Name)
	}
	return g, nil
}
