package emutest

import (
	"crypto/sha256"

	"twoup/emu"
)

// Toy is a console that costs next to nothing. Every input of every frame
// changes its state for good, so no wrong guess goes unnoticed.
type Toy struct {
	Core ToyCore
	// Config is what Machine gives and Present changes. It has no other effect.
	Config emu.Config

	info    emu.Info
	state   *emu.State
	battery [32]byte
	pixel   [1]emu.Pixel
	sound   [2 * toySamples]int16
	heard   bool
}

// ToyCore is the Toy's own state.
type ToyCore struct {
	// History is a hash of every input so far, and of the cartridge RAM.
	History uint64
	// Frames counts steps since power-on.
	Frames uint32
	Resets uint16
	// Cursor is the next byte of RAM to be written.
	Cursor uint8 `max:"15"`
	Odd    bool
	// Ports and Events are the last frame's input.
	Ports  [emu.MaxSeats]emu.PortInput
	Events uint32
	RAM    [16]byte
}

const toySamples = 8

// NewToy powers on a Toy. Toys with different titles count as different games.
func NewToy(title string) *Toy {
	toy := &Toy{info: emu.Info{
		System: emu.NES, Revision: 1, Title: title, Board: "toy", Region: emu.NTSC,
		SHA256: sha256.Sum256([]byte(title)), Battery: true,
		FrameRate: emu.FrameRate{Frames: 60, Seconds: 1}, SampleRate: 8000,
	}}
	toy.state = emu.NewState(toy,
		emu.Struct("toy", emu.PartCPU, &toy.Core),
		emu.Memory("battery", emu.PartCartridge, toy.battery[:]))
	return toy
}

// Step stirs the input into the state. Start on any pad counts up the first
// byte of cartridge RAM. The one pixel is History, and every sample is Frames.
func (t *Toy) Step(in emu.Input, visibility emu.Visibility) {
	core := &t.Core
	if in.Events.Reset() {
		core.Resets++
	}
	history := emu.Digest(core.History).Then(emu.Digest(core.Resets)<<8 | emu.Digest(t.battery[0]) | emu.Digest(in.Events)<<40 | 1<<32)
	for _, pad := range in.Ports {
		history = history.Then(emu.Digest(pad))
		if pad.Buttons()&emu.ButtonStart != 0 {
			t.battery[0]++
		}
	}
	core.History, core.Ports, core.Events = uint64(history), in.Ports, uint32(in.Events)
	core.RAM[core.Cursor] = byte(history)
	core.Cursor = (core.Cursor + 1) % uint8(len(core.RAM))
	core.Frames++
	core.Odd = !core.Odd

	if t.heard = visibility == emu.Shown; t.heard {
		t.pixel[0] = emu.Pixel(history) | emu.RGB(0, 0, 0)
		for i := range t.sound {
			t.sound[i] = int16(core.Frames)
		}
	}
}

// Info implements emu.Console.
func (t *Toy) Info() emu.Info { return t.info }

// Machine implements emu.Console.
func (t *Toy) Machine() emu.Machine { return t.Config.Machine }

// Present implements emu.Console.
func (t *Toy) Present(presentation emu.Presentation) { t.Config.Presentation = presentation }

// State implements emu.Console.
func (t *Toy) State() *emu.State { return t.state }

// Picture implements emu.Console.
func (t *Toy) Picture() emu.Picture { return emu.Picture{Width: 1, Height: 1, Pixels: t.pixel[:]} }

// Sound implements emu.Console.
func (t *Toy) Sound() []int16 {
	if !t.heard {
		return nil
	}
	return t.sound[:]
}

// WorkRAM implements emu.Console.
func (t *Toy) WorkRAM() []byte { return t.Core.RAM[:] }

// CartridgeRAM implements emu.Console.
func (t *Toy) CartridgeRAM() []byte { return t.battery[:] }

// CheckState implements emu.StateOwner. The fields' bounds say it all.
func (t *Toy) CheckState() error { return nil }

// Restored implements emu.StateOwner. A Toy derives nothing.
func (t *Toy) Restored() {}

// ResetIf is the input that presses nothing but, if asked, the reset button.
func ResetIf(pressed bool) (in emu.Input) {
	if pressed {
		in.Events = emu.EventReset
	}
	return in
}
