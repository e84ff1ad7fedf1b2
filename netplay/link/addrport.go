package link

import (
	"encoding/binary"
	"net/netip"
)

// AppendAddrPort appends an address in 7 bytes, or 19 for IPv6.
func AppendAddrPort(data []byte, addr netip.AddrPort) []byte {
	ip := addr.Addr().Unmap().AsSlice()
	return binary.BigEndian.AppendUint16(append(append(data, byte(len(ip))), ip...), addr.Port())
}

// CutAddrPort reads what AppendAddrPort wrote, if the address IsUnicast.
func CutAddrPort(data []byte) (addr netip.AddrPort, rest []byte, ok bool) {
	if len(data) == 0 || len(data) < 1+int(data[0])+2 {
		return netip.AddrPort{}, nil, false
	}
	end := 1 + int(data[0])
	ip, _ := netip.AddrFromSlice(data[1:end])
	addr = netip.AddrPortFrom(ip, binary.BigEndian.Uint16(data[end:]))
	if ip.Is4In6() || !IsUnicast(addr) {
		return netip.AddrPort{}, nil, false
	}
	return addr, data[end+2:], true
}

// IsUnicast reports whether addr is one port of one computer.
func IsUnicast(addr netip.AddrPort) bool {
	ip := addr.Addr()
	return addr.Port() != 0 && (ip.IsGlobalUnicast() || ip.IsLinkLocalUnicast() || ip.IsLoopback())
}
