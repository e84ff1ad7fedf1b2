// Package emu is the vocabulary that every console shares with the rest of the
// program (inputs, pictures, flat state and its digest), and the tools that
// need nothing more: ROM files, input scripts, state files, pacing and the
// determinism probe.
package emu

// Console is one powered-on machine with a cartridge in it. It has no I/O and
// no clock, so the same inputs always lead to the same state. It is not safe
// for concurrent use.
type Console interface {
	Info() Info

	// State is everything that decides what the console does next.
	State() *State

	// Step runs one frame. It allocates nothing, and ends in the same state
	// whether the frame is shown or hidden.
	Step(in Input, visibility Visibility)

	// Picture is the last shown frame. The next Step may overwrite it.
	Picture() Picture

	// Sound is the last Step's interleaved stereo at Info().SampleRate, empty
	// after a hidden frame. The next Step overwrites it.
	Sound() []int16

	// WorkRAM is the console's own memory: a live view into the state.
	WorkRAM() []byte

	// CartridgeRAM is the memory that a battery would keep, or nil: a live
	// view into the state. A save is copied into it before the first Step.
	CartridgeRAM() []byte
}

// Visibility says whether a frame's picture and sound are wanted.
type Visibility bool

// A hidden frame skips pixels and mixing, never state.
const (
	Hidden Visibility = false
	Shown  Visibility = true
)

// Config is what a console is told at power-on, besides its ROM.
type Config struct {
	// Board overrides the ROM's header, unless it is zero.
	Board Board
	// Region overrides the ROM's own, unless it is RegionAuto.
	Region Region
	// Players above two attaches the Four Score or the multitap.
	Players int
	// FamicomPads wires an NES's third and fourth pads as Japanese games
	// expect, instead of through the Four Score. A header can ask for it too.
	FamicomPads bool
	// Zapper adds the NES's light gun. Hidden frames are then drawn as well.
	Zapper bool
	// NoFastPaths steps every chip the plain way. It changes speed only, and
	// exists so that tests can prove that.
	NoFastPaths bool
	// Cheats change the simulation, so a match seals them.
	Cheats []Cheat
	// Media, unless nil, gives an SNES game its MSU-1.
	Media    Media
	MediaUse MediaUse
	// Palette replaces the NES's colours, unless it is nil. It changes only
	// the picture.
	Palette *Palette
	// View changes only the picture, and only the SNES has views.
	View View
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

// Info describes a cartridge as a console resolved it.
type Info struct {
	System System
	// Revision counts the changes to the core's behaviour.
	Revision int
	// Title is the name inside the ROM, or empty where there is none.
	Title string
	// Board is the cartridge's circuit as a player would look it up, such as
	// "MMC1 (mapper 1)".
	Board string
	// Wiring spells out all else that the header decided (submapper,
	// mirroring, RAM sizes), since equal contents can carry different headers.
	Wiring string
	// Region is never RegionAuto.
	Region Region
	// SHA256 is of the ROM's contents, without header or padding.
	SHA256 Hash
	// Battery says that CartridgeRAM outlives the power.
	Battery bool
	// Caveat is a sentence on something in this cartridge that is not
	// emulated, or empty.
	Caveat string
	// Wants is the controllers that the game asks for.
	Wants Peripherals
	// Resolved is Config.Board or, if that was zero, the header's.
	Resolved Board

	FrameRate  FrameRate
	SampleRate int
}
