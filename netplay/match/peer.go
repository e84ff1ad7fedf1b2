package match

import (
	"time"

	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// peer is the other end of one link.
type peer struct {
	id   room.ID
	link linkMeter
	// advantage is how far ahead of this peer we run, filtered.
	advantage time.Duration

	// acked is the first frame of each queue that the peer lacks, and serial is the
	// newest schedule that it has.
	acked  [rollback.QueueCount]int
	serial int

	// sentAt is when we sent the peer our last packet, and sentRow is sender.rowFor as
	// of then. urgent has the next packet go at once.
	sentAt  time.Duration
	sentRow int
	urgent  bool

	// The peer's checksums have matched ours up to the frame agreed. pending are
	// those of frames that we have yet to confirm.
	agreed  int
	pending [128]wire.Checksum

	load, reviewedLoad wire.LoadStats

	// ended says that the peer's match has ended, and heardEnd that the peer knows
	// that ours has.
	ended, heardEnd bool
}
