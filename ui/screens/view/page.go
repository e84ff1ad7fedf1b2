package view

import (
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	"twoup/ui/video"
	w "twoup/ui/widget"
)

var (
	viewports  = []string{emu.Standard: "4:3", emu.Wide: "16:9", emu.UltraWide: "21:9"}
	layerNames = [len(emu.LayerNames)]string{"background 1", "background 2", "background 3", "background 4", "sprites"}

	splits     = []video.Split{video.Unsplit, video.Stacked, video.SideBySide, video.Quarters}
	splitNames = []string{"Off", "Top and bottom", "Left and right", "Quarters"}
	partNames  = map[video.Split][]string{
		video.Stacked:    {"Top", "Bottom"},
		video.SideBySide: {"Left", "Right"},
		video.Quarters:   {"Top left", "Top right", "Bottom left", "Bottom right"},
	}
)

// extent is the part of a view that a match's host chooses for everyone.
type extent struct {
	viewport emu.Viewport
	confined emu.Layers
	// change is nil where it can only be read, for the reason in note.
	change func(emu.Viewport, emu.Layers)
	note   string
}

// Show opens the page for a game that is played at this computer alone.
func (g *Game) Show(info emu.Info) {
	change := func(viewport emu.Viewport, confined emu.Layers) {
		g.Viewport, g.Confined = viewport, confined
		g.save()
	}
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return g.page(info.System, info.Title, extent{g.Viewport, g.Confined, change, "Draws beyond the usual edges"}, dismiss)
	})
}

func (g *Game) page(system emu.System, title string, e extent, dismiss func()) w.Widget {
	var rows []w.Widget
	if system == emu.SNES {
		rows = append(e.rows(), Mode7Choice(g.sh))
	}
	rows = append(rows, g.ownViewRows()...)
	return g.preview.Page(g.sh, w.Page{Title: "View", Subtitle: games.Title(title), OnBack: dismiss}, nil, w.Scroll{Child: w.Column(w.Tight, rows...)})
}

func (e extent) rows() []w.Widget {
	viewport := w.Choice{Label: "Viewport", Detail: e.note, Options: viewports, Selected: int(e.viewport)}
	if e.change != nil {
		viewport.OnChange = func(i int) { e.change(emu.Viewport(i), e.confined) }
	}
	rows := []w.Widget{viewport}
	if e.viewport == emu.Standard {
		return rows
	}
	for i, name := range layerNames {
		layer := emu.Layers(1 << i)
		toggle := w.Toggle{Label: "Extend " + name, On: e.confined&layer == 0}
		if e.change != nil {
			toggle.OnChange = func(bool) { e.change(e.viewport, e.confined^layer) }
		}
		rows = append(rows, toggle)
	}
	return rows
}

// Mode7Choice is the row for HD Mode 7, which is one setting for all games.
func Mode7Choice(sh *shell.Shell) w.Widget {
	scale, options := &sh.Settings.Picture.Mode7Scale, []string{"Off"}
	for n := 2; n <= emu.MaxMode7Scale; n++ {
		options = append(options, fmt.Sprintf("%d×", n))
	}
	return w.Choice{
		Label: "HD Mode 7", Detail: "Sharper rotation and perspective, in all SNES games", Options: options,
		Selected: *scale - 1, OnChange: func(i int) { *scale = i + 1 },
	}
}

func (g *Game) ownViewRows() []w.Widget {
	rows := []w.Widget{w.Choice{
		Label: "Own view", Detail: "Fills the window with your part of a split screen", Options: splitNames,
		Selected: slices.Index(splits, g.split()), OnChange: func(i int) {
			g.Split, g.Part = string(splits[i]), 0
			g.save()
		},
	}}
	if parts := partNames[g.split()]; parts != nil {
		rows = append(rows, w.Choice{
			Label: "Your part", Options: append([]string{"By your seat"}, parts...), Selected: g.Part, OnChange: func(i int) {
				g.Part = i
				g.save()
			},
		})
	}
	return rows
}
