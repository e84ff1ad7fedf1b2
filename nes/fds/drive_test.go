package fds

import (
	"bytes"
	"testing"
)

const (
	stopped = controlStopMotor | controlRead
	reading = controlScan | controlRead
)

// started is a drive that has just become ready.
func started(sides []byte) *Drive {
	d := NewDrive(sides)
	d.Write(RegControl, reading)
	for d.Read(RegDriveStatus)&driveNotReady != 0 {
		d.Run(10)
	}
	return d
}

// awaitIRQ runs from one predicted moment to the next, as the console does.
func (d *Drive) awaitIRQ(t *testing.T) (cycles int64) {
	t.Helper()
	for {
		asserted, due := d.IRQ()
		if asserted {
			return cycles
		}
		if cycles += due; due == 0 || cycles > 30e6 {
			t.Fatal("no byte came")
		}
		d.Run(due)
	}
}

// readBlock gives a block with its CRC, and the time before its first byte.
func (d *Drive) readBlock(t *testing.T, size int) (block []byte, waited int64) {
	t.Helper()
	d.Write(RegControl, reading|controlTransfer|controlIRQ)
	for i := range size + crcSize {
		if cycles := d.awaitIRQ(t); i == 0 {
			waited = cycles
		} else if cycles != cyclesPerByte {
			t.Fatalf("byte %d took %d cycles", i, cycles)
		}
		block = append(block, d.Read(RegReadData))
	}
	d.Write(RegControl, reading)
	return block, waited
}

func (d *Drive) writeBlock(t *testing.T, block []byte) {
	t.Helper()
	d.Write(RegControl, controlScan)
	d.Run(17_900)
	d.Write(RegWriteData, 0)
	d.Write(RegControl, controlScan|controlTransfer|controlIRQ)
	for _, value := range bytes.Join([][]byte{{startMark}, block, {0xEE}}, nil) {
		d.awaitIRQ(t)
		d.Write(RegWriteData, value)
	}
	d.Write(RegControl, controlScan|controlTransfer|controlCRC)
	d.Run(900)
	d.Write(RegControl, reading)
}

func TestBlocksComeBetweenGapsWithTheirCRCs(t *testing.T) {
	var check uint16
	for _, digit := range []byte("123456789") {
		check = updateCRC(check, digit)
	}
	if check != 0x2189 {
		t.Fatalf("the CRC's check value is $%04X, not KERMIT's", check)
	}
	d := started(sidesOf(1))
	for i, want := range blocksOf(0, 0xA0, 0, 0xA2) {
		block, waited := d.readBlock(t, len(want))
		crc := updateCRC(0, startMark)
		for _, value := range block {
			crc = updateCRC(crc, value)
		}
		// The BIOS looks away for the first 272 ms, and for 5 ms of each later gap.
		least := int64(5 * 1790)
		if i == 0 {
			least = 272 * 1790
		}
		if !bytes.HasPrefix(block, want) || crc != 0 || waited < least || waited > 3*least {
			t.Errorf("block %d is % X, after %d cycles", i, block, waited)
		}
	}
}

func TestWritingReplacesAFileAndAppendsAnother(t *testing.T) {
	sides, longer := sidesOf(1), blocksOf(0, 9, 0, 8, startMark, 7, 6)
	d := started(sides)
	d.readBlock(t, diskInfoSize)
	want := [][]byte{longer[0], {blockFileCount, 2}, longer[2], longer[3], longer[2], longer[3]}
	for _, block := range want[1:] {
		d.writeBlock(t, block)
	}
	if !bytes.Equal(sides, padded(SideSize, want)) {
		t.Errorf("the side holds % X", sides[diskInfoSize:120])
	}
}

func TestAFullSideReportsItsEnd(t *testing.T) {
	sides := sidesOf(2)
	d := started(sides)
	d.Write(RegWriteData, 0xFF)
	d.Write(RegControl, controlScan|controlTransfer)
	d.Run(cyclesPerByte * (SideSize + 10))
	if d.Read(RegStatus)&statusEndOfSide == 0 || d.Read(RegDriveStatus)&driveNotReady == 0 || !bytes.Equal(sides[SideSize:], sidesOf(2)[SideSize:]) {
		t.Error("the write went on past the end of the side")
	}
}

