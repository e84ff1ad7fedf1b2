package stream

import (
	"encoding/binary"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/stream/pixels"
	"twoup/netplay/wire"
)

const (
	// reorderSlack is how much later than its neighbours a chunk may come.
	reorderSlack = 5 * time.Millisecond
	// feedbackSlack is the longest that a guest takes to acknowledge a chunk.
	feedbackSlack = 30 * time.Millisecond
	maxTimeout    = time.Second
	// parityFor is how long after a loss parity is sent.
	parityFor = 10 * time.Second
)

// sentChunk is a chunk that the guest may still need.
type sentChunk struct {
	data   []byte
	sentAt time.Duration
	// order is Sender.sends as of this chunk's latest sending.
	order int
	// resent marks a chunk whose acknowledgement says nothing about the round trip.
	received, resent bool
}

// Sender is the host's end of one stream. It is not safe for concurrent use.
type Sender struct {
	id       wire.StreamID
	pictures pixels.Encoder
	sound    soundSender
	window   window

	// unsent are the chunks of the latest picture that have yet to go out.
	unsent [][]byte
	// sent starts at the first chunk that the guest lacks, which is number first.
	sent  []sentChunk
	first uint32
	// sends counts the chunks sent, with repeats. newestReceived is the highest order
	// that the guest has, and progressAt is when it last acknowledged anything new.
	sends, newestReceived int
	progressAt            time.Duration
	// timeouts counts how often in a row the oldest chunk was sent again for silence.
	timeouts int

	lastFeedback wire.StreamFeedback
	parityUntil  time.Duration
	// parity covers the latest chunks, and parityIsDue says that it should go next.
	parity      wire.StreamPacket
	parityIsDue bool
}

// NewSender starts a stream.
func NewSender(id wire.StreamID) (*Sender, error) {
	sound, err := newSoundSender()
	return &Sender{id: id, sound: sound, window: window{bytes: firstWindow}}, err
}

// AddSound takes interleaved stereo.
func (s *Sender) AddSound(samples []int16) error { return s.sound.add(samples) }

// WantsPicture reports whether the link has room for another picture.
func (s *Sender) WantsPicture() bool {
	if len(s.unsent) > 0 || len(s.sent) >= wire.StreamWindow {
		return false
	}
	full := s.unacknowledged() >= s.window.bytes
	s.window.limited = s.window.limited || full
	return !full
}

func (s *Sender) unacknowledged() (bytes int) {
	for _, chunk := range s.sent {
		if !chunk.received {
			bytes += len(chunk.data)
		}
	}
	return bytes
}

// AddPicture codes a picture, which WantsPicture must have allowed.
func (s *Sender) AddPicture(frame int, picture emu.Picture) error {
	coded, err := s.pictures.Append(binary.BigEndian.AppendUint32(nil, uint32(frame)), picture)
	if err != nil {
		return err
	}
	for part := range slices.Chunk(coded, wire.MaxChunk-1) {
		s.unsent = append(s.unsent, append([]byte{0}, part...))
	}
	s.unsent[0][0] |= firstOfPicture
	s.unsent[len(s.unsent)-1][0] |= lastOfPicture
	return nil
}

// Next gives the most urgent packet, if there is one to send now.
func (s *Sender) Next(now time.Duration) (packet wire.StreamPacket, ok bool) {
	if packet, ok = s.sound.next(); !ok {
		packet, ok = s.nextChunk(now)
	}
	packet.Stream = s.id
	return packet, ok
}

func (s *Sender) nextChunk(now time.Duration) (packet wire.StreamPacket, ok bool) {
	for i := range s.sent {
		if chunk := &s.sent[i]; now >= s.resendAt(i) {
			if chunk.order > s.newestReceived {
				s.timeouts++
			}
			s.sends++
			chunk.sentAt, chunk.order, chunk.resent = now, s.sends, true
			return wire.StreamPacket{Sequence: s.first + uint32(i), Data: chunk.data}, true
		}
	}
	if s.parityIsDue {
		packet, s.parity, s.parityIsDue = s.parity, wire.StreamPacket{}, false
		return packet, true
	}
	if len(s.unsent) == 0 || len(s.sent) >= wire.StreamWindow {
		return packet, false
	}
	packet = wire.StreamPacket{Sequence: s.first + uint32(len(s.sent)), Data: s.unsent[0]}
	s.sends++
	s.sent, s.unsent = append(s.sent, sentChunk{data: packet.Data, sentAt: now, order: s.sends}), s.unsent[1:]
	s.window.sent++
	if now < s.parityUntil || s.parity.Count > 0 {
		s.parity = wire.StreamPacket{
			Kind: wire.StreamParity, Sequence: packet.Sequence - uint32(s.parity.Count),
			Count: s.parity.Count + 1, Data: addToParity(s.parity.Data, packet.Data),
		}
		s.parityIsDue = len(s.unsent) == 0 || s.parity.Count == wire.MaxParityGroup
	}
	return packet, true
}

const never = time.Duration(1<<63 - 1)

// resendAt is when sent[i] counts as lost. That is after one round trip if a later
// chunk has arrived. If none has, the link may be down, so only the oldest chunk is
// tried, at growing intervals.
func (s *Sender) resendAt(i int) time.Duration {
	chunk, roundTrip := &s.sent[i], s.window.roundTrip()+2*s.window.rtt.Jitter
	switch {
	case chunk.received:
		return never
	case chunk.order < s.newestReceived:
		return chunk.sentAt + roundTrip + reorderSlack
	case i == 0:
		return max(chunk.sentAt, s.progressAt) + min((roundTrip+feedbackSlack)<<min(s.timeouts, 4), roundTrip+maxTimeout)
	}
	return never
}

// Deadline is when Next may have a packet even if nothing else is called.
func (s *Sender) Deadline() time.Duration {
	deadline := never
	for i := range s.sent {
		deadline = min(deadline, s.resendAt(i))
	}
	return deadline
}

// Receive takes in the guest's untrusted feedback. A lie harms only the guest's own stream.
func (s *Sender) Receive(now time.Duration, feedback *wire.StreamFeedback) {
	complete := int(int32(feedback.Next - s.first))
	if complete < 0 || complete > len(s.sent) || int32(feedback.Sample-s.lastFeedback.Sample) <= 0 {
		return // overtaken by newer feedback
	}
	if i := int(feedback.Echo - s.first); feedback.Echoes && i >= 0 && i < len(s.sent) && !s.sent[i].received && !s.sent[i].resent {
		s.window.measure(now, max(now-s.sent[i].sentAt-feedback.Held, 0))
	}
	for i := range s.sent {
		if chunk := &s.sent[i]; !chunk.received && (i < complete || feedback.Later>>(i-complete)&1 != 0) {
			chunk.received, s.timeouts, s.progressAt = true, 0, now
			s.newestReceived = max(s.newestReceived, chunk.order)
		}
	}
	s.sent, s.first = s.sent[complete:], feedback.Next
	if missed := int(feedback.Missed - s.lastFeedback.Missed); missed > 0 {
		s.window.missed += missed
		s.parityUntil = now + parityFor
	}
	s.lastFeedback = *feedback
	s.window.adjust(now, s.unacknowledged())
}
