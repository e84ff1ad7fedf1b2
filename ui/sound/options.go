package sound

import (
	"math"
	"time"
)

// The range of Options.Latency, in milliseconds.
const (
	MinLatency = 40
	MaxLatency = 200
)

const (
	// consoleFrame is the part of the latency that is the console's own: its
	// sound comes a frame at a time.
	consoleFrame = 17 * time.Millisecond
	// macOS splits the device's buffer in four, and risks crackling when those
	// parts are very short. SDL too keeps at least 30 ms queued there.
	minMacBuffer = 32 * time.Millisecond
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
func (o Options) buffers(goos string) (device, queue time.Duration) {
	total := time.Duration(min(max(o.Latency, MinLatency), MaxLatency))*time.Millisecond - consoleFrame
	device = min(total*2/5, 40*time.Millisecond)
	if queue = total - device; goos == "darwin" {
		device = max(device, minMacBuffer)
	}
	return device, queue
}

// gain follows the ear, to which half the amplitude is far more than half as loud.
func (o Options) gain() float64 {
	if o.Muted {
		return 0
	}
	return math.Pow(float64(min(max(o.Volume, 0), 100))/100, 2)
}
