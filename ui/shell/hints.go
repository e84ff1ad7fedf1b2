package shell

import (
	"fmt"

	"twoup/ui/input"
	"twoup/ui/widget"
)

// MenuButton is the mouse's way into a game's menu, with any other buttons
// beside it. It is nil while the mouse rests.
func (in *Input) MenuButton(open func(), others ...widget.Widget) widget.Widget {
	if !in.frame.showsMenuButton() {
		return nil
	}
	buttons := append([]widget.Widget{widget.Button{Label: "Menu", Icon: widget.IconMore, OnPress: open}}, others...)
	return widget.Pad(12, 12, widget.Align(widget.Start, widget.Start, widget.Row(widget.Tight, buttons...)))
}

// HotkeyLabel names a hotkey's controls on the device in use, or is empty.
func (in *Input) HotkeyLabel(hotkey input.Function) string {
	if in.frame.Device == widget.Gamepad && len(in.devices.Pads) > 0 {
		return in.devices.Label(in.devices.InForce().PadLayout(in.devices.Pads[0].Pad).Of(hotkey))
	}
	return in.devices.Label(in.devices.InForce().KeyboardHotkeys().Of(hotkey))
}

// KeyboardHint names player 1's keys for a newcomer, in a sentence that ends
// with a space. The hint is empty for a player who uses a pad.
func (in *Input) KeyboardHint() string {
	if in.frame.Device == widget.Gamepad {
		return ""
	}
	key := func(function input.Function) string {
		return in.devices.Label(in.devices.InForce().Keys(0).Of(function))
	}
	return fmt.Sprintf("%s %s %s %s move, %s is A, %s is B and %s is Start. ", key("up"), key("down"), key("left"), key("right"), key("a"), key("b"), key("start"))
}

func (in *Input) announce(change input.Change) {
	pad := change.Pad
	say := func(text string) { in.toasts.ShowAbout(fmt.Sprint("pad ", pad.ID), pad.Name+text) }
	switch {
	case change.Kind == input.Disconnected:
		say(" is disconnected.")
	case change.Kind == input.Connected:
		say(" is connected. Press one of its buttons to play with it.")
	case change.Player < 0:
		say(" is connected, but no player is free for it.")
	case !pad.Standard && in.settings.Input.Pads[pad.Model] == nil:
		say(fmt.Sprintf(" is player %d. Its buttons are a guess until you set them in Settings, under Controls.", change.Player+1))
	default:
		say(fmt.Sprintf(" is player %d.", change.Player+1))
	}
	if change.Kind != input.Disconnected && in.frame.Device == widget.Keyboard {
		in.frame.Device = widget.Gamepad
	}
}
