package lobbyclient

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"twoup/emu/plaintext"
	"twoup/lobbyclient/group"
	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/saves"
)

// groupsFile is groups.toml.
type groupsFile struct {
	Groups []group.Group `toml:"group" comment:"A code lets anybody into its group's rooms. Keep this file secret."`
}

// Groups are the groups that a player belongs to, as stored on this computer.
type Groups struct {
	file saves.Document[groupsFile]
	// key and name are the player's.
	key  auth.Key
	name string
}

// Groups gives the player's groups.
func (c *Client) Groups() Groups {
	return Groups{saves.NewDocument(c.store, "groups.toml", func() groupsFile { return groupsFile{} }), c.Key(), c.Name}
}

// All reads the player's groups from disk, the one last hosted or joined first.
// An error is news of lines that could not be read.
func (gs Groups) All() ([]group.Group, error) {
	file, err := gs.file.Load()
	return slices.DeleteFunc(file.Groups, hasNoCode), err
}

// hasNoCode finds a group whose code was mistyped in the file. Anybody could guess the zero code.
func hasNoCode(g group.Group) bool { return g.Code == group.Code{} }

// WithCode returns the group that has or had a code. One that the player is not a
// member of yet has only the code and the player.
func (gs Groups) WithCode(code group.Code) group.Group {
	groups, _ := gs.All() // New has reported what is wrong with the file
	return gs.take(&groups, code)
}

// SavesOf is the owner of a group's saves on this computer.
func SavesOf(g group.Group) saves.Owner { return saves.GroupOwner(idOf(g).String()) }

// idOf serves a group that is not stored yet, too.
func idOf(g group.Group) group.ID { return cmp.Or(g.ID, group.IDOf(g.Code)) }

func (gs Groups) take(groups *[]group.Group, code group.Code) group.Group {
	g := group.Group{Code: code}
	if i := slices.IndexFunc(*groups, func(g group.Group) bool { return g.HasCode(code) }); i >= 0 {
		g = (*groups)[i]
		*groups = slices.Delete(*groups, i, i+1)
	}
	g.ID = idOf(g)
	if gs.name != "" || !g.HasMember(gs.key) {
		g.Add(gs.key, gs.name)
	}
	return g
}

// update changes a group on disk, and makes it the latest.
func (gs Groups) update(code group.Code, change func(*group.Group)) error {
	return gs.file.Update(func(file *groupsFile) {
		g := gs.take(&file.Groups, code)
		change(&g)
		// A group whose new code was typed in has had an entry under its old one until now.
		file.Groups = slices.DeleteFunc(file.Groups, func(old group.Group) bool { return idOf(old) == g.ID && g.HasCode(old.Code) })
		file.Groups = slices.Insert(slices.DeleteFunc(file.Groups, hasNoCode), 0, g)
	})
}

// Named returns the player's group of that name or, for no name, the latest.
// If there is none it returns a new one, which is stored once it is hosted.
func (gs Groups) Named(name string) group.Group {
	name = plaintext.Line(name, group.MaxName)
	groups, _ := gs.All() // New has reported what is wrong with the file
	if i := slices.IndexFunc(groups, func(g group.Group) bool { return name == "" || strings.EqualFold(g.Name, name) }); i >= 0 {
		return groups[i]
	}
	return group.Group{Name: name, Code: group.NewCode()}
}

// Rename changes a group's name on this computer.
func (gs Groups) Rename(code group.Code, name string) error {
	if name = plaintext.Line(name, group.MaxName); name == "" {
		return errors.New("a group needs a name")
	}
	return gs.update(code, func(g *group.Group) { g.Name = name })
}

// RemoveMember gives a group a new code, which the other members pick up when they
// next meet somebody who has it. An open room of the group follows within a second.
func (gs Groups) RemoveMember(code group.Code, member auth.Key) error {
	return gs.update(code, func(g *group.Group) { g.Remove(member, gs.key, time.Now().Truncate(time.Second)) })
}

// Forget deletes a group from this computer.
func (gs Groups) Forget(code group.Code) error {
	return gs.file.Update(func(file *groupsFile) { gs.take(&file.Groups, code) })
}

// storeHosted makes a group that is about to be hosted the latest.
func (gs Groups) storeHosted(hosted *group.Group) error {
	return gs.update(hosted.Code, func(g *group.Group) {
		g.Name = cmp.Or(g.Name, hosted.Name, room.PlainName(gs.name)+"'s group")
	})
}

// membership is the player's side of a handshake under one of a group's codes. It
// implements auth.Group.
type membership struct {
	client *Client
	code   group.Code
	// onMerge, unless nil, is given each member met, and the outcome of storing what it told.
	onMerge func(peer auth.Key, stored error)
}

func (m membership) pass() auth.Pass { return auth.Pass{Secret: m.code.Keys().Secret, Group: m} }

func (m membership) Allows(peer auth.Key) bool {
	return new(m.client.Groups().WithCode(m.code)).Allows(peer, m.code)
}

func (m membership) Roster() []byte { return new(m.client.Groups().WithCode(m.code)).Encode() }

func (m membership) Merge(peer auth.Key, roster []byte) error {
	theirs, err := group.Decode(roster)
	if err != nil {
		return err
	}
	// A player who types in the new code of a group that they already belong to keeps its saves.
	known, _ := m.client.Groups().All() // New has reported what is wrong with the file
	isNew := !slices.ContainsFunc(known, func(g group.Group) bool { return g.HasCode(m.code) })
	earlier := slices.IndexFunc(known, func(g group.Group) bool { return theirs.HasCode(g.Code) && g.HasMember(peer) })
	// A full disk must not keep friends apart tonight.
	err = m.client.Groups().update(m.code, func(g *group.Group) {
		if g.Merge(theirs, m.client.Key(), peer); isNew && earlier >= 0 {
			g.ID, g.Name = idOf(known[earlier]), cmp.Or(known[earlier].Name, g.Name)
		}
	})
	if m.onMerge != nil {
		m.onMerge(peer, err)
	}
	return nil
}
