package lobbyclient

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"

	"twoup/lobbyclient/invite"
	"twoup/lobbyclient/portmap"
	"twoup/netplay/auth"
	"twoup/netplay/sockets"
)

func TestRouteTellsTargetsApart(t *testing.T) {
	t.Parallel()
	text := invite.Invite{Host: auth.Key{1}, Secret: auth.Secret{1}}.String()
	online, offline := newPlayer(t, Preferences{Server: "https://play.example"}), newPlayer(t, Preferences{})
	for _, tc := range []struct {
		client     *Client
		text, want string
	}{
		{online, " 7k2m-q9xd\n", "7K2M-Q9XD on play.example"},
		{online, OnServer("7k2m q9xo", online.Server), "7K2M-Q9X0 on play.example"},
		{online, OnServer("10.0.0.1", online.Server), "10.0.0.1:7427"},
		{online, OnServer(text, online.Server), "invite"},
		{online, OnServer("7k2m", online.Server), "not a room code"},
		{online, "game-room", "game-room:7427"},
		{offline, "7K2M-Q9XD@other.example", "7K2M-Q9XD on other.example"},
		{offline, "7K2M-Q9XD", "address of a service"},
		{offline, "dads-pc22", "dads-pc22:7427"},
		{offline, "mail me@ann.example: " + text, "invite"},
		{offline, text[:40], "cut short"},
		{offline, invite.Reply{}.String(), "for the host to paste"},
		{offline, "", "missing"},
	} {
		r, err := tc.client.Route(tc.text)
		if err == nil && r.Via != tc.want || err != nil && !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%q: %+v, %v; want %q", tc.text, r, err, tc.want)
		}
	}
}

func TestPreferencesLastButFlagsDoNot(t *testing.T) {
	t.Parallel()
	c := newPlayer(t, Preferences{})
	check(t, c.ChangePreferences(func(p *Preferences) { p.Server = "https://play.example" }))
	c.Override(Preferences{Server: "https://other.example", RelayOnly: true})
	check(t, c.ChangePreferences(func(p *Preferences) { p.STUN = []string{"stun.example:3478"} }))
	check(t, c.RevokeInvites())
	again, err := New(c.store, "")
	if err != nil || again.Server != "https://play.example" || again.RelayOnly || len(again.STUN) != 1 || again.secret("invite", 0) != c.secret("invite", 0) {
		t.Errorf("%+v, %v", again.Preferences, err)
	}
	check(t, os.WriteFile(c.store.Path("lobby.toml"), []byte("server = 'ftp://x'"), 0o600))
	if again, err = New(c.store, ""); err == nil || again.Server != "" {
		t.Errorf("with a mistyped address: %+v, %v", again.Preferences, err)
	}
}

func TestAMistakeInTheLobbyFileLoosensNothing(t *testing.T) {
	t.Parallel()
	store := newPlayer(t, Preferences{}).store
	load := func(text string) *Client {
		check(t, os.WriteFile(store.Path("lobby.toml"), []byte(text), 0o600))
		c, _ := New(store, "")
		return c
	}
	withdrawn, current := load("").inviteSecret(), load("revocations = 1").inviteSecret()
	for _, text := range []string{`revocations = "1"`, "revocations = 1\nmap_port = perhaps"} {
		if c := load(text); c.inviteSecret() != current || c.RelayOnly {
			t.Errorf("%q cost more than the one setting", text)
		}
	}
	for _, text := range []string{"revocations = one", "revocatons = 1", "revocations 1", "[[past]]\nrevocations = 1"} {
		if load(text).inviteSecret() == withdrawn {
			t.Errorf("%q revives withdrawn invites", text)
		}
	}
	for _, text := range []string{"relay_only = ture", "relay-only = true", "relay_only = true\nrevocations = x"} {
		if !load(text).RelayOnly {
			t.Errorf("%q turns relay only off", text)
		}
	}
	if c := load("stun = ['mine.example'"); !slices.Equal(c.STUN, []string{NoSTUN}) || c.STUNServers() != nil {
		t.Errorf("a broken list of STUN servers became %q", c.STUN)
	}
	if r := route(t, load("[[past]]\ntarget = '127.0.0.1:9'\nkey = 'x'"), "127.0.0.1:9"); r.HostKey == (auth.Key{}) {
		t.Error("a past room whose key is mistyped trusts any host")
	}
}

func addrPorts(texts ...string) (addrs []netip.AddrPort) {
	for _, text := range texts {
		addrs = append(addrs, netip.MustParseAddrPort(text))
	}
	return addrs
}

func TestHostShowsTheAddressesThatGuestsCanUse(t *testing.T) {
	var locals []sockets.LocalAddress
	for _, prefix := range []string{"127.0.0.1/8", "2001:db8::1/64", "2001:db8::2/64", "fe80::1/64", "fd00::1/64", "192.168.1.5/24", "100.64.0.5/32"} {
		locals = append(locals, sockets.LocalAddress{Interface: net.Interface{Name: "en0"}, Prefix: netip.MustParsePrefix(prefix)})
	}
	for _, tc := range []struct{ bound, want []netip.AddrPort }{
		{addrPorts("0.0.0.0:9", "[::]:9"), addrPorts("192.168.1.5:9", "100.64.0.5:9", "[fd00::1]:9", "[2001:db8::1]:9")},
		{addrPorts("0.0.0.0:9"), addrPorts("192.168.1.5:9", "100.64.0.5:9")},
		{addrPorts("127.0.0.1:9"), addrPorts("127.0.0.1:9")},
	} {
		if got := offered(nil, hostAddresses(tc.bound, locals)); !slices.Equal(got, tc.want) {
			t.Errorf("bound to %v: %v, want %v", tc.bound, got, tc.want)
		}
	}
}

func TestCheckSaysWhoShouldHost(t *testing.T) {
	steady, changing := addrPorts("203.0.113.9:5", "203.0.113.9:5"), addrPorts("203.0.113.9:5", "203.0.113.9:6")
	public, inner := steady[0].Addr(), netip.MustParseAddr("100.70.0.1")
	router := func(external netip.Addr) []portmap.Router { return []portmap.Router{{External: external}} }
	for _, tc := range []struct {
		observations
		want   Network
		advice string
	}{
		{observations{}, Blocked, "relay"},
		{observations{seen: steady, own: []HostAddress{{Addr: steady[0]}}}, NoNAT, "You should host"},
		{observations{seen: steady}, OrdinaryNAT, "You can host"},
		{observations{seen: steady[:1]}, OrdinaryNAT, "Only one"},
		{observations{seen: steady, routers: router(public)}, OrdinaryNAT, "You should host"},
		{observations{seen: steady, routers: router(inner)}, CarrierNAT, "will not help"},
		{observations{seen: steady, routers: []portmap.Router{{Withheld: true}, {Protocol: portmap.PCP}}}, CarrierNAT, "will not help"},
		{observations{seen: steady, uplink: inner}, CarrierNAT, "will not help"},
		{observations{seen: changing, routers: router(public)}, SymmetricNAT, "can open one"},
		{observations{seen: changing, routers: router(inner)}, SymmetricNAT, "relay"},
	} {
		if r := tc.judge(); r.Network != tc.want || !strings.Contains(r.Advice, tc.advice) {
			t.Errorf("%+v: %+v, want %s and %q", tc.observations, r, tc.want, tc.advice)
		}
	}
}
