package input

import (
	"slices"
	"testing"

	"twoup/emu"
)

func TestAGamesBindingsGoOverItsConsolesOverThoseForAll(t *testing.T) {
	d := newDevices()
	game, other := GameScope(emu.NES, emu.Hash{1}), GameScope(emu.NES, emu.Hash{2})
	d.Config.Override(Scope{Console: game.Console}, red.Model, "b", "west")
	d.Config.Override(game, red.Model, "select", "west")
	for scope, want := range map[Scope]emu.Buttons{
		{}: emu.ButtonY, GameScope(emu.SNES, emu.Hash{3}): emu.ButtonY, other: emu.ButtonB, game: emu.ButtonSelect,
	} {
		d.Update(pads(on(red)))
		if d.SetScope(scope); buttonsOf(d, pads(on(red, "west")))[0] != want {
			t.Errorf("in %v the button presses %v, want %v", scope, d.Players()[0].Buttons, want)
		}
	}
}

func TestAGamesKeyIsNoHotkeyInThatGame(t *testing.T) {
	d, game := newDevices(), GameScope(emu.NES, emu.Hash{1})
	d.Config.Override(game, KeysOf(1), "b", "space")
	d.Config.Override(game, KeysOf(0), "a", "space")
	d.Config.BindKey(0, QuickLoad, "space")
	d.SetScope(game)
	if got := buttonsOf(d, keys("space")); got != [emu.MaxSeats]emu.Buttons{emu.ButtonA} || len(d.Hotkeys()) > 0 {
		t.Errorf("in the game: %v and %v", got, d.Hotkeys())
	}
	d.SetScope(Scope{})
	d.Update(keys())
	if d.Update(keys("space")); !slices.Equal(d.Hotkeys(), []Function{QuickLoad}) {
		t.Errorf("elsewhere: %v", d.Hotkeys())
	}
}

func TestAStoredKeyDoesNotAlsoWorkANewerHotkey(t *testing.T) {
	d := newDevices()
	d.Config.Players[1].Keys = Bindings{"start": "F2", "select": "Digit0", "a": "f3"}
	d.Config.Normalize()
	if d.Update(keys("f2", "f3", "digit0")); len(d.Hotkeys()) > 0 {
		t.Errorf("F2, F3 and 0 gave %v", d.Hotkeys())
	}
	if d.Update(keys("f4")); !slices.Equal(d.Hotkeys(), []Function{ToggleFastForward}) {
		t.Errorf("F4 gave %v", d.Hotkeys())
	}
	if d.Update(keys("t")); !slices.Equal(d.Hotkeys(), []Function{Chat}) {
		t.Errorf("T gave %v", d.Hotkeys())
	}
}
