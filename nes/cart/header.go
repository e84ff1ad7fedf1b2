package cart

import (
	"bytes"
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/nes/fds"
)

const (
	kib = 1 << 10

	headerSize  = 16
	trainerSize = 512
	prgUnit     = 16 * kib
	chrUnit     = 8 * kib

	// The largest memories accepted, well above any supported board's.
	maxROMSize = 64 << 20
	maxRAMSize = 512 * kib
)

const (
	inesMagic = "NES\x1A"
	unifMagic = "UNIF"
)

// Device is the input hardware that an NES 2.0 header asks for.
type Device uint8

// The values are the header's.
const (
	deviceFourScore          Device = 0x02
	DeviceFamicomFourPlayers Device = 0x03
	DeviceZapper             Device = 0x08
	deviceTwoZappers         Device = 0x09
	devicePaddle             Device = 0x0F
	deviceFamicomPaddle      Device = 0x10
	deviceTwoFamicomPaddles  Device = 0x11
)

// Peripherals is what a game with this device wants plugged in.
func (d Device) Peripherals() emu.Peripherals {
	switch d {
	case deviceFourScore:
		return emu.WantsAdapter
	case DeviceFamicomFourPlayers:
		return emu.WantsFamicomPads
	case DeviceZapper, deviceTwoZappers:
		return emu.WantsLightGun
	case devicePaddle:
		return emu.WantsPaddle
	case deviceFamicomPaddle, deviceTwoFamicomPaddles:
		return emu.WantsFamicomPaddle
	}
	return 0
}

// Header is what an iNES or NES 2.0 header says of a cartridge.
type Header struct {
	// NES2 says that the submapper and RAM sizes are stated, not guessed.
	NES2              bool
	Mapper, Submapper int
	// Mirroring is Horizontal or Vertical, and FourScreen overrides it on most boards.
	Mirroring  Mirroring
	FourScreen bool
	Battery    bool
	// PRGRAMSize includes BatteryRAMSize.
	PRGRAMSize, BatteryRAMSize, CHRRAMSize int
	Region                                 emu.Region
	Device                                 Device

	trainerSize, prgSize, chrSize int64
}

// Detect reports whether a file is in one of the NES's formats, playable or not.
func Detect(file []byte) bool {
	return hasMagic(file, inesMagic, unifMagic) || fds.Detect(file)
}

func hasMagic(file []byte, magics ...string) bool {
	for _, magic := range magics {
		if bytes.HasPrefix(file, []byte(magic)) {
			return true
		}
	}
	return false
}

// readFile splits a file into its header and all that follows. A fault that a
// better Board would cure is in boardErr, and any other in err.
func readFile(file []byte) (h Header, body []byte, boardErr, err error) {
	switch {
	case hasMagic(file, unifMagic):
		return readUNIF(file)
	case !hasMagic(file, inesMagic):
		return Header{}, nil, nil, errors.New("the file has no iNES header")
	case len(file) < headerSize:
		return Header{}, nil, nil, fmt.Errorf("the ROM is truncated: it ends after %d bytes, inside its header", len(file))
	}
	raw, size := [headerSize]byte(file), int64(len(file))
	h = parseINES(raw)
	// A junk tail can look like NES 2.0, but then rarely has sizes that fit.
	if nes2 := parseNES2(raw); raw[7]&0x0C == 0x08 && (nes2.fileSize() <= size || h.fileSize() > size || raw[9] == 0) {
		h = nes2
	}
	// Hacks that grow to 256 banks overflow the iNES header's count.
	if overflowed := int64(256 * prgUnit); !h.NES2 && h.prgSize == 0 && h.fileSize()+overflowed <= size {
		h.prgSize = overflowed
	}
	return h, file[headerSize:], checkConsoleType(raw, h.NES2), nil
}

// check says whether a cartridge of these sizes can exist, and is whole in body.
func (h *Header) check(body []byte) error {
	switch size := int64(headerSize + len(body)); {
	case h.prgSize == 0:
		return errors.New("the ROM's header is damaged: it declares no program")
	case h.prgSize > maxROMSize || h.chrSize > maxROMSize || h.PRGRAMSize > maxRAMSize || h.CHRRAMSize > maxRAMSize:
		return errors.New("the ROM's header is damaged: it declares more memory than any cartridge has")
	case h.fileSize() > size:
		return fmt.Errorf("the ROM is truncated: its header promises %d bytes and the file has %d", h.fileSize(), size)
	}
	return nil
}

