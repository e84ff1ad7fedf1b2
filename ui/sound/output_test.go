package sound

import (
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebitengine/oto/v3"
)

// headset is a device that can be switched off. Once off, it stays off.
type headset struct {
	off   atomic.Bool
	heard atomic.Int64
	gain  float64
}

func (h *headset) BufferedSize() int      { return 0 }
func (h *headset) SetVolume(gain float64) { h.gain = gain }
func (h *headset) Suspend() error         { return nil }
func (h *headset) Resume() error          { return nil }

func (h *headset) Err() error {
	if h.off.Load() {
		return errNoDevice
	}
	return nil
}

func TestSoundComesBackWithItsDevice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var plugged atomic.Pointer[headset]
		var told []string
		attempts := 0
		output := newOutput(func(message string) { told = append(told, message) }, func(_ time.Duration, source io.Reader) (device, error) {
			attempts++
			h := plugged.Load()
			if h == nil || h.off.Load() {
				return nil, errNoDevice
			}
			go func() { // synctest fails the test if this outlives its device
				buffer := make([]byte, 4096)
				for n, err := source.Read(buffer); !errors.Is(err, io.EOF); n, err = source.Read(buffer) {
					h.heard.Add(int64(n))
				}
			}()
			return h, nil
		})
		output.Configure(Options{Volume: 50})
		play := func(length time.Duration) {
			for range length / (100 * time.Millisecond) {
				output.Play(make([]int16, 160), sampleRate)
				time.Sleep(100 * time.Millisecond)
			}
			synctest.Wait()
		}

		if play(time.Minute); attempts > 8 {
			t.Errorf("a minute without a device took %d attempts", attempts)
		}
		for _, h := range []*headset{{}, {}} {
			plugged.Store(h)
			if play(longestRetry + time.Second); h.heard.Load() == 0 || h.gain != 0.25 {
				t.Errorf("the device got %d bytes at a gain of %v", h.heard.Load(), h.gain)
			}
			h.off.Store(true)
			play(time.Minute)
		}
		want := []string{noDeviceMessage, deviceBackMessage, deviceLostMessage, deviceBackMessage, deviceLostMessage}
		if !slices.Equal(told, want) {
			t.Errorf("the player was told %q", told)
		}
	})
}

func TestTheGuardThatIsClearedIsOtos(t *testing.T) {
	otoContextCreated = true
	defer func() { otoContextCreated = false }()
	if _, _, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sampleRate, ChannelCount: channels}); err == nil {
		t.Error("oto no longer reads contextCreated, so a lost device cannot be opened again")
	}
}

func TestOnlyMacOSGetsALongerBuffer(t *testing.T) {
	options := Options{Latency: MinLatency}
	device, queue := options.buffers("linux")
	macDevice, macQueue := options.buffers("darwin")
	if consoleFrame+device+queue != MinLatency*time.Millisecond || macDevice < 30*time.Millisecond || macQueue != queue {
		t.Errorf("%v and %v, and on macOS %v and %v", device, queue, macDevice, macQueue)
	}
}
