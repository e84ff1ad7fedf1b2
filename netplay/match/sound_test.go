package match

import (
	"slices"
	"testing"
)

func level(left, right int16) []int16 { return slices.Repeat([]int16{left, right}, 800) }

func TestSoundIsUntouchedWithoutACorrection(t *testing.T) {
	var s soundSplicer
	s.join(level(100, 100))
	if got := s.join(level(-9000, 7)); !slices.Equal(got, level(-9000, 7)) {
		t.Errorf("begins %v", got[:8])
	}
}

func TestSoundEasesOverACorrectionOnce(t *testing.T) {
	var s soundSplicer
	s.join(level(32000, -32000))
	s.broken = true
	source := level(-32000, 32000)
	got := s.join(source)
	if got[0] != 32000 || got[1] != -32000 || !slices.Equal(got[200:], source[200:]) || source[0] != -32000 {
		t.Fatalf("begins %v and goes on %v", got[:4], got[200:204])
	}
	for i := 2; i < len(got); i++ {
		if step := int(got[i]) - int(got[i-2]); step < -641 || step > 641 {
			t.Fatalf("sample %d jumps by %d", i/2, step)
		}
	}
	if next := s.join(level(5, 5)); next[0] != 5 {
		t.Errorf("the next frame begins at %d", next[0])
	}
}
