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

	// Machine is what the console booted as, with its board and region filled in.
	Machine() Machine

	// Present replaces Config.Presentation between two frames. It may blank the picture.
	Present(Presentation)

	// State is everything that decides what the console does next.
	State() *State

	// Step runs one frame. It allocates nothing, and ends in the same state
	// whether the frame is shown or hidden.
	Step(in Input, visibility Visibility)

	// Picture is the last shown frame. The next Step may overwrite it, or keep
	// parts of it, so the caller must not change its pixels.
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
	Machine
	Presentation
	// MSU1 is this computer's copy of the files that Machine.Media names, or nil.
	MSU1 MSU1Pack
	// BIOS is this computer's copy of DiskBIOS, which a game on disks needs to run.
	BIOS []byte
	// NoFastPaths steps every chip the plain way. It changes speed only, and
	// exists so that tests can prove that.
	NoFastPaths bool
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
	// DiskSides counts the sides of a game that comes on disks. Its CartridgeRAM is
	// all of them, as the game has written them.
	DiskSides int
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
