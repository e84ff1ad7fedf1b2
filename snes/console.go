// Package snes is the Super Nintendo: the 5A22's bus, timers, DMA and controller
// ports, around the processor in w65816, the chips in snesppu and snesapu and
// the cartridge in cart.
//
// The CPU leads, making every bus cycle. The other chips lag until they are
// touched, or until a deadline at which they could reach the CPU unasked. So do
// the beam and the pauses for refresh. All times are in master clocks.
package snes

import (
	"errors"
	"fmt"
	"slices"

	"twoup/apu/snesapu"
	"twoup/emu"
	"twoup/ppu/snesppu"
	"twoup/snes/cart"
	"twoup/snes/msu1"
	"twoup/snes/w65816"
)

// Revision changes whenever the same inputs would lead to a different state.
const Revision = 2

// speed is a region's master clock, and the mean length of its frames.
type speed struct{ clocks, seconds, frameClocks uint64 }

var speeds = map[emu.Region]speed{
	emu.NTSC: {236_250_000, 11, 357_366},
	emu.PAL:  {21_281_370, 1, 425_568},
}

const (
	workRAMSize = 128 << 10
	// Real RAM wakes up in stripes and noise. Games that read it before they
	// write it are known to get on with this.
	workRAMFill = 0x55

	// resetClocks pass between the button's release and the CPU's first cycle.
	resetClocks = 132
)

// Console is an SNES with a cartridge in it. It wires the parts together, and
// implements emu.Console.
type Console struct {
	schedule schedule
	skipper  skipper
	bus      bus
	timer    timer
	dma      dma
	math     mathUnit
	ports    ports

	ppu  *snesppu.PPU
	apu  *snesapu.APU
	cart *cart.Cartridge

	info    emu.Info
	machine emu.Machine
	state   *emu.State
	cheats  cheats
	sound   []int16

	cpu w65816.CPU
	ram [workRAMSize]byte
}

// Detect reports whether a file is meant for the SNES, playable or not.
func Detect(rom []byte) bool { return cart.Detect(rom) }

// New powers a console on. It goes on reading rom, and never writes to it.
func New(rom []byte, config emu.Config) (*Console, error) {
	image, err := cart.Parse(rom, config.Board)
	if err != nil {
		return nil, err
	}
	chips, err := chipsFor(image)
	if err != nil {
		return nil, err
	}
	return assemble(image, config, chips)
}

func assemble(image cart.Image, config emu.Config, chips []cart.Builder) (*Console, error) {
	if err := config.Controllers.Check(emu.SNES, config.Players); err != nil {
		return nil, err
	}
	if config.Region != emu.RegionAuto {
		image.Region = config.Region
	}
	speed, ok := speeds[image.Region]
	if !ok {
		return nil, fmt.Errorf("the SNES has no %s model: use ntsc or pal", image.Region)
	}
	if len(config.Cheats) > 0 {
		image.ROM = slices.Clone(image.ROM)
	}

	c := &Console{machine: config.Machine, cheats: slices.Clone(config.Cheats)}
	c.ppu = snesppu.New(image.Region, config.NoFastPaths)
	c.Present(config.Presentation)
	c.apu = snesapu.New(speed.clocks, speed.seconds, config.NoFastPaths)
	chips = append(chips, msu1.Builder(int64(speed.clocks), int64(speed.seconds), snesapu.SampleRate))
	c.cart = cart.Insert(cart.Slot{Image: image, Map: &c.cpu.Map, AddressBus: &c.bus.addressBus, Config: config}, chips)
	c.ports.connect(config.Machine)
	c.wire(config)
	c.powerOn()
	c.cheats.patchROM(&c.cpu.Map)

	c.state = emu.NewState(c, slices.Concat([]emu.Section{
		emu.Struct("cpu", emu.PartCPU, &c.cpu.State),
		emu.Struct("beam", emu.PartCPU, &c.schedule.beam),
		emu.Struct("timer", emu.PartCPU, &c.timer.timerState),
		emu.Struct("dma", emu.PartCPU, &c.dma.dmaState),
		emu.Struct("math", emu.PartCPU, &c.math.mathState),
		emu.Struct("control", emu.PartCPU, &c.bus.control),
		emu.Memory("ram", emu.PartCPU, c.ram[:]),
		c.ports.section(),
	}, c.ppu.Sections(), c.apu.Sections(), c.cart.Sections())...)
	c.info = emu.Info{
		System:     emu.SNES,
		Revision:   Revision,
		Title:      image.Title,
		Board:      image.Board(),
		Wiring:     image.Wiring(),
		Region:     image.Region,
		SHA256:     image.SHA256,
		Battery:    image.Battery,
		Resolved:   image.Resolved(),
		FrameRate:  emu.FrameRate{Frames: speed.clocks, Seconds: speed.seconds * speed.frameClocks},
		SampleRate: snesapu.SampleRate,
	}
	c.machine.Board, c.machine.Region = c.info.Resolved, c.info.Region
	return c, nil
}

