package options

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

func (s *screen) controls() (rows []w.Widget) {
	more := w.Glyph{Icon: w.IconRight}
	for player := range emu.MaxSeats {
		rows = append(rows, w.Item{
			Leading: w.Seat(player), Title: playerName(player), Detail: devicesOf(s.sh, player), Trailing: more,
			OnPress: func() { ShowPlayer(s.sh, player) },
		})
	}
	return append(rows,
		w.Item{Title: "Hotkeys", Trailing: more, OnPress: func() { s.sh.Screens.Push(&bindingsScreen{sh: s.sh, hotkeys: true}) }},
		toggle("Always attach the four-player adapter", "Otherwise a third pad brings it", &s.sh.Settings.Input.FourPlayers),
	)
}

func playerName(player int) string { return fmt.Sprintf("Player %d", player+1) }

func devicesOf(sh *shell.Shell, player int) string {
	var names []string
	if config := &sh.Settings.Input; config.Players[player].Source != input.PadOnly && config.HasKeys(player) {
		names = append(names, "Keyboard")
	}
	if pad := sh.Devices.PadOf(player); pad != nil {
		names = append(names, pad.Pad.Name)
	}
	return cmp.Or(strings.Join(names, " and "), "Press a button on a pad, or choose keys")
}

// bindingsScreen is one player's buttons, or the hotkeys.
type bindingsScreen struct {
	sh      *shell.Shell
	player  int
	hotkeys bool
	// scope is the games whose bindings are shown, and inScope those bindings as of the latest View.
	scope   input.Scope
	inScope *input.Config
	// held lights the pad in the header, so that a binding can be tried at once.
	held emu.Buttons
}

// ShowPlayer opens the controls of one person at this computer, counted from zero.
func ShowPlayer(sh *shell.Shell, player int) {
	b := &bindingsScreen{sh: sh, player: player}
	// A change must show in the open game, so the screen starts at the narrowest scope that has bindings.
	game := sh.Game().Scope()
	for _, scope := range []input.Scope{{Console: game.Console}, game} {
		if len(sh.Settings.Input.Overrides(scope)) > 0 {
			b.scope = scope
		}
	}
	sh.Screens.Push(b)
}

// entries are the functions on the screen.
func (b *bindingsScreen) entries() []input.Entry {
	if b.hotkeys {
		return input.Hotkeys
	}
	const snesOnly = emu.ButtonX | emu.ButtonY | emu.ButtonL | emu.ButtonR
	return slices.DeleteFunc(slices.Clone(input.Buttons), func(e input.Entry) bool { return b.scope.Console == emu.NES && e.Button&snesOnly != 0 })
}

func (b *bindingsScreen) scopeChoice() w.Widget {
	scopes, names := []input.Scope{{}, {Console: emu.NES}, {Console: emu.SNES}}, []string{"All games", "NES games", "SNES games"}
	game, detail := b.sh.Game(), "A console or a game can have its own"
	if game.System != "" {
		scopes, names = append(scopes, game.Scope()), append(names, "This game")
	}
	return choice("Bindings for", detail, &b.scope, scopes, names...)
}

func (b *bindingsScreen) Tick() {
	now := b.sh.Devices.HeldBy(b.player, cmp.Or(b.inScope, &b.sh.Settings.Input))
	if held := now.Buttons | now.Autofire; held != b.held {
		b.held = held
		b.sh.Refresh()
	}
}

// pad is the one being bound, or nil. Hotkeys are shown for the first player's.
func (b *bindingsScreen) pad() *input.Device {
	if pad := b.sh.Devices.PadOf(b.player); pad != nil || !b.hotkeys || len(b.sh.Devices.Pads) == 0 {
		return pad
	}
	return b.sh.Devices.Pads[0]
}

func (b *bindingsScreen) keys() input.Layout {
	if b.hotkeys {
		return b.inScope.KeyboardHotkeys()
	}
	return b.inScope.Keys(b.player)
}

