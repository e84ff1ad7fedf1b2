// Package pump serves the links of a room. Each link has goroutines that turn
// what arrives into values on two channels, and one that sends messages, so that
// the goroutine which owns the room never waits for the network.
package pump

import (
	"errors"
	"sync"

	"twoup/netplay/link"
	"twoup/netplay/uplink"
	"twoup/netplay/wire"
)

// packetBacklog is how many packets may wait for the owner.
const packetBacklog = 64

// ErrLinkEnded is the Err of an Arrival when the link was closed or lost. Any
// other Err is the peer's breach of the protocol.
var ErrLinkEnded = errors.New("the link has ended")

// Hub gathers what arrives on all the links of a room.
type Hub struct {
	// Packets and Arrivals must be read by the goroutine that owns the pumps. They
	// may still deliver from a pump that the owner has closed.
	Packets  chan Packet
	Arrivals chan Arrival
	// Uplink paces the messages of all the pumps.
	Uplink *uplink.Budget

	workers sync.WaitGroup
}

// NewHub makes a hub without links.
func NewHub() *Hub {
	return &Hub{Packets: make(chan Packet, packetBacklog), Arrivals: make(chan Arrival), Uplink: uplink.NewBudget()}
}

// Wait returns when every pump has been closed, and has sent its last messages.
func (h *Hub) Wait() { h.workers.Wait() }

// Packet came over a link's lossy channel. It is passed by value, so that
// receiving allocates nothing.
type Packet struct {
	From *Pump
	size int
	data [link.MaxPacket]byte
}

// Tag says what the packet's Body is.
func (p *Packet) Tag() byte { return p.data[0] }

// Body is the bytes that follow the Tag.
func (p *Packet) Body() []byte { return p.data[1:p.size] }

// Arrival is news from a link's reliable channel. It has a Message, or an Err
// after which nothing more comes, or neither when a transfer has only moved on.
type Arrival struct {
	From    *Pump
	Message wire.Message
	Err     error
	// Transfer is how much of a large message has come so far.
	Transfer Progress
}

// Progress counts the bytes of a transfer. It is zero between transfers.
type Progress struct{ Done, Total int }
