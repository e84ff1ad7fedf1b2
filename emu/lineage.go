package emu

import "slices"

const (
	// MaxLineage is how many matches a Lineage remembers. A state from before them
	// all counts as unrelated, which loses nothing.
	MaxLineage = 256

	// lineageSlack is how many frames apart the computers may be when a match is cut
	// short. A match that continues from one computer's state descends from all their states.
	lineageSlack = 120
)

// Stretch is the first Frames frames of the match whose random number is Match.
type Stretch struct {
	Match  uint32 `json:"match"`
	Frames uint32 `json:"frames"`
}

// Lineage is the play that led to a state, the earliest match first. It says which of
// two states is the newer without any clock. A Lineage is never changed in place.
type Lineage []Stretch

// Last is the latest stretch, which identifies the state, or zero.
func (l Lineage) Last() Stretch {
	if len(l) == 0 {
		return Stretch{}
	}
	return l[len(l)-1]
}

// Then is the lineage at the start of a match that begins from l.
func (l Lineage) Then(match uint32) Lineage {
	return append(slices.Clone(l[max(0, len(l)-MaxLineage+1):]), Stretch{Match: match})
}

// At is the lineage after so many frames of its latest match.
func (l Lineage) At(frames int) Lineage {
	if l = slices.Clone(l); len(l) > 0 {
		l[len(l)-1].Frames = uint32(frames)
	}
	return l
}

// DescendsFrom reports whether l is other, or was played on from it.
func (l Lineage) DescendsFrom(other Lineage) bool {
	end := other.Last()
	switch i := slices.IndexFunc(l, func(s Stretch) bool { return s.Match == end.Match }); {
	case i < 0:
		return false
	case i == len(l)-1:
		return l[i].Frames >= end.Frames
	default:
		return int64(l[i].Frames)+lineageSlack >= int64(end.Frames)
	}
}
