package rtc

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/pion/rtp"
	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
)

const (
	rtpHeaderSize = 12
	// packetBacklog is how many unread packets wait before more are dropped.
	packetBacklog = 256
	// sendBacklog is how many unsent packets wait before more are dropped.
	sendBacklog = 256
)

func packetCodec() webrtc.RTPCodecParameters {
	return webrtc.RTPCodecParameters{
		RTPCodecCapability: webrtc.RTPCodecCapability{MimeType: "audio/twoup", ClockRate: clockRate},
		PayloadType:        payloadType,
	}
}

// packetTrack is the outgoing RTP stream. Unlike pion's own tracks it keeps
// the SSRC that sdpTemplate declares.
type packetTrack struct {
	mu     sync.Mutex
	writer webrtc.TrackLocalWriter
	header rtp.Header
}

func (t *packetTrack) Bind(ctx webrtc.TrackLocalContext) (webrtc.RTPCodecParameters, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.writer = ctx.WriteStream()
	t.header = rtp.Header{Version: 2, PayloadType: payloadType, SSRC: streamSSRC}
	return packetCodec(), nil
}

func (*packetTrack) Unbind(webrtc.TrackLocalContext) error { return nil }
func (*packetTrack) ID() string                            { return "packets" }
func (*packetTrack) RID() string                           { return "" }
func (*packetTrack) StreamID() string                      { return "twoup" }
func (*packetTrack) Kind() webrtc.RTPCodecType             { return webrtc.RTPCodecTypeAudio }

func (t *packetTrack) send(payload []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.header.SequenceNumber++
	_, _ = t.writer.WriteRTP(&t.header, payload) // a packet that cannot be sent is a lost packet
}

// SendPacket implements Conn.
func (p *peer) SendPacket(packet []byte) error {
	if len(packet) == 0 || len(packet) > link.MaxPacket {
		return link.ErrSize
	}
	if p.life.Err() != nil {
		return context.Cause(p.life)
	}
	d := datagrams.Get().(*datagram)
	d.size = copy(d.data[:], packet)
	select {
	case p.outgoing <- d:
	default:
		datagrams.Put(d)
	}
	return nil
}

// sendPackets writes what SendPacket has queued, until the link ends. Even a UDP
// socket blocks its writer while the system's buffer is full, as it is when the
// Wi-Fi stalls, and the caller of SendPacket must not wait for that.
func (p *peer) sendPackets() {
	for {
		select {
		case d := <-p.outgoing:
			p.outbound.send(d.data[:d.size])
			datagrams.Put(d)
		case <-p.Done():
			return
		}
	}
}

// ReadPacket implements Conn.
func (p *peer) ReadPacket(buf []byte) (int, error) {
	if p.inbound == nil {
		select {
		case p.inbound = <-p.firstPacket:
		case <-p.Done():
		}
	}
	for p.life.Err() == nil {
		n, _, err := p.inbound.Read(p.inboundBuffer[:])
		switch {
		case err == nil && n > rtpHeaderSize:
			return copy(buf, p.inboundBuffer[rtpHeaderSize:n]), nil
		case err != nil && !errors.Is(err, io.ErrShortBuffer):
			p.end(link.ErrLost)
		}
	}
	return 0, context.Cause(p.life)
}
