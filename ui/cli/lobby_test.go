package cli_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"twoup/ui/cli"
)

func TestRoomOnAServiceIsListedAndJoinedByCode(t *testing.T) {
	t.Parallel()
	server := launch(t, "server", "--listen", "127.0.0.1:0")
	url := "http://" + server.next()["listening"].(string)
	host, _ := startHost(t, "--server", url, "--listed", "--password", "sesame", "--frames", "60", "--name", "Ann")
	code := host.next()["room"].(string)

	var stdout, stderr strings.Builder
	var listed struct{ Room, Host, Access string }
	status := cli.Main([]string{"rooms", "--server", url, "--search", "ann", "--data-dir", t.TempDir()}, &stdout, &stderr)
	if err := json.Unmarshal([]byte(stdout.String()), &listed); err != nil || status != 0 || listed.Room != code || listed.Host != "Ann" || listed.Access != "password" {
		t.Errorf("rooms: status %d: %s%s", status, &stdout, &stderr)
	}
	guest := start(t, "join", strings.ToLower(code), "--server", url, "--password", "sesame", "--relay-only")
	if a, b := host.next(), guest.next(); a["end"] != "finished" || a["digest"] != b["digest"] || b["path"] != "relayed" {
		t.Errorf("host %v, guest %v", a, b)
	}
	host.expectExit(0)
	guest.expectExit(0)

	if server.terminate() {
		server.expectExit(0)
	}
}

func TestAGuestByCodeBecomesAMemberWhoCanHostUnderIt(t *testing.T) {
	t.Parallel()
	ann, bo := t.TempDir(), t.TempDir()
	var codes []string
	for _, folders := range [][2]string{{ann, bo}, {bo, ann}} {
		host, address := startHost(t, "--code", "--frames", "5", "--data-dir", folders[0])
		codes = append(codes, host.next()["code"].(string))
		if result := start(t, "join", address).next(); result["refused"] != "denied" {
			t.Errorf("a guest without the code printed %v", result)
		}
		if a, b := start(t, "join", strings.ToLower(codes[0]), "--data-dir", folders[1]).finishMatch(), host.finishMatch(); a["digest"] != b["digest"] {
			t.Errorf("guest %v, host %v", a, b)
		}
	}
	other, _ := startHost(t, "--group", "Work", "--data-dir", ann)
	if code := other.next()["code"]; codes[0] != codes[1] || code == codes[0] {
		t.Errorf("the group's codes are %v, and another group's %v", codes, code)
	}
	if said := start(t, "join", "U"+codes[0][1:]).expectExit(1); !strings.Contains(said, "wrong letter or digit") {
		t.Error(said)
	}
}

func TestTwoHeadlessHostsOfOneGroupEndUpInOneMatch(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	first, _ := startHost(t, "--code", "--frames", "5", "--data-dir", data)
	first.next()
	copied := t.TempDir()
	groups, _ := os.ReadFile(filepath.Join(data, "groups.toml"))
	if err := os.WriteFile(filepath.Join(copied, "groups.toml"), groups, 0o600); err != nil {
		t.Fatal(err)
	}
	second, _ := startHost(t, "--code", "--frames", "5", "--data-dir", copied)
	second.next()
	if a, b := first.finishMatch(), second.finishMatch(); a["digest"] != b["digest"] || b["seat"] != 2.0 {
		t.Errorf("the first host printed %v, and the second %v", a, b)
	}
}

func TestOnlyAnOpenRoomIsListedUnasked(t *testing.T) {
	t.Parallel()
	url := "http://" + launch(t, "server", "--listen", "127.0.0.1:0").next()["listening"].(string)
	for _, flags := range [][]string{{"--password", "sesame"}, {"--invite"}, {"--open", "--unlisted"}, {"--open", "--name", "Public"}} {
		host, _ := startHost(t, append(flags, "--server", url)...)
		host.next()
	}
	var stdout, stderr strings.Builder
	cli.Main([]string{"rooms", "--server", url, "--data-dir", t.TempDir()}, &stdout, &stderr)
	if strings.Count(stdout.String(), "\n") != 1 || !strings.Contains(stdout.String(), "Public") {
		t.Errorf("the list is %s%s", &stdout, &stderr)
	}
}

func TestHeadlessGuestStopsAtAChangedHostKey(t *testing.T) {
	t.Setenv("TWOUP_PASSWORD", "sesame")
	data := t.TempDir()
	first, address := startHost(t, "--frames", "5")
	start(t, "join", address, "--data-dir", data, "--password", "sesame").finishMatch()
	first.finishMatch()

	start(t, "host", "builtin:nes", "--listen", address, "--frames", "5").next()
	wary := start(t, "join", address, "--data-dir", data)
	if result := wary.next(); result["refused"] != "host_key_changed" || !strings.Contains(wary.expectExit(1), "--trust-new-key") {
		t.Errorf("%v: %s", result, &wary.stderr)
	}
	start(t, "join", address, "--data-dir", data, "--trust-new-key").finishMatch()
}

// finishMatch expects the process to finish one more match and exit, and returns the result.
func (p *process) finishMatch() map[string]any {
	p.t.Helper()
	result := p.next()
	if result["end"] != "finished" {
		p.t.Errorf("%q printed %v", p.Args, result)
	}
	p.expectExit(0)
	return result
}

func TestADeviceIsNotReadAsAROM(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		return // it has no such file
	}
	var stdout, stderr strings.Builder
	if cli.Main([]string{"info", "/dev/zero"}, &stdout, &stderr) != 1 || !strings.Contains(stderr.String(), "a device") {
		t.Error(&stderr)
	}
}

func TestHostFailsIfItsServiceIsNotOne(t *testing.T) {
	t.Parallel()
	web := httptest.NewServer(http.NotFoundHandler())
	defer web.Close()
	host, _ := startHost(t, "--server", web.URL, "--open")
	if said := host.expectExit(1); !strings.Contains(said, "not a twoup service") {
		t.Error(said)
	}
}
