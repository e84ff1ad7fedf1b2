package saves

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"twoup/emu/lazy"
	"twoup/emu/plaintext"
)

// windowsPathPattern is a string in double quotes that starts with a drive, a
// server, a dot or a tilde, and goes on as a Windows path.
const windowsPathPattern = `"(?:[A-Za-z]:[\\/]|\\\\|\.\.?\\|~\\)[^"\n]*"`

var (
	windowsPath = lazy.Regexp(`^` + windowsPathPattern)
	validString = lazy.Regexp(`"(?:[^"\\]|\\.)*"|'[^']*'`)
	backslashes = lazy.Regexp(`\\+`)
	booleans    = map[string]string{"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
)

// spellings lists what somebody who typed a value may have meant, the likeliest
// first. The first that suits the setting's type is taken.
func spellings(value string) []string {
	// TOML would read "D:\roms\nes" without complaint, as a path with a carriage
	// return and a line feed in it.
	value = stringOrComment().ReplaceAllStringFunc(value, escapeWindowsPath)
	all := []string{value, strings.ReplaceAll(value, `\`, `\\`)}
	bare := strings.TrimSpace(strings.Trim(value, `"'“”‘’`))
	if boolean, ok := booleans[strings.ToLower(bare)]; ok {
		all = append(all, boolean)
	}
	if bare != "" && !strings.ContainsAny(bare, "\"'[{=\n") {
		all = append(all, bare, "'"+bare+"'")
	}
	return all
}

func escapeWindowsPath(quoted string) string {
	if !windowsPath().MatchString(quoted) {
		return quoted
	}
	escaped := backslashes().ReplaceAllLiteralString(quoted, `\\`)
	if namesServer := strings.HasPrefix(quoted, `"\\\\`) || strings.HasPrefix(quoted, `"\\`) && strings.Count(quoted, `\`) > 2*strings.Count(quoted, `\\`); namesServer {
		return `"\\` + escaped[1:]
	}
	return escaped
}

// protectFromRepair respells the strings of a valid TOML text that would be misread
// as typed Windows paths, such as "A:\"it's\"". Escaping the first character is enough.
func protectFromRepair(text string) string {
	return validString().ReplaceAllStringFunc(text, func(quoted string) string {
		path := windowsPath().FindString(quoted)
		if path == "" || path == quoted && escapeWindowsPath(quoted) == quoted {
			return quoted
		}
		return fmt.Sprintf(`"\u%04X%s`, quoted[1], strings.TrimPrefix(quoted[1:], `\`)[1:])
	})
}

// complaint words the decoder's error for whoever edited the file.
func complaint(err error) string {
	if _, unknown := errors.AsType[*toml.StrictMissingError](err); unknown {
		return "there is no such setting here"
	}
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	_, goType, mismatch := strings.Cut(reason, " of type ")
	switch {
	case !mismatch:
		return plaintext.Line(reason, 160)
	case strings.HasPrefix(goType, "int"), strings.HasPrefix(goType, "uint"):
		return "the value should be a whole number"
	case goType == "bool":
		return "the value should be true or false"
	case strings.HasPrefix(goType, "["):
		return "the value should be a list, in square brackets"
	}
	return "the value is of the wrong kind"
}
