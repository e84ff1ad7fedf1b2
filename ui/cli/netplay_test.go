package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"twoup/assets"
	"twoup/assets/gamescript"
	"twoup/assets/gametest"
	"twoup/netplay/netsim"
	"twoup/netplay/sockets"
	"twoup/ui/cli"
)

// asProgram makes the test binary the program, so that tests and the demo can
// start real processes.
const asProgram = "TWOUP_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	os.Setenv(asProgram, "1")
	os.Setenv(sockets.LoopbackOnlyEnv, "1")
	os.Exit(m.Run())
}

// process is a running copy of the program, by default with a data folder of its own.
type process struct {
	*exec.Cmd
	t       *testing.T
	results *json.Decoder
	stderr  transcript
}

// transcript is what a process has said so far.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	return launch(t, append(args, "--headless")...)
}

func launch(t *testing.T, args ...string) *process {
	t.Helper()
	if !slices.Contains(args, "--data-dir") {
		args = append(args, "--data-dir", t.TempDir())
	}
	// A process that hangs fails its own test, and not the whole run.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	p := &process{t: t, Cmd: exec.CommandContext(ctx, os.Args[0], args...)}
	p.Stderr = &p.stderr
	stdout, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Wait() })
	p.results = json.NewDecoder(stdout)
	return p
}

func startHost(t *testing.T, args ...string) (host *process, address string) {
	t.Helper()
	return startHostOf(t, "builtin:nes", args...)
}

func startHostOf(t *testing.T, rom string, args ...string) (host *process, address string) {
	t.Helper()
	host = start(t, append([]string{"host", rom, "--listen", "127.0.0.1:0"}, args...)...)
	return host, host.next()["listening"].(string)
}

// through gives an address that leads to target by way of a simulated link.
func through(t *testing.T, target string, profile netsim.Profile) *netsim.Proxy {
	t.Helper()
	proxy, err := netsim.NewProxy(netip.MustParseAddrPort(target), profile, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { proxy.Close() })
	return proxy
}

func (p *process) next() (result map[string]any) {
	p.t.Helper()
	if err := p.results.Decode(&result); err != nil {
		exit := p.Wait()
		p.t.Fatalf("%q printed no result (%v; %v):\n%s", p.Args, err, exit, &p.stderr)
	}
	return result
}

// terminate asks the process to end, and reports false on Windows, which has no way to ask.
func (p *process) terminate() bool {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		return false
	}
	if err := p.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Fatalf("%q: %v\n%s", p.Args, err, &p.stderr)
	}
	return true
}

// expectExit gives the last thing that the process said.
func (p *process) expectExit(status int) string {
	p.t.Helper()
	var extra any
	if err := p.results.Decode(&extra); err != io.EOF {
		p.t.Errorf("%q also printed %v (%v)", p.Args, extra, err)
	}
	if _ = p.Wait(); p.ProcessState.ExitCode() != status {
		p.t.Errorf("%q: %v, want status %d\n%s", p.Args, p.ProcessState, status, &p.stderr)
	}
	lines := strings.Split(strings.TrimSpace(p.stderr.String()), "\n")
	return lines[len(lines)-1]
}

func statusIn(t *testing.T, ramFile string) gametest.Status {
	t.Helper()
	status, err := gametest.ReadStatus(contentsOf(t, ramFile))
	if err != nil {
		t.Fatal(err)
	}
	return status
}

func TestTwoProcessesPlayTheBuiltInGameThroughABadLink(t *testing.T) {
	t.Parallel()
	for _, rom := range []string{"builtin:nes", "builtin:snes"} {
		t.Run(rom, func(t *testing.T) {
			t.Parallel()
			playThroughABadLink(t, rom)
		})
	}
}

