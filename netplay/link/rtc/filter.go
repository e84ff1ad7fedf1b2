package rtc

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"sync/atomic"

	"github.com/pion/stun"
	"github.com/pion/transport/v2"
	"github.com/pion/transport/v2/packetio"
	"github.com/pion/webrtc/v3"
)

// A link has one RTP stream each way, no RTCP and one data channel. pion would
// keep state for any number of others, and for a stream even before it has
// authenticated a packet, so the far end could fill our memory with them.

// maxStreams is the RTP and RTCP buffers of both directions.
const maxStreams = 4

var errForeignStream = errors.New("the peer opened streams that a link does not have")

// isStray reports whether a datagram is RTCP, or RTP of another stream. SRTP
// leaves the header in the clear.
func isForeignStream(datagram []byte) bool {
	const rtpVersion, ssrcOffset = 2, 8
	if len(datagram) == 0 || datagram[0]>>6 != rtpVersion {
		return false
	}
	return len(datagram) < rtpHeaderSize || datagram[1] != payloadType || binary.BigEndian.Uint32(datagram[ssrcOffset:]) != streamSSRC
}

// strainedNet is the network of an online link, whose UDP sockets drop strays.
type filteredNet struct{ pionNet }

func (n filteredNet) ListenUDP(network string, local *net.UDPAddr) (transport.UDPConn, error) {
	conn, err := n.pionNet.ListenUDP(network, local)
	if err != nil {
		return nil, err
	}
	return filterConn{conn, isForeignStream}, nil
}

// ListenPacket opens the socket of pion's TURN client, which stops reading for
// good at the first STUN request. Every check through the relay would then hold
// up ICE for seconds, direct paths included. Our own checks can land there,
// when the other player's private address is also this computer's.
func (n filteredNet) ListenPacket(network, address string) (net.PacketConn, error) {
	conn, err := n.pionNet.ListenPacket(network, address)
	if err != nil {
		return nil, err
	}
	return filterConn{conn.(transport.UDPConn), isSTUNRequest}, nil
}

func isSTUNRequest(datagram []byte) bool {
	if !stun.IsMessage(datagram) {
		return false
	}
	var kind stun.MessageType
	kind.ReadValue(binary.BigEndian.Uint16(datagram))
	return kind.Class == stun.ClassRequest
}

type filterConn struct {
	transport.UDPConn
	drops func(datagram []byte) bool
}

func (s filterConn) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		if n, from, err := s.UDPConn.ReadFrom(b); err != nil || !s.drops(b[:n]) {
			return n, from, err
		}
	}
}

// packetBuffers makes the buffers of a peer's streams. Strays that come through
// a relay pass no socket of ours, so they end the link here.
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