func (h *Header) fileSize() int64 { return headerSize + h.trainerSize + h.prgSize + h.chrSize }

// cleanTail is false for old headers that carry a signature, such as
// "DiskDude!", from byte 7 on.
func cleanTail(raw [headerSize]byte) bool { return raw[7]&0x0C == 0 && [4]byte(raw[12:]) == [4]byte{} }

// cleanByte7 is also true if a signature, such as "Ni0330", starts further on.
func cleanByte7(raw [headerSize]byte) bool { return cleanTail(raw) || raw[7]&0x0C == 0 && raw[8] == 0 }

func parseINES(raw [headerSize]byte) Header {
	h := Header{
		Mapper:      int(raw[6] >> 4),
		Mirroring:   Horizontal,
		Battery:     raw[6]&2 != 0,
		FourScreen:  raw[6]&8 != 0,
		PRGRAMSize:  8 * kib,
		Region:      emu.NTSC,
		trainerSize: int64(raw[6]>>2&1) * trainerSize,
		prgSize:     int64(raw[4]) * prgUnit,
		chrSize:     int64(raw[5]) * chrUnit,
	}
	if raw[6]&1 != 0 {
		h.Mirroring = Vertical
	}
	if cleanByte7(raw) {
		h.Mapper |= int(raw[7] & 0xF0)
	}
	if cleanTail(raw) {
		if units := int(raw[8]); units > 1 && units <= 8 {
			h.PRGRAMSize *= units
		}
		if raw[9]&1 != 0 {
			h.Region = emu.PAL
		}
	}
	if h.Battery {
		h.BatteryRAMSize = h.PRGRAMSize
	}
	if h.chrSize == 0 {
		h.CHRRAMSize = 8 * kib
	}
	return h
}

func parseNES2(raw [headerSize]byte) Header {
	h := parseINES(raw)
	h.NES2 = true
	h.Mapper = int(raw[6]>>4) | int(raw[7]&0xF0) | int(raw[8]&0x0F)<<8
	h.Submapper = int(raw[8] >> 4)
	h.prgSize = romSize(raw[4], raw[9]&0x0F, prgUnit)
	h.chrSize = romSize(raw[5], raw[9]>>4, chrUnit)
	h.BatteryRAMSize = ramSize(raw[10] >> 4)
	h.PRGRAMSize = ramSize(raw[10]&0x0F) + h.BatteryRAMSize
	h.CHRRAMSize = ramSize(raw[11]&0x0F) + ramSize(raw[11]>>4)
	h.Region = [...]emu.Region{emu.NTSC, emu.PAL, emu.NTSC, emu.Dendy}[raw[12]&3]
	h.Device = Device(raw[15] & 0x3F)
	// Headers that leave out RAM which they plainly need are common.
	if h.chrSize == 0 && h.CHRRAMSize == 0 {
		h.CHRRAMSize = 8 * kib
	}
	if h.trainerSize != 0 {
		h.PRGRAMSize = max(h.PRGRAMSize, 8*kib)
	}
	return h
}

func romSize(low, high uint8, unit int64) int64 {
	if high == 0x0F { // an odd multiple of a power of two
		return int64(low&3*2+1) << min(low>>2, 32)
	}
	return (int64(high)<<8 | int64(low)) * unit
}

func ramSize(shift uint8) int {
	if shift == 0 {
		return 0
	}
	return 64 << shift
}

// checkConsoleType refuses games for other machines. PlayChoice-10 games run
// as they are.
func checkConsoleType(raw [headerSize]byte, nes2 bool) error {
	const vsSystem, playChoice, extended = 1, 2, 3
	kind := raw[7] & 3
	switch {
	case !nes2 && !cleanTail(raw):
		return nil
	case !nes2:
		kind &= vsSystem
	case kind == extended:
		kind = raw[13] & 0x0F
	}
	switch {
	case kind == vsSystem:
		return errors.New("arcade games for the Vs. System are not supported")
	case kind > playChoice:
		return fmt.Errorf("games for enhanced Famicom clones (NES 2.0 console type %d) are not supported", kind)
	}
	return nil
}
