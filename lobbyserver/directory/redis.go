package directory

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gomodule/redigo/redis"

	"twoup/lobbyclient/service"
)

// Everything in Redis expires, and comes back with the next renewal if it is lost.
const (
	roomPrefix     = "twoup:1:room:"     // a hash of token, host and entry
	publicKey      = "twoup:1:public"    // a set of room keys, some of them expired
	instancePrefix = "twoup:1:instance:" // a channel of "MAILBOX MESSAGE"

	roomLife = 3 * RenewInterval
	// maxScanned bounds the work of one listing.
	maxScanned = 5000
	// maxConnections bounds the requests that one instance has under way.
	maxConnections = 32
)

// putScript stores a room, unless one is there whose field ARGV[1] differs.
const putScript = `
local room = {token = ARGV[2], host = ARGV[3]}
local old = redis.call('HGET', KEYS[1], ARGV[1])
if old and old ~= room[ARGV[1]] then return 0 end
redis.call('HSET', KEYS[1], 'token', room.token, 'host', room.host, 'entry', ARGV[4])
redis.call('PEXPIRE', KEYS[1], ARGV[5])
redis.call(ARGV[4] == '' and 'SREM' or 'SADD', KEYS[2], KEYS[1])
redis.call('PEXPIRE', KEYS[2], ARGV[5])
return 1`

const releaseScript = `
if redis.call('HGET', KEYS[1], 'host') ~= ARGV[1] then return 0 end
redis.call('SREM', KEYS[2], KEYS[1])
return redis.call('DEL', KEYS[1])`

const listScript = `
local entries = {}
for _, key in ipairs(redis.call('SRANDMEMBER', KEYS[1], ARGV[1])) do
	local entry = redis.call('HGET', key, 'entry')
	if entry then entries[#entries + 1] = entry else redis.call('SREM', KEYS[1], key) end
end
return entries`

type shared struct {
	pool               *redis.Pool
	put, release, list *redis.Script
	unsubscribe        func()
}

// InRedis returns a directory shared with other instances, whose messages for
// this one go to deliver.
func InRedis(ctx context.Context, url, instance string, deliver func(Mailbox, service.Message)) (Directory, error) {
	server, err := parseRedisURL(url)
	if err != nil {
		return nil, err
	}
	unsubscribe, err := subscription{server, instancePrefix + instance, func(payload []byte) {
		to, body, _ := bytes.Cut(payload, []byte(" "))
		if m, err := service.Decode(body); err == nil {
			deliver(Mailbox(to), m)
		}
	}}.start(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot use Redis at %s: %w", server.address, err)
	}
	pool := &redis.Pool{
		DialContext: server.dial, MaxIdle: maxConnections, MaxActive: maxConnections, Wait: true,
		// Without this, each connection from before a restart of Redis would fail one request.
		TestOnBorrowContext: func(ctx context.Context, conn redis.Conn, _ time.Time) error {
			_, err := redis.DoContext(conn, ctx, "PING")
			return err
		},
	}
	return &shared{
		pool: pool, unsubscribe: unsubscribe,
		put: redis.NewScript(2, putScript), release: redis.NewScript(2, releaseScript), list: redis.NewScript(1, listScript),
	}, nil
}

func (s *shared) do(ctx context.Context, command string, args ...any) (reply any, err error) {
	conn, err := s.pool.GetContext(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return redis.DoContext(conn, ctx, command, args...)
}

func (s *shared) run(ctx context.Context, script *redis.Script, keysAndArgs ...any) (reply any, err error) {
	conn, err := s.pool.GetContext(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return script.DoContext(ctx, conn, keysAndArgs...)
}

func roomKey(code service.Code) string { return roomPrefix + code.String() }

func (s *shared) Claim(ctx context.Context, r Room) error { return s.store(ctx, r, "token") }
func (s *shared) Renew(ctx context.Context, r Room) error { return s.store(ctx, r, "host") }

func (s *shared) store(ctx context.Context, r Room, mustMatch string) error {
	var entry []byte
	if r.Public {
		entry, _ = json.Marshal(r.Entry) // nothing in it can fail
	}
	stored, err := redis.Bool(s.run(ctx, s.put, roomKey(r.Code), publicKey, mustMatch, r.Token[:], string(r.Host), entry, roomLife.Milliseconds()))
	if err == nil && !stored {
		return service.CodeTaken
	}
	return err
}

func (s *shared) Release(ctx context.Context, r Room) error {
	_, err := s.run(ctx, s.release, roomKey(r.Code), publicKey, string(r.Host))
	return err
}

func (s *shared) Find(ctx context.Context, code service.Code) (Mailbox, error) {
	host, err := redis.String(s.do(ctx, "HGET", roomKey(code), "host"))
	if errors.Is(err, redis.ErrNil) {
		return "", service.NoSuchRoom
	}
	return Mailbox(host), err
}

func (s *shared) Public(ctx context.Context) ([]service.Entry, error) {
	texts, err := redis.ByteSlices(s.run(ctx, s.list, publicKey, maxScanned))
	var entries []service.Entry
	for _, text := range texts {
		var e service.Entry
		if json.Unmarshal(text, &e) == nil {
			entries = append(entries, e)
		}
	}
	return entries, err
}

func (s *shared) Forward(ctx context.Context, to Mailbox, m service.Message) error {
	instance, _, _ := strings.Cut(string(to), ".")
	listeners, err := redis.Int(s.do(ctx, "PUBLISH", instancePrefix+instance, string(to)+" "+string(m.Encode())))
	if err == nil && listeners == 0 {
		return service.NoSuchRoom
	}
	return err
}

func (s *shared) Check(ctx context.Context) error {
	_, err := s.do(ctx, "PING")
	return err
}

func (s *shared) Close() error {
	s.unsubscribe()
	return s.pool.Close()
}
