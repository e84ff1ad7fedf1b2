package saves

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"twoup/emu/diskfile"
	"twoup/emu/romfile"
)

// ReadCartridgeRAM gives the RAM in a battery file, be it twoup's or another emulator's.
func ReadCartridgeRAM(path string) ([]byte, error) {
	file, err := diskfile.Read(path, MaxBatterySize)
	if err != nil {
		return nil, err
	}
	ram, err := decodeAnyBattery(file)
	if err != nil {
		return nil, diskfile.Error("read", path, err)
	}
	return ram, nil
}

func decodeAnyBattery(file []byte) (ram []byte, err error) {
	if ram, err = decodeBattery(file); errors.Is(err, errNoFooter) {
		return decodeForeign(file)
	}
	return ram, err
}

const (
	// RetroArch can compress its saves: this magic, a version byte and '#', a uint32
	// chunk size, the uint64 size of the whole, and streams that each follow a uint32
	// length. Version 1 has zlib streams, and version 2 has zstd.
	rzipMagic      = "#RZIPv"
	rzipHeaderSize = len(rzipMagic) + 2 + 4 + 8

	// A copier's save has a header like that of its ROMs, with these bytes from the ninth on.
	copierSaveMagic  = "\xAA\xBB\x05"
	copierHeaderSize = 512

	// ramUnit divides the size of every cartridge's RAM: the smallest is an EEPROM of 128 bytes.
	ramUnit = 128
)

func decodeForeign(file []byte) (ram []byte, err error) {
	switch {
	case bytes.HasPrefix(file, []byte(rzipMagic)):
		return decodeRZIP(file)
	case len(file) > copierHeaderSize && bytes.HasPrefix(file[8:], []byte(copierSaveMagic)) && len(file)%1024 == copierHeaderSize:
		return file[copierHeaderSize:], nil
	case bytes.HasPrefix(file, []byte("twoup state\n")), bytes.HasPrefix(file, []byte("#!s9xsnp")), bytes.HasPrefix(file, []byte("RASTATE")):
		return nil, errors.New("it is a state, not a battery save")
	case romfile.IsArchive(file):
		return decodeArchive(file)
	}
	return file, nil
}

func decodeArchive(file []byte) (ram []byte, err error) {
	isSave := func(contents []byte) bool {
		_, damage := decodeBattery(contents)
		return damage == nil || len(contents) > 0 && len(contents) <= MaxBatterySize && len(contents)%ramUnit == 0
	}
	found, err := romfile.Unpack(file, isSave)
	switch {
	case err != nil && len(file)%1024 == 0:
		return file, nil // a game's RAM that happens to begin as an archive does
	case err != nil:
		return nil, errors.New("it is an archive that is damaged or holds no save")
	case len(found.ROMs) > 1:
		return nil, errors.New("it is an archive of several files: unpack the save first")
	}
	if ram, err := decodeBattery(found.ROMs[0].Image); err == nil {
		return ram, nil
	}
	return found.ROMs[0].Image, nil
}

func decodeRZIP(file []byte) ([]byte, error) {
	if len(file) < rzipHeaderSize {
		return nil, errNoFooter
	}
	version, size := file[len(rzipMagic)], binary.LittleEndian.Uint64(file[rzipHeaderSize-8:])
	if version != 1 && version != 2 {
		return nil, errors.New("RetroArch compressed it in a new way: turn off its SaveRAM compression and save again")
	}
	var ram bytes.Buffer
	for chunks := bytes.NewBuffer(file[rzipHeaderSize:]); chunks.Len() > 4; {
		length := binary.LittleEndian.Uint32(chunks.Next(4))
		chunk, err := openRZIPChunk(version, bytes.NewReader(chunks.Next(int(min(length, MaxBatterySize)))))
		if err == nil {
			_, err = ram.ReadFrom(io.LimitReader(chunk, int64(MaxBatterySize-ram.Len())))
			chunk.Close()
		}
		if err != nil {
			return nil, errDamagedBattery
		}
	}
	if uint64(ram.Len()) != size {
		return nil, errDamagedBattery
	}
	return ram.Bytes(), nil
}

func openRZIPChunk(version byte, packed io.Reader) (io.ReadCloser, error) {
	if version == 1 {
		return zlib.NewReader(packed)
	}
	chunk, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(2*MaxBatterySize))
	if err != nil {
		return nil, err
	}
	return chunk.IOReadCloser(), nil
}
