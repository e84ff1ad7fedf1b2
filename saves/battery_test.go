package saves

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"strings"
	"testing"

	"twoup/emu"
)

func newStore(t *testing.T) *Store {
	t.Helper()
	store, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return store
}

// playing is one program's run of a game, with what it found and what it was told.
type playing struct {
	*Run
	found   string
	notices []string
}

const testRAMSize = 1024

// startPlaying opens the store's folder afresh, as another copy of the program would.
func startPlaying(t *testing.T, store *Store, owner Owner) *playing {
	t.Helper()
	p, save := &playing{}, (&Store{dir: store.dir}).Save(owner, emu.Hash{1})
	notify := func(notice string) { p.notices = append(p.notices, notice) }
	battery, err := save.Battery(testRAMSize, notify)
	if err != nil {
		t.Fatal(err)
	}
	p.found, p.Run = string(battery.RAM), save.Begin(Start{Slot: ResumeSlot, Reason: PoweredOn, RAM: battery.RAM, Notify: notify})
	if err := save.Flush(); err != nil {
		t.Fatal(err)
	}
	return p
}

// write has the game save each of the contents in turn.
func (p *playing) write(t *testing.T, contents ...string) {
	t.Helper()
	for _, ram := range contents {
		p.SetRAM([]byte(ram))
		if err := p.save.Flush(); err != nil {
			t.Fatal(err)
		}
	}
}

func ramIn(t *testing.T, path string) string {
	t.Helper()
	ram, err := ReadCartridgeRAM(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(ram)
}

func mustWrite(t *testing.T, path, contents string) {
	t.Helper()
	if err := WriteFile(path, []byte(contents)); err != nil {
		t.Fatal(err)
	}
}

func TestBackupIsTheSaveFromBeforeThisPlay(t *testing.T) {
	store := newStore(t)
	startPlaying(t, store, Own).write(t, "monday")
	tuesday := startPlaying(t, store, Own)
	tuesday.write(t, "tuesday noon", "tuesday night")
	if got := ramIn(t, tuesday.save.BatteryPath()+backupSuffix); tuesday.found != "monday" || got != "monday" || tuesday.notices != nil {
		t.Errorf("found %q, backup %q, notices %q", tuesday.found, got, tuesday.notices)
	}
	if got := startPlaying(t, store, Own).found; got != "tuesday night" {
		t.Errorf("found %q", got)
	}
}

func TestNetplaySavesStandApart(t *testing.T) {
	store := newStore(t)
	guest := startPlaying(t, store, Netplay)
	guest.write(t, "the host's")
	if path := guest.save.BatteryPath(); !strings.HasPrefix(path, store.Path("saves", "netplay")) || startPlaying(t, store, Own).found != "" {
		t.Errorf("a guest wrote to %s", path)
	}
}

func TestDamagedSaveIsKeptAndItsBackupUsed(t *testing.T) {
	whole := string(encodeBattery(bytes.Repeat([]byte{2}, testRAMSize)))
	for _, damaged := range []string{"", whole[:512], whole[:testRAMSize+4], "X" + whole[1:], string(make([]byte, len(whole)))} {
		store := newStore(t)
		startPlaying(t, store, Own).write(t, "first")
		second := startPlaying(t, store, Own)
		second.write(t, "second")
		mustWrite(t, second.save.BatteryPath(), damaged)

		third := startPlaying(t, store, Own)
		kept, err := os.ReadFile(third.save.BatteryPath() + ".damaged-1")
		if third.found != "first" || len(third.notices) != 1 || err != nil || string(kept) != damaged {
			t.Errorf("found %.20q, notices %q, kept %.20q (%v)", third.found, third.notices, kept, err)
		}
		if got := startPlaying(t, store, Own).found; got != "first" {
			t.Errorf("without another save, the next play found %q", got)
		}
	}
}

func TestAPlainSaveCopiedOverTheBatteryFileIsAccepted(t *testing.T) {
	for _, size := range []int{testRAMSize, 4 * testRAMSize} {
		store, plain := newStore(t), strings.Repeat("x", size)
		mustWrite(t, store.Save(Own, emu.Hash{1}).BatteryPath(), plain)
		if p := startPlaying(t, store, Own); p.found != plain || p.notices != nil {
			t.Errorf("%d bytes: found %.20q, notices %q", size, p.found, p.notices)
		}
	}
}

func TestNewerSaveIsRefusedAndLeftAlone(t *testing.T) {
	file := binary.LittleEndian.AppendUint16([]byte("ram"+batteryMagic), batteryVersion+1)
	file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
	save := newStore(t).Save(Own, emu.Hash{})
	mustWrite(t, save.BatteryPath(), string(file))
	_, readErr := save.Battery(3, nil)
	writeErr := save.Replace(Imported, []byte("new"), nil)
	if after, _ := os.ReadFile(save.BatteryPath()); !errors.Is(readErr, errNewerBattery) || !errors.Is(writeErr, errNewerBattery) || !bytes.Equal(after, file) {
		t.Errorf("errors %v and %v, file %q", readErr, writeErr, after)
	}
}

func FuzzBatteryFile(f *testing.F) {
	f.Add(encodeBattery([]byte("ram")))
	f.Fuzz(func(t *testing.T, file []byte) {
		if ram, err := decodeBattery(file); err == nil && !bytes.HasPrefix(file, ram) {
			t.Errorf("%q came from nowhere", ram)
		}
		if ram, err := decodeBattery(encodeBattery(file)); err != nil || !bytes.Equal(ram, file) {
			t.Errorf("came back as %q, %v", ram, err)
		}
	})
}
