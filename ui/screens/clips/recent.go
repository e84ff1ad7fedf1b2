package clips

import (
	"fmt"
	"time"

	"twoup/play"
	"twoup/ui/clip"
	"twoup/ui/shell"
)

// maxUnfinished keeps a key that is pressed again and again from queueing minutes of work.
const maxUnfinished = 3

// Saver saves the last seconds of a running game. It writes one clip at a
// time, and finishes each even if the game is closed or the program quits.
type Saver struct {
	sh         *shell.Shell
	queue      *shell.Queue
	unfinished int
}

// NewSaver is for one game's or one room's screen.
func NewSaver(sh *shell.Shell) *Saver { return &Saver{sh: sh, queue: sh.NewQueue()} }

// Save is for the hotkey, and keeps out of the game's way. A nil footage has no frames.
func (s *Saver) Save(footage *play.Footage) {
	if s.start(footage) != nil {
		s.sh.Toasts.Feedback(fmt.Sprintf("Saving the last %v s as a clip", max(footage.Length().Round(time.Second).Seconds(), 1)))
	}
}

// SaveWithDialog is Save for a menu. It shows the progress, and then offers the folder.
func (s *Saver) SaveWithDialog(footage *play.Footage) {
	if e := s.start(footage); e != nil {
		s.sh.Screens.Push(e)
	}
}

func (s *Saver) start(footage *play.Footage) *export {
	switch {
	case footage == nil:
		s.sh.Toasts.Feedback("There is nothing to save yet")
		return nil
	case s.unfinished == maxUnfinished:
		s.sh.Toasts.Feedback("Your earlier clips are still being saved")
		return nil
	}
	s.unfinished++
	e := newExport(s.sh, footage)
	e.outlivesDialog = true
	ended := s.sh.Tasks.Track(e)
	s.queue.Do(func() error {
		path, caveat, err := e.writeVideoOrGIF()
		s.sh.Tasks.Post(func() {
			s.unfinished--
			ended(err != nil && e.ctx.Err() == nil)
			e.finish(path, caveat, err)
		})
		return nil
	})
	return e
}

// writeVideoOrGIF falls back on a GIF if ffmpeg is missing or fails, since the
// moment cannot be played again. The caveat then says why.
func (e *export) writeVideoOrGIF() (path, caveat string, err error) {
	if err = clip.MP4.Check(); err == nil {
		path, err = e.write(clip.MP4)
	}
	if err != nil && e.ctx.Err() == nil {
		caveat = "It is a GIF, without sound. " + shell.Sentence(err)
		path, err = e.write(clip.GIF)
	}
	return path, caveat, err
}
