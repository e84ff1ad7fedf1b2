package sockets

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"syscall"
)

// UDPConn is a UDP socket of one address family, whose every way of sending
// obeys the loopback switch.
type UDPConn struct {
	*net.UDPConn
	loopbackOnly bool
}

// ListenUDP binds addr. An unspecified address means all interfaces, in that
// address's family alone.
func ListenUDP(addr netip.AddrPort) (*UDPConn, error) {
	ip, err := bindable(addr.Addr().Unmap())
	if err != nil {
		return nil, err
	}
	network := "udp4"
	if ip.Is6() {
		network = "udp6"
	}
	conn, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, addr.Port())))
	if err != nil {
		return nil, listenError("UDP", strconv.Itoa(int(addr.Port())), ip.String(), err)
	}
	return &UDPConn{conn, LoopbackOnly()}, nil
}

// Addr returns the bound address.
func (c *UDPConn) Addr() netip.AddrPort { return AddrPortOf(c.LocalAddr()) }

// AddrPortOf converts a UDP or TCP address. Any other gives the zero value.
func AddrPortOf(addr net.Addr) netip.AddrPort {
	if a, ok := addr.(interface{ AddrPort() netip.AddrPort }); ok {
		return Unmap(a.AddrPort())
	}
	return netip.AddrPort{}
}

// Serve hands each datagram to handle, until the socket is closed. The slices
// are valid during the call only; control is for SourceFor.
func (c *UDPConn) Serve(handle func(data, control []byte, from netip.AddrPort)) {
	data, control := make([]byte, MaxDatagram), make([]byte, controlSize)
	for {
		n, controlN, _, from, err := c.ReadMsgUDPAddrPort(data, control)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err == nil: // other errors concern one datagram, or an earlier send
			handle(data[:n], control[:controlN], Unmap(from))
		}
	}
}

// MaxDatagram is the most that Serve reads of a datagram.
const MaxDatagram = 1500

// WriteMsgUDPAddrPort is net.UDPConn's.
func (c *UDPConn) WriteMsgUDPAddrPort(b, control []byte, to netip.AddrPort) (n, controlN int, err error) {
	if c.loopbackOnly && !to.Addr().IsLoopback() {
		return 0, 0, ErrNotLoopback
	}
	if len(control) == 0 {
		n, err = c.UDPConn.WriteToUDPAddrPort(b, to)
		return n, 0, err
	}
	return c.UDPConn.WriteMsgUDPAddrPort(b, control, to)
}

// WriteMsgUDP is net.UDPConn's.
func (c *UDPConn) WriteMsgUDP(b, control []byte, to *net.UDPAddr) (n, controlN int, err error) {
	return c.WriteMsgUDPAddrPort(b, control, AddrPortOf(to))
}

// WriteToUDPAddrPort is net.UDPConn's.
func (c *UDPConn) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	n, _, err := c.WriteMsgUDPAddrPort(b, nil, to)
	return n, err
}

// WriteToUDP is net.UDPConn's.
func (c *UDPConn) WriteToUDP(b []byte, to *net.UDPAddr) (int, error) { return c.WriteTo(b, to) }

// WriteTo is net.UDPConn's.
func (c *UDPConn) WriteTo(b []byte, to net.Addr) (int, error) {
	return c.WriteToUDPAddrPort(b, AddrPortOf(to))
}

// Refuses sends one datagram, and reports whether the computer at that address
// answers, before ctx's deadline, that the port is closed. On Windows it never
// reports that, since Go turns such errors off there.
func Refuses(ctx context.Context, to netip.AddrPort, datagram []byte) bool {
	conn, err := DialContext(ctx, "udp", to.String()) // only a connected socket is told
	if err != nil {
		return false
	}
	defer conn.Close()
	deadline, _ := ctx.Deadline()
	if _, err = conn.Write(datagram); err == nil && conn.SetReadDeadline(deadline) == nil {
		_, err = conn.Read(make([]byte, 1))
	}
	return errors.Is(err, syscall.ECONNREFUSED)
}
