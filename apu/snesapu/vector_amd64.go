//go:build !purego

package snesapu

//go:noescape
func resample(output []int16, levels []uint16, decoded []int16, position, pitch uint32)

//go:noescape
func mixInto(mix []stereo, output []int16, volume stereo)

//go:noescape
func filter(filtered, taps []stereo, fir *[firTaps]int16)

//go:noescape
func blend(blended, first, second []stereo, how *blending)
