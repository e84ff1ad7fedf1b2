package shell

import (
	"fmt"

	"twoup/ui/input"
	"twoup/ui/widget"
)

// MenuButton is the mouse's way into a game's menu, with any other buttons
// beside it. It is nil while the mouse rests.
func (s *Shell) MenuButton(open func(), others ...widget.Widget) widget.Widget {
	if !s.showsMenuButton() {
		return nil
	}
	buttons := append([]widget.Widget{widget.Button{Label: "Menu", Icon: widget.IconMore, OnPress: open}}, others...)
	return widget.Pad(12, 12, widget.Align(widget.Start, widget.Start, widget.Row(widget.Tight, buttons...)))
}

func (s *Shell) showsMenuButton() bool { return s.pointer.active && s.env.Device == widget.Mouse }

// HotkeyLabel names a hotkey's controls on the device in use, or is empty.
func (s *Shell) HotkeyLabel(hotkey input.Function) string {
	if s.env.Device == widget.Gamepad && len(s.Devices.Pads) > 0 {
		return s.Devices.Label(s.Devices.InForce().PadLayout(s.Devices.Pads[0].Pad).Of(hotkey))
	}
	return s.Devices.Label(s.Devices.InForce().KeyboardHotkeys().Of(hotkey))
}

// KeyboardHint names player 1's keys for a newcomer, in a sentence that ends
// with a space. The hint is empty for a player who uses a pad.
func (s *Shell) KeyboardHint() string {
	if s.env.Device == widget.Gamepad {
		return ""
	}
	key := func(function input.Function) string { return s.Devices.Label(s.Devices.InForce().Keys(0).Of(function)) }
	return fmt.Sprintf("%s %s %s %s move, %s is A, %s is B and %s is Start. ", key("up"), key("down"), key("left"), key("right"), key("a"), key("b"), key("start"))
}

func (s *Shell) announce(change input.Change) {
	pad := change.Pad
	say := func(text string) { s.ToastAbout(fmt.Sprint("pad ", pad.ID), pad.Name+text) }
	switch {
	case change.Kind == input.Disconnected:
		say(" is disconnected.")
	case change.Kind == input.Connected:
		say(" is connected. Press one of its buttons to play with it.")
	case change.Player < 0:
		say(" is connected, but no player is free for it.")
	case !pad.Standard && s.Settings.Input.Pads[pad.Model] == nil:
		say(fmt.Sprintf(" is player %d. Its buttons are a guess until you set them in Settings, under Controls.", change.Player+1))
	default:
		say(fmt.Sprintf(" is player %d.", change.Player+1))
	}
	if change.Kind != input.Disconnected && s.env.Device == widget.Keyboard {
		s.env.Device = widget.Gamepad
	}
}
