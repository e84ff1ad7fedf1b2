package screens_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"twoup/ui/screens/files"
	"twoup/ui/uitest"
)

const browserFilter = "Filter, or type a path"

func newHome(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	return home
}

// ask opens the browser, and returns where the choice will be put.
func ask(w *uitest.Window, request files.Request) *string {
	chosen := new(string)
	request.OnChoose = func(path string) { *chosen = path }
	files.Choose(w.Shell(), request)
	w.Step()
	return chosen
}

func TestAPathIsTakenAsPeopleTypeIt(t *testing.T) {
	home := newHome(t)
	path := uitest.WriteFile(t, home, "my roms/a.nes", nil)
	w := uitest.Headless(t, uitest.Options{})
	uri := "file://" + filepath.ToSlash(filepath.Join("/", home, "my%20roms", "a.nes"))
	for _, typed := range []string{"my roms/a.nes", "../my roms/a.nes", "~/my roms/a.nes", ` "` + path + `"`, "'" + path + "'", uri} {
		chosen := ask(w, files.Request{Extensions: []string{"nes"}})
		if w.Fill(browserFilter, typed); *chosen != path {
			t.Errorf("%s gave %q", typed, *chosen)
		}
	}
	chosen := ask(w, files.Request{})
	w.Type("~/nowhere")
	w.Choose("Use this folder")
	w.AwaitText("This folder cannot be read")
	w.Type("~/my roms")
	if w.Choose("Use this folder"); *chosen != filepath.Dir(path) {
		t.Errorf("the typed folder gave %q", *chosen)
	}
}

func TestEachKindOfFileHasItsOwnLastFolder(t *testing.T) {
	home := newHome(t)
	requests := map[string]files.Request{"nes": {Kind: files.ROMs, Extensions: []string{"nes"}}, "srm": {Extensions: []string{"srm"}}, "ips": {Extensions: []string{"ips"}}}
	w := uitest.Headless(t, uitest.Options{})
	for kind, request := range requests {
		ask(w, request)
		w.Fill(browserFilter, uitest.WriteFile(t, home, kind+"/file."+kind, nil))
	}
	w.Close()
	w = uitest.Headless(t, w.Options)
	for kind, request := range requests {
		ask(w, request)
		w.Choose("file." + kind)
	}
}

func TestGoingUpReturnsToTheFolderJustLeft(t *testing.T) {
	home := newHome(t)
	for i := range 60 {
		uitest.WriteFile(t, home, fmt.Sprintf("folder %02d/a.nes", i), nil)
	}
	w := uitest.Headless(t, uitest.Options{})
	ask(w, files.Request{Extensions: []string{"nes"}})
	w.Fill(browserFilter, "~/folder 50")
	w.AwaitText("a.nes")
	w.Choose("Up")
	w.Await("the focus on that folder", func() bool { return w.Focused().ID == "folder 50" && !w.Focused().Visible.Empty() })
}
