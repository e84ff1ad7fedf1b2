package stream

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/stream/pixels"
	"twoup/netplay/wire"
)

// A few bytes can describe a huge picture, so a hostile host could keep a guest
// decoding for minutes, and deaf to its player. No picture is therefore begun once
// decodeBudget pixels have been decoded since the last feedback. The rest wait, which
// holds the sender back. Each picture counts as at least leastPictureCost pixels.
const (
	decodeBudget     = pixels.MaxPixels
	leastPictureCost = decodeBudget / wire.StreamWindow
)

var errBadPicture = errors.New("its picture is cut up wrongly")

// Output is given what a Receiver decodes, and must copy what it keeps.
type Output interface {
	Show(picture emu.Picture)
	Play(samples []int16, sampleRate int)
}

// Receiver is a guest's end of one stream. It trusts nothing that the host sends,
// and is not safe for concurrent use.
type Receiver struct {
	// Frame is that of the newest Picture, and Pictures counts all that were decoded.
	Frame    int
	Picture  emu.Picture
	Pictures int

	sampleRate int
	decoder    pixels.Decoder
	sound      soundReceiver
	// chunks holds the window from feedback.Next on, and as many chunks before it,
	// which a parity packet may need.
	chunks [2 * wire.StreamWindow]numberedChunk
	// expected follows the highest chunk that has come.
	expected uint32
	// coded is the picture that is being put together.
	coded []byte
	// decoded counts the pixels since the last Feedback.
	decoded  int
	feedback wire.StreamFeedback
	echoAt   time.Duration
}

type numberedChunk struct {
	sequence uint32
	data     []byte
}

// NewReceiver starts to receive the stream that the host has announced.
func NewReceiver(start *wire.StreamStart) (*Receiver, error) {
	sound, err := newSoundReceiver()
	return &Receiver{sampleRate: start.SampleRate, sound: sound, feedback: wire.StreamFeedback{Stream: start.Stream}}, err
}

// Receive takes in the bytes that follow wire.TagStream. out may be nil. After an
// error the Receiver is of no more use.
func (r *Receiver) Receive(now time.Duration, data []byte, out Output) error {
	var packet wire.StreamPacket
	if err := wire.DecodeStream(data, &packet); err != nil || packet.Stream != r.feedback.Stream {
		return err
	}
	switch packet.Kind {
	case wire.StreamSound:
		err := r.sound.receive(&packet, func(samples []int16) {
			if out != nil {
				out.Play(samples, r.sampleRate)
			}
		})
		if err != nil {
			return err
		}
	case wire.StreamParity:
		r.repair(&packet)
	case wire.StreamChunk:
		if r.store(packet.Sequence, packet.Data) && packet.Data[0]&firstOfPicture != 0 {
			r.feedback.Echoes, r.feedback.Echo, r.echoAt = true, packet.Sequence, now
		}
	}
	before := r.Pictures
	err := r.decodeReady()
	if err == nil && out != nil && r.Pictures > before {
		out.Show(r.Picture)
	}
	return err
}

func (r *Receiver) chunk(sequence uint32) []byte {
	if kept := &r.chunks[sequence%uint32(len(r.chunks))]; kept.sequence == sequence {
		return kept.data
	}
	return nil
}

// store keeps a chunk that is new and within the window, and reports whether it is the highest so far.
func (r *Receiver) store(sequence uint32, data []byte) (highest bool) {
	if sequence-r.feedback.Next >= wire.StreamWindow || r.chunk(sequence) != nil {
		return false
	}
	r.chunks[sequence%uint32(len(r.chunks))] = numberedChunk{sequence, bytes.Clone(data)}
	skipped := int32(sequence - r.expected)
	if skipped >= 0 {
		r.feedback.Missed += uint16(skipped)
		r.expected = sequence + 1
	}
	return skipped >= 0
}

// repair rebuilds a chunk, if it is the only one of a parity packet's group that is missing.
func (r *Receiver) repair(parity *wire.StreamPacket) {
	sum, missing, lost := bytes.Clone(parity.Data), 0, uint32(0)
	for i := range uint32(parity.Count) {
		if chunk := r.chunk(parity.Sequence + i); chunk != nil {
			sum = addToParity(sum, chunk)
		} else {
			missing, lost = missing+1, parity.Sequence+i
		}
	}
	if chunk := remainingChunk(sum); missing == 1 && chunk != nil && r.store(lost, chunk) {
		r.feedback.Missed++
	}
}

// decodeReady decodes the pictures whose chunks have all come, as far as decodeBudget allows.
func (r *Receiver) decodeReady() error {
	for chunk := r.chunk(r.feedback.Next); chunk != nil && r.decoded < decodeBudget; chunk = r.chunk(r.feedback.Next) {
		r.feedback.Next++
		if (chunk[0]&firstOfPicture != 0) != (len(r.coded) == 0) || len(r.coded) > maxPictureSize {
			return errBadPicture
		}
		if r.coded = append(r.coded, chunk[1:]...); chunk[0]&lastOfPicture == 0 {
			continue
		}
		if len(r.coded) < frameNumberSize {
			return errBadPicture
		}
		picture, err := r.decoder.Decode(r.coded[frameNumberSize:])
		if err != nil {
			return fmt.Errorf("its picture cannot be decoded: %w", err)
		}
		r.Frame, r.Picture, r.coded = int(binary.BigEndian.Uint32(r.coded)%wire.MaxFrame), picture, r.coded[:0]
		r.Pictures++
		r.decoded += max(len(picture.Pixels), leastPictureCost)
	}
	return nil
}

// Feedback is what to send the host once a frame, with a new sample of this computer's pads.
func (r *Receiver) Feedback(now time.Duration, pads [room.MaxSharing]emu.PortInput) *wire.StreamFeedback {
	f := &r.feedback
	r.decoded = 0
	f.Later, f.Held = 0, now-r.echoAt
	for i := range uint32(wire.StreamWindow) {
		if r.chunk(f.Next+i) != nil {
			f.Later |= 1 << i
		}
	}
	f.Sample++
	copy(f.Inputs[:], f.Inputs[1:])
	f.Inputs[len(f.Inputs)-1] = pads
	return f
}
