package rtc

import (
	"encoding/binary"
	"errors"
	"io"
	"sync/atomic"

	"github.com/pion/transport/v2/packetio"
	"github.com/pion/webrtc/v3"
)

// A link has one RTP stream each way, no RTCP and one data channel. pion would
// keep state for any number of others, and for a stream even before it has
// authenticated a packet, so the far end could fill our memory with them.

// maxStreams is the RTP and RTCP buffers of both directions.
const maxStreams = 4

var errForeignStream = errors.New("the peer opened streams that a link does not have")

// isForeignStream reports whether a datagram is RTCP, or RTP of another stream. SRTP
// leaves the header in the clear.
func isForeignStream(datagram []byte) bool {
	const rtpVersion, ssrcOffset = 2, 8
	if len(datagram) == 0 || datagram[0]>>6 != rtpVersion {
		return false
	}
	return len(datagram) < rtpHeaderSize || datagram[1] != payloadType || binary.BigEndian.Uint32(datagram[ssrcOffset:]) != streamSSRC
}

// packetBuffers makes the buffers of a peer's streams. It ends the link if pion
// ever asks for more than isForeignStream should have let through.
func (p *peer) packetBuffers() func(packetio.BufferPacketType, uint32) io.ReadWriteCloser {
	var streams atomic.Int32
	return func(packetio.BufferPacketType, uint32) io.ReadWriteCloser {
		if streams.Add(1) > maxStreams {
			p.end(errForeignStream)
		}
		buffer := packetio.NewBuffer()
		buffer.SetLimitCount(packetBacklog)
		return buffer
	}
}

func (p *peer) refuseChannel(*webrtc.DataChannel) { p.end(errForeignStream) }
