package fds

import "twoup/emu"

// The adapter's registers for the drive.
const (
	RegWriteData   = 0x4024
	RegControl     = 0x4025
	RegStatus      = 0x4030
	RegReadData    = 0x4031
	RegDriveStatus = 0x4032
)

const (
	controlScan       = 1 << 0
	controlStopMotor  = 1 << 1
	controlRead       = 1 << 2
	controlHorizontal = 1 << 3 // the nametables' mirroring, which shares the register
	controlCRC        = 1 << 4 // a write sends the CRC in place of data
	controlTransfer   = 1 << 6 // a read waits for a gap's end; a write sends data, not gap
	controlIRQ        = 1 << 7

	statusEndOfSide   = 1 << 6
	statusTransferred = 1 << 7

	driveEmpty     = 1 << 0
	driveNotReady  = 1 << 1
	driveProtected = 1 << 2
)

const (
	// cyclesPerByte is the drive's 96.4 kbit/s.
	cyclesPerByte = 149

	// These are in bytes, or in the time that so many take.
	rewindLength = 1800 // about 0.15 s
	leadInLength = 28300 / 8
	gapLength    = 976 / 8

	// startMark ends a gap: the first bit that is set, and the highest of its byte.
	startMark = 0x80
)

// region is what lies under the head. An image holds only the blocks, so the
// drive makes up the rest of the track as it goes.
type region uint8

const (
	inRewind region = iota
	inGap
	inBlock
	inCRC
	inBlank // the unused end of the side
)

// Drive is the disk drive, and the part of the adapter that moves bytes to and
// from it. A side is one spiral track, which is always played from its start.
type Drive struct {
	driveState
	changer
	sides []byte
}

type driveState struct {
	// Offset is the next byte of the side that the head will reach, and Left counts
	// the bytes to the end of Region.
	Offset, Left int32 `min:"0" max:"65500"`
	// Unused counts the bytes that have passed since the CPU last moved one.
	Unused uint16
	CRC    uint16
	Region region `max:"4"`
	// Phase is the CPU cycles that have gone into the byte under the head.
	Phase uint8 `max:"148"`

	Control, ReadData, WriteData uint8
	// PastMark says that the start mark has gone by since transfer was switched on.
	PastMark               bool
	Transferred, IRQRaised bool
	EndOfSide              bool
	_                      [3]byte
}

// NewDrive powers a drive on with the first side in it. The drive writes to
// sides, which is as Parse gives it.
func NewDrive(sides []byte) *Drive {
	d := &Drive{sides: sides}
	d.Control = controlStopMotor | controlRead
	d.rewind()
	return d
}

// Sections is the drive's part of the console's state, disks included.
func (d *Drive) Sections() []emu.Section {
	return []emu.Section{
		emu.Struct("drive", emu.PartCartridge, &d.driveState),
		emu.Struct("changer", emu.PartCartridge, &d.changer),
		emu.Memory("disks", emu.PartCartridge, d.sides),
	}
}

// Horizontal is the mirroring that RegControl selects.
func (d *Drive) Horizontal() bool { return d.Control&controlHorizontal != 0 }

// MotorOn reports whether RegControl lets the motor run.
func (d *Drive) MotorOn() bool { return d.Control&controlStopMotor == 0 }

func (d *Drive) scanning() bool { return d.MotorOn() && d.Control&controlScan != 0 && !d.empty() }

// Loading reports whether the game is waiting for the disk. A game that merely
// leaves the motor running is not.
func (d *Drive) Loading() bool { return d.scanning() && d.Unused <= rewindLength+leadInLength }

// IRQ is the level of the drive's interrupt, and the CPU cycles until it may
// rise, or 0 if it cannot.
func (d *Drive) IRQ() (asserted bool, cycles int64) {
	if d.IRQRaised || d.Control&controlIRQ == 0 || !d.scanning() {
		return d.IRQRaised, 0
	}
	return false, cyclesPerByte - int64(d.Phase)
}

// Write sets RegWriteData or RegControl.
func (d *Drive) Write(reg uint16, value uint8) {
	if d.IRQRaised = false; reg == RegWriteData {
		d.WriteData, d.Transferred, d.Unused = value, false, 0
		return
	}
	d.Control = value
	d.PastMark = d.PastMark && value&controlTransfer != 0
	if !d.scanning() {
		d.rewind()
		d.Phase, d.Unused, d.EndOfSide = 0, 0, false
	}
}

