// Package sockets is where every socket of the program comes from, pion's
// included.
//
// With TWOUP_LOOPBACK_ONLY=1 in the environment nothing leaves the machine:
// other addresses are refused, "all interfaces" means the loopback interface,
// and no name is looked up.
package sockets

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// LoopbackOnlyEnv names the variable that keeps all traffic on the machine.
const LoopbackOnlyEnv = "TWOUP_LOOPBACK_ONLY"

const dialTimeout = 8 * time.Second

// ErrNotLoopback is the refusal of an address off the machine.
var ErrNotLoopback = errors.New(LoopbackOnlyEnv + " allows only loopback addresses")

// LoopbackOnly reports whether traffic must stay on the machine.
func LoopbackOnly() bool {
	value := os.Getenv(LoopbackOnlyEnv)
	return value != "" && value != "0"
}

// Loopback returns the loopback address of ip's family.
func Loopback(ip netip.Addr) netip.Addr {
	if ip.Is6() {
		return netip.IPv6Loopback()
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}

// Unmap rewrites an IPv4-mapped address as plain IPv4, so that equal addresses
// compare equal.
func Unmap(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}

// Subscriber returns the range of addresses that whoever holds ip can be
// assumed to hold too. Limits count by it.
func Subscriber(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap().WithZone("")
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked()
}

// Permit returns an error if ip may not be used.
func Permit(ip netip.Addr) error {
	if LoopbackOnly() && !ip.IsLoopback() {
		return fmt.Errorf("%w, and %v is not one", ErrNotLoopback, ip)
	}
	return nil
}

// bindable returns the address to bind in place of ip.
func bindable(ip netip.Addr) (netip.Addr, error) {
	if LoopbackOnly() && (!ip.IsValid() || ip.IsUnspecified()) {
		return Loopback(ip), nil
	}
	return ip, Permit(ip)
}

// Resolve returns the addresses of a host name, or a literal address as it is.
func Resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if ip, err := netip.ParseAddr(host); err == nil {
		if err := Permit(ip); err != nil {
			return nil, err
		}
		return []netip.Addr{ip.Unmap()}, nil
	}
	if strings.EqualFold(host, "localhost") {
		return []netip.Addr{Loopback(netip.IPv4Unspecified()), netip.IPv6Loopback()}, nil
	}
	if LoopbackOnly() {
		return nil, fmt.Errorf("%w, and %q is not one", ErrNotLoopback, host)
	}
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return nil, &NameError{host, err}
	}
	for i, ip := range ips {
		ips[i] = ip.Unmap()
	}
	return ips, nil
}

// ResolveAddrPort resolves "host:port" to its first address: an IPv6 one if
// network ends in "6", and otherwise an IPv4 one.
func ResolveAddrPort(ctx context.Context, network, address string) (netip.AddrPort, error) {
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return netip.AddrPort{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	ips, err := Resolve(ctx, host)
	if err != nil {
		return netip.AddrPort{}, err
	}
	i := slices.IndexFunc(ips, func(ip netip.Addr) bool { return ip.Is6() == strings.HasSuffix(network, "6") })
	if i < 0 {
		return netip.AddrPort{}, &NameError{host, errors.New("no address for " + network)}
	}
	return netip.AddrPortFrom(ips[i], uint16(port)), nil
}

// NameError is a failed look-up of a host name.
type NameError struct {
	Host string
	Err  error
}

func (e *NameError) Error() string {
	return fmt.Sprintf("no computer named %q was found: check the spelling and your connection", e.Host)
}

func (e *NameError) Unwrap() error { return e.Err }

// ListenTCP listens on "host:port". An empty host means all interfaces.
func ListenTCP(ctx context.Context, address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("%q is not an address to listen on: write HOST:PORT or :PORT", address)
	}
	ip, err := netip.ParseAddr(host)
	if err != nil && host != "" {
		ips, err := Resolve(ctx, host)
		if err != nil {
			return nil, err
		}
		ip = ips[0]
	}
	if ip, err = bindable(ip); err != nil {
		return nil, err
	}
	if ip.IsValid() {
		address = net.JoinHostPort(ip.String(), port)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, listenError("TCP", port, host, err)
	}
	return listener, nil
}

// DialContext is net.Dialer's.
func DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if LoopbackOnly() && network != "unix" {
		host, port, err := net.SplitHostPort(address)
		if err != nil {
			return nil, err
		}
		ips, err := Resolve(ctx, host)
		if err != nil {
			return nil, err
		}
		address = net.JoinHostPort(ips[0].String(), port)
	}
	dialer := net.Dialer{Timeout: dialTimeout}
	return dialer.DialContext(ctx, network, address)
}
