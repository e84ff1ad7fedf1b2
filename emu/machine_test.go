package emu_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

var fullMachine = emu.Machine{
	Board: emu.Board{ProgramSize: 1 << 17, Mapper: 4, Battery: true}, Region: emu.PAL, Players: 4, Overclock: true,
	Controllers: emu.Controllers{Port2: emu.DeviceZapper, FamicomPads: true},
	Cheats:      []emu.Cheat{{Address: 0x75A, Value: 9}},
	Media:       []emu.MediaFile{{Name: "BIOS", Digest: 7}, {Name: "music", Digest: 8, Optional: true}},
}

func TestStateFileCarriesItsMachine(t *testing.T) {
	toy := emutest.NewToy("toy")
	toy.Config.Machine = fullMachine
	toy.Config.Region = toy.Info().Region
	state, err := emu.DecodeStateFile(emu.StateFileOf(toy).Encode())
	if err != nil || !reflect.DeepEqual(state.Machine(), toy.Machine()) {
		t.Errorf("got %+v, %v", state, err)
	}
}

func TestEqualNoticesEveryField(t *testing.T) {
	for i := range reflect.TypeFor[emu.Machine]().NumField() {
		other := fullMachine
		if reflect.ValueOf(&other).Elem().Field(i).SetZero(); other.Equal(fullMachine) || !other.Equal(other) { //nolint:gocritic // Equal is what is tested.
			t.Errorf("%s makes no difference, or fullMachine leaves it zero", reflect.TypeOf(other).Field(i).Name)
		}
	}
}

func TestMalformedMachinesAreRefused(t *testing.T) {
	for _, text := range []string{
		`{"players":-1}`, `{"players":6}`, `{"region":"secam"}`, `{"controllers":{"port1":"glove"}}`, `{"board":{"mapper":70000}}`,
		`{"media":[{"name":""}]}`, `{"media":[{"name":"a\u001b[2J"}]}`, `{"media":[` + strings.Repeat(`{"name":"a"},`, 8) + `{"name":"a"}]}`,
	} {
		if machine := new(emu.Machine); json.Unmarshal([]byte(text), machine) == nil {
			t.Errorf("%s was read as %+v", text, machine)
		}
	}
}

func TestMissingMediaGoesByDigest(t *testing.T) {
	required, optional := fullMachine.MissingMedia([]emu.MediaFile{{Name: "BIOS", Digest: 6}})
	if !reflect.DeepEqual([][]emu.MediaFile{required, optional}, [][]emu.MediaFile{fullMachine.Media[:1], fullMachine.Media[1:]}) {
		t.Errorf("another BIOS and no music: %v and %v are missing", required, optional)
	}
	if required, optional := fullMachine.MissingMedia(fullMachine.Media); len(required)+len(optional) > 0 {
		t.Errorf("the same files: %v and %v are missing", required, optional)
	}
}
