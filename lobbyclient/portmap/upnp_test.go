package portmap

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"twoup/netplay/sockets"
)

const description = `<?xml version="1.0"?><root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceList><device><serviceList>
<service><serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType><controlURL>/unplugged</controlURL></service>
<service><serviceType>urn:schemas-upnp-org:service:WANPPPConnection:1</serviceType><controlURL>/control</controlURL></service>
</serviceList></device></deviceList></device></root>`

// router is a stand-in on loopback. fault says how it answers a new mapping.
type router struct {
	external string
	fault    func(port, lease int) int

	mu       sync.Mutex
	mappings map[int]string
}

func (r *router) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if request.Method == http.MethodGet {
		fmt.Fprint(w, description)
		return
	}
	var envelope struct {
		Body struct {
			Action struct {
				XMLName                                            xml.Name
				NewExternalPort, NewInternalPort, NewLeaseDuration int
				NewInternalClient, NewProtocol                     string
			} `xml:",any"`
		}
	}
	_ = xml.NewDecoder(request.Body).Decode(&envelope)
	action, reply := envelope.Body.Action, "<Response/>"
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case request.URL.Path == "/unplugged":
		reply = "<Response><NewExternalIPAddress>0.0.0.0</NewExternalIPAddress></Response>"
	case action.XMLName.Local == "GetExternalIPAddress":
		reply = "<Response><NewExternalIPAddress>" + r.external + "</NewExternalIPAddress></Response>"
	case action.XMLName.Local == "DeletePortMapping":
		delete(r.mappings, action.NewExternalPort)
	case r.fault(action.NewExternalPort, action.NewLeaseDuration) != 0:
		w.WriteHeader(http.StatusInternalServerError)
		reply = fmt.Sprintf("<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>", r.fault(action.NewExternalPort, action.NewLeaseDuration))
	default:
		r.mappings[action.NewExternalPort] = fmt.Sprintf("%s %s:%d for %d", action.NewProtocol, action.NewInternalClient, action.NewInternalPort, action.NewLeaseDuration)
	}
	fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, reply)
}

func (r *router) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return fmt.Sprint(r.mappings)
}

// find discovers a router whose SSDP answers give its address as host.
func find(t *testing.T, r *router, host string, limit time.Duration) Router {
	t.Helper()
	r.mappings = map[int]string{}
	web := httptest.NewServer(r)
	t.Cleanup(web.Close)
	ssdp := serveUDP(t, func([]byte) []byte {
		return []byte("HTTP/1.1 200 OK\r\nLOCATION: " + strings.Replace(web.URL, "127.0.0.1", host, 1) + "/root.xml\r\n\r\n")
	})
	return findUPnP(t.Context(), sockets.LocalAddress{Prefix: netip.MustParsePrefix("127.0.0.1/8")}, ssdp, limit)
}

func TestUPnPMapsAndRemoves(t *testing.T) {
	for _, tc := range []struct {
		want  string
		fault func(port, lease int) int
	}{
		{"map[7427:UDP 127.0.0.1:7427 for 3600]", func(int, int) int { return 0 }},
		{"map[7429:UDP 127.0.0.1:7427 for 3600]", func(port, _ int) int { return 718 * min(7429-port, 1) }},
		{"map[7427:UDP 127.0.0.1:7427 for 0]", func(_, lease int) int { return 725 * min(lease, 1) }},
		{"map[7427:UDP 127.0.0.1:7427 for 0]", func(_, lease int) int { return 402 * min(lease, 1) }},
	} {
		r := &router{external: "203.0.113.9", fault: tc.fault}
		mapping, err := mapBy(t.Context(), slices.Values([]Router{find(t, r, "127.0.0.1", time.Minute)}), 7427)
		if err != nil || r.String() != tc.want || mapping.grant.external.String() != "203.0.113.9:"+tc.want[4:8] {
			t.Fatalf("%+v, %v; the router has %v, want %s", mapping, err, r, tc.want)
		}
		over, cancel := context.WithCancel(t.Context())
		cancel()
		if mapping.Keep(over, func(netip.AddrPort) {}); r.String() != "map[]" {
			t.Errorf("afterwards the router has %v", r)
		}
	}
}

func TestUPnPRefusalIsNamed(t *testing.T) {
	r := &router{external: "203.0.113.9", fault: func(int, int) int { return 606 }}
	if _, err := mapOnce(t, find(t, r, "127.0.0.1", time.Minute)); err == nil || !strings.Contains(err.Error(), "UPnP error 606") {
		t.Error(err)
	}
}

func TestARouterThatWithholdsItsAddressIsBehindNAT(t *testing.T) {
	found := find(t, new(router), "127.0.0.1", time.Minute)
	if _, err := mapOnce(t, found); !found.IsBehindNAT(netip.MustParseAddr("203.0.113.9")) || !errors.Is(err, ErrBehindNAT) {
		t.Errorf("found %+v, which gave %v", found, err)
	}
}

func TestDeviceMayPointOnlyAtItself(t *testing.T) {
	if found := find(t, &router{external: "203.0.113.9"}, "localhost", 100*time.Millisecond); found.mapper != nil {
		t.Errorf("found %+v", found)
	}
}
