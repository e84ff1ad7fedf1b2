// Package sound plays a console's sound through oto, resampled at a ratio that
// keeps the delay short and steady. Without a device it is silent.
package sound

import (
	"encoding/binary"
	"math"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// The range of Options.Latency, in milliseconds.
const (
	MinLatency = 40
	MaxLatency = 200
)

const (
	frameBytes = channels * 4
	// consoleFrame is the part of the latency that is the console's own: its
	// sound comes a frame at a time.
	consoleFrame = 17 * time.Millisecond
	// restAfter is how long the device runs on with nothing to play. At rest it
	// costs no CPU.
	restAfter = time.Second
)

// Options are the player's settings.
type Options struct {
	// Volume is in percent.
	Volume int  `toml:"volume"`
	Muted  bool `toml:"muted"`
	// Latency is the whole delay from the console to the device, in milliseconds.
	Latency int `toml:"latency_ms"`
}

// DefaultOptions suit most computers.
func DefaultOptions() Options { return Options{Volume: 100, Latency: 60} }

// buffers divides the latency between the device and the queue before it.
func (o Options) buffers() (device, queue time.Duration) {
	total := time.Duration(min(max(o.Latency, MinLatency), MaxLatency))*time.Millisecond - consoleFrame
	device = min(total*2/5, 40*time.Millisecond)
	return device, total - device
}

// gain follows the ear, to which half the amplitude is far more than half as loud.
func (o Options) gain() float64 {
	if o.Muted {
		return 0
	}
	return math.Pow(float64(min(max(o.Volume, 0), 100))/100, 2)
}

// Output is the sound device, opened when it is first needed. oto allows a
// process only one. Its methods may be called from any goroutine.
type Output struct {
	notify func(string)
	open   sync.Once

	mu      sync.Mutex
	arrived sync.Cond
	options Options
	stream  stream
	// queue is what oto has not fetched yet. It fetches at once, so the buffer
	// that matters is its player's.
	queue []frame

	context *oto.Context
	player  *oto.Player
	rest    *time.Timer
	resting bool
}

// NewOutput returns an output that calls notify, once, if there is no device.
func NewOutput(notify func(string)) *Output {
	o := &Output{notify: notify}
	o.arrived.L = &o.mu
	o.Configure(DefaultOptions())
	return o
}

// Configure applies settings. The device's own share of the latency is fixed
// once it is open.
func (o *Output) Configure(options Options) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.options = options
	_, o.stream.target = options.buffers()
	if o.player != nil {
		o.player.SetVolume(options.gain())
	}
}

// Play queues one frame of interleaved stereo. It never waits for the device.
func (o *Output) Play(samples []int16, rate int) {
	o.open.Do(func() { go o.openDevice() })
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.player == nil || len(samples) == 0 {
		return
	}
	if o.resting {
		o.resting = false
		go o.wake()
	}
	o.rest.Reset(restAfter)
	level := durationOf(len(o.queue) + o.player.BufferedSize()/frameBytes)
	o.queue = o.stream.convert(o.queue, samples, rate, level)
	o.arrived.Signal()
}

// FadeOut ends the sound softly. Call it when the game stops making any.
func (o *Output) FadeOut() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.player != nil && !o.resting {
		o.queue = o.stream.fadeOut(o.queue)
		o.arrived.Signal()
	}
}

func (o *Output) openDevice() {
	o.mu.Lock()
	buffer, _ := o.options.buffers()
	o.mu.Unlock()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE,
		BufferSize: buffer, ApplicationName: "twoup",
	})
	if err == nil {
		<-ready
		err = context.Err()
	}
	if err != nil {
		o.notify("No sound device could be opened, so the game is silent.")
		return
	}

	o.mu.Lock()
	defer o.mu.Unlock()
	o.context, o.player = context, context.NewPlayer(source{o})
	// The player is never filled: it holds what the stream gives it, and the
	// stream decides how much that is.
	o.player.SetBufferSize(framesIn(2*MaxLatency*time.Millisecond) * frameBytes)
	o.player.SetVolume(o.options.gain())
	o.player.Play()
	o.rest = time.AfterFunc(restAfter, o.sleep)
}

// A device that fails to sleep or wake has failed for good, and is silent.
func (o *Output) sleep() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.resting = true
	_ = o.context.Suspend()
}

func (o *Output) wake() { _ = o.context.Resume() }

// source is the output's queue as oto reads it.
type source struct{ *Output }

// Read waits for sound, since oto would poll a reader that gave it none.
func (s source) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) == 0 {
		s.arrived.Wait()
	}
	n := min(len(p)/frameBytes, len(s.queue))
	for i, f := range s.queue[:n] {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(f[0]))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(f[1]))
	}
	s.queue = s.queue[:copy(s.queue, s.queue[n:])]
	return n * frameBytes, nil
}
