package emu_test

import (
	"strings"
	"testing"

	"twoup/emu"
)

func TestScriptHoldsButtonsAndPulsesReset(t *testing.T) {
	for name, text := range map[string]string{
		"clean":   "2 1 start\n4 2 right+left\n4 reset\n6 1 -\n",
		"typed":   "\uFEFF# a title\r\n  2\t1  START # go\r\n\r\n4 2 Right + left\r\n04 RESET\r\n6 1 -",
		"old Mac": "2 1 start\r4 2 right+left\r4 reset\r6 1 -",
		"UTF-16":  "\xFF\xFE" + strings.Join(strings.Split("2 1 start\n4 2 right+left\n4 reset\n6 1 -\n", ""), "\x00") + "\x00",
	} {
		script, err := emu.ParseScript([]byte(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		const start, both = emu.ButtonStart, emu.ButtonLeft | emu.ButtonRight
		for frame, want := range map[int]emu.Input{
			1:  {},
			2:  emu.Pads(start),
			4:  {Ports: emu.Pads(start, both).Ports, Events: emu.EventReset},
			5:  emu.Pads(start, both),
			99: emu.Pads(0, both),
		} {
			if got := script.At(frame); got != want {
				t.Errorf("%s, frame %d: %v, want %v", name, frame, got, want)
			}
		}
		if first, _ := script.FirstFrame(); first != 2 || script.Ports() != 2 {
			t.Errorf("%s: starts at %d with %d ports", name, first, script.Ports())
		}
	}
}

func TestScriptErrorNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"1 1 a\n\n2 1 jump": `line 3: "jump" is not a button`,
		"1 1 a b":           `"a b" is not a button`,
		"1 1 a+":            `"" is not a button`,
		"1 1 at 5":          "expected X,Y",
		"1 1 at 256,0":      "each from 0 to 255",
		"1 1 - by 1,-128":   "each from -127 to 127",
		"1 6 a":             `"6" is not a port`,
		"-1 1 a":            `"-1" is not a frame number`,
		"9 1 a\n8 1 b":      "line 2: frame 8 comes after frame 9",
		"1 disk B":          "expected a side",
		"1 disk 0":          "expected a side",
		"12 1":              "expected",
	} {
		if _, err := emu.ParseScript([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestButtonsSurviveBeingWritten(t *testing.T) {
	for buttons := range emu.AllButtons + 1 {
		if script, err := emu.ParseScript([]byte("0 1 " + buttons.String())); script.At(0) != emu.Pads(buttons) || err != nil {
			t.Fatalf("%s came back as %v, %v", buttons, script.At(0), err)
		}
	}
}

func TestScriptsPointAndMove(t *testing.T) {
	for line, want := range map[string]emu.PortInput{
		"primary at 128,120":          emu.PointerPrimary | emu.PointAt(128, 120),
		"AT 0 , 255":                  emu.PointAt(0, 255),
		"start + Secondary by -3 127": emu.PortInput(emu.ButtonStart) | emu.PointerSecondary | emu.MoveBy(-3, 127),
	} {
		if script, err := emu.ParseScript([]byte("0 5 " + line)); err != nil || script.At(9).Ports[4] != want {
			t.Errorf("%q gave %08X, %v, want %08X", line, script.At(9).Ports[4], err, want)
		}
	}
}

func TestOppositeDirectionsCancel(t *testing.T) {
	held := emu.ButtonLeft | emu.ButtonRight | emu.ButtonUp | emu.ButtonA
	if got := held.WithoutOpposites(); got != emu.ButtonUp|emu.ButtonA {
		t.Errorf("got %s", got)
	}
}

func FuzzScript(f *testing.F) {
	f.Add([]byte("120 1 start # go\r\n300 2 right+b\n900 reset\n901 2 primary at 3,4\n902 1 by -1,2"))
	f.Fuzz(func(t *testing.T, text []byte) {
		script, err := emu.ParseScript(text)
		if first, ok := script.FirstFrame(); ok && (err != nil || script.At(first-1) != emu.Input{}) {
			t.Errorf("input before the first line, or beside the error %v", err)
		}
	})
}
