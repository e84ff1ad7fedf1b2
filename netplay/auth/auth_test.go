package auth

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/netsim"
)

func privateKey(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
}

var (
	hostKey, guestKey, strangerKey = privateKey(1), privateKey(2), privateKey(3)
	invite                         = Secret{1}
)

func accepting(passes ...Pass) func() []Pass { return func() []Pass { return passes } }

func holding(pass Pass) func() Pass { return func() Pass { return pass } }

// fakeGroup has one roster to tell, and keeps the one that it is told.
type fakeGroup struct {
	removed     Key
	own, merged string
}

func (g *fakeGroup) Allows(peer Key) bool { return peer != g.removed }
func (g *fakeGroup) Roster() []byte       { return []byte(g.own) }

func (g *fakeGroup) Merge(_ Key, roster []byte) error {
	g.merged = string(roster)
	return nil
}

func pipe(t *testing.T) (guest, host link.Conn) {
	t.Helper()
	g, h := netsim.Pipe(netsim.Profile{RTT: 50 * time.Millisecond}, 1)
	t.Cleanup(func() { g.Close(); h.Close() })
	return g, h
}

type outcome struct {
	pending           *PendingGuest
	host              Key
	hostErr, guestErr error
}

// meet runs both sides, each hanging up when it fails.
func meet(ctx context.Context, authenticator *Authenticator, hostConn link.Conn, g Guest, guestConn link.Conn, decide func(*PendingGuest, context.Context) error) outcome {
	var o outcome
	examined := make(chan struct{})
	go func() {
		defer close(examined)
		if o.pending, o.hostErr = authenticator.Authenticate(ctx, hostConn); o.hostErr == nil {
			o.hostErr = decide(o.pending, ctx)
		} else {
			hostConn.Close()
		}
	}()
	if o.host, o.guestErr = Join(ctx, guestConn, g); o.guestErr != nil {
		guestConn.Close()
	}
	<-examined
	return o
}

func reasonOf(err error) Reason {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}

func TestWhoGetsIn(t *testing.T) {
	for name, tc := range map[string]struct {
		room    HostConfig
		guest   Guest
		refused Reason
		knows   bool
	}{
		"no secret at all":           {},
		"right password":             {room: HostConfig{Password: "pw"}, guest: Guest{Password: "pw"}, knows: true},
		"accents composed otherwise": {room: HostConfig{Password: "caf\u00e9"}, guest: Guest{Password: "cafe\u0301"}, knows: true},
		"wrong password":             {room: HostConfig{Password: "pw"}, guest: Guest{Password: "PW"}, refused: WrongPassword},
		"missing password":           {room: HostConfig{Password: "pw"}, refused: WrongPassword},
		"host dodges the password":   {guest: Guest{Password: "pw"}, refused: NoPassword},
		"known host drops password":  {guest: Guest{Password: "pw", HostKey: KeyOf(hostKey)}},
		"invite for password":        {room: HostConfig{Password: "pw", Passes: accepting(Pass{Secret: invite})}, guest: Guest{Pass: holding(Pass{Secret: invite})}, knows: true},
		"old invite":                 {room: HostConfig{Passes: accepting(Pass{Secret: Secret{2}})}, guest: Guest{Pass: holding(Pass{Secret: invite})}, refused: InviteRevoked},
		"invite to room without":     {guest: Guest{HostKey: KeyOf(hostKey), Pass: holding(Pass{Secret: invite})}},
		"invite to password alone":   {room: HostConfig{Password: "pw"}, guest: Guest{HostKey: KeyOf(hostKey), Pass: holding(Pass{Secret: invite})}, refused: InviteRevoked},
		"invite and password":        {room: HostConfig{Password: "pw"}, guest: Guest{HostKey: KeyOf(hostKey), Password: "pw", Pass: holding(Pass{Secret: invite})}, knows: true},
		"another host":               {guest: Guest{HostKey: KeyOf(strangerKey)}, refused: HostKeyChanged},
		"another version":            {room: HostConfig{Version: 2}, refused: VersionMismatch},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				tc.room.Key, tc.guest.Key, tc.guest.Name = hostKey, guestKey, "Zoë"
				guest, host := pipe(t)
				o := meet(t.Context(), NewAuthenticator(tc.room), host, tc.guest, guest, (*PendingGuest).Admit)
				if tc.refused != "" {
					if reasonOf(o.guestErr) != tc.refused || o.pending != nil {
						t.Errorf("%+v, want the guest refused with %s", o, tc.refused)
					}
				} else if a := o.pending; o.guestErr != nil || o.hostErr != nil || o.host != KeyOf(hostKey) ||
					a.Key != KeyOf(guestKey) || a.Name != "Zoë" || a.KnowsSecret != tc.knows {
					t.Errorf("%+v with pending %+v", o, a)
				}
			})
		})
	}
}

