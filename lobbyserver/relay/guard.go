package relay

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"time"

	"twoup/lobbyserver/limit"
	"twoup/netplay/turnframe"
)

const (
	requestBurst    = 400
	requestInterval = 10 * time.Millisecond

	firstFrameTimeout = 10 * time.Second
	// idleTimeout is longer than the wait between a client's renewals.
	idleTimeout  = 6 * time.Minute
	writeTimeout = 10 * time.Second
)

// requestLimiter drops an address's STUN requests beyond a rate. They cost more
// to answer than to send, and their sender can be forged.
type requestLimiter struct {
	net.PacketConn
	rates *limit.Rates[netip.Prefix]
}

func newRequestLimiter(conn net.PacketConn) requestLimiter {
	return requestLimiter{conn, limit.NewRates[netip.Prefix](requestBurst, requestInterval)}
}

func (l requestLimiter) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		n, from, err := l.PacketConn.ReadFrom(b)
		if errors.Is(err, net.ErrClosed) || err == nil && (!isRequest(b[:n]) || l.rates.Allow(subscriberOf(from))) {
			return n, from, err
		}
	}
}

func isRequest(datagram []byte) bool {
	const channelAndClassBits = 0xC110
	return len(datagram) >= 2 && binary.BigEndian.Uint16(datagram)&channelAndClassBits == 0
}

// frameListener makes TCP clients safe for pion's server, which has no timeouts,
// leaves connections open when it stops, and spins on a length that overflows.
type frameListener struct {
	net.Listener
	life context.Context
	end  context.CancelFunc
}

func newFrameListener(l net.Listener) *frameListener {
	life, end := context.WithCancel(context.Background())
	return &frameListener{l, life, end}
}

func (l *frameListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &frameConn{conn, bufio.NewReader(conn), firstFrameTimeout, context.AfterFunc(l.life, func() { conn.Close() })}, nil
}

func (l *frameListener) Close() error {
	l.end()
	return l.Listener.Close()
}

// frameConn reads one whole, checked frame at a time.
type frameConn struct {
	net.Conn
	reader    *bufio.Reader
	timeout   time.Duration
	stopWatch func() bool
}

func (c *frameConn) Read(b []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(c.timeout)); err != nil {
		return 0, err
	}
	c.timeout = idleTimeout
	return turnframe.Read(c.reader, b)
}

func (c *frameConn) Write(b []byte) (n int, err error) {
	if err = c.SetWriteDeadline(time.Now().Add(writeTimeout)); err == nil {
		n, err = c.Conn.Write(b)
	}
	if err != nil {
		c.Close()
	}
	return n, err
}

func (c *frameConn) Close() error {
	c.stopWatch()
	return c.Conn.Close()
}
