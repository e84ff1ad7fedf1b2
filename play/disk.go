package play

import (
	"errors"

	"twoup/emu"
	"twoup/nes/fds"
)

// diskSpeed is how many frames run in one frame's time while a disk loads. A
// whole side then takes about a fifth of a second.
const diskSpeed = 32

// SetSlowDisk makes a disk take as long to load as a real one. Either way the
// game runs the same frames: only their pace differs.
func (o *Offline) SetSlowDisk(slow bool) { o.do(func(l *offlineLoop) { l.slowDisk = slow }) }

// insertDisks is InsertSave for a game on disks. The save takes the place of the
// whole game, so anything but a written copy of the same disks would wreck it.
func insertDisks(disks, saved []byte) error {
	written, err := fds.Parse(saved)
	if err != nil || !fds.SameGame(written, disks) {
		return errors.New("a Disk System game's save must be a whole copy of its disks, as in an .fds file")
	}
	copy(disks, written)
	return nil
}

// DiskSide is the side in the drive, counted from 1, or 0 for a cartridge.
func (o *Offline) DiskSide() (side int) {
	_ = o.ask(func(l *offlineLoop) error { // a game that has ended has nothing in its drive
		if drive, ok := l.console.(emu.DiskDrive); ok {
			side = drive.DiskSide()
		}
		return nil
	})
	return side
}

// InsertDisk takes the disk out in the next frame, and puts this side in.
func (o *Offline) InsertDisk(side int) {
	o.do(func(l *offlineLoop) { l.events = l.events&emu.EventReset | emu.InsertDisk(uint8(side)) })
}
