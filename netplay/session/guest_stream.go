package session

import (
	"errors"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/stream"
	"twoup/netplay/stream/pixels"
	"twoup/netplay/wire"
)

// packetHeaders is what IPv4, UDP, RTP, SRTP and the tag add to a packet.
const packetHeaders = 20 + 8 + 12 + 10 + 1

// incomingStream is a match as a streamed guest receives it.
type incomingStream struct {
	*stream.Receiver
	// result adds up all the streams of this match. It leaves out the present
	// Receiver's pictures until finish.
	result StreamResult
}

// onStreamStart enters a match by a stream, or replaces a stream whose link was lost.
func (gm *guestMatch) onStreamStart(m *wire.StreamStart) error {
	l, run := gm.local, &gm.local.match
	receiver, err := stream.NewReceiver(m)
	switch {
	case err != nil:
		return err
	case !run.active():
		run.begin(m.Match, m.Number, nil)
		run.enter(phaseStreaming)
		l.log.add(l.words().startingStream())
	case run.phase != phaseStreaming || run.id != m.Match:
		return errors.New("it began a match during another")
	default:
		run.stream.result.Pictures += run.stream.Pictures
	}
	run.stream.Receiver = receiver
	gm.sendFeedback()
	return nil
}

func (gm *guestMatch) onStreamPacket(packet []byte) error {
	l, run := gm.local, &gm.local.match
	if run.phase != phaseStreaming {
		return nil
	}
	now, before := l.clock.now(), run.stream.Pictures
	err := run.stream.Receive(now, packet, l.player.Frontend)
	if run.stream.Pictures > before {
		run.noteShown(now)
	}
	return err
}

func (gm *guestMatch) onLastPicture(m *wire.LastPicture) error {
	l, run := gm.local, &gm.local.match
	if run.phase != phaseStreaming {
		return nil
	}
	picture, err := new(pixels.Decoder).Decode(m.Data)
	if err != nil {
		return err
	}
	if run.stream.result.LastPicture = picture; l.player.Frontend != nil {
		l.player.Frontend.Show(picture)
	}
	return nil
}

// sendFeedback acknowledges the stream, and sends one sample of the pads.
func (gm *guestMatch) sendFeedback() {
	l, run := gm.local, &gm.local.match
	if run.phase != phaseStreaming {
		return
	}
	var own [room.MaxSharing]emu.PortInput
	switch seats := l.room.Member(l.self).Seats; {
	case seats == 0:
	case l.player.Script == nil:
		pads := l.pads()
		copy(own[:], pads[:])
	default:
		for nth, seat := range slices.Collect(seats.All())[:min(seats.Count(), len(own))] {
			own[nth] = l.player.Script(run.stream.Frame).Ports[seat]
		}
	}
	gm.host.link.SendStreamFeedback(run.stream.Feedback(l.clock.now(), own))
}

func (s *incomingStream) finish(took time.Duration) *StreamResult {
	result := s.result
	if result.Pictures += s.Pictures; result.LastPicture.Pixels == nil {
		result.LastPicture = s.Picture
	}
	if took > 0 {
		result.BitsPerSecond = 8 * float64(result.Bytes) / took.Seconds()
	}
	return &result
}

func seatingOf(r *room.Room) (seating wire.Seating) {
	for _, m := range r.Members {
		for seat := range m.Seats.All() {
			seating[seat] = m.ID
		}
	}
	return seating
}
