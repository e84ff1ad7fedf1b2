//go:build netlab

package netlab

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	dhtSize = 24
	// homeDelay is added each way to every home's connection.
	homeDelay = 80 * time.Millisecond

	medianJoinLimit = 15 * time.Second
	worstJoinLimit  = 30 * time.Second
)

// dhtLab is an internet with a DHT of libtorrent nodes, and no service or STUN server.
type dhtLab struct {
	*network
	t     *testing.T
	nodes computer
	// addresses are the nodes', of which the first two are the bootstrap nodes.
	addresses []string
	joins     *joinTimes
}

type joinTimes struct {
	mu    sync.Mutex
	times []time.Duration
}

func newDHTLab(t *testing.T, joins *joinTimes) *dhtLab {
	t.Helper()
	lab := &dhtLab{network: newInternet(t), t: t, joins: joins}
	lab.nodes = lab.computer()
	var commands []string
	for i := range dhtSize {
		lab.addresses = append(lab.addresses, fmt.Sprintf("%s.%d", lab.prefix, 200+i))
		commands = append(commands, fmt.Sprintf("addr add %s/24 dev %s", lab.addresses[i], lab.nodes.device))
	}
	lab.nodes.ip("%s", strings.Join(commands, ";"))
	lab.nodes.start(append([]string{"/usr/bin/python3", "testdata/dht.py"}, lab.addresses...)...).result("ready")
	lab.line.delay = homeDelay
	return lab
}

func (lab *dhtLab) flags(more ...string) []string {
	return append(more, "--dht", lab.addresses[0]+":6881", "--dht", lab.addresses[1]+":6881", "--stun", "off")
}

// member is a player's computer in a new home, with a data folder that outlasts its processes.
func (lab *dhtLab) member(router string) computer {
	c := lab.home(router).computer()
	c.dataDir = lab.t.TempDir()
	return c
}

// moveHouse gives a member a new home, with other addresses inside and out.
func (lab *dhtLab) moveHouse(old computer, router string) computer {
	c := lab.homeOn("10.0.7", router).computer()
	c.dataDir = old.dataDir
	return c
}

func (lab *dhtLab) host(g *game, on computer, flags ...string) (host *process, code string) {
	lab.t.Helper()
	host = on.twoup(slices.Concat([]string{"host", "--headless", "--code"}, g.args, lab.flags(flags...))...)
	return host, host.text("code")
}

func (lab *dhtLab) join(g *game, on computer, code string) *process {
	lab.t.Helper()
	return on.twoup(append([]string{"join", code, "--headless", "--input", g.script}, lab.flags()...)...)
}

// timeEntries waits for the guests to get in, and notes how long each took, from
// its start or from since, whichever is later.
func (lab *dhtLab) timeEntries(since time.Time, guests ...*process) {
	lab.t.Helper()
	await(lab.t, "the guests to get in", func() bool {
		guests = slices.DeleteFunc(slices.Clone(guests), func(guest *process) bool {
			if !strings.Contains(guest.said(), "joined") {
				return false
			}
			took := min(time.Since(since), time.Since(guest.started))
			report(lab.t, "join", took, worstJoinLimit)
			lab.joins.mu.Lock()
			defer lab.joins.mu.Unlock()
			lab.joins.times = append(lab.joins.times, took)
			return true
		})
		return len(guests) == 0
	})
}

// evening has one member host, and the others join at the same moment and play.
func (lab *dhtLab) evening(hostOn computer, guestsOn ...computer) (code string) {
	lab.t.Helper()
	g := newGame(lab.t, 1+len(guestsOn), 120, 1)
	host, code := lab.host(g, hostOn)
	var guests []*process
	for _, on := range guestsOn {
		guests = append(guests, lab.join(g, on, code))
	}
	lab.timeEntries(host.started, guests...)
	g.verify("direct", append(guests, host)...)
	return code
}

func TestByCode(t *testing.T) {
	t.Parallel()
	joins := new(joinTimes)
	t.Cleanup(func() {
		if slices.Sort(joins.times); len(joins.times) > 0 {
			report(t, fmt.Sprintf("median of %d joins", len(joins.times)), joins.times[len(joins.times)/2], medianJoinLimit)
			report(t, "worst join", slices.Max(joins.times), worstJoinLimit)
		}
	})
	for name, scenario := range map[string]func(*dhtLab){
		"four homes at once, one symmetric": (*dhtLab).fourHomes,
		"a symmetric host":                  (*dhtLab).symmetricHost,
		"a week later":                      (*dhtLab).weekLater,
		"a guest before the host":           (*dhtLab).earlyGuest,
		"the host killed":                   (*dhtLab).hostKilled,
		"half the nodes dead or lying":      (*dhtLab).badNodes,
		"the DHT blocked":                   (*dhtLab).blocked,
		"two symmetric NATs":                (*dhtLab).noPath,
	} {
		t.Run(name, func(t *testing.T) { scenario(newDHTLab(t, joins)) })
	}
}

