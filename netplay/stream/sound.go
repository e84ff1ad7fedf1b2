package stream

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/thesyncim/gopus"

	"twoup/netplay/wire"
)

// Opus is told that every console runs at 48 kHz, and the guest plays the result at
// the true rate. That codes the SNES's 32 kHz a little more finely than it needs,
// and spares both ends a resampler.
const (
	opusRate = 48000
	channels = 2
	// A sound frame has frameSamples for each channel, which is 10 ms at opusRate.
	frameSamples = 480
	bitRate      = 72_000
	// complexity is the middle of Opus's scale, since a host may code several streams.
	complexity = 4
	// maxConcealed is the longest gap that is filled in. A longer one is left silent.
	maxConcealed = 4
)

// soundSender codes sound, and sends each frame in two consecutive packets.
type soundSender struct {
	encoder *gopus.Encoder
	samples []int16 // less than a frame
	// frames starts at number first. The first sentOnce of them have been in one packet.
	frames   [][]byte
	first    uint32
	sentOnce int
}

func newSoundSender() (soundSender, error) {
	encoder, err := gopus.NewEncoder(gopus.EncoderConfig{SampleRate: opusRate, Channels: channels, Application: gopus.ApplicationLowDelay})
	if err != nil {
		return soundSender{}, err
	}
	return soundSender{encoder: encoder}, errors.Join(encoder.SetFrameSize(frameSamples), encoder.SetBitrate(bitRate), encoder.SetComplexity(complexity))
}

func (s *soundSender) add(samples []int16) error {
	s.samples = append(s.samples, samples...)
	rest := s.samples
	for ; len(rest) >= channels*frameSamples; rest = rest[channels*frameSamples:] {
		var frame [wire.MaxSoundFrame]byte
		size, err := s.encoder.EncodeInt16(rest[:channels*frameSamples], frame[:])
		if err != nil {
			return fmt.Errorf("sound cannot be coded: %w", err)
		}
		s.frames = append(s.frames, bytes.Clone(frame[:size]))
	}
	s.samples = s.samples[:copy(s.samples, rest)]
	// Sound that has had to wait is dropped, or it would stay late for good.
	s.drop(max(len(s.frames)-wire.MaxSoundFrames, 0))
	return nil
}

func (s *soundSender) drop(count int) {
	s.frames, s.first, s.sentOnce = s.frames[count:], s.first+uint32(count), max(s.sentOnce-count, 0)
}

func (s *soundSender) next() (packet wire.StreamPacket, ok bool) {
	if len(s.frames) == s.sentOnce {
		return packet, false
	}
	packet = wire.StreamPacket{Kind: wire.StreamSound, Sequence: s.first, Sound: s.frames}
	s.drop(s.sentOnce)
	s.sentOnce = len(s.frames)
	return packet, true
}

// soundReceiver decodes each sound frame once, in order.
type soundReceiver struct {
	decoder *gopus.Decoder
	next    uint32
	samples [channels * frameSamples]int16
}

func newSoundReceiver() (soundReceiver, error) {
	decoder, err := gopus.NewDecoder(gopus.DefaultDecoderConfig(opusRate, channels))
	return soundReceiver{decoder: decoder}, err
}

func (r *soundReceiver) receive(packet *wire.StreamPacket, play func([]int16)) (err error) {
	// The bytes are a stranger's, and the decoder is not ours.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its sound cannot be decoded: %v", cause)
		}
	}()
	var frames [][]byte
	switch gap := int(int32(packet.Sequence - r.next)); {
	case gap <= -len(packet.Sound):
		return nil
	case gap <= 0:
		frames = packet.Sound[-gap:]
	case gap <= maxConcealed:
		frames = append(make([][]byte, gap), packet.Sound...) // Opus fills in for an empty frame
	default:
		frames = packet.Sound
	}
	r.next = packet.Sequence + uint32(len(packet.Sound))
	for _, frame := range frames {
		count, err := r.decoder.DecodeInt16(frame, r.samples[:])
		if err != nil {
			return fmt.Errorf("its sound cannot be decoded: %w", err)
		}
		play(r.samples[:channels*count])
	}
	return nil
}
