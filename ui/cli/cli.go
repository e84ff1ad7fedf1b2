// Package cli is the command line. Results go to standard output as one JSON
// object a line, and messages to standard error.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"twoup/emu/plaintext"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/workdir"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2

	maxMessageLength = 2000
)

// globalFlags are those that every command takes.
type globalFlags struct {
	DataDir string      `placeholder:"DIR" help:"Folder of saves, settings and identity (or TWOUP_HOME)."`
	BIOS    string      `name:"bios" placeholder:"FILE" help:"The Famicom Disk System's BIOS, if it is not beside the game or in the data folder."`
	Version versionFlag `help:"Print the release and the simulation's fingerprints."`
}

// command is a word that may follow "twoup".
type command struct {
	name, help string
	// flags points to the command's grammar, which has a method Run(*app) error.
	flags any
	// tag is as kong reads it from a field.
	tag string
}

// allCommands begins with the default command.
func allCommands() []command {
	return []command{
		{name: "play", help: "Open the window (the default command).", flags: new(playCommand), tag: `default:"withargs"`},
		{name: "info", help: "Describe a ROM.", flags: new(infoCommand)},
		{name: "run", help: "Run a ROM without a window, as fast as possible.", flags: new(runCommand)},
		{name: "probe", help: "Check that a ROM runs the same when it is rolled back.", flags: new(probeCommand)},
		{name: "host", help: "Host a room.", flags: new(hostCommand)},
		{name: "join", help: "Join a room.", flags: new(joinCommand)},
		{name: "rooms", help: "List the rooms on the local network, or on a service.", flags: new(roomsCommand)},
		{name: "check", help: "Check the internet connection, and say who should host.", flags: new(checkCommand)},
		{name: "server", help: "Run the online service.", flags: new(serverCommand)},
		{name: "replay", help: "Play a recorded match, and check its digests.", flags: new(replayCommand)},
		{name: "save", help: "Import or export a game's battery save.", flags: new(saveCommand)},
		{name: "demo", help: "Play a match between real processes through a bad simulated link, and check that they agree.", flags: new(demoCommand)},
	}
}

// app is what every command is given.
type app struct {
	dataDir, bios  string
	stdout, stderr io.Writer
	// unheard is set when nobody can read stderr, as after a double click on Windows.
	unheard bool
	output  sync.Mutex
}

// usageError is a mistake on the command line that only a command can see.
type usageError struct{ error }

// Main runs the program and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	return (&app{stdout: stdout, stderr: stderr}).main(args)
}

// MainProcess is Main with the process's own arguments and output.
func MainProcess() int {
	workdir.Restore()
	heard := attachTerminal()
	return (&app{stdout: os.Stdout, stderr: os.Stderr, unheard: !heard}).main(os.Args[1:])
}

func (a *app) main(args []string) int {
	err := a.dispatch(args)
	if err == nil {
		return exitSuccess
	}
	if errors.Is(err, play.ErrNoBIOS) {
		err = fmt.Errorf("%w, or name it with --bios FILE", err)
	}
	if a.unheard {
		alert(plaintext.Line(err.Error(), maxMessageLength))
	}
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		a.sayf("twoup: %v (see twoup --help)", err)
		return exitUsage
	}
	a.sayf("twoup: %v", err)
	return exitFailure
}

func (a *app) dispatch(args []string) error {
	var flags globalFlags
	chosen, err := a.parse(&flags, args)
	if err != nil {
		return usageError{err}
	}
	if chosen == nil {
		return nil
	}
	a.dataDir, a.bios = flags.DataDir, flags.BIOS
	return chosen.Run(a)
}

func (a *app) store() (*saves.Store, error) { return saves.Open(a.dataDir) }

// print writes one result. Any goroutine may call it.
func (a *app) print(result any) error {
	a.output.Lock()
	defer a.output.Unlock()
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// sayf writes one line for people, as plain text whoever wrote its parts. Any
// goroutine may call it.
func (a *app) sayf(format string, args ...any) {
	a.output.Lock()
	defer a.output.Unlock()
	text := strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "; ")
	fmt.Fprintln(a.stderr, plaintext.Line(text, maxMessageLength))
}

// interruptible gives a context that ends on Ctrl+C or a request to terminate,
// for commands that have something to finish first.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(terminalContext(), os.Interrupt, syscall.SIGTERM)
}
