package cli_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"twoup/assets/gamescript"
	"twoup/netplay/netsim"
)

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

// trio is the processes of a room: two who play, and one who watches. What happens
// at each moment of a match, and how soon, is tested in package session, in virtual time.
type trio struct {
	host, player, spectator *process
	proxy                   *netsim.Proxy
	// joinArgs start the player, with the same key each time.
	joinArgs []string
}

// gather fills two seats of a room. With no more seats than that, the match starts.
func gather(t *testing.T, seats, frames int, input string) *trio {
	t.Helper()
	host, address := startHost(t, "--open", "--players", strconv.Itoa(seats), "--frames", strconv.Itoa(frames), "--delay", "10", "--input", input)
	r := &trio{host: host, proxy: through(t, address, netsim.Profile{RTT: 40 * time.Millisecond})}
	address = r.proxy.Addr().String()
	r.spectator = start(t, "join", address, "--spectate", "--name", "Spectator")
	r.spectator.awaitSaid("You joined")
	r.joinArgs = []string{"join", address, "--name", "Guest", "--input", input, "--data-dir", t.TempDir()}
	r.player = start(t, r.joinArgs...)
	if r.player.awaitSaid("You joined"); seats == 2 {
		r.player.awaitSaid("Starting")
		time.Sleep(time.Second) // so that the first frames have run
	}
	return r
}

func TestAMatchOutlivesTheKillingOfAGuest(t *testing.T) {
	t.Parallel()
	const frames = 480
	input := tempFile(t, "input.txt", gamescript.Busy(2, frames, 1))
	digest := resultOf(t, "run", "builtin:nes", "--frames", strconv.Itoa(frames), "--input", input)["digest"]
	for name, kill := range map[string]func(*trio) (survivors []*process){
		"spectator": func(r *trio) []*process {
			_ = r.spectator.Process.Kill()
			return []*process{r.host, r.player}
		},
		"player who starts again": func(r *trio) []*process {
			_ = r.player.Process.Kill()
			return []*process{start(r.host.t, r.joinArgs...), r.host, r.spectator}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, p := range kill(gather(t, 2, frames, input)) {
				if got := p.expectEnd("finished", 0); got["digest"] != digest {
					t.Errorf("%q printed %v, and an offline run gives %v", p.Args, got, digest)
				}
			}
		})
	}
}
