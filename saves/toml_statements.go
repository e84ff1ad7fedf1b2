package saves

import (
	"iter"
	"strings"

	"twoup/emu/lazy"
)

// A statement is one table header or one assignment of a TOML file, or a line
// that is neither. Each is judged alone, so that a mistake in one costs no other.
type statement struct {
	// line is where the statement starts, counted from 1.
	line     int
	isHeader bool
	// key is an assignment's key or a header's table name, as typed. Of any other
	// line it is the first word, and value is empty.
	key string
	// value is an assignment's value, or a header's whole text, without comments.
	value string
}

var (
	assignmentStart = lazy.Regexp(`^((?:[\pL\pN_ \t.+-]|"(?:[^"\\]|\\.)*"|'[^']*')+?)\s*=\s*(.*)$`)
	firstWord       = lazy.Regexp(`^[\w.-]*`)
	// stringOrComment finds the parts of a line in which brackets mean nothing. A
	// Windows path comes first, since its last backslash does not escape the quote.
	stringOrComment = lazy.Regexp(windowsPathPattern + `|"(?:[^"\\]|\\.)*"|'[^']*'|#.*`)
)

// statements splits a TOML text without needing it to be valid. An array that is
// never closed ends where the next statement begins.
func statements(text string) iter.Seq[statement] {
	lines := strings.Split(text, "\n")
	return func(yield func(statement) bool) {
		for next := 0; next < len(lines); {
			s := statement{line: next + 1}
			line := strings.TrimSpace(lines[next])
			next++
			switch parts := assignmentStart().FindStringSubmatch(spacedPlainly(line)); {
			case line == "" || line[0] == '#':
				continue
			case line[0] == '[':
				s.isHeader, s.value = true, withoutComment(line)
				s.key = strings.Trim(s.value, "[] \t")
			case parts == nil:
				s.key = firstWord().FindString(line)
			default:
				var more int
				s.key = parts[1]
				s.value, more = readValue(strings.TrimSpace(parts[2]), lines[next:])
				next += more
			}
			if !yield(s) {
				return
			}
		}
	}
}

// spacedPlainly replaces the unusual spaces that come with text copied from a
// web page, as far as the first quotation mark.
func spacedPlainly(line string) string {
	end := strings.IndexAny(line+`"`, `"'`)
	return unusualSpaces.Replace(line[:end]) + line[end:]
}

var unusualSpaces = strings.NewReplacer("\u00A0", " ", "\u3000", " ")

// readValue reads the value that starts with first, and says how many of the
// following lines belong to it.
func readValue(first string, following []string) (value string, more int) {
	for _, quotes := range []string{`"""`, `'''`} {
		if !strings.HasPrefix(first, quotes) || strings.Contains(first[len(quotes):], quotes) {
			continue
		}
		for i, line := range following {
			if strings.Contains(line, quotes) {
				return strings.TrimSpace(first + "\n" + strings.Join(following[:i+1], "\n")), i + 1
			}
		}
	}
	parts := []string{withoutComment(first)}
	if !strings.HasPrefix(first, "[") && !strings.HasPrefix(first, "{") {
		return parts[0], 0
	}
	for open := openBrackets(first); open > 0 && more < len(following); more++ {
		line := strings.TrimSpace(following[more])
		if strings.HasPrefix(line, "[") || first[0] == '[' && assignmentStart().MatchString(line) {
			break
		}
		parts = append(parts, withoutComment(line))
		open += openBrackets(line)
	}
	return strings.Join(parts, "\n"), more
}

func withoutComment(line string) string {
	return strings.TrimSpace(stringOrComment().ReplaceAllStringFunc(line, func(part string) string {
		if part[0] == '#' {
			return ""
		}
		return part
	}))
}

// openBrackets is how many more brackets and braces a line opens than it closes.
func openBrackets(line string) int {
	code := stringOrComment().ReplaceAllString(line, "")
	return strings.Count(code, "[") + strings.Count(code, "{") - strings.Count(code, "]") - strings.Count(code, "}")
}
