package room

import (
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"twoup/emu"
)

// Seats is a set of controller ports. Code counts them from 0, people from 1.
type Seats uint8

// Seat is the set of one seat.
func Seat(seat int) Seats { return 1 << seat }

// FirstSeats is the set of all seats in a room that has n.
func FirstSeats(n int) Seats { return 1<<n - 1 }

// Has reports whether seat is in the set.
func (s Seats) Has(seat int) bool { return s&Seat(seat) != 0 }

// Count is the size of the set.
func (s Seats) Count() int { return bits.OnesCount8(uint8(s)) }

// Number is the lowest seat as people count it, or 0 for none.
func (s Seats) Number() int {
	if s == 0 {
		return 0
	}
	return bits.TrailingZeros8(uint8(s)) + 1
}

// All yields the seats in order.
func (s Seats) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for seat := range emu.MaxSeats {
			if s.Has(seat) && !yield(seat) {
				return
			}
		}
	}
}

// lowest is the first seat of the set, or none if it is empty.
func (s Seats) lowest() Seats { return s & -s }

// String is "seat 2", "seats 1 and 3" or "no seat".
func (s Seats) String() string {
	var numbers []string
	for seat := range s.All() {
		numbers = append(numbers, strconv.Itoa(seat+1))
	}
	switch len(numbers) {
	case 0:
		return "no seat"
	case 1:
		return "seat " + numbers[0]
	}
	return "seats " + strings.Join(numbers, " and ")
}