// wire tells each part of those that it works with.
func (c *Console) wire(config emu.Config) {
	cpu := &c.cpu
	c.schedule = schedule{
		stepped: config.NoFastPaths,
		cpu:     cpu, timer: &c.timer, dma: &c.dma, math: &c.math, ports: &c.ports, ppu: c.ppu, cart: c.cart,
	}
	c.skipper = skipper{cpu: cpu, schedule: &c.schedule, dma: &c.dma}
	c.timer = timer{cpu: cpu, schedule: &c.schedule}
	c.dma = dma{cpu: cpu, ppu: c.ppu, bus: &c.bus, schedule: &c.schedule}
	c.bus = bus{
		overclock: config.Overclock,
		cpu:       cpu, schedule: &c.schedule, skipper: &c.skipper, timer: &c.timer, dma: &c.dma, math: &c.math,
		ports: &c.ports, ppu: c.ppu, apu: c.apu, cart: c.cart, ram: &c.ram,
	}
}

func (c *Console) powerOn() {
	for i := range c.ram {
		c.ram[i] = workRAMFill
	}
	c.bus.mapSystem()
	c.cpu.Connect(&c.bus, int64(c.bus.unlessOverclocked(fastClocks)))
	c.timer.HTime, c.timer.VTime = 0x1FF, 0x1FF
	c.math.Multiplicand, c.math.Dividend = 0xFF, 0xFFFF
	c.ports.IO = 0xFF
	c.dma.powerOn()
}

// Step runs until the vertical blank begins, so that it holds one whole picture
// and a game's NMI handler reads the newest input.
func (c *Console) Step(in emu.Input, visibility emu.Visibility) {
	c.ports.hold(in.Ports)
	c.ppu.SetDrawing(visibility == emu.Shown)
	c.apu.BeginFrame(visibility == emu.Shown)
	c.cheats.pokeRAM(&c.cpu, c.cart)
	c.skipper.forgetReads()
	c.schedule.planFrame()
	if in.Events.Reset() || c.cpu.Clock == 0 {
		c.reset()
	}
	for !c.schedule.frameDone {
		if c.dma.holdsCPU() {
			c.dma.runGeneral()
		} else {
			c.cpu.RunUntil(never)
		}
	}
	c.math.runTo(c.cpu.Cycles)
	c.ports.runTo(c.cpu.Clock)
	c.cart.EndFrame(c.cpu.Clock)
	c.sound = c.apu.EndFrame(c.cpu.Clock)
	c.cart.Mix(c.sound)
}

// reset is also the end of power-on. Memories and most registers survive it.
func (c *Console) reset() {
	if c.cpu.Clock != 0 {
		c.ppu.Reset()
		c.apu.Reset(c.cpu.Clock)
	}
	c.cart.Reset(c.cpu.Clock)
	c.bus.control = control{}
	c.dma.dmaControl = dmaControl{}
	for _, register := range [...]uint16{regJOYWR, regNMITIMEN, regMEMSEL} {
		c.bus.writeRegister(register, 0)
	}
	c.bus.writeRegister(regWRIO, 0xFF)
	c.schedule.syncCartridge()
	c.schedule.advance(resetClocks)
	c.cpu.Reset()
}

// Info implements emu.Console.
func (c *Console) Info() emu.Info { return c.info }

// Machine implements emu.Console.
func (c *Console) Machine() emu.Machine { return c.machine }

// State implements emu.Console.
func (c *Console) State() *emu.State { return c.state }

// Picture implements emu.Console.
func (c *Console) Picture() emu.Picture { return c.ppu.Picture() }

// Present implements emu.Console.
func (c *Console) Present(presentation emu.Presentation) {
	c.ppu.SetView(presentation.View)
	c.ppu.SetSpriteLimit(!presentation.NoSpriteLimit)
}

// Sound implements emu.Console.
func (c *Console) Sound() []int16 { return c.sound }

// WorkRAM implements emu.Console.
func (c *Console) WorkRAM() []byte { return c.ram[:] }

// CartridgeRAM implements emu.Console.
func (c *Console) CartridgeRAM() []byte { return c.cart.RAM }

// CheckState implements emu.StateOwner.
func (c *Console) CheckState() error {
	if err := errors.Join(c.ppu.CheckState(), c.apu.CheckState(), c.cart.CheckState()); err != nil {
		return err
	}
	if h := c.cpu.Clock - c.schedule.beam.LineStart; h < 0 || h >= int64(c.ppu.Line().Clocks) {
		return errors.New("the beam is outside its line")
	}
	return nil
}

// Restored implements emu.StateOwner. Between frames every chip is caught up,
// so none keeps a clock of its own.
func (c *Console) Restored() {
	c.cpu.Restored()
	c.bus.applyROMSpeed()
	c.ppu.Restored()
	c.apu.Restored(c.cpu.Clock)
	c.cart.Restored(c.cpu.Clock)
}
