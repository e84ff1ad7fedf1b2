//go:build cross

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"

	"twoup/assets/gamescript"
	"twoup/emu"
)

// platform is the program as one package installs it, and how to run it on linux/amd64.
type platform struct {
	name    string
	command []string
	env     []string
}

func (p platform) String() string { return p.name }

func tool(t *testing.T, env []string, name string, args ...string) {
	t.Helper()
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), env...)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func writeTemp(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// unpack runs a tool on one of the files that `make dist` left, with an empty
// folder as its last argument, and gives the program that is then in there.
func unpack(t *testing.T, archive, program string, command func(archive string) []string) string {
	t.Helper()
	folder := t.TempDir()
	words := append(command(only(t, "dist/"+archive)), folder)
	tool(t, nil, words[0], words[1:]...)
	return only(t, filepath.Join(folder, program))
}

func only(t *testing.T, pattern string) string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) != 1 {
		t.Fatalf("%s matches %q, want one file", pattern, paths)
	}
	return paths[0]
}

func untar(archive string) []string { return []string{"tar", "-xf", archive, "-C"} }
func unzip(archive string) []string { return []string{"unzip", "-q", archive, "-d"} }
func undeb(archive string) []string { return []string{"dpkg-deb", "--extract", archive} }

func installFromClone(t *testing.T) string {
	t.Helper()
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	clone, bin := t.TempDir(), t.TempDir()
	tool(t, nil, "git", "clone", "-q", "file://"+here, clone)
	tool(t, []string{"GOBIN=" + bin, "CGO_ENABLED=0"}, "go", "-C", clone, "install", "-trimpath", ".")
	return filepath.Join(bin, "twoup")
}

// newWinePrefix gives the environment of a Windows that lasts for the test.
func newWinePrefix(t *testing.T) []string {
	t.Helper()
	prefix := t.TempDir()
	env := []string{"WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree=;mshtml="}
	t.Cleanup(func() { tool(t, env, "wineserver", "--wait") })
	tool(t, env, "wineboot", "--init")
	tool(t, nil, "x86_64-w64-mingw32-gcc", "-shared", "testdata/wine/bcryptprimitives.c", "-lws2_32",
		"-o", filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll"))
	return env
}

type line struct {
	Listening string
	Digest    emu.Digest
	Verified  bool
}

// start runs the program, and gives a way to read its next line of results.
func (p platform) start(t *testing.T, args ...string) (next func() line) {
	t.Helper()
	command := exec.CommandContext(t.Context(), p.command[0], slices.Concat(p.command[1:], args, []string{"--data-dir", t.TempDir()})...)
	command.Env = slices.Concat(os.Environ(), p.env, []string{"TWOUP_LOOPBACK_ONLY=1"})
	var messages bytes.Buffer
	command.Dir, command.Stderr = t.TempDir(), &messages
	results, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(results)
	wait := sync.OnceValue(command.Wait)
	t.Cleanup(func() { _ = wait() })
	return func() (result line) {
		if !lines.Scan() || json.Unmarshal(lines.Bytes(), &result) != nil {
			t.Fatalf("%v printed no result for %q: %v\n%s", p, args, wait(), &messages)
		}
		return result
	}
}

// `make cross-check` runs this, and docs/development.md lists what it needs.
func TestEveryPackageAgrees(t *testing.T) {
	platforms := []platform{
		{name: "the linux/amd64 archive", command: []string{unpack(t, "*-linux-amd64.tar.gz", "*/twoup", untar)}},
		{name: "the .deb", command: []string{unpack(t, "*_amd64.deb", "usr/bin/twoup", undeb)}},
		{name: "go install", command: []string{installFromClone(t)}},
		{name: "linux/arm64", command: []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", unpack(t, "*-linux-arm64.tar.gz", "*/twoup", untar)}},
		{name: "Windows", command: []string{"wine", unpack(t, "*-windows-amd64.zip", "*/twoup.exe", unzip)}, env: newWinePrefix(t)},
	}
	for _, rom := range []string{"builtin:nes", "builtin:snes"} {
		t.Run(rom+"/alone", func(t *testing.T) { runAlone(t, platforms, rom) })
		for _, guest := range platforms[1:] {
			t.Run(rom+"/against "+guest.name, func(t *testing.T) { playTogether(t, platforms[0], guest, rom) })
		}
	}
}

func runAlone(t *testing.T, platforms []platform, rom string) {
	t.Helper()
	const frames = 1200
	script := writeTemp(t, "script", gamescript.Busy(4, frames, 1))
	for _, region := range []string{"ntsc", "pal"} {
		var digests []emu.Digest
		for _, p := range platforms {
			digest := p.start(t, "run", rom, "--region", region, "--players", "4", "--frames", strconv.Itoa(frames), "--input", script)().Digest
			t.Logf("%s %s on %v: %v", rom, region, p, digest)
			digests = append(digests, digest)
		}
		if len(slices.Compact(digests)) != 1 {
			t.Errorf("the platforms disagree on %s", region)
		}
	}
}

// playTogether also has the guest check the host's replay.
func playTogether(t *testing.T, host, guest platform, rom string) {
	t.Helper()
	const seats, frames = 2, 300
	script, replay := writeTemp(t, "script", gamescript.Busy(seats, frames, 2)), filepath.Join(t.TempDir(), "replay")
	gameArgs := []string{rom, "--players", strconv.Itoa(seats), "--frames", strconv.Itoa(frames), "--input", script}
	want := host.start(t, append([]string{"run"}, gameArgs...)...)().Digest

	hosted := host.start(t, append([]string{"host", "--headless", "--open", "--listen", "127.0.0.1:0", "--record", replay}, gameArgs...)...)
	joined := guest.start(t, "join", hosted().Listening, rom, "--headless", "--input", script)
	if joined, hosted := joined().Digest, hosted().Digest; joined != want || hosted != want {
		t.Errorf("the match ended on %v for the guest and %v for the host, want %v", joined, hosted, want)
	}
	if got := guest.start(t, "replay", replay, "--headless")(); got.Digest != want || !got.Verified {
		t.Errorf("the guest replayed it as %+v, want %v", got, want)
	}
}
