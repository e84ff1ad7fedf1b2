//go:build netlab

package cli_test

import (
	"strings"
	"sync"
	"testing"
)

// These cases wait out real timeouts, so `make netlab` runs them and `make test` does not.
func TestProcessesGiveUpOnOneThatWasKilled(t *testing.T) {
	// However late a busy machine gets round to the kill, the match has not finished.
	const endless = 1_000_000
	const inMatch, inWaitingRoom = 2, 3 // seats
	input := tempFile(t, "input.txt", nil)
	// The cases mostly wait, so they all run at once, whatever -parallel says.
	var cases sync.WaitGroup
	run := func(name string, seats int, kill func(*trio)) {
		cases.Go(func() { t.Run(name, func(t *testing.T) { kill(gather(t, seats, endless, input)) }) })
	}
	run("host in a match", inMatch, killHost)
	run("host in the waiting room", inWaitingRoom, killHost)
	run("player in a match", inMatch, func(r *trio) {
		_ = r.player.Process.Kill()
		r.host.expectEnd("peer_lost", 1)
		r.spectator.expectEnd("peer_lost", 1)
	})
	run("player in the waiting room", inWaitingRoom, func(r *trio) {
		_ = r.player.Process.Kill()
		r.spectator.awaitSaid("Guest lost the connection")
		if r.host.terminate() {
			if said := r.spectator.expectExit(1); !strings.Contains(said, "the host closed the room") {
				r.spectator.t.Errorf("the spectator's last word was %q", said)
			}
		}
	})
	cases.Wait()
}

func killHost(r *trio) {
	_ = r.host.Process.Kill()
	r.proxy.Close() // so that the guests find the port closed, as they would the host's own
	for _, guest := range []*process{r.player, r.spectator} {
		guest.awaitSaid("The host has fallen silent")
		guest.awaitSaid("connection to the host was lost")
		if _ = guest.Wait(); guest.ProcessState.ExitCode() != 1 {
			guest.t.Errorf("%q: %v", guest.Args, guest.ProcessState)
		}
	}
}