func (b *bindingsScreen) View() w.Widget {
	b.inScope = b.sh.Settings.Input.In(b.scope, b.sh.Devices.Pads)
	page := w.Page{Title: "Hotkeys", Subtitle: "Hold several together for a combination", OnBack: func() { b.sh.Screens.Remove(b) }}
	var rows []w.Widget
	if !b.hotkeys {
		page.Title, page.Subtitle = playerName(b.player), devicesOf(b.sh, b.player)
		page.Trailing = w.LivePad(b.held, w.SeatColors[b.player])
		rows = b.deviceRows()
	}
	rows = append(rows, b.headings())
	keyboard, pad := &b.sh.Devices.Keyboard, b.pad()
	for _, entry := range b.entries() {
		var padBinding input.Binding
		if pad != nil {
			padBinding = b.inScope.PadLayout(pad.Pad).Of(entry.Function)
		}
		one := []input.Entry{entry}
		rows = append(rows, w.Item{Title: entry.Label, Wrap: true, Trailing: cells(
			w.Button{ID: "key " + entry.Label, Label: cmp.Or(b.sh.Devices.Label(b.keys().Of(entry.Function)), "—"), OnPress: b.captureAction(keyboard, one), Shortcuts: b.unbindShortcut(keyboard, entry)},
			w.Button{ID: "pad " + entry.Label, Label: cmp.Or(b.sh.Devices.Label(padBinding), "—"), OnPress: b.captureAction(pad, one), Shortcuts: b.unbindShortcut(pad, entry)},
		)})
	}
	restore := w.Button{Label: "Restore the defaults", Icon: w.IconUndo, OnPress: func() {
		target := "how they came"
		if b.scope != (input.Scope{}) {
			target = "those of other games"
		}
		b.sh.Dialogs.Confirm("Restore the defaults?", "The keys and pad buttons on this screen go back to "+target+".", "Restore", b.restore)
	}}
	page.Body = w.Scroll{Child: w.Column(w.Tight, append(rows, w.Pad(0, w.Gap, w.Align(w.End, w.Middle, restore)))...)}
	return page
}

// cells lines up the keyboard's column and the pad's.
func cells(key, pad w.Widget) w.Widget {
	const width, height = 172, 30
	return w.Row(w.Gap, w.Sized(width, height, key), w.Sized(width, height, pad))
}

func (b *bindingsScreen) headings() w.Widget {
	heading := func(text string) w.Widget { return w.Center(w.Text{Text: text, Style: w.Heading, Lines: 1}) }
	padName := "No pad"
	if pad := b.pad(); pad != nil {
		padName = pad.Pad.Name
	}
	return w.Pad(14, 0, w.Row(0, w.Grow(nil), cells(heading("Keyboard"), heading(padName))))
}

func (b *bindingsScreen) deviceRows() []w.Widget {
	devices := b.sh.Devices
	source := &b.sh.Settings.Input.Players[b.player].Source
	rows := []w.Widget{
		choice("Plays with", "", source, []input.Source{input.Both, input.KeyboardOnly, input.PadOnly}, "Keyboard and pad", "Keyboard only", "Pad only"),
	}
	if len(devices.Pads) > 0 && *source != input.KeyboardOnly {
		var names []string
		for _, pad := range devices.Pads {
			names = append(names, pad.Pad.Name)
		}
		selected := slices.Index(devices.Pads, b.pad())
		if selected < 0 {
			selected, names = len(names), append(names, "None")
		}
		rows = append(rows, w.Choice{Label: "Pad", Options: names, Selected: selected, OnChange: func(i int) { devices.Assign(devices.Pads[i], b.player) }})
	}
	consoleButtons := slices.DeleteFunc(b.entries(), func(e input.Entry) bool { return e.Function == input.TurboA || e.Function == input.TurboB })
	return append(rows, b.scopeChoice(), w.Item{Title: "Set each in turn", Trailing: cells(
		w.Button{Label: "All keys", Icon: w.IconKeyboard, OnPress: b.captureAction(&devices.Keyboard, consoleButtons)},
		w.Button{Label: "All buttons", Icon: w.IconGamepad, OnPress: b.captureAction(b.pad(), consoleButtons)},
	)})
}

// captureAction asks for some functions on a device, and is nil without one.
func (b *bindingsScreen) captureAction(device *input.Device, entries []input.Entry) func() {
	if device == nil {
		return nil
	}
	return func() { b.sh.Screens.Push(b.newCapture(device, entries)) }
}

// unbindShortcut is for a keyboard or a pad, which cannot reach the buttons of a capture.
func (b *bindingsScreen) unbindShortcut(device *input.Device, entry input.Entry) []w.Shortcut {
	if device == nil || entry.Function == input.Menu {
		return nil
	}
	return []w.Shortcut{{Action: w.Extra, Label: "Unbind", Do: func() { b.newCapture(device, []input.Entry{entry}).bind("") }}}
}

func (b *bindingsScreen) newCapture(device *input.Device, entries []input.Entry) *capture {
	return &capture{sh: b.sh, device: device, player: b.player, scope: b.scope, entries: entries, chords: b.hotkeys, draft: b.sh.Settings.Input.Clone()}
}

func (b *bindingsScreen) restore() {
	config := &b.sh.Settings.Input
	pad := b.pad()
	if b.scope != (input.Scope{}) {
		overrides := config.Overrides(b.scope)
		if delete(overrides, input.KeysOf(b.player)); pad != nil {
			delete(overrides, pad.Pad.Model)
		}
		return
	}
	config.Hotkeys.Restore(b.entries())
	config.Players[b.player].Keys.Restore(b.entries())
	if pad != nil {
		config.Pads[pad.Pad.Model].Restore(b.entries())
	}
}
