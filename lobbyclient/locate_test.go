package lobbyclient

import (
	"bytes"
	"context"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"twoup/netplay/link"
)

// observedSocket is a socket in a made-up network. A STUN server's name is the
// address that it sees, and a DHT node's port is the index in dht of what it sees.
type observedSocket struct{ stun, dht []string }

func (observedSocket) Addrs() []netip.AddrPort {
	return []netip.AddrPort{netip.MustParseAddrPort("0.0.0.0:7427")}
}

func (observedSocket) STUNBinding(_ context.Context, server string) (netip.AddrPort, error) {
	return netip.ParseAddrPort(server)
}

func (s observedSocket) Query(_ context.Context, node netip.AddrPort, ping []byte, accept func([]byte) bool) error {
	seen, err := netip.ParseAddrPort(s.dht[node.Port()])
	if err != nil {
		return err
	}
	transaction := ping[bytes.LastIndex(ping, []byte("1:t4:")):][:9]
	accept([]byte("d2:ip6:forged1:t4:!!!!1:y1:re"))
	accept(slices.Concat([]byte("d2:ip6:"), link.AppendAddrPort(nil, seen)[1:], []byte("1:rd2:id20:01234567890123456789e"), transaction, []byte("1:y1:re")))
	return nil
}

func TestLocateWeighsWhatOthersSee(t *testing.T) {
	const a1, a2, a3, lie1, lie2 = "203.0.113.9:1001 ", "203.0.113.9:1002 ", "203.0.113.9:1003 ", "198.51.100.1:9 ", "198.51.100.2:9 "
	for name, tc := range map[string]struct {
		stun, dht, public string
		symmetric         bool
	}{
		"two servers agree":           {a1 + a1, a2 + a3, a1, false},
		"two servers differ":          {a1 + a2, a3 + a3, a1, true},
		"one server alone":            {a1, "", a1, false},
		"one server and a node":       {a1, a2, a1, true},
		"one server outweighs liars":  {a1, lie1 + lie1 + a2 + a2 + a1, a1, false},
		"nodes outvote liars":         {"", lie1 + a2 + lie2 + "silent " + a1 + a1, a1, false},
		"nodes each see another port": {"", lie1 + a1 + a2 + a3, a1, true},
	} {
		socket := observedSocket{strings.Fields(tc.stun), strings.Fields(tc.dht)}
		var nodes []netip.AddrPort
		for i := range socket.dht {
			nodes = append(nodes, netip.AddrPortFrom(netip.IPv4Unspecified(), uint16(i)))
		}
		got := locate(t.Context(), socket, socket.stun, nodes)
		if got.Addrs[0].String()+" " != tc.public || got.Addrs[1].String() != "203.0.113.9:7427" || got.Symmetric != tc.symmetric {
			t.Errorf("%s: %v, want %sfirst, and symmetric %v", name, got, tc.public, tc.symmetric)
		}
	}
}
