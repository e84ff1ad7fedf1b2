package options

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/screens/files"
	"twoup/ui/screens/view"
	"twoup/ui/shell"
	"twoup/ui/video"
	w "twoup/ui/widget"
)

func (s *screen) picture() []w.Widget {
	picture := &s.sh.Settings.Picture
	palettes, names := video.Palettes, []string{"Television", "Vivid", "Arcade RGB"}
	if picture.Palette != "" && !slices.Contains(palettes, picture.Palette) {
		palettes, names = append(slices.Clone(palettes), picture.Palette), append(names, filepath.Base(picture.Palette))
	}
	askPalette := func() {
		files.Choose(s.sh, files.Request{Title: "Open a palette", Extensions: []string{"pal"}, OnChoose: func(path string) { UsePalette(s.sh, path) }})
	}
	return append([]w.Widget{
		toggle("Fullscreen", "", &s.sh.Settings.Window.Fullscreen),
		choice("Scaling", "", &picture.Scaling, []video.Scaling{video.Sharp, video.Integer}, "Sharp, filling", "Whole multiples"),
		choice("Shape", "", &picture.Aspect, []video.Aspect{video.Television, video.FourByThree, video.Square}, "Television (8:7 pixels)", "4:3", "Square pixels"),
		toggle("NTSC composite", "Blends colours as a television's cable did", &picture.Composite),
		toggle("CRT effect", "Scanlines and an aperture grille", &picture.CRT),
		w.If(picture.CRT, slider("CRT strength", "", "%d%%", &picture.CRTStrength, 0, 100, 10)),
		choice("NES palette", "", &picture.Palette, palettes, names...),
		w.Item{Title: "Open a .pal file", Trailing: w.Glyph{Icon: w.IconRight}, OnPress: askPalette},
		view.Mode7Choice(s.sh),
		toggle("Crop overscan", "Hides the top and bottom lines, as an NTSC television did", &picture.CropOverscan),
	}, s.cropRows()...)
}

// cropRows are for the console of the open game, or else for one that the player picks.
func (s *screen) cropRows() []w.Widget {
	system := cmp.Or(s.sh.Game().System, s.sampleSystem)
	crop, detail := s.sh.Settings.Picture.CropOf(system), "In all "+consoleName(system)+" games"
	edge := func(name string, value *int) w.Widget {
		return slider("Crop the "+name, detail, "%d", value, 0, video.MaxCrop, 1)
	}
	return []w.Widget{
		w.If(s.sh.Game().System == "", choice("Console to crop", "", &s.sampleSystem, []emu.System{emu.NES, emu.SNES}, "NES", "SNES")),
		edge("top", &crop.Top), edge("bottom", &crop.Bottom), edge("left", &crop.Left), edge("right", &crop.Right),
	}
}

func consoleName(system emu.System) string { return strings.ToUpper(string(system)) }

// UsePalette makes a .pal file the NES's colours, or says why it cannot be.
func UsePalette(sh *shell.Shell, path string) {
	if err := sh.UsePalette(path); err != nil {
		sh.Dialogs.Alert("That palette will not do", err)
		return
	}
	sh.Toasts.Show("The NES now has the colours of " + filepath.Base(path) + ".")
}

// sample is the built-in game's title screen, which stands in for the game's
// picture while no game is open.
type sample struct {
	system  emu.System
	palette *emu.Palette
}

func (s *screen) Tick() {
	wanted := sample{s.sampleSystem, s.sh.Palette()}
	if s.sh.Screens.HasGame() || wanted == s.sample {
		return
	}
	s.sample = wanted
	s.sh.Tasks.Go(s, func() func() {
		picture, err := wanted.draw()
		return func() {
			if s.sh.Toasts.Warn(err); err == nil && wanted == s.sample {
				s.sh.Frontend.Clear(emu.NTSC)
				s.sh.Frontend.SetSystem(wanted.system)
				s.sh.Frontend.Show(picture)
			}
		}
	})
}

func (s *screen) Close() {
	if s.sample != (sample{}) {
		s.sh.Frontend.Clear(emu.NTSC)
	}
}

func (s sample) draw() (emu.Picture, error) {
	const framesToTitle = 60
	game, err := play.Load("builtin:"+string(s.system), play.LoadOptions{})
	if err != nil {
		return emu.Picture{}, err
	}
	console, err := game.Boot(emu.Config{Machine: game.Machine(), Presentation: emu.Presentation{Palette: s.palette}})
	if err != nil {
		return emu.Picture{}, err
	}
	for range framesToTitle {
		console.Step(emu.Input{}, emu.Hidden)
	}
	console.Step(emu.Input{}, emu.Shown)
	return console.Picture(), nil
}
