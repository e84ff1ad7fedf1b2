package cli_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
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
	if _, err := os.Stat("/dev/zero"); err != nil {
		t.Skip(err)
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
