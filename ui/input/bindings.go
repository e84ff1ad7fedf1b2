package input

import (
	"maps"
	"strings"
	"unicode"

	"twoup/emu"
)

// Control names a key ("z", "arrowup") or a part of a pad ("south", "button-3").
type Control string

// Binding is the controls that do one thing, as the settings file has them:
// commas part alternatives, and a plus joins controls that are held together.
// Letter case and spaces do not matter.
type Binding string

// Function is something that can be bound: a console's button or a hotkey.
type Function string

// The functions besides the console's plain buttons, whose names are those of
// input scripts.
const (
	TurboA Function = "turbo-a"
	TurboB Function = "turbo-b"

	Menu              Function = "menu"
	Pause             Function = "pause"
	FrameAdvance      Function = "frame-advance"
	Rewind            Function = "rewind"
	FastForward       Function = "fast-forward"
	ToggleFastForward Function = "toggle-fast-forward"
	SlowMotion        Function = "slow-motion"
	QuickSave         Function = "quick-save"
	QuickLoad         Function = "quick-load"
	Undo              Function = "undo"
	PreviousSlot      Function = "previous-slot"
	NextSlot          Function = "next-slot"
	Reset             Function = "reset"
	Screenshot        Function = "screenshot"
	Clip              Function = "clip"
	Mute              Function = "mute"
	Fullscreen        Function = "fullscreen"
	Chat              Function = "chat"
	PassPad           Function = "pass-pad"
	NetworkStats      Function = "network-stats"
)

// Entry describes a function for the screen on which it is bound.
type Entry struct {
	Function Function
	Label    string
	// Button is what it presses, if it is not a hotkey.
	Button emu.Buttons
}

// Buttons are the functions that each player has.
var Buttons = []Entry{
	{"up", "Up", emu.ButtonUp}, {"down", "Down", emu.ButtonDown}, {"left", "Left", emu.ButtonLeft}, {"right", "Right", emu.ButtonRight},
	{"a", "A", emu.ButtonA}, {"b", "B", emu.ButtonB}, {"x", "X", emu.ButtonX}, {"y", "Y", emu.ButtonY},
	{"l", "L", emu.ButtonL}, {"r", "R", emu.ButtonR}, {"select", "Select", emu.ButtonSelect}, {"start", "Start", emu.ButtonStart},
	{TurboA, "Autofire A", emu.ButtonA}, {TurboB, "Autofire B", emu.ButtonB},
}

// Hotkeys are the functions that work the program itself.
var Hotkeys = []Entry{
	{Function: Menu, Label: "Menu"},
	{Function: Pause, Label: "Pause"},
	{Function: FrameAdvance, Label: "Advance one frame"},
	{Function: Rewind, Label: "Rewind (hold)"},
	{Function: FastForward, Label: "Fast-forward (hold)"},
	{Function: ToggleFastForward, Label: "Fast-forward on or off"},
	{Function: SlowMotion, Label: "Slow motion on or off"},
	{Function: QuickSave, Label: "Quick save"},
	{Function: QuickLoad, Label: "Quick load"},
	{Function: Undo, Label: "Undo a save, load or reset"},
	{Function: PreviousSlot, Label: "Previous slot"},
	{Function: NextSlot, Label: "Next slot"},
	{Function: Reset, Label: "Reset"},
	{Function: Screenshot, Label: "Screenshot"},
	{Function: Clip, Label: "Save the last 30 seconds"},
	{Function: Mute, Label: "Mute"},
	{Function: Fullscreen, Label: "Fullscreen"},
	{Function: Chat, Label: "Chat in a match"},
	{Function: PassPad, Label: "Pass the pad, or ask for a turn"},
	{Function: NetworkStats, Label: "Network figures in a match"},
}

// Bindings holds a device's functions. In the settings it has only those that
// differ from the defaults, and an empty Binding unbinds one.
type Bindings map[Function]Binding

