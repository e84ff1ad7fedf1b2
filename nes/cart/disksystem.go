package cart

import (
	"crypto/sha256"
	"slices"

	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/nes/fds"
)

// diskMapper is the number that iNES keeps for the Disk System. No iNES file has it.
const diskMapper = 20

// parseDisks reads a disk image as the RAM adapter with those disks beside it.
func parseDisks(file []byte) (*Image, error) {
	sides, err := fds.Parse(file)
	if err != nil {
		return nil, err
	}
	return &Image{
		Header: Header{
			Mapper: diskMapper, Mirroring: Vertical, Battery: true, Region: emu.NTSC,
			PRGRAMSize: 32 * kib, CHRRAMSize: 8 * kib, prgSize: fds.BIOSSize,
		},
		SHA256: sha256.Sum256(sides),
		model:  model{"Famicom Disk System", newDiskSystem},
		disks:  sides,
	}, nil
}

// The RAM adapter's own registers. Package fds has the drive's.
const (
	regTimerLow     = 0x4020
	regTimerHigh    = 0x4021
	regTimerControl = 0x4022
	regIOEnable     = 0x4023
	regExternalOut  = 0x4026
	regExternalIn   = 0x4033

	timerRepeats = 1 << 0
	timerEnabled = 1 << 1

	enableDisk  = 1 << 0
	enableSound = 1 << 1

	statusTimerIRQ = 1 << 0
	batteryGood    = 1 << 7
)

// diskSystem is the Famicom Disk System's RAM adapter: 32 KiB of RAM, the BIOS,
// a timer, a sound channel and the cable to the drive.
type diskSystem struct {
	cart *Cartridge
	diskSystemRegisters
	drive *fds.Drive
	sound *nesapu.FDS
}

type diskSystemRegisters struct {
	Timer            countdown
	Reload           uint16
	Repeats          bool
	Enable, External uint8
	_                [1]byte
}

// newDiskSystem makes the save a copy of the disks, which the game writes to.
func newDiskSystem(c *Cartridge) board {
	c.prg, c.saved = make([]byte, fds.BIOSSize), slices.Clone(c.disks)
	copy(c.prg, c.BIOS)
	c.Drive = fds.NewDrive(c.saved)
	return &diskSystem{cart: c, drive: c.Drive, sound: nesapu.NewFDS(c.Synth)}
}

func (b *diskSystem) sections() []emu.Section {
	return registerSection(&b.diskSystemRegisters, append(b.drive.Sections(), b.sound.Section())...)
}

func (b *diskSystem) remap() {
	b.cart.mapPRGRAM(0x6000, 32*kib, 0, readWrite)
	b.cart.mapPRG(fds.BIOSStart, fds.BIOSSize, 0)
	b.cart.mirror(horizontalIf(b.drive.Horizontal()))
}

func (b *diskSystem) reset() { b.drive.Reset() }

func (b *diskSystem) takeInput(in Input) {
	if in.ChangesDisk {
		b.drive.Insert(in.Side)
	}
	b.drive.BeginFrame()
}

func (b *diskSystem) write(addr uint16, value uint8) {
	switch {
	case addr == regTimerLow, addr == regTimerHigh:
		setField(&b.Reload, 8, int(addr-regTimerLow), value)
	case addr == regIOEnable:
		if b.Enable = value; value&enableDisk == 0 {
			b.Timer.Counting, b.Timer.Pending = false, false
			b.drive.Disable()
		}
	case addr < nesapu.FDSFirstRegister && b.Enable&enableDisk != 0:
		b.writeDiskRegister(addr, value)
	case addr >= nesapu.FDSFirstRegister && addr <= nesapu.FDSLastRegister && b.Enable&enableSound != 0:
		b.sound.Write(addr, value)
	}
}

func (b *diskSystem) writeDiskRegister(addr uint16, value uint8) {
	switch addr {
	case regTimerControl:
		b.Repeats, b.Timer.Counting = value&timerRepeats != 0, value&timerEnabled != 0
		if b.Timer.Counting {
			b.Timer.Counter = b.Reload
		} else {
			b.Timer.Pending = false
		}
	case fds.RegWriteData:
		b.drive.Write(addr, value)
	case fds.RegControl:
		b.drive.Write(addr, value)
		b.drive.ServeBIOS(b)
		b.cart.mirror(horizontalIf(b.drive.Horizontal()))
	case regExternalOut:
		b.External = value
	}
}

// Peek implements fds.CPU.
func (b *diskSystem) Peek(addr uint16) uint8 {
	if page := b.cart.Pages.Read[addr/PageSize]; page != nil {
		return page[addr%PageSize]
	}
	return 0
}

// StackPointer implements fds.CPU.
func (b *diskSystem) StackPointer() uint8 { return *b.cart.S }

func (b *diskSystem) read(addr uint16, openBus uint8) uint8 {
	switch {
	case addr == fds.RegStatus:
		timer := bitIf(b.Timer.Pending, statusTimerIRQ)
		b.Timer.Pending = false
		return b.drive.Read(addr) | timer | openBus&0x24
	case addr == fds.RegReadData:
		return b.drive.Read(addr)
	case addr == fds.RegDriveStatus:
		return b.drive.Read(addr) | openBus&0xF8
	case addr == regExternalIn: // nothing is plugged in, so the pins read as they are driven
		return b.External&^batteryGood | bitIf(b.drive.MotorOn(), batteryGood)
	case addr >= nesapu.FDSFirstRegister && addr <= nesapu.FDSLastRegister:
		return b.sound.Read(addr, openBus)
	}
	return openBus
}

func (b *diskSystem) run(from, to int64) {
	b.runTimer(to - from)
	b.drive.Run(to - from)
	b.sound.Run(from, to)
}

func (b *diskSystem) runTimer(cycles int64) {
	t := &b.Timer
	past := cycles - t.cyclesToWrap(0xFFFF)
	if !t.pass(cycles, 0xFFFF) {
		return
	}
	t.Counter, t.Pending, t.Counting = b.Reload, true, b.Repeats
	if b.Repeats {
		t.Counter -= uint16(past % (int64(b.Reload) + 1))
	}
}

func (b *diskSystem) irq() (asserted bool, deadline int64) {
	asserted, deadline = b.cart.dueIn(b.Timer.Pending, b.Timer.Counting, b.Timer.cyclesToWrap(0xFFFF))
	driveAsserted, cycles := b.drive.IRQ()
	if cycles != 0 {
		deadline = min(deadline, b.cart.now+cycles)
	}
	return asserted || driveAsserted, deadline
}
