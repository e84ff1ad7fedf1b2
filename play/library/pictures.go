package library

import (
	"context"
	"image"
	"runtime"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"twoup/emu"
	"twoup/saves"
)

const (
	// maxPictures is how many are kept in memory, at up to 300 KB each. Fewer
	// may be wanted at once, so that none pushes out another that is wanted.
	maxPictures, maxWanted = 88, 64
	maxReaders             = 2
)

// Pictures loads games' pictures in the background, for one screen. A game's
// picture is the player's own art, or else where they last played, or else its
// title screen, which is found by running the game. Any goroutine may use it.
type Pictures struct {
	source       pictureSource
	maxRenderers int
	changed      func()
	workers      sync.WaitGroup

	mu                 sync.Mutex
	loaded             *simplelru.LRU[pictureKey, *loadedPicture]
	wanted             []Entry
	mayRender          bool
	readers, renderers int
	// running cancels the work on each game that has a worker.
	running map[pictureKey]func()
}

// pictureKey has the file as well as the ROM, since the player's art goes by the file's name.
type pictureKey struct {
	rom    emu.Hash
	source string
}

func keyOf(entry Entry) pictureKey { return pictureKey{entry.SHA256, entry.Source} }

type loadedPicture struct {
	image image.Image
	next  pictureStep
}

// pictureStep is what must be done next for a game's picture.
type pictureStep uint8

const (
	stepRead pictureStep = iota
	stepRender
	stepDone
)

// NewPictures returns a loader that calls changed, on any goroutine, when Get has something new.
func NewPictures(store *saves.Store, changed func()) *Pictures {
	return newPictures(newDiskPictures(store), min(runtime.GOMAXPROCS(0), 4), changed)
}

func newPictures(source pictureSource, maxRenderers int, changed func()) *Pictures {
	loaded, _ := simplelru.NewLRU[pictureKey, *loadedPicture](maxPictures, nil) // it fails only for a size of zero
	return &Pictures{source: source, maxRenderers: maxRenderers, changed: changed, loaded: loaded, running: map[pictureKey]func(){}}
}

// Get is a game's picture, or nil if there is none so far.
func (p *Pictures) Get(entry Entry) image.Image {
	p.mu.Lock()
	defer p.mu.Unlock()
	if picture, ok := p.loaded.Get(keyOf(entry)); ok {
		return picture.image
	}
	return nil
}

// Want names the games whose pictures to load, the most urgent first, and stops
// the work on all others. Without mayRender no game is run, which leaves the
// processor to a game that is being played.
func (p *Pictures) Want(entries []Entry, mayRender bool) {
	entries = entries[:min(len(entries), maxWanted)]
	p.mu.Lock()
	defer p.mu.Unlock()
	if mayRender == p.mayRender && slices.EqualFunc(entries, p.wanted, func(a, b Entry) bool { return keyOf(a) == keyOf(b) }) {
		return
	}
	p.wanted, p.mayRender = slices.Clone(entries), mayRender
	for key, cancel := range p.running {
		if !mayRender || !slices.ContainsFunc(entries, func(entry Entry) bool { return keyOf(entry) == key }) {
			cancel()
		}
	}
	p.startWorkers()
}

// Reload has every picture looked for again, as after a game has been played.
// Get gives the old picture until the new one is there.
func (p *Pictures) Reload() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, picture := range p.loaded.Values() {
		picture.next = stepRead
	}
	p.startWorkers()
}

// Close stops all work, and waits until it has stopped.
func (p *Pictures) Close() {
	p.Want(nil, false)
	p.workers.Wait()
}

// startWorkers needs mu held. Reading has workers of its own, so that a picture
// on the disk never waits for a game to be run.
func (p *Pictures) startWorkers() {
	for _, entry := range p.wanted {
		picture, ok := p.loaded.Get(keyOf(entry))
		if !ok {
			picture = &loadedPicture{}
			p.loaded.Add(keyOf(entry), picture)
		}
		switch {
		case p.running[keyOf(entry)] != nil:
		case picture.next == stepRead && p.readers < maxReaders:
			p.startWorker(entry, picture, &p.readers, func(context.Context) loadedPicture {
				if found, settled := p.source.read(entry); settled {
					return loadedPicture{found, stepDone}
				}
				return loadedPicture{next: stepRender}
			})
		case picture.next == stepRender && p.mayRender && p.renderers < p.maxRenderers:
			p.startWorker(entry, picture, &p.renderers, func(ctx context.Context) loadedPicture {
				if title := p.source.render(ctx, entry); title != nil || ctx.Err() == nil {
					return loadedPicture{title, stepDone}
				}
				return loadedPicture{next: stepRender}
			})
		}
	}
}

func (p *Pictures) startWorker(entry Entry, picture *loadedPicture, count *int, step func(context.Context) loadedPicture) {
	ctx, cancel := context.WithCancel(context.Background())
	p.running[keyOf(entry)] = cancel
	*count++
	p.workers.Go(func() {
		defer cancel()
		result := step(ctx)
		p.mu.Lock()
		isNew := result.image != picture.image
		*picture = result
		delete(p.running, keyOf(entry))
		*count--
		p.startWorkers()
		p.mu.Unlock()
		if isNew {
			p.changed()
		}
	})
}
