package rollback

import "twoup/emu"

// A frame's row of input is made of queues, each written by one peer at a time:
// one for every seat, and one for what is done to the console itself. What the
// values mean is the console's business.
const (
	// EventQueue holds each frame's emu.Events.
	EventQueue = emu.MaxSeats
	// QueueCount is the number of queues in a row.
	QueueCount = emu.MaxSeats + 1

	// History is how many of a queue's newest frames are kept.
	History = 4096
)

// InputQueue is an append-only sequence of inputs, one a frame.
type InputQueue struct {
	first, next int
	values      [History]uint32
}

// Next is the first frame whose input is not known.
func (q *InputQueue) Next() int { return q.next }

// Oldest is the first frame whose input is still kept.
func (q *InputQueue) Oldest() int { return max(q.first, q.next-History) }

// At is the input of a frame from Oldest up to Next.
func (q *InputQueue) At(frame int) uint32 { return q.values[frame%History] }
