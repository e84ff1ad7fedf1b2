package lobbyclient

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"twoup/lobbyclient/invite"
	"twoup/lobbyclient/lan"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
	"twoup/netplay/sockets"
	"twoup/netplay/wait"
)

const (
	// replyTimeout is for the reply to be sent, read and pasted.
	replyTimeout = 30 * time.Minute
	// bothSymmetricTimeout replaces replyTimeout when both routers are symmetric NATs.
	bothSymmetricTimeout = 20 * time.Second
)

var (
	errNoAnswer  = errors.New("the host did not answer at the invite's addresses: check that its room is open, and that your firewall lets UDP out")
	errNoReplyIn = errors.New("the host never got through: its room may be closed, or one of your routers needs a relay, which the connection check can tell")
)

func (c *Client) routeByInvite(i invite.Invite) (*Route, error) {
	if i.Online.Server == "" && c.RelayOnly {
		return nil, errors.New(`this invite names no service, so it cannot be used with "relay only" on`)
	}
	if c.RelayOnly {
		i.Addresses = nil
	}
	r := c.newRoute(i.String(), viaInvite)
	r.HostKey, r.Remembered = i.Host, false
	r.pass = func() auth.Pass { return auth.Pass{Secret: i.Secret} }
	r.dial = func(ctx context.Context) (link.Conn, error) { return r.dialInvite(ctx, i) }
	return r, nil
}

func (r *Route) dialInvite(ctx context.Context, i invite.Invite) (link.Conn, error) {
	r.report("Calling the host")
	if len(i.Addresses) == 0 {
		if i.Online.Server == "" {
			return nil, errNoAnswer
		}
		return r.client.dialService(ctx, i.Online, r.report)
	}
	serviceFailed := make(chan struct{})
	var serviceErr error
	conn, err := dialFirst(ctx,
		func(ctx context.Context) (link.Conn, error) { return r.dialAddresses(ctx, i, serviceFailed) },
		func(ctx context.Context) (link.Conn, error) { return r.dialOnLAN(ctx, i) },
		func(ctx context.Context) (conn link.Conn, err error) {
			if err = ErrNoServer; i.Online.Server != "" && wait.For(ctx, r.client.timing.serviceDelay) {
				conn, err = r.client.dialService(ctx, i.Online, r.report)
				serviceErr = err
			}
			if err != nil {
				close(serviceFailed)
			}
			return conn, err
		},
	)
	if err != nil && serviceErr != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w; and online, %w", err, serviceErr)
	}
	return conn, err
}

// dialFirst runs several dials at once, and returns the first link. If all fail, the
// error is that of the first dial.
func dialFirst(ctx context.Context, dials ...dialFunc) (winner link.Conn, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	conns, errs := make(chan link.Conn, len(dials)), make([]error, len(dials))
	var trying sync.WaitGroup
	for n, try := range dials {
		trying.Go(func() {
			var conn link.Conn
			if conn, errs[n] = try(ctx); errs[n] == nil {
				conns <- conn
				cancel()
			}
		})
	}
	trying.Wait()
	close(conns)
	winner, won := <-conns
	for runnerUp := range conns {
		runnerUp.Close()
	}
	if !won {
		return nil, errs[0]
	}
	return winner, nil
}

// dialAddresses keeps calling the invite's addresses. When all else has failed,
// it shows the reply with which the host can open its router to this socket.
func (r *Route) dialAddresses(ctx context.Context, i invite.Invite, serviceFailed <-chan struct{}) (link.Conn, error) {
	dialer, err := r.client.Transport.NewDialer()
	if err != nil {
		return nil, err
	}
	calling, giveUp := context.WithCancelCause(ctx)
	var replying sync.WaitGroup
	replying.Go(func() {
		if wait.For(calling, r.client.timing.replyAfter) {
			select {
			case <-serviceFailed:
				giveUp(r.offerReply(calling, dialer, i))
			case <-calling.Done():
			}
		}
	})
	conn, err := dialer.Dial(calling, i.Addresses)
	if err != nil && calling.Err() != nil {
		err = context.Cause(calling)
	}
	giveUp(nil)
	replying.Wait()
	return conn, err
}

// offerReply returns, with the reason, when it is time to give up.
func (r *Route) offerReply(ctx context.Context, dialer *rtc.Dialer, i invite.Invite) error {
	var own link.Location
	if !r.reached.Load() { // a reply is of no use for getting back into a match
		seen := askSTUN(ctx, dialer, r.client.STUNServers())
		own = locationOf(dialer, seen, nil)
		own.Addrs = slices.DeleteFunc(own.Addrs, func(a netip.AddrPort) bool { return !sockets.IsPublic(a.Addr()) && !slices.Contains(seen, a) })
	}
	if len(own.Addrs) == 0 {
		wait.For(ctx, r.client.timing.noReplyTimeout)
		return errNoAnswer
	}
	r.progress.Store(&Progress{Step: "Waiting for the host to paste your reply", Reply: i.Reply(own).String()})
	timeout, failure := replyTimeout, errNoReplyIn
	overIPv6 := hasPublicIPv6(own) && hasPublicIPv6(i.Location())
	if own.Symmetric && i.Symmetric && !overIPv6 {
		// A reply can then only show the host what is wrong.
		timeout, failure = bothSymmetricTimeout, rtc.ErrBothSymmetric
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	dialer.Punch(ctx, own, i.Location())
	<-ctx.Done()
	return failure
}

// dialOnLAN finds the host on a local network where its address has changed
// since it made the invite.
func (r *Route) dialOnLAN(ctx context.Context, i invite.Invite) (link.Conn, error) {
	if !wait.For(ctx, r.client.timing.serviceDelay) {
		return nil, ctx.Err()
	}
	browser, err := lan.Browse()
	if err != nil {
		return nil, err
	}
	wait.For(ctx, lan.SearchTime)
	rooms, _ := browser.Rooms() // dialAddresses gives the more useful error
	browser.Close()
	for _, found := range rooms {
		if found.Key == i.Host && !slices.Contains(i.Addresses, found.Addresses[0]) {
			return r.client.Transport.Dial(ctx, link.AddressOf(found.Addresses[0]))
		}
	}
	return nil, errNoAnswer
}
