package pixels

// chance is an adaptive estimate of how likely a bit is to be 1. The zero value is even odds.
type chance struct {
	// bias is the probability less one half, in 65,536ths.
	bias int16
	// seen counts the bits so far, up to slowestRate. An estimate that has seen few moves faster.
	seen uint16
}

const slowestRate = 200

// rates[n] is 65,536 / (n + 1.5).
var rates = func() (table [slowestRate + 1]int32) {
	for n := range table {
		table[n] = int32(2 * 65536 / (2*n + 3))
	}
	return table
}()

// bitCoder is a binary arithmetic coder that either writes or reads, so that one
// description of the format serves both ways.
type bitCoder struct {
	reading bool
	// data is what has been written, or what is left to read.
	data             []byte
	low, high, value uint32
}

func (c *bitCoder) startWriting(dst []byte) { *c = bitCoder{data: dst, high: 1<<32 - 1} }

// finishWriting adds one byte that lies in the final range whatever zeros follow it.
func (c *bitCoder) finishWriting() []byte { return append(c.data, byte(c.low>>24)+1) }

func (c *bitCoder) startReading(src []byte) {
	*c = bitCoder{reading: true, data: src, high: 1<<32 - 1}
	for range 4 {
		c.shiftIn()
	}
}

// shiftIn reads zeros beyond the end, so that any bytes decode to something.
func (c *bitCoder) shiftIn() {
	if c.value <<= 8; len(c.data) > 0 {
		c.value |= uint32(c.data[0])
		c.data = c.data[1:]
	}
}

// bit writes set and returns it, or else ignores set and returns the bit that it reads.
func (c *bitCoder) bit(odds *chance, set bool) bool {
	const surest = 32768 - 24
	middle := c.low + uint32(uint64(c.high-c.low)*uint64(int32(odds.bias)+32768)>>16)
	if c.reading {
		set = c.value <= middle
	}
	target := int64(surest)
	if set {
		c.high = middle
	} else {
		c.low, target = middle+1, -surest
	}
	odds.bias += int16((target - int64(odds.bias)) * int64(rates[odds.seen]) >> 16)
	if odds.seen < slowestRate {
		odds.seen++
	}
	for (c.low^c.high)>>24 == 0 {
		if c.reading {
			c.shiftIn()
		} else {
			c.data = append(c.data, byte(c.low>>24))
		}
		c.low, c.high = c.low<<8, c.high<<8|0xFF
	}
	return set
}

// number codes a value below len(tree), which is a power of two, from its top bit
// down. Each bit is estimated from the bits above it.
func (c *bitCoder) number(tree []chance, value int) int {
	node := 1
	for bit := len(tree) >> 1; bit > 0; bit >>= 1 {
		node = node<<1 | flag(c.bit(&tree[node], value&bit != 0))
	}
	return node - len(tree)
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}
