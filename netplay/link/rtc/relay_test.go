package rtc

import (
	"errors"
	"net"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/stun/v3"

	"twoup/netplay/link"
)

// fakeRelay is a TURN server that allocates for anybody, grants permissions for
// public addresses, and never answers a request for any other.
type fakeRelay struct {
	toClient chan []byte
	relayed  chan []byte
	closed   chan struct{}
}

func newFakeRelay() *fakeRelay {
	return &fakeRelay{make(chan []byte, 16), make(chan []byte, 16), make(chan struct{}, 16)}
}

var somePeer = netip.MustParseAddrPort("127.0.0.1:4000")

func (r *fakeRelay) remote() netip.AddrPort { return netip.MustParseAddrPort("127.0.0.1:3478") }
func (r *fakeRelay) close()                 { r.closed <- struct{}{} }

func (r *fakeRelay) serve(handle func([]byte)) {
	for {
		select {
		case message := <-r.toClient:
			handle(message)
		case <-r.closed:
			return
		}
	}
}

func (r *fakeRelay) send(message []byte) error {
	m := &stun.Message{Raw: message}
	if len(r.closed) > 0 || m.Decode() != nil {
		return net.ErrClosed
	}
	reply := stun.MustBuild(stun.NewTransactionIDSetter(m.TransactionID), stun.NewType(m.Type.Method, stun.ClassSuccessResponse))
	var peer stun.XORMappedAddress
	switch m.Type.Method {
	case stun.MethodAllocate:
		reply.Add(stun.AttrNonce, []byte("nonce"))
		reply.Add(stun.AttrRealm, []byte("realm"))
		reply.Add(stun.AttrLifetime, []byte{0, 0, 2, 88})
		_ = stun.XORMappedAddress{IP: net.IP{127, 0, 0, 1}, Port: 50000}.AddToAs(reply, stun.AttrXORRelayedAddress)
		r.toClient <- reply.Raw
	case stun.MethodCreatePermission:
		if peer.GetFromAs(m, stun.AttrXORPeerAddress) == nil && peer.IP.Equal(somePeer.Addr().AsSlice()) {
			r.toClient <- reply.Raw
		}
	case stun.MethodSend:
		data, _ := m.Get(stun.AttrData)
		r.relayed <- data
	}
	return nil
}

func dataIndication(payload []byte) []byte {
	m := stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodData, stun.ClassIndication))
	_ = stun.XORMappedAddress{IP: somePeer.Addr().AsSlice(), Port: int(somePeer.Port())}.AddToAs(m, stun.AttrXORPeerAddress)
	m.Add(stun.AttrData, payload)
	return m.Raw
}

func TestSendsDoNotWaitForPermissions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		relay, began := newFakeRelay(), time.Now()
		s, err := allocateOver(t.Context(), relay, link.Relay{})
		check(t, err)
		for round := range byte(3) {
			for adapter := range byte(8) {
				check(t, s.SendFrom(nil, []byte("lost"), netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 1, adapter}), 4000)))
			}
			check(t, s.SendFrom(nil, []byte{round}, somePeer))
			if got := <-relay.relayed; len(got) != 1 || got[0] != round {
				t.Errorf("round %d relayed %q", round, got)
			}
			synctest.Wait()
		}
		if check(t, s.Close()); time.Since(began) != 0 {
			t.Errorf("waited %v for the relay", time.Since(began))
		}
	})
}

func TestAStalledStreamBlocksNeitherSendNorClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe() // nobody reads the far end
		defer far.Close()
		c, began := newStreamServerConn(near, near), time.Now()
		for range 4 * streamBacklog {
			check(t, c.send(dataIndication([]byte("input"))))
		}
		c.close()
		c.serve(func([]byte) {})
		if err := c.send([]byte("late")); !errors.Is(err, net.ErrClosed) || time.Since(began) > streamLinger {
			t.Errorf("after %v, a send gave %v", time.Since(began), err)
		}
	})
}
