package saves

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"twoup/emu"
)

const victimFolderVariable = "TWOUP_TEST_SAVE_FOREVER_IN"

func TestMain(m *testing.M) {
	if dir := os.Getenv(victimFolderVariable); dir != "" {
		saveUntilKilled(dir)
	}
	os.Exit(m.Run())
}

// saveUntilKilled writes saves in which every byte is the same, and prints a
// line after the first.
func saveUntilKilled(dir string) {
	for n, end := 0, time.Now().Add(time.Minute); time.Now().Before(end); n++ {
		save := (&Store{dir: dir}).Save(Own, emu.Hash{1})
		battery, err := save.Battery(32<<10, func(string) {})
		save.Begin(Start{Slot: ResumeSlot, RAM: battery.RAM}).SetRAM(bytes.Repeat([]byte{byte(n)}, 32<<10))
		if err != nil || save.Flush() != nil {
			break
		}
		if n == 0 {
			fmt.Println("saved")
		}
	}
	os.Exit(1)
}

func TestKilledWhileSavingLeavesAWholeSave(t *testing.T) {
	store, random := newStore(t), rand.New(rand.NewPCG(7, 7))
	for range 40 {
		victim := exec.Command(os.Args[0])
		victim.Env = append(os.Environ(), victimFolderVariable+"="+store.Path())
		output, _ := victim.StdoutPipe()
		if err := victim.Start(); err != nil {
			t.Fatal(err)
		}
		_, err := bufio.NewReader(output).ReadString('\n')
		time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		_ = victim.Process.Kill()
		_ = victim.Wait()

		after := startPlaying(t, store, Own)
		if err != nil || after.notices != nil || after.found == "" || strings.Count(after.found, after.found[:1]) != 32<<10 {
			t.Fatalf("victim: %v; found %d bytes; notices %q", err, len(after.found), after.notices)
		}
	}
}

func TestWriteFileNamesThePathAndTheCause(t *testing.T) {
	store := newStore(t)
	mustWrite(t, store.Path("file"), "in the way")
	path := store.Path("file", "save")
	if err := WriteFile(path, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") {
		t.Errorf("got %v", err)
	}
}
