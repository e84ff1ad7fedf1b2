package cli

import (
	"bufio"
	"errors"
	"io"
	"net/netip"
	"strings"

	"twoup/emu/plaintext"
	"twoup/lobbyclient"
	"twoup/lobbyclient/dht"
	"twoup/lobbyclient/group"
	"twoup/lobbyclient/service"
	"twoup/saves"
)

// discoveryFlags name, for one run, the computers that help players to find each other.
type discoveryFlags struct {
	STUN []string  `name:"stun" placeholder:"HOST[:PORT]" help:"STUN servers, asked only for an invite, a reply or a check; off asks none."`
	DHT  []dhtNode `name:"dht" placeholder:"HOST:PORT" help:"Nodes through which to enter the BitTorrent DHT, in place of the well-known ones."`
}

type dhtNode string

func (n *dhtNode) UnmarshalText(text []byte) error {
	_, err := dht.ParseAddress(string(text))
	*n = dhtNode(text)
	return err
}

// preferences are the flags. usesDHT is the player's consent, given by naming a code.
func (f discoveryFlags) preferences(usesDHT bool) lobbyclient.Preferences {
	p := lobbyclient.Preferences{STUN: f.STUN}
	if usesDHT {
		p.DHT = &usesDHT
	}
	for _, node := range f.DHT {
		p.DHTNodes = append(p.DHTNodes, string(node))
	}
	return p
}

// lobbyFlags override the player's preferences in host and join.
type lobbyFlags struct {
	Server    service.Server `placeholder:"URL" help:"The online service."`
	RelayOnly bool           `help:"Online, hide your address behind the service's relay."`
	discoveryFlags
}

func (f lobbyFlags) preferences(usesDHT bool) lobbyclient.Preferences {
	p := f.discoveryFlags.preferences(usesDHT)
	p.Server, p.RelayOnly = f.Server, f.RelayOnly
	return p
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
	codeResult struct {
		Code group.Code `json:"code"`
	}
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
			a.reportGroup(&last.Group, &now.Group),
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

var errSuperseded = errors.New("another member has the group's room open, so this one is closed to join that")

// reportGroup prints the group's code once the room can be found by it, and again if it changes.
func (a *app) reportGroup(last, now *lobbyclient.GroupStatus) error {
	switch warning := now.Warning(); {
	case now.Superseded:
		return errSuperseded
	case warning != nil && last.Warning() == nil:
		a.sayf("* %s", plaintext.Sentence(warning.Error()))
	case warning == nil && last.Warning() != nil:
		a.sayf("* The code works from anywhere again.")
	}
	if now.IsSettled() && (!last.IsSettled() || now.Code != last.Code) {
		return a.print(codeResult{now.Code})
	}
	return nil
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
		if _, err := listener.TakeReplies(lines.Text()); err != nil {
			a.sayf("* Reply: %v.", err)
		}
	}
}
