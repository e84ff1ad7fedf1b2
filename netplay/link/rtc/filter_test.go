package rtc

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/pion/rtp"
)

// linked gives both ends of a direct link, and the guest's socket.
func linked(t *testing.T) (guest, host *peer, socket *Dialer, port *Port) {
	t.Helper()
	port = openPort(t)
	socket, err := Transport{}.NewDialer()
	if err != nil {
		t.Fatal(err)
	}
	guest, host = dialPort(t, socket, port)
	return guest, host, socket, port
}

func expectMessage(t *testing.T, from, to *peer) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), acceptTimeout*2/3)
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

func TestOnlyTheLinksOwnStreamPassesTheFilter(t *testing.T) {
	own, senderReport := rtpPacket(payloadType, streamSSRC), rtpPacket(0, streamSSRC)
	senderReport[1] = 200
	for i, datagram := range [][]byte{own, rtpPacket(payloadType, 7), senderReport, own[:rtpHeaderSize-1]} {
		if isForeignStream(datagram) != (i > 0) {
			t.Errorf("datagram %d is misjudged", i)
		}
	}
}

func TestStreamsThatGetPastTheSocketEndTheLink(t *testing.T) {
	_, host, socket, port := linked(t)
	port.mu.Lock()
	inside := port.byUfrag[host.local.Ufrag.String()]
	for ssrc := range uint32(maxStreams) {
		inside.deliver(rtpPacket(payloadType, 1+ssrc), socket.Addr())
	}
	port.mu.Unlock()
	expectEnd(t, host, errForeignStream)
}

func TestASecondDataChannelEndsTheLink(t *testing.T) {
	guest, host, _, _ := linked(t)
	if _, err := guest.pc.CreateDataChannel("more", nil); err != nil {
		t.Fatal(err)
	}
	expectEnd(t, host, errForeignStream)
}
