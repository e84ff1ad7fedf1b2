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
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

func (g *gameScreen) showCheats() {
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		add := func() { g.editCheat(len(g.cheats.Entries), cheat.Entry{Enabled: true}) }
		rows := make([]w.Widget, len(g.cheats.Entries))
		for i, entry := range g.cheats.Entries {
			rows[i] = w.Toggle{
				Label: cmp.Or(entry.Name, "Cheat"), Detail: entry.Codes, On: entry.Enabled,
				OnChange: func(on bool) {
					entry.Enabled = on
					g.setCheat(i, entry)
				},
				Shortcuts: []w.Shortcut{{Action: w.Extra, Label: "Edit or delete", Do: func() { g.editCheat(i, entry) }}},
			}
		}
		var body w.Widget = w.Scroll{Child: w.Column(w.Tight, rows...)}
		if len(rows) == 0 {
			body = w.Empty(w.IconWand, "No cheats yet", "Game Genie and Pro Action Replay codes are kept for each game.", nil)
		}
		return w.Page{
			Title: "Cheats", Subtitle: g.game.Info.Title, OnBack: dismiss, Body: body,
			Trailing: w.Row(w.Tight,
				w.Button{Label: "Import", OnPress: func() {
					files.Choose(g.sh, files.Request{Title: "Import cheats", Extensions: []string{play.CheatExtension, "xml"}, OnChoose: g.importCheats})
				}},
				w.Button{Label: "Add a cheat", Icon: w.IconPlus, Kind: w.Primary, OnPress: add},
			),
		}
	})
}

// importCheats adds the cheats in another emulator's file to the list.
func (g *gameScreen) importCheats(path string) {
	entries, err := g.game.ReadCheats(path)
	if err != nil {
		g.sh.Dialogs.Alert("The cheats are not imported", err)
		return
	}
	switch added := g.cheats.Missing(entries); len(added) {
	case 0:
		g.sh.Toasts.Show("The list has those cheats already.")
	case 1:
		g.setCheat(len(g.cheats.Entries), added...)
		g.sh.Toasts.Show("Imported 1 cheat.")
	default:
		g.setCheat(len(g.cheats.Entries), added...)
		g.sh.Toasts.Show(fmt.Sprintf("Imported %d cheats.", len(added)))
	}
}

// setCheat puts entries in the place of one cheat, or at the end of the list.
func (g *gameScreen) setCheat(at int, entries ...cheat.Entry) {
	list := slices.Replace(slices.Clone(g.cheats.Entries), at, min(at+1, len(g.cheats.Entries)), entries...)
	g.cheats.Entries = list
	g.sh.Toasts.Warn(g.running.Reconfigure(g.config()))
	g.job(func() (string, error) {
		err := g.game.Cheats(g.sh.Store).Update(func(stored *play.CheatList) { stored.Entries = list })
		return "", saves.Plain("the cheats are not remembered", err)
	})
}

func (g *gameScreen) editCheat(at int, entry cheat.Entry) {
	title, example := "Add a cheat", "Such as SXIOPO or 075A:09"
	exists := at < len(g.cheats.Entries)
	if exists {
		title = "Edit the cheat"
	}
	if g.game.Info.System == emu.SNES {
		example = "Such as C222-D4DD or 7E0DBE63"
	}
	problem := ""
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		keep := func() {
			if _, err := cheat.Parse(g.game.Info.System, entry.Codes); err != nil {
				problem = shell.Sentence(err)
				return
			}
			entry.Codes = strings.ToUpper(strings.TrimSpace(entry.Codes))
			g.setCheat(at, entry)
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
				w.If(exists, w.Button{Label: "Delete", Kind: w.Danger, OnPress: func() { g.setCheat(at); dismiss() }}),
				w.Button{Label: "Cancel", OnPress: dismiss},
				w.Button{Label: "Keep", Kind: w.Primary, OnPress: keep},
			},
		}
	})
}
