package rtc

import (
	"context"
	"net"
	"net/netip"

	"github.com/pion/transport/v2"

	"twoup/netplay/sockets"
)

// pionNet is the network as pion's ICE agent may use it. What the agent has no
// need of is unsupported, rather than unguarded.
type pionNet struct{}

var _ transport.Net = pionNet{}

// ListenUDP implements transport.Net.
func (pionNet) ListenUDP(network string, local *net.UDPAddr) (transport.UDPConn, error) {
	addr := sockets.AddrPortOf(local)
	if !addr.Addr().IsValid() {
		allInterfaces := netip.IPv4Unspecified()
		if network == "udp6" {
			allInterfaces = netip.IPv6Unspecified()
		}
		addr = netip.AddrPortFrom(allInterfaces, addr.Port())
	}
	conn, err := sockets.ListenUDP(addr)
	if err != nil {
		return nil, err
	}
	return conn, nil
}

// ListenPacket implements transport.Net.
func (n pionNet) ListenPacket(network, address string) (net.PacketConn, error) {
	addr, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, err
	}
	return n.ListenUDP(network, net.UDPAddrFromAddrPort(addr))
}

// DialTCP implements transport.Net.
func (pionNet) DialTCP(network string, _, remote *net.TCPAddr) (transport.TCPConn, error) {
	conn, err := sockets.DialContext(context.Background(), network, remote.String())
	if err != nil {
		return nil, err
	}
	return conn.(*net.TCPConn), nil
}

// ResolveUDPAddr implements transport.Net.
func (pionNet) ResolveUDPAddr(network, address string) (*net.UDPAddr, error) {
	addr, err := sockets.ResolveAddrPort(context.Background(), network, address)
	return net.UDPAddrFromAddrPort(addr), err
}

// ResolveTCPAddr implements transport.Net.
func (pionNet) ResolveTCPAddr(network, address string) (*net.TCPAddr, error) {
	addr, err := sockets.ResolveAddrPort(context.Background(), network, address)
	return net.TCPAddrFromAddrPort(addr), err
}

// Interfaces implements transport.Net.
func (pionNet) Interfaces() ([]*transport.Interface, error) {
	var all []*transport.Interface
	for _, local := range sockets.LocalAddresses() {
		iface := transport.NewInterface(local.Interface)
		iface.AddAddress(&net.IPAddr{IP: local.Prefix.Addr().AsSlice()})
		all = append(all, iface)
	}
	return all, nil
}

// ListenTCP implements transport.Net.
func (pionNet) ListenTCP(string, *net.TCPAddr) (transport.TCPListener, error) {
	return nil, transport.ErrNotSupported
}

// Dial implements transport.Net.
func (pionNet) Dial(string, string) (net.Conn, error) { return nil, transport.ErrNotSupported }

// DialUDP implements transport.Net.
func (pionNet) DialUDP(string, *net.UDPAddr, *net.UDPAddr) (transport.UDPConn, error) {
	return nil, transport.ErrNotSupported
}

// ResolveIPAddr implements transport.Net.
func (pionNet) ResolveIPAddr(string, string) (*net.IPAddr, error) {
	return nil, transport.ErrNotSupported
}

// InterfaceByIndex implements transport.Net.
func (pionNet) InterfaceByIndex(int) (*transport.Interface, error) {
	return nil, transport.ErrNotSupported
}

// InterfaceByName implements transport.Net.
func (pionNet) InterfaceByName(string) (*transport.Interface, error) {
	return nil, transport.ErrNotSupported
}

// CreateDialer implements transport.Net.
func (n pionNet) CreateDialer(*net.Dialer) transport.Dialer { return n }
