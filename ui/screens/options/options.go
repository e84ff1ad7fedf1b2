// Package options is the settings screens, rebinding included.
package options

import (
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/play"
	"twoup/ui/screens/savedata"
	"twoup/ui/screens/view"
	"twoup/ui/shell"
	"twoup/ui/sound"
	w "twoup/ui/widget"
)

const pictureTab = 0

type screen struct {
	sh  *shell.Shell
	tab int

	preview view.Preview
	// sampleSystem is the console that the player wants a sample of, and sample the one last asked for.
	sampleSystem emu.System
	sample       sample
}

// Show opens the settings.
func Show(sh *shell.Shell) { sh.Screens.Push(&screen{sh: sh, sampleSystem: emu.NES}) }

func (s *screen) View() w.Widget {
	labels := []string{pictureTab: "Picture", "Sound", "Controls", "Play", "General"}
	rows := [...]func() []w.Widget{s.picture, s.sound, s.controls, s.play, s.general}[s.tab]()
	list := w.Scroll{ID: labels[s.tab], Child: w.Column(w.Tight, rows...)}
	// The tabs keep their place when the page widens for the preview.
	tabs := w.Center(w.Sized(680, 0, w.Tabs{Labels: labels, Selected: s.tab, OnChange: func(tab int) { s.tab = tab }}))
	page := w.Page{Title: "Settings", OnBack: func() { s.sh.Screens.Remove(s) }}
	if s.tab == pictureTab {
		return s.preview.Page(s.sh, page, tabs, list)
	}
	page.Body = w.Column(12, tabs, w.Grow(list))
	return page
}

func toggle(label, detail string, value *bool) w.Widget {
	return w.Toggle{Label: label, Detail: detail, On: *value, OnChange: func(on bool) { *value = on }}
}

// choice shows a value that is not among values as the first, which is how it acts.
func choice[T comparable](label, detail string, value *T, values []T, names ...string) w.Widget {
	return w.Choice{Label: label, Detail: detail, Options: names, Selected: slices.Index(values, *value), OnChange: func(i int) { *value = values[i] }}
}

func slider(label, detail, format string, value *int, least, most, step int) w.Widget {
	now := min(max(*value, least), most)
	return w.Slider{
		Label: label, Detail: detail, Reading: fmt.Sprintf(format, now), Value: now, Min: least, Max: most, Step: step,
		OnChange: func(changed int) { *value = changed },
	}
}

func (s *screen) sound() []w.Widget {
	options := &s.sh.Settings.Sound
	return []w.Widget{
		slider("Volume", "", "%d%%", &options.Volume, 0, 100, 5),
		toggle("Mute", "", &options.Muted),
		slider("Latency", "Raise it if the sound crackles", "%d ms", &options.Latency, sound.MinLatency, sound.MaxLatency, 10),
	}
}

func (s *screen) play() []w.Widget {
	options := &s.sh.Settings.Play
	return []w.Widget{
		toggle("Resume where you quit", "", &options.Resume),
		toggle("Rewind", "Keeps the last minutes of play in memory", &options.Rewind),
		slider("Fast-forward speed", "", "%d×", &options.FastForward, 2, play.MaxSpeed, 1),
		slider("Slow motion speed", "", "%d%%", &options.SlowMotion, play.MinSpeed, 75, 25),
		slider("Run-ahead frames", "Hides a game's own input delay. A game can have its own", "%d", &options.RunAhead, 0, play.MaxRunAhead, 1),
		toggle("Pause in the background", "While another window has the focus; never in a match", &options.PauseUnfocused),
		w.Item{Title: "Saves and other emulators", Detail: "Import them, or keep a folder current both ways", Trailing: w.Glyph{Icon: w.IconRight}, OnPress: func() { savedata.ShowFolder(s.sh) }},
	}
}

func (s *screen) general() []w.Widget {
	name := w.Field{Label: "Your name", Placeholder: s.sh.PlayerName(), Icon: w.IconUser, Value: &s.sh.Settings.Name, Limit: room.MaxName}
	folder := s.sh.Store.Path()
	return []w.Widget{
		w.Item{Title: "Your name", Detail: "What other players see", Trailing: w.Sized(280, 0, name)},
		w.Item{Title: "Saves, screenshots and settings", Detail: folder, Wrap: true, Trailing: w.Glyph{Icon: w.IconCopy}, OnPress: func() { s.sh.Clipboard.Copy(folder) }},
		w.Item{Title: "Version", Detail: play.Version(), Wrap: true},
	}
}
