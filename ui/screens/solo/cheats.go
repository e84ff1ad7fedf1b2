package solo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/cheat"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/files"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// cheats shows and edits the game's list of cheats.
type cheats struct {
	*openGame
	list     play.CheatList
	onChange func()
}

func (c *cheats) show() {
	c.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		add := func() { c.edit(len(c.list.Entries), cheat.Entry{Enabled: true}) }
		rows := make([]w.Widget, len(c.list.Entries))
		for i, entry := range c.list.Entries {
			rows[i] = w.Toggle{
				Label: cmp.Or(entry.Name, "Cheat"), Detail: entry.Codes, On: entry.Enabled,
				OnChange: func(on bool) {
					entry.Enabled = on
					c.set(i, entry)
				},
				Shortcuts: []w.Shortcut{{Action: w.Extra, Label: "Edit or delete", Do: func() { c.edit(i, entry) }}},
			}
		}
		var body w.Widget = w.Scroll{Child: w.Column(w.Tight, rows...)}
		if len(rows) == 0 {
			body = w.Empty(w.IconWand, "No cheats yet", "Game Genie and Pro Action Replay codes are kept for each game.", nil)
		}
		return w.Page{
			Title: "Cheats", Subtitle: games.Title(c.game.Info.Title), OnBack: dismiss, Body: body,
			Trailing: w.Row(w.Tight,
				w.Button{Label: "Import", OnPress: func() {
					files.Choose(c.sh, files.Request{Title: "Import cheats", Extensions: []string{play.CheatExtension, "xml"}, OnChoose: c.importFile})
				}},
				w.Button{Label: "Add a cheat", Icon: w.IconPlus, Kind: w.Primary, OnPress: add},
			),
		}
	})
}

// importFile adds the cheats in another emulator's file to the list.
func (c *cheats) importFile(path string) {
	entries, err := c.game.ReadCheats(path)
	if err != nil {
		c.sh.Dialogs.Alert("The cheats are not imported", err)
		return
	}
	switch added := c.list.Missing(entries); len(added) {
	case 0:
		c.sh.Toasts.Show("The list has those cheats already.")
	case 1:
		c.set(len(c.list.Entries), added...)
		c.sh.Toasts.Show("Imported 1 cheat.")
	default:
		c.set(len(c.list.Entries), added...)
		c.sh.Toasts.Show(fmt.Sprintf("Imported %d cheats.", len(added)))
	}
}

// set puts entries in the place of one cheat, or at the end of the list.
func (c *cheats) set(at int, entries ...cheat.Entry) {
	list := slices.Replace(slices.Clone(c.list.Entries), at, min(at+1, len(c.list.Entries)), entries...)
	c.list.Entries = list
	c.onChange()
	c.job(func() (string, error) {
		err := c.game.Cheats(c.sh.Store).Update(func(stored *play.CheatList) { stored.Entries = list })
		return "", saves.Plain("the cheats are not remembered", err)
	})
}

func (c *cheats) edit(at int, entry cheat.Entry) {
	title, example := "Add a cheat", "Such as SXIOPO or 075A:09"
	exists := at < len(c.list.Entries)
	if exists {
		title = "Edit the cheat"
	}
	if c.game.Info.System == emu.SNES {
		example = "Such as C222-D4DD or 7E0DBE63"
	}
	problem := ""
	c.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		keep := func() {
			if _, err := cheat.Parse(c.game.Info.System, entry.Codes); err != nil {
				problem = shell.Sentence(err)
				return
			}
			entry.Codes = strings.ToUpper(strings.TrimSpace(entry.Codes))
			c.set(at, entry)
			dismiss()
		}
		return w.Dialog{
			Title: title, Icon: w.IconWand, OnBack: dismiss,
			Body: w.Column(12,
				w.Section("Codes", w.Field{Label: "Codes", Placeholder: example, Value: &entry.Codes, OnChange: func() { problem = "" }}),
				w.Section("Name", w.Field{Label: "Name", Placeholder: "What it does", Value: &entry.Name, Limit: 60, OnSubmit: keep}),
				w.If(problem != "", w.Notice(problem, w.Bad)),
			),
			Buttons: []w.Widget{
				w.If(exists, w.Button{Label: "Delete", Kind: w.Danger, OnPress: func() { c.set(at); dismiss() }}),
				w.Button{Label: "Cancel", OnPress: dismiss},
				w.Button{Label: "Keep", Kind: w.Primary, OnPress: keep},
			},
		}
	})
}
