// Package watch is the screens on which recorded matches are picked and played.
package watch

import (
	"context"
	"slices"
	"time"

	"twoup/saves"
	"twoup/ui/screens/clips"
	"twoup/ui/screens/files"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

type listScreen struct {
	sh      *shell.Shell
	replays []saves.ReplayFile
	loaded  bool

	// summaries are by path. They are made one at a time, for the rows from firstInView up to endInView.
	summaries              map[string]summary
	firstInView, endInView int
	summarizing            bool
	ctx                    context.Context
	cancel                 context.CancelFunc
}

// List shows the matches in the data folder.
func List(sh *shell.Shell) {
	s := &listScreen{sh: sh, summaries: map[string]summary{}}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	sh.Screens.Push(s)
	sh.Tasks.Go(s, func() func() {
		replays := sh.Store.Replays()
		return func() {
			s.replays, s.loaded = replays, true
			sh.Screens.Focus(s, "")
		}
	})
}

func (s *listScreen) Tick() {
	for i := s.firstInView; i < min(s.endInView, len(s.replays)) && !s.summarizing && s.sh.Screens.IsTop(s); i++ {
		path := s.replays[i].Path
		if _, made := s.summaries[path]; made {
			continue
		}
		s.summarizing = true
		s.sh.Tasks.Go(s, func() func() {
			made := summarize(s.ctx, path, s.sh.Library, s.sh.Store)
			return func() { s.summaries[path], s.summarizing = made, false }
		})
	}
}

func (s *listScreen) Close() { s.cancel() }

func (s *listScreen) View() w.Widget {
	var body w.Widget
	switch {
	case len(s.replays) > 0:
		inView := func(first, end int) { s.firstInView, s.endInView = first, end }
		body = w.Scroll{ID: "replays", Child: w.Grid{Count: len(s.replays), Gap: w.Gap, Cell: s.row, OnView: inView}}
	case s.loaded:
		body = w.Empty(w.IconFilm, "No replays yet", "Every match that you play or watch is recorded here.", nil)
	}
	return w.Page{
		Title: "Replays", Subtitle: "The oldest are deleted to make room", Body: body,
		Trailing: w.Row(w.Tight,
			w.Button{Label: "Clips", Icon: w.IconFilm, OnPress: func() { clips.ShowFolder(s.sh) }},
			w.Button{Label: "Open a file", Icon: w.IconFolderOpen, OnPress: s.browse},
		),
		OnBack: func() { s.sh.Screens.Remove(s) },
	}
}

func (s *listScreen) row(i int) w.Widget {
	file := s.replays[i]
	summary, detail := s.summaries[file.Path], "Played "+games.When(file.Modified, time.Now())
	if summary.text != "" {
		detail += " · " + summary.text
	}
	return w.Item{
		ID: file.Path, Title: games.Title(file.Title), Detail: detail, Default: i == 0,
		Leading:   w.Sized(80, 60, w.Picture{Image: summary.picture, Icon: w.IconFilm}),
		Trailing:  w.If(file.Kept, w.Badge("Kept", w.IconSave, w.Good)),
		OnPress:   func() { Open(s.sh, file.Path) },
		Shortcuts: []w.Shortcut{{Action: w.Remove, Label: "Delete", Do: func() { s.askToDelete(file) }}},
	}
}

func (s *listScreen) askToDelete(file saves.ReplayFile) {
	s.sh.Dialogs.Confirm("Delete this replay?", "The recording of "+games.Title(file.Title)+" cannot be brought back.", "Delete", func() {
		if err := file.Delete(); err != nil {
			s.sh.Dialogs.Alert("The replay is still there", err)
			return
		}
		s.replays = slices.DeleteFunc(s.replays, func(other saves.ReplayFile) bool { return other.Path == file.Path })
	})
}

func (s *listScreen) browse() {
	files.Choose(s.sh, files.Request{
		Title: "Open a replay", Extensions: []string{saves.ReplayExtension[1:]},
		OnChoose: func(path string) { Open(s.sh, path) },
	})
}
