package emu

import "fmt"

// DiskBIOS names the Famicom Disk System's BIOS in Machine.Media.
const DiskBIOS = "Disk System BIOS"

// DiskDrive is a Console that can have a disk drive. It has one if
// Info.DiskSides is not zero.
type DiskDrive interface {
	// DiskSide is the side in the drive, counted from 1.
	DiskSide() int
	// DiskLoading reports whether the game is only waiting for the drive, so that
	// a player would rather skip these frames.
	DiskLoading() bool
}

// DiskSideName is what the label of a side says, such as "disk 1, side B" for side 2.
func DiskSideName(side int) string { return fmt.Sprintf("disk %d, side %c", (side+1)/2, 'B'-side%2) }
