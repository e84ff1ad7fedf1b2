package settings

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/video"
)

func storeWith(t *testing.T, file string) *saves.Store {
	t.Helper()
	store, err := saves.Open(t.TempDir())
	if err == nil && file != "" {
		err = os.WriteFile(store.Path("settings.toml"), []byte(file), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func open(t *testing.T, store *saves.Store) *File {
	t.Helper()
	f, err := Open(store, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestEverySettingSurvivesARestart(t *testing.T) {
	store := storeWith(t, "")
	f := open(t, store)
	f.Name, f.Folders = "Ж \"q\"", []string{`C:\ロム`}
	f.Play.Resume, f.Picture.Aspect, f.Sound.Volume, f.Window.Width = false, video.FourByThree, 35, 800
	f.Input.BindKey(3, "start", "numpad0")
	f.Save()
	f.Input.BindPad(input.Pad{Model: "03 A.B [c]"}, input.Rewind, "button-6")
	f.Input.BindKey(3, "start", "numpad1")
	f.Close()
	if again := open(t, store); !reflect.DeepEqual(again.Settings, f.Settings) {
		t.Errorf("saved %+v,\nread %+v", f.Settings, again.Settings)
	}
}

func TestTheCRTEffectOfAnEarlierFileKeepsItsLook(t *testing.T) {
	got := open(t, storeWith(t, "[picture]\ncrt = true\ncrop_overscan = false\n")).Picture
	if !got.CRT || got.CRTStrength != 100 || got.Composite || got.CropOverscan || got.NESCrop != (video.Crop{}) {
		t.Errorf("read %+v", got)
	}
}

func TestTwoCopiesKeepEachOthersChanges(t *testing.T) {
	store := storeWith(t, "")
	first, second := open(t, store), open(t, store)
	first.Sound.Volume, second.Sound.Muted = 10, true
	first.Close()
	second.Close()
	if sound := open(t, store).Sound; sound.Volume != 10 || !sound.Muted {
		t.Errorf("the file has %+v", sound)
	}
}

func TestAChangeThatCouldNotBeWrittenIsWrittenLater(t *testing.T) {
	for _, volume := range []int{Default().Sound.Volume, 35} { // without and with another change
		store, failures := storeWith(t, ""), make(chan error, 3)
		f, err := Open(store, func(err error) { failures <- err })
		if err := errors.Join(err, os.Mkdir(store.Path("settings.toml"), 0o700)); err != nil {
			t.Fatal(err)
		}
		f.Name = "Ann"
		f.Save()
		<-failures
		if err := os.Remove(store.Path("settings.toml")); err != nil {
			t.Fatal(err)
		}
		f.Sound.Volume = volume
		f.Close()
		if again := open(t, store); again.Name != "Ann" || again.Sound.Volume != volume {
			t.Errorf("the file has the name %q and the volume %d, want Ann and %d", again.Name, again.Sound.Volume, volume)
		}
	}
}

func TestSettingsTypedByHandWork(t *testing.T) {
	f := open(t, storeWith(t, "\uFEFF[Picture]\r\n Scaling = ' Integer '\r\n[[input.players]]\r\nsource = 'PAD'\r\n[input.hotkeys]\r\nPause = 'Shift + F2'\r\n"))
	if f.Picture.Scaling != video.Integer || f.Input.Players[0].Source != input.PadOnly || f.Input.KeyboardHotkeys().Of(input.Pause) != "Shift + F2" {
		t.Errorf("read %+v", f.Settings)
	}
	if !f.Picture.CropOverscan || f.Sound != Default().Sound {
		t.Errorf("what the file left out is not the default: %+v", f.Settings)
	}
}

func TestAWordThatMeansNothingIsNamed(t *testing.T) {
	if warning := open(t, storeWith(t, "[picture]\npalette = 'Mine.pal'")).Warnings; warning != nil {
		t.Error(warning)
	}
	if warning := open(t, storeWith(t, "[picture]\nscaling = 'integr'")).Warnings; warning == nil || !strings.Contains(warning.Error(), "integr") {
		t.Errorf("got %v", warning)
	}
}

func TestAMistakeCostsOneSetting(t *testing.T) {
	f, err := Open(storeWith(t, "name = 'Ann'\n[sound]\nvolume = = 3"), nil)
	want := Default()
	want.Name = "Ann"
	if _, ok := errors.AsType[*saves.MistakesError](err); !ok || !reflect.DeepEqual(f.Settings, want) {
		t.Errorf("got %v and %+v", err, f.Settings)
	}
}