func TestOnlyMembersSwapRosters(t *testing.T) {
	for name, tc := range map[string]struct {
		host, guest fakeGroup
		guestSecret Secret
		refused     Reason
	}{
		"members":       {guestSecret: invite},
		"another code":  {guestSecret: Secret{2}, refused: CodeWithdrawn},
		"removed guest": {guestSecret: invite, host: fakeGroup{removed: KeyOf(guestKey)}, refused: CodeWithdrawn},
		"removed host":  {guestSecret: invite, guest: fakeGroup{removed: KeyOf(hostKey)}, refused: CodeWithdrawn},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				tc.host.own, tc.guest.own = "host's", "guest's"
				authenticator := NewAuthenticator(HostConfig{Key: hostKey, Password: "pw", Passes: accepting(Pass{invite, &tc.host})})
				guest, host := pipe(t)
				o := meet(t.Context(), authenticator, host, Guest{Key: guestKey, Pass: holding(Pass{tc.guestSecret, &tc.guest})}, guest, (*PendingGuest).Admit)
				want := [2]string{"guest's", "host's"}
				if tc.refused != "" {
					want = [2]string{}
				}
				if got := [2]string{tc.host.merged, tc.guest.merged}; got != want || reasonOf(o.guestErr) != tc.refused {
					t.Errorf("merged %q with error %v, want %q and %q", got, o.guestErr, want, tc.refused)
				}
			})
		})
	}
}

func TestBothSidesLearnWhoMustUpdate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		guest, host := pipe(t)
		o := meet(t.Context(), NewAuthenticator(HostConfig{Version: 2, Key: hostKey}), host, Guest{Version: 1, Key: guestKey}, guest, nil)
		if !strings.Contains(o.guestErr.Error(), "you need a newer") || !strings.Contains(o.hostErr.Error(), "the guest needs a newer") {
			t.Errorf("guest: %v; host: %v", o.guestErr, o.hostErr)
		}
	})
}

func TestGuestOnHoldWaitsForTheVerdict(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		guest, host := pipe(t)
		held := false
		o := meet(t.Context(), NewAuthenticator(HostConfig{Key: hostKey}), host, Guest{Key: guestKey, OnHold: func() { held = true }}, guest,
			func(a *PendingGuest, ctx context.Context) error {
				err := a.Hold(ctx)
				time.Sleep(time.Hour)
				return errors.Join(err, a.Refuse(ctx, "room_full"))
			})
		if !held || reasonOf(o.guestErr) != "room_full" {
			t.Errorf("held %v, then %v", held, o.guestErr)
		}
	})
}

func TestSilentPeerIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, host := pipe(t)
		guest, _ := pipe(t)
		_, hostErr := NewAuthenticator(HostConfig{Key: hostKey}).Authenticate(t.Context(), host)
		_, guestErr := Join(t.Context(), guest, Guest{Key: guestKey})
		if !errors.Is(hostErr, ErrSilent) || !errors.Is(guestErr, ErrSilent) {
			t.Errorf("host: %v; guest: %v", hostErr, guestErr)
		}
	})
}

