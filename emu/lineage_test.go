package emu

import "testing"

func TestDescentIsJudgedByMatchesAndFrames(t *testing.T) {
	first := Lineage(nil).Then(1).At(1000)
	for name, tc := range map[string]struct {
		later, earlier Lineage
		want           bool
	}{
		"itself":                           {first, first, true},
		"further in one match":             {first.At(1001), first, true},
		"earlier in one match":             {first.At(999), first, false},
		"a later match":                    {first.Then(2).At(5), first, true},
		"an earlier match":                 {first, first.Then(2).At(5), false},
		"another match from the same save": {first.Then(2).At(9000), first.Then(3).At(5), false},
		"a new game":                       {Lineage(nil).Then(2).At(9000), first, false},
		"continued a moment before":        {first.At(990).Then(2), first, true},
		"continued a minute before":        {first.Then(2), first.At(4600), false},
		"nothing":                          {first, nil, false},
	} {
		if got := tc.later.DescendsFrom(tc.earlier); got != tc.want {
			t.Errorf("%s: DescendsFrom = %v", name, got)
		}
	}
}

func TestALineageForgetsItsEarliestMatches(t *testing.T) {
	var all []Lineage
	var lineage Lineage
	for match := range uint32(MaxLineage + 1) {
		lineage = lineage.Then(match + 1).At(1000)
		all = append(all, lineage)
	}
	if len(lineage) != MaxLineage || lineage.DescendsFrom(all[0]) || !lineage.DescendsFrom(all[1]) {
		t.Errorf("the lineage has %d matches, from %v", len(lineage), lineage[0])
	}
}
