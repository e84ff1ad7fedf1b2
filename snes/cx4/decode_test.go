package cx4

import (
	"math/rand/v2"
	"testing"

	"twoup/emu"
	"twoup/snes/cart"
)

func TestDecodedInstructionsRunAsSteppedOnesDo(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random, rom := rand.New(source), make([]byte, 0x20000)
	_, _ = source.Read(rom)
	boot := func(config emu.Config) *Cx4 {
		c := New(cart.Slot{Image: cart.Image{ROM: rom}, Config: config}).(*Cx4)
		c.Reset(0)
		return c
	}
	fast, stepped := boot(emu.Config{}), boot(emu.Config{NoFastPaths: true})
	for range 5000 {
		number, pc := uint16(random.IntN(3*decodedPages)), uint8(random.Uint32())
		for _, c := range []*Cx4{fast, stepped} {
			c.enterPage(number)
			c.PC, c.Running = pc, true
		}
		for range 8 {
			until := fast.Cycle + random.Int64N(12)
			fast.run(until)
			if stepped.run(until); fast.state != stepped.state {
				t.Fatalf("from page %d, PC $%02X:\n got %+v\nwant %+v", number, pc, fast.processor, stepped.processor)
			}
			if want := fast.romByte(fast.CachedPages[0] + 2*uint32(pc)); fast.program.instructions[pc].operand != want {
				t.Fatalf("the decoded page is not the one at $%06X", fast.CachedPages[0])
			}
		}
	}
}

func TestRunningAheadFindsWhenTheStatusChanges(t *testing.T) {
	const status = 0x7F40 + portStatus
	for _, region := range []emu.Region{emu.NTSC, emu.PAL} {
		for length := range 200 {
			rom := make([]byte, 0x8000)
			rom[2*length+1] = (opStop + 1) << 2
			c := New(cart.Slot{Image: cart.Image{ROM: rom, Region: region}}).(*Cx4)
			c.Reset(0)
			c.Write(0x7F40+portStart, 0, 0)
			until := c.RunWhileBusy(1000)
			if before, after := c.Read(status, 0, until-1), c.Read(status, 0, until+1); before != statusBusy || after != 0 {
				t.Fatalf("%d instructions: the status is $%02X before clock %d, and $%02X after it", length, before, until, after)
			}
		}
	}
}
