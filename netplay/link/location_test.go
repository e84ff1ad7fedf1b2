package link_test

import (
	"bytes"
	"net/netip"
	"reflect"
	"slices"
	"testing"

	"twoup/netplay/link"
)

func TestLocationKeepsItsFirstAddresses(t *testing.T) {
	public, other := netip.MustParseAddrPort("203.0.113.9:7427"), netip.MustParseAddrPort("[2001:db8::1]:7427")
	addrs := append([]netip.AddrPort{public}, slices.Repeat([]netip.AddrPort{other}, 20)...)
	got, rest, ok := link.CutLocation(append(link.AppendLocation(nil, link.Location{Addrs: addrs, Symmetric: true}), "more"...))
	if want := (link.Location{Addrs: addrs[:link.MaxLocationAddrs], Symmetric: true}); !ok || string(rest) != "more" || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %q, %v; want %v", got, rest, ok, want)
	}
}

func FuzzLocation(f *testing.F) {
	f.Add([]byte{0x81, 4, 203, 0, 113, 9, 0x1D, 0x03})
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, rest, ok := link.CutLocation(data); ok && !bytes.Equal(append(link.AppendLocation(nil, l), rest...), data) {
			t.Errorf("% x was read as %v", data, l)
		}
	})
}
