package invite

import (
	"errors"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link"
)

func sample() Invite {
	return Invite{
		Host: auth.Key{1, 2, 3}, Secret: auth.Secret{4, 5, 6},
		Addresses: []netip.AddrPort{netip.MustParseAddrPort("192.168.1.5:7427"), netip.MustParseAddrPort("[2001:db8::1]:9")},
		Online:    service.Place{Server: "https://play.example/twoup", Code: service.Code{7}},
	}
}

func TestInviteSurvivesBeingPassedOn(t *testing.T) {
	text := sample().String()
	for name, passed := range map[string]string{
		"as it is":       text,
		"in a sentence":  "Tonight? `" + text + "`, bring snacks – é",
		"wrapped":        "> " + text[:60] + "\r\n> " + text[60:120] + "\u200b\n> " + text[120:] + "\n",
		"in capitals":    strings.ToUpper(text),
		"typed by sight": invitePrefix + strings.NewReplacer("0", "o", "1", "l").Replace(text[len(invitePrefix):]),
	} {
		if got, err := Parse(passed); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestEveryCutOrSlipIsNoticed(t *testing.T) {
	text := sample().String()
	for i := len(invitePrefix); i < len(text)-1; i++ {
		wrong := "A"
		if text[i] == 'A' {
			wrong = "B"
		}
		for _, damaged := range []string{text[:i], text[:i] + text[i+1:], text[:i] + wrong + text[i+1:]} {
			if _, err := Parse(damaged); !errors.Is(err, ErrDamaged) {
				t.Errorf("%q: %v", damaged, err)
			}
		}
	}
}

// Invites that have been sent must work in every later version.
func TestSentTextsStayReadable(t *testing.T) {
	const sent = "twoup-invite-01N020820C00000000000000000000000000000000000000000000000G2GC000000000000000000000109G58042HT0RG400" +
		"GVE0000000000000000000400J1R000000T3MEHR76EHF5XR6RRBS5SJQGRBDE1P6ABVMEXQQAW613HT4P"
	if got, err := Parse(sent); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Errorf("%+v, %v; today it is %v", got, err, sample())
	}
	if _, err := ParseReply("twoup-reply-005G20820C0G9G58042HT0Z0D77QA"); !errors.Is(err, ErrOlder) {
		t.Errorf("a reply without a proof gave %v", err)
	}
}

func TestOnlyTheInvitesHolderCanAimAReply(t *testing.T) {
	i := sample()
	i.Symmetric = true
	held, err := Parse(i.String())
	if err != nil || !held.Symmetric {
		t.Fatalf("%+v, %v", held, err)
	}
	reply, err := ParseReply(held.Reply(i.Location()).String())
	if err != nil || !reflect.DeepEqual(reply.From, i.Location()) || !reply.Proves(i.Secret) || reply.Proves(auth.Secret{9}) {
		t.Fatalf("%+v, %v", reply, err)
	}
	reply.From.Addrs[0] = netip.MustParseAddrPort("203.0.113.9:9")
	if reply.Proves(i.Secret) {
		t.Error("the proof holds for another address")
	}
}

func FuzzTexts(f *testing.F) {
	body, _ := unwrap(invitePrefix, sample().String())
	f.Add(sample().String(), body)
	f.Fuzz(func(t *testing.T, text string, body []byte) {
		for _, text := range []string{text, wrap(invitePrefix, latestVersion, body), wrap(replyPrefix, latestVersion, body)} {
			_, _ = ParseReply(text)
			if i, err := Parse(text); err == nil {
				if again, err := Parse(i.String()); err != nil || !reflect.DeepEqual(again, i) {
					t.Errorf("%+v came back as %+v, %v", i, again, err)
				}
			}
		}
	})
}

func TestAReplyShowsThatTheHostHasMoved(t *testing.T) {
	at := func(addr string) link.Location {
		return link.Location{Addrs: []netip.AddrPort{netip.MustParseAddrPort(addr)}}
	}
	reply, err := ParseReply(Invite{Addresses: at("203.0.113.9:7427").Addrs}.Reply(at("198.51.100.1:9")).String())
	if err != nil || reply.IsOutdated(at("203.0.113.9:1")) || reply.IsOutdated(at("192.168.1.2:7427")) || !reply.IsOutdated(at("203.0.113.10:7427")) {
		t.Errorf("%+v, %v", reply, err)
	}
}
