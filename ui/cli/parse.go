package cli

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"twoup/emu/lazy"
)

// helpShown unwinds the parser, which would otherwise end the process itself.
type helpShown struct{}

// missingValue is how kong says that a flag has no value, in its scanner's terms.
var missingValue = lazy.Regexp(`: expected \w+ value but got ".*?" \([^()]*\)`)

// parse gives no command if the arguments only asked for help or the version.
func (a *app) parse(flags *globalFlags, args []string) (chosen *kong.Context, err error) {
	defer func() {
		if cause := recover(); cause != nil && cause != (helpShown{}) {
			panic(cause)
		}
	}()
	options := []kong.Option{
		kong.Name("twoup"),
		kong.Description("An NES and SNES emulator with netplay built in. A ROM is a file, builtin:nes or builtin:snes."),
		kong.Writers(a.stdout, a.stderr),
		kong.Bind(a),
		kong.TypeMapper(reflect.TypeFor[string](), kong.MapperFunc(decodeVerbatim)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { panic(helpShown{}) }),
	}
	commands, err := commandsFor(args)
	if err != nil {
		return nil, err
	}
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags, c.tag))
	}
	if chosen, err = kong.Must(flags, options...).Parse(args); err != nil {
		return nil, errors.New(missingValue().ReplaceAllString(err.Error(), " needs a value"))
	}
	return chosen, nil
}

// decodeVerbatim keeps a file name that is not UTF-8, which kong would mangle.
func decodeVerbatim(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// commandsFor gives the commands that the arguments may mean. Kong is given no others,
// since reading the grammar of them all would take a sixth of start-up.
func commandsFor(args []string) ([]command, error) {
	all := allCommands()
	defaultCommand := all[:1]
	if len(args) == 0 {
		return defaultCommand, nil
	}
	switch i := slices.IndexFunc(all, func(c command) bool { return c.name == args[0] }); {
	case i >= 0:
		return all[i : i+1], nil
	case strings.HasPrefix(args[0], "-"):
		return all, nil
	case isMistypedCommand(args[0]):
		return nil, fmt.Errorf("%q is neither a command nor a file", args[0])
	}
	return defaultCommand, nil
}

// isMistypedCommand reports whether a first argument that would be taken for the
// default command's ROM is a bare word that names no file.
func isMistypedCommand(word string) bool {
	if strings.ContainsAny(word, `.:/\`) {
		return false
	}
	_, err := os.Lstat(word)
	return err != nil
}
