package match

// blendDivisor sets the blend's length: an eighth of a frame, about 2 ms.
const blendDivisor = 8

// soundSplicer joins the sound of each shown frame to that of the last. After a
// rollback the one does not continue the other, and they would meet with a click.
type soundSplicer struct {
	broken bool     // hidden frames have run since the last join
	last   [2]int16 // the last stereo sample heard
	buffer []int16
}

// join gives the samples to play. After a rollback they start from where the last
// frame left off, and ease into their true level.
func (s *soundSplicer) join(samples []int16) []int16 {
	if len(samples) < 2 {
		return samples
	}
	if len(s.buffer) < len(samples) {
		s.buffer = make([]int16, 2*len(samples))
	}
	joined := s.buffer[:copy(s.buffer, samples)]
	if s.broken {
		length := len(samples) / 2 / blendDivisor
		for i := range 2 * length {
			channel, left := i%2, length-i/2
			step := int(s.last[channel]) - int(samples[channel])
			joined[i] = int16(min(max(int(samples[i])+step*left/length, -1<<15), 1<<15-1))
		}
	}
	s.broken, s.last = false, [2]int16(joined[len(joined)-2:])
	return joined
}
