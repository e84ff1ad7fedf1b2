package portmap

import (
	"bufio"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/huin/goupnp"
	"golang.org/x/net/ipv4"

	"twoup/emu/lazy"
	"twoup/netplay/sockets"
)

const (
	searchTime     = 2500 * time.Millisecond
	searchInterval = 500 * time.Millisecond
	requestTimeout = 3 * time.Second
)

var ssdpGroup = netip.MustParseAddrPort("239.255.255.250:1900")

var connectionService = lazy.Regexp(`^urn:schemas-upnp-org:service:WAN(IP|PPP)Connection:\d$`)

// findUPnP searches one local network. It speaks SSDP itself, because goupnp
// would open sockets of its own.
func findUPnP(ctx context.Context, local sockets.LocalAddress, group netip.AddrPort, limit time.Duration) Router {
	conn, err := sockets.ListenUDP(netip.AddrPortFrom(local.Prefix.Addr(), 0))
	if err != nil {
		return Router{}
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	_ = ipv4.NewPacketConn(conn.UDPConn).SetMulticastInterface(&local.Interface) // some systems go by the bound address

	tried, buf := map[string]bool{}, make([]byte, sockets.MaxDatagram)
	for end := time.Now().Add(limit); time.Now().Before(end) && ctx.Err() == nil; {
		for _, version := range []string{"1", "2"} {
			_, _ = conn.WriteToUDPAddrPort([]byte("M-SEARCH * HTTP/1.1\r\nHOST: "+group.String()+"\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\n"+
				"ST: urn:schemas-upnp-org:device:InternetGatewayDevice:"+version+"\r\n\r\n"), group) // a search that cannot be sent finds nothing
		}
		_ = conn.SetReadDeadline(time.Now().Add(min(searchInterval, limit)))
		for {
			n, from, err := conn.ReadFromUDPAddrPort(buf)
			if err != nil {
				break
			}
			location, ok := locationIn(buf[:n], from.Addr())
			if !ok || !local.Prefix.Contains(from.Addr()) || tried[location.String()] {
				continue
			}
			tried[location.String()] = true
			if router := openUPnP(ctx, location, local.Prefix.Addr()); router.mapper != nil {
				return router
			}
		}
	}
	return Router{}
}

// locationIn reads an SSDP response. A device may only point at itself, so that
// it cannot make us fetch from anywhere else.
func locationIn(datagram []byte, from netip.Addr) (*url.URL, bool) {
	response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(datagram)), nil)
	if err != nil {
		return nil, false
	}
	defer response.Body.Close()
	location, err := response.Location()
	return location, err == nil && location.Scheme == "http" && location.Hostname() == from.String()
}

// openUPnP picks the device's service that has an outer address. Routers list one
// service for each kind of uplink, plugged in or not.
func openUPnP(ctx context.Context, location *url.URL, local netip.Addr) (router Router) {
	root, err := describe(ctx, location)
	if err != nil {
		return Router{}
	}
	root.Device.VisitServices(func(s *goupnp.Service) {
		if router.External.IsValid() || !connectionService().MatchString(s.ServiceType) || s.ControlURL.URL.Hostname() != location.Hostname() {
			return
		}
		m := upnpMapper{local: local, service: s.ServiceType, client: s.NewSOAPClient()}
		m.client.HTTPClient = *sockets.HTTPClient(nil)
		external, err := m.address(ctx)
		if _, refused := errors.AsType[refusal](err); err == nil || refused {
			router = Router{Protocol: UPnP, External: external, Withheld: !external.IsValid(), mapper: m}
		}
	})
	return router
}

func describe(ctx context.Context, location *url.URL) (*goupnp.RootDevice, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := sockets.HTTPClient(nil).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	root := new(goupnp.RootDevice)
	if err := xml.NewDecoder(response.Body).Decode(root); err != nil {
		return nil, err
	}
	if base, err := url.Parse(root.URLBaseStr); err == nil && base.IsAbs() {
		location = base
	}
	root.SetURLBase(location)
	return root, nil
}
