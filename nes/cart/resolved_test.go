package cart

import (
	"bytes"
	"testing"
)

func TestASaveInAMirrorOfTheRAMIsFound(t *testing.T) {
	for _, tc := range []struct {
		spec
		saveSize, offset int
	}{
		{spec{mapper: 1, ramShift: 7, battery: true}, 32 * kib, 8 * kib},
		{spec{mapper: 0, ramShift: 5, battery: true}, 8 * kib, 0x1000}, // Family BASIC
	} {
		r, save := newRig(t, tc.spec), make([]byte, tc.saveSize)
		copy(save[tc.offset:], "progress")
		if r.InsertSave(save); !bytes.HasPrefix(r.RAM(), []byte("progress")) {
			t.Errorf("%s: the RAM begins % X", tc.spec, r.RAM()[:8])
		}
	}
}

func TestAHackGetsTheBankBitsThatItNeeds(t *testing.T) {
	for _, tc := range []struct {
		mapper int
		write  string
		// usual is the 8 KiB bank at $8000 with 128 KiB of ROM, and enlarged that with 512.
		usual, enlarged uint8
	}{
		{9, "A000=31", 0x01, 0x31}, {10, "A000=11", 0x02, 0x22}, {23, "8000=31", 0x01, 0x31}, {24, "8000=11", 0x02, 0x22},
		{67, "F800=11", 0x02, 0x22}, {73, "F000=19", 0x02, 0x32}, {75, "8000=31", 0x01, 0x31},
	} {
		newRig(t, spec{mapper: tc.mapper, prgBanks: 8}).do(tc.write).expect(0x8000, tc.usual)
		newRig(t, spec{mapper: tc.mapper}).do(tc.write).expect(0x8000, tc.enlarged)
	}
}
