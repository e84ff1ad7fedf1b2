// Package bustest gives a test a D-Bus session of its own, on which it can play the desktop.
package bustest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"twoup/emu/emutest"
)

// config names no service folders, so the bus cannot start this computer's real desktop services.
const config = `<busconfig>
	<listen>unix:tmpdir=/tmp</listen>
	<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`

// Start starts a session bus, points the environment at it, and connects to it.
func Start(t *testing.T) *dbus.Conn {
	t.Helper()
	configPath := filepath.Join(t.TempDir(), "bus.conf")
	if err := os.WriteFile(configPath, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--config-file="+configPath, "--nofork", "--print-address", "--address=unix:path="+filepath.Join(t.TempDir(), "bus"))
	output, err := daemon.StdoutPipe()
	if err != nil || daemon.Start() != nil {
		emutest.Missing(t, "dbus-daemon")
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	address, _ := bufio.NewReader(output).ReadString('\n') // without one, connecting fails
	bus, err := dbus.Connect(strings.TrimSpace(address), dbus.WithContext(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
	return bus
}
