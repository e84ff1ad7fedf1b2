package rtc

import (
	"bufio"
	"bytes"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/stun/v3"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
	"twoup/netplay/turnframe"
	"twoup/netplay/turnframe/turntest"
)

// FuzzRelayClient is a hostile relay, or anybody who forges its address. The
// bytes arrive as one datagram, and then as a stream.
func FuzzRelayClient(f *testing.F) {
	for _, message := range turntest.Malformed() {
		f.Add(message)
	}
	f.Add(dataIndication([]byte("fine")))
	f.Fuzz(func(t *testing.T, data []byte) {
		synctest.Test(t, func(t *testing.T) {
			data = data[:min(len(data), sockets.MaxDatagram)]
			relay := newFakeRelay()
			s, err := allocateOver(t.Context(), relay, link.Relay{})
			check(t, err)
			var last []byte
			go s.Serve(func(data, _ []byte, _ netip.AddrPort) { last = bytes.Clone(data) })
			relay.toClient <- slices.Clip(data)
			for stream := bufio.NewReader(bytes.NewReader(data)); ; {
				frame := make([]byte, sockets.MaxDatagram)
				n, err := turnframe.Read(stream, frame)
				if err != nil {
					break
				}
				relay.toClient <- frame[:n:n]
			}
			relay.toClient <- dataIndication([]byte("still listening"))
			if synctest.Wait(); string(last) != "still listening" {
				t.Errorf("the last datagram was %q", last)
			}
			check(t, s.Close())
		})
	})
}

// FuzzSTUNReply is a hostile STUN server, which knows the request's ID.
func FuzzSTUNReply(f *testing.F) {
	for _, message := range turntest.Malformed() {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var id [stun.TransactionIDSize]byte
		copy(id[:], data[min(len(data), 8):])
		if mapped := mappedAddress(slices.Clip(data), id); mapped.IsValid() && (!mapped.Addr().Is4() || !link.IsUnicast(mapped)) {
			t.Errorf("%v was taken for a public address", mapped)
		}
	})
}

// FuzzLinkSocket sends datagrams to both ends of a live link: from a stranger, and
// forged to come from the other end, in which case they reach pion. A forged DTLS
// alert may end the link, so all that must hold is that the port goes on serving.
func FuzzLinkSocket(f *testing.F) {
	fragment := []byte{mtuMark, kindFirstHalf, 0, 1, dtlsApplicationData}
	separator := []byte("next")
	f.Add(slices.Concat(signalPacket{Kind: signalOffer}.encode(), separator, rtpPacket(payloadType, streamSSRC), separator, fragment))
	f.Add(bytes.Join(turntest.Malformed(), separator))
	f.Fuzz(func(t *testing.T, data []byte) {
		synctest.Test(t, func(t *testing.T) {
			internet := newSimInternet(time.Millisecond)
			home, port := internet.home(ordinaryNAT), internet.home(noNAT).host(t)
			d := home.dialer(t)
			dialPort(t, d, port)
			for datagram := range bytes.SplitSeq(data, separator) {
				datagram = slices.Clip(datagram[:min(len(datagram), sockets.MaxDatagram)])
				port.dispatch(datagram, nil, route{remote: somePeer})
				port.dispatch(datagram, nil, route{remote: d.Addr()})
				d.dispatch(datagram, nil, route{remote: port.Addr()})
				synctest.Wait()
			}
			guest, host := dialPort(t, home.dialer(t), port)
			expectMessage(t, guest, host)
		})
	})
}
