package auth

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	// stepTimeout bounds the wait for a message that needs no person's decision.
	stepTimeout = 20 * time.Second

	// These limit how fast one address may try passwords, over all its links.
	guessInterval = time.Second
	guessBurst    = 16
)

// ErrSilent is the error of a peer that connected and then said nothing.
var ErrSilent = errors.New("the peer connected but did not say who it is")

// HostConfig describes a host and the secrets of its room.
type HostConfig struct {
	// Version is the netplay protocol's. Guests must speak the same.
	Version uint16
	Key     ed25519.PrivateKey
	// Password, unless empty, is demanded of every guest without a Pass.
	Password string
	// Passes, unless nil, gives the passes that the room accepts at this moment.
	// Any goroutine may call it.
	Passes func() []Pass
}

// Authenticator is the host's side of the handshake, for all the guests of one room. It is safe for concurrent use.
type Authenticator struct {
	version  uint16
	key      ed25519.PrivateKey
	salt     salt
	password []byte // stretched, or nil
	passes   func() []Pass

	mu sync.Mutex
	// guesses has a rate limit for each address that has tried a password lately.
	guesses map[netip.Prefix]*rate.Limiter
}

// NewAuthenticator prepares a room's side of the handshake. Stretching a password takes about 0.1 s.
func NewAuthenticator(cfg HostConfig) *Authenticator {
	h := &Authenticator{
		version: cfg.Version,
		key:     cfg.Key,
		passes:  cfg.Passes,
		guesses: map[netip.Prefix]*rate.Limiter{},
	}
	rand.Read(h.salt[:])
	if cfg.Password != "" {
		h.password = stretch(cfg.Password, KeyOf(cfg.Key), h.salt)
	}
	return h
}

// PendingGuest is a guest that has proved its key, and waits for Admit or Refuse.
type PendingGuest struct {
	Key Key
	// Name is valid UTF-8 of at most MaxName bytes, and otherwise unchecked.
	Name string
	// KnowsSecret is set if the guest proved the password or a Pass. It is clear
	// only in a room without a password.
	KnowsSecret bool

	conn      link.Conn
	pass      Pass
	hostProof proof
}

// Authenticate challenges the guest on conn. A guest with another version or the
// wrong secret is told so, and the error is a *Refusal. The caller closes conn.
func (h *Authenticator) Authenticate(ctx context.Context, conn link.Conn) (*PendingGuest, error) {
	var passes []Pass
	if h.passes != nil {
		passes = h.passes()
	}
	c := challenge{
		Preamble: newPreamble(h.version), Host: KeyOf(h.key), Salt: h.salt, HasPassword: h.password != nil,
		TakesInvites: slices.ContainsFunc(passes, func(p Pass) bool { return p.credential() == inviteCredential }),
	}
	rand.Read(c.Nonce[:])
	if err := conn.Send(ctx, encode(c)); err != nil {
		return nil, err
	}
	msg, version, err := receiveFirst(ctx, conn)
	if err != nil {
		return nil, err
	}
	if version != h.version {
		return nil, versionRefusal("guest", version, h.version) // the guest learns the same from the challenge
	}
	a, err := decodeAnswer(msg)
	if err != nil {
		return nil, err
	}
	local, remote := conn.Fingerprints()
	t := newTranscript(local, remote, c, &a)
	if !t.signedBy(guestPurpose, a.Guest, a.proof) {
		return nil, ErrBadProof
	}

	guest := &PendingGuest{Key: a.Guest, Name: a.name, conn: conn}
	var secret []byte
	var refusal Reason
	if a.Credential == inviteCredential || a.Credential == groupCredential {
		guest.pass, refusal = checkPass(passes, t, &a)
		secret = guest.pass.Secret[:]
	} else {
		if a.Credential == passwordCredential {
			if err := h.guessesOf(conn).Wait(ctx); err != nil {
				return nil, err
			}
		}
		secret = h.password
		if (a.Credential == passwordCredential) != c.HasPassword || !t.hasMAC(guestPurpose, secret, a.proof) {
			refusal = WrongPassword
		}
	}
	if refusal != "" {
		if err := guest.Refuse(ctx, refusal); err != nil {
			return nil, err
		}
		return nil, &Refusal{Reason: refusal}
	}
	guest.KnowsSecret = secret != nil
	guest.hostProof = t.prove(hostPurpose, h.key, secret)
	return guest, nil
}

// checkPass finds the pass that a guest has proved, or the reason to refuse the guest.
func checkPass(passes []Pass, t transcript, a *answer) (Pass, Reason) {
	for _, p := range passes {
		proved := p.credential() == a.Credential && t.hasMAC(guestPurpose, p.Secret[:], a.proof)
		if proved && (p.Group == nil || p.Group.Allows(a.Guest)) {
			return p, ""
		}
	}
	if a.Credential == groupCredential {
		return Pass{}, CodeWithdrawn
	}
	return Pass{}, InviteRevoked
}

// guessesOf is the rate limit on password guesses from a link's address. With one
// limit for all addresses, a stranger who kept guessing would keep out the
// guests who know the password.
func (h *Authenticator) guessesOf(conn link.Conn) *rate.Limiter {
	from := sockets.Subscriber(conn.Path().Remote.Addr())
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.guesses, func(_ netip.Prefix, allowance *rate.Limiter) bool { return allowance.Tokens() >= guessBurst })
	if h.guesses[from] == nil {
		h.guesses[from] = rate.NewLimiter(rate.Every(guessInterval), guessBurst)
	}
	return h.guesses[from]
}

// Hold tells the guest that a person has to decide, so that it waits.
func (a *PendingGuest) Hold(ctx context.Context) error {
	return a.conn.Send(ctx, []byte{verdictHold})
}

// Admit lets the guest in, and proves the host to it.
func (a *PendingGuest) Admit(ctx context.Context) error {
	if err := a.conn.Send(ctx, append([]byte{verdictAdmit}, encode(a.hostProof)...)); err != nil {
		return err
	}
	return a.pass.swapRosters(ctx, a.conn, a.Key)
}

// Refuse tells the guest why it stays out.
func (a *PendingGuest) Refuse(ctx context.Context, reason Reason) error {
	return a.conn.Send(ctx, append([]byte{verdictRefuse}, reason...))
}

// receiveInTime waits for a message that the peer should send at once.
func receiveInTime(ctx context.Context, conn link.Conn) ([]byte, error) {
	step, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	msg, err := conn.Receive(step)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, ErrSilent
	}
	return msg, err
}

// receiveFirst waits for the peer's first message, which gives its version.
func receiveFirst(ctx context.Context, conn link.Conn) (msg []byte, version uint16, err error) {
	if msg, err = receiveInTime(ctx, conn); err != nil {
		return nil, 0, err
	}
	version, err = versionOf(msg)
	return msg, version, err
}
