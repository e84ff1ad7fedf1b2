package lobbyclient

import (
	"context"
	"crypto/ed25519"
	"net/netip"
)

// checkDHT reports whether the DHT answers, or gives nil if it may not be used. seen
// is what its nodes agree that they see of a socket, as two STUN servers would see it.
func (c *Client) checkDHT(ctx context.Context, socket publicSocket) (answers *bool, seen []netip.AddrPort) {
	node, err := c.openDHT()
	if err != nil {
		return nil, nil
	}
	defer node.Close()
	_, unused, _ := ed25519.GenerateKey(nil) // the system's randomness never fails
	if node.Item(unused, roomSalt).Read(ctx, func([]byte) {}) != nil {
		return new(false), nil
	}
	switch public, symmetric := publicAddress(nil, askDHT(ctx, socket, node.Responders())); {
	case symmetric:
		seen = []netip.AddrPort{public, netip.AddrPortFrom(public.Addr(), 0)}
	case public.IsValid():
		seen = []netip.AddrPort{public, public}
	}
	return new(true), seen
}
