package roomscreen_test

import (
	"os"
	"path/filepath"
	"testing"

	"twoup/ui/uitest"
)

func TestAGuestBringsItsOwnBIOSAndTheHostChangesTheDisk(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	copyTo := func(folder, name string) string {
		contents, err := os.ReadFile(filepath.Join("../../../testdata/disks", name))
		if err != nil {
			t.Fatal(err)
		}
		return uitest.WriteFile(t, folder, name, contents)
	}
	hostFolder, guestFolder := t.TempDir(), t.TempDir()
	copyTo(hostFolder, "bios.rom")
	host := uitest.Headless(t, uitest.Named(t, "Ann", uitest.Options{ROM: copyTo(hostFolder, "game.fds")}))
	fromMenu(host, "This game", "Overclock")
	host.Back()
	host.Choose("Invite friends")
	address := host.OpenRoom()

	guest, guestCopy := uitest.Headless(t, uitest.Named(t, "Bo", uitest.Options{})), copyTo(guestFolder, "game.fds")
	guest.Shell().Screens.Drop(guestFolder)
	host.Admit(guest, address)
	guest.AwaitText("Disk System BIOS is missing")
	copyTo(guestFolder, "bios.rom")
	guest.Shell().Screens.Drop(guestCopy)
	host.AwaitText("overclock")
	guest.Await("its copy to be taken", func() bool { return !guest.Shows("Disk System BIOS is missing") })
	host.StartMatch(guest)
	fromMenu(host, "Change the disk", "Disk 1, side B")
	guest.AwaitText("The host changed the disk.")
}
