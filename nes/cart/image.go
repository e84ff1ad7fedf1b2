package cart

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"twoup/emu"
	"twoup/nes/fds"
)

// Image is a ROM file taken apart.
type Image struct {
	Header
	// SHA256 is of the contents, without header or padding.
	SHA256 emu.Hash

	model             model
	trainer, prg, chr []byte
	disks             []byte // the sides of a Disk System game, which has no ROM
}

// Parse reads an iNES, NES 2.0 or UNIF file, whose memory the Image goes on
// using, or a disk image. A board that is not zero takes the place of a cartridge's.
func Parse(file []byte, board emu.Board) (*Image, error) {
	if fds.Detect(file) {
		return parseDisks(file)
	}
	header, body, boardErr, err := readFile(file)
	if err != nil {
		return nil, err
	}
	if board != (emu.Board{}) {
		boardErr = header.setBoard(board)
	}
	if err := cmp.Or(header.check(body), boardErr); err != nil {
		return nil, err
	}
	model, ok := models[header.Mapper]
	if !ok {
		return nil, fmt.Errorf("the cartridge uses mapper %d, which is not supported", header.Mapper)
	}
	contents := body[:header.fileSize()-headerSize]
	roms := contents[header.trainerSize:]
	return &Image{
		Header:  header,
		SHA256:  sha256.Sum256(contents),
		model:   model,
		trainer: contents[:header.trainerSize],
		prg:     wholeBanks(roms[:header.prgSize]),
		chr:     wholeBanks(roms[header.prgSize:]),
	}, nil
}

// wholeBanks repeats a ROM of an odd size up to a multiple of 8 KiB.
func wholeBanks(rom []byte) []byte {
	if len(rom)%(8*kib) == 0 {
		return rom
	}
	whole := make([]byte, roundUp(len(rom), 8*kib))
	for at := 0; at < len(whole); {
		at += copy(whole[at:], rom)
	}
	return whole
}

func roundUp(size, unit int) int { return (size + unit - 1) / unit * unit }
