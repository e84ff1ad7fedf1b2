package relay

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v4"

	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

func TestMain(m *testing.M) {
	os.Setenv(sockets.LoopbackOnlyEnv, "1")
	os.Exit(m.Run())
}

var ann, outlaw = auth.Key{1}, auth.Key{2}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, change func(*Config)) *Relay {
	t.Helper()
	t.Parallel()
	config := Config{
		Listen: "127.0.0.1:0", Ports: PortRange{61000, 65535}, MaxAllocations: 100, BytesPerSecond: 100_000,
		Banned: func(key auth.Key) bool { return key == outlaw },
	}
	change(&config)
	r, err := Start(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { r.Close() })
	return r
}

func unchanged(*Config) {}

func udpSocket(t *testing.T) *sockets.UDPConn {
	t.Helper()
	conn, err := sockets.ListenUDP(netip.MustParseAddrPort("127.0.0.1:0"))
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func tcpSocket(t *testing.T, address string) net.Conn {
	t.Helper()
	conn, err := sockets.DialContext(t.Context(), "tcp", address)
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func allocate(t *testing.T, over net.PacketConn, login link.Relay) (net.PacketConn, error) {
	t.Helper()
	client, err := turn.NewClient(&turn.ClientConfig{
		TURNServerAddr: login.Address, Conn: over, Username: login.Username, Password: login.Password,
		LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard},
	})
	check(t, err)
	check(t, client.Listen())
	t.Cleanup(client.Close)
	port, err := client.Allocate()
	if err == nil {
		t.Cleanup(func() { port.Close() })
	}
	return port, err
}

func (r *Relay) allocatePort(t *testing.T, over net.PacketConn) net.PacketConn {
	t.Helper()
	port, err := allocate(t, over, r.Credentials(ann, "127.0.0.1"))
	check(t, err)
	return port
}

func send(t *testing.T, from net.PacketConn, text string, to net.Addr) {
	t.Helper()
	_, err := from.WriteTo([]byte(text), to)
	check(t, err)
}

// expect skips what comes before a text.
func expect(t *testing.T, at net.PacketConn, text string) {
	t.Helper()
	check(t, at.SetReadDeadline(time.Now().Add(time.Minute)))
	for buf := make([]byte, sockets.MaxDatagram); ; {
		n, _, err := at.ReadFrom(buf)
		if check(t, err); string(buf[:n]) == text {
			return
		}
	}
}

func TestRelaysOverUDPAndTCPAndTLS(t *testing.T) {
	web := httptest.NewTLSServer(http.NotFoundHandler()) // for its certificate
	defer web.Close()
	r := start(t, func(c *Config) { c.TLSListen, c.TLS = "127.0.0.1:0", &tls.Config{Certificates: web.TLS.Certificates} })
	login := r.Credentials(ann, "127.0.0.1")
	trust := &tls.Config{ServerName: "127.0.0.1", RootCAs: web.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}
	overUDP := r.allocatePort(t, udpSocket(t))
	for _, stream := range []net.Conn{tcpSocket(t, login.Address), tls.Client(tcpSocket(t, login.TLSAddress), trust)} {
		port := r.allocatePort(t, turn.NewSTUNConn(stream))
		send(t, overUDP, "permit", port.LocalAddr())
		send(t, port, "hello", overUDP.LocalAddr())
		expect(t, overUDP, "hello")
		send(t, overUDP, "goodbye", port.LocalAddr())
		expect(t, port, "goodbye")
	}
	if r.Allocations() != 3 || r.Bytes() == 0 {
		t.Errorf("%d allocations, %d bytes", r.Allocations(), r.Bytes())
	}
}

func TestNobodyGetsAPortWithoutCredentials(t *testing.T) {
	r := start(t, unchanged)
	good := r.Credentials(ann, "")
	bare := link.Relay{Address: good.Address}
	guessed, expired := good, good
	guessed.Password = "guess"
	expired.Username, expired.Password, _ = turn.GenerateLongTermTURNRESTCredentials(r.secret, userOf(good.Username), -time.Minute)
	for name, login := range map[string]link.Relay{
		"none": bare, "guessed": guessed, "expired": expired, "banned": r.Credentials(outlaw, ""), "another service's": WithCredentials(bare, "other", ann),
	} {
		if _, err := allocate(t, udpSocket(t), login); err == nil {
			t.Errorf("%s credentials got a port", name)
		}
	}
}

func TestOneKeyCannotTakeEveryPort(t *testing.T) {
	r := start(t, unchanged)
	for range allocationsPerKey {
		r.allocatePort(t, udpSocket(t))
	}
	if _, err := allocate(t, udpSocket(t), r.Credentials(ann, "")); err == nil {
		t.Error("a port was login beyond the quota")
	}
	_, err := allocate(t, udpSocket(t), r.Credentials(auth.Key{3}, ""))
	check(t, err)
}

func TestPrivatePeersNeedAllowPrivate(t *testing.T) {
	own := netip.MustParseAddr("10.0.0.1")
	strict, lax := &Relay{config: Config{IP: own}}, &Relay{config: Config{IP: own, AllowPrivate: true}}
	for ip, want := range map[string][2]bool{
		"203.0.113.9": {true, true}, "10.0.0.1": {true, true},
		"10.0.0.2": {false, true}, "127.0.0.1": {false, true}, "100.64.0.1": {false, true},
		"169.254.0.1": {false, false}, "224.0.0.1": {false, false}, "0.0.0.0": {false, false},
		"0.0.0.1": {false, true}, "192.0.0.1": {false, true}, "198.18.0.1": {false, true}, "240.0.0.1": {false, true},
	} {
		if got := [2]bool{strict.permits(nil, net.ParseIP(ip)), lax.permits(nil, net.ParseIP(ip))}; got != want {
			t.Errorf("%s is permitted by default and with AllowPrivate: %v, want %v", ip, got, want)
		}
	}
}

func TestOnlyPlayersPortsAreReached(t *testing.T) {
	r := &Relay{
		config: Config{IP: netip.MustParseAddr("203.0.113.1"), Ports: PortRange{50000, 60000}},
		addr:   netip.MustParseAddrPort("0.0.0.0:55555"), ownIPs: []netip.Addr{netip.MustParseAddr("203.0.113.2")},
	}
	r.allocated[50000].Store(true)
	for peer, want := range map[string][2]bool{
		"203.0.113.9:1024": {true, true}, "203.0.113.9:53": {false, false},
		"203.0.113.1:50000": {true, true}, "203.0.113.1:51820": {false, true},
		"203.0.113.1:11211": {false, false}, "203.0.113.1:55555": {false, false}, "203.0.113.2:11211": {false, false},
	} {
		var got [2]bool
		for i, shared := range []bool{false, true} {
			r.config.SharesPorts = shared
			got[i] = r.permitsPort(netip.MustParseAddrPort(peer))
		}
		if got != want {
			t.Errorf("%s is permitted alone and beside other instances: %v, want %v", peer, got, want)
		}
	}
}

// recorder stands in for an allocated socket.
type recorder struct {
	net.PacketConn
	sent int
}

func (r *recorder) WriteTo(b []byte, _ net.Addr) (int, error) {
	r.sent += len(b)
	return len(b), nil
}

func TestAllocatedPortKeepsToItsRateAndAwayFromOtherServices(t *testing.T) {
	r := start(t, unchanged)
	conn, addr, err := allocator{r}.AllocatePacketConn("udp4", 0)
	check(t, err)
	port := conn.(*allocatedPort)
	socket := port.PacketConn
	defer socket.Close()
	out := new(recorder)
	port.PacketConn = out

	if send(t, port, "reflect", net.UDPAddrFromAddrPort(netip.AddrPortFrom(r.config.IP, 3478))); out.sent != 0 {
		t.Error("a port of the relay's own address that is not allocated was reached")
	}
	began := time.Now()
	for range 1000 {
		send(t, port, string(make([]byte, 1000)), addr)
	}
	if most := 100_000 * (2 + time.Since(began).Seconds()); out.sent < 200_000 || float64(out.sent) > most {
		t.Errorf("%d bytes passed, want 200000 to %.0f", out.sent, most)
	}
	port.PacketConn = socket
	if check(t, port.Close()); r.permitsPort(sockets.AddrPortOf(addr)) {
		t.Error("a port that was given back can still be reached")
	}
}

func TestStreamsThatAreNotTURNAreHungUpOn(t *testing.T) {
	r := start(t, unchanged)
	for name, junk := range map[string]string{
		"a STUN length that overflows":    "\x00\x01\xFF\xEC\x21\x12\xA4\x42twelve bytes",
		"a channel length that overflows": "\x40\x00\xFF\xFCsixteen bytes...",
		"a channel that looks like STUN":  "\x40\x00\x00\x10\x21\x12\xA4\x42twelve bytes",
		"HTTP":                            "GET / HTTP/1.1\r\n\r\n",
	} {
		conn := tcpSocket(t, r.Addr().String())
		check(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		_, err := io.WriteString(conn, junk)
		check(t, err)
		if reply, err := io.ReadAll(conn); len(reply) > 0 || os.IsTimeout(err) {
			t.Errorf("%s: %q, %v", name, reply, err)
		}
	}
	r.allocatePort(t, turn.NewSTUNConn(tcpSocket(t, r.Addr().String())))
}

func TestPortRangeText(t *testing.T) {
	var ports PortRange
	if err := ports.UnmarshalText([]byte("50000-50010")); err != nil || ports != (PortRange{50000, 50010}) {
		t.Errorf("%v, %v", ports, err)
	}
	for _, text := range []string{"", "5", "0-9", "9-5", "1-70000", "1-2x"} {
		if ports.UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
