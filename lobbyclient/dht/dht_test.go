package dht

import (
	"crypto/ed25519"
	"errors"
	"net/netip"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anacrolix/dht/v2/krpc"
	"github.com/anacrolix/dht/v2/types"
	"github.com/anacrolix/torrent/bencode"
	"go.uber.org/goleak"

	"twoup/lobbyclient/dht/dhttest"
	"twoup/netplay/sockets"
)

func TestMain(m *testing.M) {
	os.Setenv(sockets.LoopbackOnlyEnv, "1")
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("os/signal.loop"), goleak.IgnoreAnyFunction("os/signal.NotifyContext.func1"))
}

var key = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func item(t *testing.T, bootstrap ...string) *Item {
	t.Helper()
	node, err := Open(Config{Bootstrap: bootstrap, ResendDelay: 250 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(node.Close)
	return node.Item(key, "salt")
}

func read(t *testing.T, i *Item) (values []string) {
	t.Helper()
	var mu sync.Mutex
	err := i.Read(t.Context(), func(value []byte) {
		mu.Lock()
		defer mu.Unlock()
		values = append(values, string(value))
	})
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func write(t *testing.T, i *Item, value string) {
	t.Helper()
	if err := i.Write(t.Context(), []byte(value)); err != nil {
		t.Fatal(err)
	}
}

// liar answers every query with a reply that tell makes.
func liar(t *testing.T, tell func(query krpc.Msg) []byte) string {
	t.Helper()
	conn, err := sockets.ListenUDP(netip.MustParseAddrPort("127.0.0.1:0"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	go conn.Serve(func(data, _ []byte, from netip.AddrPort) {
		var query krpc.Msg
		if bencode.Unmarshal(data, &query) == nil {
			_, _ = conn.WriteToUDPAddrPort(tell(query), from)
		}
	})
	return conn.Addr().String()
}

func TestEachNewValueIsReadOnce(t *testing.T) {
	t.Parallel()
	var readOnlyQueries atomic.Int32
	network := dhttest.Start(t, 6, func(*krpc.Msg) { readOnlyQueries.Add(1) }).Addresses()
	writer, reader := item(t, network[0]), item(t, network[1])
	read(t, writer)
	for _, value := range []string{"first", "second"} {
		write(t, writer, value)
		if got, again := read(t, reader), read(t, reader); !slices.Equal(got, []string{value}) || again != nil {
			t.Errorf("read %q and then %q, want %q once", got, again, value)
		}
	}
	if own := read(t, writer); own != nil || readOnlyQueries.Load() == 0 {
		t.Errorf("the writer read %q, and %d queries said that they were read-only", own, readOnlyQueries.Load())
	}
}

func TestAWriteOutlivesItsTokens(t *testing.T) {
	t.Parallel()
	network := dhttest.Start(t, 3, nil).Addresses()
	writer := item(t, network...)
	read(t, writer)
	for n := range writer.holders {
		writer.holders[n].token = "from another address"
	}
	write(t, writer, "moved")
	if got := read(t, item(t, network...)); !slices.Equal(got, []string{"moved"}) {
		t.Errorf("read %q", got)
	}
}

func TestDeadAndLyingNodesHideNothing(t *testing.T) {
	t.Parallel()
	network := dhttest.Start(t, 6, nil)
	bootstrap := network.Addresses()
	for _, forged := range []krpc.Return{
		{Bep44Return: krpc.Bep44Return{K: [32]byte(key.Public().(ed25519.PublicKey)), V: []byte("4:lies")}}, // no sequence number
		{Bep44Return: krpc.Bep44Return{K: [32]byte(key.Public().(ed25519.PublicKey)), V: []byte("4:lies"), Seq: new(int64(1) << 62)}},
	} {
		bootstrap = append(bootstrap, liar(t, func(query krpc.Msg) []byte {
			reply := forged
			reply.ID, reply.Token = query.A.Target, new("token") // nobody could be nearer
			return bencode.MustMarshal(krpc.Msg{Y: "r", T: query.T, R: &reply})
		}))
	}
	bootstrap = append(bootstrap, liar(t, func(krpc.Msg) []byte { return []byte("d2:ip1:x1:y1:re") }))
	writer := item(t, bootstrap...)
	read(t, writer)
	write(t, writer, "truth")
	for _, node := range network[:3] {
		node.Close()
	}
	if got := read(t, item(t, bootstrap...)); !slices.Equal(got, []string{"truth"}) {
		t.Errorf("read %q", got)
	}
}

func TestARefusalIsNotTakenForSuccess(t *testing.T) {
	t.Parallel()
	writer := item(t, liar(t, func(query krpc.Msg) []byte {
		reply := krpc.Msg{Y: "r", T: query.T, R: &krpc.Return{ID: krpc.ID{1}, Token: new("token")}}
		if query.Q == "put" {
			reply.Y, reply.E = "e", &krpc.Error{Code: krpc.ErrorCodeProtocolError, Msg: "invalid token"}
		}
		return bencode.MustMarshal(reply)
	}))
	if read(t, writer); writer.Write(t.Context(), []byte("x")) == nil {
		t.Error("the write seemed to succeed")
	}
}

func TestSilenceIsAnError(t *testing.T) {
	t.Parallel()
	silent := liar(t, func(krpc.Msg) []byte { return nil })
	for _, bootstrap := range [][]string{{silent}, nil} { // the loopback switch refuses the well-known nodes
		if err := item(t, bootstrap...).Read(t.Context(), nil); !errors.Is(err, ErrUnreachable) {
			t.Errorf("%v: %v", bootstrap, err)
		}
	}
}

func TestNodesOfThePublicDHTCannotPointIntoAPrivateNetwork(t *testing.T) {
	t.Parallel()
	for addr, want := range map[string]bool{"203.0.113.9:6881": true, "192.168.1.1:80": false, "127.0.0.1:6881": false, "169.254.0.1:80": false, "203.0.113.9:0": false} {
		if got := new(Node).mayQuery(types.AddrMaybeId{Addr: krpc.NodeAddrPort{AddrPort: netip.MustParseAddrPort(addr)}}); got != want {
			t.Errorf("%s: %v", addr, got)
		}
	}
}

// FuzzReplies checks that the library can parse whatever is let through to it.
func FuzzReplies(f *testing.F) {
	for _, seed := range []string{"d2:ip6:abcdef1:rd2:id20:012345678901234567895:nodes0:3:seqi1e1:v1:xe1:t1:a1:y1:re", "d2:ip1:x1:y1:re", "d1:eli201e1:xe1:y1:ee", "d1:v99999999:"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		if !isReply(datagram) {
			return
		}
		var message krpc.Msg
		err := bencode.Unmarshal(datagram, &message)
		if _, trailing := errors.AsType[bencode.ErrUnusedTrailingBytes](err); err != nil && !trailing {
			t.Error(err)
		}
	})
}
