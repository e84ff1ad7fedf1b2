package play

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"twoup/emu"
)

const (
	// RecentLength is how much play, in the game's own time, is at hand for a clip.
	RecentLength = 30 * time.Second

	// framesPerSegment bounds the frames that must be run again before a clip's first.
	framesPerSegment = 300
	// maxSegments bounds the memory of somebody who loads or rewinds without pause.
	maxSegments = 64
)

// recentPlay keeps the last RecentLength of play as a few snapshots and the
// inputs that followed them, which costs a frame next to nothing. One goroutine
// records, and any may ask for the footage.
type recentPlay struct {
	mu       sync.Mutex
	game     *Game
	info     emu.Info
	segments []segment
}

// segment is frames that ran one after another. Nothing in it is overwritten,
// so a copy of the struct stays valid while inputs grows.
type segment struct {
	machine  emu.Machine
	snapshot []byte
	inputs   []emu.Input
	// continues says that snapshot is where the segment before ended.
	continues bool
}

// cut goes on from a console's present state, which does not follow from the
// last frame: the game has begun, or has been loaded, rewound or reconfigured.
func (r *recentPlay) cut(game *Game, console emu.Console) {
	r.mu.Lock()
	defer r.mu.Unlock()
	info := console.Info()
	if info.SHA256 != r.info.SHA256 || info.Region != r.info.Region {
		r.segments = nil // a clip has one title and one frame rate
	}
	r.game, r.info = game, info
	r.push(segment{machine: console.Machine(), snapshot: console.State().Save(nil)})
}

// add records a frame that has run. Now and then it calls after, for a snapshot
// from after that frame which it may keep.
func (r *recentPlay) add(input emu.Input, after func() []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	last := &r.segments[len(r.segments)-1]
	if last.inputs = append(last.inputs, input); len(last.inputs) == framesPerSegment {
		r.push(segment{machine: last.machine, snapshot: after(), continues: true})
	}
}

func (r *recentPlay) push(next segment) {
	next.inputs = make([]emu.Input, 0, framesPerSegment)
	r.segments = slices.DeleteFunc(r.segments, func(s segment) bool { return len(s.inputs) == 0 })
	r.segments = append(r.segments, next)
	for len(r.segments) > maxSegments || framesIn(r.segments[1:]) >= r.wantedFrames()+pictureFrames {
		r.segments = slices.Delete(r.segments, 0, 1)
	}
}

func (r *recentPlay) wantedFrames() int {
	return int(math.Round(RecentLength.Seconds() * r.info.FrameRate.Hz()))
}

func framesIn(segments []segment) (frames int) {
	for _, s := range segments {
		frames += len(s.inputs)
	}
	return frames
}

// footage is nil until a frame has run.
func (r *recentPlay) footage(presentation emu.Presentation) *Footage {
	r.mu.Lock()
	defer r.mu.Unlock()
	game, segments, held := r.game, slices.Clone(r.segments), framesIn(r.segments)
	if held == 0 {
		return nil
	}
	frames := min(held, r.wantedFrames())
	return &Footage{Game: game, Info: r.info, Frames: frames, run: func(ctx context.Context, show func(emu.Console) error) error {
		return runSegments(ctx, game, presentation, segments, held-frames, show)
	}}
}

func runSegments(ctx context.Context, game *Game, presentation emu.Presentation, segments []segment, skip int, show func(emu.Console) error) (err error) {
	var console emu.Console
	for _, s := range segments {
		if console == nil || !s.continues {
			if console, err = game.bootExactly(emu.Config{Machine: s.machine, Presentation: presentation}); err != nil {
				return err
			}
			console.State().Restore(s.snapshot)
		}
		for _, input := range s.inputs {
			console.Step(input, skip <= pictureFrames)
			if skip > 0 {
				skip, err = skip-1, yield(ctx)
			} else {
				err = show(console)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Recent is the last RecentLength of play, or nil if no frame has run. A load
// or a rewind shows in it as a cut.
func (o *Offline) Recent() (footage *Footage) {
	_ = o.ask(func(l *offlineLoop) error { footage = l.recent.footage(l.config.Presentation); return nil }) // a game that has ended gives nil
	return footage
}

// Recent is the last RecentLength of the room's confirmed frames, or nil if this
// computer has run none. A new match or a shared state shows in it as a cut.
func (r *Room) Recent() *Footage {
	var presentation emu.Presentation
	if own := r.presentation.Load(); own != nil {
		presentation = *own
	}
	settings := r.Status().Room.Settings
	presentation.View.Viewport, presentation.View.Confined = settings.Viewport, settings.Confined
	return r.recent.footage(presentation)
}
