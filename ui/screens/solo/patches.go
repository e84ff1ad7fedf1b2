package solo

import (
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/romfile"
	"twoup/play"
	"twoup/ui/screens/files"
	w "twoup/ui/widget"
)

// patchRows are the part of This game that applies and removes patches.
func (r *reopener) patchRows() w.Widget {
	patches, more := r.game.Patches(), w.Glyph{Icon: w.IconRight}
	choose := func(title string, onChoose func(path string)) func() {
		return func() {
			files.Choose(r.sh, files.Request{Title: title, Extensions: romfile.PatchExtensions(), OnChoose: onChoose})
		}
	}
	if len(patches) == 0 {
		return w.Item{Title: "Apply a patch", Detail: "IPS, BPS, UPS or xdelta. The ROM file stays as it is", Trailing: more, OnPress: choose("Apply a patch", r.applyPatch)}
	}
	names := make([]string, len(patches))
	for i, path := range patches {
		names[i] = filepath.Base(path)
	}
	return w.Column(w.Tight,
		w.Item{Title: "Play without the patch", Detail: strings.Join(names, ", "), Trailing: more, OnPress: func() {
			r.reload(Play, func(o *play.LoadOptions) { o.SetPatches(nil); o.NoPatch = true })
		}},
		w.Item{Title: "Add another patch", Detail: "It applies on top", Trailing: more, OnPress: choose("Add another patch", func(path string) {
			r.usePatches(append(patches, path))
		})},
		w.If(r.game.Info.System == emu.SNES && r.game.HasIPS, w.Item{
			Title: "The patch's copier header", Detail: "Change this if the patched game misbehaves", Trailing: more, OnPress: func() { r.askHeader(patches) },
		}),
	)
}

func (r *reopener) mayExpectHeader(patches []string) bool {
	return r.game.Info.System == emu.SNES && slices.ContainsFunc(patches, func(path string) bool { return strings.HasPrefix(romfile.Extension(path), "ips") })
}

// applyPatch puts a patch in the place of any that the game has.
func (r *reopener) applyPatch(path string) { r.usePatches([]string{path}) }

func (r *reopener) usePatches(paths []string) {
	if r.mayExpectHeader(paths) {
		r.askHeader(paths)
	} else {
		r.reloadPatched(paths, false, false)
	}
}

func (r *reopener) reloadPatched(paths []string, headered, unheadered bool) {
	r.reload(Play, func(o *play.LoadOptions) {
		o.SetPatches(paths)
		o.NoPatch, o.PatchHeadered, o.PatchUnheadered = false, headered, unheadered
	})
}

func (r *reopener) askHeader(paths []string) {
	apply := func(headered, unheadered bool) func() {
		return func() { r.reloadPatched(paths, headered, unheadered) }
	}
	r.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return w.Dialog{
			Title: "Does the patch expect a header?", OnBack: dismiss,
			Text: "An IPS file cannot say whether its author's ROM had a copier header. Its readme usually does.",
			Buttons: []w.Widget{
				w.Button{Label: "With a header", OnPress: apply(true, false)},
				w.Button{Label: "Without", OnPress: apply(false, true)},
				w.Button{Label: "Work it out", Default: true, OnPress: apply(false, false)},
			},
		}
	})
}
