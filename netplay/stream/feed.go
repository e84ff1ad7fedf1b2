package stream

import (
	"context"
	"sync"
	"time"

	"twoup/emu"
	"twoup/netplay/wire"
)

// These bound what waits for a Feed whose link is slow to take packets.
const (
	maxWaitingSamples  = channels * frameSamples * wire.MaxSoundFrames
	maxWaitingFeedback = 16
)

// Feed runs a Sender on a goroutine of its own, so that coding costs the game's
// goroutine only a copy of the frame. Its methods never wait.
type Feed struct {
	epoch time.Time
	wake  chan struct{}

	mu sync.Mutex
	// picture is the newest, of the given frame. isNew says that it has not been coded.
	picture  emu.Picture
	frame    int
	isNew    bool
	samples  []int16
	feedback []timedFeedback
}

type timedFeedback struct {
	at       time.Duration
	feedback wire.StreamFeedback
}

// NewFeed makes a Feed, which does nothing until it is Run.
func NewFeed() *Feed { return &Feed{epoch: time.Now(), wake: make(chan struct{}, 1)} }

// AddFrame hands over a frame that the host has shown. Its picture replaces one that is still waiting.
func (f *Feed) AddFrame(frame int, picture emu.Picture, sound []int16) {
	f.update(func() {
		f.picture.CopyFrom(picture)
		f.frame, f.isNew = frame, true
		if len(f.samples) < maxWaitingSamples {
			f.samples = append(f.samples, sound...)
		}
	})
}

// AddFeedback hands over what the guest has just sent.
func (f *Feed) AddFeedback(feedback *wire.StreamFeedback) {
	f.update(func() {
		f.feedback = append(f.feedback[:min(len(f.feedback), maxWaitingFeedback)], timedFeedback{time.Since(f.epoch), *feedback})
	})
}

func (f *Feed) update(change func()) {
	f.mu.Lock()
	change()
	f.mu.Unlock()
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// Run streams until ctx ends. send must send its packet at once, and may then wait
// for as long as the uplink needs.
func (f *Feed) Run(ctx context.Context, id wire.StreamID, send func(packet []byte)) error {
	sender, err := NewSender(id)
	timer := time.NewTimer(0)
	defer timer.Stop()
	var buffer []byte
	var spare emu.Picture
	for err == nil && ctx.Err() == nil {
		if err = f.takeNews(sender); err != nil {
			break
		}
		now := time.Since(f.epoch)
		if packet, ok := sender.Next(now); ok {
			if buffer, err = wire.AppendStream(buffer[:0], &packet); err == nil {
				send(buffer)
			}
		} else if frame, ok := f.takePicture(sender, &spare); ok {
			err = sender.AddPicture(frame, spare)
		} else {
			timer.Reset(min(sender.Deadline()-now, time.Hour))
			select {
			case <-f.wake:
			case <-timer.C:
			case <-ctx.Done():
			}
		}
	}
	return err
}

func (f *Feed) takeNews(sender *Sender) error {
	f.mu.Lock()
	samples, feedback := f.samples, f.feedback
	f.samples, f.feedback = nil, nil
	f.mu.Unlock()
	for i := range feedback {
		sender.Receive(feedback[i].at, &feedback[i].feedback)
	}
	return sender.AddSound(samples)
}

// takePicture swaps the waiting picture with spare, if there is one and the link has room for it.
func (f *Feed) takePicture(sender *Sender, spare *emu.Picture) (frame int, ok bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.isNew || !sender.WantsPicture() {
		return 0, false
	}
	f.picture, *spare, f.isNew = *spare, f.picture, false
	return f.frame, true
}
