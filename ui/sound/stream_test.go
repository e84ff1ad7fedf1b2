package sound

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

const (
	consoleRate = 32040
	consoleHz   = 60.0988
	toneHz      = 440
	amplitude   = 0.5
)

// tone is a console that plays one sine wave.
type tone struct {
	hz      float64
	frames  int
	sample  int
	samples []int16
}

func (c *tone) frame() []int16 {
	c.frames++
	for c.samples = c.samples[:0]; c.sample < int(float64(c.frames)*consoleRate/consoleHz); c.sample++ {
		value := int16(math.Round(amplitude * 32768 * math.Sin(2*math.Pi*c.hz*float64(c.sample)/consoleRate)))
		c.samples = append(c.samples, value, -value)
	}
	return c.samples
}

// listener is a device that takes sound in blocks on a clock of its own, and
// notes what a person would hear.
type listener struct {
	stream  stream
	console tone
	random  *rand.Rand
	queue   []frame
	// Times are in seconds.
	now, nextBlock float64

	last           float32
	gaps, cycles   int
	largestStep    float32
	longestBacklog time.Duration
}

func newListener() *listener {
	l := &listener{console: tone{hz: toneHz}, random: rand.New(rand.NewPCG(1, 2))}
	_, l.stream.target = DefaultOptions().buffers("linux")
	return l
}

// play runs the console at a speed, each frame up to 6 ms late, and returns the pitch heard.
func (l *listener) play(seconds, speed float64) (hz float64) {
	l.cycles = 0
	start := l.nextBlock
	for end := l.now + seconds; l.now < end; l.now += 1 / consoleHz / speed {
		l.listenUntil(l.now + 0.006*l.random.Float64())
		level := durationOf(len(l.queue))
		l.longestBacklog = max(l.longestBacklog, level)
		l.queue = l.stream.convert(l.queue, l.console.frame(), consoleRate, level)
	}
	return float64(l.cycles) / (l.nextBlock - start)
}

func (l *listener) listenUntil(now float64) {
	const block = sampleRate / 100
	for ; l.nextBlock < now; l.nextBlock += float64(block) / sampleRate {
		if len(l.queue) < block {
			if l.console.frames > 0 {
				l.gaps++
			}
			l.queue = append(l.queue, make([]frame, block-len(l.queue))...)
		}
		for _, f := range l.queue[:block] {
			if l.last < 0 && f[0] >= 0 {
				l.cycles++
			}
			l.largestStep, l.last = max(l.largestStep, f[0]-l.last, l.last-f[0]), f[0]
		}
		l.queue = l.queue[:copy(l.queue, l.queue[block:])]
	}
}

// smoothStep is the most that the tone itself moves between two samples, with a little to spare.
const smoothStep = 1.5 * amplitude * 2 * math.Pi * toneHz / sampleRate

func TestSoundNeitherCracklesNorDriftsForTenMinutes(t *testing.T) {
	minutes := 10.0
	if testing.Short() {
		minutes = 1
	}
	const speed = 59.94 / consoleHz // following a common display
	l := newListener()
	l.play(20, speed)
	l.longestBacklog = 0
	hz := l.play(60*minutes, speed)
	if l.gaps > 0 || l.largestStep > smoothStep || math.Abs(hz/speed-toneHz) > 0.1 {
		t.Errorf("%d gaps, a step of %.3f, and %.2f Hz", l.gaps, l.largestStep, hz)
	}
	if l.longestBacklog > l.stream.target+12*time.Millisecond {
		t.Errorf("the backlog grew to %v, against a target of %v", l.longestBacklog, l.stream.target)
	}
}

func TestChangesOfSpeedAreFollowedWithoutAGap(t *testing.T) {
	l := newListener()
	for _, speed := range []float64{1, 0.99, 1, 1.01, 1.015, 1.005} {
		if l.play(20, speed); l.gaps > 0 || l.largestStep > smoothStep {
			t.Fatalf("at %v times the speed: %d gaps, a step of %.3f", speed, l.gaps, l.largestStep)
		}
	}
}

func TestPauseAndFastForwardLeaveNoClickAndNoDelay(t *testing.T) {
	l := newListener()
	l.play(2, 1)
	l.queue = l.stream.fadeOut(l.queue)
	l.now++
	l.play(2, 1)
	l.play(1, 4)
	l.play(3, 1)
	l.longestBacklog = 0
	hz := l.play(10, 1)
	if l.largestStep > smoothStep || l.longestBacklog > l.stream.target+12*time.Millisecond || math.Abs(hz-toneHz) > 1.5 {
		t.Errorf("a step of %.3f, a backlog of %v, and %.1f Hz", l.largestStep, l.longestBacklog, hz)
	}
}

func TestResamplingAddsAlmostNoNoise(t *testing.T) {
	for _, hz := range []float64{100, 1000, 10000} {
		t.Run(fmt.Sprint(hz), func(t *testing.T) {
			console, r := tone{hz: hz}, newResampler(consoleRate, sampleRate)
			var out []frame
			for range 30 {
				out = r.resample(out, console.frame(), float64(consoleRate)/sampleRate)
			}
			var noise float64
			for i, f := range out {
				const delay = (taps/2 - 1.0) / consoleRate
				want := amplitude * math.Sin(2*math.Pi*hz*(float64(i)/sampleRate+delay))
				noise += math.Pow(float64(f[0])-want, 2) + math.Pow(float64(f[1])+want, 2)
			}
			if decibels := 10 * math.Log10(noise/float64(len(out))/(amplitude*amplitude)); decibels > -70 {
				t.Errorf("the error is %.0f dB", decibels)
			}
		})
	}
}

func TestDefaultLatencyIsSixtyMillisecondsInAll(t *testing.T) {
	if device, queue := DefaultOptions().buffers("linux"); device+queue+consoleFrame > 60*time.Millisecond || device <= 0 {
		t.Errorf("%v in the device and %v before it", device, queue)
	}
}

func TestConvertingAFrameAllocatesNothing(t *testing.T) {
	l := newListener()
	l.play(1, 1)
	if allocations := testing.AllocsPerRun(20, func() { l.play(0.05, 1) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
