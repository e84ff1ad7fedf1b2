package sound

import (
	"errors"
	"io"
	"time"
	_ "unsafe" // for go:linkname

	"github.com/ebitengine/oto/v3"
)

// device is an open sound device, which reads its sound from a source.
type device interface {
	// BufferedSize is the bytes that were read from the source and not yet played.
	BufferedSize() int
	SetVolume(gain float64)
	Suspend() error
	Resume() error
	// Err is not nil once the device has been lost, which is for good.
	Err() error
}

// opener opens the system's default device, with a buffer of some length.
type opener func(buffer time.Duration, source io.Reader) (device, error)

// otoContextCreated is oto's guard against a second context. oto can neither
// close a context nor revive one whose device has gone, so clearing the guard is
// the only way to get sound back without a restart. The contexts share nothing
// once the first has failed. A test holds the name to oto's source.
//
//go:linkname otoContextCreated github.com/ebitengine/oto/v3.contextCreated
var otoContextCreated bool

type otoDevice struct {
	*oto.Context
	*oto.Player
}

func (d otoDevice) Err() error { return d.Context.Err() }

var errNoDevice = errors.New("the system has no sound device")

// openOto is the real opener. It must not be called while an earlier device works.
func openOto(buffer time.Duration, source io.Reader) (device, error) {
	if !mayHaveDevice() {
		return nil, errNoDevice
	}
	otoContextCreated = false
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE,
		BufferSize: buffer, ApplicationName: "twoup",
	})
	if err != nil {
		return nil, err
	}
	if <-ready; context.Err() != nil {
		return nil, context.Err()
	}
	// The player is never filled: it holds what the stream gives it, and the
	// stream decides how much that is.
	player := context.NewPlayer(source)
	player.SetBufferSize(framesIn(2*MaxLatency*time.Millisecond) * frameBytes)
	player.Play()
	return otoDevice{context, player}, nil
}
