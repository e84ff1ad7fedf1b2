package romfile

import (
	"bytes"
	"slices"
	"testing"

	"twoup/emu/emutest"
	"twoup/emu/patch"
)

func TestAPatchAppliesToADiskWithOrWithoutItsHeader(t *testing.T) {
	side := append([]byte(bareDiskMagic), make([]byte, diskSideSize-len(bareDiskMagic))...)
	forms := [][]byte{side, slices.Concat([]byte(diskMagic+"\x01"), make([]byte, 11), side)}
	for _, authors := range forms {
		file, want := emutest.UPSFlipping(authors, len(authors)-100)
		p, err := patch.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, players := range forms {
			if got, err := Patch(players, isROM, p, UnknownHeader); err != nil || !bytes.Equal(got.Image, want) {
				t.Errorf("made for %d bytes and applied to %d: %v", len(authors), len(players), err)
			}
		}
	}
}
