package cart

import (
	"slices"
	"strings"
	"testing"

	"twoup/emu"
)

func TestResetBringsBackAMulticartsMenu(t *testing.T) {
	for mapper, writes := range map[int]string{41: "602D=0 8000=3", 46: "6000=12 8888=31", 228: "A0E1=2", 234: "FF80=FF", 290: "95C3=0"} {
		r := newRig(t, spec{mapper: mapper})
		menu := r.banks()
		game := r.do(writes).banks()
		if r.Reset(r.cycle); game == menu || r.banks() != menu {
			t.Errorf("mapper %d: the menu is %s, the game %s, and a reset gives %s", mapper, menu, game, r.banks())
		}
	}
}

func TestAction52HasNoThirdChip(t *testing.T) {
	file := spec{mapper: 228, prgBanks: 96}.file()
	r := plugIn(t, slices.Concat(file[:headerSize], numbered(1536*kib, 8*kib), numbered(256*kib, kib)))
	r.do("8880=0").expect(0x8000, 0x44)
	r.do("9080=0").expect(0x8000, floating)
	r.do("9880=0").expect(0x8000, 0x84)
}

func TestPegasusLosesAnEarlyWriteAndThenLocks(t *testing.T) {
	r := newRig(t, spec{mapper: 104})
	r.cycle = 101_077
	r.do("8927=09").expect(0xE000, 0x1F)
	r.cycle = 1_000_000
	r.do("8000=09 C000=2 8000=0").Reset(r.cycle)
	r.expect(0x8000, 0x24)
	r.expect(0xE000, 0x3F)
}

func TestMaxi15LatchesWhatIsRead(t *testing.T) {
	for outer, want := range map[uint8]string{
		0x03: "0C 0D 0E 0F | 68 69 6A 6B 6C 6D 6E 6F | A B A B", // a CNROM game
		0xC2: "0C 0D 0E 0F | 68 69 6A 6B 6C 6D 6E 6F | A A B B", // a NINA-03 game
		0x45: "14 15 16 17 | A8 A9 AA AB AC AD AE AF | A B A B",
	} {
		file := spec{mapper: 234}.file()
		for end := headerSize + 32*kib; end <= headerSize+512*kib; end += 32 * kib {
			file[end-0x80], file[end-0x7F], file[end-0x18] = outer, 0x01, 0x51
		}
		r := plugIn(t, file)
		r.expect(0xFF80, outer)
		r.expect(0xFF81, 0x01) // too late: the first choice is locked
		r.expect(0xFFE8, 0x51)
		if got := r.banks(); got != want {
			t.Errorf("after reading $%02X\n got %s\nwant %s", outer, got, want)
		}
	}
}

func TestRacerMateSavesItsSecondChipOnceUnlocked(t *testing.T) {
	const store = "2006=10 2006=42 2007=5A"
	r := newRig(t, spec{mapper: 168, chrRAM: true}).do("8000=09 F000=0 " + store)
	if got := r.video(0x1042); got != 0x42 || slices.Contains(r.RAM(), 0x5A) {
		t.Errorf("the locked chip reads $%02X, or took the write", got)
	}
	r.do("F080=FF F000=0 " + store)
	if got := r.video(0x1042); got != 0x5A || !r.Battery || len(r.RAM()) != 32*kib || r.RAM()[0x1042] != 0x5A {
		t.Errorf("the unlocked chip reads $%02X, or is not the save", got)
	}
}

func TestKaraokeStudioReadsThePadAndHasNoSongsByItself(t *testing.T) {
	r := newRig(t, spec{mapper: 188, iNES: true, prgBanks: 8})
	r.expect(0x6000, floating&^7|3)
	r.BeginFrame(Input{Pad: emu.ButtonA})
	r.expect(0x7FFF, floating&^7|2)
	r.do("C000=03").expect(0x8000, floating)
	if !strings.Contains(r.Caveat, "microphone") {
		t.Errorf("the caveat is %q", r.Caveat)
	}
}
