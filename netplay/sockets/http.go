package sockets

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"twoup/netplay/wait"
)

const (
	maxHTTPHeader = 64 << 10
	maxHTTPBody   = 1 << 20

	routeCheckInterval = 250 * time.Millisecond
)

// HTTPClient returns a client that keeps no idle connections, follows no
// redirects and reads at most 1 MiB of a response. Its connections end as soon as
// this computer's address changes, where TCP alone would hang for minutes.
// proxy, which may be nil, is as in http.Transport.
func HTTPClient(proxy func(*http.Request) (*url.URL, error)) *http.Client {
	if LoopbackOnly() {
		proxy = nil // a proxy on this machine would carry the request off it
	}
	return &http.Client{
		Transport:     boundedTransport{&http.Transport{Proxy: proxy, DialContext: dialWatched, DisableKeepAlives: true, MaxResponseHeaderBytes: maxHTTPHeader}},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

type boundedTransport struct{ http.RoundTripper }

func (t boundedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.RoundTripper.RoundTrip(request)
	if err == nil && response.StatusCode != http.StatusSwitchingProtocols {
		response.Body = http.MaxBytesReader(nil, response.Body, maxHTTPBody)
	}
	return response, err
}

func dialWatched(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := DialContext(ctx, network, address)
	if err != nil || AddrPortOf(conn.RemoteAddr()).Addr().IsLoopback() {
		return conn, err
	}
	return closeOnNewSource(conn, SourceTowards), nil
}

// closeOnNewSource closes conn when sourceTowards its far end changes.
func closeOnNewSource(conn net.Conn, sourceTowards func(netip.Addr) netip.Addr) net.Conn {
	watching, stop := context.WithCancel(context.Background())
	remote := AddrPortOf(conn.RemoteAddr()).Addr()
	source := sourceTowards(remote)
	go func() {
		for wait.For(watching, routeCheckInterval) {
			if sourceTowards(remote) != source {
				conn.Close()
				return
			}
		}
	}()
	return watchedConn{conn, stop}
}

type watchedConn struct {
	net.Conn
	stopWatching context.CancelFunc
}

func (c watchedConn) Close() error {
	c.stopWatching()
	return c.Conn.Close()
}