func TestProofsDoNotSurviveAManInTheMiddle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		guest, middleAsHost := pipe(t)
		middleAsGuest, host := pipe(t)
		forward := func(from, to link.Conn) {
			for msg, err := from.Receive(t.Context()); err == nil && to.Send(t.Context(), msg) == nil; {
				msg, err = from.Receive(t.Context())
			}
		}
		go forward(middleAsHost, middleAsGuest)
		go forward(middleAsGuest, middleAsHost)
		o := meet(t.Context(), NewAuthenticator(HostConfig{Key: hostKey, Passes: accepting(Pass{Secret: invite})}), host, Guest{Key: guestKey, Pass: holding(Pass{Secret: invite})}, guest, (*PendingGuest).Admit)
		if !errors.Is(o.hostErr, ErrBadProof) || o.guestErr == nil {
			t.Errorf("host: %v; guest: %v", o.hostErr, o.guestErr)
		}
	})
}

// tampering flips one bit of the bytes that one side sends.
type tampering struct {
	link.Conn
	offset int // negative once flipped
}

func (c *tampering) Send(ctx context.Context, msg []byte) error {
	if msg = bytes.Clone(msg); c.offset >= 0 && c.offset < len(msg) {
		msg[c.offset] ^= 1
	}
	c.offset -= len(msg)
	return c.Conn.Send(ctx, msg)
}

func TestEveryByteIsCovered(t *testing.T) {
	authenticator := NewAuthenticator(HostConfig{Key: hostKey, Passes: accepting(Pass{Secret: invite})})
	for side := range 2 {
		for offset, flipped := 0, true; flipped; offset++ {
			synctest.Test(t, func(t *testing.T) {
				var ends [2]link.Conn
				ends[0], ends[1] = pipe(t)
				tamper := &tampering{ends[side], offset}
				ends[side] = tamper
				o := meet(t.Context(), authenticator, ends[1], Guest{Key: guestKey, Name: "Ann", Pass: holding(Pass{Secret: invite})}, ends[0], (*PendingGuest).Admit)
				if flipped = tamper.offset < 0; flipped == (o.guestErr == nil) {
					t.Errorf("side %d, byte %d, flipped %v: %v", side, offset, flipped, o.guestErr)
				}
			})
		}
	}
}

// pretend plays a host that holds its own key but not the secret, and that
// builds its proof from the guest's.
func pretend(ctx context.Context, conn link.Conn, forge func(transcript, proof) proof) {
	c := challenge{Preamble: newPreamble(0), Host: KeyOf(guestKey)}
	_ = conn.Send(ctx, encode(c))
	msg, _ := conn.Receive(ctx)
	a, _ := decodeAnswer(msg)
	local, remote := conn.Fingerprints()
	_ = (&PendingGuest{conn: conn, hostProof: forge(newTranscript(local, remote, c, &a), a.proof)}).Admit(ctx)
}

func TestFalseHostCannotProveTheSecret(t *testing.T) {
	for name, forge := range map[string]func(transcript, proof) proof{
		"reflected": func(_ transcript, guests proof) proof { return guests },
		"no secret": func(t transcript, _ proof) proof { return t.prove(hostPurpose, guestKey, nil) },
		"wrong key": func(t transcript, _ proof) proof { return t.prove(hostPurpose, strangerKey, invite[:]) },
	} {
		synctest.Test(t, func(t *testing.T) {
			guest, host := pipe(t)
			go pretend(t.Context(), host, forge)
			if _, err := Join(t.Context(), guest, Guest{Key: guestKey, Pass: holding(Pass{Secret: invite})}); !errors.Is(err, ErrBadProof) {
				t.Errorf("%s: %v, want ErrBadProof", name, err)
			}
		})
	}
}

