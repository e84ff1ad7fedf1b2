//go:build netlab

package netlab

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// runMiniupnpd gives the router the daemon that most real ones run. It answers by
// all three protocols, of which the firewall lets one through.
func (h home) runMiniupnpd(protocol string) {
	t := h.hub.t
	t.Helper()
	// The first byte of the payload is 0 in NAT-PMP, and 2 in PCP.
	others := map[string]string{
		"upnp":    "udp dport 5351 drop",
		"nat_pmp": "udp dport 1900 drop; udp dport 5351 @th,64,8 2 drop",
		"pcp":     "udp dport 1900 drop; udp dport 5351 @th,64,8 0 drop",
	}[protocol]
	h.hub.nft(`table inet filter {
		chain miniupnpd {}
		chain prerouting_miniupnpd {}
		chain postrouting_miniupnpd {}
		chain prerouting { type nat hook prerouting priority -101; jump prerouting_miniupnpd; }
		chain input { type filter hook input priority filter; %s; }
	}`, others)
	folder := t.TempDir()
	config := filepath.Join(folder, "miniupnpd.conf")
	check(t, os.WriteFile(config, fmt.Appendf(nil, `ext_ifname=%s
listening_ip=lan
enable_natpmp=yes
secure_mode=yes
ipv6_disable=yes
uuid=00000000-0000-0000-0000-000000000001
allow 1024-65535 192.168.1.0/24 1024-65535
`, h.uplink), 0o600))
	daemon := h.hub.start("miniupnpd", "-d", "-f", config, "-P", filepath.Join(folder, "pid"))
	await(t, "miniupnpd", func() bool { return strings.Contains(daemon.said(), "Listening for NAT-PMP/PCP") })
}

func (h home) mappings() string {
	out, err := h.hub.command("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd").Output()
	check(h.hub.t, err)
	return string(out)
}

func TestRouterOpensThePortByEachProtocol(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{"upnp", "nat_pmp", "pcp"} {
		t.Run(protocol, func(t *testing.T) {
			internet, g := newInternet(t), duel(t)
			stun, ann := stunFlags(internet), internet.home(symmetric)
			den := ann.computer()
			ann.runMiniupnpd(protocol)
			checking, host := den.twoup(append([]string{"check"}, stun...)...), g.host(den, "--upnp")
			g.verify("direct", host, g.join(internet.home(symmetric).computer(), host.text("mapped")))
			if left := ann.mappings(); strings.Contains(left, "dnat") {
				t.Errorf("the mapping outlives the room: %s", left)
			}
			offered := checking.result("network")
			for _, p := range []string{"upnp", "nat_pmp", "pcp"} {
				if offered[p] != (p == protocol) {
					t.Errorf("the check has %s wrong: %v", p, offered)
				}
			}
		})
	}
}

func TestRouterBehindTheProvidersNATIsRecognised(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{"upnp", "nat_pmp"} {
		t.Run(protocol, func(t *testing.T) {
			internet := newInternet(t)
			stun, ann := stunFlags(internet), internet.homeOn("100.64.0", ordinary).home(ordinary)
			den := ann.computer()
			ann.runMiniupnpd(protocol)
			host := duel(t).host(den, "--upnp")
			if got := den.twoup(append([]string{"check"}, stun...)...).text("network"); got != "carrier_grade_nat" {
				t.Errorf("it was taken for %s", got)
			}
			host.awaitWords("behind another router")
		})
	}
}

// meetByReply has a guest answer a host's invite, and the host take that reply.
func (g *game) meetByReply(stun []string, hostOn, guestOn computer) (host, guest *process) {
	g.t.Helper()
	host = g.host(hostOn, append(stun, "--invite")...)
	guest = g.join(guestOn, host.text("invite"), stun...)
	_, err := fmt.Fprintln(host.stdin, guest.text("reply"))
	check(g.t, err)
	return host, guest
}

func TestReplyGetsThroughOneSymmetricNAT(t *testing.T) {
	t.Parallel()
	for name, routers := range map[string][2]string{"the host's": {symmetric, ordinary}, "the guest's": {ordinary, symmetric}} {
		t.Run(name, func(t *testing.T) {
			internet, g := newInternet(t), duel(t)
			host, guest := g.meetByReply(stunFlags(internet), internet.home(routers[0]).computer(), internet.home(routers[1]).computer())
			g.verify("direct", host, guest)
		})
	}
}

func TestBothEndsAreToldOfTwoSymmetricNATs(t *testing.T) {
	internet := newInternet(t)
	ann := internet.home(symmetric)
	den := ann.computer()
	ann.runMiniupnpd("pcp")
	host, guest := duel(t).meetByReply(stunFlags(internet), den, internet.home(symmetric).computer())
	guest.awaitWords("both change ports")
	host.awaitWords("both change ports")
	report(t, "verdict", time.Since(guest.started), 45*time.Second)
	host.awaitWords("--upnp")
}

func TestReplyOffersTheIPv6AddressThatSends(t *testing.T) {
	internet, g := newInternet(t), duel(t)
	var desks [2]computer
	for i := range desks {
		desks[i] = internet.computer()
		// The deprecated address is listed first, and never sent from.
		desks[i].ip(`addr flush dev %[1]s; addr add 2001:db8::%[2]d:1/64 dev %[1]s nodad; addr add 2001:db8::%[2]d:2/64 dev %[1]s nodad preferred_lft 0
			route add default via 2001:db8::1 dev %[1]s`, desks[i].device, i+1)
		desks[i].nft("table ip6 wall { chain in { type filter hook input priority 0; meta l4proto udp ct state new drop; }; }")
	}
	host, guest := g.meetByReply([]string{"--stun", "off"}, desks[0], desks[1])
	g.verify("direct", host, guest)
}

func TestCoturnServesAsTheOutsideRelay(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{"udp", "tcp"} {
		t.Run(protocol, func(t *testing.T) {
			internet, g := newInternet(t), duel(t)
			relay, centre, folder := internet.computer(), internet.computer(), t.TempDir()
			relay.start("turnserver", "-n", "--listening-ip", relay.address, "--relay-ip", relay.address, "--relay-threads", "1",
				"--use-auth-secret", "--static-auth-secret", "shared", "--realm", "lab", "--denied-peer-ip", "192.168.0.0-192.168.255.255",
				"--no-cli", "--no-tls", "--no-dtls", "--log-file", filepath.Join(folder, "log"), "--pidfile", "", "--db", filepath.Join(folder, "db"))
			await(t, "coturn", func() bool {
				out, _ := relay.command("ss", "-Hlntu", "sport", "3478").Output()
				return strings.Contains(string(out), "udp") && strings.Contains(string(out), "tcp")
			})
			centre.environment = []string{"TWOUP_TURN_SECRET=shared"}
			_, server := centre.serve(80, "--outside-turn", relay.address+":3478")
			ann, bob := internet.home(symmetric), internet.home(symmetric)
			if protocol == "tcp" {
				ann.block("meta l4proto udp")
				bob.block("meta l4proto udp")
			}
			host, guest := g.meet(server, ann.computer(), bob.computer())
			g.verify("relayed", host, guest)
		})
	}
}
