package fds

import (
	"bytes"
	"encoding/binary"
)

const (
	// BIOSSize is the size of the ROM in the RAM adapter.
	BIOSSize = 8 << 10
	// BIOSStart is where the CPU sees that ROM.
	BIOSStart = 0x10000 - BIOSSize
)

// ParseBIOS finds the BIOS in a file, or gives nil. It goes by what a BIOS must
// do, so that it knows every revision and any replacement: the CPU starts in it,
// and it writes to the adapter's control register. Some dumps are iNES files
// whose program ends with the BIOS.
func ParseBIOS(file []byte) []byte {
	const inesHeaderSize, inesProgramUnit = 16, 16 << 10
	if len(file) > inesHeaderSize && bytes.HasPrefix(file, []byte("NES\x1A")) {
		end := min(inesHeaderSize+int(file[4])*inesProgramUnit, len(file))
		file = file[max(end-BIOSSize, 0):end]
	}
	if len(file) != BIOSSize {
		return nil
	}
	const vectors, resetVector = 0xFFFA, 0xFFFC
	if start := binary.LittleEndian.Uint16(file[resetVector-BIOSStart:]); start < BIOSStart || start >= vectors {
		return nil
	}
	for _, store := range [...]byte{0x8C, 0x8D, 0x8E} { // STY, STA and STX
		if bytes.Contains(file, []byte{store, RegControl & 0xFF, RegControl >> 8}) {
			return file
		}
	}
	return nil
}
