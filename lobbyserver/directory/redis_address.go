package directory

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gomodule/redigo/redis"

	"twoup/netplay/sockets"
)

const (
	defaultRedisPort = "6379"
	// handshakeTimeout is needed because the library's TLS handshake ignores the context.
	handshakeTimeout = 2 * time.Second
)

// errRedisURL does not quote the URL, which may hold a password.
var errRedisURL = errors.New("the address of Redis is not of the form redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE] or unix://[USER:PASSWORD@]/PATH[?db=DATABASE]")

// redisAddress says where a Redis is, and how to log in to it.
type redisAddress struct {
	network, address string
	tls              bool
	user, password   string
	database         int
}

// parseRedisURL is needed because the library's own parser knows no unix://.
func parseRedisURL(text string) (redisAddress, error) {
	u, err := url.Parse(text)
	if err != nil || u.Opaque != "" {
		return redisAddress{}, errRedisURL
	}
	query := u.Query()
	database := query.Get("db")
	delete(query, "db")

	a := redisAddress{tls: u.Scheme == "rediss", user: u.User.Username()}
	a.password, _ = u.User.Password()
	switch u.Scheme {
	case "redis", "rediss":
		a.network, a.address = "tcp", net.JoinHostPort(cmp.Or(u.Hostname(), "localhost"), cmp.Or(u.Port(), defaultRedisPort))
		database = cmp.Or(database, strings.Trim(u.Path, "/"))
	case "unix":
		a.network, a.address = "unix", u.Path
	}
	a.database, err = strconv.Atoi(cmp.Or(database, "0"))
	if err != nil || a.address == "" || len(query) > 0 {
		return redisAddress{}, errRedisURL
	}
	return a, nil
}

func (a redisAddress) dial(ctx context.Context) (redis.Conn, error) {
	return redis.DialContext(ctx, a.network, a.address, redis.DialContextFunc(sockets.DialContext),
		redis.DialUseTLS(a.tls), redis.DialTLSHandshakeTimeout(handshakeTimeout),
		redis.DialUsername(a.user), redis.DialPassword(a.password), redis.DialDatabase(a.database))
}
