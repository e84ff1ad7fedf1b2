package portmap

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"net/netip"
	"os"
	"time"

	"twoup/netplay/sockets"
)

const (
	// pcpPort is that of both PCP and NAT-PMP, whose first byte is the version.
	pcpPort    = 5351
	pcpVersion = 2
	// responseFlag is added to the opcode of a request, in both protocols.
	responseFlag = 0x80

	pcpAnnounce = 0
	pcpMap      = 1
	protocolUDP = 17

	// A request is sent three times, and each wait is twice as long as the last.
	firstWait = 250 * time.Millisecond
	sends     = 3
)

// exchange sends a request to the router until a datagram comes back that decodes
// into a response which matches accepts. Both are structs of fixed size.
func exchange[Response any](ctx context.Context, router netip.AddrPort, request any, matches func(Response) bool) (response Response, err error) {
	conn, err := sockets.DialContext(ctx, "udp4", router.String())
	if err != nil {
		return response, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	buf := make([]byte, sockets.MaxDatagram)
	for n := range sends {
		err = errors.Join(binary.Write(conn, binary.BigEndian, request), conn.SetReadDeadline(time.Now().Add(firstWait<<n)))
		for err == nil {
			var size int
			size, err = conn.Read(buf)
			if _, short := binary.Decode(buf[:size], binary.BigEndian, &response); short == nil && matches(response) {
				return response, nil
			}
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			break
		}
	}
	return response, err
}

type pcpRequest struct {
	Version, Opcode uint8
	_               uint16
	Lifetime        uint32
	Client          [16]byte
}

type pcpResponse struct {
	Version, Opcode, _, Result uint8
	Lifetime, Epoch            uint32
	_                          [12]byte
}

// pcpMapping follows the header of both a MAP request and its response.
type pcpMapping struct {
	Nonce        [12]byte
	Protocol     uint8
	_            [3]byte
	Inner, Outer uint16
	External     [16]byte
}

type pcpMapper struct {
	router netip.AddrPort
	// nonce proves that a renewal or removal comes from whoever made the mapping.
	nonce [12]byte
}

func findPCP(ctx context.Context, router netip.AddrPort) Router {
	m := &pcpMapper{router: router}
	rand.Read(m.nonce[:])
	response, err := exchange(ctx, router, m.header(pcpAnnounce, 0), func(r pcpResponse) bool { return r.Opcode == responseFlag+pcpAnnounce })
	if err != nil || response.Version != pcpVersion || response.Result != 0 {
		return Router{}
	}
	return Router{Protocol: PCP, mapper: m}
}

func (m *pcpMapper) header(opcode uint8, lifetime time.Duration) pcpRequest {
	return pcpRequest{Version: pcpVersion, Opcode: opcode, Lifetime: uint32(lifetime.Seconds()), Client: sockets.SourceTowards(m.router.Addr()).As16()}
}

func (m *pcpMapper) add(ctx context.Context, inner, wanted uint16) (grant, error) {
	return m.request(ctx, inner, wanted, lease)
}

func (m *pcpMapper) remove(ctx context.Context, inner, _ uint16) {
	_, _ = m.request(ctx, inner, 0, 0) // the lease will run out
}

func (m *pcpMapper) request(ctx context.Context, inner, wanted uint16, lifetime time.Duration) (grant, error) {
	type mapRequest struct {
		Header  pcpRequest
		Mapping pcpMapping
	}
	type mapResponse struct {
		Header  pcpResponse
		Mapping pcpMapping
	}
	mapping := pcpMapping{Nonce: m.nonce, Protocol: protocolUDP, Inner: inner, Outer: wanted, External: netip.IPv4Unspecified().As16()}
	r, err := exchange(ctx, m.router, mapRequest{m.header(pcpMap, lifetime), mapping}, func(r mapResponse) bool {
		return r.Header.Opcode == responseFlag+pcpMap && r.Mapping.Nonce == m.nonce
	})
	if err != nil {
		return grant{}, err
	}
	return newGrant(refusal(r.Header.Result), netip.AddrPortFrom(netip.AddrFrom16(r.Mapping.External).Unmap(), r.Mapping.Outer), r.Header.Lifetime)
}

var errBadAddress = errors.New("the router named an address that cannot be dialled")

func newGrant(result refusal, external netip.AddrPort, seconds uint32) (grant, error) {
	switch {
	case result != 0:
		return grant{}, result
	case !isOuterAddress(external.Addr()) || external.Port() == 0:
		return grant{}, errBadAddress
	}
	return grant{external, time.Duration(seconds) * time.Second}, nil
}

func isOuterAddress(ip netip.Addr) bool { return ip.Is4() && ip.IsGlobalUnicast() }
