package dht

import (
	"context"
	"crypto/ed25519"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/anacrolix/dht/v2/bep44"
	nearest "github.com/anacrolix/dht/v2/k-nearest-nodes"
	"github.com/anacrolix/dht/v2/krpc"
	"github.com/anacrolix/dht/v2/traversal"
	"github.com/anacrolix/dht/v2/types"
	"github.com/anacrolix/torrent/bencode"

	"twoup/netplay/sockets"
)

const (
	// replicas is how many nodes hold an item. It is twice the usual number, so
	// that half of them may be dead or lying.
	replicas = 16
	// sampleSize is how many of those one Read asks.
	sampleSize = 6
	// parallelQueries keeps the many dead nodes of the real DHT from slowing a look-up.
	parallelQueries = 12
	lookupTimeout   = 10 * time.Second
	// lookupLife is well inside the five minutes for which nodes accept a write token.
	lookupLife = 2 * time.Minute
)

// Item is one mutable item: a value that only the holders of a key can write. One
// goroutine at a time may Read, beside any that Write.
type Item struct {
	node   *Node
	key    ed25519.PrivateKey
	public [ed25519.PublicKeySize]byte
	salt   []byte
	// located is closed when the first look-up has found some holders.
	located     chan struct{}
	locatedOnce sync.Once

	mu       sync.Mutex
	holders  []holder
	lookedUp time.Time
	// seq is the highest sequence number read or written.
	seq int64
	// seen has the signatures of the values with that number. Writers who raced
	// leave different values on different nodes.
	seen map[[ed25519.SignatureSize]byte]bool
}

// holder is a node that is near to the item, and so should store it.
type holder struct {
	addr  netip.AddrPort
	token string
}

// Item names the item of a key and a salt.
func (n *Node) Item(key ed25519.PrivateKey, salt string) *Item {
	return &Item{
		node: n, key: key, public: [ed25519.PublicKeySize]byte(key.Public().(ed25519.PublicKey)), salt: []byte(salt),
		located: make(chan struct{}), seen: map[[ed25519.SignatureSize]byte]bool{},
	}
}

// Read asks the DHT for the item. It calls found, as the replies come and from
// several goroutines, with each value that is new and not older than one that this
// Item has read or written. The first Read, and one every few minutes, looks up the
// item's holders. The others are quick, and ask only some of those.
func (i *Item) Read(ctx context.Context, found func(value []byte)) error {
	i.mu.Lock()
	holders, fresh := slices.Clone(i.holders), time.Since(i.lookedUp) < lookupLife
	i.mu.Unlock()
	if fresh && i.askSome(ctx, holders, found) {
		return nil
	}
	return i.lookUp(ctx, holders, found)
}

// askSome reports whether enough of the holders that it asked are still there.
func (i *Item) askSome(ctx context.Context, holders []holder, found func([]byte)) bool {
	rand.Shuffle(len(holders), func(a, b int) { holders[a], holders[b] = holders[b], holders[a] })
	holders = holders[:min(len(holders), sampleSize)]
	replies := askAll(holders, func(h holder) bool { return i.get(ctx, h.addr, found) != nil })
	return replies > 0 && 2*replies >= len(holders)
}

func askAll(holders []holder, ask func(holder) (answered bool)) (replies int) {
	var asking sync.WaitGroup
	var count atomic.Int32
	for _, h := range holders {
		asking.Go(func() {
			if ask(h) {
				count.Add(1)
			}
		})
	}
	asking.Wait()
	return int(count.Load())
}

func (i *Item) target() krpc.ID { return bep44.MakeMutableTarget(i.public, i.salt) }

func (i *Item) get(ctx context.Context, node netip.AddrPort, found func([]byte)) *krpc.Return {
	reply := i.node.query(ctx, node, "get", krpc.MsgArgs{Target: i.target()})
	if reply == nil || reply.Seq == nil || !bep44.Verify(i.public[:], i.salt, *reply.Seq, reply.V, reply.Sig[:]) {
		return reply
	}
	var value []byte
	if i.note(*reply.Seq, reply.Sig) && bencode.Unmarshal(reply.V, &value) == nil {
		found(value)
	}
	return reply
}

