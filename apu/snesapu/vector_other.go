//go:build !amd64 || purego

package snesapu

func resample(output []int16, levels []uint16, decoded []int16, position, pitch uint32) {
	resamplePortable(output, levels, decoded, position, pitch)
}

func mixInto(mix []stereo, output []int16, volume stereo) { mixPortable(mix, output, volume) }

func filter(filtered, taps []stereo, fir *[firTaps]int16) { filterPortable(filtered, taps, fir) }

func blend(blended, first, second []stereo, how *blending) {
	blendPortable(blended, first, second, how)
}
