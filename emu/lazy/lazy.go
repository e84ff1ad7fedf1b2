// Package lazy puts work off until its result is first needed, so that it does
// not lengthen every start of the program.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is regexp.MustCompile for a package's variables.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