func playThroughABadLink(t *testing.T, rom string) {
	t.Helper()
	const frames = "300"
	script, folder := gamescript.Busy(2, 300, 1), t.TempDir()
	input, ram, picture := tempFile(t, "input.txt", script), filepath.Join(folder, "ram"), filepath.Join(folder, "last.png")
	replay := filepath.Join(folder, "replay")
	sram := tempFile(t, "tally.sav", gametest.Tally{Rounds: 12}.CartridgeRAM())
	host, address := startHostOf(t, rom, "--password", "sesame", "--delay", "2", "--frames", frames, "--rounds", "2", "--input", input, "--sram", sram)
	address = through(t, address, netsim.Profile{RTT: 100 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05}).Addr().String()
	guest := start(t, "join", address, "--password", "sesame", "--input", input, "--dump-ram", ram, "--screenshot", picture, "--record", replay)

	run := func(script []byte) (digest any, status gametest.Status) {
		ram := filepath.Join(folder, "offline ram")
		result := resultOf(t, "run", rom, "--frames", frames, "--input", tempFile(t, "input.txt", script),
			"--sram", sram, "--dump-ram", ram, "--screenshot", picture+".offline")
		return result["digest"], statusIn(t, ram)
	}
	digest, outcome := run(script)
	for round := 1.0; round <= 2; round++ {
		rollbacks := 0.0
		for seat, peer := range []*process{host, guest} {
			got := peer.next()
			if got["match"] != round || got["seat"] != float64(seat+1) || got["frames"] != 300.0 || got["end"] != "finished" || got["digest"] != digest {
				t.Errorf("seat %d printed %v, and an offline run gives %v", seat+1, got, digest)
			}
			rollbacks += got["rollbacks"].(float64)
		}
		if rollbacks == 0 {
			t.Errorf("nobody rolled back in round %v", round)
		}
	}
	host.expectExit(0)
	guest.expectExit(0)

	if got := statusIn(t, ram); got != outcome || got.Round == 0 || got.Humans() != 2 {
		t.Errorf("the match ended at %+v, and an offline run at %+v", got, outcome)
	}
	if got := resultOf(t, "replay", replay, "--headless", "--data-dir", folder); got["digest"] != digest {
		t.Errorf("the guest's recording plays as %v", got)
	}
	if !bytes.Equal(contentsOf(t, picture), contentsOf(t, picture+".offline")) {
		t.Error("the match's last picture is not the offline run's")
	}
	for _, seat := range []string{"1", "2"} {
		// The seat joins as before, and then never steers.
		steering := regexp.MustCompile(`(?m)^\d{3} ` + seat + ` .*\n`)
		if _, without := run(steering.ReplaceAll(script, nil)); without.Humans() != 2 || without == outcome {
			t.Errorf("without seat %s's moves the game ends at %+v", seat, without)
		}
	}
}

func TestTheDemoShowsAgreement(t *testing.T) {
	t.Parallel()
	got := invoke("demo", "--frames", "150", "--players", "3", "--rtt", "60ms", "--loss", "2")
	if got.status != 0 || strings.Count(got.stdout, `"end":"finished"`) != 3 || !strings.Contains(got.stdout, `{"agree":true,`) {
		t.Errorf("%+v", got)
	}
}

func TestAGuestThatCannotPlayIsToldWhy(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, "--password", "sesame")
	other := slices.Clone(assets.NESGame())
	other[len(other)/2]++
	for _, tc := range []struct {
		reason, sentence string
		args             []string
	}{
		{"wrong_password", "the password is wrong", []string{"--password", "guess"}},
		{"wrong_password", "needs a password", nil},
		{"rom_mismatch", `but your ROM is "Other"`, []string{tempFile(t, "Other.nes", other), "--password", "sesame"}},
		{"seat_taken", "that seat is taken", []string{"--seat", "1", "--password", "sesame"}},
	} {
		guest := start(t, append([]string{"join", address}, tc.args...)...)
		if got := guest.next(); got["refused"] != tc.reason || !strings.Contains(guest.expectExit(1), tc.sentence) {
			t.Errorf("%q printed %v, and said %s", tc.args, got, &guest.stderr)
		}
	}
	if said := start(t, "host", "builtin:nes", "--open", "--listen", address).expectExit(1); !strings.Contains(said, "in use") {
		t.Errorf("a second host on the port said %q", said)
	}
	if host.terminate() {
		host.expectExit(1)
	}
}

func TestAnUnreachableHostIsNamed(t *testing.T) {
	t.Parallel()
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	guest := start(t, "join", silent.LocalAddr().String())
	if said := guest.expectExit(1); !strings.Contains(said, silent.LocalAddr().String()) || strings.Count(guest.stderr.String(), "\n") != 1 {
		t.Errorf("the guest said %s", &guest.stderr)
	}
}

func TestHostAndJoinRejectWhatCannotWork(t *testing.T) {
	early := tempFile(t, "early.txt", []byte("29 1 a\n"))
	for _, tc := range []struct {
		args, sentence string
		status         int
	}{
		{"host builtin:nes --headless", "--invite or --open", 2},
		{"host builtin:nes --headless --open --password x", "not both", 2},
		{"host builtin:nes --headless --open --players 1", "2 to 5 seats", 2},
		{"host builtin:nes --headless --open --delay 16", "not an input delay", 2},
		{"host builtin:nes --headless --open --mode fast", "not a mode", 2},
		{"host builtin:nes --headless --open --frames 0", "--frames", 2},
		{"host builtin:nes --frames 10", "need --headless", 2},
		{"host builtin:nes --headless --open --continue", "none to continue", 1},
		{"host builtin:nes --headless --open --input EARLY", "frame 30 or later", 1},
		{"join 127.0.0.1 --headless --seat 6", "--seat", 2},
		{"join 127.0.0.1 --headless --seat 2 --spectate", "--spectate", 2},
	} {
		args := append(strings.Fields(tc.args), "--data-dir", t.TempDir())
		if i := slices.Index(args, "EARLY"); i >= 0 {
			args[i] = early
		}
		if got := invoke(args...); got.status != tc.status || got.stdout != "" || !strings.Contains(got.stderr, tc.sentence) {
			t.Errorf("twoup %s: %+v", tc.args, got)
		}
	}
}
