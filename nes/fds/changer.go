package fds

// These are in frames.
const (
	// swapFrames is how long the drive stays empty. Games do not believe a change
	// that is much quicker than a hand.
	swapFrames = 75
	// promptFrames of watching an idle drive are taken as a request for another
	// side, and a pause of pollPause frames ends the watching.
	promptFrames, pollPause = 90, 20
)

// The BIOS's CheckDiskHeader routine lies at these addresses. It reads the disk
// info, and compares the disk ID with the one that diskIDPointer points to.
const (
	checkDiskHeader, checkDiskHeaderEnd = 0xE445, 0xE484
	diskIDPointer                       = 0x0000
	anyValue                            = 0xFF // in a wanted disk ID
)

// changer is the player's hand, and the automatic one that stands in for it. It
// acts only on the state and the frame's input, so peers and replays agree.
type changer struct {
	// Side is in the drive, or will be once EmptyFor frames have passed.
	Side     uint8
	EmptyFor uint8

	// ByHand stops all automatic changes until the next reset.
	ByHand bool
	// Polled says that RegDriveStatus was read in this frame. WatchedFor counts the
	// frames for which that has gone on, and IgnoredFor those since it last did.
	Polled                 bool
	WatchedFor, IgnoredFor uint8
	// Used says that the drive has run since power-on. Answered says that the
	// present watching has already been given a change of side.
	Used, Answered bool
}

// Sides counts the sides of all the game's disks.
func (d *Drive) Sides() int { return len(d.sides) / SideSize }

// Inserted is the side that is in the drive, or is on its way there.
func (d *Drive) Inserted() int { return int(d.Side) % d.Sides() }

func (d *Drive) empty() bool { return d.EmptyFor > 0 }

func (d *Drive) side() []byte { return d.sides[d.Inserted()*SideSize:][:SideSize] }

// Insert is the player taking the disk out, to put a side in a moment later.
func (d *Drive) Insert(side int) {
	if side >= 0 && side < d.Sides() {
		d.ByHand = true
		d.swap(side)
	}
}

func (d *Drive) swap(side int) {
	d.Side, d.EmptyFor = uint8(side), swapFrames
	d.rewind()
}

// Reset is the console's reset button, which hands the disks back to the changer.
func (d *Drive) Reset() { d.ByHand, d.Used = false, false }

// BeginFrame finishes a change of side, and starts one for a game that asks. A
// game that shows "Set side B" watches the idle drive until the disk is taken out.
// It gets the next side, which ServeBIOS corrects if it is the wrong one. Some
// games watch all the time, so each spell of watching is answered only once.
func (d *Drive) BeginFrame() {
	d.EmptyFor -= min(d.EmptyFor, 1)
	if d.IgnoredFor = min(d.IgnoredFor, pollPause-1) + 1; d.Polled {
		d.IgnoredFor, d.Polled = 0, false
	}
	switch {
	case d.Loading():
		d.WatchedFor, d.Answered, d.Used = 0, false, true
	case d.IgnoredFor == pollPause && !d.empty():
		d.WatchedFor, d.Answered = 0, false
	case d.WatchedFor < promptFrames:
		d.WatchedFor++
	case d.Used && !d.Answered && !d.ByHand && d.Sides() > 1:
		d.Answered = true
		d.swap((d.Inserted() + 1) % d.Sides())
	}
}

// CPU is what ServeBIOS may see of the console, without disturbing it.
type CPU interface {
	Peek(addr uint16) uint8
	StackPointer() uint8
}

// ServeBIOS follows a write to RegControl. If the BIOS is about to check for a
// side that is not in the drive, that side is there before the head reaches it.
func (d *Drive) ServeBIOS(cpu CPU) {
	awaitsDiskInfo := d.Region == inGap && d.Offset == 0 && d.Control&controlTransfer != 0
	if d.ByHand || !awaitsDiskInfo || !inCheckDiskHeader(cpu) {
		return
	}
	var wanted [diskIDSize]uint8
	pointer := uint16(cpu.Peek(diskIDPointer)) | uint16(cpu.Peek(diskIDPointer+1))<<8
	for i := range wanted {
		wanted[i] = cpu.Peek(pointer + uint16(i))
	}
	for i := range d.Sides() {
		if side := (d.Inserted() + i) % d.Sides(); hasID(d.sides[side*SideSize:], wanted) {
			d.Side = uint8(side)
			return
		}
	}
}

// inCheckDiskHeader looks for that routine among the last few return addresses.
func inCheckDiskHeader(cpu CPU) bool {
	const stackPage, depth = 0x0100, 8
	for i := range uint8(depth) {
		at := cpu.StackPointer() + 1 + i
		address := uint16(cpu.Peek(stackPage|uint16(at))) | uint16(cpu.Peek(stackPage|uint16(at+1)))<<8
		if address >= checkDiskHeader && address < checkDiskHeaderEnd {
			return true
		}
	}
	return false
}

func hasID(side []byte, wanted [diskIDSize]uint8) bool {
	for i, value := range wanted {
		if value != anyValue && value != side[diskIDOffset+i] {
			return false
		}
	}
	return true
}
