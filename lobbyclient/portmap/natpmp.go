package portmap

import (
	"context"
	"net/netip"
	"time"
)

const (
	natpmpAddress = 0
	natpmpMapUDP  = 1

	// natpmpNetworkFailure is the result of a router that has no public address.
	natpmpNetworkFailure = 3
)

type natpmpHeader struct{ Version, Opcode uint8 }

type natpmpAddressResponse struct {
	Header   natpmpHeader
	Result   uint16
	Epoch    uint32
	External [4]byte
}

type natpmpMapping struct {
	Inner, Outer uint16
	Lifetime     uint32
}

type natpmpMapper struct{ router netip.AddrPort }

func findNATPMP(ctx context.Context, router netip.AddrPort) Router {
	m := natpmpMapper{router}
	r, err := m.address(ctx)
	switch external := netip.AddrFrom4(r.External); {
	case err != nil || r.Result != 0 && r.Result != natpmpNetworkFailure:
		return Router{}
	case r.Result != 0 || !isOuterAddress(external):
		return Router{Protocol: NATPMP, Withheld: true, mapper: m}
	default:
		return Router{Protocol: NATPMP, External: external, mapper: m}
	}
}

func (m natpmpMapper) address(ctx context.Context) (natpmpAddressResponse, error) {
	return exchange(ctx, m.router, natpmpHeader{Opcode: natpmpAddress}, func(r natpmpAddressResponse) bool {
		return r.Header == natpmpHeader{Opcode: responseFlag + natpmpAddress}
	})
}

func (m natpmpMapper) add(ctx context.Context, inner, wanted uint16) (grant, error) {
	address, err := m.address(ctx) // the response to a mapping leaves it out
	if err != nil {
		return grant{}, err
	}
	granted, result, err := m.request(ctx, natpmpMapping{inner, wanted, uint32(lease / time.Second)})
	if err != nil {
		return grant{}, err
	}
	return newGrant(result, netip.AddrPortFrom(netip.AddrFrom4(address.External), granted.Outer), granted.Lifetime)
}

func (m natpmpMapper) remove(ctx context.Context, inner, _ uint16) {
	_, _, _ = m.request(ctx, natpmpMapping{Inner: inner}) // the lease will run out
}

func (m natpmpMapper) request(ctx context.Context, mapping natpmpMapping) (natpmpMapping, refusal, error) {
	type request struct {
		Header  natpmpHeader
		_       uint16
		Mapping natpmpMapping
	}
	type response struct {
		Header  natpmpHeader
		Result  uint16
		Epoch   uint32
		Mapping natpmpMapping
	}
	r, err := exchange(ctx, m.router, request{Header: natpmpHeader{Opcode: natpmpMapUDP}, Mapping: mapping}, func(r response) bool {
		return r.Header == natpmpHeader{Opcode: responseFlag + natpmpMapUDP} && r.Mapping.Inner == mapping.Inner
	})
	return r.Mapping, refusal(r.Result), err
}
