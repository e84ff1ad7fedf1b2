package snesapu

// These are the inner loops of a batch. Each also has a version in SSE2 assembly
// that gives the same samples, and which works in whole vectors: it may read and
// write up to vectorSlack elements past the end of its first slice.

const vectorSlack = 8

// unityGain leaves a sample as it is. No volume register can hold it.
var unityGain = stereo{128, 128}

func gainsOf(l, r uint8) stereo { return stereo{int16(int8(l)), int16(int8(r))} }

// blending says how blend adds two signals: the gain of each, and the bits to keep.
type blending struct {
	first, second stereo
	mask          int16
}

func resamplePortable(output []int16, levels []uint16, decoded []int16, position, pitch uint32) {
	for i, level := range levels[:len(output)] {
		window := (*[4]int16)(decoded[position>>positionShift:])
		output[i] = applyLevel(interpolate(window, position), level)
		position += pitch
	}
}

func mixPortable(mix []stereo, output []int16, volume stereo) {
	for i, sample := range output[:len(mix)] {
		frame := &mix[i]
		frame[left] = addSaturating(frame[left], int32(amplify(sample, volume[left])))
		frame[right] = addSaturating(frame[right], int32(amplify(sample, volume[right])))
	}
}

func filterPortable(filtered, taps []stereo, fir *[firTaps]int16) {
	for i := range filtered {
		t := (*[firTaps]stereo)(taps[i:])
		var l, r int16
		for k, coefficient := range fir[:firTaps-1] {
			l += tap(t[k][left], int32(coefficient))
			r += tap(t[k][right], int32(coefficient))
		}
		last, coefficient := t[firTaps-1], int32(fir[firTaps-1])
		filtered[i] = stereo{addLastTap(l, last[left], coefficient), addLastTap(r, last[right], coefficient)}
	}
}

func blendPortable(blended, first, second []stereo, how *blending) {
	for i := range blended {
		for side := range blended[i] {
			sum := addSaturating(amplify(first[i][side], how.first[side]), int32(amplify(second[i][side], how.second[side])))
			blended[i][side] = sum & how.mask
		}
	}
}
