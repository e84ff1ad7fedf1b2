// Package sound plays a console's sound through oto, resampled at a ratio that
// keeps the delay short and steady. Without a device it is silent, and goes on
// looking for one.
package sound

import (
	"encoding/binary"
	"io"
	"math"
	"runtime"
	"sync"
	"time"
)

const (
	frameBytes = channels * 4
	// suspendAfter is how long the device runs on with nothing to play. A
	// suspended device costs no CPU.
	suspendAfter = time.Second
	// A missing device is looked for after firstRetry, and then ever less often.
	firstRetry, longestRetry = 2 * time.Second, 10 * time.Second
)

// What the player is told of the device.
const (
	noDeviceMessage   = "No sound device could be opened, so the game is silent until there is one."
	deviceLostMessage = "The sound device has gone, so the game is silent until it is back."
	deviceBackMessage = "Sound is back."
)

// Output is the sound device, opened when it is first needed and again after it
// was lost. A process may have only one. Its methods may be called from any goroutine.
type Output struct {
	notify func(string)
	open   opener

	mu      sync.Mutex
	arrived sync.Cond
	options Options
	stream  stream
	// queue is what the device has not fetched yet. It fetches at once, so the
	// buffer that matters is the device's own.
	queue []frame

	// device is nil while there is none. generation counts the devices that have failed.
	device     device
	generation int
	opening    bool
	// retryDelay is zero unless the player has been told that there is no device.
	retryDelay time.Duration
	retryAt    time.Time

	idle      *time.Timer
	suspended bool
}

// NewOutput returns an output that calls notify when sound is lost or comes
// back. notify must return at once, and must not call the output.
func NewOutput(notify func(string)) *Output { return newOutput(notify, openOto) }

func newOutput(notify func(string), open opener) *Output {
	o := &Output{notify: notify, open: open}
	o.arrived.L = &o.mu
	o.idle = time.AfterFunc(suspendAfter, o.suspend)
	o.Configure(DefaultOptions())
	return o
}

// Configure applies settings. The device's own share of the latency is fixed
// once it is open.
func (o *Output) Configure(options Options) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.options = options
	_, o.stream.target = options.buffers(runtime.GOOS)
	if o.device != nil {
		o.device.SetVolume(options.gain())
	}
}

// Play queues one frame of interleaved stereo. It never waits for the device.
func (o *Output) Play(samples []int16, rate int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.watchDevice(); o.device == nil || len(samples) == 0 {
		return
	}
	if o.suspended {
		o.suspended = false
		go func(d device) { _ = d.Resume() }(o.device) // a failure shows in the device's Err
	}
	o.idle.Reset(suspendAfter)
	level := durationOf(len(o.queue) + o.device.BufferedSize()/frameBytes)
	o.queue = o.stream.convert(o.queue, samples, rate, level)
	o.arrived.Broadcast()
}

// FadeOut ends the sound softly. Call it when the game stops making any.
func (o *Output) FadeOut() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.device != nil && !o.suspended {
		o.queue = o.stream.fadeOut(o.queue)
		o.arrived.Broadcast()
	}
}

// watchDevice drops a device that has been lost, and starts to open one when it is time to.
func (o *Output) watchDevice() {
	if o.device != nil && o.device.Err() != nil {
		o.device, o.queue, o.suspended = nil, nil, false
		o.retryLater(deviceLostMessage)
	}
	if o.device == nil && !o.opening && !time.Now().Before(o.retryAt) {
		o.opening = true
		buffer, _ := o.options.buffers(runtime.GOOS)
		go o.openDevice(buffer, source{o, o.generation})
	}
}

// retryLater also ends the source of the device that has failed.
func (o *Output) retryLater(message string) {
	if o.retryDelay == 0 {
		o.notify(message)
	}
	o.retryDelay = min(max(2*o.retryDelay, firstRetry), longestRetry)
	o.retryAt = time.Now().Add(o.retryDelay)
	o.generation++
	o.arrived.Broadcast()
}

func (o *Output) openDevice(buffer time.Duration, from source) {
	opened, err := o.open(buffer, from)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.opening = false; err != nil {
		o.retryLater(noDeviceMessage)
		return
	}
	if o.retryDelay != 0 {
		o.notify(deviceBackMessage)
	}
	o.device, o.retryDelay = opened, 0
	opened.SetVolume(o.options.gain())
	o.idle.Reset(suspendAfter)
}

func (o *Output) suspend() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.device != nil {
		o.suspended = true
		_ = o.device.Suspend() // a failure shows in the device's Err
	}
}

// source is the output's queue as one device reads it.
type source struct {
	output     *Output
	generation int
}

// Read waits for sound, since oto would poll a reader that gave it none.
func (s source) Read(p []byte) (int, error) {
	o := s.output
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue) == 0 && o.generation == s.generation {
		o.arrived.Wait()
	}
	if o.generation != s.generation {
		return 0, io.EOF
	}
	n := min(len(p)/frameBytes, len(o.queue))
	for i, f := range o.queue[:n] {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(f[0]))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(f[1]))
	}
	o.queue = o.queue[:copy(o.queue, o.queue[n:])]
	return n * frameBytes, nil
}
