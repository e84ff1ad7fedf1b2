package snesppu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
)

// smallChange is a few writes, of the kind that leaves most of a picture as it was.
func smallChange(random *rand.Rand, mode uint8) (writes []write) {
	line, h := random.IntN(screenHeight+1), 1200
	add := func(pairs ...uint8) {
		for ; len(pairs) > 0; pairs = pairs[2:] {
			writes = append(writes, write{line, h, pairs[0], pairs[1]})
		}
	}
	some := func() uint8 { return uint8(random.Uint32()) }
	switch random.IntN(10) {
	case 0, 1, 2:
		add(regINIDISP, inidispForcedBlank, regVMAIN, 0x81, regVMADDL, some(), regVMADDH, some())
		for range 8 {
			add(regVMDATAL, some(), regVMDATAH, some())
		}
		add(regINIDISP, 15)
	case 3:
		add(regINIDISP, inidispForcedBlank, regOAMADDL, some(), regOAMDATA, some(), regOAMDATA, some(), regINIDISP, 15)
	case 4:
		add(regCGADD, some(), regCGDATA, some(), regCGDATA, some())
	case 5:
		h = random.IntN(lineClocks)
		reg := uint8(regBGMODE + 1 + random.IntN(regSETINI-regBGMODE))
		add(reg, randomValue(random, reg))
	case 6: // one line differs, perhaps from its middle on, and perhaps in hi-res
		h = random.IntN(lineClocks)
		add(regBGMODE, some())
		line++
		add(regBGMODE, mode)
	case 7: // the blocks below begin on other lines
		add(regMOSAIC, some())
		line++
		add(regMOSAIC, 0x3F)
	case 8: // the picture ends somewhere in the overscan
		line = screenHeight + random.IntN(overscanHeight-screenHeight)
		add(regSETINI, 0)
	}
	return writes
}

func TestKeptRowsAreWhatWouldBeDrawn(t *testing.T) {
	keptRows := 0
	for seed := range uint64(8) {
		random, mode := rand.New(rand.NewPCG(seed, 2)), [...]uint8{0, 1, 3}[seed%3]
		keeping, fresh := New(emu.NTSC, false), New(emu.NTSC, false)
		for _, p := range []*PPU{keeping, fresh} {
			p.SetView(emu.View{Viewport: emu.Viewport(seed / 4 % 2)})
			scramble(p, seed, mode)
		}
		earlier := keeping.state
		for frame := range 120 {
			writes, shown := smallChange(random, mode), random.IntN(8) != 0
			switch random.IntN(30) {
			case 0:
				earlier = keeping.state
			case 1:
				keeping.state, fresh.state = earlier, earlier
				keeping.Restored()
			case 2, 3, 4: // as DMA does, in the vertical blank
				address, words := uint8(random.Uint32()), slices.Repeat([]byte{uint8(random.Uint32())}, 128)
				for _, p := range []*PPU{keeping, fresh} {
					p.NextLine()
					p.Write(regVMAIN, vmainStepAfterHigh, 0)
					p.Write(regVMADDH, address, 0)
					p.WriteVRAM(words)
				}
			}
			for _, p := range []*PPU{keeping, fresh} {
				p.Write(regSETINI, setiniOverscan, 0)
			}
			fresh.Restored() // which keeps no row
			runFrame(keeping, shown, writes...)
			runFrame(fresh, shown, writes...)
			if err := differingPixel(keeping.Picture(), fresh.Picture()); err != nil {
				t.Fatalf("seed %d, frame %d: %v", seed, frame, err)
			}
			keptRows += int(bit(keeping.frame.kept[100].known))
		}
	}
	if keptRows == 0 {
		t.Error("no row was kept")
	}
}
