package shell

import (
	"fmt"

	"twoup/ui/input"
	"twoup/ui/widget"
)

// MenuButton is the mouse's way into a game's menu, with any other buttons
// beside it. It is nil while the mouse rests.
func (s *Shell) MenuButton(open func(), others ...widget.Widget) widget.Widget {
	if !s.pointer.active || s.env.Device != widget.Mouse {
		return nil
	}
	buttons := append([]widget.Widget{widget.Button{Label: "Menu", Icon: widget.IconMore, OnPress: open}}, others...)
	return widget.Pad(12, 12, widget.Align(widget.Start, widget.Start, widget.Row(widget.Tight, buttons...)))
}

// HotkeyLabel names a hotkey's controls on the device in use, or is empty.
func (s *Shell) HotkeyLabel(hotkey input.Function) string {
	if s.env.Device == widget.Gamepad && len(s.Devices.Pads) > 0 {
		return s.Devices.Label(s.Settings.Input.PadLayout(s.Devices.Pads[0].Pad).Of(hotkey))
	}
	return s.Devices.Label(s.Settings.Input.KeyboardHotkeys().Of(hotkey))
}

// KeyboardHint names player 1's keys for a newcomer, in a sentence that ends
// with a space. The hint is empty for a player who uses a pad.
func (s *Shell) KeyboardHint() string {
	if s.env.Device == widget.Gamepad {
		return ""
	}
	key := func(function input.Function) string { return s.Devices.Label(s.Settings.Input.Keys(0).Of(function)) }
	return fmt.Sprintf("%s %s %s %s move, %s is A, %s is B and %s is Start. ", key("up"), key("down"), key("left"), key("right"), key("a"), key("b"), key("start"))
}

func (s *Shell) announce(change input.Change) {
	switch {
	case !change.Connected:
		s.Toast(change.Pad.Name + " is disconnected.")
	case !change.Pad.Standard && s.Settings.Input.Pads[change.Pad.Model] == nil:
		s.Toast(change.Pad.Name + " is connected. Its buttons are a guess until you set them in Settings, under Controls.")
	case change.Player >= 0:
		s.Toast(fmt.Sprintf("%s is player %d.", change.Pad.Name, change.Player+1))
	default:
		s.Toast(change.Pad.Name + " is connected, but no player is free for it.")
	}
	if change.Connected && s.env.Device == widget.Keyboard {
		s.env.Device = widget.Gamepad
	}
}
