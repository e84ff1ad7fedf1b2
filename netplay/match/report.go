package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/netplay/wire"
)

// ErrNoDifference means that another peer's states agree with ours wherever
// the two overlap. In a match of three, the third peer's may not.
var ErrNoDifference = errors.New("the two peers' states do not differ on any frame that both kept")

// DesyncStates is this peer's states around the latest desync, for the other
// side's Report. That desync ended the match or, on the host, dropped a spectator.
func (m *Match) DesyncStates() []byte { return m.verifier.dump.Encode() }

// Report is where two peers' games parted.
type Report struct {
	// Frame is the first frame that left them different, or -1 if they began so.
	Frame int
	// OrEarlier says that the frame before it could not be compared.
	OrEarlier bool
	// Differences have this peer's values as A, and the other's as B.
	Differences []emu.Difference
}

// Report compares another peer's untrusted DesyncStates with this one's.
func (m *Match) Report(states []byte) (Report, error) {
	state, ours := m.cfg.Console.State(), m.verifier.dump
	theirs, err := wire.DecodeStateDump(states, state.Size())
	if err != nil {
		return Report{}, fmt.Errorf("the other peer's states cannot be read: %w", err)
	}
	first := max(ours.From, theirs.From)
	for frame := first; frame < min(ours.From+len(ours.States), theirs.From+len(theirs.States)); frame++ {
		differences := state.Layout().Diff(ours.States[frame-ours.From], theirs.States[frame-theirs.From])
		switch {
		case len(differences) == 0:
		case frame == m.cfg.Start:
			return Report{Frame: -1, Differences: differences}, nil
		default:
			return Report{Frame: frame - 1, OrEarlier: frame == first, Differences: differences}, nil
		}
	}
	return Report{}, ErrNoDifference
}

// maxReportedFields keeps a report readable when everything differs.
const maxReportedFields = 200

// String is the report as lines of text.
func (r Report) String() string {
	var text strings.Builder
	switch {
	case r.Frame < 0:
		text.WriteString("First bad frame: none, the states differed from the start\n")
	case r.OrEarlier:
		fmt.Fprintf(&text, "First bad frame: %d or earlier\n", r.Frame)
	default:
		fmt.Fprintf(&text, "First bad frame: %d\n", r.Frame)
	}
	var parts []string
	for _, difference := range r.Differences {
		if part := difference.Part.String(); !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	fmt.Fprintf(&text, "Parts: %s\nFields (ours against theirs):\n", strings.Join(parts, "; "))
	for _, difference := range r.Differences[:min(len(r.Differences), maxReportedFields)] {
		fmt.Fprintf(&text, "  %s\n", difference)
	}
	if more := len(r.Differences) - maxReportedFields; more > 0 {
		fmt.Fprintf(&text, "  and %d more\n", more)
	}
	return text.String()
}