func (lab *dhtLab) fourHomes() {
	lab.evening(lab.member(ordinary), lab.member(ordinary), lab.member(symmetric), lab.member(ordinary))
}

func (lab *dhtLab) symmetricHost() {
	lab.evening(lab.member(symmetric), lab.member(ordinary), lab.member(ordinary))
}

// The DHT still holds the records of the first evening, which makes the second harder than a week would.
func (lab *dhtLab) weekLater() {
	ann, bob, cy := lab.member(ordinary), lab.member(ordinary), lab.member(ordinary)
	code := lab.evening(ann, bob, cy)
	if again := lab.evening(lab.moveHouse(bob, ordinary), lab.moveHouse(ann, ordinary), lab.moveHouse(cy, symmetric)); again != code {
		lab.t.Errorf("the code was %s, and is now %s", code, again)
	}
}

func (lab *dhtLab) earlyGuest() {
	ann, g := lab.member(ordinary), newGame(lab.t, 2, 120, 1)
	// A room that listens on loopback makes the code, and leaves no record in the DHT.
	first := ann.twoup("host", "builtin:nes", "--headless", "--code", "--listen", "127.0.0.1:0")
	code := first.text("code")
	first.kill()
	guest := lab.join(g, lab.member(ordinary), code)
	guest.awaitWords("Waiting for a member")
	host, _ := lab.host(g, ann)
	lab.timeEntries(host.started, guest)
	g.verify("direct", host, guest)
}

func (lab *dhtLab) hostKilled() {
	t, g := lab.t, newGame(lab.t, 3, 3600, 1)
	bobsDesk := lab.member(ordinary)
	ann, code := lab.host(g, lab.member(ordinary))
	bob, cy := lab.join(g, bobsDesk, code), lab.join(g, lab.member(ordinary), code)
	lab.timeEntries(ann.started, bob, cy)
	bob.awaitMidMatch()
	time.Sleep(3 * time.Second) // from so far apart, the first frames are confirmed late
	ann.kill()

	check(t, bob.command.Process.Signal(os.Interrupt))
	_ = bob.command.Wait() // its match did not finish
	bob, again := lab.host(newGame(t, 2, 120, 1), bobsDesk, "--continue")
	bob.awaitWords("Starting")
	report(t, "reopening", time.Since(bob.started), 45*time.Second)
	hosted := bob.result("match")
	cy.result("match")
	if followed := cy.result("match"); again != code || hosted["end"] != "finished" || followed["end"] != "finished" || followed["digest"] != hosted["digest"] {
		t.Errorf("under %s after %s, the new host has %v and the guest %v", again, code, hosted, followed)
	}
}

func (lab *dhtLab) badNodes() {
	// One of the two bootstrap nodes is among the dead.
	var dead, lying []string
	for i := 0; i < dhtSize; i += 4 {
		dead, lying = append(dead, lab.addresses[i]), append(lying, lab.addresses[i+2])
	}
	lab.nodes.nft(`table ip spoil {
		chain dead { type filter hook prerouting priority raw; iifname != "lo" ip daddr { %s } drop; }
		chain lying { type nat hook prerouting priority dstnat; ip daddr { %s } udp dport 6881 dnat to :6882; }
	}`, strings.Join(dead, ","), strings.Join(lying, ","))
	lab.evening(lab.member(ordinary), lab.member(ordinary), lab.member(symmetric))
}

// The invite and its reply remain. They need a STUN server, which the DHT had replaced.
func (lab *dhtLab) blocked() {
	ann, bob, g := lab.home(ordinary), lab.home(ordinary), duel(lab.t)
	den, desk := ann.computer(), bob.computer()
	bob.block("udp dport 6881")
	host, code := lab.host(g, den)
	guest := lab.join(g, desk, code)
	guest.awaitWords("blocks it")
	report(lab.t, "verdict", time.Since(guest.started), 15*time.Second)
	host.kill()
	host, guest = g.meetByReply(stunFlags(lab.network), den, desk)
	g.verify("direct", host, guest)
}

func (lab *dhtLab) noPath() {
	g := duel(lab.t)
	host, code := lab.host(g, lab.member(symmetric))
	guest := lab.join(g, lab.member(symmetric), code)
	guest.awaitWords("both change ports")
	host.awaitWords("both change ports")
	report(lab.t, "verdict", time.Since(guest.started), 45*time.Second)
}
