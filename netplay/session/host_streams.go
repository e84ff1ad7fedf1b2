package session

import (
	"context"
	"fmt"
	"math/rand/v2"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/pump"
	"twoup/netplay/room"
	"twoup/netplay/stream"
	"twoup/netplay/stream/pixels"
	"twoup/netplay/wire"
)

// outgoingStream is the host's picture and sound on their way to one guest. It is
// for one match and one link.
type outgoingStream struct {
	id    wire.StreamID
	match wire.MatchID
	link  *pump.Pump
	feed  *stream.Feed
	stop  context.CancelFunc
	pads  stream.RemotePads
}

// streamHost serves the guests who take part in a match without running the game.
type streamHost struct {
	local  *local
	guests *guestList
}

// update moves guests between the stream and rollback as they ask, and gives each
// streamed guest a stream of the present match.
func (s *streamHost) update() {
	l := s.local
	for g := range s.guests.all {
		switch streamed := l.room.Member(g.id).Streamed; {
		case !l.match.live():
		case streamed && g.state.needsSnapshot() && l.clock.now() >= g.mayRejoinAt:
			l.match.engine.Host.Remove(g.id) // in case an earlier run of its program had the game
			g.state, g.mayRejoinAt = guestStreamed, l.clock.now()+rejoinInterval
		case !streamed && g.state == guestStreamed:
			// It has found its own copy, and comes in again by a snapshot.
			s.guests.send(g, &wire.MatchEnd{Match: l.match.id, End: string(Dropped), Reloading: true})
			g.state = guestOutside
		}
		wanted := l.match.active() && g.state == guestStreamed
		if g.stream != nil && (!wanted || g.stream.match != l.match.id || g.stream.link != g.link) {
			g.stream.stop()
			g.stream = nil
		}
		if wanted && g.stream == nil {
			s.start(g)
		}
	}
}

func (s *streamHost) start(g *guestConn) {
	l := s.local
	ctx, stop := context.WithCancel(g.link.Context())
	out := &outgoingStream{id: wire.StreamID(rand.Uint32()), match: l.match.id, link: g.link, feed: stream.NewFeed(), stop: stop}
	g.stream = out
	s.guests.sendRoster()
	s.guests.send(g, &wire.StreamStart{Match: l.match.id, Number: l.match.number, Stream: out.id, SampleRate: l.match.console.Info().SampleRate})
	l.mailbox.workers.Go(func() {
		if err := out.feed.Run(ctx, out.id, func(packet []byte) { out.link.SendPaced(ctx, packet) }); err != nil {
			l.do(func() error { return fmt.Errorf("the game cannot be streamed: %w", err) })
		}
	})
}

func (s *streamHost) onFrame(out match.Output) {
	for g := range s.guests.all {
		// Pictures start at the guest's first feedback, which shows that it has the StreamStart.
		if g.stream != nil && g.stream.pads.Heard() {
			g.stream.feed.AddFrame(out.Frame, out.Picture, out.Sound)
		}
	}
}

func (s *streamHost) onPacket(g *guestConn, packet []byte) error {
	var feedback wire.StreamFeedback
	err := wire.DecodeStream(packet, &feedback)
	if err == nil && g.stream != nil && feedback.Stream == g.stream.id {
		g.stream.pads.Receive(&feedback)
		g.stream.feed.AddFeedback(&feedback)
	}
	return err
}

// input is one frame of a streamed guest's nth seat.
func (s *streamHost) input(id room.ID, nth, seat int) emu.PortInput {
	if g := s.guests.find(id); g != nil && g.stream != nil && nth < room.MaxSharing {
		return g.stream.pads.Take(nth, s.local.room.Settings.Controllers.Device(seat))
	}
	return 0
}

// sendLastPicture gives the streamed guests the frame on which a match has stopped.
func (s *streamHost) sendLastPicture() {
	var last *wire.LastPicture
	for g := range s.guests.all {
		if g.stream == nil || !s.local.match.started() {
			continue
		}
		if last == nil {
			coded, err := new(pixels.Encoder).Append(nil, s.local.match.console.Picture())
			if last = (&wire.LastPicture{Data: coded}); err != nil || len(coded) > wire.MaxLastPicture {
				return // the guests keep the last picture of the stream
			}
		}
		s.guests.send(g, last)
	}
}
