package directory

import (
	"errors"
	"testing"
)

func TestEveryFormOfRedisURL(t *testing.T) {
	for text, want := range map[string]redisAddress{
		"redis://":                          {network: "tcp", address: "localhost:6379"},
		"redis://rooms.example/":            {network: "tcp", address: "rooms.example:6379"},
		"redis://[::1]":                     {network: "tcp", address: "[::1]:6379"},
		"redis://:p%40ss@[::1]:7000/2":      {network: "tcp", address: "[::1]:7000", password: "p@ss", database: 2},
		"rediss://ann:b@rooms.example?db=3": {network: "tcp", address: "rooms.example:6379", tls: true, user: "ann", password: "b", database: 3},
		"unix:///run/redis.sock":            {network: "unix", address: "/run/redis.sock"},
		"unix://ann:b@/run/redis.sock?db=4": {network: "unix", address: "/run/redis.sock", user: "ann", password: "b", database: 4},
	} {
		if got, err := parseRedisURL(text); got != want || err != nil {
			t.Errorf("%s is %+v (%v), want %+v", text, got, err, want)
		}
	}
	for _, text := range []string{"localhost:6379", "redis:host", "http://host", "unix://", "redis://host/first", "redis://:secret@host:port", "redis://host?pool_size=5"} {
		if got, err := parseRedisURL(text); !errors.Is(err, errRedisURL) {
			t.Errorf("%s is %+v (%v), want it refused", text, got, err)
		}
	}
}
