package snesapu

// counterRange is a multiple of every rate's period.
const counterRange = 30720

// rates are the speeds of envelopes and noise. A rate is due when the counter,
// plus its offset, is a multiple of its period in samples. Rate 0 never is.
var rates = func() (rates [32]struct{ period, offset uint16 }) {
	periods, offsets := [3]uint16{2048, 1536, 1280}, [3]uint16{0, 1040, 536}
	for i := range 29 {
		rates[i+1].period, rates[i+1].offset = periods[i%3]>>(i/3), offsets[i%3]
	}
	rates[30].period, rates[fastestRate].period = 2, 1
	return rates
}()

const fastestRate = 31

func counterAfter(counter uint16, samples int) uint16 {
	return (counter + counterRange - uint16(samples)) % counterRange
}

// samplesToRate is zero if a rate is due, or else the wait until it will be.
func samplesToRate(counter uint16, rate uint8) int {
	if rate == 0 {
		return never
	}
	r := rates[rate%32]
	return int((counter + r.offset) % r.period)
}

type phase uint8

const (
	release phase = iota
	attack
	decay
	sustain
)

const (
	fullLevel   = 0x7FF
	bendLevel   = 0x600
	linearStep  = 32
	releaseStep = 8

	adsrEnabled = 1 << 7
)

// The modes in the GAIN register's top three bits. Any lower value sets the level directly.
const (
	gainLinearDown = 4 + iota
	gainExponentialDown
	gainLinearUp
	gainBentUp
)

type envelope struct {
	Level uint16 `max:"0x7FF"`
	Phase phase  `max:"3"`
	// PastBend slows GAIN's bent-line increase. It follows the level that the last
	// step worked out, even if the rate was not due. A negative level counts as high.
	PastBend bool
}

func (e *envelope) cut() { e.Level, e.Phase = 0, release }

// step runs the envelope for one sample, and returns samplesToRate for its rate.
// The phase follows the proposed level on every sample, due or not.
func (e *envelope) step(adsr1 uint8, regs *voiceRegisters, counter uint16) int {
	if e.Phase == release {
		e.Level -= min(e.Level, releaseStep)
		return 0
	}
	var level int32
	var rate uint8
	// Under GAIN, the sustain level is taken from that register by accident.
	setting := regs[regGAIN]
	if adsr1&adsrEnabled != 0 {
		setting = regs[regADSR2]
		level, rate = e.proposeADSR(adsr1, setting)
	} else {
		level, rate = e.proposeGain(setting)
	}

	if e.Phase == decay && level>>8 == int32(setting>>5) {
		e.Phase = sustain
	}
	e.PastBend = uint32(level) >= bendLevel
	if e.Phase == attack && uint32(level) > fullLevel {
		e.Phase = decay
	}
	wait := samplesToRate(counter, rate)
	if wait == 0 {
		e.Level = uint16(max(min(level, fullLevel), 0))
	}
	return wait
}

func exponentialDown(level int32) int32 { return level - 1 - (level-1)>>8 }

func (e *envelope) proposeADSR(adsr1, adsr2 uint8) (level int32, rate uint8) {
	level = int32(e.Level)
	switch e.Phase {
	case attack:
		if rate = adsr1&15*2 + 1; rate == fastestRate {
			return level + 1024, rate
		}
		return level + linearStep, rate
	case decay:
		return exponentialDown(level), adsr1>>4&7*2 + 16
	default:
		return exponentialDown(level), adsr2 & 31
	}
}

func (e *envelope) proposeGain(gain uint8) (level int32, rate uint8) {
	level, rate = int32(e.Level), gain&31
	switch mode := gain >> 5; {
	case mode < gainLinearDown:
		return int32(gain) << 4, fastestRate
	case mode == gainLinearDown:
		return level - linearStep, rate
	case mode == gainExponentialDown:
		return exponentialDown(level), rate
	case mode == gainBentUp && e.PastBend:
		return level + linearStep/4, rate
	default:
		return level + linearStep, rate
	}
}
