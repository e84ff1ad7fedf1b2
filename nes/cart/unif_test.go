package cart

import (
	"encoding/binary"
	"strings"
	"testing"

	"twoup/emu"
)

func unifOf(namesAndData ...string) []byte {
	file := append([]byte(unifMagic), make([]byte, unifHeaderSize-len(unifMagic))...)
	for i := 0; i < len(namesAndData); i += 2 {
		file = binary.LittleEndian.AppendUint32(append(file, namesAndData[i]...), uint32(len(namesAndData[i+1])))
		file = append(file, namesAndData[i+1]...)
	}
	return file
}

func TestUNIFIsTheSameGameAsINES(t *testing.T) {
	prg, chr := string(numberedROMs[:32*kib]), string(numberedROMs[32*kib:40*kib])
	file := unifOf("READ", "notes", "CHR0", chr, "PRG1", prg[16*kib:], "PRG0", prg[:16*kib], "MAPR", "NES-CNROM\x00junk", "MIRR", "\x01", "BATR", "\x00", "TVCI", "\x01")
	got, err := Parse(append(file, "Visit our site!"...), emu.Board{})
	if err != nil {
		t.Fatal(err)
	}
	want, _ := Parse([]byte(inesMagic+"\x02\x01\x33\x00\x00\x01\x00\x00\x00\x00\x00\x00"+prg+chr), emu.Board{})
	if got.SHA256 != want.SHA256 || got.Header != want.Header {
		t.Errorf("%+v, want %+v", got.Header, want.Header)
	}
}

func TestEveryUNIFBoardIsOneThatWeHave(t *testing.T) {
	for mapper, names := range unifBoards {
		for name := range strings.FieldsSeq(names) {
			if r := plugIn(t, unifOf("MAPR", "HVC-"+name, "PRG0", string(numberedROMs[:32*kib]))); r.Mapper != mapper {
				t.Errorf("%s is mapper %d, want %d", name, r.Mapper, mapper)
			}
		}
	}
}

func TestABadUNIFFileIsRefusedWithItsCause(t *testing.T) {
	for want, file := range map[string][]byte{
		"BMC-Odd":    unifOf("MAPR", "BMC-Odd\x00", "PRG0", "code"),
		"no program": unifOf("MAPR", "NES-NROM"),
		"truncated":  unifOf("MAPR", "NES-NROM", "PRG0", "code")[:unifHeaderSize+26],
	} {
		if _, err := Parse(file, emu.Board{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzUNIF(f *testing.F) {
	f.Add(unifOf("MAPR", "NES-SOROM", "PRG0", "code", "CHR0", "tiles", "MIRR", "\x04", "BATR", "", "CTRL", "\x22")[len(unifMagic):])
	f.Fuzz(func(t *testing.T, body []byte) {
		file := append([]byte(unifMagic), body...)
		if _, err := Parse(file, emu.Board{}); err == nil {
			plugIn(t, file).load(0xFFFC)
		}
	})
}

// A board can come from a peer, so none may crash the cartridge that it is accepted for.
func FuzzBoard(f *testing.F) {
	for mapper := range models {
		f.Add(uint16(mapper), uint8(0), uint32(1), uint32(1), uint32(1), uint32(0), uint8(0xFF))
		f.Add(uint16(mapper), uint8(1), uint32(3*kib), uint32(0), uint32(0), uint32(1), uint8(0x09))
	}
	file := spec{}.file()[:64*kib]
	f.Fuzz(func(t *testing.T, mapper uint16, submapper uint8, prg, chr, ram, chrRAM uint32, flags uint8) {
		image, err := Parse(file, emu.Board{
			Mapper: mapper, Submapper: submapper, ProgramSize: prg, CHRSize: chr, RAMSize: ram, CHRRAMSize: chrRAM,
			Exact: flags&1 != 0, Vertical: flags&2 != 0, FourScreen: flags&4 != 0, Battery: flags&8 != 0, Trainer: flags&16 != 0,
		})
		if err != nil {
			return
		}
		r := plugInImage(t, image)
		for addr := 0x4100; addr < 0x10000; addr += 0x7FF {
			r.store(uint16(addr), uint8(addr))
			r.load(uint16(addr))
		}
	})
}
