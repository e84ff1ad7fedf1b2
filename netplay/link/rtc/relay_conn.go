package rtc

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"twoup/netplay/sockets"
	"twoup/netplay/turnframe"
)

const (
	// streamBacklog is how many messages wait for a stalled TCP connection before
	// more are dropped, as a router would drop them.
	streamBacklog = 256
	// streamLinger is how long a closed TCP connection has to send what is queued.
	streamLinger = 200 * time.Millisecond
)

// serverConn carries whole TURN messages to a relay and back.
type serverConn interface {
	remote() netip.AddrPort
	// send never waits for the network, and fails only after close.
	send(message []byte) error
	// serve hands over the relay's messages until the connection ends.
	serve(handle func(message []byte))
	// close may be called more than once.
	close()
}

type udpServerConn struct {
	socket socket
	server netip.AddrPort
}

func (t Transport) dialRelayUDP(ctx context.Context, address string) (serverConn, error) {
	server, err := sockets.ResolveAddrPort(ctx, "udp4", address)
	if err != nil {
		return nil, err
	}
	conn, err := t.listenUDP(netip.AddrPortFrom(netip.IPv4Unspecified(), 0))
	return udpServerConn{conn, server}, err
}

func (c udpServerConn) remote() netip.AddrPort { return c.server }
func (c udpServerConn) close()                 { _ = c.socket.Close() }

func (c udpServerConn) send(message []byte) error {
	if err := c.socket.SendFrom(nil, message, c.server); errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

func (c udpServerConn) serve(handle func([]byte)) {
	c.socket.Serve(func(data, _ []byte, from netip.AddrPort) {
		if from == c.server {
			handle(data)
		}
	})
}

// streamServerConn is a connection over TCP or TLS. A write to a network that has
// gone away would block for minutes, so one goroutine makes all the writes.
type streamServerConn struct {
	conn      net.Conn
	queue     chan []byte
	closed    chan struct{}
	closeOnce sync.Once
}

func dialRelayTCP(ctx context.Context, address string) (serverConn, error) {
	conn, err := sockets.DialContext(ctx, "tcp4", address)
	if err != nil {
		return nil, err
	}
	return newStreamServerConn(conn, conn), nil
}

func dialRelayTLS(ctx context.Context, address string) (serverConn, error) {
	conn, err := sockets.DialContext(ctx, "tcp4", address)
	if err != nil {
		return nil, err
	}
	name, _, _ := net.SplitHostPort(address) // DialContext has checked the form
	secure := tls.Client(conn, &tls.Config{ServerName: name})
	if err := secure.HandshakeContext(ctx); err != nil {
		conn.Close()
		return nil, err
	}
	return newStreamServerConn(secure, conn), nil
}

// newStreamServerConn talks over conn, and closes raw when it is done. Closing a
// TLS connection itself would wait for up to five seconds to send an alert.
func newStreamServerConn(conn, raw net.Conn) *streamServerConn {
	c := &streamServerConn{conn: conn, queue: make(chan []byte, streamBacklog), closed: make(chan struct{})}
	go func() {
		defer raw.Close()
		for message := c.next(); message != nil; message = c.next() {
			if _, err := conn.Write(message); err != nil {
				return
			}
		}
	}()
	return c
}

// next returns nil once the connection is closed and the queue is empty.
func (c *streamServerConn) next() []byte {
	select {
	case message := <-c.queue:
		return message
	case <-c.closed:
		if len(c.queue) == 0 {
			return nil
		}
		return <-c.queue
	}
}

func (c *streamServerConn) remote() netip.AddrPort { return sockets.AddrPortOf(c.conn.RemoteAddr()) }

func (c *streamServerConn) send(message []byte) error {
	select {
	case <-c.closed:
		return net.ErrClosed
	default:
	}
	select {
	case c.queue <- bytes.Clone(message):
	default:
	}
	return nil
}

func (c *streamServerConn) serve(handle func([]byte)) {
	reader, buf := bufio.NewReader(c.conn), make([]byte, sockets.MaxDatagram)
	for {
		n, err := turnframe.Read(reader, buf)
		if err != nil {
			return
		}
		handle(buf[:n])
	}
}

func (c *streamServerConn) close() {
	c.closeOnce.Do(func() {
		close(c.closed)
		_ = c.conn.SetWriteDeadline(time.Now().Add(streamLinger)) // fails only if the connection is gone already
	})
}
