package snesapu

import (
	"slices"
	"testing"
)

// loud is a random sample that is often at an end of its range.
func (d dice) loud() int16 {
	return []int16{-0x8000, 0x7FFF, int16(d.Uint32()), int16(d.Uint32())}[d.IntN(4)]
}

func (d dice) gains() stereo { return gainsOf(d.pick(0x80, d.byte()), d.pick(0x7F, d.byte())) }

func listOf[T any](count int, next func() T) []T {
	list := make([]T, count)
	for i := range list {
		list[i] = next()
	}
	return list
}

// checkTwins runs two versions of a loop on all but the slack of a buffer, past
// which there is as much again that neither may touch.
func checkTwins[T comparable](t *testing.T, name string, buffer []T, vector, portable func([]T)) {
	t.Helper()
	count := len(buffer) - 2*vectorSlack
	got, want := slices.Clone(buffer), slices.Clone(buffer)
	vector(got[:count])
	portable(want[:count])
	if copy(got[count:], want[count:][:vectorSlack]); !slices.Equal(got, want) {
		t.Errorf("%s of %d\n got %v\nwant %v", name, count, got, want)
	}
}

func TestVectorLoopsMatchThePortableOnes(t *testing.T) {
	eachSeed(t, 100, func(t *testing.T, d dice) {
		t.Helper()
		room := 1 + d.IntN(40) + 2*vectorSlack
		frames := func() []stereo { return listOf(room, func() stereo { return stereo{d.loud(), d.loud()} }) }
		samples, first, second := listOf(room*groupSamples, d.loud), frames(), frames()
		levels := listOf(room, func() uint16 { return uint16(d.loud()) & fullLevel })
		position, pitch := d.Uint32()&lastPosition, d.Uint32()&pitchMask
		fir := [firTaps]int16(listOf(firTaps, func() int16 { return d.gains()[left] }))
		volume, how := d.gains(), &blending{[]stereo{unityGain, d.gains()}[d.IntN(2)], d.gains(), d.loud()}

		checkTwins(t, "resample", samples[:room],
			func(out []int16) { resample(out, levels, samples, position, pitch) },
			func(out []int16) { resamplePortable(out, levels, samples, position, pitch) })
		checkTwins(t, "mix", first,
			func(out []stereo) { mixInto(out, samples, volume) },
			func(out []stereo) { mixPortable(out, samples, volume) })
		checkTwins(t, "filter", first,
			func(out []stereo) { filter(out, second, &fir) },
			func(out []stereo) { filterPortable(out, second, &fir) })
		checkTwins(t, "blend", frames(),
			func(out []stereo) { blend(out, first, second, how) },
			func(out []stereo) { blendPortable(out, first, second, how) })
	})
}
