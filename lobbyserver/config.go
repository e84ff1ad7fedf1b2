package lobbyserver

import (
	"cmp"
	"errors"
	"log/slog"
	"net/netip"

	"twoup/lobbyserver/relay"
	"twoup/netplay/link"
)

// The defaults of a Config.
const (
	defaultListen         = ":7427"
	defaultTURNPort       = "3478"
	defaultMaxClients     = 10000
	defaultMaxRelays      = 2000
	defaultRelayKilobytes = 256
	defaultFirstRelayPort = 49152
)

// Config describes a service. The zero Config is a working one.
type Config struct {
	// Listen is "host:port" for HTTP and WebSocket.
	Listen string
	// Names are the host names by which players know the service. A login that was
	// made for another name is refused. Without any, the service's names are its
	// certificate's, and those that lead only to this computer or to Relay.IP.
	Names []string
	// CertFile and KeyFile turn on TLS. They are read again when they change.
	CertFile, KeyFile string
	// Proxies are trusted to name the client in X-Forwarded-For.
	Proxies []netip.Prefix
	// RedisURL, unless empty, is where instances share their rooms.
	RedisURL string
	// BanFile has a key or its fingerprint on each line, and is read again when it changes.
	BanFile    string
	MaxClients int

	// Relay is the built-in one. An empty Listen is port 3478 of the service's own
	// host, or any port if that is taken. Start sets TLS, Banned and SharesPorts.
	Relay relay.Config
	// OutsideRelay, if it has an address, replaces the built-in one. It must know
	// OutsideSecret.
	OutsideRelay  link.Relay
	OutsideSecret string

	// Log may be nil.
	Log *slog.Logger
}

// Check names the first contradiction in c.
func (c *Config) Check() error {
	switch {
	case (c.CertFile == "") != (c.KeyFile == ""):
		return errors.New("TLS needs both a certificate and its key")
	case c.Relay.TLSListen != "" && c.CertFile == "":
		return errors.New("TURN over TLS needs a certificate and its key")
	case c.hasOutsideRelay() != (c.OutsideSecret != ""):
		return errors.New("an outside relay needs both its address and its secret")
	case c.hasOutsideRelay() && c.Relay.Listen+c.Relay.TLSListen != "":
		return errors.New("a service has its own relay or an outside one, not both")
	case c.Relay.IP.IsValid() && (!c.Relay.IP.Is4() || c.Relay.IP.IsUnspecified()):
		return errors.New("the relay's IP address must be one IPv4 address")
	case min(c.MaxClients, c.Relay.MaxAllocations, c.Relay.BytesPerSecond) < 0:
		return errors.New("a limit cannot be negative")
	}
	return nil
}

func (c *Config) hasOutsideRelay() bool { return c.OutsideRelay != link.Relay{} }

func (c *Config) fillDefaults() {
	c.Listen = cmp.Or(c.Listen, defaultListen)
	c.MaxClients = cmp.Or(c.MaxClients, defaultMaxClients)
	c.Relay.MaxAllocations = cmp.Or(c.Relay.MaxAllocations, defaultMaxRelays)
	c.Relay.BytesPerSecond = cmp.Or(c.Relay.BytesPerSecond, defaultRelayKilobytes*1000)
	c.Relay.Ports = cmp.Or(c.Relay.Ports, relay.PortRange{First: defaultFirstRelayPort, Last: 65535})
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
}
