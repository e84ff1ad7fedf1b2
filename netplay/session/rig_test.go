package session_test

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/netplay/link"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

// Every test runs in a synctest bubble, which fails it if a goroutine is left.

const ms = time.Millisecond

var (
	goodLink = netsim.Profile{RTT: 40 * ms}
	badLink  = netsim.Profile{RTT: 100 * ms, Jitter: 15 * ms, Loss: 0.05}
)

// network is a host and its guests on a simulated network.
type network struct {
	t        *testing.T
	host     *computer
	listener *netsim.Listener
	profile  netsim.Profile
	seeds    uint64
}

// computer is one session with all that surrounds it.
type computer struct {
	*session.Session
	network *network
	name    string
	toy     *toyGame

	mu      sync.Mutex
	pads    [emu.MaxSeats]emu.Buttons
	shown   int
	onShow  func(emu.Picture) // may be nil
	results []session.Result
	cables  []*netsim.Conn
	offline bool
	// dead has every dial to the computer refused, as when its program has ended.
	dead bool
}

func keyOf(name string) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(name))
	return ed25519.NewKeyFromSeed(seed[:])
}

// busy changes every pad often, and each at its own times.
func busy(frame int) (input emu.Input) {
	for seat := range input.Ports {
		if frame >= 30 {
			input.Ports[seat] = emu.PortInput(emu.Buttons(frame/(7+seat)*(seat+1)) & (emu.ButtonA | emu.ButtonB | emu.ButtonStart | emu.ButtonUp))
		}
	}
	return input
}

// inRoom runs a test with an open room of bots on good links, unless the
// options change that.
func inRoom(t *testing.T, test func(*network), options ...func(*session.HostConfig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		p := &network{t: t, listener: netsim.NewListener(), profile: goodLink}
		p.host = p.newComputer("Host")
		config := session.HostConfig{
			Player: p.host.player(), Access: session.Access{Listener: p.listener, Open: true}, Game: p.host.toy, Settings: room.DefaultSettings(),
		}
		for _, option := range options {
			option(&config)
		}
		s, err := session.Host(config)
		if err != nil {
			t.Fatal(err)
		}
		p.host.adopt(s)
		test(p)
	})
}

func seats(n int) func(*session.HostConfig) {
	return func(c *session.HostConfig) { c.Settings.Seats = n }
}

func frames(n int) func(*session.HostConfig) { return func(c *session.HostConfig) { c.Frames = n } }

func personHosts(c *session.HostConfig) { c.Bot = false }

func person(c *session.JoinConfig) { c.Bot = false }

func spectator(c *session.JoinConfig) { c.Seats.Spectate = true }

func (p *network) newComputer(name string) *computer {
	return &computer{network: p, name: name, toy: newToyGame("toy")}
}

func (c *computer) player() session.Player {
	return session.Player{
		Key: keyOf(c.name), Name: c.name, Bot: true, Frontend: c, Script: busy,
		OnResult: func(result session.Result, _ emu.Console) { c.with(func() { c.results = append(c.results, result) }) },
	}
}

func (c *computer) adopt(s *session.Session) {
	c.Session = s
	c.network.t.Cleanup(func() {
		s.Leave()
		<-s.Done()
	})
}

// startGuest starts a guest, and does not wait for it to get in.
func (p *network) startGuest(name string, options ...func(*session.JoinConfig)) *computer {
	c := p.newComputer(name)
	profile := p.profile
	config := session.JoinConfig{
		Player: c.player(), Game: c.toy,
		Target: session.Target{Dial: func(ctx context.Context) (link.Conn, error) { return c.dial(ctx, profile) }},
	}
	for _, option := range options {
		option(&config)
	}
	c.adopt(session.Join(config))
	return c
}

// join starts a guest, and waits until it is in the room.
func (p *network) join(name string, options ...func(*session.JoinConfig)) *computer {
	p.t.Helper()
	c := p.startGuest(name, options...)
	c.await("a place in the room", 10*time.Second, func(s session.Status) bool { return len(s.Room.Members) > 0 })
	return c
}

func (c *computer) dial(ctx context.Context, profile netsim.Profile) (link.Conn, error) {
	p := c.network
	var seed uint64
	offline, dead := false, false
	if p.host.with(func() { p.seeds++; seed, offline, dead = p.seeds, p.host.offline, p.host.dead }); dead {
		return nil, link.ErrRefused
	}
	if c.with(func() { offline = offline || c.offline }); offline {
		return nil, errors.New("nobody answers")
	}
	conn, err := p.listener.Dial(ctx, profile, seed)
	if err != nil {
		return nil, err
	}
	for _, end := range []*computer{c, p.host} {
		end.with(func() { end.cables = append(end.cables, conn) })
	}
	return conn, nil
}

func (c *computer) with(action func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	action()
}

