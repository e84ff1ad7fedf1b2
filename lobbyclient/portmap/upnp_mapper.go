package portmap

import (
	"context"
	"errors"
	"net/netip"
	"strconv"
	"time"

	"github.com/huin/goupnp/soap"
)

const (
	// portChoices is how many outer ports are tried, counting up from the wanted one.
	portChoices = 8

	// A router that keeps only permanent mappings should refuse a lease with
	// faultOnlyPermanent, but some say faultInvalidArguments.
	faultInvalidArguments refusal = 402
	faultConflict         refusal = 718
	faultOnlyPermanent    refusal = 725
)

// upnpMapper is one WANIPConnection or WANPPPConnection service of a router.
type upnpMapper struct {
	local   netip.Addr // this computer's, on the router's network
	service string
	client  *soap.SOAPClient
}

// address returns the router's outer address, or the zero Addr if it gives none.
func (m upnpMapper) address(ctx context.Context) (netip.Addr, error) {
	var reply struct{ NewExternalIPAddress string }
	err := m.call(ctx, "GetExternalIPAddress", nil, &reply)
	if ip, _ := netip.ParseAddr(reply.NewExternalIPAddress); isOuterAddress(ip) {
		return ip, err
	}
	return netip.Addr{}, err
}

func (m upnpMapper) add(ctx context.Context, inner, wanted uint16) (grant, error) {
	external, err := m.address(ctx)
	if err != nil {
		return grant{}, err
	} else if !external.IsValid() {
		return grant{}, errBadAddress
	}
	for outer := wanted; ; outer++ {
		err := m.addPort(ctx, inner, outer, lease)
		if errors.Is(err, faultOnlyPermanent) || errors.Is(err, faultInvalidArguments) {
			err = m.addPort(ctx, inner, outer, 0)
		}
		if !errors.Is(err, faultConflict) || outer-wanted == portChoices-1 || outer+1 == 0 {
			return grant{netip.AddrPortFrom(external, outer), lease}, err
		}
	}
}

// addPort takes a lifetime of zero to mean for ever.
func (m upnpMapper) addPort(ctx context.Context, inner, outer uint16, lifetime time.Duration) error {
	return m.call(ctx, "AddPortMapping", &struct {
		NewRemoteHost, NewExternalPort, NewProtocol, NewInternalPort, NewInternalClient string
		NewEnabled, NewPortMappingDescription, NewLeaseDuration                         string
	}{
		"", strconv.Itoa(int(outer)), "UDP", strconv.Itoa(int(inner)), m.local.String(),
		"1", "twoup", strconv.Itoa(int(lifetime.Seconds())),
	}, nil)
}

func (m upnpMapper) remove(ctx context.Context, _, outer uint16) {
	_ = m.call(ctx, "DeletePortMapping", &struct{ NewRemoteHost, NewExternalPort, NewProtocol string }{
		"", strconv.Itoa(int(outer)), "UDP",
	}, nil) // the lease will run out
}

// call returns a SOAP fault as a refusal.
func (m upnpMapper) call(ctx context.Context, action string, in, out any) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	err := m.client.PerformActionCtx(ctx, m.service, action, in, out)
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return refusal(fault.Detail.UPnPError.Errorcode)
	}
	return err
}