// note records a value, and reports whether it is news.
func (i *Item) note(seq int64, signature [ed25519.SignatureSize]byte) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	if seq < i.seq || i.seen[signature] {
		return false
	}
	if seq > i.seq {
		clear(i.seen)
	}
	i.seq, i.seen[signature] = seq, true
	return true
}

// lookUp walks the DHT towards the item, from the bootstrap nodes and the earlier holders.
func (i *Item) lookUp(ctx context.Context, earlier []holder, found func([]byte)) error {
	walking, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	walk := traversal.Start(traversal.OperationInput{
		Target: i.target(), K: replicas, Alpha: parallelQueries, NodeFilter: i.node.mayQuery,
		DataFilter: func(data any) bool { return data != nil },
		DoQuery: func(ctx context.Context, node krpc.NodeAddr) (result traversal.QueryResult) {
			addr := sockets.AddrPortOf(node.UDP())
			if reply := i.get(ctx, addr, found); reply != nil {
				result.ResponseFrom, result.Nodes = &krpc.NodeInfo{ID: reply.ID, Addr: node}, reply.Nodes
				if reply.Token != nil {
					result.ClosestData = holder{addr, *reply.Token}
				}
			}
			return result
		},
	})
	for _, h := range earlier {
		_ = walk.AddNode(types.AddrMaybeId{Addr: krpc.NodeAddrPort{AddrPort: h.addr}})
	}
	i.node.resolveBootstrap(walking, func(node types.AddrMaybeId) { _ = walk.AddNode(node) }) // a node may be refused as a duplicate
	for range 2 {                                                                             // the walk's first signal may date from before it had any nodes
		select {
		case <-walk.Stalled():
		case <-walking.Done():
		}
	}
	walk.Stop()
	<-walk.Stopped()

	var holders []holder
	walk.Closest().Range(func(node nearest.Elem) { holders = append(holders, node.Data.(holder)) })
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case len(holders) == 0:
		return ErrUnreachable
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	i.holders, i.lookedUp = holders, time.Now()
	i.locatedOnce.Do(func() { close(i.located) })
	return nil
}

// Write stores a value of at most 996 bytes, above all that have been read. It
// first waits for a Read to have found the item's holders.
func (i *Item) Write(ctx context.Context, value []byte) error {
	select {
	case <-i.located:
	case <-ctx.Done():
		return ctx.Err()
	}
	i.mu.Lock()
	// The time outbids an earlier value that the look-up happened to miss.
	holders, put := i.holders, bep44.Put{V: value, K: &i.public, Salt: i.salt, Seq: max(i.seq+1, time.Now().UnixMilli())}
	i.mu.Unlock()
	put.Sign(i.key)
	i.note(put.Seq, put.Sig)
	store := func(node netip.AddrPort, token string) *krpc.Return {
		return i.node.query(ctx, node, "put", krpc.MsgArgs{Token: token, K: i.public, Salt: i.salt, Seq: &put.Seq, Sig: put.Sig, V: value})
	}
	stored := askAll(holders, func(h holder) bool {
		reply := store(h.addr, h.token)
		if reply == nil { // a token is tied to this computer's address, which may have changed
			if fresh := i.node.query(ctx, h.addr, "get", krpc.MsgArgs{Target: i.target()}); fresh != nil && fresh.Token != nil {
				reply = store(h.addr, *fresh.Token)
			}
		}
		return reply != nil
	})
	if 2*stored < len(holders) {
		// The next Read looks for better holders.
		i.mu.Lock()
		i.lookedUp = time.Time{}
		i.mu.Unlock()
	}
	if stored == 0 {
		return ErrUnreachable
	}
	return nil
}
