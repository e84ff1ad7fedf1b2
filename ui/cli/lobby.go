package cli

import (
	"bufio"
	"errors"
	"io"
	"net/netip"
	"strings"
	"time"

	"twoup/lobbyclient"
	"twoup/lobbyclient/service"
	"twoup/saves"
)

const progressPoll = 100 * time.Millisecond

// stunFlag replaces the player's STUN servers for one run.
type stunFlag struct {
	STUN []string `name:"stun" placeholder:"HOST[:PORT]" help:"STUN servers, asked only for an invite, a reply or a check; off asks none."`
}

// lobbyFlags override the player's preferences in host and join.
type lobbyFlags struct {
	Server    service.Server `placeholder:"URL" help:"The online service."`
	RelayOnly bool           `help:"Online, hide your address behind the service's relay."`
	stunFlag
}

func (f lobbyFlags) preferences() lobbyclient.Preferences {
	return lobbyclient.Preferences{Server: f.Server, RelayOnly: f.RelayOnly, STUN: f.STUN}
}

func (a *app) lobby(store *saves.Store, name string, flags lobbyclient.Preferences) *lobbyclient.Client {
	client, news := lobbyclient.New(store, name)
	if news != nil {
		a.sayf("* %v", news)
	}
	client.Override(flags)
	return client
}

type (
	roomResult struct {
		Room service.Code `json:"room"`
	}
	mappedResult struct {
		Mapped netip.AddrPort `json:"mapped"`
	}
	inviteResult struct {
		Invite string `json:"invite"`
	}
	replyResult struct {
		Reply string `json:"reply"`
	}
)

// reportListener prints what comes of a listener's tasks until done. It fails if the
// room cannot go online in the first place.
func (a *app) reportListener(listener *lobbyclient.Listener, done <-chan struct{}) error {
	var last lobbyclient.ListenerStatus
	for {
		now, changed := listener.Watch()
		if now.Online.State == lobbyclient.Failed && now.Online.Value == (service.Place{}) {
			return now.Online.Err
		}
		for _, err := range []error{
			reportTask(a, "LAN", last.LAN, now.LAN, nil),
			reportTask(a, "Online", last.Online, now.Online, roomResult{now.Online.Value.Code}),
			reportTask(a, "Port", last.Mapping, now.Mapping, mappedResult{now.Mapping.Value}),
			reportTask(a, "Invite", last.Invite, now.Invite, inviteResult{now.Invite.Value}),
		} {
			if err != nil {
				return err
			}
		}
		if now.Obstacle != nil && !errors.Is(now.Obstacle, last.Obstacle) {
			a.sayf("* A friend cannot get in: %v.", now.Obstacle)
		}
		if now.MappingWouldHelp && !last.MappingWouldHelp {
			a.sayf("* Your router offers to open the port: host with --upnp.")
		}
		last = now
		select {
		case <-changed:
		case <-done:
			return nil
		}
	}
}

func reportTask[T comparable](a *app, name string, last, now lobbyclient.Task[T], result any) error {
	switch {
	case now.Err != nil && last.Err == nil:
		a.sayf("* %s: %v.", name, now.Err)
	case now.State == lobbyclient.Ready && last.State == lobbyclient.Failed:
		a.sayf("* %s: working again.", name)
	}
	if now.State == lobbyclient.Ready && now.Value != last.Value {
		return a.print(result)
	}
	return nil
}

// takeReplies reads friends' replies to the invite, one a line.
func (a *app) takeReplies(listener *lobbyclient.Listener, input io.Reader) {
	for lines := bufio.NewScanner(input); lines.Scan(); {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		if err := listener.TakeReply(lines.Text()); err != nil {
			a.sayf("* Reply: %v.", err)
		}
	}
}

// reportEntry follows a guest until it is in the room: it prints a reply if one
// is needed.
func (a *app) reportEntry(guest *lobbyclient.Guest) error {
	for replied := false; ; {
		select {
		case err := <-guest.Remembered():
			if err != nil {
				a.sayf("* %v", err)
			}
			return nil
		case <-time.After(progressPoll):
		}
		if reply := guest.Route.Progress().Reply; reply != "" && !replied {
			replied = true
			a.sayf("* The host cannot be reached yet. Send it this reply, and keep waiting.")
			if err := a.print(replyResult{reply}); err != nil {
				return err
			}
		}
	}
}