func TestAMotorLeftRunningIsNotLoading(t *testing.T) {
	d := started(sidesOf(1))
	if !d.Loading() {
		t.Error("the lead-in is not loading")
	}
	d.Write(RegControl, reading|controlTransfer)
	for second := range 20 {
		if d.Run(1_790_000); d.Loading() {
			t.Fatalf("it is loading after %d seconds without a read", second+1)
		}
	}
}

// watch reads the drive's status in each of many frames, and counts the changes of disk.
func (d *Drive) watch() (changes int) {
	wasEmpty := d.empty()
	for range 1000 {
		d.BeginFrame()
		empty := d.Read(RegDriveStatus)&driveEmpty != 0
		if wasEmpty && !empty {
			changes++
		}
		wasEmpty = empty
	}
	return changes
}

func (d *Drive) load() *Drive {
	d.Write(RegControl, reading)
	d.BeginFrame()
	d.Write(RegControl, stopped)
	return d
}

func TestAGameThatWatchesTheDriveGetsOneChangeOfSide(t *testing.T) {
	d := NewDrive(sidesOf(2))
	if d.watch() != 0 {
		t.Error("the disk was changed before the game had loaded")
	}
	if changes := d.load().watch(); changes != 1 || d.Inserted() != 1 {
		t.Errorf("%d changes, to side %d", changes, d.Inserted())
	}
	for range pollPause + 1 {
		d.BeginFrame()
	}
	if changes := d.watch(); changes != 1 || d.Inserted() != 0 {
		t.Errorf("after a pause: %d changes, to side %d", changes, d.Inserted())
	}
	if NewDrive(sidesOf(1)).load().watch() != 0 {
		t.Error("a game's only side was taken out")
	}
}

func TestChangingSidesByHandStopsTheChangerUntilReset(t *testing.T) {
	d := NewDrive(sidesOf(4)).load()
	d.Insert(4) // no such side
	d.Insert(2)
	if changes := d.watch() + d.load().watch(); changes != 1 || d.Inserted() != 2 {
		t.Errorf("%d changes, to side %d", changes, d.Inserted())
	}
	if d.Reset(); d.load().watch() != 1 {
		t.Error("the changer stayed off")
	}
}

type fakeCPU [0x800]uint8

func (c *fakeCPU) Peek(addr uint16) uint8 { return c[addr%0x800] }
func (c *fakeCPU) StackPointer() uint8    { return 0xF0 }

func TestTheBIOSGetsTheSideThatItChecksFor(t *testing.T) {
	const anyGame = "\xFF\xFF\xFF\xFF\xFF\xFF"
	for _, tc := range []struct {
		name, caller, id string
		want             int
	}{
		{"disk 2, side B", "\x47\xE4", "\x00TWO \x00\x01\x01\x00\x00", 3},
		{"any side B", "\x47\xE4", anyGame + "\x01\xFF\xFF\xFF", 1},
		{"any side at all", "\x47\xE4", anyGame + "\xFF\xFF\xFF\xFF", 0},
		{"another game's", "\x47\xE4", "\x00ONE \x00\x01\x01\x00\x00", 0},
		{"a routine that compares nothing", "\x40\xE3", anyGame + "\x01\xFF\xFF\xFF", 0},
	} {
		cpu := &fakeCPU{diskIDPointer + 1: 0x03}
		copy(cpu[0x0300:], tc.id)
		copy(cpu[0x01F1:], "\x00\xE7"+tc.caller)
		d := started(sidesOf(4))
		d.Write(RegControl, reading|controlTransfer)
		if d.ServeBIOS(cpu); d.Inserted() != tc.want {
			t.Errorf("%s: side %d, want %d", tc.name, d.Inserted(), tc.want)
		}
	}
}
