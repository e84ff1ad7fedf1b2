//go:build netlab

package netlab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"twoup/assets/gamescript"
)

// waitLimit bounds every wait, so that a scenario fails instead of hanging.
const waitLimit = time.Minute

// process is a program running on a machine.
type process struct {
	t       *testing.T
	command *exec.Cmd
	stdin   io.Writer
	stdout  *os.File
	results *json.Decoder
	started time.Time
	log     string // the file of its standard error
}

func (m machine) start(args ...string) *process {
	t := m.t
	t.Helper()
	p := &process{t: t, command: m.command(args...), log: filepath.Join(t.TempDir(), "log")}
	var stdout, stderr *os.File
	var err error
	if p.stdout, stdout, err = os.Pipe(); err == nil {
		defer stdout.Close()
		stderr, err = os.Create(p.log)
	}
	if err == nil {
		defer stderr.Close()
		p.stdin, err = p.command.StdinPipe()
	}
	if p.command.Stdout, p.command.Stderr = stdout, stderr; err == nil {
		err = p.command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	p.started = time.Now()
	p.results = json.NewDecoder(p.stdout)
	t.Cleanup(func() {
		_ = p.command.Wait()
		if p.stdout.Close(); t.Failed() {
			t.Logf("%s:\n%s", args, p.said())
		}
	})
	return p
}

// twoup starts the program. Unless the machine has a dataDir, each gets a new key.
func (m machine) twoup(args ...string) *process {
	m.t.Helper()
	return m.start(append([]string{*program, "--data-dir", cmp.Or(m.dataDir, m.t.TempDir())}, args...)...)
}

func (p *process) said() string {
	text, _ := os.ReadFile(p.log)
	return string(text)
}

// result waits for the next one that has a field.
func (p *process) result(field string) map[string]any {
	p.t.Helper()
	_ = p.stdout.SetReadDeadline(time.Now().Add(waitLimit))
	for {
		var result map[string]any
		if err := p.results.Decode(&result); err != nil {
			p.t.Fatalf("%s printed no %q: %v", p.command.Args[4:], field, err)
		}
		if _, ok := result[field]; ok {
			return result
		}
	}
}

func (p *process) text(field string) string {
	p.t.Helper()
	return fmt.Sprint(p.result(field)[field])
}

func await(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(waitLimit); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// awaitWords waits until the process has written them to its standard error.
func (p *process) awaitWords(words string) {
	p.t.Helper()
	await(p.t, fmt.Sprintf("%q", words), func() bool { return strings.Contains(p.said(), words) })
}

// awaitEntry returns how long after its start a guest was in the room.
func (p *process) awaitEntry() time.Duration {
	p.t.Helper()
	p.awaitWords("joined")
	return time.Since(p.started)
}

// report logs a time that the docs quote. The limit is far enough above the usual
// time that only a fault exceeds it, and not a busy machine.
func report(t *testing.T, what string, took, limit time.Duration) {
	t.Helper()
	if t.Logf("%s: %.1f s", what, took.Seconds()); took > limit {
		t.Errorf("the %s took over %v", what, limit)
	}
}

// awaitMidMatch returns a second into a guest's first match.
func (p *process) awaitMidMatch() {
	p.t.Helper()
	p.awaitWords("Starting")
	time.Sleep(time.Second)
}

func (p *process) kill() {
	p.t.Helper()
	if err := p.command.Process.Kill(); err != nil {
		p.t.Fatal(err)
	}
	_ = p.command.Wait() // it was killed
}

// game is the setup of a room's matches.
type game struct {
	t      *testing.T
	rounds int
	args   []string // what host and run have in common
	script string
}

func newGame(t *testing.T, players, frames, rounds int) *game {
	t.Helper()
	g := &game{t: t, rounds: rounds, script: filepath.Join(t.TempDir(), "script")}
	if err := os.WriteFile(g.script, gamescript.Busy(players, frames, 1), 0o600); err != nil {
		t.Fatal(err)
	}
	g.args = []string{"builtin:nes", "--players", fmt.Sprint(players), "--frames", fmt.Sprint(frames), "--input", g.script}
	return g
}

// duel is a short match for two, and longDuel one with time for trouble.
func duel(t *testing.T) *game     { t.Helper(); return newGame(t, 2, 180, 1) }
func longDuel(t *testing.T) *game { t.Helper(); return newGame(t, 2, 420, 1) }

func (g *game) host(on computer, flags ...string) *process {
	g.t.Helper()
	host := on.twoup(append(append([]string{"host", "--headless", "--password", "sesame", "--rounds", fmt.Sprint(g.rounds)}, g.args...), flags...)...)
	host.result("listening")
	return host
}

func (g *game) join(on computer, target string, flags ...string) *process {
	g.t.Helper()
	if !strings.HasPrefix(target, "twoup-invite") {
		flags = append(flags, "--password", "sesame")
	}
	return on.twoup(append([]string{"join", target, "--headless", "--input", g.script}, flags...)...)
}

// verify waits for every peer to finish every round, over the given kind of
// path, with the digest of an offline run. It returns their results.
func (g *game) verify(path string, peers ...*process) (results []map[string]any) {
	g.t.Helper()
	var offline struct{ Digest string }
	out, err := exec.CommandContext(g.t.Context(), *program, append([]string{"run"}, g.args...)...).Output()
	if err != nil || json.Unmarshal(out, &offline) != nil {
		g.t.Fatalf("twoup run: %v: %s", err, out)
	}
	for _, p := range peers {
		for range g.rounds {
			r := p.result("match")
			if results = append(results, r); r["end"] != "finished" || r["digest"] != offline.Digest || r["path"] != path {
				g.t.Fatalf("%v, want it finished on a %s path with digest %s", r, path, offline.Digest)
			}
		}
	}
	for _, p := range peers {
		if err := p.command.Wait(); err != nil {
			g.t.Errorf("%s: %v", p.command.Args[4:], err)
		}
	}
	return results
}

// serve starts a service, and returns its address.
func (c computer) serve(port int, flags ...string) (*process, string) {
	c.t.Helper()
	p := c.twoup(append([]string{"server", "--listen", fmt.Sprint(":", port)}, flags...)...)
	p.result("listening")
	return p, fmt.Sprintf("http://%s:%d", c.address, port)
}

// meet opens a room on a service, and joins it by its code.
func (g *game) meet(server string, hostOn, guestOn computer) (host, guest *process) {
	g.t.Helper()
	host = g.host(hostOn, "--server", server)
	return host, g.join(guestOn, host.text("room"), "--server", server)
}
