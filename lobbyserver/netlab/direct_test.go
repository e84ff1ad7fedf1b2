//go:build netlab

package netlab

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestDiscoveryOnBothNetworksOfAHost(t *testing.T) {
	t.Parallel()
	cable, vpn := newNetwork(t, "192.168.1"), newNetwork(t, "10.147.17")
	den := cable.computer()
	vpnAddress, _ := vpn.plug(den.machine)
	g := newGame(t, 3, 180, 1)
	peers := []*process{g.host(den, "--name", "Ann")}
	g.host(den, "--name", "Bob", "--listen", den.address+":7500")

	neighbour, friend := cable.computer(), vpn.computer()
	onCable, onVPN := neighbour.twoup("rooms"), friend.twoup("rooms")
	first, second, third := onCable.text("address"), onCable.text("address"), onVPN.text("address")
	if first != den.address+":7427" || second != den.address+":7500" || third != vpnAddress+":7427" {
		t.Fatalf("found %s and %s on the cable, and %s on the VPN", first, second, third)
	}
	if onVPN.results.More() {
		t.Error("a room that listens only on the cable shows on the VPN")
	}
	g.verify("local", append(peers, g.join(neighbour, first), g.join(friend, third))...)
	if left := neighbour.twoup("rooms").text("host"); left != "Bob" {
		t.Errorf("%s's room is still listed", left)
	}
}

func TestDirectThroughAPortForward(t *testing.T) {
	internet, g := newInternet(t), duel(t)
	ann := internet.home(ordinary)
	den := ann.computer()
	ann.forward(9000, den)
	g.verify("direct", g.host(den), g.join(internet.home(symmetric).computer(), ann.outside+":9000"))
}

func TestHostAnswersFromTheAddressThatWasDialled(t *testing.T) {
	internet, g := newInternet(t), newGame(t, 3, 180, 1)
	den, friend := internet.computer(), internet.computer()
	den.ip("addr add 44.128.0.99/24 dev %[1]s; addr add 2001:db8::2/64 dev %[1]s nodad; addr add 2001:db8::9:9/64 dev %[1]s nodad", den.device)
	friend.ip("addr add 2001:db8::3/64 dev %s nodad", friend.device)
	friend.nft("table ip6 wall { chain in { type filter hook input priority 0; meta l4proto udp ct state new drop; }; }")
	g.verify("direct", g.host(den), g.join(internet.home(ordinary).computer(), "44.128.0.99"), g.join(friend, "2001:db8::9:9"))
}

func TestGuestsPortChangesMidMatch(t *testing.T) {
	internet, g := newInternet(t), longDuel(t)
	den, bob := internet.computer(), internet.home(ordinary)
	host, guest := g.host(den), g.join(bob.computer(), den.address)
	guest.awaitMidMatch()
	bob.restart()
	den.nft("table ip wall { chain out { type filter hook output priority 0; udp dport != 2000-2999 drop; }; }")
	g.verify("direct", host, guest)
}

// stunFlags starts two STUN servers. They are services, but nobody is told that.
func stunFlags(internet *network) (flags []string) {
	for range 2 {
		server := internet.computer()
		server.serve(80)
		flags = append(flags, "--stun", server.address+":3478")
	}
	return flags
}

func TestInviteWithRepliesPastedLate(t *testing.T) {
	internet, g := newInternet(t), newGame(t, 3, 180, 1)
	stun := stunFlags(internet)
	homes := []home{internet.home(ordinary), internet.home(ordinary), internet.home(ordinary)}
	// The pause below outlasts the routers' memory, as minutes would at home.
	const memory = 15 * time.Second
	for _, h := range homes {
		h.hub.run(fmt.Sprint(memory.Seconds()), "tee", "/proc/sys/net/netfilter/nf_conntrack_udp_timeout", "/proc/sys/net/netfilter/nf_conntrack_udp_timeout_stream")
	}
	host := g.host(homes[0].computer(), append(stun, "--invite")...)
	invite := host.text("invite")
	bob, cy := g.join(homes[1].computer(), invite, stun...), g.join(homes[2].computer(), invite, stun...)
	replies := bob.text("reply") + "\nhere you go: " + strings.ToLower(cy.text("reply")) + " see you\n"
	time.Sleep(memory + 2*time.Second)
	if _, err := fmt.Fprint(host.stdin, replies); err != nil {
		t.Fatal(err)
	}
	g.verify("direct", host, bob, cy)
}

func TestInviteFromBehindSymmetricNATToAReachableHost(t *testing.T) {
	internet, g := newInternet(t), duel(t)
	stun, ann := stunFlags(internet), internet.home(symmetric)
	den := ann.computer()
	ann.forward(7427, den)
	host := g.host(den, append(stun, "--invite")...)
	g.verify("direct", host, g.join(internet.home(symmetric).computer(), host.text("invite"), stun...))
}

func TestInviteFindsAHostWhoseLocalAddressChanged(t *testing.T) {
	internet, g := newInternet(t), duel(t)
	stun, ann := stunFlags(internet), internet.home(ordinary)
	den := ann.computer()
	host := g.host(den, append(stun, "--invite")...)
	invite := host.text("invite")
	den.ip("addr flush dev %[1]s; addr add 192.168.1.77/24 dev %[1]s", den.device)
	g.verify("local", host, g.join(ann.computer(), invite, stun...))
}

func TestConnectionCheckNamesEachNetwork(t *testing.T) {
	internet := newInternet(t)
	stun, office := stunFlags(internet), internet.home(ordinary)
	office.block("meta l4proto udp")
	for want, c := range map[string]computer{
		"no_nat":            internet.computer(),
		"ordinary_nat":      internet.home(ordinary).computer(),
		"symmetric_nat":     internet.home(symmetric).computer(),
		"carrier_grade_nat": internet.homeOn("100.64.0", ordinary).computer(),
		"udp_blocked":       office.computer(),
	} {
		if got := c.twoup(append([]string{"check"}, stun...)...).text("network"); got != want {
			t.Errorf("%s was taken for %s", want, got)
		}
	}
}
