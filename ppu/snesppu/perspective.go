package snesppu

// A game makes perspective by changing the Mode 7 matrix on every line. Its
// values are rounded to 1/256, which shifts whole lines sideways by up to half a
// pixel of the playfield: unseen at one pixel to a dot, but ragged at more. HD Mode 7
// uses the smooth curve that they were rounded from.

const (
	curveFraction = 16
	curveOne      = 1 << curveFraction
)

// fitReaches are how many lines on each side a curve is fitted to, best first.
var fitReaches = [...]int{24, 12, 6, 3}

// curve is one element of the matrix near a line: a constant, a slope and a bend,
// with curveFraction more bits than the register has.
type curve [3]int64

// at is the value so far below the line, also with curveFraction bits after the point.
func (c curve) at(below int64) int64 {
	return c[0] + (c[1]+c[2]*below>>curveFraction)*below>>curveFraction
}

// fitMatrix gives the curves at one of a run of consecutive lines. Where none
// explains the neighbouring lines, as at a split in the screen or in a ripple,
// the line keeps its own value.
func fitMatrix(run []hdLine, line int) (matrix [4]curve) {
	for element := range matrix {
		matrix[element] = curve{matrixElement(&run[line], element)}
		for _, reach := range fitReaches {
			if 2*reach >= len(run) {
				continue
			}
			first := min(max(line-reach, 0), len(run)-1-2*reach)
			if fitted, ok := fitParabola(run[first:][:2*reach+1], element, line-first); ok {
				matrix[element] = fitted
				break
			}
		}
	}
	return matrix
}

func matrixElement(line *hdLine, element int) int64 {
	return int64(int16(line.M7[element])) << curveFraction
}

// fitParabola fits an odd number of lines by least squares, gives the curve at
// one of them, and says whether all lie within rounding of it.
func fitParabola(lines []hdLine, element, at int) (curve, bool) {
	// 1, i and 3i²-spread are orthogonal over these lines, so each has its own weight.
	reach := int64(len(lines) / 2)
	spread := reach * (reach + 1)
	var sums, norms [3]int64
	for n := range lines {
		i := int64(n) - reach
		for k, term := range [3]int64{1, i, 3*i*i - spread} {
			sums[k] += term * matrixElement(&lines[n], element)
			norms[k] += term * term
		}
	}
	level, slope, bend := sums[0]/norms[0], sums[1]/norms[1], sums[2]/norms[2]
	value := func(i int64) int64 { return level + slope*i + bend*(3*i*i-spread) }
	for n := range lines {
		actual := matrixElement(&lines[n], element)
		// Games also round the tables that they multiply, so larger values stray further.
		if miss, allowed := value(int64(n)-reach)-actual, curveOne*5/4+max(actual, -actual)/256; miss > allowed || miss < -allowed {
			return curve{}, false
		}
	}
	i := int64(at) - reach
	return curve{value(i), slope + 6*bend*i, 3 * bend}, true
}