// unplug silences the computer's links for good, and lets it make no more.
func (c *computer) unplug() {
	c.with(func() {
		c.offline = true
		for _, cable := range c.cables {
			cable.Sever()
		}
	})
}

func (c *computer) plugIn() { c.with(func() { c.offline = false }) }

// kill ends the program without a word to anybody.
func (c *computer) kill() {
	c.unplug()
	c.with(func() { c.dead = true })
	c.Leave()
}

func (c *computer) Input() (input emu.Input) {
	c.with(func() { input = emu.Pads(c.pads[:]...) })
	return input
}

func (c *computer) Show(picture emu.Picture) {
	c.with(func() {
		if c.shown++; c.onShow != nil {
			c.onShow(picture)
		}
	})
}

func (c *computer) Play([]int16, int) {}

func (c *computer) Refresh() (time.Time, time.Duration) { return time.Time{}, 0 }

func (c *computer) id() room.ID { return c.Status().Self }

// await waits for a condition, and gives the status that met it.
func (c *computer) await(what string, limit time.Duration, met func(session.Status) bool) session.Status {
	c.network.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * ms) {
		synctest.Wait()
		status := c.Status()
		if met(status) {
			return status
		}
		if time.Since(start) >= limit {
			c.network.t.Fatalf("%s waited %v in vain for %s; it is %v (error: %v), and its log is\n%s",
				c.name, limit, what, status.Phase, status.Err, c.log())
		}
	}
}

func (c *computer) awaitReconnecting(limit time.Duration) session.Status {
	c.network.t.Helper()
	return c.await("a redial", limit, func(s session.Status) bool { return s.Reconnecting })
}

func (c *computer) awaitPhase(phase session.Phase, limit time.Duration) session.Status {
	c.network.t.Helper()
	return c.await(phase.String(), limit, func(s session.Status) bool { return s.Phase == phase })
}

// awaitResult waits for the end of the computer's nth match, which must be end.
func (c *computer) awaitResult(n int, end session.End, limit time.Duration) (result session.Result) {
	c.network.t.Helper()
	c.await(fmt.Sprintf("the end of match %d", n), limit, func(session.Status) (ended bool) {
		c.with(func() { ended = len(c.results) >= n })
		return ended
	})
	if c.with(func() { result = c.results[n-1] }); result.End != end {
		c.network.t.Fatalf("%s's match %d ended %q (%s), want %q", c.name, n, result.End, result.Sentence, end)
	}
	return result
}

func (c *computer) log() string {
	var text strings.Builder
	for _, entry := range c.Status().Log {
		fmt.Fprintf(&text, "  %s %s %s\n", entry.From, entry.Text, entry.Detail)
	}
	return text.String()
}

func (c *computer) awaitLog(text string) {
	c.network.t.Helper()
	c.await(fmt.Sprintf("%q in the log", text), 5*time.Second, func(s session.Status) bool {
		return slices.ContainsFunc(s.Log, func(e session.LogEntry) bool { return strings.Contains(e.Text, text) })
	})
}

// awaitRefusal waits for the computer to be turned away, and gives the sentence.
func (c *computer) awaitRefusal(reason string) string {
	c.network.t.Helper()
	err := c.awaitPhase(session.Closed, 10*time.Second).Err
	if refusal, ok := errors.AsType[*room.Refusal](err); !ok || string(refusal.Reason) != reason {
		c.network.t.Fatalf("%s closed with %#v, want the refusal %s", c.name, err, reason)
	}
	return err.Error()
}

// expectPlaying checks that the computers run a second of frames in the next second.
func expectPlaying(computers ...*computer) {
	computers[0].network.t.Helper()
	var before []int
	for _, c := range computers {
		before = append(before, c.awaitPhase(session.Playing, 10*time.Second).Match.Frame)
	}
	time.Sleep(time.Second)
	for i, c := range computers {
		c.await("a second's frames", 200*ms, func(s session.Status) bool { return s.Phase == session.Playing && s.Match.Frame >= before[i]+55 })
	}
}

// expectAgreement has the host end the match, and checks that all end alike.
func (p *network) expectAgreement(guests ...*computer) {
	p.t.Helper()
	everyone := append([]*computer{p.host}, guests...)
	var matches []int
	for _, c := range everyone {
		c.with(func() { matches = append(matches, len(c.results)+1) })
	}
	p.host.EndMatch()
	want := p.host.awaitResult(matches[0], session.Finished, 10*time.Second)
	for i, c := range everyone {
		if got := c.awaitResult(matches[i], session.Finished, 5*time.Second); got.Frames != want.Frames || got.Stream == nil && got.Digest != want.Digest {
			p.t.Errorf("%s ended after %d frames with %v, and the host after %d with %v", c.name, got.Frames, got.Digest, want.Frames, want.Digest)
		}
	}
}
