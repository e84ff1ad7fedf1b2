package link

import "net/netip"

// MaxLocationAddrs is the most addresses that an encoded Location holds.
const MaxLocationAddrs = 8

// symmetricFlag shares the first byte of an encoded Location with the count of addresses.
const symmetricFlag = 0x80

// Location is where one player's socket may be reached.
type Location struct {
	// Addrs starts with the IPv4 address that the internet sees, if that is known.
	Addrs []netip.AddrPort
	// Symmetric says that the player's router picks a new outer port for every
	// destination, so that the port of Addrs[0] is of no use to another player.
	Symmetric bool
}

// AppendLocation appends a Location in at most 153 bytes.
func AppendLocation(data []byte, l Location) []byte {
	addrs := l.Addrs[:min(len(l.Addrs), MaxLocationAddrs)]
	first := byte(len(addrs))
	if l.Symmetric {
		first |= symmetricFlag
	}
	data = append(data, first)
	for _, addr := range addrs {
		data = AppendAddrPort(data, addr)
	}
	return data
}

// CutLocation reads what AppendLocation wrote.
func CutLocation(data []byte) (l Location, rest []byte, ok bool) {
	if len(data) == 0 || data[0]&^symmetricFlag > MaxLocationAddrs {
		return Location{}, nil, false
	}
	l.Symmetric, rest = data[0]&symmetricFlag != 0, data[1:]
	for range data[0] &^ symmetricFlag {
		var addr netip.AddrPort
		if addr, rest, ok = CutAddrPort(rest); !ok {
			return Location{}, nil, false
		}
		l.Addrs = append(l.Addrs, addr)
	}
	return l, rest, true
}
