package saves

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// A battery file is the cartridge's RAM followed by a footer: the magic, a
// little-endian uint16 version, and the CRC-32 of all before it. With the RAM
// first, other emulators can read the file as it is.
const (
	batteryMagic      = "twoup save"
	batteryVersion    = 1
	batteryFooterSize = len(batteryMagic) + 2 + 4

	// MaxBatterySize bounds a battery file; the largest boards have 1 MiB of flash.
	MaxBatterySize = 4 << 20
)

var (
	errNoFooter       = errors.New("the save is cut short")
	errDamagedBattery = errors.New("the save is damaged: it fails its checksum")
	errNewerBattery   = errors.New("the save was written by a newer twoup: update to open it")
)

func encodeBattery(ram []byte) []byte {
	file := append(make([]byte, 0, len(ram)+batteryFooterSize), ram...)
	file = binary.LittleEndian.AppendUint16(append(file, batteryMagic...), batteryVersion)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func decodeBattery(file []byte) (ram []byte, err error) {
	size := len(file) - batteryFooterSize
	if size < 0 || !bytes.HasPrefix(file[size:], []byte(batteryMagic)) {
		return nil, errNoFooter
	}
	checked, sum := file[:len(file)-4], file[len(file)-4:]
	switch {
	case crc32.ChecksumIEEE(checked) != binary.LittleEndian.Uint32(sum):
		return nil, errDamagedBattery
	case binary.LittleEndian.Uint16(file[size+len(batteryMagic):]) > batteryVersion:
		return nil, errNewerBattery
	}
	return file[:size], nil
}

func isNewerBattery(file []byte) bool {
	_, err := decodeBattery(file)
	return errors.Is(err, errNewerBattery)
}
