package emu

import "strings"

// Board is the circuit that a ROM's contents run on. Equal contents on equal
// Boards are the same cartridge, whatever headers their files have.
//
// The zero Board stands for the one that the file's header describes. Any other
// may come from a peer or a stored file, so a console checks it as it boots. It
// has a fixed size, so that encoding/binary can write it.
type Board struct {
	// ProgramSize is the bytes of ROM, or on the NES of PRG ROM.
	ProgramSize uint32 `json:"program_size"`
	CHRSize     uint32 `json:"chr_size,omitempty"`
	// RAMSize includes BatteryRAMSize, which only the NES states.
	RAMSize        uint32 `json:"ram_size,omitempty"`
	BatteryRAMSize uint32 `json:"battery_ram_size,omitempty"`
	CHRRAMSize     uint32 `json:"chr_ram_size,omitempty"`
	// Mapper is the NES 2.0 mapper number, or the SNES's cart.Mapping.
	Mapper    uint16 `json:"mapper"`
	Submapper uint8  `json:"submapper,omitempty"`
	// Coprocessor is the SNES's cart.Coprocessor.
	Coprocessor uint8 `json:"coprocessor,omitempty"`
	// Exact says that an NES board's submapper and RAM sizes are known. Without
	// it they are guesses, and the board acts so that any of its relatives' games run.
	Exact bool `json:"exact,omitempty"`
	// Vertical is an NES board's soldered mirroring, which is otherwise horizontal.
	Vertical   bool `json:"vertical,omitempty"`
	FourScreen bool `json:"four_screen,omitempty"`
	Battery    bool `json:"battery,omitempty"`
	// Trainer says that an NES ROM's contents begin with a copier's 512 bytes of code.
	Trainer bool `json:"trainer,omitempty"`
}

// NamedBoard is a value of Board.Mapper that a console has.
type NamedBoard struct {
	Mapper uint16
	Name   string
}

// Dump is what a ROM file says of itself, which may be wrong.
type Dump struct {
	// Board is zero if the file has no header.
	Board Board
	// Region is RegionAuto unless the header states one.
	Region Region
	// Contents is each way to cut the ROM chips' bytes out of the file, the
	// likeliest first, for a game database to try.
	Contents [][]byte
	// Fault is why the file cannot be played as its header says, or nil.
	Fault error
	// Caveat is a sentence on something that may be wrong with the file, or empty.
	Caveat string
}

// Peripherals is a set of the controllers, besides two pads, that a game can use.
type Peripherals uint8

// The values are stored in the game database.
const (
	// WantsAdapter is the NES's Four Score or the SNES's multitap.
	WantsAdapter Peripherals = 1 << iota
	// WantsFamicomPads is a third and fourth pad on the Famicom's expansion port.
	WantsFamicomPads
	// WantsLightGun is the Zapper or the Super Scope.
	WantsLightGun
	WantsMouse
	// WantsPaddle and WantsFamicomPaddle are the two wirings of Arkanoid's controller.
	WantsPaddle
	WantsFamicomPaddle
)

// String lists the set's members.
func (p Peripherals) String() string {
	var names []string
	for bit, name := range [...]string{"multiplayer adapter", "Famicom four-player adapter", "light gun", "mouse", "paddle", "Famicom paddle"} {
		if p>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
