package link

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"twoup/emu/lazy"
)

// DefaultPort is the UDP port of direct play.
const DefaultPort = 7427

const maxHostName = 253

// Address is where a host listens.
type Address struct {
	// Host is a name, or an IP address without brackets.
	Host string
	Port uint16
}

// AddressOf returns the Address of an IP address and port.
func AddressOf(addr netip.AddrPort) Address {
	return Address{addr.Addr().String(), addr.Port()}
}

// String returns "host:port", with an IPv6 host in brackets.
func (a Address) String() string {
	return net.JoinHostPort(a.Host, strconv.Itoa(int(a.Port)))
}

// ParseAddress reads what a player typed or pasted: a host name, an IPv4 or an
// IPv6 address, with or without a port. It forgives spaces, quotes, a scheme,
// a path, a closing full stop, and a space in place of the port's colon.
func ParseAddress(text string) (Address, error) {
	a, err := parseAddress(text)
	switch {
	case err != nil:
		return Address{}, err
	case a.Host == "":
		return Address{}, errors.New("the host's address is missing")
	case a.Port == 0:
		return Address{}, portError("0")
	}
	return a, nil
}

// ParseListenAddress is ParseAddress for the host's own end: the host part may
// be empty, a bare number is a port, and the port may be 0.
func ParseListenAddress(text string) (Address, error) {
	if isNumber(text) {
		text = ":" + text
	}
	return parseAddress(text)
}

func parseAddress(text string) (Address, error) {
	host, port := splitPort(tidy(text))
	a := Address{Port: DefaultPort}
	if port != "" {
		n, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			return Address{}, portError(port)
		}
		a.Port = uint16(n)
	}
	if ip, err := netip.ParseAddr(withoutLeadingZeros(host)); err == nil && zoneName().MatchString(ip.Zone()) {
		a.Host = ip.Unmap().String()
		return a, nil
	}
	a.Host = strings.ToLower(strings.TrimSuffix(host, "."))
	if host != "" && (len(host) > maxHostName || !hostName().MatchString(a.Host)) {
		return Address{}, fmt.Errorf("%.80q is not a host name or an IP address", host)
	}
	return a, nil
}

func portError(port string) error {
	return fmt.Errorf("%.20q is not a port number from 1 to 65535", port)
}

// tidy strips what chat programs, browsers and keyboards add to an address.
func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, width.Fold.String(text))
	text = strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"'`<>()“”‘’«».,;!", r)
	})
	if _, rest, ok := strings.Cut(text, "://"); ok {
		text = rest
	}
	text, _, _ = strings.Cut(text, "/")

	return spacedPunctuation().ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1")
}

var (
	spacedPunctuation = lazy.Regexp(` ?([.:\[\]]) ?`)
	leadingZeros      = lazy.Regexp(`\b0+(\d)`)
	zoneName          = lazy.Regexp(`^[\w.-]{0,32}$`)
	// The last label has a letter, so that a mistyped IPv4 address is no name.
	hostName = lazy.Regexp(`^([\w-]{1,63}\.)*[\w-]*[a-z][\w-]*$`)
)

func splitPort(text string) (host, port string) {
	if inside, ok := strings.CutPrefix(text, "["); ok {
		if host, port, ok = strings.Cut(inside, "]"); ok {
			return host, strings.TrimPrefix(port, ":")
		}
	}
	if host, port, ok := strings.Cut(text, " "); ok && isNumber(port) {
		return host, port
	}
	if strings.Count(text, ":") == 1 {
		host, port, _ = strings.Cut(text, ":")
		return host, port
	}
	return text, ""
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// withoutLeadingZeros reads 192.168.001.010 as decimal, as routers that show it mean it.
func withoutLeadingZeros(host string) string {
	if strings.Contains(host, ":") {
		return host
	}
	return leadingZeros().ReplaceAllString(host, "$1")
}
