package ports

import (
	"testing"

	"twoup/emu"
)

func TestAWantedDeviceIsOfferedForItsUsualPortUntilItIsPluggedIn(t *testing.T) {
	for _, tc := range []struct {
		system  emu.System
		wants   emu.Peripherals
		plugged emu.Controllers
		device  emu.Device
		port    int
	}{
		{emu.NES, emu.WantsLightGun, emu.Controllers{}, emu.DeviceZapper, 1},
		{emu.NES, emu.WantsPaddle, emu.Controllers{}, emu.DevicePaddle, 1},
		{emu.NES, emu.WantsFamicomPaddle, emu.Controllers{Port2: emu.DeviceZapper}, emu.DeviceFamicomPaddle, 0},
		{emu.SNES, emu.WantsLightGun, emu.Controllers{}, emu.DeviceSuperScope, 1},
		{emu.SNES, emu.WantsMouse | emu.WantsAdapter, emu.Controllers{}, emu.DeviceMouse, 0},
		{emu.SNES, emu.WantsMouse | emu.WantsLightGun, emu.Controllers{Port2: emu.DeviceMouse}, emu.DevicePad, 0},
		{emu.SNES, emu.WantsAdapter, emu.Controllers{}, emu.DevicePad, 0},
	} {
		if device, port := Unplugged(tc.system, tc.wants, tc.plugged); device != tc.device || port != tc.port {
			t.Errorf("%s game that wants %v and has %v: offered %v in port %d", tc.system, tc.wants, tc.plugged, device, port)
		}
	}
}
