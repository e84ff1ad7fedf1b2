package relay

import (
	"bytes"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/pion/stun/v3"
	"github.com/pion/turn/v4"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
	"twoup/netplay/turnframe/turntest"
)

// rawClient holds an allocation, and sends whatever it likes.
type rawClient struct {
	t      *testing.T
	conn   net.PacketConn
	server net.Addr
	login  link.Relay
	nonce  stun.Nonce
}

// ask sends a request, and returns the response to it.
func (c *rawClient) ask(request *stun.Message) (*stun.Message, error) {
	if _, err := c.conn.WriteTo(request.Raw, c.server); err != nil {
		return nil, err
	}
	check(c.t, c.conn.SetReadDeadline(time.Now().Add(time.Minute)))
	for buf := make([]byte, sockets.MaxDatagram); ; {
		n, _, err := c.conn.ReadFrom(buf)
		if err != nil {
			return nil, err
		}
		if response := (&stun.Message{Raw: buf[:n]}); response.Decode() == nil && response.TransactionID == request.TransactionID {
			return response, nil
		}
	}
}

// signed adds the login to a message, since most of the server's parsers come after that check.
func (c *rawClient) signed(m *stun.Message) *stun.Message {
	for _, attribute := range []stun.Setter{
		stun.NewUsername(c.login.Username), stun.NewRealm(realm), c.nonce, stun.NewLongTermIntegrity(c.login.Username, realm, c.login.Password),
	} {
		_ = attribute.AddTo(m) // refused only after a fingerprint, and then the message goes unsigned
	}
	return m
}

func (c *rawClient) allocate() {
	request := func() *stun.Message {
		overUDP := stun.RawAttribute{Type: stun.AttrRequestedTransport, Value: []byte{17, 0, 0, 0}}
		return stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodAllocate, stun.ClassRequest), overUDP)
	}
	challenge, err := c.ask(request())
	check(c.t, err)
	check(c.t, c.nonce.GetFrom(challenge))
	response, err := c.ask(c.signed(request()))
	if check(c.t, err); response.Type.Class != stun.ClassSuccessResponse {
		c.t.Fatal(response)
	}
}

// FuzzRelay sends a message as it is, and signed, over UDP and over TCP. The relay
// may hang up on the stream, but must go on answering over UDP.
func FuzzRelay(f *testing.F) {
	for _, message := range turntest.Malformed() {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r := start(t, unchanged)
		server, stream := net.UDPAddrFromAddrPort(r.Addr()), tcpSocket(t, r.Addr().String())
		overUDP := &rawClient{t: t, conn: udpSocket(t), server: server, login: r.Credentials(ann, "")}
		overTCP := &rawClient{t: t, conn: turn.NewSTUNConn(stream), server: server, login: r.Credentials(ann, "")}
		data = data[:min(len(data), 1200)]
		for _, c := range []*rawClient{overUDP, overTCP} {
			c.allocate()
			messages := [][]byte{data}
			if m := (&stun.Message{Raw: bytes.Clone(data)}); m.Decode() == nil {
				messages = slices.Insert(messages, 0, c.signed(m).Raw)
			}
			for _, message := range messages {
				_, _ = c.conn.WriteTo(message, server) // the relay may have hung up already
			}
		}
		// The relay closes the stream once it has dealt with all of it.
		_ = stream.(*net.TCPConn).CloseWrite()
		_, _ = io.Copy(io.Discard, stream)
		_, err := overUDP.ask(stun.MustBuild(stun.TransactionID, stun.BindingRequest))
		check(t, err)
	})
}