var (
	defaultKeys = [emu.MaxSeats]Bindings{
		{
			"up": "arrowup", "down": "arrowdown", "left": "arrowleft", "right": "arrowright",
			"a": "x", "b": "z", "x": "s", "y": "a", "l": "q", "r": "w", "select": "shiftright", "start": "enter",
			TurboA: "v", TurboB: "c",
		},
		{"up": "i", "down": "k", "left": "j", "right": "l", "a": "m", "b": "n", "x": "h", "y": "b", "select": "u", "start": "o"},
	}
	defaultHotkeys = Bindings{
		Menu: "escape", Pause: "p", FrameAdvance: "period", Rewind: "backspace", FastForward: "tab",
		QuickSave: "f5", PreviousSlot: "f6", NextSlot: "f7", QuickLoad: "f8", Undo: "f9", Reset: "control+r",
		Mute: "f10", Fullscreen: "f11, alt+enter", Screenshot: "f12", Chat: "f3, t", NetworkStats: "f1",
		SlowMotion: "f2", PassPad: "digit9", ToggleFastForward: "f4", Clip: "digit0",
	}
	// Face buttons go by position, as on the consoles' own pads.
	defaultPad = Bindings{
		"up": "dpad-up, left-stick-up", "down": "dpad-down, left-stick-down",
		"left": "dpad-left, left-stick-left", "right": "dpad-right, left-stick-right",
		"a": "east", "b": "south", "x": "north", "y": "west",
		"l": "left-shoulder", "r": "right-shoulder", "select": "select", "start": "start",
		Menu: "select+start, guide, right-stick", Pause: "select+left-stick", Rewind: "left-trigger", FastForward: "right-trigger",
		PassPad: "select+right-shoulder", QuickSave: "select+right-trigger", QuickLoad: "select+left-trigger",
	}
	// A button that is misread must not overwrite or load a state, so on a
	// generic pad the player binds those two, by pressing the buttons.
	defaultGenericPad = func() Bindings {
		bindings := maps.Clone(defaultPad)
		delete(bindings, QuickSave)
		delete(bindings, QuickLoad)
		return bindings
	}()
	// A pad that nobody has mapped is most likely a USB copy of an SNES pad.
	defaultUnmappedPad = Bindings{
		"up": "axis-1-minus", "down": "axis-1-plus", "left": "axis-0-minus", "right": "axis-0-plus",
		"x": "button-0", "a": "button-1", "b": "button-2", "y": "button-3",
		"l": "button-4", "r": "button-5", "select": "button-8", "start": "button-9",
		Menu: "button-8+button-9",
	}
)

// Layout is a device's bindings in force: the player's over the defaults.
type Layout struct{ own, defaults Bindings }

// Of returns a function's binding.
func (l Layout) Of(function Function) Binding {
	if binding, changed := l.own[function]; changed {
		return binding
	}
	return l.defaults[function]
}

func (b Binding) without(chord Binding) Binding {
	var kept []string
	found := false
	for alternative := range strings.SplitSeq(string(b), ",") {
		if alternative = strings.TrimSpace(alternative); strings.EqualFold(alternative, string(chord)) {
			found = true
		} else {
			kept = append(kept, alternative)
		}
	}
	if !found {
		return b
	}
	return Binding(strings.Join(kept, ", "))
}

// Chord binds controls that are held together.
func Chord(controls ...Control) Binding {
	names := make([]string, len(controls))
	for i, control := range controls {
		names[i] = string(control)
	}
	return Binding(strings.Join(names, "+"))
}

// Label names a binding's first alternative for people, or is empty.
func (d *Devices) Label(b Binding) string {
	first, _, _ := strings.Cut(string(b), ",")
	var names []string
	for name := range strings.SplitSeq(first, "+") {
		if name = strings.ToLower(strings.TrimSpace(name)); name != "" {
			names = append(names, d.label(Control(name)))
		}
	}
	return strings.Join(names, " + ")
}

var controlLabels = map[Control]string{
	"arrowup": "↑", "arrowdown": "↓", "arrowleft": "←", "arrowright": "→", "escape": "Esc", "control": "Ctrl",
	"shiftleft": "Left Shift", "shiftright": "Right Shift", "controlleft": "Left Ctrl", "controlright": "Right Ctrl",
	"altleft": "Left Alt", "altright": "Right Alt", "pageup": "Page Up", "pagedown": "Page Down",
	"bracketleft": "[", "bracketright": "]", "period": "Full stop",
	"left-shoulder": "L1", "right-shoulder": "R1", "left-trigger": "L2", "right-trigger": "R2", "left-stick": "L3", "right-stick": "R3",
}

var labelWords = strings.NewReplacer("dpad-", "d-pad ", "digit", "", "numpad", "keypad ", "-minus", " −", "-plus", " +", "-", " ")

func (d *Devices) label(c Control) string {
	// Keys are bound by their place, and named by what is printed there.
	if d.keyCap != nil {
		if printed := []rune(d.keyCap(c)); len(printed) == 1 && unicode.IsLetter(printed[0]) {
			return strings.ToUpper(string(printed))
		}
	}
	if label, ok := controlLabels[c]; ok {
		return label
	}
	words := []rune(labelWords.Replace(string(c)))
	if len(words) == 0 {
		return string(c)
	}
	return strings.ToUpper(string(words[:1])) + string(words[1:])
}
