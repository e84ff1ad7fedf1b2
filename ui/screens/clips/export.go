// Package clips saves clips from the window: the last seconds of a game, or a
// part of a replay.
package clips

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"twoup/play"
	"twoup/ui/clip"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// folder is where clips go, inside the data folder.
const folder = "clips"

// export is one clip being written in the background, and the dialog that shows it.
type export struct {
	sh     *shell.Shell
	job    clip.Job
	ctx    context.Context
	cancel context.CancelFunc
	// outlivesDialog lets the player return to a game while the clip is written.
	outlivesDialog bool

	framesDone atomic.Int64
	percent    int
	// path is set once the clip is whole, and caveat then says what it lacks.
	path, caveat string
}

func newExport(sh *shell.Shell, footage *play.Footage) *export {
	e := &export{sh: sh}
	e.ctx, e.cancel = context.WithCancel(context.Background())
	e.job = clip.Job{Footage: footage, Picture: sh.Settings.Picture, Progress: func(frames int) { e.framesDone.Store(int64(frames)) }}
	return e
}

// Export writes footage to the clips folder, behind a dialog that shows the progress.
func Export(sh *shell.Shell, footage *play.Footage, format clip.Format) {
	if err := format.Check(); err != nil {
		sh.Dialogs.Alert("This needs ffmpeg", err)
		return
	}
	e := newExport(sh, footage)
	sh.Screens.Push(e)
	sh.Tasks.GoBeforeExit(func() {
		path, err := e.write(format)
		sh.Tasks.Post(func() { e.finish(path, "", err) })
	})
}

func (e *export) write(format clip.Format) (path string, err error) {
	path = e.sh.Store.DatedPath(folder, e.job.Footage.Game.Info.Title, string(format))
	return path, e.job.Write(e.ctx, path)
}

// finish tells the outcome: in the dialog if that is open, and otherwise in a toast.
func (e *export) finish(path, caveat string, err error) {
	e.cancel()
	switch open := e.sh.Screens.Has(e); {
	case errors.Is(err, context.Canceled):
	case err != nil && e.sh.Screens.IsTop(e):
		e.sh.Screens.Remove(e)
		e.sh.Dialogs.Alert("The clip is not saved", err)
	case err != nil:
		e.sh.Screens.Remove(e)
		e.sh.Toasts.Warn(fmt.Errorf("the clip is not saved: %w", err))
	case open:
		e.path, e.caveat = path, caveat
		e.sh.Screens.Focus(e, "")
	default:
		e.sh.Toasts.Show("Saved in the clips folder as " + filepath.Base(path))
		if caveat != "" {
			e.sh.Toasts.Show(caveat)
		}
	}
}

func (e *export) Progress() (title string, done float64) {
	return "Saving the clip", float64(e.framesDone.Load()) / float64(e.job.Footage.Frames)
}

func (e *export) Cancel() { e.cancel() }

func (e *export) Tick() {
	if percent := 100 * int(e.framesDone.Load()) / e.job.Footage.Frames; percent != e.percent {
		e.percent = percent
		e.sh.Refresh()
	}
}

func (e *export) Close() {
	if !e.outlivesDialog {
		e.cancel()
	}
}

func (e *export) View() w.Widget {
	dismiss := func() { e.sh.Screens.Remove(e) }
	if e.path != "" {
		return w.Dialog{
			Title: "The clip is saved", Icon: w.IconCheck, Color: w.Good, Text: filepath.Base(e.path), OnBack: dismiss,
			Body: w.If(e.caveat != "", w.Notice(e.caveat, w.Caution)),
			Buttons: []w.Widget{
				w.Button{Label: "Done", OnPress: dismiss},
				w.Button{Label: "Show in folder", Icon: w.IconFolderOpen, Kind: w.Primary, Default: true, OnPress: func() { show(e.sh, filepath.Dir(e.path), e.path) }},
			},
		}
	}
	buttons := []w.Widget{w.Button{Label: "Cancel", OnPress: func() { e.cancel(); dismiss() }}}
	if e.outlivesDialog {
		buttons = append(buttons, w.Button{Label: "Finish it in the background", Kind: w.Primary, Default: true, OnPress: dismiss})
	}
	title, done := e.Progress()
	return w.Dialog{
		Title: title, Icon: w.IconFilm, OnBack: dismiss, Buttons: buttons,
		Body: w.Row(w.Gap, w.Grow(w.Progress(done)), w.Sized(48, 0, w.Text{Text: fmt.Sprintf("%d%%", e.percent), Align: w.End})),
	}
}
