//go:build netlab

package netlab

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func TestAStateCrossesAPathWithAnMTUOf1200(t *testing.T) {
	t.Parallel()
	for path, routers := range map[string]string{"direct": ordinary, "relayed": symmetric} {
		t.Run(path, func(t *testing.T) {
			internet, g, state := newInternet(t), duel(t), filepath.Join(t.TempDir(), "state")
			check(t, exec.Command(*program, "run", "builtin:snes", "--frames", "60", "--save-state", state).Run())
			g.args = slices.Concat([]string{"builtin:snes", "--load-state", state}, g.args[1:])
			_, server := internet.computer().serve(80)
			den := internet.home(routers).computer()
			internet.line = line{mtu: 1200, tooBig: new(atomic.Int32)}
			host, guest := g.meet(server, den, internet.home(routers).computer())
			if g.verify(path, host, guest); internet.line.tooBig.Load() == 0 {
				t.Error("nothing was large enough to test the path")
			}
		})
	}
}

// The relay refuses each of the private addresses, 150 ms after it is asked.
func TestRelayedJoinFromAfarWithEightAdapters(t *testing.T) {
	internet, g := newInternet(t), duel(t)
	_, server := internet.computer().serve(80)
	internet.line.delay = 75 * time.Millisecond
	var desks [2]computer
	for i := range desks {
		desks[i] = internet.home(symmetric).computer()
		for adapter := range 8 {
			desks[i].ip("link add a%[1]d type bridge; addr add 10.%[2]d.%[1]d.1/24 dev a%[1]d; link set a%[1]d up", adapter, i)
		}
	}
	host := g.host(desks[0], "--server", server)
	guest := g.join(desks[1], host.text("room"), "--server", server)
	report(t, "join", guest.awaitEntry(), 20*time.Second)
	g.verify("relayed", host, guest)
}

func TestHostWithANewAddressIsFoundAgain(t *testing.T) {
	t.Parallel()
	for name, move := range map[string]func(home, computer){
		"the computer's": func(_ home, c computer) {
			c.ip("addr flush dev %[1]s; addr add 192.168.1.77/24 dev %[1]s; route add default via 192.168.1.1", c.device)
		},
		"the router's": func(h home, _ computer) { h.renumber() },
	} {
		t.Run(name, func(t *testing.T) {
			internet, g := newInternet(t), longDuel(t)
			_, server := internet.computer().serve(80)
			bob := internet.home(ordinary)
			internet.line.delay = 75 * time.Millisecond
			ann := internet.home(ordinary)
			den := ann.computer()
			host, guest := g.meet(server, den, bob.computer())
			guest.awaitMidMatch()
			move(ann, den)
			stalled := g.verify("direct", host, guest)[0]["stalled_frames"].(float64)
			report(t, "freeze", time.Duration(stalled)*time.Second/60, 15*time.Second)
		})
	}
}

func TestPlayerWhoseTCPRelayGoesSilentCanLeave(t *testing.T) {
	internet, g := newInternet(t), newGame(t, 2, 3600, 1)
	_, server := internet.computer().serve(80)
	office := internet.home(ordinary)
	office.block("meta l4proto udp")
	desk := office.computer()
	desk.run("4096 4096 4096", "tee", "/proc/sys/net/ipv4/tcp_wmem") // fills at once
	_, guest := g.meet(server, internet.home(ordinary).computer(), desk)
	guest.awaitMidMatch()
	office.block("meta l4proto tcp")
	time.Sleep(3 * time.Second)
	check(t, guest.command.Process.Signal(os.Interrupt))
	guest.result("match")
}
