package cli_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"twoup/assets/gamescript"
	"twoup/netplay/netsim"
)

// slowLink leaves time to kill a process between one message and the next.
var slowLink = netsim.Profile{RTT: 400 * time.Millisecond}

func (p *process) awaitSaid(text string) {
	p.t.Helper()
	for start := time.Now(); !strings.Contains(p.stderr.String(), text); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			p.t.Fatalf("%q never said %q:\n%s", p.Args, text, &p.stderr)
		}
	}
}

func (p *process) expectEnd(end string, status int) (result map[string]any) {
	p.t.Helper()
	if result = p.next(); result["end"] != end {
		p.t.Errorf("%q printed %v, want the end %s\n%s", p.Args, result, end, &p.stderr)
	}
	p.expectExit(status)
	return result
}

// trio is the processes of a room: two who play, and one who watches.
type trio struct {
	t                       *testing.T
	host, player, spectator *process
	// waiting is set if a third seat, which stays empty, keeps them from starting.
	waiting bool
	// joinArgs start the player, with the same key each time.
	joinArgs []string
	digest   any
}

// gather brings a room to a moment of a match of so many frames.
func gather(t *testing.T, moment string, frames int, input string, digest any) *trio {
	t.Helper()
	r, seats := &trio{t: t, digest: digest, waiting: moment == "waiting room"}, "2"
	if r.waiting {
		seats = "3"
	}
	var address string
	r.host, address = startHost(t, "--open", "--players", seats, "--frames", strconv.Itoa(frames), "--delay", "10", "--input", input)
	address = through(t, address, slowLink)
	r.spectator = start(t, "join", address, "--spectate", "--name", "Spectator")
	r.spectator.awaitSaid("You joined")
	r.joinArgs = []string{"join", address, "--name", "Guest", "--input", input, "--data-dir", t.TempDir()}
	r.player = start(t, r.joinArgs...)
	switch moment {
	case "waiting room":
		r.player.awaitSaid("You joined")
	case "transfer":
		r.host.awaitSaid("Starting")
	case "boot":
		r.player.awaitSaid("Starting")
	case "match":
		r.player.awaitSaid("Starting")
		time.Sleep(3 * slowLink.RTT)
	}
	return r
}

func (r *trio) expectFinish(survivors ...*process) {
	r.t.Helper()
	for _, p := range survivors {
		if got := p.expectEnd("finished", 0); got["digest"] != r.digest {
			r.t.Errorf("%q printed %v, and an offline run gives %v", p.Args, got, r.digest)
		}
	}
}

// expectStillWaiting checks that a guest is told of a loss, and stays until the host leaves.
func (r *trio) expectStillWaiting(guest *process, lost string) {
	r.t.Helper()
	guest.awaitSaid(lost + " lost the connection")
	if r.host.terminate() {
		if said := guest.expectExit(1); !strings.Contains(said, "the host closed the room") {
			r.t.Errorf("the guest's last word was %q", said)
		}
	}
}

func (r *trio) killHost() {
	_ = r.host.Process.Kill()
	for _, guest := range []*process{r.player, r.spectator} {
		guest.awaitSaid("connection to the host was lost")
		if _ = guest.Wait(); guest.ProcessState.ExitCode() != 1 {
			r.t.Errorf("%q: %v", guest.Args, guest.ProcessState)
		}
	}
}

func (r *trio) killPlayer() {
	if _ = r.player.Process.Kill(); r.waiting {
		r.expectStillWaiting(r.spectator, "Guest")
		return
	}
	r.host.expectEnd("peer_lost", 1)
	r.spectator.expectEnd("peer_lost", 1)
}

func (r *trio) killSpectator() {
	if _ = r.spectator.Process.Kill(); r.waiting {
		r.expectStillWaiting(r.player, "Spectator")
		return
	}
	r.expectFinish(r.host, r.player)
}

func (r *trio) restartPlayer() {
	_ = r.player.Process.Kill()
	r.expectFinish(start(r.t, r.joinArgs...), r.host, r.spectator)
}

// How soon each survivor gets there is tested in package session, in virtual time.
func TestEveryProcessOutlivesTheKillingOfAnother(t *testing.T) {
	t.Parallel()
	// However late a busy machine gets round to the kill, a match that should not
	// finish must not have.
	const short, endless = 480, 1_000_000
	input := tempFile(t, "input.txt", gamescript.Busy(2, short, 1))
	digest := resultOf(t, "run", "builtin:nes", "--frames", strconv.Itoa(short), "--input", input)["digest"]
	// The cases mostly wait, so they all run at once, whatever -parallel says.
	var cases sync.WaitGroup
	run := func(name, moment string, frames int, act func(*trio)) {
		cases.Go(func() {
			t.Run(name+" in the "+moment, func(t *testing.T) { act(gather(t, moment, frames, input, digest)) })
		})
		time.Sleep(time.Second)
	}
	for _, moment := range []string{"match", "boot", "transfer", "waiting room"} {
		run("host", moment, endless, (*trio).killHost)
		run("player", moment, endless, (*trio).killPlayer)
		run("spectator", moment, short, (*trio).killSpectator)
	}
	run("restarted player", "match", short, (*trio).restartPlayer)
	cases.Wait()
}
