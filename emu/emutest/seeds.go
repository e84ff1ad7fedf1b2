package emutest

import (
	"cmp"
	"os"
	"strconv"
	"testing"
)

// Seeds is how many seeds a property test tries: few, which keeps `make test`
// quick, times TWOUP_SEED_FACTOR, which CI and longer searches raise.
func Seeds(tb testing.TB, few uint64) uint64 {
	tb.Helper()
	text := cmp.Or(os.Getenv("TWOUP_SEED_FACTOR"), "1")
	factor, err := strconv.ParseUint(text, 10, 32)
	if err != nil || factor == 0 {
		tb.Fatalf("TWOUP_SEED_FACTOR is %q, want a whole number above 0", text)
	}
	return few * factor
}
