package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"

	"twoup/lobbyserver"
	"twoup/lobbyserver/relay"
	"twoup/netplay/link"
)

type serverCommand struct {
	Listen     string        `placeholder:"ADDR" help:"Where to serve HTTP and WebSocket (default: TCP port 7427 on all interfaces)."`
	Name       []string      `placeholder:"HOST" help:"The host names that players use. Logins made for any other are refused (default: names that lead to this computer)."`
	TLSCert    string        `name:"tls-cert" placeholder:"FILE" help:"Serve TLS with this certificate chain."`
	TLSKey     string        `name:"tls-key" placeholder:"FILE" help:"The certificate's key."`
	Proxy      []addressSpan `placeholder:"IP|CIDR" help:"Trust X-Forwarded-For from these proxies."`
	Redis      string        `placeholder:"URL" env:"TWOUP_REDIS" help:"Share rooms with other instances through this Redis."`
	BanFile    string        `placeholder:"FILE" help:"Refuse the keys listed here, one a line. Edits apply at once."`
	MaxClients int           `placeholder:"N" help:"The most connected clients (default 10000)."`

	TURNListen    string          `name:"turn-listen" placeholder:"ADDR" help:"Where to serve STUN and TURN, over UDP and TCP (default: port 3478 of --listen's host)."`
	TURNTLSListen string          `name:"turn-tls-listen" placeholder:"ADDR" help:"Also serve TURN over TLS here."`
	RelayIP       netip.Addr      `name:"relay-ip" placeholder:"IP" help:"The relay's public IPv4 address, if no interface has it."`
	RelayPorts    relay.PortRange `placeholder:"FIRST-LAST" help:"The UDP ports that the relay lends (default 49152-65535)."`
	RelayRate     uint16          `placeholder:"KB/S" help:"The most traffic through one lent port (default 256)."`
	MaxRelays     int             `placeholder:"N" help:"The most lent ports (default 2000)."`
	RelayPrivate  bool            `help:"Let the relay send to private and loopback addresses."`

	OutsideTURN    hostPort `name:"outside-turn" placeholder:"HOST:PORT" help:"Use this TURN server, over UDP and TCP, instead of the built-in one."`
	OutsideTURNTLS hostPort `name:"outside-turn-tls" placeholder:"HOST:PORT" help:"The same, over TLS."`
	TURNSecret     string   `name:"turn-secret" placeholder:"S" env:"TWOUP_TURN_SECRET" help:"The outside server's static-auth-secret."`
}

type hostPort string

func (s *hostPort) UnmarshalText(text []byte) error {
	if _, _, err := net.SplitHostPort(string(text)); err != nil {
		return fmt.Errorf("%q is not HOST:PORT", text)
	}
	*s = hostPort(text)
	return nil
}

// addressSpan is an IP address, or a range of them.
type addressSpan struct{ prefix netip.Prefix }

func (s *addressSpan) UnmarshalText(text []byte) (err error) {
	if ip, err := netip.ParseAddr(string(text)); err == nil {
		s.prefix = netip.PrefixFrom(ip, ip.BitLen())
		return nil
	}
	if s.prefix, err = netip.ParsePrefix(string(text)); err != nil {
		return fmt.Errorf("%q is not an IP address or a range such as 10.0.0.0/8", text)
	}
	return nil
}

// Validate is called by the parser, which makes its error one of usage.
func (c *serverCommand) Validate() error { return new(c.config()).Check() }

func (c *serverCommand) config() lobbyserver.Config {
	config := lobbyserver.Config{
		Listen: c.Listen, Names: c.Name, CertFile: c.TLSCert, KeyFile: c.TLSKey,
		RedisURL: c.Redis, BanFile: c.BanFile, MaxClients: c.MaxClients,
		Relay: relay.Config{
			Listen: c.TURNListen, TLSListen: c.TURNTLSListen, IP: c.RelayIP, Ports: c.RelayPorts,
			AllowPrivate: c.RelayPrivate, MaxAllocations: c.MaxRelays, BytesPerSecond: 1000 * int(c.RelayRate),
		},
		OutsideRelay:  link.Relay{Address: string(c.OutsideTURN), TLSAddress: string(c.OutsideTURNTLS)},
		OutsideSecret: c.TURNSecret,
	}
	for _, proxy := range c.Proxy {
		config.Proxies = append(config.Proxies, proxy.prefix)
	}
	return config
}

func (c *serverCommand) Run(a *app) error {
	ctx, stop := interruptible()
	defer stop()
	config := c.config()
	config.Log = slog.New(slog.NewJSONHandler(a.stderr, nil))
	server, err := lobbyserver.Start(ctx, config)
	if err != nil {
		return err
	}
	if err = a.print(listeningResult{server.Addr().String()}); err == nil {
		<-ctx.Done()
	}
	config.Log.Info("stopping")
	return errors.Join(err, server.Close())
}
