package shell_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/netplay/sockets"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/paint"
	"twoup/ui/shell"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// floats are the panels of the toasts and signs that are shown.
func floats(w *uitest.Window) (panels []paint.Rect) {
	for _, op := range w.View().Picture.Ops {
		if op.Blur > 0 {
			panels = append(panels, op.Rect)
		}
	}
	return panels
}

func TestToastsCoverNoControlAndNotTheFootOfTheGame(t *testing.T) {
	t.Setenv(sockets.LoopbackOnlyEnv, "1")
	for _, size := range []image.Point{{640, 480}, {1280, 800}} {
		w := uitest.Headless(t, uitest.Options{Size: size, ROM: uitest.Counter(t)})
		w.AwaitCount(0)
		check := func(where string) {
			t.Helper()
			for i := range 3 {
				w.Shell().Toasts.Show(fmt.Sprint("Somebody with a long name has joined the room, as player ", i))
			}
			w.AwaitText("as player 2")
			for _, panel := range floats(w) {
				if where == "the game" && panel.Bottom()*w.View().Scale > float32(size.Y)/2 {
					t.Errorf("in %v a toast reaches down to %v", size, panel.Bottom())
				}
				for _, control := range w.View().Controls {
					if control.ID != shell.PreviewID && !panel.Intersect(control.Visible.Inset(0, widget.Tight)).Empty() {
						t.Errorf("in %v, on %s, a toast covers %s", size, where, control.ID)
					}
				}
			}
		}
		check("the game")
		w.OpenMenu()
		check("the menu")
		w.Choose("Settings")
		check("the settings")
		w.Press("f3")
		check("the enlarged picture")
		w.Back()
		w.Back()
		w.Choose("Invite friends")
		w.OpenRoom()
		check("the room")
		w.Close()
	}
}

func TestAGameShowsThatItIsMutedEvenAfterARestart(t *testing.T) {
	w := uitest.Headless(t, uitest.Options{ROM: uitest.Counter(t)})
	w.Press("f10")
	w.Close()
	w = uitest.Headless(t, w.Options)
	w.AwaitText("Muted")
	if w.Press("f10"); w.Shows("Muted") {
		t.Error("the sign stays after the sound is back")
	}
}

// slowClipboard answers when it is given a text.
type slowClipboard chan string

func (c slowClipboard) Read() (string, error) { return <-c, nil }
func (slowClipboard) Write(string) error      { return nil }

func TestAHungClipboardDoesNotStopTheWindow(t *testing.T) {
	store, err := saves.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		clipboard, value := make(slowClipboard), ""
		sh, err := shell.New(store, shell.System{Speaker: uitest.Silence{}, Clipboard: clipboard})
		if err != nil {
			t.Fatal(err)
		}
		defer sh.Close()
		sh.Dialogs.Show(func(func()) widget.Widget { return widget.Page{Body: widget.Field{Label: "Name", Value: &value}} })
		update := func(typed string, keys ...input.Control) {
			synctest.Wait()
			sh.Update(0, shell.Display{Size: image.Pt(640, 480), DeviceScale: 1}, &input.Snapshot{Focused: true, Keys: keys, Typed: typed})
		}
		update("")
		update("", "controlleft", "v")
		update("typed")
		time.Sleep(time.Minute)
		clipboard <- "too late"
		update("")
		told := slices.ContainsFunc(sh.Layout.Picture().Ops, func(op paint.Op) bool { return strings.Contains(op.Text, "Cannot paste") })

		update("", "controlleft", "v")
		clipboard <- " pasted\n"
		if update(""); value != "typedpasted" || !told {
			t.Errorf("the field holds %q; the player was told: %v", value, told)
		}
	})
}
