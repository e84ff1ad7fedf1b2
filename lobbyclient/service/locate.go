package service

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"twoup/netplay/link"
)

// secureHeadStart is how long the first of a bare address's URLs has to itself.
const secureHeadStart = 1500 * time.Millisecond

// located has the URL that answered, for each bare Server.
var located sync.Map

// candidates are the URLs that an address may stand for, the preferred one first.
// A bare name is most likely a proper web site, and a bare IP address a "twoup
// server" with its defaults.
func (s Server) candidates() []string {
	if strings.Contains(string(s), "://") {
		return []string{string(s)}
	}
	u := s.parsed()
	plain := url.URL{Scheme: "http", Host: u.Host, Path: u.Path}
	if u.Port() == "" {
		plain.Host = net.JoinHostPort(u.Hostname(), strconv.Itoa(link.DefaultPort))
	}
	if _, err := netip.ParseAddr(u.Hostname()); err == nil || u.Hostname() == "localhost" {
		return []string{plain.String(), "http://" + string(s)}
	}
	return []string{"https://" + string(s), plain.String()}
}

// url finds at which of its candidates a service is. If at none, it gives the
// first, whose failure is then the one to report.
func (s Server) url(ctx context.Context) string {
	candidates := s.candidates()
	if known, ok := located.Load(s); ok {
		return known.(string)
	} else if len(candidates) == 1 || candidates[0] == candidates[1] {
		return candidates[0]
	}
	for i, candidate := range candidates {
		probing, cancel := context.WithTimeout(ctx, secureHeadStart*time.Duration(1+i))
		err := probe(probing, candidate)
		cancel()
		if err == nil {
			located.Store(s, candidate)
			return candidate
		}
		if isBadCertificate(err) {
			break // somebody may be in between, who would welcome plain HTTP
		}
	}
	return candidates[0]
}

func probe(ctx context.Context, base string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base+ConnectPath, nil)
	if err != nil {
		return err
	}
	response, err := httpClient().Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusUpgradeRequired { // a service's answer to a request that is no WebSocket's
		return errors.New(response.Status)
	}
	return nil
}
