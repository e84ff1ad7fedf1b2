package rtc

import (
	"bytes"
	"context"
	"errors"
	"net"
	"testing"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/stun"

	"twoup/netplay/link"
)

// linked gives both ends of a direct link, and the guest's socket.
func linked(t *testing.T) (guest, host *peer, socket *Dialer, port *Port) {
	t.Helper()
	port = openPort(t)
	socket, err := Transport{}.NewDialer()
	if err != nil {
		t.Fatal(err)
	}
	conn, err := socket.Dial(t.Context(), port.Addrs())
	if err != nil {
		t.Fatal(err)
	}
	guest = conn.(*peer)
	t.Cleanup(func() { guest.Close() })
	for host == nil || host.remote != guest.local {
		if conn, err = port.Accept(t.Context()); err != nil {
			t.Fatal(err)
		}
		host = conn.(*peer)
	}
	return guest, host, socket, port
}

func expectMessage(t *testing.T, from, to *peer) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), sessionExpiry*2/3)
	defer cancel()
	if err := from.Send(ctx, []byte("still here")); err != nil {
		t.Fatal(err)
	}
	if _, err := to.Receive(ctx); err != nil {
		t.Fatal(err)
	}
}

func expectEnd(t *testing.T, p *peer, want error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, err := p.Receive(ctx); !errors.Is(err, want) {
		t.Errorf("the link gave %v, want %v", err, want)
	}
}

func rtpPacket(kind uint8, ssrc uint32) []byte {
	data, _ := (&rtp.Packet{Header: rtp.Header{Version: 2, PayloadType: kind, SSRC: ssrc}, Payload: make([]byte, 32)}).Marshal()
	return data
}

func TestOtherStreamsNeverReachADirectLink(t *testing.T) {
	guest, host, socket, port := linked(t)
	for ssrc := range uint32(4 * maxStreams) {
		if err := socket.send(rtpPacket(payloadType, ssrc), route{remote: port.Addr()}); err != nil {
			t.Fatal(err)
		}
	}
	expectMessage(t, guest, host)
	expectMessage(t, host, guest)
}

func TestOnlineSocketsDropOtherStreams(t *testing.T) {
	conn, err := filteredNet{}.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	sender, own := newRawClient(t, conn.LocalAddr().(*net.UDPAddr).AddrPort()), rtpPacket(payloadType, streamSSRC)
	senderReport := rtpPacket(0, streamSSRC)
	senderReport[1] = 200
	for _, datagram := range [][]byte{rtpPacket(payloadType, 7), senderReport, own[:rtpHeaderSize-1], own} {
		sender.send(datagram)
	}
	buf := make([]byte, link.MaxPacket)
	if n, _, err := conn.ReadFrom(buf); err != nil || string(buf[:n]) != string(own) {
		t.Errorf("read % x, %v", buf[:n], err)
	}
}

func TestStreamsThatGetPastTheSocketEndTheLink(t *testing.T) {
	_, host, socket, port := linked(t)
	port.mu.Lock()
	inside := port.byUfrag[host.local.Ufrag.String()]
	port.mu.Unlock()
	for ssrc := range uint32(maxStreams) {
		inside.deliver(rtpPacket(payloadType, 1+ssrc), socket.Addr())
	}
	expectEnd(t, host, errForeignStream)
}

func TestASecondDataChannelEndsTheLink(t *testing.T) {
	guest, host, _, _ := linked(t)
	if _, err := guest.pc.CreateDataChannel("more", nil); err != nil {
		t.Fatal(err)
	}
	expectEnd(t, host, errForeignStream)
}

func TestChecksNeverReachTheRelaysClient(t *testing.T) {
	socket, err := filteredNet{}.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	channelData := []byte{0x40, 0, 0, 4, 1, 2, 3, 4}
	for _, wanted := range [][]byte{stun.MustBuild(stun.BindingSuccess).Raw, channelData} {
		for _, datagram := range [][]byte{stun.MustBuild(stun.BindingRequest).Raw, wanted} {
			if _, err := socket.WriteTo(datagram, socket.LocalAddr()); err != nil {
				t.Fatal(err)
			}
		}
		got := make([]byte, 100)
		_ = socket.SetReadDeadline(time.Now().Add(time.Minute))
		if n, _, err := socket.ReadFrom(got); err != nil || !bytes.Equal(got[:n], wanted) {
			t.Fatalf("read %x (%v), want %x", got[:n], err, wanted)
		}
	}
}
