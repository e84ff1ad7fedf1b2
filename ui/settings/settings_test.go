package settings

import (
	"errors"
	"maps"
	"os"
	"reflect"
	"slices"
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

func TestTwoCopiesKeepEachOthersPadsGamesAndFolders(t *testing.T) {
	store := storeWith(t, "folders = ['kept', 'removed']\n[input.pads.restored]\nrewind = 'button-5'")
	first, second := open(t, store), open(t, store)
	for name, f := range map[string]*File{"first": first, "second": second} {
		f.Folders = append(f.Folders, name, "both")
		f.Input.BindPad(input.Pad{Model: name}, input.Rewind, "button-6")
		f.Input.Games = map[string]input.Overrides{"shared": {name: {input.Rewind: "button-7"}}}
	}
	first.Folders = slices.Delete(first.Folders, 1, 2)
	delete(first.Input.Pads, "restored")
	first.Close()
	second.Close()

	got := open(t, store)
	if want := []string{"kept", "first", "both", "second"}; !slices.Equal(got.Folders, want) {
		t.Errorf("the folders are %q, want %q", got.Folders, want)
	}
	if pads := slices.Sorted(maps.Keys(got.Input.Pads)); !slices.Equal(pads, []string{"first", "second"}) {
		t.Errorf("the pads with bindings are %q", pads)
	}
	if game := got.Input.Games["shared"]; len(game) != 2 {
		t.Errorf("the game's bindings are %v", game)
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
		if <-failures == nil {
			t.Fatal("the failure was reported without its cause")
		}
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
