package rtc

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/netip"
	"testing"
	"time"

	"twoup/netplay/sockets"
)

// rawClient speaks to a port in bare signal packets.
type rawClient struct {
	t    *testing.T
	conn *sockets.UDPConn
	to   netip.AddrPort
}

func openPort(t *testing.T) *Port {
	t.Helper()
	port, err := Transport{}.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { port.Close() })
	return port
}

func newRawClient(t *testing.T, to netip.AddrPort) rawClient {
	t.Helper()
	conn, err := sockets.ListenUDP(netip.MustParseAddrPort("127.0.0.1:0"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return rawClient{t, conn, to}
}

func (g rawClient) send(data []byte) {
	g.t.Helper()
	if _, err := g.conn.WriteToUDPAddrPort(data, g.to); err != nil {
		g.t.Fatal(err)
	}
}

// ask returns the first reply, which must be to this offer and no larger.
func (g rawClient) ask(offer signalPacket) signalPacket {
	g.t.Helper()
	g.send(offer.encode())
	buf := make([]byte, sockets.MaxDatagram)
	if err := g.conn.SetReadDeadline(time.Now().Add(time.Minute)); err != nil {
		g.t.Fatal(err)
	}
	n, err := g.conn.Read(buf)
	reply, ok := decodeSignal(buf[:n])
	if err != nil || !ok || reply.Attempt != offer.Attempt || n > len(offer.encode()) {
		g.t.Fatalf("reply % x, %v", buf[:n], err)
	}
	return reply
}

// offerWithCookie completes the cookie round trip for a new attempt.
func (g rawClient) offerWithCookie() signalPacket {
	g.t.Helper()
	offer := signalPacket{Kind: signalOffer}
	rand.Read(offer.Attempt[:])
	offer.Params.Ufrag = offer.Attempt
	retry := g.ask(offer)
	if retry.Kind != signalRetry {
		g.t.Fatalf("an offer without a cookie got kind %d", retry.Kind)
	}
	offer.Cookie = retry.Cookie
	return offer
}

func (p *Port) slotCount() int {
	p.slotsMu.Lock()
	defer p.slotsMu.Unlock()
	return len(p.slots)
}

func TestNothingIsKeptWithoutTheSendersCookie(t *testing.T) {
	port := openPort(t)
	guest, other := newRawClient(t, port.Addr()), newRawClient(t, port.Addr())
	offer := guest.offerWithCookie()
	if reply := other.ask(offer); reply.Kind != signalRetry || port.slotCount() != 0 {
		t.Fatalf("another address's cookie got kind %d and %d slots", reply.Kind, port.slotCount())
	}
	answer := guest.ask(offer)
	if again := guest.ask(offer); answer.Kind != signalAnswer || again != answer || port.slotCount() != 1 {
		t.Errorf("a repeated offer got %+v, then %+v, and %d slots", answer, again, port.slotCount())
	}
}

func TestPortIgnoresWhatIsNotAnOffer(t *testing.T) {
	port := openPort(t)
	guest := newRawClient(t, port.Addr())
	offer := signalPacket{Kind: signalOffer}.encode()
	stunHeader := []byte{0, 1, 0xFF, 0xFF, 0x21, 0x12, 0xA4, 0x42, 19: 0}
	for _, junk := range [][]byte{{}, {signalMark}, offer[:len(offer)-1], append(offer, 0), stunHeader, make([]byte, 9000), signalPacket{Kind: signalRetry}.encode()} {
		guest.send(junk)
	}
	guest.offerWithCookie() // fails if any junk was answered first
}

func TestOneAddressCannotFillThePort(t *testing.T) {
	port := openPort(t)
	for i := range maxLinksPerSubscriber + 1 {
		guest, want := newRawClient(t, port.Addr()), signalAnswer
		if i == maxLinksPerSubscriber {
			want = signalBusy
		}
		if reply := guest.ask(guest.offerWithCookie()); reply.Kind != want {
			t.Fatalf("guest %d got kind %d, want %d", i, reply.Kind, want)
		}
	}
	port.slotsMu.Lock()
	defer port.slotsMu.Unlock()
	if !port.hasRoomFor(netip.MustParseAddr("192.0.2.1")) {
		t.Error("there is no room for a guest from elsewhere")
	}
}

func TestNewAttemptReplacesTheSocketsLastOne(t *testing.T) {
	port := openPort(t)
	guest := newRawClient(t, port.Addr())
	for range 3 {
		guest.ask(guest.offerWithCookie())
	}
	for deadline := time.Now().Add(acceptTimeout / 2); port.slotCount() != 1; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d slots for one socket", port.slotCount())
		}
	}
}

func TestLinkOutlivesAnAbandonedAttemptFromItsAddress(t *testing.T) {
	guest, host, socket, port := linked(t)
	if _, err := socket.exchange(t.Context(), peerParams{Ufrag: ufrag{1}}, []route{{remote: port.Addr()}}); err != nil {
		t.Fatal(err)
	}
	expectMessage(t, guest, host)
}

func TestSlotEndsWithItsDeadline(t *testing.T) {
	port := openPort(t)
	pending, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	port.runLink(pending, new(guestSlot), signalPacket{}, route{remote: newRawClient(t, port.Addr()).conn.Addr()})
	if len(port.byAddr)+len(port.byUfrag) != 0 {
		t.Errorf("routes are left: %v, %v", port.byAddr, port.byUfrag)
	}
}

func TestDatagramsPassTheMuxWithoutAllocating(t *testing.T) {
	port := openPort(t)
	from := newRawClient(t, port.Addr()).conn.Addr()
	e := port.newEndpoint(newUfrag())
	e.attach(route{remote: from})
	packet, buf := rtpPacket(payloadType, streamSSRC), make([]byte, sockets.MaxDatagram)
	allocations := testing.AllocsPerRun(200, func() {
		port.dispatch(packet, nil, route{remote: from})
		n, sender, _ := e.ReadFrom(buf)
		if _, err := e.WriteTo(buf[:n], sender); err != nil || n != len(packet) {
			t.Fatal(n, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a datagram", allocations)
	}
}

func FuzzSignal(f *testing.F) {
	f.Add(signalPacket{Kind: signalOffer}.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if g, ok := decodeSignal(data); ok && !bytes.Equal(g.encode(), data) {
			t.Errorf("% x came back as % x", data, g.encode())
		}
	})
}
