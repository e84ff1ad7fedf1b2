package directory

import (
	"context"
	"sync"
	"time"

	"github.com/gomodule/redigo/redis"
)

const (
	// A subscription is pinged every pingInterval, and is made again when Redis
	// has not answered for silenceLimit. Otherwise a connection that died without
	// being closed would lose messages for minutes.
	pingInterval = 2 * time.Second
	silenceLimit = 3 * pingInterval

	resubscribeDelay = 100 * time.Millisecond
)

// subscription receives what is published on one channel, across outages of Redis.
type subscription struct {
	server  redisAddress
	channel string
	receive func(payload []byte)
}

// start returns once Redis has confirmed the subscription. ctx bounds only that wait.
func (s subscription) start(ctx context.Context) (stop func(), err error) {
	conn, err := s.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() {
		for ; conn != nil; conn = s.reconnect(ctx) {
			s.listen(ctx, conn)
		}
	})
	return func() { cancel(); running.Wait() }, nil
}

func (s subscription) connect(ctx context.Context) (redis.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	conn, err := s.server.dial(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := redis.DoContext(conn, ctx, "SUBSCRIBE", s.channel); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// reconnect tries until it succeeds. It returns nil when ctx ends.
func (s subscription) reconnect(ctx context.Context) redis.Conn {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(resubscribeDelay):
		}
		if conn, err := s.connect(ctx); err == nil {
			return conn
		}
	}
}

// listen returns, with conn closed, when conn fails or ctx ends.
func (s subscription) listen(ctx context.Context, conn redis.Conn) {
	subscribed := redis.PubSubConn{Conn: conn}
	failed := make(chan struct{})
	go func() {
		defer close(failed)
		for {
			switch event := subscribed.ReceiveWithTimeout(silenceLimit).(type) {
			case redis.Message:
				s.receive(event.Data)
			case error:
				return
			}
		}
	}()
	defer func() { conn.Close(); <-failed }()
	for {
		select {
		case <-time.After(pingInterval):
			_ = subscribed.Ping("") // a failure also ends the receiving
		case <-failed:
			return
		case <-ctx.Done():
			return
		}
	}
}
