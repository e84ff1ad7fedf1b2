// Package nes is the Nintendo Entertainment System: its CPU, bus, DMA and
// controller ports, around the chips in nesppu and nesapu and the cartridge in
// cart.
//
// The CPU leads, making every bus cycle. The other chips lag until they are
// touched, or until a deadline at which they could reach the CPU unasked.
package nes

import (
	"errors"
	"fmt"

	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/nes/cart"
	"twoup/ppu/nesppu"
)

// Revision changes whenever the same inputs would lead to a different state.
const Revision = 2

// clock is a region's speeds.
type clock struct {
	cpuCycles, seconds uint64
	frames             emu.FrameRate
}

var clocks = [...]clock{
	emu.NTSC:  {19_687_500, 11, emu.FrameRate{Frames: 39_375_000, Seconds: 655_171}},
	emu.PAL:   {53_203_425, 32, emu.FrameRate{Frames: 53_203_425, Seconds: 1_063_920}},
	emu.Dendy: {53_203_425, 30, emu.FrameRate{Frames: 53_203_425, Seconds: 1_063_920}},
}

// Console is an NES with a cartridge in it. It implements emu.Console.
type Console struct {
	processor
	synth *nesapu.Synth

	info    emu.Info
	machine emu.Machine
	state   *emu.State
	sound   []int16
}

// Detect reports whether a file is meant for the NES, playable or not.
func Detect(rom []byte) bool { return cart.Detect(rom) }

// New powers a console on. It goes on reading rom, and never writes to it.
func New(rom []byte, config emu.Config) (*Console, error) {
	image, err := cart.Parse(rom, config.Board)
	if err != nil {
		return nil, err
	}
	if err := config.Controllers.Check(emu.NES, config.Players); err != nil {
		return nil, err
	}
	if !config.Region.Valid() {
		return nil, fmt.Errorf("the NES has no %s", config.Region)
	}
	if config.Region != emu.RegionAuto {
		image.Region = config.Region
	}
	speed := clocks[image.Region]

	c := &Console{}
	c.region, c.stepped, c.cheats = image.Region, config.NoFastPaths, newCheats(config.Cheats)
	for page := range ramEnd / cart.PageSize {
		c.pages.Read[page], c.pages.Write[page] = &c.ram, &c.ram
	}
	c.ports.connect(config.Machine)
	c.synth = nesapu.NewSynth(speed.cpuCycles, speed.seconds)
	c.ppu = nesppu.New(image.Region, c.stepped)
	if config.Overclock {
		c.ppu.AddIdleLines(overclockLines)
	}
	c.Present(config.Presentation)
	c.apu = nesapu.New(image.Region, c.synth, c.stepped)
	c.cart = cart.Insert(image, cart.Slot{Pages: &c.pages, PPU: c.ppu, Synth: c.synth, BIOS: config.BIOS, S: &c.S})

	c.state = emu.NewState(c, append([]emu.Section{
		emu.Struct("cpu", emu.PartCPU, &c.cpu),
		emu.Memory("ram", emu.PartCPU, c.ram[:]),
		c.ppu.Section(),
		c.apu.Section(),
		c.ports.section(),
	}, c.cart.Sections()...)...)
	c.info = emu.Info{
		System:     emu.NES,
		Revision:   Revision,
		Board:      c.cart.Board(),
		Wiring:     c.cart.Wiring(),
		Region:     image.Region,
		SHA256:     image.SHA256,
		Battery:    c.cart.Battery && c.cart.RAM() != nil,
		Wants:      image.Device.Peripherals(),
		Resolved:   image.Resolved(),
		Caveat:     c.cart.Caveat,
		FrameRate:  speed.frames,
		SampleRate: nesapu.SampleRate,
	}
	if c.cart.Drive != nil {
		c.info.DiskSides = c.cart.Drive.Sides()
	}
	c.machine = config.Machine
	c.machine.Board, c.machine.Region = c.info.Resolved, c.info.Region
	return c, nil
}

// Step runs to the first instruction boundary after the picture's last line,
// so that a game's NMI handler reads the newest input.
func (c *Console) Step(in emu.Input, visibility emu.Visibility) {
	c.ports.hold(in.Ports)
	c.ppu.SetDrawing(visibility == emu.Shown || c.ports.zapper)
	c.synth.BeginFrame(c.pauseForOverclock(), visibility == emu.Shown)
	c.schedule = schedule{}
	c.cart.BeginFrame(cart.Input{Pad: in.Ports[0].Buttons(), ChangesDisk: in.Events.Disk() > 0, Side: in.Events.Disk() - 1})
	c.pokeCheats()
	if in.Events.Reset() || c.Clock == 0 {
		c.reset()
	}
	c.runFrame()
	c.ppu.RunTo(c.Clock)
	c.apu.Finish(c.Clock)
	c.cart.RunTo(c.Clock)
	if c.ports.zapper {
		c.lookThroughZapper(0)
		c.lookThroughZapper(1)
	}
	c.sound = c.synth.EndFrame(c.Clock)
}

func (c *Console) reset() {
	c.ppu.Reset()
	c.apu.Reset()
	c.cart.Reset(c.Clock)
	c.resetCPU()
}

// Info implements emu.Console.
func (c *Console) Info() emu.Info { return c.info }

// Machine implements emu.Console.
func (c *Console) Machine() emu.Machine { return c.machine }

// Present implements emu.Console.
func (c *Console) Present(presentation emu.Presentation) {
	palette := nesppu.TelevisionPalette()
	if presentation.Palette != nil {
		palette = *presentation.Palette
	}
	if c.ports.zapper {
		markBrightColours(&palette)
	}
	c.ppu.SetPalette(&palette)
	// The Zapper sees the picture, so with one the limit is part of the simulation.
	c.ppu.SetSpriteLimit(!presentation.NoSpriteLimit || c.ports.zapper)
}

// DiskSide implements emu.DiskDrive.
func (c *Console) DiskSide() int {
	if c.cart.Drive == nil {
		return 0
	}
	return c.cart.Drive.Inserted() + 1
}

// DiskLoading implements emu.DiskDrive.
func (c *Console) DiskLoading() bool { return c.cart.Drive != nil && c.cart.Drive.Loading() }

// State implements emu.Console.
func (c *Console) State() *emu.State { return c.state }

// Picture implements emu.Console.
func (c *Console) Picture() emu.Picture { return c.ppu.Picture() }

// Sound implements emu.Console.
func (c *Console) Sound() []int16 { return c.sound }

// WorkRAM implements emu.Console.
func (c *Console) WorkRAM() []byte { return c.ram[:] }

// CartridgeRAM implements emu.Console.
func (c *Console) CartridgeRAM() []byte { return c.cart.RAM() }

// CheckState implements emu.StateOwner.
func (c *Console) CheckState() error {
	if !c.ppu.Valid() {
		return errors.New("the beam is below the screen")
	}
	return nil
}

// Restored implements emu.StateOwner. Between frames every chip is caught up,
// so the CPU's clock is the only one that a state holds.
func (c *Console) Restored() {
	c.ppu.Restored(c.Clock)
	c.apu.Restored(c.Clock)
	c.cart.Restored(c.Clock)
}
