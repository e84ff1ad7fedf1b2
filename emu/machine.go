package emu

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"twoup/emu/plaintext"
)

// Machine is everything besides the ROM's contents that changes the simulation.
// Two consoles that boot the same contents on equal Machines stay in step on the
// same input. A room, a replay and a state each carry one, as JSON.
//
// The zero Machine is what the ROM's header describes, with two pads.
type Machine struct {
	// Board overrides the ROM's header, unless it is zero.
	Board Board `json:"board,omitzero"`
	// Region overrides the ROM's own, unless it is RegionAuto.
	Region Region `json:"region"`
	// Players above two attaches the Four Score or the multitap.
	Players     int         `json:"players,omitempty"`
	Controllers Controllers `json:"controllers,omitzero"`
	Cheats      []Cheat     `json:"cheats,omitempty"`
	// Overclock gives the CPU about twice the time in each frame, which removes a
	// game's slowdown. The frame rate and the sound stay as they are.
	Overclock bool `json:"overclock,omitempty"`
	// Media lists the files besides the ROM that the game is given.
	Media []MediaFile `json:"media,omitempty"`
}

// Cheat forces one byte of the CPU's address space. In work RAM or cartridge
// RAM the byte is written as each frame begins, as a Pro Action Replay does. In
// ROM it replaces what the CPU reads, as a Game Genie does.
type Cheat struct {
	Address uint32
	Value   uint8
	// With Compares, the cheat applies only where the byte is Compare, which
	// picks out one bank.
	Compare  uint8
	Compares bool
}

// MediaFile identifies a file that a game needs besides its ROM, such as a BIOS.
// Only the name and the digest are ever stored or sent.
type MediaFile struct {
	// Name is what a player would call the file, as in "you lack the MSU-1 music".
	// Consoles look their files up by it.
	Name string `json:"name"`
	// Digest is of all that the game can find out about the file. It is zero if
	// there is nothing to compare: for an empty file, and in offline play, which has
	// no need to read gigabytes for it.
	Digest Digest `json:"digest,omitempty"`
	// Optional says that a console without the file stays in step, provided that
	// it starts from the state of a console that has it.
	Optional bool `json:"optional,omitempty"`
}

const (
	maxMediaFiles      = 8
	maxMediaNameLength = 60
)

// Equal reports whether nothing tells two machines apart.
func (m Machine) Equal(other Machine) bool {
	return m.Board == other.Board && m.Region == other.Region && m.Players == other.Players && m.Controllers == other.Controllers && m.Overclock == other.Overclock &&
		slices.Equal(m.Cheats, other.Cheats) && slices.Equal(m.Media, other.Media)
}

// WithControllers is the machine for so many players with these controllers. A
// game that needs the Famicom's wiring keeps it.
func (m Machine) WithControllers(players int, controllers Controllers) Machine {
	controllers.FamicomPads = controllers.FamicomPads || m.Controllers.FamicomPads
	m.Players, m.Controllers = players, controllers
	return m
}

// HasMedia reports whether the game is given the named file.
func (m Machine) HasMedia(name string) bool {
	return slices.ContainsFunc(m.Media, func(file MediaFile) bool { return file.Name == name })
}

// MissingMedia lists the machine's files that are not among own with the same digest.
func (m Machine) MissingMedia(own []MediaFile) (required, optional []MediaFile) {
	for _, file := range m.Media {
		switch {
		case file.Digest == 0 || slices.Contains(own, file):
		case file.Optional:
			optional = append(optional, file)
		default:
			required = append(required, file)
		}
	}
	return required, optional
}

// UnmarshalJSON reads an untrusted Machine. It checks what it can without the
// ROM, and a console checks the rest as it boots.
func (m *Machine) UnmarshalJSON(data []byte) error {
	type fields Machine // without this method
	var read fields
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	badName := func(file MediaFile) bool { return file.Name == "" || !plaintext.IsLine(file.Name, maxMediaNameLength) }
	switch {
	case read.Players < 0 || read.Players > MaxSeats:
		return fmt.Errorf("no console has %d players", read.Players)
	case len(read.Media) > maxMediaFiles || slices.ContainsFunc(read.Media, badName):
		return errors.New("the list of the game's files is malformed")
	}
	*m = Machine(read)
	return nil
}

// Presentation is everything that changes only the picture. Each player has
// their own, and it is neither stored in a state nor sent to a peer.
type Presentation struct {
	// Palette replaces the NES's colours, unless it is nil.
	Palette *Palette
	// View applies to the SNES only.
	View View
	// NoSpriteLimit draws the sprites that a crowded line would lose, so that they
	// do not flicker. The game still sees the limit.
	NoSpriteLimit bool
}
