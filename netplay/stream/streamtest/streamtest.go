// Package streamtest runs a real stream over a simulated link, in virtual time.
package streamtest

import (
	"errors"
	"time"

	"twoup/emu"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/stream"
	"twoup/netplay/wire"
)

const (
	period = time.Second / 60
	// headers is what IPv4, UDP, RTP and SRTP add to a packet.
	headers = 20 + 8 + 12 + 10
)

// Stats is how a stream went.
type Stats struct {
	PicturesPerSecond, BitsPerSecond float64
	// SoundShare is how much of the sound was played, from 0 to 1.
	SoundShare float64
	// LongestFreeze is the longest time between two pictures. MeanLatency and
	// LastLatency are from the host's showing a picture to the guest's.
	LongestFreeze, MeanLatency, LastLatency time.Duration
	// Encoding is the real time that coding took, for each picture.
	Encoding time.Duration
}

// Source gives the host's picture and sound for each frame in turn.
type Source func(frame int) (emu.Picture, []int16)

type simulation struct {
	sender   *stream.Sender
	receiver *stream.Receiver
	up, down *netsim.Wire
	now      time.Duration
	buffer   [2048]byte

	// drawn has the digest of each frame's picture, and waiting is the newest if it is not coded yet.
	drawn   []emu.Digest
	waiting *emu.Picture

	stats                        Stats
	bytes, sent, played, coded   int
	shown                        int
	shownAt, latencies, encoding time.Duration
	fault                        error
}

// Run streams some frames, and fails if the guest shows a picture that the host did not draw.
func Run(link netsim.Profile, seed uint64, frames int, source Source) (Stats, error) {
	sender, err := stream.NewSender(1)
	if err != nil {
		return Stats{}, err
	}
	s := &simulation{sender: sender}
	if s.receiver, err = stream.NewReceiver(&wire.StreamStart{Stream: 1}); err != nil {
		return Stats{}, err
	}
	s.up, s.down = netsim.NewWires(link, seed)
	length := time.Duration(frames) * period
	for ; s.now < length && s.fault == nil; s.now += time.Millisecond {
		if s.now >= time.Duration(len(s.drawn))*period {
			s.frame(source)
		}
		s.serveHost()
		for size, ok := s.down.Receive(s.now, s.buffer[:]); ok; size, ok = s.down.Receive(s.now, s.buffer[:]) {
			s.bytes += size + headers
			s.note(s.receiver.Receive(s.now, s.buffer[1:size], s))
		}
	}
	s.stats.PicturesPerSecond, s.stats.BitsPerSecond = float64(s.shown)/length.Seconds(), 8*float64(s.bytes)/length.Seconds()
	s.stats.SoundShare = float64(s.played) / float64(max(s.sent, 1))
	s.stats.MeanLatency, s.stats.Encoding = s.latencies/time.Duration(max(s.shown, 1)), s.encoding/time.Duration(max(s.coded, 1))
	s.stats.LongestFreeze = max(s.stats.LongestFreeze, s.now-s.shownAt)
	return s.stats, s.fault
}

func (s *simulation) note(err error) { s.fault = errors.Join(s.fault, err) }

// frame has the host draw, and the guest send its feedback.
func (s *simulation) frame(source Source) {
	picture, sound := source(len(s.drawn))
	s.drawn, s.waiting = append(s.drawn, emu.DigestBytes(picture.Bytes())), &picture
	s.sent += len(sound)
	s.note(s.sender.AddSound(sound))
	packet, err := wire.AppendStream(s.buffer[:0], s.receiver.Feedback(s.now, [room.MaxSharing]emu.PortInput{}))
	s.note(err)
	s.up.Send(s.now, packet)
}

func (s *simulation) serveHost() {
	for size, ok := s.up.Receive(s.now, s.buffer[:]); ok; size, ok = s.up.Receive(s.now, s.buffer[:]) {
		var feedback wire.StreamFeedback
		s.note(wire.DecodeStream(s.buffer[1:size], &feedback))
		s.sender.Receive(s.now, &feedback)
	}
	if s.waiting != nil && s.sender.WantsPicture() {
		start := time.Now()
		s.note(s.sender.AddPicture(len(s.drawn)-1, *s.waiting))
		s.waiting, s.coded, s.encoding = nil, s.coded+1, s.encoding+time.Since(start)
	}
	for packet, ok := s.sender.Next(s.now); ok; packet, ok = s.sender.Next(s.now) {
		data, err := wire.AppendStream(s.buffer[:0], &packet)
		s.note(err)
		s.down.Send(s.now, data)
	}
}

// Show implements stream.Output.
func (s *simulation) Show(picture emu.Picture) {
	frame := s.receiver.Frame
	if emu.DigestBytes(picture.Bytes()) != s.drawn[frame] {
		s.note(errors.New("the guest showed a picture that the host did not draw"))
	}
	if s.shown++; s.shown > 1 {
		s.stats.LongestFreeze = max(s.stats.LongestFreeze, s.now-s.shownAt)
	}
	s.shownAt, s.stats.LastLatency = s.now, s.now-time.Duration(frame)*period
	s.latencies += s.stats.LastLatency
}

// Play implements stream.Output.
func (s *simulation) Play(samples []int16, _ int) { s.played += len(samples) }