// claiming makes an honestly signed answer with any credential and secret.
func claiming(ctx context.Context, conn link.Conn, kind credential, secret []byte) {
	msg, _ := conn.Receive(ctx)
	c, _ := decodeChallenge(msg)
	a := answer{answerHeader: answerHeader{Preamble: c.Preamble, Guest: KeyOf(guestKey), Credential: kind}}
	local, remote := conn.Fingerprints()
	a.proof = newTranscript(remote, local, c, &a).prove(guestPurpose, guestKey, secret)
	_ = conn.Send(ctx, a.encode())
}

func TestEmptySecretsOpenNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		locked, open := NewAuthenticator(HostConfig{Key: hostKey, Password: "pw"}), NewAuthenticator(HostConfig{Key: hostKey})
		for _, tc := range []struct {
			authenticator *Authenticator
			kind          credential
		}{{locked, noCredential}, {locked, passwordCredential}, {locked, inviteCredential}, {open, passwordCredential}, {open, inviteCredential}} {
			guest, host := pipe(t)
			go claiming(t.Context(), guest, tc.kind, nil)
			if _, err := tc.authenticator.Authenticate(t.Context(), host); reasonOf(err) == "" {
				t.Errorf("credential %d, locked %v: %v, want a refusal", tc.kind, tc.authenticator == locked, err)
			}
		}
	})
}

// elsewhere is a link from another address than a pipe's.
type elsewhere struct{ link.Conn }

func (elsewhere) Path() link.Path { return link.Path{Remote: netip.MustParseAddrPort("192.0.2.1:1")} }

func TestGuessingIsSlowedOnlyForTheGuesser(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const guesses = guessBurst + 30
		authenticator, start := NewAuthenticator(HostConfig{Key: hostKey, Password: "pw"}), time.Now()
		for i := range guesses {
			guest, host := pipe(t)
			go claiming(t.Context(), guest, passwordCredential, []byte{byte(i)})
			if _, err := authenticator.Authenticate(t.Context(), host); reasonOf(err) != WrongPassword {
				t.Fatal(err)
			}
		}
		if took := time.Since(start); took < 29*guessInterval {
			t.Errorf("%d guesses took %v", guesses, took)
		}
		guest, host := pipe(t)
		start = time.Now()
		o := meet(t.Context(), authenticator, elsewhere{host}, Guest{Key: guestKey, Password: "pw"}, guest, (*PendingGuest).Admit)
		if took := time.Since(start); o.guestErr != nil || took > guessInterval/5 {
			t.Errorf("a friend at another address got %v after %v", o.guestErr, took)
		}
	})
}

func TestKeysHaveTextForms(t *testing.T) {
	key := KeyOf(hostKey)
	if s := key.String(); !regexp.MustCompile(`^(\w{4}-){3}\w{4}$`).MatchString(s) || s == KeyOf(guestKey).String() {
		t.Errorf("fingerprint %q", s)
	}
	var back Key
	text, _ := key.MarshalText()
	if err := back.UnmarshalText(text); err != nil || back != key || back.UnmarshalText(text[1:]) == nil {
		t.Errorf("%s came back as %v, %v, or was taken when cut short", text, back, err)
	}
}

func FuzzMessages(f *testing.F) {
	f.Add(encode(challenge{Preamble: newPreamble(1)}))
	f.Add((&answer{name: "Ann"}).encode())
	f.Add([]byte("Rroom_full"))
	f.Fuzz(func(t *testing.T, msg []byte) {
		_, _ = versionOf(msg)
		_, _ = decodeChallenge(msg)
		if a, err := decodeAnswer(msg); err == nil && !bytes.Equal(a.encode(), msg) {
			t.Errorf("% x came back as % x", msg, a.encode())
		}
		if _, err := decodeVerdict(msg); err != nil && strings.ContainsAny(err.Error(), "\x1b\n\r") {
			t.Errorf("%q", err)
		}
	})
}
