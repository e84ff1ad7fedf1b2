package directory

import (
	"fmt"
	"testing"
	"time"

	"twoup/netplay/sockets"
)

func TestASubscriptionThatFallsSilentIsMadeAgain(t *testing.T) {
	listener, err := sockets.ListenTCP(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	// This server confirms each subscription and publishes its number. Then it
	// says nothing more, but keeps the connection open.
	go func() {
		for n := 1; ; n++ {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			defer conn.Close()
			fmt.Fprintf(conn, "*3\r\n$9\r\nsubscribe\r\n$1\r\nc\r\n:1\r\n*3\r\n$7\r\nmessage\r\n$1\r\nc\r\n$1\r\n%d\r\n", n)
		}
	}()
	received := make(chan string, 9)
	server := redisAddress{network: "tcp", address: listener.Addr().String()}
	stop, err := subscription{server, "c", func(payload []byte) { received <- string(payload) }}.start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	for _, want := range []string{"1", "2"} {
		select {
		case got := <-received:
			if got != want {
				t.Fatalf("received %q, want %q", got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("subscription %s was not made", want)
		}
	}
}