// Disable is the adapter's disk registers being switched off.
func (d *Drive) Disable() {
	d.Write(RegControl, d.Control&controlHorizontal|controlStopMotor|controlRead)
}

// Read gives the bits of RegStatus, RegReadData or RegDriveStatus that the drive
// decides. An image has no CRCs to be wrong, so RegStatus never reports one.
func (d *Drive) Read(reg uint16) (value uint8) {
	switch reg {
	case RegDriveStatus:
		return d.driveStatus()
	case RegReadData:
		value, d.Unused = d.ReadData, 0
	default:
		value = d.Control & controlHorizontal
		if d.EndOfSide {
			value |= statusEndOfSide
		}
		if d.Transferred {
			value |= statusTransferred
		}
	}
	d.Transferred, d.IRQRaised = false, false
	return value
}

func (d *Drive) driveStatus() uint8 {
	d.Polled = true
	switch {
	case d.empty():
		return driveEmpty | driveNotReady | driveProtected
	case d.Region == inRewind:
		return driveNotReady
	}
	return 0
}

// Run passes some CPU cycles, and reaches the same state however they are divided.
func (d *Drive) Run(cycles int64) {
	if !d.scanning() {
		return
	}
	cycles += int64(d.Phase)
	for range cycles / cyclesPerByte {
		d.passByte()
	}
	d.Phase = uint8(cycles % cyclesPerByte)
}

func (d *Drive) passByte() {
	if d.Unused < 0xFFFF {
		d.Unused++
	}
	switch {
	case d.Region == inRewind:
		if d.countDown() {
			d.Region, d.Left, d.EndOfSide = inGap, leadInLength, false
		}
	case d.Control&controlRead != 0:
		d.receive(d.readTrack())
	default:
		d.writeTrack()
	}
}

// countDown passes a byte of Region, and reports whether it was the last.
func (d *Drive) countDown() bool {
	d.Left = max(d.Left-1, 0)
	return d.Left == 0
}

func (d *Drive) rewind() { d.Region, d.Offset, d.Left, d.PastMark = inRewind, 0, rewindLength, false }

func (d *Drive) reachEnd() {
	d.rewind()
	d.EndOfSide = true
}

// readTrack moves the head over one byte, and gives it.
func (d *Drive) readTrack() (value uint8) {
	if d.Region == inBlock && d.Offset < SideSize {
		value = d.side()[d.Offset]
		d.Offset++
		d.CRC = updateCRC(d.CRC, value)
	} else if d.Region == inCRC {
		value = uint8(d.CRC)
		d.CRC >>= 8
	}
	if !d.countDown() {
		return value
	}
	switch d.Region {
	case inGap:
		return d.leaveGap()
	case inBlock:
		d.Region, d.Left = inCRC, crcSize
	case inCRC:
		d.Region, d.Left = inGap, gapLength
	default:
		d.reachEnd()
	}
	return value
}

// leaveGap gives a gap's last byte: the start mark, unless no block follows.
func (d *Drive) leaveGap() uint8 {
	for _, value := range d.side()[d.Offset:] {
		if value != 0 {
			d.Region, d.Left = inBlock, int32(blockSize(d.side(), int(d.Offset)))
			d.CRC = updateCRC(0, startMark)
			return startMark
		}
	}
	d.Region, d.Left = inBlank, SideSize-d.Offset
	return 0
}

// receive is the adapter taking a byte from the drive.
func (d *Drive) receive(value uint8) {
	switch {
	case d.Control&controlTransfer == 0:
	case d.PastMark:
		d.ReadData = value
		d.finishByte()
	default:
		d.PastMark = value != 0
	}
}

// writeTrack is the adapter sending a byte. Gaps and CRCs are not stored, so a
// gap of any length leads to the next block's place in the image.
func (d *Drive) writeTrack() {
	switch {
	case d.Control&controlTransfer == 0, d.Control&controlCRC != 0:
		d.Region, d.Left = inGap, gapLength
	case !d.PastMark:
		d.PastMark = d.WriteData != 0
	case d.Offset == SideSize:
		d.reachEnd()
	default:
		d.side()[d.Offset] = d.WriteData
		d.Offset++
	}
	d.finishByte()
}

func (d *Drive) finishByte() {
	d.Transferred = true
	d.IRQRaised = d.IRQRaised || d.Control&controlIRQ != 0
}

// updateCRC adds a byte to a CRC-16/KERMIT.
func updateCRC(crc uint16, value uint8) uint16 {
	crc ^= uint16(value)
	for range 8 {
		crc = crc>>1 ^ crc&1*0x8408
	}
	return crc
}
