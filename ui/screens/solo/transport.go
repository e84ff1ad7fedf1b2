package solo

import (
	"fmt"
	"path/filepath"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
	w "twoup/ui/widget"
)

func (g *gameScreen) Hotkey(hotkey input.Function) {
	switch hotkey {
	case input.Menu:
		g.openMenu()
	case input.Pause:
		g.paused = !g.paused
	case input.FrameAdvance:
		if g.paused {
			g.running.AdvanceFrame()
		}
		g.paused = true
	case input.FastForward:
		if g.paused { // a pad has no button to spare for it
			g.running.AdvanceFrame()
		}
	case input.ToggleFastForward, input.SlowMotion:
		g.toggleSpeed(hotkey)
	case input.Rewind:
		if !g.told.history {
			g.sh.Toasts.Feedback("Rewind is turned off in the settings")
		}
	case input.QuickSave:
		g.save(g.states.slot)
	case input.QuickLoad:
		g.load(g.states.slot)
	case input.Undo:
		g.undo()
	case input.PreviousSlot:
		g.selectSlot(g.states.slot + saves.SlotCount)
	case input.NextSlot:
		g.selectSlot(g.states.slot + 1)
	case input.Reset:
		g.reset()
	case input.Screenshot:
		g.screenshot()
	case input.Clip:
		g.clips.Save(g.running.Recent())
	}
}

func (g *gameScreen) screenshot() {
	g.job(func() (string, error) {
		path, err := g.running.Screenshot()
		return "Saved in the screenshots folder as " + filepath.Base(path), saves.Plain("the screenshot is not saved", err)
	})
}

// winds reports whether Rewind or FastForward is held, or switched on.
func (g *gameScreen) winds(way input.Function) bool {
	return g.winding == way || g.sh.Devices.Holds(way)
}

func (g *gameScreen) View() w.Widget {
	if !g.sh.Screens.IsTop(g) {
		return nil
	}
	return w.Stack(g.toolbar(), g.sign())
}

// toolbar is the mouse's hold on time. A light gun has no use for it, and would shoot it.
func (g *gameScreen) toolbar() w.Widget {
	if g.controllers.Port1 != emu.DevicePad || g.controllers.Port2 != emu.DevicePad {
		return g.sh.Input.MenuButton(g.openMenu)
	}
	button := func(hotkey input.Function, icon w.Icon) w.Widget {
		b := w.Button{ID: string(hotkey), Icon: icon, OnPress: func() { g.click(hotkey) }}
		if g.winding == hotkey {
			b.Kind = w.Primary
		}
		return b
	}
	pause, onward := w.IconPause, w.IconFastForward
	if g.paused {
		pause, onward = w.IconPlay, w.IconStepForward
	}
	return g.sh.Input.MenuButton(g.openMenu, button(input.Rewind, w.IconRewind), button(input.Pause, pause), button(input.FastForward, onward))
}

// click is Hotkey for the mouse, which switches on what a key holds.
func (g *gameScreen) click(hotkey input.Function) {
	held := hotkey == input.Rewind || hotkey == input.FastForward && !g.paused
	if held && g.winding != hotkey {
		g.winding = hotkey
	} else {
		g.winding = ""
	}
	g.Hotkey(hotkey)
}

// sign says how time runs, unless that is as usual.
func (g *gameScreen) sign() w.Widget {
	var icon w.Icon
	var label string
	switch {
	case g.told.rewinding:
		icon, label = w.IconRewind, "Rewind"
	case g.told.stopped:
		icon, label = w.IconPause, "Paused"
	case g.told.speed > play.NormalSpeed:
		icon, label = w.IconFastForward, fmt.Sprintf("%d×", g.told.speed/play.NormalSpeed)
	case g.told.speed < play.NormalSpeed:
		icon, label = w.IconClock, "Slow motion"
	default:
		return nil
	}
	sign := w.Float(w.Row(w.Gap, w.Glyph{Icon: icon, Color: w.Accent}, w.Text{Text: label, Style: w.Strong}))
	return w.Pad(12, 12, w.Align(w.End, w.Start, sign))
}
