package lan

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"twoup/lobbyclient/listing"
	"twoup/netplay/sockets"
)

const (
	queryInterval = 500 * time.Millisecond
	// SearchTime is long enough for every room to have answered.
	SearchTime = 1200 * time.Millisecond
	// answerLife is how long a silent room stays listed.
	answerLife = 1700 * time.Millisecond

	maxRooms            = 256
	maxRoomsPerComputer = 2 * PortCount
	maxAddresses        = 8
)

// Room is a room that has answered lately.
type Room struct {
	listing.Listing
	// Addresses has one entry for each network that the room has answered on,
	// the earliest first.
	Addresses []netip.AddrPort
	Ping      time.Duration
	// Sealed has the latest of each of the room's sealed records, or empty strings.
	Sealed [MaxSealed]string
}

// Browser keeps asking for rooms, on interfaces as they come and go.
type Browser struct {
	conn    *sockets.UDPConn
	origin  time.Time
	mask    stamp // makes stamps unguessable to whoever has not received a query
	closed  chan struct{}
	workers sync.WaitGroup

	mu      sync.Mutex
	rooms   map[uint32]*listedRoom
	blocked error
}

type listedRoom struct {
	Room
	answeredAt time.Time
}

// Browse starts to look.
func Browse() (*Browser, error) {
	conn, err := sockets.ListenUDP(netip.AddrPortFrom(netip.IPv4Unspecified(), 0))
	if err != nil {
		return nil, err
	}
	b := &Browser{conn: conn, origin: time.Now(), mask: stamp(rand.Uint64()), closed: make(chan struct{}), rooms: map[uint32]*listedRoom{}}
	b.workers.Go(func() { conn.Serve(b.receive) })
	b.workers.Go(func() {
		for {
			b.ask()
			select {
			case <-time.After(queryInterval):
			case <-b.closed:
				return
			}
		}
	})
	return b, nil
}

// Close stops looking.
func (b *Browser) Close() {
	close(b.closed)
	b.conn.Close()
	b.workers.Wait()
}

// Rooms lists what is open now, by host's name. The error is why no query could
// be sent to any network, as when macOS has not given its permission.
func (b *Browser) Rooms() ([]Room, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.forgetSilent()
	rooms := make([]Room, 0, len(b.rooms))
	for _, s := range b.rooms {
		rooms = append(rooms, s.Room)
	}
	slices.SortFunc(rooms, func(a, b Room) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), a.Addresses[0].Compare(b.Addresses[0]))
	})
	return rooms, b.blocked
}

func (b *Browser) forgetSilent() {
	maps.DeleteFunc(b.rooms, func(_ uint32, s *listedRoom) bool { return time.Since(s.answeredAt) > answerLife })
}

func (b *Browser) ask() {
	var blocked error
	reached := false
	for _, local := range sockets.LocalAddresses() {
		if broadcast, ok := broadcastAddress(local); ok {
			err := b.query(broadcast)
			blocked, reached = cmp.Or(blocked, err), reached || err == nil
		}
	}
	if reached {
		blocked = nil
	}

	// Wi-Fi loses many broadcasts, so known rooms are also asked directly.
	computers := map[netip.Addr]bool{sockets.Loopback(netip.IPv4Unspecified()): true}
	b.mu.Lock()
	b.blocked = blocked
	b.forgetSilent()
	for _, s := range b.rooms {
		if time.Since(s.answeredAt) > queryInterval*3/2 {
			computers[s.Addresses[0].Addr()] = true
		}
	}
	b.mu.Unlock()
	for ip := range computers {
		_ = b.query(ip) // a room that cannot be asked drops out of the list
	}
}

func (b *Browser) query(ip netip.Addr) error {
	for i := range uint16(PortCount) {
		query := appendStamp(queryPrefix, stamp(time.Since(b.origin))^b.mask)
		if _, err := b.conn.WriteToUDPAddrPort(query, netip.AddrPortFrom(ip, FirstPort+i)); err != nil {
			return err
		}
	}
	return nil
}

func broadcastAddress(local sockets.LocalAddress) (netip.Addr, bool) {
	if !local.Prefix.Addr().Is4() || local.Interface.Flags&net.FlagBroadcast == 0 || local.Prefix.Bits() > 30 {
		return netip.Addr{}, false
	}
	ip := local.Prefix.Addr().As4()
	binary.BigEndian.PutUint32(ip[:], binary.BigEndian.Uint32(ip[:])|^uint32(0)>>local.Prefix.Bits())
	return netip.AddrFrom4(ip), true
}

func (b *Browser) receive(data, _ []byte, from netip.AddrPort) {
	a, asked, ok := decodeAnswer(data)
	ping := time.Since(b.origin) - time.Duration(asked^b.mask)
	if !ok || ping < 0 || ping > answerLife {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.rooms[a.ID]
	if s == nil {
		if !b.hasPlaceFor(from.Addr()) {
			return
		}
		s = new(listedRoom)
		b.rooms[a.ID] = s
	}
	s.Listing, s.Sealed[a.Part], s.Ping, s.answeredAt = a.Listing, string(a.Sealed), ping, time.Now()
	if addr := netip.AddrPortFrom(from.Addr(), a.Port); !slices.Contains(s.Addresses, addr) && len(s.Addresses) < maxAddresses {
		s.Addresses = append(slices.Clip(s.Addresses), addr)
	}
}

func (b *Browser) hasPlaceFor(computer netip.Addr) bool {
	siblings := 0
	for _, s := range b.rooms {
		if s.Addresses[0].Addr() == computer {
			siblings++
		}
	}
	return len(b.rooms) < maxRooms && siblings < maxRoomsPerComputer
}
