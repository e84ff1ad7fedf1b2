// These tests operate the whole program, as a player would, through the screens in the
// folders below. They share a package because linking the program takes longer than
// most of them do. The lobby's and the room's tests mostly wait on real time, so each
// has a package of its own, and they run beside these.
package screens_test

import (
	"testing"

	"twoup/ui/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }
