//go:build netlab

package netlab

import (
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"twoup/netplay/sockets"
)

var program = flag.String("program", "", "the twoup to test")

func TestMain(m *testing.M) {
	if interfaces, _ := net.Interfaces(); len(interfaces) == 0 || interfaces[0].Flags&net.FlagUp != 0 {
		fmt.Fprintln(os.Stderr, "these tests need a new network namespace: run make netlab")
		os.Exit(1)
	}
	// ip keeps its namespaces in /run. In a private one they vanish with the tests.
	if out, err := exec.Command("mount", "-t", "tmpfs", "netlab", "/run").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "mount: %v: %s", err, out)
		os.Exit(1)
	}
	os.Unsetenv(sockets.LoopbackOnlyEnv)
	os.Setenv("NO_PROXY", "*")
	os.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin:/sbin")
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serial numbers the namespaces and the interfaces.
var serial atomic.Int32

// machine is a network namespace.
type machine struct {
	t           *testing.T
	name        string
	environment []string
	// dataDir, unless empty, is the data folder of every twoup on the machine.
	dataDir string
}

func newMachine(t *testing.T) machine {
	t.Helper()
	m := machine{t: t, name: fmt.Sprint("m", serial.Add(1))}
	if out, err := exec.Command("ip", "netns", "add", m.name).CombinedOutput(); err != nil {
		t.Fatalf("ip netns add: %v: %s", err, out)
	}
	m.ip("link set lo up")
	return m
}

func (m machine) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(m.t.Context(), "ip", append([]string{"netns", "exec", m.name}, args...)...)
	command.Env = append(os.Environ(), m.environment...)
	return command
}

func (m machine) run(input string, args ...string) {
	m.t.Helper()
	command := m.command(args...)
	command.Stdin = strings.NewReader(input)
	if out, err := command.CombinedOutput(); err != nil {
		m.t.Fatalf("%s %q: %v: %s", args, input, err, out)
	}
}

// ip runs the commands between semicolons.
func (m machine) ip(format string, args ...any) {
	m.t.Helper()
	m.run(strings.ReplaceAll(fmt.Sprintf(format, args...), ";", "\n")+"\n", "ip", "-batch", "-")
}

func (m machine) nft(format string, args ...any) {
	m.t.Helper()
	m.run(fmt.Sprintf(format, args...)+"\n", "nft", "-f", "-")
}

// network is a /24 on a bridge, which lives in the machine that has address 1.
type network struct {
	hub    machine
	prefix string
	last   int
	// line describes the connection of each machine that is plugged in from now on.
	line line
}

func newNetwork(t *testing.T, prefix string) *network {
	t.Helper()
	n := &network{hub: newMachine(t), prefix: prefix, last: 1}
	n.hub.ip("link add lan type bridge; addr add %s.1/24 dev lan; link set lan up", prefix)
	return n
}

// newInternet uses addresses that radio amateurs keep for tests, and that nobody
// routes. miniupnpd refuses to work on those that are reserved for documentation.
func newInternet(t *testing.T) *network {
	t.Helper()
	t.Parallel()
	return newNetwork(t, "44.128.0")
}

// plug connects a machine, and returns its address and interface.
func (n *network) plug(m machine) (address, device string) {
	n.last++
	address, device = fmt.Sprintf("%s.%d", n.prefix, n.last), fmt.Sprint("eth", serial.Add(1))
	if n.line == (line{}) {
		n.hub.ip("link add %[1]s type veth peer name %[1]s netns %[2]s", device, m.name)
	} else {
		n.line.connect(n.hub, m, device)
	}
	n.hub.ip("link set %s master lan up", device)
	m.ip("addr add %s/24 dev %[2]s; link set %[2]s up; route replace default via %s.1", address, device, n.prefix)
	return address, device
}

// computer is a machine on a network.
type computer struct {
	machine
	address, device string
}

func (n *network) computer() computer {
	c := computer{machine: newMachine(n.hub.t)}
	c.address, c.device = n.plug(c.machine)
	return c
}

// The kinds of router, as nftables has them.
const (
	ordinary  = "masquerade"
	symmetric = "masquerade random"
)

// home is a network behind a router.
type home struct {
	*network
	outside, uplink string // the router's outer address and interface
}

// home makes a router that admits only replies. Every home uses the same inner
// addresses, as real ones do.
func (n *network) home(translation string) home { return n.homeOn("192.168.1", translation) }

func (n *network) homeOn(prefix, translation string) home {
	h := home{network: newNetwork(n.hub.t, prefix)}
	h.outside, h.uplink = n.plug(h.hub)
	h.hub.run("1", "tee", "/proc/sys/net/ipv4/ip_forward")
	h.hub.nft(`table ip router {
		chain zones { type filter hook prerouting priority raw; }
		chain forwards { type nat hook prerouting priority dstnat; }
		chain input { type filter hook input priority filter; iifname != "lan" ct state new drop; }
		chain forward { type filter hook forward priority filter; iifname != "lan" ct state new ct status ! dnat drop; }
		chain translate { type nat hook postrouting priority srcnat; oifname != "lan" %s; }
	}`, translation)
	return h
}

// forward opens an outer UDP port to a computer's default one.
func (h home) forward(port int, to computer) {
	h.hub.nft(`add rule ip router forwards iifname != "lan" udp dport %d dnat to %s:7427`, port, to.address)
}

func (h home) block(match string) { h.hub.nft("add rule ip router forward %s drop", match) }

// restart makes the router forget every flow, and give each a new outer port.
func (h home) restart() {
	h.hub.nft(`add rule ip router zones ct zone set 1
		insert rule ip router translate oifname != "lan" meta l4proto udp masquerade to :2000-2999`)
}

// renumber gives the router a new outer address, as providers do.
func (h home) renumber() {
	gateway, _, _ := strings.Cut(h.outside, ".0.")
	h.hub.ip("addr flush dev %[1]s; addr add %[2]s.0.%[3]d/24 dev %[1]s; route add default via %[2]s.0.1", h.uplink, gateway, 100+serial.Add(1)%150)
}
